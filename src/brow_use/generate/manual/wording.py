"""Words what a user does, for the manual, its list of transitions, the tools and the viewer."""

import re
from collections.abc import Mapping

from brow_use.extract.names import names_record
from brow_use.generate.manual.markdown import address, bold, escape
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action
from brow_use.text.labels import HIDDEN, label

_SECRET = re.compile(r"\{secret(?::(\w+))?\}")
_VERBS = {
    "double": "double-click",
    "right": "right-click",
    "hover": "point at",
    "select": "make a choice in",
    "type": "fill in",
    "drag": "drag",
    "upload": "add a file to",
}


def word_edge(edge: Edge, target: Screen, controls: Mapping[str, Control]) -> str:
    """Words an edge in Markdown, as in `select **Save**`. `controls` are those of the edge's source, by id."""
    if edge.action == "press_key":
        return f"press {bold(edge.name)}"
    control = controls.get(edge.control_id)
    thing = _edge_thing(edge, target, is_icon=control is not None and not (control.name or control.label))
    if thing == _icon("") and control:
        thing += _whereabouts(control, target)
    if not edge.control_id:
        thing += " from its menu"
    openers = [label(controls[key].name) if key in controls else "" for key in control.via] if control else []
    steps = [f"open {bold(opener) if opener else 'the menu'}" for opener in openers]
    return ", then ".join([*steps, f"{_VERBS.get(edge.gesture or edge.action, 'select')} {thing}"])


def _edge_thing(edge: Edge, target: Screen, *, is_icon: bool) -> str:
    name, row = label(edge.name), edge.row
    # The rows of a list are records where they lead to a record's URL. Otherwise the list is a menu.
    to_record = target.shows_record or target.kind == "dialog"
    example = f", such as {bold(name)}" if name and HIDDEN not in name and not is_icon else ""
    is_record = names_record(name, target)
    if row and to_record and (row.varies or not name or is_record):
        column = label(row.column)
        return (f"an entry in the {bold(column)} column" if column else "an entry in the list") + example
    if is_record:
        return f"the name of the {escape(target.details_of.lower()) or 'record'}{example}"
    counted = re.fullmatch(r"\d+ (\w+)", name)
    if name.isdigit() or (counted and target.name.casefold().startswith(counted[1].casefold())):
        return f"the number of {bold(target.short_name)}"
    thing = bold(name) if name and not is_icon else _icon(name)
    if row and to_record:
        return f"{thing} in the row that you want"
    if row and row.column and not row.varies and label(row.key) not in ("", name):
        return f"{thing} next to {bold(row.key)}"
    return thing


def word_action(action: Action) -> str:
    """Words one step of a how-to in Markdown. It is empty for what only an agent does, such as running a script."""
    thing, value = _thing(action.control), action.value or ""
    match action.kind:
        case "navigate" if not action.control:
            moves = {"back": "go back", "forward": "go forward", "reload": "reload the page"}
            return moves.get(action.url) or moves.get(value) or f"open {address(action.url)}"
        case "click" if value in _VERBS:
            return f"{_VERBS[value]} {thing}"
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


def name_of(control: Control) -> str:
    """Returns the control's visible name, or else the words of its `name` attribute."""
    return label(control.name or control.label or control.placeholder) or spaced(control.field_name).capitalize()


def _icon(hint: str) -> str:
    """Words an unnamed control as "the … icon", with those words of its markup that say what it shows."""
    words = [word for word in spaced(hint).lower().split() if not re.search("icon|button|btn|svg|^root$", word)]
    return " ".join(["the", *words, "icon"])


def _whereabouts(control: Control, screen: Screen) -> str:
    """Words where an unnamed control is, such as " at the top right". `screen` only gives the window's size."""
    box, window = control.box, screen.viewport
    if box and window and 0 <= box.x < window.width and 0 <= box.y < window.height:
        down = ("top", "", "bottom")[3 * box.y // window.height]
        across = ("left", "", "right")[3 * box.x // window.width]
        return f" at the {f'{down} {across}'.strip()}" if down or across else " in the middle"
    return f" under {bold(label(control.section))}" if control.section else ""


def spaced(identifier: str) -> str:
    """Turns an identifier such as `due_date` into `due date`."""
    return " ".join(re.findall(r"[^\W_]+", identifier))


def _thing(control: Control | None) -> str:
    if control is None:
        return "the page"
    name = name_of(control)
    thing = bold(name) if name else _icon(control.hint) if control.hint else "the marked spot"
    if control.row and control.row.key and control.row.key not in control.name and not control.row.varies:
        thing += f" next to {bold(control.row.key)}"
    return thing


def _typed(value: str) -> str:
    if secret := _SECRET.search(value):
        return "your " + (secret[1] or "password").lower().replace("_", " ")
    return "your own value" if HIDDEN in value else bold(value)
