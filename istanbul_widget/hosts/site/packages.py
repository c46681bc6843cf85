"""What the browser's Python needs, by the archive in which it travels.

The versions are those that are tested. Where Pyodide has a package too, the version is mostly Pyodide's, so
that its pandas and matplotlib agree with it.
"""

from importlib.metadata import version

PYODIDE = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full"
PYTHON = "3.14"
# Is downloaded and not installed: its extension would throw errors in the user's own JupyterLab.
KERNEL = {"jupyterlite-pyodide-kernel": "0.8.8"}
PLATFORM = "pyemscripten_2026_0_wasm32"
OWN = "istanbul_widget"
NUMPY = "numpy"
LIBRARIES = "libraries"
NOTEBOOK = "notebook"

# What the notebooks take from Pyodide's own distribution, unless the site is offline.
FROM_PYODIDE = ("numpy", "pandas", "matplotlib", "pillow")


def archives() -> dict[str, dict[str, str]]:
    """Returns each archive's packages and their versions. Nothing else is installed, so the list is whole."""
    return {
        NUMPY: {"numpy": "2.6.0rc1"},
        LIBRARIES: {
            "msgspec": "0.23.0",
            "platformdirs": "4.9.4",
            "typing-extensions": "4.15.0",
            "wcwidth": "0.6.0",
        },
        NOTEBOOK: {
            # These two must match their front ends, which JupyterLite takes from this environment.
            "anywidget": version("anywidget"),
            "ipywidgets": version("ipywidgets"),
            "asttokens": "3.0.1",
            "comm": "0.2.3",
            "decorator": "5.2.1",
            "executing": "2.2.1",
            "ipython": "9.12.0",
            "ipython-pygments-lexers": "1.1.1",
            "jedi": "0.19.2",
            "joblib": "1.5.3",
            "matplotlib-inline": "0.2.1",
            "micropip": "0.11.1",
            "parso": "0.8.6",
            "prompt-toolkit": "3.0.52",
            "psygnal": "0.17.0",
            "pure-eval": "0.2.3",
            "pygments": "2.20.0",
            "stack-data": "0.6.3",
            "tqdm": "4.67.3",
            "traitlets": "5.14.3",
        },
    }
