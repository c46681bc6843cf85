"""`python -m istanbul_widget` is the command `istanbul-widget`."""

import sys

from istanbul_widget.cli import main

if __name__ == "__main__":
    sys.exit(main())
