"""Plans what a list offers: its rows and cells, its search, sorting, filters and pager."""

from dataclasses import replace

from brow_use.extract.visible import visible_label
from brow_use.generate.code.chain import NAME, Chain, Param, ask, chain_of, in_frames, member
from brow_use.generate.code.words import words_of
from brow_use.generate.inventory.outline import Table
from brow_use.generate.inventory.part import Part, is_field
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import ROOT, family_of, filter_key
from brow_use.generate.page_objects.offer import title_link, turns_page
from brow_use.generate.page_objects.part_names import VERBS
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator, Query
from brow_use.model.resource import Resource
from brow_use.policy.meaning import judge_control
from brow_use.policy.paging_words import direction_drawn, direction_named
from brow_use.policy.purpose import means_search
from brow_use.policy.words import DELETE
from brow_use.text.labels import has_letters

ROWS, CELL = "rows", "cell"
TEXT = Param("text")


def with_list_parts(parts: list[Part], screen: Screen, tables: list[Table], records: Records) -> list[Part]:
    """Gives the parts of a list's search, pager, headers and filters the names that they have on every list."""
    columns = {text for table in tables for column in table.columns for text in column.split("\n")}
    headers = [c for c in screen.controls if not c.via and not is_field(c) and _is_header(c, columns, screen)]
    gone = {control.id for control in headers}
    found = [part for part in parts if not part.is_control or part.control.id not in gone]
    found = _with_filters(_with_pager(found, screen), screen, records)
    if headers:
        found.append(_sorting(headers, columns, screen))
    boxes = [part.control for part in found if part.kind == "control" and is_search(part.control)]
    found = [part for part in found if not any(_sends_search(part.control, box, screen) for box in boxes)]
    own = [table for table in tables if not table.is_menu]
    is_list = screen.role == "list" or (screen.role not in ("create", "edit") and any(t.columns for t in own))
    has_results = bool(screen.resource_id) and any(list_role(key) == "search" for key, _ in parse_url(screen.url).query)
    if search := search_of(found):
        is_of_list = (is_list or has_results) and not search.control.shared
        search.words, search.topic = ("search",), "list" if is_of_list else ""
    return _with_selection(found, is_list=is_list)


def _with_selection(parts: list[Part], *, is_list: bool) -> list[Part]:
    """Names the checkboxes that choose one row, and all. A table may have the latter above and below."""
    boxes = [part for part in parts if part.control.role == "checkbox" and not part.control.via and is_list]
    every = next((part for part in boxes if part.kind == "control" and selects_all(part.control, parts)), None)
    in_rows = [part for part in boxes if part.kind == "in-row"]
    if len(in_rows) == 1:
        in_rows[0].words = ("row",)
    # Beside each row's own Delete, the list's is for the rows that are ticked.
    deleting = [part for part in parts if part.is_control and judge_control(part.control) == DELETE.verdict]
    of_rows = {part.words for part in deleting if part.kind == "in-row"}
    for part in (part for part in deleting if part.kind == "control" and part.words in of_rows and boxes):
        part.words = (*part.words, "selected")
    if every is None:
        return parts
    every.words, every.topic = ("select", "all"), "list"
    twins = {id(part) for part in boxes if part.is_control and part.control.name == every.control.name}
    return [part for part in parts if part is every or id(part) not in twins]


def selects_all(box: Control, parts: list[Part]) -> bool:
    """Tells whether a checkbox is in a table's header, or is one of two alike above and below it."""
    twins = sum((part.control.role, part.control.name) == ("checkbox", box.name) for part in parts)
    return box.role == "checkbox" and not box.row and (box.shapes_view or (twins == 2 and not box.field_name))


def search_of(parts: list[Part]) -> Part | None:
    """Returns the screen's own search box, rather than that of the header."""
    boxes = [part for part in parts if part.kind == "control" and is_search(part.control)]
    return min(boxes, key=lambda part: (part.control.shared, bool(part.control.via)), default=None)


def is_search(control: Control) -> bool:
    is_sent_as = control.is_lookup and list_role(control.field_name) == "search"
    is_box = control.role == "textbox" and (is_sent_as or means_search(f"{control.name} {control.placeholder}"))
    return (is_box or control.role == "searchbox") and control.submits != "post" and "readonly" not in control.states


