"""Puts the app's menus together as one tree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from brow_use.extract.survey import Survey
from brow_use.extract.url_words import is_below
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import is_id, parse_url, without_anchor
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import NavigationEntry
from brow_use.model.tree import FIELD_ROLES
from brow_use.policy.purpose import means_search
from brow_use.text.labels import has_letters, label, may_hold_data, title_parts
from brow_use.text.language import mentions


@dataclass(frozen=True)
class _Line:
    """An entry as one screen shows it."""

    control: Control
    source: Screen
    target: Screen | None
    parents: tuple[str, ...]
    name: str

    @property
    def key(self) -> tuple[str, ...]:
        return (*self.parents, self.name, self.target.id if self.target else "")


def navigation_of(survey: Survey, links: dict[str, str]) -> list[NavigationEntry]:
    """Returns the menus that most screens share, the largest first, with each section's own menu below its entry.

    `links` gives the screen behind a URL. An app with no menu has the links of its start screen in its place.
    """
    if (start := survey.start) is None:
        return []
    links = {f"{start.url.partition('#')[0]}{home}": start.id for home in ("", "#/")} | links
    pages = [s for s in survey.pages if not s.is_login and s is not start]
    lines = {page.id: list(_lines(survey, page, links)) for page in (start, *pages)}
    lines = _without_commands(lines)
    shared = _merged([line for line in own if _is_global(line, start)] for own in lines.values())
    if len({line.target.id for line in shared if line.target and line.source is start}) < 2:
        shared += [line for line in lines[start.id] if line not in shared and _stands_in_for_menu(line)]
    placed: set[str] = set()
    tree = _tree(_largest_menu_first(_without_logos(_without_tags(shared), start)), placed)
    entries = [entry for top in tree for entry in top.walk()]
    for entry in sorted(entries, key=lambda entry: _shows_value(survey, entry)):
        if entry.screen_id in lines and entry.screen_id != start.id and not entry.children:
            entry.children = _section_menu(entry.screen_id, lines, placed)
    return tree


def _shows_value(survey: Survey, entry: NavigationEntry) -> bool:
    """Tells whether an entry is labelled with a value that its screen edits, such as the name of the workspace."""
    own = survey.evidence.get(entry.screen_id or "")
    return own is not None and (entry.name in own.values or own.heading.endswith(f": {entry.name}"))


def _lines(survey: Survey, screen: Screen, links: dict[str, str]) -> Iterator[_Line]:
    known = {control.id: control for control in screen.controls}
    # Lines in different branches of a tree may share an id, so only a click shows where one of them leads.
    moves = [
        m
        for m in survey.moves_from[screen.id]
        if m.control.id and not (m.control.trail and not m.control.url and m.edge.evidence == "seen")
    ]
    by_id = {move.control.id: move for move in moves if _place(move.control) == _place(known[move.control.id])}
    found: list[tuple[Control, str | None]] = []
    for control in screen.controls:
        target = by_id[control.id].target.id if control.id in by_id else links.get(control.url)
        found.append((control, target or (screen.id if _leads_here(control, screen) else None)))
    found += [(move.control, move.target.id) for move in moves if by_id.get(move.control.id) is not move]
    shown = {control.url for control in screen.controls}
    for link in survey.evidence[screen.id].hidden_entries:
        if link.url not in shown and link.menu_parents:
            owner = next((c for c in screen.controls if c.menu == link.menu), link)
            found.append((link.model_copy(update={"shared": owner.shared}), links.get(without_anchor(link.url))))
    for control, target in found:
        is_other = control.role in FIELD_ROLES or control.role == "tab" or control.in_breadcrumb or control.shapes_view
        is_other = is_other or (control.submits == "get" and means_search(control.name))
        is_other = is_other or (control.url != without_anchor(control.url) and not control.scripted)
        if not is_other and control.region != "contentinfo" and has_letters(name := visible_label(control)):
            # A menu that goes by the user's name has no name of its own.
            parents = tuple(p for p in _parents(control, known) if p and not _names_user(p, survey.user))
            if all(map(has_letters, parents)):  # What a "+" holds are shortcuts to forms that belong elsewhere.
                yield _Line(control, screen, survey.screens.get(target or ""), parents, name)


def _without_commands(lines: dict[str, list[_Line]]) -> dict[str, list[_Line]]:
    """Drops the links that lead to whichever page they are on, as one with an empty `href` and a script does."""
    paths: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    for line in (line for own in lines.values() for line in own if line.target is line.source):
        paths[line.key[:-1]].add(parse_url(line.source.url).segments)
    commands = {key[-1] for key, found in paths.items() if len(found) > max(2, len(lines) / 10)}
    return {key: [line for line in own if line.name not in commands] for key, own in lines.items()}


def _place(control: Control) -> tuple[object, ...]:
    return control.trail, control.menu_parents, control.url if not control.row else ""


def _names_user(text: str, user: str) -> bool:
    is_initials = len(text) < 3 and text.isupper() and user.upper().startswith(text[0])
    return bool(user) and (is_initials or mentions(text, user.partition("@")[0]))


def _leads_here(control: Control, screen: Screen) -> bool:
    if not control.url or control.scripted:
        return (
            control.is_menu_entry
            and not control.trail.count("/")
            and visible_label(control) in title_parts(screen.title)[:1]
        )
    return control.url == without_anchor(control.url) and (control.stays or control.url == screen.url)


def _parents(control: Control, known: dict[str, Control]) -> list[str]:
    openers = [visible_label(known[key]) for key in control.via if key in known and known[key].painted != ""]
    if control.trail and not control.url and "/" in control.trail:
        return [label(name) for name in control.trail.split("/")[:-1]]
    return [label(name) for name in control.menu_parents] or openers


def _is_global(line: _Line, start: Screen) -> bool:
    control = line.control
    is_in_frame = control.is_menu_entry and control.region not in ("", "main") and line.source is start
    # Where there is no main landmark, the toolbar of every list passes for shared.
    is_shared = control.shared and (bool(control.url) or line.source is start)
    is_framed = control.is_menu_entry or control.region == "banner"
    is_record = line.target and _has_id(line.target) and (control.row or not is_framed or may_hold_data(line.name))
    if not (is_shared or is_in_frame) or (control.row and not control.in_menu) or is_record:
        return False
    return line.target is None or line.target.kind == "page" or (control.is_menu_entry and not may_hold_data(line.name))


def _stands_in_for_menu(line: _Line) -> bool:
    target = line.target
    is_page = target and target.kind == "page" and not target.is_login and target is not line.source
    return bool(target and is_page and not target.shows_record and not may_hold_data(line.name))


def _merged(screens: Iterable[list[_Line]]) -> list[_Line]:
    """Joins what several screens show of the same menus. A line that is new goes after the one that it followed."""
    merged: dict[tuple[str, ...], _Line] = {}
    order: list[tuple[str, ...]] = []
    for lines in screens:
        previous = None
        for line in lines:
            unled = (*line.key[:-1], "")
            if line.key not in merged and (line.target or not any(key[:-1] == unled[:-1] for key in order)):
                merged[line.key] = line
                anchor = unled if unled in order and line.target else previous
                order.insert(order.index(anchor) + 1 if anchor else len(order), line.key)
            previous = line.key if line.key in merged else previous
    return [merged[key] for key in order]


def _without_tags(lines: list[_Line]) -> list[_Line]:
    """Drops links outside any menu that lead to one screen under many names, as the tags of a list do."""
    links = {(line.target.id, line.control.url) for line in lines if line.target and not line.control.is_menu_entry}
    names = Counter(target for target, _ in links)
    return [line for line in lines if line.control.is_menu_entry or not line.target or names[line.target.id] < 3]


def _without_logos(lines: list[_Line], start: Screen) -> list[_Line]:
    """Drops the links that lead to the start screen besides the menu's own entry, such as the logo before it."""
    homes = [line for line in lines if line.target is start and not line.parents]

    def fitness(line: _Line) -> tuple[bool, bool, bool]:
        return mentions(start.heading, line.name), line.control.painted != "", line.control.is_menu_entry

    best = max(reversed(homes), key=fitness, default=None)
    return [line for line in lines if line is best or not any(line is home for home in homes)]


