"""A widget of ours, which leaves text or a picture behind when its kernel has gone."""

from base64 import b64encode
from typing import Any

import ipywidgets as widgets

from ..support.languages import deferred

VIEW = "application/vnd.jupyter.widget-view+json"
# After a restart, one cell alone would fail: the lesson's imports are in an earlier cell.
HOW_TO_RUN = deferred("To use it, open the Run menu and choose Run All Cells.")


class WidgetWithFallback(widgets.VBox):
    """A file keeps `fallback()` in place of the widget: see stills.js in linfit/starting."""

    def fallback(self) -> dict[str, str | bytes]:
        """What to show instead, by media type: "text/plain", and perhaps "image/png" or HTML."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        instead = {
            kind: b64encode(content).decode() if isinstance(content, bytes) else content
            for kind, content in self.fallback().items()
        }
        return instead | {VIEW: super()._repr_mimebundle_(**options)[VIEW] | {"linfit": True}}
