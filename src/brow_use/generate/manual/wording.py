"""The words for what a user does. The manual, its list of transitions, the tools and the viewer all use these."""

import re

from brow_use.generate.manual.markdown import bold, one_line
from brow_use.generate.manual.privacy import HIDDEN
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action

_SECRET = re.compile(r"\{secret(?::(\w+))?\}")
_VERBS = {
    "hover": "point at",
    "select": "make a choice in",
    "type": "fill in",
    "drag": "drag",
    "upload": "add a file to",
}


def word_edge(edge: Edge, target: Screen) -> str:
    """`select **Save**`, in Markdown."""
    if edge.action == "press_key":
        return f"press {bold(edge.name)}"
    name = label(edge.name)
    # The rows of a list are records where they lead to a record's address. Otherwise the list is a menu.
    to_record = "{" in target.url_pattern or target.kind == "dialog"
    example = f", such as {bold(name)}" if name and HIDDEN not in name else ""
    if edge.row and to_record and (edge.row.varies or not name):
        column = label(edge.row.column)
        thing = f"an entry in the {bold(column)} column" if column else "an entry in the list"
        thing += example
    elif not edge.row and names_record(name, target):
        thing = f"the name of the record{example}"
    else:
        thing = bold(name) if name else "the icon"
        if edge.row and to_record:
            thing += " in the row that you want"
        elif edge.row and edge.row.key and label(edge.row.key) != name and not edge.row.varies:
            thing += f" next to {bold(edge.row.key)}"
    if not edge.control_id:
        thing += " from its menu"
    openers = [f"open {bold(label(opener)) if label(opener) else 'the menu'}" for opener in edge.via]
    return ", then ".join([*openers, f"{_VERBS.get(edge.action, 'select')} {thing}"])


def word_action(action: Action) -> str:
    """One step of a how-to, in Markdown. Empty for what only an agent does, such as running a script."""
    thing, value = _thing(action.control), action.value or ""
    match action.kind:
        case "navigate" if not action.control:
            moves = {"back": "go back", "forward": "go forward", "reload": "reload the page"}
            return moves.get(action.url) or moves.get(value) or f"open {bold(action.url)}"
        case "navigate" | "click":
            is_box = action.control and action.control.role in ("checkbox", "switch")
            is_on = action.control and "checked" in action.control.states
            return f"{'select' if not is_box else 'turn off' if is_on else 'turn on'} {thing}"
        case "type":
            entry = f"in {thing}, enter {_typed(value)}" if value else f"clear {thing}"
            return entry + ", then press **Enter**" * action.submit
        case "select":
            return f"in {thing}, choose {_typed(value)}"
        case "check" if action.control and action.control.role == "radio":
            return f"select {thing}"
        case "check":
            return f"turn {'off' if value.lower() in ('false', 'off', 'no', '0', 'unchecked') else 'on'} {thing}"
        case "press_key":
            return f"press {bold(value)}"
        case "hover":
            return f"point at {thing}"
        case "drag":
            return f"drag {thing} onto {_thing(action.onto)}"
        case "upload":
            return f"add your file with {thing}"
        case "handle_dialog":
            return f"{'cancel' if value.startswith('dismiss') else 'confirm'} the message that appears"
        case "sign_in":
            return "sign in with your user name and password"
    return ""


def label(name: str) -> str:
    """A name as one would say it: no colon, star or count after it, and no icon before it."""
    text = re.sub(r"(?<=[^\W\d])\s+\(?\d+\)?$" if _is_counted(name) else r"$^", "", one_line(name))
    bare = re.sub(r"^[^\w(\"'<\[#@.$€£•]+\s|[\s:*▲▼▾▸›»→]+$", "", text)
    return bare or text


def name_of(control: Control) -> str:
    """What the page calls it, or else what its markup hints at."""
    shown = label(control.name or control.label or control.placeholder)
    return shown or " ".join(re.findall(r"[^\W_]+", control.hint or control.field_name)).capitalize()


def names_record(name: str, target: Screen) -> bool:
    """Whether a link's text is the record that it leads to, as in a breadcrumb."""
    if "{" not in target.url_pattern or not name or name.casefold() in target.name.casefold():
        return False
    variable = set(re.split(r"[/#?]", target.url.casefold())) - set(re.split(r"[/#?]", target.url_pattern.casefold()))
    return HIDDEN in name or name == label(target.heading) or set(name.casefold().split("/")) <= variable


def _is_counted(name: str) -> bool:
    """ "Issues 12" and "Inbox (3)" carry a count; "Loader 137" and "Product 01" are names."""
    return bool(re.search(r"(s\s+(0|[1-9]\d*)|\s\(\d+\))$", name.strip()))


def _thing(control: Control | None) -> str:
    if control is None:
        return "the page"
    name = name_of(control)
    thing = bold(name) if name else "the marked spot"
    if control.row and control.row.key and control.row.key not in control.name and not control.row.varies:
        thing += f" next to {bold(control.row.key)}"
    return thing


def _typed(value: str) -> str:
    if secret := _SECRET.search(value):
        return "your " + (secret[1] or "password").lower().replace("_", " ")
    return "your own value" if HIDDEN in value else bold(value)
