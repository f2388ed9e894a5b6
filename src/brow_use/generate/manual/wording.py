"""Words what a user does, for the manual, its list of transitions, the tools and the viewer."""

import re
from collections.abc import Mapping

from brow_use.extract.names import names_record
from brow_use.extract.visible import visible_label
from brow_use.generate.manual.markdown import address, bold, escape, series
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action
from brow_use.text.labels import HIDDEN, is_label, label, may_hold_data
from brow_use.text.language import mentions

_SECRET = re.compile(r"\{secret(?::(\w+))?\}")
_QUOTED = re.compile(r"""\s['"“„«‘].+['"”“»’]$""")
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
    is_icon = control is not None and not (control.name or control.label)
    name = visible_label(control) if control and control.name == edge.name and not is_icon else label(edge.name)
    thing = _edge_thing(edge, target, name, is_icon=is_icon)
    if thing == _icon("") and control:
        thing += _whereabouts(control, target)
    if not edge.control_id:
        thing += " from its menu"
    return f"{_opening(control, controls)}{_VERBS.get(edge.gesture or edge.action, 'select')} {thing}"


def word_control(control: Control, screen: Screen) -> str:
    """Words the use of a named control, as in `open **Actions**, then select **Delete**`."""
    return f"{_opening(control, {other.id: other for other in screen.controls})}select {bold(name_of(control))}"


def is_record_name(edge: Edge, target: Screen) -> bool:
    """Tells whether the edge's control is named by a record, and not by a label such as "Edit"."""
    if target.kind == "tab":
        return False
    name, row, is_record = label(edge.name), edge.row, target.role in ("details", "edit")
    is_key = row and (
        (row.varies and not row.is_action) or row.key == edge.name or edge.role in ("row", "cell", "gridcell")
    )
    if is_key and (target.shows_record or target.kind == "dialog" or is_record):
        return True
    return names_record(name, target) or (is_record and may_hold_data(name) and not name.isdigit())


def is_quoted_in_its_row(edge: Edge, source: Screen) -> bool:
    """Tells whether a link's text is a record that its row speaks of, as "More options for 'Home'" does of Home."""
    beside = (c.name for c in source.controls if c.row and edge.row and c.row.group == edge.row.group)
    return any(found[0].strip()[1:-1] == edge.name for found in map(_QUOTED.search, beside) if found)


def _opening(control: Control | None, controls: Mapping[str, Control]) -> str:
    openers = [controls.get(key) for key in control.via] if control else []
    return "".join(f"open {bold(name) if name else 'the menu'}, then " for name in map(opener_name, openers))


def opener_name(opener: Control | None) -> str:
    """Returns the label of a menu's button. It is empty for an icon, and for a name with a record in it."""
    name = name_of(opener) if opener and opener.name else ""
    row = opener.row if opener else None
    is_of_record = (row and (row.varies or (row.key and row.key in name))) or _QUOTED.search(name)
    return name if is_label(name) and not is_of_record else ""


def _edge_thing(edge: Edge, target: Screen, name: str, *, is_icon: bool) -> str:
    row = edge.row
    # The rows of a list are records where they lead to a record's URL. Otherwise the list is a menu.
    to_record = target.shows_record or target.kind == "dialog"
    example = f", such as {bold(name)}" if name and HIDDEN not in name and not is_icon else ""
    is_record = is_record_name(edge, target)
    if row and (is_record or (to_record and not name)):
        column = label(row.column)
        return (f"an entry in the {bold(column)} column" if column else "an entry in the list") + example
    if is_record:
        return (f"the name of the {escape(target.details_of.lower())}" if target.details_of else "an entry") + example
    counted = re.fullmatch(r"\d+ (\w+)", name)
    if name.isdigit() or (counted and target.name.casefold().startswith(counted[1].casefold())):
        column = label(row.column) if row else ""
        return f"the number in the {bold(column)} column" if column else f"the number of {bold(target.short_name)}"
    # The reader's label has another record's name, or another count.
    name = _QUOTED.sub(" …", name) if to_record else name
    name = re.sub(r"(?<=\w )\d+(?= \w)", "…", name) if to_record else name
    thing = bold(name) if name and not is_icon else _icon(name)
    if row and (to_record or target.on_website):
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
            return f"in {thing}, choose {series([_typed(each) for each in value.splitlines()]) or 'nothing'}"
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
    if (
        control.painted == ""
        and control.options
        and control.input_type == "select"
        and mentions(control.name, control.options[0])
    ):
        return label(control.options[0])  # Its label is for screen readers, and its first choice says the same.
    return visible_label(control) or spaced(control.field_name).capitalize()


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
    # A scripted menu often has no name, and is found by the word that it shows.
    captions = (way.queries[0].has_text for way in control.locators if way.queries[0].value == control.role)
    name = name_of(control) or label(next(filter(None, captions), ""))
    unnamed = f"the field under {bold(label(control.section))}" if control.role == "textbox" and control.section else ""
    thing = bold(name) if name else unnamed or (_icon(control.hint) if control.hint else "the marked spot")
    if control.row and control.row.key and control.row.key not in control.name and not control.row.varies:
        thing += f" next to {bold(control.row.key)}"
    return thing


def _typed(value: str) -> str:
    if secret := _SECRET.search(value):
        return "your " + (secret[1] or "password").lower().replace("_", " ")
    return "your own value" if HIDDEN in value else bold(value)
