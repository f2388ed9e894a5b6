"""Turns the rows of a table or list into parts that take a row's name as their argument."""

import re
from collections import Counter
from collections.abc import Container, Iterator

from brow_use.generate.code.chain import NAME, Chain, Regex, ask, chain_of, having, in_frames, member, template
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.choice import choices, named_query
from brow_use.generate.inventory.part import Part, called, is_field, suffix_for, words_for
from brow_use.generate.inventory.records import Records
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator, Query, Row
from brow_use.text.labels import has_letters, is_short_label, may_hold_data, without_values
from brow_use.text.numbers import number_pattern

_FEWEST_ROWS = 3


def row_parts(screen: Screen, records: Records) -> list[Part]:
    groups: dict[str, list[tuple[Control, Row]]] = {}
    for control in screen.controls:
        # Rows of bare numbers that show on a click are the days of a date picker.
        if control.row and not (control.via and not has_letters(control.row.key)):
            groups.setdefault(control.row.group, []).append((control, control.row))
    parts: dict[Chain, Part] = {}
    # The table, rather than a list beside it, gets to be `row`.
    for group, entries in sorted(groups.items(), key=lambda item: not any(row.column for _, row in item[1])):
        row = _row(group, [control for control, _ in entries], screen, records)
        if row:
            row = parts.setdefault(row.chain, row)
        title = next((control for control, place in entries if place.varies and control.role == "link"), None)
        # Other visits add other rows. The first row's controls come first, so that all parts share its sample.
        first_key = entries[0][1].key
        for control, place in sorted(entries, key=lambda entry: entry[1].key != first_key):
            if part := _in_row(control, place, row, screen, records, is_title=control is title):
                known = parts.setdefault(part.chain, part)
                # Of two links with the row's name, the locator finds the first.
                if known is not part and not (_is_first(part) and _column(known) != place.column):
                    known.controls += part.controls
                    known.targets += [target for target in part.targets if target not in known.targets]
    for row in (part for part in parts.values() if part.kind == "row" and not part.context):
        inside = (p for p in parts.values() if p.chain.start and p.chain.start.method == row.key)
        nouns = Counter(target.record_noun for part in inside for target in part.targets if target.record_noun)
        row.context = words_of(max(nouns, key=nouns.__getitem__, default=""))
    tables: dict[tuple[Words, Words], Words] = {}
    for part in parts.values():  # Two tables with the same columns differ in their names only.
        if tables.setdefault((part.words, part.suffix), table := _context(part.control)) != table:
            part.context = table or part.context
    return list(parts.values())


def _is_first(part: Part) -> bool:
    # A part that is the row itself has no calls.
    return any(call.method == "first" for call in part.chain.calls[-1:])


def _column(part: Part) -> str:
    return part.control.row.column if part.control.row else ""


def without_false_rows(screen: Screen, blank: Container[str]) -> Screen:
    """Takes the controls out of a row that is a form's layout: its only text is a required field's label.

    `blank` has the ids of the controls in other such rows: a line that was just added, and a row's editor.
    """

    tables = {control.row.group for control in screen.controls if control.row and control.row.column}

    def is_false(control: Control) -> bool:
        row = control.row
        if control.id in blank or not (row and control.form and row.key.endswith("*")):
            return control.id in blank
        # A table's line gets a name of its own once it is filled in, but not before its buttons are used.
        is_blank = row.group not in tables or (screen.role == "create" and not is_field(control))
        return is_blank and any(len(one.queries) == one.matches == 1 for one in control.locators)

    if not any(map(is_false, screen.controls)):
        return screen
    controls = [c.model_copy(update={"row": None}) if is_false(c) else c for c in screen.controls]
    return screen.model_copy(update={"controls": controls})


def _scoped(control: Control) -> Iterator[tuple[list[Query], list[Query]]]:
    """Splits each unique locator of the control into the queries that find its row and those inside the row."""
    for locator in control.locators:
        end = next((index for index, query in enumerate(locator.queries) if query.has_text is not None), None)
        if end is not None and locator.matches == 1:
            yield locator.queries[: end + 1], locator.queries[end + 1 :]


def _row(group: str, controls: list[Control], screen: Screen, records: Records) -> Part | None:
    for control in controls:
        for (*tables, row), _ in _scoped(control):
            tables = [table for table in tables if not records.holds_data(screen, table.name or "")]
            every = Locator(queries=[*tables, row.model_copy(update={"has_text": None})], matches=1)
            chain = having(chain_of(every, control.frame), NAME, control.frame)
            return Part(f"{group}/row", "row", (), chain, [control], ("row",), _context(control), row.has_text)
    # The row's key is a label for screen readers, which holds the text that is painted.
    for control in controls:
        if control.row and control.row.column and control.painted and control.name == control.row.key:
            chain = having(in_frames(control.frame).then("getByRole", "row"), NAME, control.frame)
            return Part(f"{group}/row", "row", (), chain, [control], ("row",), _context(control), control.painted)
    return None


