"""Judges where a control leads that no run has used, from those like it that one has."""

import re
from collections import Counter, defaultdict

from brow_use.identity.urls import parse_url
from brow_use.model.appmap import AppMap
from brow_use.model.control import Control
from brow_use.text.language import mentions


class SharedDialogs:
    """The dialogs that several pages open, such as a record's chooser. The explorer gives up on their other buttons."""

    def __init__(self, app_map: AppMap) -> None:
        screens = {screen.id: screen for screen in app_map.screens}
        copied = {screen.copy_of for screen in app_map.screens if screen.kind == "dialog"} & screens.keys()
        self._titles = {key: re.sub(r"\b\w{1,2} ", "", screens[key].short_name) for key in copied if key}
        """Their titles, without the shortest words, which a button may vary."""
        self._openers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        """By a button's look and its name, where it led."""
        buttons = {(s.id, c.id): c for s in app_map.screens if copied for c in s.controls if c.role == "button"}
        for edge in app_map.edges:
            if edge.evidence == "clicked" and (button := buttons.get((edge.source, edge.control_id))):
                self._openers[button.look][button.name].add(screens[edge.target].copy_of or edge.target)

    def opened_by(self, button: Control) -> list[str]:
        """Returns the dialog, if a button that looks the same opened it, and this one has that name or the title."""
        if button.role != "button" or button.stays or button.submits or not (button.look and button.name):
            return []
        alike = self._openers.get(button.look, {})
        titled = {
            key
            for keys in alike.values()
            for key in keys & self._titles.keys()
            if " " in self._titles[key] and mentions(button.name, self._titles[key])
        }
        found = alike.get(button.name) or titled
        return [*found] if len(found) == 1 and found <= self._titles.keys() else []


def untried_views(app_map: AppMap) -> set[tuple[str, str]]:
    """Returns the links that ask for a view which no run has opened, by their screen and their id.

    Where `?template=search` and `?template=item` are two screens, `?template=register` is most likely a third.
    """
    patterns = (parse_url(f"http://app{screen.url_pattern}") for screen in app_map.screens)
    views = Counter(key for key, value in {pair for url in patterns for pair in url.parameters} if value.isalpha())
    used = {(edge.source, edge.control_id) for edge in app_map.edges if edge.evidence != "seen"}
    links = {(s.id, c.id): c.url for s in app_map.screens for c in s.controls if "?" in c.url and not c.scripted}
    opened = {*(screen.url for screen in app_map.screens), *(url for place, url in links.items() if place in used)}
    known = {pair for url in map(parse_url, opened) for pair in url.parameters}

    def is_untried(url: str) -> bool:
        return any(views[key] > 1 and value.isalpha() for key, value in parse_url(url).parameters - known)

    # `/tracker/priority` fits the pattern of `/tracker/issue5`, and is no issue.
    stems = {screen.id: parse_url(screen.url).stems for screen in app_map.screens}
    urls = {(s.id, c.id): c.url for s in app_map.screens for c in s.controls if c.url and not c.row}
    seen = ((e, urls.get((e.source, e.control_id))) for e in app_map.edges if e.evidence == "seen" and stems[e.target])
    unlike = {(e.source, e.control_id) for e, url in seen if url and parse_url(url).stems != stems[e.target]}
    return unlike | {place for place, url in links.items() if is_untried(url)}
