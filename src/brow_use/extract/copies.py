"""Finds the screens that a reader would take for one: a dialog that many pages open, or a page met at two URLs."""

from collections import defaultdict

from brow_use.extract.survey import Survey
from brow_use.extract.url_words import covers, has_variable, record_noun
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.resource import NavigationEntry

_ALIKE = 0.6
"""The share of controls that two pages of one kind have in common, although they show different records."""
_MANY_VIEWS = 5


def mark_copies(survey: Survey, screens: list[Screen]) -> None:
    """Sets `copy_of` among named screens, before namesakes are told apart. The first that was seen is the original."""
    originals: dict[str, list[Screen]] = defaultdict(list)
    for screen in sorted(screens, key=lambda screen: (_is_spare(survey, screen), screen.kind == "dialog")):
        namesakes = originals[screen.short_name.casefold()]
        candidates = namesakes if _is_spare(survey, screen) else []
        if original := next((other for other in candidates if _is_same(survey, screen, other)), None):
            screen.copy_of = original.id
            _widen(original, screen)
        else:
            namesakes.append(screen)


def mark_copied_views(survey: Survey, first: Screen, views: list[Screen], nameless: list[Screen]) -> None:
    """Marks the views of a page that are the same page about another subject, as the entries of a glossary are.

    `nameless` are those that nothing but their URL tells from the first view.
    """
    subjects: dict[str, list[Screen]] = defaultdict(list)
    for view in views:
        opener = survey.evidence[view.id].opener
        if opener and opener.role == "link" and not (opener.in_menu or opener.shapes_view):
            for key in (key for key, value in parse_url(view.url).query if value == opener.name):
                subjects[key].append(view)
    listed = [view for group in subjects.values() if len(group) >= _MANY_VIEWS for view in group]
    for view in (*listed, *(view for view in nameless if listed or _share(view, first) >= _ALIKE)):
        if not view.route and _is_spare(survey, view):
            view.copy_of = first.copy_of or first.id


def _is_spare(survey: Survey, screen: Screen) -> bool:
    """Tells whether neither the menu nor a resource needs the screen to be one of its own."""
    return screen.role in (None, "other") and not survey.is_entry(screen) and not screen.is_login


def _is_same(survey: Survey, one: Screen, other: Screen) -> bool:
    if one.kind != other.kind:
        return False
    if one.kind == "page":
        is_there = covers(one.url_pattern, other.url_pattern) or covers(other.url_pattern, one.url_pattern)
        is_there = is_there and one.url_pattern != other.url_pattern and _share(one, other) >= _ALIKE
        return not (one.route or other.route) and (is_there or (one.on_website and other.on_website))
    pages = (survey.screens.get(screen.parent_id or "") for screen in (one, other))
    owners = {page and (page.copy_of or page.id) for page in pages}
    if one.kind == "tab":
        return one.parent_id != other.parent_id and len(owners) == 1
    has_same_table = survey.evidence[one.id].columns == survey.evidence[other.id].columns
    is_opened = bool(one.parent_id) and one.parent_id != other.parent_id and other.role in (None, "other")
    return is_opened and has_same_table and _share(one, other) == 1


def _share(one: Screen, other: Screen) -> float:
    """Returns the share of their own controls that both have, without those of rows and of closed menus."""
    ours, theirs = ({c.id for c in s.controls if not (c.shared or c.row or c.via or c.volatile)} for s in (one, other))
    return len(ours & theirs) / len(ours | theirs) if ours | theirs else 1


def _widen(original: Screen, copy: Screen) -> None:
    """Gives the original a variable where its copy shows that a part of the URL chooses a record."""
    if original.kind == "page" and covers(copy.url_pattern, original.url_pattern):
        original.url_pattern, original.shows_record = copy.url_pattern, has_variable(copy.url_pattern)
        original.record_noun = record_noun(original.url_pattern, original.url)


def without_copies(app_map: AppMap) -> AppMap:
    """Returns the map with each screen once. What led to a copy leads to its original."""
    known = {screen.id for screen in app_map.screens}
    same = {screen.id: screen.copy_of for screen in app_map.screens if screen.copy_of in known}
    if not same:
        return app_map

    def kept(key: str | None) -> str | None:
        return same.get(key or "", key)

    screens = [s.model_copy(update={"parent_id": kept(s.parent_id)}) for s in app_map.screens if s.id not in same]
    controls = {(screen.id, control.id) for screen in screens for control in screen.controls}
    parents = {screen.id: screen.parent_id for screen in app_map.screens if screen.id in same}
    edges: dict[tuple[str, str, str, str], Edge] = {}
    for edge in sorted(app_map.edges, key=lambda edge: edge.source in same):
        source, target = same.get(edge.source, edge.source), same.get(edge.target, edge.target)
        has_control = edge.source not in same or (source, edge.control_id) in controls
        if has_control and source != target and parents.get(edge.source) != edge.target:
            moved = edge.model_copy(update={"source": source, "target": target})
            edges.setdefault((source, edge.control_id, edge.name, target), moved)

    def entry(old: NavigationEntry) -> NavigationEntry:
        ids = {"screen_id": kept(old.screen_id), "source_id": kept(old.source_id)}
        return old.model_copy(update={**ids, "children": [*map(entry, old.children)]})

    resources = [resource.model_copy(deep=True) for resource in app_map.resources]
    for resource in resources:
        resource.screens.others = [key for key in resource.screens.others if key not in same]
    parts = {"screens": screens, "edges": [*edges.values()], "resources": resources}
    return app_map.model_copy(update={**parts, "navigation": [*map(entry, app_map.navigation)]})