def _in_row(
    control: Control, place: Row, row: Part | None, screen: Screen, records: Records, *, is_title: bool
) -> Part | None:
    """Returns the part for a control in a row. `is_title` marks the first link whose text varies by row."""
    targets, is_link = records.targets(screen, control), control.role == "link"
    is_data = records.is_record(control.name) or bool(records.kind_of(screen, control))
    # A row's menu was opened in one row only, so its entries seem to be that row's own.
    is_in_menu = control.among_actions or any(c.popup and control.via[-1:] == [c.id] for c in screen.controls)
    is_entry = is_in_menu and bool(control.via) and place.key not in control.name
    # So does the icon that opens it, where the table has one row.
    is_entry |= (
        control.popup and control.painted == "" and is_short_label(control.name) and place.key not in control.name
    )
    # A link that all rows have to one URL is a value that they happen to share, such as a tag.
    is_data = is_data or (is_link and bool(control.url) and not control.scripted and not place.is_action)
    varies = not is_entry and (place.varies or (is_data and not control.among_actions))
    column = () if may_hold_data(place.column) else words_of(place.column)
    if varies:
        words = (words_of(targets[0].record_noun) if len(targets) == 1 else ()) or column
        words = words or (("item",) if is_link else ("row",))
    else:
        words = words_for(control) or column or ("row",)
    part = Part(control.id, "in-row", words, Chain(), [control], suffix_for(control), targets=targets)
    part.context = (column if words != column else ()) or _context(control)
    query = named_query(control)
    plain = next((locator for locator in control.locators if locator.queries == [query]), None)
    ways = [(scopes[-1].has_text, inner) for scopes, inner in _scoped(control)] if row else []
    if row and varies and is_link and any(key == control.name for key, _ in ways):
        part.chain, part.sample = ask(member(row.key, NAME), query, text=NAME), control.name
        if not any(_is_named(inner) for _, inner in ways):  # Another link of the row has the same text.
            part.chain = part.chain.then("first")
        return part
    if row and varies and is_link and control.painted and any(key == control.painted for key, _ in ways):
        before, _, after = control.name.partition(control.painted)
        part.chain = ask(member(row.key, NAME), query, text=template(before, NAME, after))
        part.sample = control.painted
        return part
    sample = ways[0][0] if ways else row.sample if row and not any(_scoped(row.control)) else None
    if row and sample and (start := _start_of_name(control, screen)):
        name = Regex("^" + number_pattern(start)[1:-1] + " ")
        part.chain, part.sample = ask(member(row.key, NAME), query, text=name), sample
        return part
    if row and sample and not ways and (control is row.control or control.role == "checkbox" or not varies):
        found_by = query if not varies else Query(by="role", value=control.role)
        part.chain, part.sample = ask(member(row.key, NAME), found_by), sample
        part.chain = part.chain.then("filter", hasText=NAME).then("first") if control is row.control else part.chain
        return part
    # By its fixed name or its test id; as the only one of its role; by its column.
    ways = [(key, inner) for key, inner in ways if not (varies and _is_named(inner))]
    ways = [way for way in ways if len(way[1]) < 2 or not (is_title and plain and plain.matches == 1)]
    if row and ways:
        part.sample, inner = min(ways, key=lambda way: (len(way[1]), not _is_named(way[1])))
        part.chain = member(row.key, NAME)
        for step in inner:
            part.chain = ask(part.chain, step)
        return part
    if varies and plain and (plain.matches == 1 or is_link):
        part.kind, part.sample = "family", control.name
        part.chain = ask(in_frames(control.frame), query, text=NAME)
        part.chain = part.chain if plain.matches == 1 else part.chain.then("first")
        return part
    # The only one of its name: what looked like a row was a part of the layout.
    found = [c for c in choices(control, screen, records) if c.cost < 5 and len(c.locator.queries) == 1]
    if found and called(control) and not varies:
        part.kind, part.chain, part.choices = "control", found[0].chain, found
        return part
    return None


def before_record(control: Control) -> str:
    """Returns the start of a name that goes on with its row's record: the "Options for" of "Options for 'Anna'"."""
    if control.painted and control.name.endswith(f": {control.painted}"):  # "Status: draft"
        return control.name.removesuffix(f" {control.painted}")
    start = re.split(r"""\s['"“„«‘]|\0""", without_values(control.name, "\0"))[0]
    start = start.partition(control.row.key)[0] if control.row and control.row.key else start
    return start.strip() if start != control.name and has_letters(start) else ""


def _start_of_name(control: Control, screen: Screen) -> str:
    """Returns the words before the record's name, if no other control of a row begins with them."""
    start = before_record(control)
    key = control.row.key if control.row else ""
    in_row = (other for other in screen.controls if other.row and other.row.key == key)
    others = (other for other in in_row if other.role == control.role and other.id != control.id)
    is_clear = control.name.startswith(start + " ") and not any(other.name.startswith(start) for other in others)
    return start if is_clear else ""


def repeated_parts(controls: list[Control], screen: Screen, records: Records) -> list[Part]:
    """Returns parts for similar controls that are each in a named block. They are rows, though not recorded as such."""
    groups: dict[tuple[Chain, str], list[tuple[Control, str]]] = {}
    for control in controls:
        for (*_, block), inner in _scoped(control):
            if inner and not control.via and (control.role == "checkbox" or not is_field(control)):
                every = Locator(queries=[block.model_copy(update={"has_text": None})], matches=1)
                chain = having(chain_of(every, control.frame), NAME, control.frame)
                groups.setdefault((ask(chain, inner[0]), control.url), []).append((control, block.has_text or ""))
                break
    parts: list[Part] = []
    for (chain, _), group in groups.items():
        control, sample = group[0]
        if len(group) >= _FEWEST_ROWS or (len(group) > 1 and any(records.is_record(name) for _, name in group)):
            key, controls = f"main/{control.role}/{called(control)} of *", [control for control, _ in group]
            part = Part(key, "in-row", words_for(control) or ("row",), chain, controls, suffix_for(control), (), sample)
            part.targets = records.targets(screen, control)
            parts += [part] if all(other.key != key for other in parts) else []
    return parts


def _is_named(queries: list[Query]) -> bool:
    return bool(queries) and (queries[-1].name is not None or queries[-1].by == "text")


def _context(control: Control) -> Words:
    group = control.row.group if control.row else ""
    words = words_of(group, numbers=False)[:3]
    return () if words in (("table",), ("list",)) else words  # These are ours, for a group with no name.
