"""The words that a person sees on a control, as against its accessible name."""

import re

from brow_use.model.control import Control
from brow_use.text.labels import has_letters, label, one_line

_SHORTCUT = re.compile(r"(?<=\w) \(?(Ctrl|Strg|Cmd|Alt|⌘) ?\+ ?\w+\)?$")
_COUNT_AND_REST = re.compile(r" \(?\d+\b.*")


def visible_label(control: Control) -> str:
    """Returns what to call a control in a name or a sentence: its painted words, with no count, glyph, colon or star.

    One that paints only an icon goes by its accessible name, and a field with no label by its placeholder. The result
    is empty if there is none of these.
    """
    name = control.name
    if control.painted is None and control.is_menu_entry and (control.badge or not control.menu):
        # A trace of release 0.1 has no painted text. What follows a count in a menu is for screen readers.
        name = _COUNT_AND_REST.sub("", name) if re.search(r"\d\W* \w", name) else name
    if control.role == "combobox" and control.painted == "":
        name = name.partition(", ")[0]  # "State, selected option: Active"
    texts = (
        first_line(control.painted or ""),
        name * (name != control.placeholder),
        control.label,
        control.placeholder,
    )
    text = next((label(text) for text in texts if has_letters(text)), label(name))
    return _SHORTCUT.sub("", text).removesuffix("...").removesuffix("…").removesuffix(f" {control.badge}").strip()


def first_line(painted: str) -> str:
    """Returns the first of the painted lines that has words. The others are a subtitle, a badge or a button."""
    return next((one_line(line) for line in painted.splitlines() if has_letters(line)), "")
