"""Tells the names that are an app's data from those that are its interface."""

import re

from brow_use.generate.inventory.address import address_of, looks_generated
from brow_use.generate.inventory.guesses import SharedDialogs, untried_views
from brow_use.identity.urls import is_id, is_interface_word, list_role, parse_url, without_anchor
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.policy.meaning import judge_control
from brow_use.policy.words import SIGN_OUT
from brow_use.text.dates import without_times
from brow_use.text.labels import data_kind, has_letters, without_values

_SHORTEST = 3
_FEWEST_LISTED = 3
_CHOSEN = re.compile(r"([^,:]{2,30}[,:] ).+")


class Records:
    def __init__(self, app_map: AppMap) -> None:
        self._screens = {screen.id: screen for screen in app_map.screens}
        self._targets: dict[tuple[str, str], list[str]] = {}
        staying = {(s.id, c.id) for s in app_map.screens for c in s.controls if _stays_when_clicked(c)}
        self._untried = untried_views(app_map)
        doubted = staying | self._untried
        self._dialogs = SharedDialogs(app_map)
        for edge in (e for e in app_map.edges if e.evidence == "clicked" or (e.source, e.control_id) not in doubted):
            if not _shows_remembered_tab(edge, self._screens[edge.target]):
                self._targets.setdefault((edge.source, edge.control_id), []).append(edge.target)
        self._behind = {without_anchor(screen.url): screen.id for screen in app_map.screens if not screen.route}
        names = {app_map.app.username or ""}
        for screen in app_map.screens:
            names |= set(address_of(screen, app_map).samples.values())
            names |= _listed_records(screen)
            for control in screen.controls:
                targets = self._targets.get((screen.id, control.id), [])
                if control.url and not control.scripted and len(targets) == 1:
                    self._behind.setdefault(without_anchor(control.url), targets[0])
                if control.row and not control.via and targets and all(self._screens[t].shows_record for t in targets):
                    # A list of labelled values is no list of records: its keys are the labels.
                    names |= {control.row.key * bool(control.row.column), control.name * control.row.varies}
        self._username = app_map.app.username or ""
        self._names = {n for n in names if len(n) >= _SHORTEST and not n.isdigit() and not is_interface_word(n)}

    def targets(self, screen: Screen, control: Control) -> list[Screen]:
        """Returns the screens that the control was seen to lead to."""
        found = self._targets.get((screen.id, control.id))
        if not found and screen.kind == "tab" and screen.parent_id:  # What stands above the tabs is the page's own.
            found = self._targets.get((screen.parent_id, control.id))
        if not found and (screen.id, control.id) in self._untried:
            return []
        if not found and control.url and not (control.scripted or control.frame or _stays_when_clicked(control)):
            found = [behind] if (behind := self._behind.get(without_anchor(control.url))) else []
        found = found or self._dialogs.opened_by(control)
        screens = [self._screens[target] for target in dict.fromkeys(found)]
        # Links of one name in two menus have one id, and so each other's edges.
        return [s for s in screens if s.url == control.url and not (control.row or s.route)] or screens

    def kind_of(self, screen: Screen, control: Control) -> str:
        """Returns `number`, `date`, `email` or `record` if the control's whole name is data, or else nothing."""
        name = control.name.strip()
        kind = data_kind(name)
        if kind or not has_letters(name):
            return kind or ""
        if " " not in name and (looks_generated(name) or "://" in name):
            return "record"
        if control.role != "link" or control.scripted:
            return ""
        if not (control.in_menu or control.shared) and _repeats_id(control):
            return "record"
        targets = self.targets(screen, control)
        stays = parse_url(control.url).segments == parse_url(screen.url).segments and not screen.shows_record
        leads_to_record = any(target.shows_record for target in targets) or not (targets or stays)
        if leads_to_record and all(part.strip() in self._names for part in name.split("/")):
            return "record"
        if not (control.in_menu or control.shared) and any(_is_called(target, control) for target in targets):
            return "record"
        if not control.shared and any(t.details_of and t.shows_record and name == t.heading for t in targets):
            return "record"
        is_titled = name in screen.heading or name in screen.title
        is_elsewhere = bool(targets) and not control.url.startswith(without_anchor(screen.url).partition("?")[0])
        return "record" if control.volatile and leads_to_record and (is_titled or is_elsewhere) else ""

    def around_data(self, screen: Screen, text: str) -> list[str]:
        """Splits the text where it holds data: "Delete Okuma 137?" gives "Delete " and "?"."""
        marked = without_times(without_values(text, "\0"), "\0")
        if screen.shows_record:
            shown = f"{screen.heading} {screen.title} {screen.url}"
            for name in sorted((n for n in self._names if n in marked and n in shown), key=lambda n: (-len(n), n)):
                marked = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "\0", marked)
        return re.split("\0+", marked)

    def around_state(self, screen: Screen, control: Control, text: str) -> list[str]:
        """Splits like `around_data`, and also drops a drop-down's current choice, as in "Sort: Newest"."""
        opens = any(other.via[-1:] == [control.id] for other in screen.controls) if _CHOSEN.match(text) else False
        drops_down = control.popup or opens or (control.role == "combobox" and not control.options)
        found = _CHOSEN.fullmatch(text) if drops_down and text == control.name else None
        if found and not any(c.name.startswith(found[1]) for c in screen.controls if c.id != control.id):
            return [*self.around_data(screen, found[1]), ""]
        return self.around_data(screen, text)

    def is_record(self, name: str) -> bool:
        return name in self._names

    def names_user(self, text: str) -> bool:
        """Tells whether the text has the name of the run's user, which a test under another account does not see."""
        return self._username in text.split() and self.is_record(self._username)

    def holds_data(self, screen: Screen, text: str) -> bool:
        return len(self.around_data(screen, text)) > 1


