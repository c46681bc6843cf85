"""marimo's editor. A cell is marimo code: each name is defined once, and its last expression is shown."""

import json
import re
import textwrap

from tests.browser.harness.chromium import TIMEOUT_MS
from tests.browser.harness.host import Host, KernelError, Notebook

HEADER = 'import marimo\n\n__generated_with = "0"\napp = marimo.App(width="full")\n\n'
FOOTER = 'if __name__ == "__main__":\n    app.run()\n'
STREAMS = ("stdout", "stderr")
SETTINGS = '[runtime]\nauto_instantiate = true\n[display]\ntheme = "system"\n'


class MarimoNotebook(Notebook):
    def start(self):
        with self.page.expect_request(lambda request: "marimo-session-id" in request.headers) as first:
            self.page.goto(f"{self.server.url}/?file={self.path.name}&access_token={self.server.token}")
        self._session = {name: text for name, text in first.value.headers.items() if "marimo" in name}
        self.page.locator(".marimo-cell").first.wait_for()

    def reload(self):
        """Reload the page. The kernel lives on."""
        self.page.reload()

    def run(self, code):
        """Run code in marimo's scratchpad, which sees the notebook's names, and return what it printed."""
        url = f"{self.server.url}/api/kernel/execute"
        reply = self.page.request.post(url, data={"code": code}, headers=self._session, timeout=TIMEOUT_MS)
        if not reply.ok:
            raise RuntimeError(f"marimo refused to run the code: {reply.text()}")
        events = [
            (kind, json.loads(data)) for kind, data in re.findall(r"event: (.+)\ndata: (.+)", reply.text())
        ]
        text = {name: "".join(data["data"] for kind, data in events if kind == name) for name in STREAMS}
        if not events[-1][1]["success"]:
            raise KernelError(text["stderr"])
        return text["stdout"].removesuffix("\n")


class Marimo(Host):
    def start(self):
        home = self.server.folder.parent
        self.server.environment |= {f"XDG_{name}_HOME": str(home) for name in ("CACHE", "CONFIG", "STATE")}
        (home / "marimo").mkdir()
        (home / "marimo" / "marimo.toml").write_text(SETTINGS)
        self.server.start(
            "marimo",
            "edit",
            "--headless",
            "--skip-update-check",
            "--no-sandbox",
            "--host=127.0.0.1",
            f"--port={self.server.port}",
            f"--token-password={self.server.token}",
        )

    def create(self, cells, screen):
        path = self.new_path(".py")
        # marimo reads each cell's names from its body, so they need not be listed in its signature.
        bodies = "".join(
            f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n\n" for cell in cells
        )
        path.write_text(f"{HEADER}{bodies}{FOOTER}", encoding="utf-8")
        return MarimoNotebook(self.server, self.new_tab(screen), path)

    def release(self, notebook):
        notebook.tab.close()
