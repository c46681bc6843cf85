"""Building the static site: the game and the course under Pyodide, and the notebooks in JupyterLite."""
