"""The site's JupyterLite, whose kernel starts with the package in place."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path

from .contents import read_notebook
from .programs import run

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"checkForUpdates": False, "fetchNews": "false"},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},  # there is only one
    "@jupyterlab/statusbar-extension:plugin": {"visible": False},
}
_ICON = '<link rel="icon" href="favicon.ico">'  # or else a browser asks for one outside the site's folder
# JupyterLite begins by fetching its settings, so this holds it back until the page is prepared. And a server
# that sends no Cache-Control would let a browser keep a file for days without asking.
_PREPARE = """<script>
{
  const fetchAsUsual = fetch, published = /\\/(api\\/contents|files)\\/|jupyter-lite\\.json/;
  const prepared = import("../../%s").then((lite) => lite.preparePage()).catch(console.warn);
  window.fetch = async (what, how) => {
    const address = String(what.url ?? what);
    if (address.includes("jupyter-lite.json")) await prepared;
    return fetchAsUsual(what, published.test(address) ? { ...how, cache: "no-cache" } : how);
  };
}
</script>"""


def build(
    target: Path, contents: Mapping[str, Path], kernel_wheel: Path, script: str, *, offline: bool
) -> None:
    """Writes JupyterLite with these files. `script` is the address of `lite.js` from the first page."""
    with TemporaryDirectory() as draft:
        folder = Path(draft)
        for name, source in contents.items():
            (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "files" / name).write_bytes(_published(source))
        shutil.unpack_archive(kernel_wheel, folder / "kernel", "zip")
        extensions = [
            *folder.glob(f"kernel/*.data/data/share/jupyter/labextensions/{_KERNEL}"),
            *map(_extension, _EXTENSIONS),
        ]
        kernel = {
            "pyodideUrl": f"./../{script}",
            "disablePyPIFallback": offline,
            # The kernel does not load what is listed here. Our script has all of it in place.
            "loadPyodideOptions": {"packages": ["micropip", "comm", "jedi", "ipython"]},
        }
        page = {
            "appName": "Istanbul",
            "exposeAppInBrowser": True,
            # Or else a link would reopen every earlier notebook, each with a kernel of its own.
            "enableMemoryStorage": True,
            "workspacesStorageDrivers": ["memoryStorageDriver"],
            **dict.fromkeys(("contentsStorageDrivers", "settingsStorageDrivers"), ("asyncStorage",)),
            "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        }
        options = {
            "apps": ["lab"],
            "federated_extensions": list(map(str, extensions)),
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "output_dir": str(target),
        }
        for name, value in {
            "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
            "jupyter_lite_config.json": {"LiteBuildConfig": options},
            "overrides.json": _SETTINGS,
        }.items():
            (folder / name).write_text(json.dumps(value), encoding="utf-8")
        run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=folder)
    index = target / "lab" / "index.html"
    index.write_bytes(
        index.read_bytes().replace(b"<script", f"{_ICON}{_PREPARE % script}<script".encode(), 1)
    )


def _published(file: Path) -> bytes:
    """Has a notebook remember its text, by which `republished.ts` tells whether a student has changed it."""
    if file.suffix != ".ipynb":
        return file.read_bytes()
    notebook = read_notebook(file)
    notebook.metadata.istanbul_widget = {"published": [cell.source for cell in notebook.cells if cell.source]}
    return json.dumps(notebook, indent=1).encode()


def _extension(name: str) -> Path:
    """Finds a front end's folder. This environment's comes first, since it fits the Python package."""
    for folder in (f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise OSError(f"The JupyterLab extension {name} is not installed. Install the extra `site` again.")
