"""Voilà, which shows a notebook's outputs as a plain page, with a new kernel for every visit."""

from pathlib import Path

from jupyter_client import BlockingKernelClient

from istanbul_widget.cli._servers import SETTINGS
from tests.browser.harness.chromium import TIMEOUT_MS
from tests.browser.harness.host import Host, Notebook
from tests.browser.harness.jupyter import printed

KERNEL_ID = "JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId"


class VoilaNotebook(Notebook):
    def start(self):
        query = f"token={self.server.token}&theme={self.tab.screen.theme}"
        self.page.goto(f"{self.server.url}/voila/render/{self.path.name}?{query}")

    def reload(self):
        """Reload the page, which runs the cells again in a new kernel."""
        self.page.reload()

    def run(self, code):
        """Run code in the page's kernel, and return what it printed."""
        runtime = Path(self.server.environment["JUPYTER_RUNTIME_DIR"])
        (connection,) = runtime.rglob(f"kernel-{self.page.evaluate(KERNEL_ID)}.json")
        client = BlockingKernelClient()
        client.load_connection_file(str(connection))
        client.start_channels(stdin=False, hb=False, control=False)
        messages = []
        try:
            client.wait_for_ready(TIMEOUT_MS / 1000)
            client.execute_interactive(
                code, allow_stdin=False, output_hook=messages.append, timeout=TIMEOUT_MS / 1000
            )
        finally:
            client.stop_channels()
        return printed([{"output_type": message["msg_type"], **message["content"]} for message in messages])


class Voila(Host):
    """With the settings and the page that `istanbul-widget app` uses."""

    def start(self):
        self.server.environment |= dict.fromkeys(("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"), str(SETTINGS))
        self.server.start(
            "voila",
            "--no-browser",
            "--show_tracebacks=True",
            "--Voila.ip=127.0.0.1",
            f"--port={self.server.port}",
            f"--token={self.server.token}",
            f"--Voila.connection_dir_root={self.server.environment['JUPYTER_RUNTIME_DIR']}",
        )

    def create(self, cells, screen):
        return VoilaNotebook(self.server, self.new_tab(screen), self.write_ipynb(cells))

    def release(self, notebook):
        notebook.tab.close()
