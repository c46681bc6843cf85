"""The Python in the README and the docs runs, and their links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import unquote

import pytest

from istanbul_widget import cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
LOCAL_LINK = re.compile(r"""(?:\]\(|src=")(?!\w+:)([^)"#\s]+)""")


def name(page):
    return page.relative_to(ROOT).as_posix()


def script(markdown):
    """The Python blocks as one program, each on the line where it stands in the page."""
    program = ""
    for block in BLOCK.finditer(markdown):
        program += "\n" * (markdown.count("\n", 0, block.start(1)) - program.count("\n"))
        program += textwrap.dedent(block[1])
    return program


def test_a_script_keeps_the_blocks_in_order_and_on_their_lines():
    page = "# Title\n```python\na = 1\n```\n```sh\nls\n```\n- item\n  ```python\n  b = a\n  ```\n"
    assert script(page) == "\n\na = 1\n\n\n\n\n\n\nb = a\n"


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name)
def test_the_examples_on_a_page_run_in_order(page, tmp_path):
    program = tmp_path / f"page_{page.stem}.py"
    program.write_text(script(page.read_text("utf-8")), encoding="utf-8")
    environment = {**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    subprocess.run([sys.executable, program], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_and_pictures_lead_to_files(page):
    targets = LOCAL_LINK.findall(CODE.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / unquote(target)).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_command_needs_only_the_readmes_set_up(page):
    """That installs nothing outside `.venv`, and activates nothing."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    for line in "".join(blocks).splitlines():
        program, first, *rest = shlex.split(line, comments=True)
        assert program in ("python", ".venv/bin/python"), line
        assert first == "-m" or (ROOT / first).is_file(), line
        if first == "scripts/play.py" and rest:
            assert rest[0] in cli.COMMANDS, line