def _stays_when_clicked(control: Control) -> bool:
    """Tells whether a control keeps to its screen, whichever screen its URL or its name seems to lead to.

    It may sort or page a list, or a script may have made it a button that unfolds something. A link that hands its
    form's name to a new window needs a script too, which may draw that window without the link's URL.
    """
    if not control.url or control.scripted:  # What a namesake did on another screen says nothing of this one.
        return control.stays or (control.popup and not control.shared)
    if control.role == "button" and {"collapsed", "expanded"} & set(control.states):
        return True
    if (
        "?" in control.url and judge_control(control) == SIGN_OUT.verdict
    ):  # Its URL may be a screen's with one more parameter.
        return True
    if control.new_tab and control.form and any(value == control.form for _, value in parse_url(control.url).query):
        return True
    return control.shapes_view and any(list_role(key) in ("sort", "paging") for key, _ in parse_url(control.url).query)


def _shows_remembered_tab(edge: Edge, target: Screen) -> bool:
    """Tells whether a button only seemed to open a tab, which the app had kept open since an earlier step."""
    opener = target.route[-1].control if target.kind == "tab" and target.route else None
    return bool(opener and opener.role == "tab" and edge.role == "button" and edge.evidence == "clicked")


def _is_called(record: Screen, link: Control) -> bool:
    """Tells whether the link's text is the title of the one record that it leads to, as in a list of one entry."""
    is_record = record.kind == "page" and record.url_pattern.rstrip("/").endswith("}")
    is_titled = link.name in record.heading and link.name.casefold() not in record.name.casefold()
    return is_record and is_titled and without_anchor(link.url) == without_anchor(record.url)


def _repeats_id(link: Control) -> bool:
    """Tells whether the link's text has the id or the file name in which its URL ends, as "Order #46" has."""
    last = "".join(parse_url(link.url).segments[-1:])
    is_data = is_id(last) or any(character.isdigit() for character in last)
    return is_data and not link.row and bool(re.search(rf"(?<![\w.]){re.escape(last)}(?![\w.])", link.name))


def _listed_records(screen: Screen) -> set[str]:
    """Returns the names of links that differ only in an id, where the markup does not make rows of them."""
    lists: dict[tuple[str, ...], dict[str, str]] = {}
    for control in screen.controls:
        segments = parse_url(control.url).segments if control.url and not (control.scripted or control.row) else ()
        if segments and control.name and segments[-1].isdigit():
            lists.setdefault(segments[:-1], {}).setdefault(segments[-1], control.name)
    return {name for links in lists.values() if len(set(links.values())) >= _FEWEST_LISTED for name in links.values()}
