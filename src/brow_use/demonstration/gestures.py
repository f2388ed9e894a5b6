"""What the scripts of js/ tell of a person's input."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

from brow_use.browser import scripts
from brow_use.model.record import Record
from brow_use.model.tree import Node

BINDING = "__pwGesture"
"""The function through which a page tells. Like Playwright's own, it is removed when we leave a user's tab."""
UPLOADS = "output/playbook/files"


class Gesture(Record):
    """A press, a key or a stretch of typing. A later one with the same serial number corrects it."""

    serial: int
    at: float
    """When it began, in milliseconds by the page's clock."""
    kind: Literal[
        "click", "hover", "drag", "type", "select", "check", "press_key", "upload", "handle_dialog", "navigate",
        "nothing",
    ]  # fmt: skip
    """Any script of the page can tell of a gesture, so none may run code or name a file of ours."""
    target: int = 0
    """The control's number in the page's last reading."""
    node: Node | None = None
    """The element, if it is no control of that reading."""
    spot: str = ""
    """What it has in common with other gestures on the same field, whose name may have changed."""
    value: str = ""
    """It is not masked."""
    was: str | None = None
    """What the field held before the person came to it, if that is known."""
    names: list[str] = []
    is_password: bool = False
    is_idle: bool = False
    """Whether people often do this for nothing, as with a click on the background."""
    is_held: bool = False
    released_at: float = 0
    position: dict[str, float] | None = None
    onto: int = 0
    url: str = ""
    leaves: bool = False
    """Whether it goes back or forward to another document. A second message may not get out before that."""
    background: list[str] = []
    """The requests that its page has sent by itself since the gesture before."""
    since: int = 0
    """The first of the earlier gestures that it stands for, such as the click that opened a select."""
    sight: int = 0
    """For a hover, which is told late, the number of the sight before it."""
    month: str = ""
    day: int = 0
    """The title of a calendar and the day that was picked in it, for a field that takes no typing."""


class News(Record):
    news: Literal["arrived", "changed", "read", "gesture", "file", "leaving"]
    document: str
    gesture: Gesture | None = None
    raw: str = ""
    view: dict[str, Any] = {}
    """With `raw`, a reading that the page made because a gesture could not wait for ours."""
    at: float = 0
    """When the gesture was told, or when the page that has arrived was asked for."""
    is_reload: bool = False
    serial: int = 0
    name: str = ""
    data: str = ""
    """A file of the upload with that serial number, in base64."""


def upload_name(given: str) -> str:
    """Returns the name of the copy of an uploaded file, which leads into no other folder."""
    return given.replace("\\", "/").rpartition("/")[2].strip(". ")[-120:] or "upload"


@cache
def source() -> str:
    """Returns the code that makes a frame tell of gestures, unless it does so already."""
    folder = files("brow_use.demonstration") / "js"
    own = "".join((folder / f"{name}.js").read_text("utf-8") for name in ("sights", "hovers", "choices", "gestures"))
    return f"if ({scripts.SELF} && !{scripts.SELF}.recording) {{\n{own}}}"
