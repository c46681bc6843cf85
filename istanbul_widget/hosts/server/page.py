"""The page that guests open, and its script. They are the same for all, and hold no secret."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from tornado.web import RequestHandler

from ...drawing.art import symbols
from ...live.joining import GuestPage
from ...locales import languages, say
from ...view.words import labels
from .connection import Porch

_SCRIPT = Path(__file__).parents[2] / "static" / "guest.js"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_PAGE = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#3b2418">
<link rel="icon" href="data:,">
<title>Istanbul</title>
<style>body {{ margin: 0; background: #24140b; color: #fff6e0; font-family: system-ui }}</style>
<script type="module" src="guest.js"></script>
</head>
<body>
<main><noscript>{no_script}</noscript></main>
<script type="application/json" id="guest">{data}</script>
</body>
</html>
"""


class Plain(RequestHandler):
    """Answers 404, with the headers that every answer has."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        self.send_error(404)


class Files(Plain):
    def initialize(self, porch: Porch) -> None:
        self._porch = porch

    def prepare(self) -> None:
        if not self._porch.serves(self.path_args[0]):
            self.send_error(404)

    def get(self, _folder: str, script: str | None) -> None:
        self.set_header("Content-Type", f"text/{'javascript' if script else 'html'}; charset=utf-8")
        content, tag = _tagged(is_script=bool(script))
        self.set_header("Etag", tag)
        if self.check_etag_header():
            self.set_status(304)
        else:
            self.write(content)

    head = get


@cache
def _tagged(*, is_script: bool) -> tuple[bytes, str]:
    content = _SCRIPT.read_bytes() if is_script else _page().encode()
    return content, f'"{sha256(content).hexdigest()[:16]}"'


def _page() -> str:
    names = {code: say(code, "names.language") for code in languages()}
    data = GuestPage(symbols(), names, {code: labels(code, "guest") for code in names})
    return _PAGE.format(
        no_script="<br>".join(say(code, "guest.no_script") for code in names),
        data=msgspec.json.encode(data).decode().replace("</", "<\\/").replace("<!", "\\u003c!"),
    )
