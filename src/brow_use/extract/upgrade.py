"""Adds to a map of release 0.1 the conclusions that later maps store, without using its trace."""

import re

from brow_use.extract.navigation import mark_shared
from brow_use.extract.url_words import has_variable, record_noun
from brow_use.model.appmap import AppMap, Screen


def upgrade(app_map: AppMap) -> AppMap:
    """Fills in the missing fields, in place. A map that has them is left as it is."""
    screens = {screen.id: screen for screen in app_map.screens}
    if all("short_name" in screen.model_fields_set for screen in app_map.screens):
        return app_map
    # A tab is named after its page, so the pages go first.
    for screen in sorted(app_map.screens, key=lambda screen: screen.kind == "tab"):
        screen.shows_record, screen.record_noun = has_variable(screen.url_pattern), record_noun(screen.url_pattern)
        _split_name(screen, screens.get(screen.parent_id or ""))
    mark_shared(app_map.screens)
    return app_map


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
