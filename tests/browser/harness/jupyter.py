"""JupyterLab and Notebook 7."""

import json
import secrets
from pathlib import Path

import nbformat
from playwright.sync_api import Error as BrowserError

from tests.browser.harness.host import Host, KernelError, Notebook

DRIVER = Path(__file__).with_suffix(".js")
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def printed(outputs):
    """The text printed among a cell's outputs, without its last newline. Raises if one is an error."""
    for output in outputs:
        if output["output_type"] == "error":
            raise KernelError("\n".join(output["traceback"]))
    streams = [output for output in outputs if output["output_type"] == "stream"]
    return "".join("".join(each["text"]) for each in streams if each["name"] == "stdout").removesuffix("\n")


class JupyterNotebook(Notebook):
    def __init__(self, server, tab, path, address):
        super().__init__(server, tab, path)
        self._address = address

    def start(self):
        if self.page.url == "about:blank":
            self.page.add_init_script(path=DRIVER)
            self.page.goto(f"{self.server.url}/{self._address}?token={self.server.token}")
        self._attach()
        for index in range(len(json.loads(self.path.read_bytes())["cells"])):
            self.run_cell(index)

    def run(self, code):
        """Run code in the notebook's kernel, outside any cell, and return what it printed."""
        return printed(self._call("run", code))

    def run_cell(self, index):
        """Run a cell as Ctrl+Enter does, and return what it printed."""
        return printed(self._call("runCell", index))

    def restart_kernel(self):
        """Restart the kernel, and run nothing."""
        self._call("restartKernel")

    def save(self, *, widget_state=False):
        """Save the notebook, and return it as it was saved."""
        self._call("save", widget_state)
        return nbformat.read(self.path, as_version=4)

    def reload(self, *, save=True):
        """Reload the page. The kernel lives on, and no cell is run."""
        if save:
            self.save()
        self.page.reload()
        self._attach()

    def close(self):
        self._call("close")

    def _attach(self):
        self._call("open", {"path": self.path.name, "theme": THEMES[self.tab.screen.theme]})

    def _call(self, method, argument=None):
        return self.page.evaluate(f"argument => harness.{method}(argument)", argument)


class Jupyter(Host):
    """A Jupyter server that asks the network for nothing."""

    noise = (r"^Could not restore the debugger state: Canceled future",)  # when a kernel restarts

    def launch(self, module, *arguments):
        settings = Path(self.server.environment["JUPYTER_CONFIG_DIR"], "lab", "user-settings", "@jupyterlab")
        for name, values in SETTINGS.items():
            file = settings / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        self.server.environment["JUPYTER_TOKEN"] = self.server.token
        self.server.start(
            module,
            *arguments,
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
            "--ip=127.0.0.1",
            f"--port={self.server.port}",
            "--ServerApp.port_retries=0",
            "--LabApp.extension_manager=readonly",
            "--LanguageServerManager.autodetect=False",
        )


class JupyterLab(Jupyter):
    """Loading JupyterLab takes longer than most tests, so a page is kept for the next notebook.

    A test that leaves something behind in its page, such as a route or a listener, should end with
    `notebook.page.close()`.
    """

    def start(self):
        self._spare_tabs = []
        self.launch("jupyterlab")

    def create(self, cells, screen):
        address = f"lab/workspaces/{secrets.token_hex(4)}"  # pages that share a workspace reload each other
        return JupyterNotebook(self.server, self._tab_for(screen), self.write_ipynb(cells), address)

    def release(self, notebook):
        try:
            notebook.close()
            notebook.page.mouse.move(0, 0)
        except BrowserError:
            notebook.tab.close()
        else:
            self._spare_tabs.append(notebook.tab)

    def _tab_for(self, screen):
        tab = next((tab for tab in self._spare_tabs if tab.screen.touch == screen.touch), None)
        if tab is None:
            return self.new_tab(screen)
        self._spare_tabs.remove(tab)
        tab.take_problems()
        tab.show_on(screen)
        return tab


class Notebook7(Jupyter):
    # Notebook 7 throws this on loading any notebook, an empty one too.
    noise = (*Jupyter.noise, r"\(reading 'schema'\)\n\s+at \S+/static/notebook/notebook_core")

    def start(self):
        self.launch("notebook")

    def create(self, cells, screen):
        path = self.write_ipynb(cells)
        return JupyterNotebook(self.server, self.new_tab(screen), path, f"notebooks/{path.name}")

    def release(self, notebook):
        notebook.tab.close()
