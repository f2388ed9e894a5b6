"""The verbs of `brow-use browser`. Each is a tool of the server, whose declaration gives its options and its help."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Verb:
    tool: str = ""
    """It is empty for a verb that concerns the background process itself."""
    positional: tuple[str, ...] = ()
    """The tool's arguments that are given by their place. The others are options."""
    fixed: Mapping[str, object] = field(default_factory=dict)
    about: str = ""
    """What it does, where the tool's description does not say that."""


def _log(kind: str, about: str) -> Verb:
    unused = {} if kind == "network" else {"static": False, "bodies": False}
    return Verb("logs", ("search",), {"kind": kind, **unused}, about)


VERBS = {
    "open": Verb("navigate", ("url",)),
    "back": Verb("navigate", fixed={"url": "back"}, about="Go back a page."),
    "forward": Verb("navigate", fixed={"url": "forward"}, about="Go forward a page."),
    "reload": Verb("navigate", fixed={"url": "reload"}, about="Load the page again."),
    "snapshot": Verb("snapshot", ("target",)),
    "click": Verb("click", ("target",)),
    "fill": Verb("type", ("target", "text")),
    "select": Verb("select", ("target", "value")),
    "press": Verb("press_key", ("key", "target")),
    "hover": Verb("hover", ("target",)),
    "scroll": Verb("scroll", ("direction",)),
    "drag": Verb("drag", ("target", "to")),
    "upload": Verb("upload", ("target", "paths")),
    "wait": Verb("wait_for", ("text",)),
    "accept": Verb("handle_dialog", ("text",), {"accept": True}, "Answer the browser's own dialog with OK."),
    "dismiss": Verb("handle_dialog", (), {"accept": False, "text": None}, "Answer that dialog with Cancel."),
    "screenshot": Verb("screenshot", ("target",)),
    "html": Verb("get_html", ("target",)),
    "eval": Verb("evaluate", ("script",)),
    "extract": Verb("extract_data", ("target",)),
    "console": _log("console", "The page's recent console lines."),
    "network": _log("network", "The page's recent requests."),
    "websocket": _log("websocket", "The page's recent WebSocket messages."),
    "actions": _log("actions", "The actions taken so far."),
    "fetch": Verb("fetch", ("url",)),
    "tabs": Verb("tabs", ("action", "id")),
    "start": Verb("start_run", ("command", "intent")),
    "end": Verb("record_run"),
    "batch": Verb(about="Run the verbs on standard input, one on each line, until one fails."),
    "list": Verb(about="List the open browsers."),
    "close": Verb(about="Close the browser and end its background process. An open run is saved as interrupted."),
}
