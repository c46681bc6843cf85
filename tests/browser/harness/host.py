"""What all notebook hosts, and the notebooks open in them, have in common."""

import itertools
import re
import shutil
import tempfile
from pathlib import Path

import nbformat

from tests.browser.harness.chromium import Screen, Tab
from tests.browser.harness.server import Server


class KernelError(Exception):
    """A cell, or code given to `run`, raised. The message is the kernel's traceback."""

    def __init__(self, traceback):
        super().__init__(re.sub(r"\x1b\[[\d;]*m", "", traceback))


class Notebook:
    """An open notebook whose cells have been run."""

    def __init__(self, server, tab, path):
        self.server = server
        self.tab = tab
        self.page = tab.page
        self.path = path

    @property
    def data_folder(self):
        """The user's data folder, as the kernel sees it. It is empty at the start of a test."""
        return Path(self.server.environment["ISTANBUL_WIDGET_DATA"])

    def board(self, n=0):
        """The root element of the nth board on the page."""
        return self.page.locator(".istanbul").nth(n)

    def screenshot(self, path):
        """Save what the window shows. For the whole of one board, use `board().screenshot(path=...)`."""
        self.page.screenshot(path=path)

    def take_problems(self):
        """Return the page's errors so far, for a test that expects some; they then do not fail it."""
        return self.tab.take_problems()


class Host:
    """One server and its open notebooks. A subclass starts the server and shows a notebook."""

    noise = ()  # patterns of the host's own errors, which no widget causes

    def __init__(self, browser):
        self.browser = browser
        self.notebooks = []
        self._numbers = itertools.count(1)

    def __enter__(self):
        self._home = Path(tempfile.mkdtemp(prefix="istanbul-host-"))
        self.server = Server(self._home)
        self.start()
        return self

    def __exit__(self, *_):
        self.server.stop()
        for notebook in self.notebooks:
            notebook.tab.close()
        shutil.rmtree(self._home, ignore_errors=True)

    def open(self, *cells, **options):
        """Open a new notebook with these cells, on a `Screen` with these options, and run them."""
        notebook = self.create(cells, Screen(**options))
        self.notebooks.append(notebook)
        notebook.start()
        return notebook

    def finish(self):
        """Close the notebooks, and fail if any of their pages had a problem."""
        problems = []
        while self.notebooks:
            notebook = self.notebooks.pop()
            problems += notebook.take_problems()
            self.release(notebook)
        data = Path(self.server.environment["ISTANBUL_WIDGET_DATA"])
        shutil.rmtree(data, ignore_errors=True)
        data.mkdir(exist_ok=True)
        if problems:
            raise AssertionError("The page reported problems:\n" + "\n".join(problems))

    def new_tab(self, screen):
        return Tab(self.browser, screen, self.noise)

    def new_path(self, suffix):
        return self.server.folder / f"game{next(self._numbers)}{suffix}"

    def write_ipynb(self, cells):
        path = self.new_path(".ipynb")
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, path)
        return path

    def start(self):
        raise NotImplementedError

    def create(self, cells, screen):
        raise NotImplementedError

    def release(self, notebook):
        raise NotImplementedError
