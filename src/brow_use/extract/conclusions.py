"""Concludes an app's language, navigation, resources and names from its screens, in that order."""

from brow_use.extract.evidence import Evidence
from brow_use.extract.menu import navigation_of
from brow_use.extract.names import Namer
from brow_use.extract.resources import ResourceFinder
from brow_use.extract.survey import Survey
from brow_use.extract.titles import Titles
from brow_use.extract.url_words import path_words
from brow_use.extract.visible import visible_label
from brow_use.extract.website import mark_website
from brow_use.model.appmap import AppMap
from brow_use.text.language import is_same_phrase, language_of

_FEWEST_PAGES = 10
_NEARLY_ALL = 0.9


def conclude(app_map: AppMap, evidence: dict[str, Evidence], links: dict[str, str], *, renames: bool = True) -> None:
    """Fills in the map, in place. `links` gives the screen behind a URL. Without `renames`, names are kept."""
    survey = Survey(app_map, evidence)
    mark_website(app_map.screens, survey.start)
    _forget_common_noun(survey)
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


def _forget_common_noun(survey: Survey) -> None:
    """Takes a word that nearly all URLs have, as in `/model/{name}/{id}`, for no kind of record."""
    for noun in {page.record_noun for page in survey.pages} if len(survey.pages) >= _FEWEST_PAGES else ():
        having = sum(any(is_same_phrase(w, noun) for w in path_words(page.url_pattern)) for page in survey.pages)
        for screen in survey.screens.values() if having >= _NEARLY_ALL * len(survey.pages) else ():
            screen.record_noun = "" if screen.record_noun == noun else screen.record_noun
