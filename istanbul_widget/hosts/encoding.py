"""Views as they travel."""

import msgspec


def encoded(data: object) -> str:
    """Writes JSON text, which spares the widget machinery a walk through every nested list."""
    return msgspec.json.encode(data).decode()
