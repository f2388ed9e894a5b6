"""Chooses the parts of one screen: the controls, families and rows that its page object offers."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from urllib.parse import urlsplit

from brow_use.generate.code.chain import NAME, Chain, ask, chain_of, in_frames, member, template
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.choice import OBSCURE, choices, named_query
from brow_use.generate.inventory.lines import in_last_line, is_in_row_editor, numbered_parts, section_of_added
from brow_use.generate.inventory.part import Part, called, is_field, overlap, suffix_for, words_for
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.rows import repeated_parts, row_parts, without_false_rows
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator
from brow_use.model.tree import CONTROL_ROLES, DIALOG_ROLES
from brow_use.text.labels import has_letters
from brow_use.text.numbers import without_numbers

ROOT = "root"

_MANY_FILTERS = 7
_MANY_ENTRIES = 20
_MOST_TWINS = 3
_LONGEST_CLUE = 4
_LONGEST_SENTENCE = 30
_QUOTING = re.compile(r"""((?:.*\s)?['"“„«‘])(.+)(['"”“»’](?:\s.*)?)""")


def parts_of(screen: Screen, records: Records, *, each_entry: bool = False) -> list[Part]:
    """Returns the parts in the order of the page, the rows last. A control with no lasting locator is left out.

    The entries of a long section are one part, unless `each_entry`.
    """
    sections = {c.id: section for c in screen.controls if (section := section_of_added(c, screen))}
    screen = without_false_rows(screen, {*sections, *(c.id for c in screen.controls if is_in_row_editor(c, screen))})
    names = {control.id: called(control) for control in screen.controls}
    controls = [
        control
        for control in screen.controls
        if not control.row
        # A tooltip, a date or the mark of the current page, can be clicked for all the markup says.
        if control.role != "generic" or records.kind_of(screen, control) not in ("number", "date")
        if control.role != "generic" or not control.via or names.get(control.via[-1]) != called(control)
    ]
    families = _quoting(controls, screen, records)
    grouped = {control.id for family in families for control in family.controls}
    families += _families([c for c in controls if c.id not in grouped], screen, records, each_entry)
    grouped = {control.id for family in families for control in family.controls}
    families += repeated_parts([control for control in controls if control.id not in grouped], screen, records)
    grouped = {control.id for family in families for control in family.controls}
    families += numbered_parts([control for control in controls if control.id not in grouped], screen, records)
    grouped = {control.id for family in families for control in family.controls}
    singles = [part for c in controls if c.id not in grouped and (part := _single(c, screen, records))]
    singles = _without_wrappers(_without_doubles(singles))
    # The third of seven like icons, known by its position alone, is nothing that a test should use.
    # A form cannot do without its button, though.
    crowds = Counter(part.key for part in singles if part.is_fragile and not (part.control.submits and part.is_named))
    singles = [p for p in singles if not p.is_fragile or crowds[p.key] <= (_MOST_TWINS if p.is_named else 1)]
    _tell_long_names_apart(singles)
    _tell_twins_apart(singles)
    singles = [in_last_line(p, sections[p.control.id]) if p.control.id in sections else p for p in singles]
    parts = [*singles, *families, *row_parts(screen, records)]
    return _inside_dialog(parts, screen, records) if screen.kind == "dialog" else parts


def filter_key(control: Control, screen: Screen) -> str:
    """Returns the parameter that a link sets, if the link only filters the screen's own list."""
    if not control.url or control.scripted:
        return ""
    here, there = parse_url(screen.url), parse_url(control.url)
    keys = sorted({key for key, value in there.query - here.query if value})
    is_narrowing = (here.segments, here.view) == (there.segments, there.view) and len(keys) == 1
    return keys[0] if is_narrowing and list_role(keys[0]) not in ("sort", "paging") else ""


def _without_doubles(parts: list[Part]) -> list[Part]:
    """Merges similar links to one URL into one part, unless each has a good locator of its own."""
    links: dict[tuple[str, str], Part] = {}
    for part in sorted(parts, key=lambda part: part.cost):
        if part.control.url and not part.control.scripted and not part.control.via:
            best = links.setdefault((part.key, part.control.url), part)
            if best is not part and part.is_fragile:
                best.controls.append(part.control)
    doubles = {id(control) for part in links.values() for control in part.controls[1:]}
    return [part for part in parts if id(part.control) not in doubles]


def _without_wrappers(parts: list[Part]) -> list[Part]:
    """Merges overlapping parts of one name, keeping the one with a control's role, or else the plain text.

    A cell or a heading that can be clicked comes last: to `getByRole`, the labels of its icons are part of its name.
    """

    def rank(part: Part) -> int:
        return 0 if part.control.role in CONTROL_ROLES else 1 if part.control.role == "generic" else 2

    proper = sorted((part for part in parts if part.control.name and not part.is_fragile), key=rank)
    kept = []
    for part in parts:
        alike = (p for p in proper if p.control.name == part.control.name and overlap(p.control, part.control))
        if (real := next(alike, None)) and rank(real) < rank(part):
            real.controls += part.controls
            real.targets = real.targets or part.targets
        else:
            kept.append(part)
    return kept


def _attribute(part: Part) -> str:
    """Returns the last attribute value of a CSS locator, such as "chart" for `[name="view"][value="chart"]`."""
    last = part.choices[0].locator.queries[-1]
    found = re.search(r'\[(?!href)[\w-]+="([^"]*)"\]$', last.value) if last.by == "css" else None
    return found[1] if found else ""


def _place(control: Control) -> str:
    if control.region in ("", "main", "dialog"):
        return "dialog" if control.region == "dialog" else "main"
    return f"{control.region} {without_numbers(control.region_name)}".strip()


def _single(control: Control, screen: Screen, records: Records) -> Part | None:
    found = choices(control, screen, records)
    if not found:
        return None
    name = " ".join(records.around_state(screen, control, called(control))).strip()
    key = f"{_place(control)}/{control.role}/{(name if is_field(control) else without_numbers(name))[:80]}"
    part = Part(key, "control", words_for(control, name), found[0].chain, [control], suffix_for(control))
    part.cost, part.choices, part.targets = found[0].cost, found, records.targets(screen, control)
    if not part.words and len(part.targets) == 1:
        part.words = words_of(part.targets[0].name)
    # Where only its tooltip finds it, its name is no more than an icon's.
    attribute = _attribute(part)
    is_titled = found[0].locator.queries[-1].value.endswith(f'[title="{attribute}"]')
    part.words = (words_of(attribute, numbers=False) if is_titled else ()) or part.words or words_of(attribute)
    is_vague = part.cost >= OBSCURE or not part.words or control.role == "generic"
    is_needed = part.targets or is_field(control) or any(control.id in other.via for other in screen.controls)
    if part.is_fragile and is_vague and not (part.is_named or is_needed):
        return None  # Nothing to call it by and nothing to find it by.
    if control.region not in ("", "main", "dialog"):
        part.context = words_of(control.region_name, numbers=False)[:2] or _REGION_WORDS.get(control.region, ())
    return part


_REGION_WORDS: dict[str, Words] = {
    "banner": ("header",), "contentinfo": ("footer",), "complementary": ("sidebar",), "navigation": ("menu",),
}  # fmt: skip


def _tell_long_names_apart(parts: list[Part]) -> None:
    """Adds the distinguishing words to parts whose long names were cut to the same identifier."""
    namesakes: dict[tuple[Words, Words], list[Part]] = {}
    for part in parts:
        namesakes.setdefault((part.words, part.suffix), []).append(part)
    for (words, _), group in namesakes.items():
        whole = [words_of(called(part.control), numbers=False, most=_LONGEST_SENTENCE) for part in group]
        shared = len(list(takewhile(lambda same: len(set(same)) == 1, zip(*whole, strict=False))))
        if words and len({part.key for part in group}) > 1 and shared >= len(words):
            start = words if shared < _LONGEST_CLUE else words[:1]
            for part, own in zip(group, whole, strict=True):
                part.words = (*start, *own[shared:][:_LONGEST_CLUE]) if own[shared:] else words


def _tell_twins_apart(parts: list[Part]) -> None:
    """Tells parts of one name apart by their context, so that a new one does not take over the key of an old one."""

    def scope(part: Part) -> str:
        scopes = part.choices[0].locator.queries[:-1]
        return (scopes[-1].has_text or scopes[-1].name or "") if scopes else ""

    def opener(part: Part) -> str:
        return part.control.via[-1].rpartition("/")[2] if part.control.via else ""

    hints: tuple[Callable[[Part], str], ...] = (
        scope,
        lambda part: part.control.section if len(part.control.section.split()) <= _LONGEST_CLUE else "",
        lambda part: part.control.field_name,
        opener,
        _attribute,
        lambda part: "" if part.control.scripted else " ".join(urlsplit(part.control.url).path.split("/")[-3:]),
    )
    twins: dict[str, list[Part]] = {}
    for part in parts:
        twins.setdefault(part.key, []).append(part)
    for group in twins.values():
        # A menu that one run opened and another did not must not change the keys of what is always on show.
        shown = [part for part in group if not part.control.via]
        for some in (shown, [part for part in group if part.control.via]) if len(group) > 1 else ():
            if some is shown and len(shown) == 1:
                continue
            told = [[without_numbers(clue(part)) for part in some] for clue in hints]
            best = max(told, key=lambda texts: len(set(texts) - {""}))
            best = best if len(set(best)) > 1 or some is not shown else [""] * len(some)
            seen: Counter[str] = Counter()
            for part, text in zip(some, best, strict=True):
                seen[text] += 1
                part.key += f" ({'' if some is shown else 'in '}{text})" + f"~{seen[text]}" * (seen[text] > 1)
                context = tuple(word for word in words_of(text, numbers=False) if word not in part.words)[:3]
                part.words = (*context, *part.words)


def _families(controls: list[Control], screen: Screen, records: Records, each_entry: bool) -> list[Part]:
    """Groups controls whose names are data into parts: page numbers, the options of a list, links to records."""
    candidates = [control for control in controls if control.name and not is_field(control)]
    numbered: dict[tuple[str, str, str], set[str]] = {}
    for control in candidates:
        numbered.setdefault((_place(control), control.role, without_numbers(control.name)), set()).add(control.name)
    filters = Counter(filter_key(control, screen) for control in candidates)
    entries = set() if each_entry else _long_lists(candidates)
    groups: dict[tuple[str, str, Words], list[Control]] = {}
    for control in candidates:
        kind, key, targets = (
            records.kind_of(screen, control),
            filter_key(control, screen),
            records.targets(screen, control),
        )
        if kind == "record" and (control.among_actions or control.in_menu) and not records.is_record(control.name):
            kind = ""  # A command of a menu, which only some records have.
        if key and filters[key] >= _MANY_FILTERS:
            words = (*(word for word in words_of(key) if word not in ("id", "exact")), "filter")
        elif kind == "number":
            pages = any(list_role(key) == "paging" for key, _ in parse_url(control.url).query)
            words = ("page",) if pages or re.search("pag", control.region_name, re.IGNORECASE) else ("number",)
        elif kind:
            words = (words_of(targets[0].record_noun) if kind == "record" and len(targets) == 1 else ()) or (kind,)
        elif control.role == "option":
            words = ()
        elif control.id in entries:
            words = ("entry",)
        elif len(numbered[_place(control), control.role, without_numbers(control.name)]) > 1:
            words = words_for(control)
        else:
            continue
        groups.setdefault((_place(control), control.role, words), []).append(control)
    for (place, role, words), group in list(groups.items()):
        if words == ("number",) and (place, role, ("page",)) in groups:  # The first page's link has no parameter.
            groups[place, role, ("page",)] += group
            del groups[place, role, words]
    return [
        family_of(f"{place}/{role}/*{' '.join(words)}", words, group, screen, records)
        for (place, role, words), group in groups.items()
    ]


def _quoting(controls: list[Control], screen: Screen, records: Records) -> list[Part]:
    """Groups the commands that quote the name of a record which the screen links to: Rename "Oak", Rename "Elm"."""
    linked = {control.name for control in screen.controls if control.role == "link"}
    groups: dict[tuple[str, str, str], list[tuple[Control, str]]] = {}
    for control in controls:
        found, query = _QUOTING.fullmatch(control.name), named_query(control)
        is_alone = any(locator.queries == [query] and locator.matches == 1 for locator in control.locators)
        if found and found[2] in linked and is_alone and has_letters(found[1] + found[3]) and not is_field(control):
            groups.setdefault((control.role, found[1], found[3]), []).append((control, found[2]))
    parts = []
    for (role, before, after), group in groups.items():
        (first, sample), alike = group[0], [control for control, _ in group]
        chain = ask(in_frames(first.frame), named_query(first), text=template(before, NAME, after))
        targets = {target.id: target for control in alike for target in records.targets(screen, control)}
        key, words = f"{_place(first)}/{role}/{before}*{after}", words_of(before + after)
        parts.append(
            Part(key, "in-row", words, chain, alike, suffix_for(first), (), sample, targets=[*targets.values()])
        )
    quoted = {sample for group in groups.values() for _, sample in group}
    links = [c for c in controls if c.role == "link" and c.name in quoted and not records.kind_of(screen, c)]
    return parts + ([family_of(f"{_place(links[0])}/link/*quoted", ("item",), links, screen, records)] if links else [])


def _long_lists(controls: list[Control]) -> set[str]:
    """Returns the ids of the controls in a section's long list of named entries, such as a glossary's terms."""
    lists: dict[tuple[str, str], list[Control]] = {}
    for control in controls:
        if control.via and not control.in_menu:
            lists.setdefault((control.via[-1], control.role), []).append(control)
    entries: set[str] = set()
    for listed in lists.values():
        names = Counter(control.name for control in listed)
        if len(names) >= _MANY_ENTRIES:  # A name that each entry has is no entry's own.
            entries |= {control.id for control in listed if names[control.name] < len(names) / 4}
    return entries


def family_of(key: str, words: Words, group: list[Control], screen: Screen, records: Records) -> Part:
    def ways(control: Control) -> list[Locator]:
        named = named_query(control)
        return [
            locator
            for locator in control.locators
            if locator.queries[-1].model_copy(update={"any_number": False}) == named and locator.nth is None
            if not any(q.has_text or records.holds_data(screen, q.name or "") for q in locator.queries[:-1])
        ]

    def merit(way: tuple[Control, Locator]) -> tuple[bool, bool, bool, int]:
        control, locator = way
        in_region = len(locator.queries) > 1 and locator.queries[0].value == control.region != "main"
        return bool(control.via), locator.matches != 1, not in_region, len(locator.queries)

    plain = (group[0], Locator(queries=[named_query(group[0])], matches=1))
    sample, way = min(((control, way) for control in group for way in ways(control)), key=merit, default=plain)
    scope = chain_of(Locator(queries=way.queries[:-1], matches=1), sample.frame)
    chain = ask(scope, way.queries[-1], text=NAME)
    namesakes = [c for c in screen.controls if (c.role, c.name) == (sample.role, sample.name)]
    if way.matches != 1 and (len(namesakes) > 1 or not way.queries[-1].any_number):
        # A breadcrumb may have the same text, for a record of another kind.
        is_behind = bool(namesakes) and namesakes[0].in_breadcrumb and namesakes[0].url != sample.url
        chain = chain.then("last" if is_behind and namesakes[-1].url == sample.url else "first")
    targets = {target.id: target for control in group for target in records.targets(screen, control)}
    group = [sample, *(control for control in group if control is not sample)]
    context = words_of(sample.region_name, numbers=False)[:2] if sample.region != "dialog" else ()
    return Part(
        key, "family", words, chain, group, suffix_for(sample), context, sample.name, targets=[*targets.values()]
    )


def _inside_dialog(parts: list[Part], screen: Screen, records: Records) -> list[Part]:
    """Scopes the parts to the dialog, since the page behind it may have a Save button of its own."""
    scopes = (
        (control, locator.queries[0])
        for control in screen.controls
        for locator in control.locators
        if len(locator.queries) > 1 and locator.queries[0].value in DIALOG_ROLES
    )
    control, scope = next(scopes, (None, None))
    if control is None or scope is None:
        return parts
    named = ask(in_frames(control.frame), scope)
    is_data = scope.name and scope.name.casefold() not in screen.name.casefold() and screen.shows_record
    is_data = is_data or records.holds_data(screen, scope.name or "")
    root = in_frames(control.frame).then("getByRole", scope.value) if is_data else named
    frames = len(control.frame)

    def scoped(part: Part) -> Chain:
        calls = part.chain.calls
        if calls[: frames + 1] == named.calls:
            return replace(member(ROOT), calls=calls[frames + 1 :])
        is_free = len(calls) > frames and not part.chain.start and part.control.frame == control.frame
        if is_free and (part.cost < 5 or [call.method for call in calls[frames:]] == ["getByRole", "first"]):
            return replace(member(ROOT), calls=calls[frames:])
        return part.chain

    return [Part(ROOT, "root", ("root",), root, [control]), *(replace(part, chain=scoped(part)) for part in parts)]
