"""Where the user's own data is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """`ISTANBUL_WIDGET_DATA` if it is set, or else the system's usual place. It may not exist yet."""
    chosen = os.environ.get("ISTANBUL_WIDGET_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("istanbul-widget", appauthor=False)
