"""The site's JupyterLite, whose kernel starts with the package in place."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from .programs import run

_EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"checkForUpdates": False, "fetchNews": "false"},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},  # there is only one
    "@jupyterlab/statusbar-extension:plugin": {"visible": False},
}
_ICON = '<link rel="icon" href="favicon.ico">'  # or else a browser asks for one outside the site's folder
# A server that sends no Cache-Control lets a browser keep a file for days without asking.
_ASK_THE_SERVER = """<script>
{
  const fetchAsUsual = fetch, published = /\\/(api\\/contents|files)\\/|jupyter-lite\\.json/;
  window.fetch = (what, how) =>
    fetchAsUsual(what, published.test(what.url ?? what) ? { ...how, cache: "no-cache" } : how);
}
</script>"""


def build(target: Path, contents: Mapping[str, Path], loader: str, *, offline: bool) -> None:
    """Writes JupyterLite with these files. `loader` is the address of what stands in for Pyodide's."""
    with TemporaryDirectory() as draft:
        folder = Path(draft)
        for name, source in contents.items():
            (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / "files" / name)
        kernel = {
            "pyodideUrl": loader,
            "disablePyPIFallback": offline,
            # The kernel does not load what is listed here. Our loader has all of it in place.
            "loadPyodideOptions": {"packages": ["micropip", "comm", "jedi", "ipython"]},
        }
        page = {
            "appName": "Istanbul",
            "exposeAppInBrowser": True,
            "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        }
        options = {
            "apps": ["lab"],
            "federated_extensions": [str(_extension(name)) for name in _EXTENSIONS],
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
        index.read_bytes().replace(b"</title>", f"</title>{_ICON}{_ASK_THE_SERVER}".encode(), 1)
    )


def _extension(name: str) -> Path:
    """Finds a front end's folder. This environment's comes first, since it fits the Python package."""
    for folder in (f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise OSError(f"The JupyterLab extension {name} is not installed. Install the extra `site` again.")
