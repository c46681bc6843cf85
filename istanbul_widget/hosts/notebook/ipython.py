"""What IPython tells about the notebook, in the hosts that run it. Elsewhere all of this does nothing."""

import os
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets
from IPython.core.formatters import BaseFormatter
from ipywidgets.widgets.widget import _instances

_NO_FORMAT = "application/x-istanbul-widget"


class Run(NamedTuple):
    """One run of some code that may be run again: a cell, a function under `interact`, or a callback."""

    source: str
    id: str
    is_guess: bool = False  # the host named no cell, so its code stands for it, which two cells may share


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def _request() -> dict[str, Any]:
    """Returns the message that the kernel is handling. JupyterLite's shell leaves that to its kernel."""
    shell = _shell()
    request = getattr(shell, "parent_header", None)
    if request is None:
        request = getattr(getattr(shell, "kernel", None), "_parent_header", None)
    return {"content": {}, "metadata": {}} | (request if isinstance(request, dict) else {})


def open_widgets() -> list[ipywidgets.Widget]:
    return list(_instances.values())


def cell_id() -> str | None:
    """Returns the running cell's id. An editor gives one; what runs a notebook unattended does not."""
    metadata = _request()["metadata"]
    cell: str | None = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell


def execution_count() -> int:
    """Returns the number in the running cell's prompt."""
    return int(_shell().displayhook.prompt_count)


def current_run() -> Run | None:
    request = _request()
    if "header" not in request:
        return None
    run_id, content = request["header"]["msg_id"], request["content"]
    for widget in open_widgets():
        if isinstance(widget, ipywidgets.interactive) and widget.out.msg_id == run_id and widget.clear_output:
            return Run(widget.model_id, f"{run_id} {widget.kwargs}")
    if source := cell_id() or content.get("comm_id"):
        return Run(source, run_id)
    return Run(content["code"], run_id, is_guess=True) if content.get("code") else None


def has_kernel() -> bool:
    return hasattr(_shell(), "kernel")


def keeps_outputs() -> bool:
    """Whether what is displayed goes into a cell, where it may be saved and read without a kernel."""
    is_captured = any(isinstance(each, ipywidgets.Output) and each.msg_id for each in open_widgets())
    return has_kernel() and not is_captured and "VOILA_REQUEST_URL" not in os.environ


def is_restoring_a_page() -> bool:
    """Whether the kernel is telling a page that has just loaded what widgets there are."""
    return _request()["content"].get("data", {}).get("method") in ("request_states", "request_state")


def watch(on_display: Callable[[ipywidgets.Widget], None], after_cell: Callable[[object], None]) -> None:
    """Has a widget that is about to be displayed reported, and the end of each cell. Call it at will."""
    if has_kernel() and _NO_FORMAT not in (formatters := _shell().display_formatter.formatters):
        # A formatter is shown whatever is displayed, and by returning `None` adds nothing to it.
        formatters[_NO_FORMAT] = BaseFormatter(print_method="_repr_in_no_format_")
        formatters[_NO_FORMAT].for_type(ipywidgets.Widget, on_display)
        _shell().events.register("post_run_cell", after_cell)


def variable_holding(value: object) -> str:
    """Returns the name of a user's variable that holds a value, or "". IPython's own, such as `_`, change."""
    variables: dict[str, object] = dict(_shell().user_ns) if _shell() else {}
    return next((name for name, held in variables.items() if held is value and not name.startswith("_")), "")


def forget_result(value: object) -> None:
    """Takes a value out of `Out`, which holds on to the result of every cell that was ever run."""
    if shell := _shell():
        results = shell.user_ns.get("_oh", {})
        for number in [number for number, result in list(results.items()) if result is value]:
            del results[number]
            for names in (shell.user_ns, shell.user_ns_hidden):
                if names.get(f"_{number}") is value:
                    del names[f"_{number}"]
