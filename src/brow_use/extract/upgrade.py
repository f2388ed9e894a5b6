"""Adds to a map of release 0.1 the conclusions that later maps store, without using its trace."""

import re

from brow_use.extract.conclusions import conclude
from brow_use.extract.evidence import Evidence
from brow_use.extract.navigation import mark_shared
from brow_use.extract.url_words import has_variable, record_noun
from brow_use.identity.urls import without_anchor
from brow_use.model.appmap import AppMap, Screen
from brow_use.text.labels import label


def upgrade(app_map: AppMap) -> AppMap:
    """Fills in the missing fields, in place. A map that has them is left as it is."""
    if not all("short_name" in screen.model_fields_set for screen in app_map.screens):
        _add_name_parts(app_map)
    if "lang" not in app_map.model_fields_set:
        links = {without_anchor(screen.url): screen.id for screen in reversed(app_map.screens) if not screen.route}
        conclude(app_map, {screen.id: _evidence(screen, app_map) for screen in app_map.screens}, links, renames=False)
    return app_map


def _evidence(screen: Screen, app_map: AppMap) -> Evidence:
    """Returns what the map still tells of the screen's pages. Their tables are in its summary alone."""
    own = Evidence(heading=screen.heading, tabs=[screen.tab_name])
    for columns, rows in re.findall(r"Table: (.+?) \((\d+) rows\)", screen.summary):
        own.columns = max(own.columns, [label(name) for name in columns.split(", ") if name != "…"], key=len)
        own.rows = max(own.rows, int(rows))
    # The summary has no cells, so a table with nothing to use in it or beside it is taken for a report.
    own.has_totals = not any(
        control.row or control.role in ("searchbox", "textbox") for control in screen.controls if not control.shared
    )
    if edge := next((edge for edge in app_map.edges if edge.step_id == screen.step_id), None):
        controls = (control for source in app_map.screens if source.id == edge.source for control in source.controls)
        own.opener, own.source_id = next((c for c in controls if c.id == edge.control_id), None), edge.source
    return own


def _add_name_parts(app_map: AppMap) -> None:
    screens = {screen.id: screen for screen in app_map.screens}
    # A tab is named after its page, so the pages go first.
    for screen in sorted(app_map.screens, key=lambda screen: screen.kind == "tab"):
        screen.shows_record, screen.record_noun = (
            has_variable(screen.url_pattern),
            record_noun(screen.url_pattern, screen.url),
        )
        _split_name(screen, screens.get(screen.parent_id or ""))
    mark_shared(app_map.screens)


def _split_name(screen: Screen, parent: Screen | None) -> None:
    own_words = f"{screen.heading} {screen.title}"
    page = parent if screen.kind == "tab" else None
    name = screen.name.removeprefix(f"{page.name}: ").removeprefix(f"{page.short_name}: ") if page else screen.name
    if (found := re.fullmatch(r"(.+?)( \((.+)\))", name)) and found[2] not in own_words:
        name, screen.qualifier = found[1], found[3]
    screen.short_name = f"{page.short_name}: {name}" if page else name
    if screen.kind == "tab":
        screen.tab_name, screen.details_of = name, page.details_of if page else ""
    elif screen.kind == "page" and (found := re.fullmatch(r"(.+) details(?: \d+)?", name)):
        # Without a variable, only a lone record's page was given such a name by us and not by the app.
        is_ours = screen.shows_record or "details" not in f"{own_words} {screen.url_pattern}".casefold()
        screen.details_of = found[1] if is_ours else ""
