"""Writes a recorded locator as a Playwright selector."""

import json
import re
from collections.abc import Callable

from brow_use.generate.inventory.choice import holds_mask
from brow_use.locators.traits import traits_of
from brow_use.model.control import Control, Locator, Query
from brow_use.playbook.template import literal
from brow_use.text.numbers import count_pattern, marked_count

_INTO_FRAME = "internal:control=enter-frame"


def selector_of(control: Control, worded: Callable[[str], str] = literal) -> str | None:
    """Returns the most durable selector that found the control alone. `worded` may put variables in place of texts."""
    unique = [locator for locator in control.locators if locator.is_unique and not holds_mask(locator)]
    if not unique:
        return None
    if control.row and control.row.key == control.name:  # Its own name finds it as well as its row does.
        unique.sort(
            key=lambda locator: (
                len(locator.queries) > 1 or locator.queries[0].name != control.name or locator.nth is not None
            )
        )
    frames = [part for frame in control.frame for part in (literal(frame), _INTO_FRAME)]
    return " >> ".join([*frames, *_parts(unique[0], worded, control)])


def is_by_position(selector: str) -> bool:
    return bool(re.search(r"nth=\d+$|:nth-of-type", selector))


def as_regex(pattern: str) -> str:
    """Writes a regular expression as a selector takes it, without the characters that would end it early."""
    return "/" + re.sub("[\"'>`]", lambda found: f"\\x{ord(found[0]):02x}", literal(pattern)) + "/"


def _parts(locator: Locator, worded: Callable[[str], str], control: Control) -> list[str]:
    parts = []
    for query in locator.queries:
        parts.append(_part(query, worded, control))
        if query.has_text is not None:
            parts.append(f"internal:has={_quoted('internal:text=' + _quoted(worded(query.has_text)) + 's')}")
        if query.nth is not None:
            parts.append(f"nth={query.nth}")
    return parts + [f"nth={locator.nth}"] * (locator.nth is not None)


def _part(query: Query, worded: Callable[[str], str], control: Control) -> str:
    def text(value: str, flag: str = "") -> str:
        count = traits_of(control).count if value == control.name else marked_count(value)
        if query.any_number and count and worded(value) == literal(value):
            return as_regex(count_pattern(value, count))
        return _quoted(worded(value)) + flag

    match query.by:
        case "role":
            return f"role={query.value}" + (f"[name={text(query.name)}]" if query.name is not None else "")
        case "label":
            return f"internal:label={text(query.value, 's')}"
        case "placeholder":
            return f"internal:attr=[placeholder={text(query.value, 's')}]"
        case "text":
            return f"internal:text={text(query.value, 's')}"
        case "testid":
            return f"[data-testid={_quoted(literal(query.value))}]"
        case "css":
            return literal(query.value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
