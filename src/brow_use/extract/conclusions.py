"""Concludes an app's language, navigation, resources and names from its screens, in that order."""

from brow_use.extract.evidence import Evidence
from brow_use.extract.menu import navigation_of
from brow_use.extract.names import Namer
from brow_use.extract.resources import ResourceFinder
from brow_use.extract.survey import Survey
from brow_use.extract.titles import Titles
from brow_use.extract.visible import visible_label
from brow_use.extract.website import mark_website
from brow_use.model.appmap import AppMap
from brow_use.text.language import language_of


def conclude(app_map: AppMap, evidence: dict[str, Evidence], links: dict[str, str], *, renames: bool = True) -> None:
    """Fills in the map, in place. `links` gives the screen behind a URL. Without `renames`, names are kept."""
    survey = Survey(app_map, evidence)
    mark_website(app_map.screens, survey.start)
    app_map.navigation = navigation_of(survey, links)
    survey.note_navigation(app_map.navigation)
    titles = Titles(survey)
    own_names = {screen.id: titles.own_name(screen) for screen in app_map.screens}
    buttons = (visible_label(c) for s in app_map.screens for c in s.controls if c.role == "button" and not c.row)
    app_map.lang = language_of(app_map.lang, [*own_names.values(), *buttons])
    app_map.resources = ResourceFinder(survey, own_names, app_map.lang).resources()
    if renames:
        Namer(survey, titles, app_map.resources, app_map.lang).name_screens()
    for entry in app_map.navigation:
        if survey.start and entry.screen_id == survey.start.id and titles.is_site_name(entry.name):
            entry.name = survey.start.short_name  # It is a logo.
        elif entry.screen_id and entry.name.casefold() == survey.user.casefold():
            entry.name = survey.screens[entry.screen_id].short_name
