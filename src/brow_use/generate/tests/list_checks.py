"""Chooses what to test on a list, from its controls and the rows that it showed."""

import re
from collections import Counter
from collections.abc import Iterable

from brow_use.aria.rows import data_groups
from brow_use.extract.visible import visible_label
from brow_use.generate.page_objects.offer import turns_page
from brow_use.generate.tests.tables import columns_of
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter, Resource
from brow_use.model.tree import Node
from brow_use.model.trial import ListCheck, Order
from brow_use.policy.meaning import judge_control
from brow_use.policy.paging_words import direction_drawn, direction_named, is_icon_of
from brow_use.text.dates import is_date
from brow_use.text.labels import has_letters
from brow_use.text.language import mentions

NO_SUCH_TEXT = "xqzjvwk"
NUMBER = r"-?\d+(\.\d+)?"
_MOST_PAGES = 5

Columns = dict[str, list[str]]


def list_checks(resource: Resource, screen: Screen, columns: Columns) -> list[ListCheck]:
    """Returns only checks that these rows could fail."""
    controls, checks = {control.id: control for control in screen.controls}, []
    naming = (name for name in (resource.key_column, *columns) if _names_rows(columns.get(name, [])))
    key = next(naming, None)
    if key and resource.search in controls:
        checks.append(ListCheck(kind="search", column=key, control=controls[resource.search]))
    checks += filter(None, (_filter(one, controls, columns) for one in resource.filters))
    for name, texts in columns.items():
        header = next((c for c in screen.controls if visible_label(c) == name and _sorts(c, screen)), None)
        if header and len(set(texts)) > 1 and all(texts) and not any(map(is_date, texts)):
            checks.append(ListCheck(kind="sort", column=name, control=header))
    onward = next_page(screen.controls) or next((c for c in _pager(screen.controls) if c.name == "2"), None)
    if key and onward:
        checks.append(ListCheck(kind="paging", column=key, control=onward))
    return checks


def next_page(controls: list[Control]) -> Control | None:
    pager = _pager(controls)
    named = (c for c in pager if direction_named(c.name) == "next")
    drawn = (c for c in pager if direction_drawn(c.name) == "next" or (not c.name and is_icon_of("next", c.hint)))
    return next(named, None) or next(drawn, None)


def _pager(controls: list[Control]) -> list[Control]:
    pager = [c for c in controls if (c.shapes_view or turns_page(c)) and c.role in ("link", "button")]
    return [c for c in pager if not c.via and "disabled" not in c.states and not judge_control(c).effect]


def checks_to_try(resource: Resource, screen: Screen, tree: Node, edges: Iterable[Edge]) -> list[ListCheck]:
    """Returns the checks whose expectation is only known once they have been tried."""
    controls, columns, icons = {c.id: c for c in screen.controls}, columns_of(tree), columns_of(tree, icons=True)
    checks = []
    for one in resource.filters:
        marked = (
            name for name, texts in icons.items() if all(texts) and len(set(texts)) > 1 and not any(columns[name])
        )
        links = [controls[key] for key in one.control_ids if key in controls and controls[key].role == "link"]
        if links and (column := next((name for name in marked if mentions(one.name, name)), None)):
            checks.append(ListCheck(kind="filter", column=column, control=links[0], value=visible_label(links[0])))
    key = next((name for name in (resource.key_column, *columns) if _names_rows(columns.get(name, []))), None)
    if key is None:
        return checks
    editors = (controls.get(e.control_id) for e in edges if (e.source, e.target) == (screen.id, resource.screens.edit))
    if editor := next((c for c in editors if c and c.row and c.name and not (c.row.varies or c.via)), None):
        checks += [ListCheck(kind="edit", column=key, control=editor, form_id=resource.screens.edit or "")] * (
            len(columns[key]) > 1
        )
    numbers = {int(c.name): c for c in screen.controls if c.name.isdecimal() and not c.row and turns_page(c)}
    pages = max(numbers, default=0)
    if 2 <= pages <= _MOST_PAGES and set(numbers) >= set(range(2, pages + 1)):
        counts = range((pages - 1) * len(columns[key]) + 1, pages * len(columns[key]) + 1)
        if total := _total_pattern(tree, counts):
            checks.append(ListCheck(kind="total", column=key, control=numbers[2], value=total, pages=pages))
    return checks


def _total_pattern(tree: Node, counts: range) -> str:
    """Returns a regular expression for the text that says how many records there are, with that number as a group."""
    in_rows = {id(node) for group in data_groups(tree) for row in group.rows for node in row.walk()}
    for text in (one for n in tree.walk() if id(n) not in in_rows for one in n.children if isinstance(one, str)):
        parts = re.split(r"(\d+)", text.strip())
        total = next((at for at in range(len(parts) - 2, 0, -2) if int(parts[at]) in counts), None)
        if total and has_letters(text):
            spelt = (r"\d+" if at % 2 else re.sub(r"[^\w\s]", ".", part) for at, part in enumerate(parts))
            return "".join(r"(\d+)" if at == total else part for at, part in enumerate(spelt))
    return ""


def orders_of(first: list[str], second: list[str]) -> list[Order]:
    """Tells the order of a column after one click on its header, and after another if that turns it round."""
    pairs: list[list[Order]] = [["ascending", "descending"], ["descending", "ascending"]]
    for one, other in pairs:
        # A page that has only one value is in both orders, so the two pages' first rows decide.
        is_turned = first[:1] != second[:1] and _is_sorted([*first[:1], *second[:1]], one)
        if is_turned and _is_sorted(first, one) and _is_sorted(second, other):
            return [one, other]
    return [one for one, _ in pairs if len(set(first)) > 1 and _is_sorted(first, one)][:1]


def _is_sorted(texts: list[str], order: Order) -> bool:
    """Compares numbers, or else texts with or without their case, as the generated tests do."""
    if all(re.fullmatch(NUMBER, text) for text in texts):
        numbers = list(map(float, texts))
        return numbers == sorted(numbers, reverse=order == "descending")
    return any(read == sorted(read, reverse=order == "descending") for read in (texts, list(map(str.lower, texts))))


def _names_rows(texts: list[str]) -> bool:
    return bool(texts) and len(set(texts)) == len(texts) and all(has_letters(t) and not is_date(t) for t in texts)


def _sorts(control: Control, screen: Screen) -> bool:
    added = parse_url(control.url).query - parse_url(screen.url).query if control.url else ()
    is_header = control.role == "columnheader" or (control.shapes_view and not control.popup and not control.submits)
    is_sorter = is_header or any(list_role(key) == "sort" for key, _ in added)
    return is_sorter and control.role in ("link", "button", "columnheader") and not (control.row or control.via)


def _filter(one: Filter, controls: dict[str, Control], columns: Columns) -> ListCheck | None:
    """Takes the column that shows the filter's values, and a value that some of its rows lack."""
    fitting = (name for name, texts in columns.items() if len(set(texts)) > 1 and set(texts) <= set(one.values))
    column, given = next(fitting, None), [controls[key] for key in one.control_ids if key in controls]
    if column is None or not given:
        return None
    value = Counter(columns[column]).most_common(1)[0][0]
    check = ListCheck(kind="filter", column=column, control=given[0], name=one.name, value=value)
    if given[0].role == "combobox":
        order = list(controls.values())
        after = order[order.index(given[0]) :]
        check.button = next(
            (c for c in after if c.role == "button" and c.submits == "get" and c.form == given[0].form), None
        )
        return check
    link = next((c for c in given if c.role == "link" and visible_label(c) == value), None)
    return check.model_copy(update={"control": link}) if link else None