def _largest_menu_first(lines: list[_Line]) -> list[_Line]:
    def menu(line: _Line) -> str:
        known = {control.id: control for control in line.source.controls} if line.control.via else {}
        control = known.get(line.control.via[0], line.control) if known else line.control
        return control.menu or f"{control.region} {control.region_name}"

    sizes = Counter(menu(line) for line in lines if line.target)
    first = list(dict.fromkeys(map(menu, lines)))
    return sorted(lines, key=lambda line: (-sizes[menu(line)], first.index(menu(line))))


def _tree(lines: list[_Line], placed: set[str]) -> list[NavigationEntry]:
    """Nests the lines. A screen is entered once, under its first label, unless that entry holds the others."""
    root = NavigationEntry(name="")
    namesakes = Counter((line.parents, line.name) for line in lines if line.target)
    branches = {line.parents[: depth + 1] for line in lines for depth in range(len(line.parents))}
    screens = {line.target and line.target.id: line.target for line in lines}
    for line in lines:
        is_branch, target = (*line.parents, line.name) in branches, line.target
        if not is_branch and (target is None or target.is_login):
            continue
        parent = root
        for name in line.parents:
            parent = _child(parent, name)
        if target and target.id in placed and target.id != parent.screen_id:
            continue
        before = screens.get(parent.children[-1].screen_id) if parent.children else None
        if namesakes[line.parents, line.name] > 1 and target and before and is_below(target, before):
            parent = parent.children[-1]  # The "Add" beside each entry belongs to that entry.
        if is_branch:
            entry = _child(parent, line.name)
        else:
            parent.children.append(entry := NavigationEntry(name=line.name))
        if entry.screen_id is None and (target or not entry.control_id):
            entry.control_id, entry.source_id = line.control.id, line.source.id
            entry.screen_id = target.id if target else None
            placed.update([target.id] if target else [])
    return _pruned(root.children)


