"""The environment variables that move all settings and saved data into one folder."""

FOLDERS = (
    "IPYTHONDIR",
    "ISTANBUL_WIDGET_DATA",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "MPLCONFIGDIR",
)


def isolated_environment(home):
    """Make a folder under `home` for each of those variables, and return their values."""
    folders = {name: home / name.lower() for name in FOLDERS}
    for folder in folders.values():
        folder.mkdir(parents=True, exist_ok=True)
    return {name: str(folder) for name, folder in folders.items()}
