"""The rows of a table or list become parts that take a name."""

import re
from collections.abc import Iterator

from brow_use.generate.code.chain import NAME, Chain, ask, chain_of, having, member
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.address import noun_of
from brow_use.generate.inventory.choice import choices, named_query
from brow_use.generate.inventory.part import Part, called, suffix_for, words_for
from brow_use.generate.inventory.records import Records
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator, Query, Row


def row_parts(screen: Screen, records: Records) -> list[Part]:
    groups: dict[str, list[tuple[Control, Row]]] = {}
    for control in screen.controls:
        # Rows of bare numbers that show on a click are the days of a date picker.
        if control.row and not (control.via and not any(character.isalpha() for character in control.row.key)):
            groups.setdefault(control.row.group, []).append((control, control.row))
    parts: dict[tuple[Chain, str], Part] = {}
    # The table, rather than a list beside it, gets to be `row`.
    for group, entries in sorted(groups.items(), key=lambda item: not any(row.column for _, row in item[1])):
        row = _row(group, [control for control, _ in entries], screen, records)
        if row:
            row = parts.setdefault((row.chain, ""), row)
        for control, place in entries:
            if part := _in_row(control, place, row, screen, records):
                known = parts.setdefault((part.chain, ""), part)
                if known is not part:
                    known.controls += part.controls
                    known.targets += [target for target in part.targets if target not in known.targets]
    return list(parts.values())


def _scoped(control: Control) -> Iterator[tuple[list[Query], list[Query]]]:
    """The queries up to the row, and those inside it, of each locator that found the control alone."""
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
    return None


def _in_row(control: Control, place: Row, row: Part | None, screen: Screen, records: Records) -> Part | None:
    targets = records.targets(screen, control)
    varies = place.varies or bool(records.kind_of(screen, control)) or place.key in control.name != place.key
    varies = varies or (control.name == place.key and control.role == "link")
    if varies:
        words = (noun_of(targets[0]) if len(targets) == 1 else ()) or words_of(place.column)
        words = words or (("item",) if control.role == "link" else ("row",))
    else:
        words = words_for(control) or words_of(place.column) or ("row",)
    part = Part(control.id, "in-row", words, Chain(), [control], suffix_for(control), targets=targets)
    part.context = words_of(place.column) if words != words_of(place.column) else ()
    part.context = part.context or _context(control)
    ways = [(scopes[-1].has_text, inner) for scopes, inner in _scoped(control)] if row else []
    # By its fixed name; as the only one of its role; by the row's name; by its column.
    for key, inner in sorted(ways, key=lambda way: (len(way[1]), varies == _is_named(way[1]))):
        is_data = varies and _is_named(inner)
        if row and (not is_data or control.name == key):
            part.chain, part.sample = member(row.key, NAME), key
            for query in inner:
                part.chain = ask(part.chain, query, text=NAME if is_data else None)
            if is_data or not varies or not _is_only_link(control, key):
                return part
            part.chain = ask(member(row.key, NAME), named_query(control), text=NAME)
            return part
    if varies and control.name:
        query = named_query(control)
        plain = next((c for c in control.locators if c.queries == [query]), None)
        if plain and (plain.matches == 1 or control.role == "link"):
            part.kind, part.sample = "family", control.name
            part.chain = ask(chain_of(Locator(queries=[], matches=1), control.frame), query, text=NAME)
            part.chain = part.chain if plain.matches == 1 else part.chain.then("first")
            return part
    elif called(control):  # The only one of its name: what looked like a row was a part of the layout.
        found = [c for c in choices(control, screen, records) if c.cost < 5 and len(c.locator.queries) == 1]
        if found:
            part.kind, part.chain, part.choices = "control", found[0].chain, found
            return part
    return None


def _is_named(queries: list[Query]) -> bool:
    return bool(queries) and (queries[-1].name is not None or queries[-1].by == "text")


def _is_only_link(control: Control, key: str | None) -> bool:
    """The link that names its row is better found by that name: another row may have more links than this one."""
    return control.role == "link" and control.name == key


def _context(control: Control) -> Words:
    group = control.row.group if control.row else ""
    return words_of(control.section if re.fullmatch(r"(table|list)( \d+)?", group) else group, numbers=False)[:3]
