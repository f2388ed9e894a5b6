"""Locates the controls of a form's repeating lines, so that a second line does not make them ambiguous."""

import re
from dataclasses import replace

from brow_use.generate.code.chain import NAME, Chain, ask, in_frames
from brow_use.generate.code.words import words_of
from brow_use.generate.inventory.choice import named_query
from brow_use.generate.inventory.part import Part, called, is_field, suffix_for, words_for
from brow_use.generate.inventory.records import Records
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Query
from brow_use.text.labels import may_hold_data

_NUMBERED = re.compile(r"(\D+?) ?#?\d+")


def section_of_added(control: Control, screen: Screen) -> Query | None:
    """Returns the block that holds a table's line, if a button of that block added the line: "Add a permission"."""
    if not (control.row and control.form and len(control.via) == 1 and control.section):
        return None
    adder = next((other for other in screen.controls if other.id == control.via[0]), None)
    if adder is None or adder.row or adder.popup or (adder.role, adder.section) != ("button", control.section):
        return None
    blocks = (way.queries[0] for way in adder.locators if len(way.queries) == 2 and way.matches == 1)
    return next((block for block in blocks if block.by == "role" and block.name == control.section), None)


def is_in_row_editor(control: Control, screen: Screen) -> bool:
    """Tells whether it is in a form that takes the place of a row, or opens below one. Only one is open at a time."""
    opener = next((other for other in screen.controls if [other.id] == control.via[:1]), None) if control.row else None
    if not (opener and opener.row and control.row and control.form) or control.row.key in opener.row.key:
        return False
    is_alone = any(way.matches == len(way.queries) == 1 for way in control.locators)
    return is_alone and any(is_field(c) and c.via[:1] == [opener.id] for c in screen.controls)


def in_last_line(part: Part, section: Query) -> Part:
    """Returns the part as that of the line that was added last, and named after its block."""
    control = part.control
    block = ask(in_frames(control.frame), section)
    context = words_of(section.name or "", numbers=False, most=3)
    key = f"{part.key.partition(' (in ')[0]} (in {section.name})"
    chain = ask(block, named_query(control)).then("last")
    return replace(part, key=key, chain=chain, cost=0, words=words_for(control), context=context, block=block)


def numbered_parts(controls: list[Control], screen: Screen, records: Records) -> list[Part]:
    """Returns a part for each command of the blocks that a form numbers, which takes the block's name: "Task 2"."""
    parts: dict[Chain, Part] = {}
    for control in controls:
        if not control.form or control.role not in ("button", "link") or may_hold_data(control.name):
            continue
        ways = (way.queries for way in control.locators if len(way.queries) == 2 and way.matches == 1)
        for block, query in ways if control.name and not is_field(control) else ():
            if (
                block.by == "role"
                and query == named_query(control)
                and (found := _NUMBERED.fullmatch(block.name or ""))
            ):
                scope = ask(in_frames(control.frame), block, text=NAME)
                chain = ask(scope, query)
                key, words = f"main/{control.role}/{called(control)} in {found[1]} *", words_for(control)
                new = Part(key, "in-row", words, chain, [], suffix_for(control), words_of(found[1]), block.name)
                part = parts.setdefault(chain, replace(new, block=scope))
                part.controls.append(control)
                part.targets = part.targets or records.targets(screen, control)
                break
    return list(parts.values())
