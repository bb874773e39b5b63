"""Keep a saved lesson readable without a kernel.

A widget lives only as long as its kernel, so a saved reference to one reopens as "model not
found". As Jupyter saves a lesson, this server extension drops those references, which leaves
each explorer's still picture. It touches nothing else, and no notebook that is not a lesson.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: dict[str, Any]) -> None:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(WIDGET, None) and "image/png" not in data:
                data["text/plain"] = "Run this cell in JupyterLab to get its controls."


def before_save(model: dict[str, Any], **_: Any) -> None:
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if notebook and "linfit" in notebook.get("metadata", {}):
        drop_widget_views(notebook)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
