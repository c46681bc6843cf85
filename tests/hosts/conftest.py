"""A real kernel, with no page."""

import json

import pytest
from jupyter_client.manager import start_new_kernel


class Kernel:
    def __init__(self):
        self.manager, self.client = start_new_kernel()

    def send(self, kind, content, **metadata):
        message = self.client.session.msg(kind, content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def published_for(self, request):
        """Returns all that the kernel publishes until it is done with a request."""
        messages = []
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") == request:
                assert message["msg_type"] != "error", "\n".join(message["content"]["traceback"])
                if message["content"].get("execution_state") == "idle":
                    return messages
                messages.append(message)

    def run(self, code):
        """Runs a cell as an editor does, with its code for an id, and returns what is published."""
        return self.published_for(self.send("execute_request", {"code": code, "silent": False}, cellId=code))

    def value(self, expression):
        published = self.run(f"print(__import__('json').dumps({expression}))")
        return json.loads(
            "".join(each["content"]["text"] for each in published if each["msg_type"] == "stream")
        )

    def tell(self, widget, data):
        """Sends a widget a message, as a page does."""
        content = {"comm_id": self.value(f"{widget}.model_id"), "data": data}
        return self.published_for(self.send("comm_msg", content))

    def reload_page(self):
        """Asks for all widgets as a page does when it loads, and returns their states by id."""
        opening = {"comm_id": "page", "target_name": "jupyter.widget.control", "data": {}}
        self.published_for(self.send("comm_open", opening, version="1.0.0"))
        request = self.send("comm_msg", {"comm_id": "page", "data": {"method": "request_states"}})
        answer = self.published_for(request)[-1]
        return {model: each["state"] for model, each in answer["content"]["data"]["states"].items()}


@pytest.fixture
def kernel():
    started = Kernel()
    started.run("import ipywidgets, json\nfrom istanbul_widget import Game, play")
    yield started
    started.client.stop_channels()
    started.manager.shutdown_kernel(now=True)
