"""Write js/src/protocol.ts from the types in istanbul_widget/live/protocol.py. Needs Node."""

import argparse
import subprocess
import sys
from typing import Any

import msgspec
from _environment import ROOT

from istanbul_widget.live.joining import GuestPage, Hello, Parting
from istanbul_widget.live.protocol import Answers, AnyMessage, View
from istanbul_widget.view.replay import ReplayStart, ReplayStep
from istanbul_widget.view.words import Words

TARGET = ROOT / "js" / "src" / "protocol.ts"


def schema() -> dict[str, Any]:
    """Returns one JSON Schema that holds every type of the protocol."""
    (message, *others), definitions = msgspec.json.schema_components(
        [AnyMessage, View, Words, Answers, ReplayStart, ReplayStep, Hello, Parting, GuestPage],
        ref_template="#/$defs/{name}",
    )
    definitions["Message"] = {"title": "Message", "anyOf": message["anyOf"]}
    return {"title": "Protocol", "anyOf": [{"$ref": "#/$defs/Message"}, *others], "$defs": definitions}


def typescript() -> str:
    command = ["node", "protocol.js"]
    return subprocess.check_output(command, input=msgspec.json.encode(schema()), cwd=ROOT / "js").decode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is stale")
    is_check, text = parser.parse_args().check, typescript().encode()
    if not is_check:
        TARGET.write_bytes(text)
    elif TARGET.read_bytes() != text:
        print("js/src/protocol.ts is stale: run `.venv/bin/python scripts/protocol.py`.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
