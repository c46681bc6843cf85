"""Text that belongs under a board: what users' bots print, and the tracebacks of observers."""

import io

KEPT_CHARACTERS = 10_000


class Output(io.TextIOBase):
    """A stream that keeps only the end of what is written, so that a loop that prints costs no memory."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def write(self, text: str) -> int:
        printable = text[-KEPT_CHARACTERS:].encode(errors="replace").decode()
        self.text = (self.text + printable)[-KEPT_CHARACTERS:]
        return len(text)

    def clear(self) -> None:
        self.text = ""