def _sends_search(button: Control, box: Control, screen: Screen) -> bool:
    """Tells whether a button does no more than Enter does in the search box."""
    is_beside = button.form == box.form and button.shared == box.shared and not button.row and not button.popup
    if button.role != "button" or not is_beside:
        return False
    is_alone = sum(is_field(c) and c.form == box.form for c in screen.controls) == 1
    is_named_alike = means_search(button.name) and button.name[:4] in f"{box.name} {box.placeholder} Search"
    return is_named_alike or (is_alone and button.submits == "get")


def _is_header(control: Control, columns: set[str], screen: Screen) -> bool:
    """Tells whether the control is a column's header, which sorts by it."""
    if control.row and control.row.index:
        return False
    sorts = any(list_role(key) == "sort" for key, _ in parse_url(control.url).query - parse_url(screen.url).query)
    is_named = any(control.name and column.startswith(control.name) for column in columns)
    return bool(control.name) and (control.role == "columnheader" or (is_named and (control.shapes_view or sorts)))


def _sorting(headers: list[Control], columns: set[str], screen: Screen) -> Part:
    """A header's name gains an arrow or a remark once it sorts, so its label is matched whole only where it must be."""
    sample = next((control for control in headers if control.role in ("link", "button")), headers[0])
    chain = in_frames(sample.frame) if screen.kind != "dialog" else Chain().then("getByRole", "dialog")
    chain = chain.then("getByRole", "columnheader")
    labels = {visible_label(header).casefold(): header.name.casefold() for header in headers}
    names = {text: text for text in map(str.casefold, columns) if text not in labels.values()} | labels
    is_mistakable = any(one in name for one in labels for other, name in names.items() if other != one)
    if sample.role not in ("link", "button"):
        chain = chain.then("getByText", NAME, **({"exact": True} if is_mistakable else {}))
    elif is_mistakable:
        by_text = chain.then("getByText", NAME, exact=True)
        chain = chain.then("getByRole", sample.role, name=NAME, exact=True).then("or", by_text)
    else:
        chain = chain.then("getByRole", sample.role, name=NAME)
    part = Part("list/header/*", "family", ("column",), chain.then("first"), [sample], ("header",))
    return replace(part, sample=visible_label(sample), actions=[("sort", "by")], topic="list", screens=[screen])


def _with_pager(parts: list[Part], screen: Screen) -> list[Part]:
    """Keeps the way to the next and the previous page, once each."""
    found, seen = [], set()
    has_both = {"next", "previous"} <= {direction_named(control.name) for control in screen.controls}
    for part in parts:
        control = part.control
        pages = turns_page(control) or (has_both and screen.role not in ("create", "edit") and not control.submits)
        direction = direction_named(control.name) or direction_drawn(control.name)
        if part.kind == "family" and part.words in (("page",), ("number",)) and (pages or control.shapes_view):
            continue
        # Outside a list, a field called `p` or `credit_limit` is no page number.
        is_of_list = control.shapes_view or (screen.role == "list" and control.submits != "post")
        is_number_box = control.role == "textbox" and list_role(control.field_name) == "paging"
        if part.kind == "control" and is_of_list and is_number_box:
            continue
        if part.kind == "control" and direction and (pages or control.shapes_view) and control.submits != "post":
            if direction in seen or direction in ("first", "last"):
                continue
            seen.add(direction)
            part = replace(part, words=(direction, "page"), actions=[(direction, "page")], targets=[], context=())
            part.topic = "list"
        found.append(part)
    return found


def _with_filters(parts: list[Part], screen: Screen, records: Records) -> list[Part]:
    """Makes one part of the links that set one filter, since their names are often records."""
    groups: dict[str, list[Part]] = {}
    for part in parts:
        if part.kind in ("control", "family") and not part.control.row and (key := filter_key(part.control, screen)):
            groups.setdefault(key, []).append(part)
    for key, group in list(groups.items()):  # "All" and "None" stand with the values, and set no parameter or another.
        if len(captions := {part.control.menu_parents for part in group}) == 1 and key in groups:
            beside = [p for p in parts if p not in group and _stands_under(p, next(iter(captions)), screen)]
            if all(len(groups.get(filter_key(part.control, screen), ())) <= 1 for part in beside):
                group += beside
                for part in beside:
                    groups.pop(filter_key(part.control, screen), None)
    found = list(parts)
    for key, group in groups.items():
        controls = [control for part in group for control in part.controls]
        is_command = any(has_letters(p.control.name) and p.words and p.words[0] in VERBS for p in group)
        if len(controls) < 2 or is_command or any(target.id != screen.id for part in group for target in part.targets):
            continue
        words = tuple(word for word in words_of(key) if word not in ("id", "exact", "is", "filter"))
        words = words if len("".join(words)) > 2 else words_of(controls[0].section, most=2) or ("list",)
        family = group[0] if group[0].kind == "family" else family_of(f"filter/{key}", (), controls, screen, records)
        if block := _captioned_block(controls):
            family = replace(family, chain=ask(block, Query(by="role", value="link"), text=NAME))
        elif family.chain.calls[-1].method == "first":  # Another filter has a link of that name, such as Yes.
            link = in_frames(family.control.frame).then("locator", f'a[href*="{key}="]')
            named = in_frames(family.control.frame).then("getByRole", "link", name=NAME, exact=True)
            family = replace(family, chain=named.then("and", link).then("first"))
        family = replace(family, words=(*words, "filter"), actions=[("filter", "by", *words)], targets=[], context=())
        found = [part for part in found if not any(part is other for other in group)]
        found.append(replace(family, screens=[screen]))
    return found