def _child(parent: NavigationEntry, name: str) -> NavigationEntry:
    found = next((child for child in parent.children if child.name == name), None)
    if found is None:
        parent.children.append(found := NavigationEntry(name=name))
    return found


def _pruned(entries: list[NavigationEntry]) -> list[NavigationEntry]:
    for entry in entries:
        entry.children = _pruned(entry.children)
    return [entry for entry in entries if entry.screen_id or entry.children]


def _section_menu(screen_id: str, lines: dict[str, list[_Line]], placed: set[str]) -> list[NavigationEntry]:
    """Returns the menu that a screen has in common with the screens that this menu leads to."""

    main_menus = {line.control.menu for line in lines[screen_id] if line.control.shared} - {""}

    def local(key: str) -> list[_Line]:
        own = (line for line in lines.get(key, []) if line.control.is_menu_entry and not line.control.frame)
        own = (line for line in own if not line.control.shared and line.control.menu not in main_menus)
        return [line for line in own if line.target and line.target.kind == "page" and not _has_id(line.target)]

    own = local(screen_id)
    targets = {line.target.id for line in own if line.target} | {screen_id}
    members = [
        key
        for key in dict.fromkeys(line.target.id for line in own if line.target)
        if key != screen_id and len(targets & {line.target.id for line in local(key) if line.target}) > 1
    ]
    paths = {parse_url(lines[key][0].source.url).segments for key in (screen_id, *members) if lines[key]}
    if len(paths) < 2:
        return []  # They are filters of one list.
    kept = [line for line in own if line.target and line.target.id in (screen_id, *members)]
    entries = _tree(kept, inner := placed - {screen_id})
    placed |= inner
    while len(entries) == 1 and entries[0].children:  # The menu's caption says what its entry says.
        entries = entries[0].children
    return entries if len(entries) > 1 else []


def _has_id(screen: Screen) -> bool:
    return screen.shows_record and any(map(is_id, parse_url(screen.url).segments))