def _stands_under(part: Part, captions: tuple[str, ...], screen: Screen) -> bool:
    """Tells whether the part is a link to the screen's own list, below these captions of a menu."""
    link = part.control
    is_here = part.kind == "control" and link.url.partition("?")[0] == screen.url.partition("?")[0]
    return is_here and len(captions) > 1 and link.menu_parents == captions and not link.scripted


def _captioned_block(links: list[Control]) -> Chain | None:
    """Returns the block that holds a filter's links under its caption, if a run found one of them by that."""
    for link in links:
        for locator in (one for one in link.locators if one.matches == 1 and len(one.queries) == 2):
            block = locator.queries[0]
            if all(other.menu_parents[-1:] == (block.has_text,) for other in links):
                return chain_of(Locator(queries=[block], matches=1), link.frame)
    return None


def name_record_links(parts: list[Part], screen: Screen, resource: Resource | None) -> None:
    """Calls the way to a row's own record `open`, and the way to a new one `add`. A dialog's row may `choose`."""
    adders: list[Part] = []
    if title := title_link(parts, screen):
        is_chooser = screen.kind == "dialog" and {target.id for target in title.targets} == {screen.parent_id}
        title.actions = [("choose",) if is_chooser else ("open",)]
        if resource and screen.role == "list" and all(t.resource_id in (None, resource.id) for t in title.targets):
            title.words = words_of(resource.name) or title.words
    for part in parts:
        control, target = part.control, part.targets[0] if len(part.targets) == 1 else None
        is_own = target and screen.role == "list" and target.resource_id == screen.resource_id
        if target and is_own and target.role == "create" and not control.row and not control.shared:
            part.actions, adders = [("add",)], [*adders, part]
    # An empty list repeats its Add button in a sentence.
    parts[:] = [part for part in parts if not any(part is other for other in adders[1:] if other.control.url)]


def table_members(plan: ClassPlan, tables: list[Table]) -> list[MemberPlan]:
    """Plans `rows` and `cell` for the screen's one list, or its largest."""
    row = next((part for part in plan.parts if part.kind == "row"), None)
    if table := _table(tables, plan):
        return [
            MemberPlan(ROWS, "rows", [("rows",)], steps=[table]),
            MemberPlan(CELL, "cell", [("cell",)], steps=[member(ROWS)]),
        ]
    # A list of cards. Bare list items would count those of the menus too.
    if row and (every := row.chain.calls[:-1]) and (len(every) > 1 or every[0].args[0] not in ("listitem", "row")):
        return [MemberPlan(ROWS, "locator", [("rows",)], steps=[replace(row.chain, calls=every)])]
    return []


def _table(tables: list[Table], plan: ClassPlan) -> Chain | None:
    lists = (table for table in tables if table.columns and not table.is_menu)
    main = max(lists, key=lambda table: table.rows, default=None)
    if main is None:
        return None
    start = member(ROOT) if any(part.kind == "root" for part in plan.parts) else Chain()
    chain = start.then("getByRole", main.role)
    others = [table for table in tables if table is not main and table.role == main.role and table.rows]
    # A grid that keeps its header in view has it in a table of its own.
    if not others or (not main.rows and len(others) == 1 and not others[0].columns):
        return chain
    names = (column.rpartition("\n")[2] for column in main.columns[::-1])
    # A table that is empty now may get rows, and a header's name is matched in part and in any case.
    theirs = "\n".join(column for table in tables if table is not main for column in table.columns).casefold()
    own = next((name for name in names if name.casefold() not in theirs), None)
    return chain.then("filter", has=Chain().then("getByRole", "columnheader", name=own)) if own else None
