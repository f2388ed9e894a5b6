"""Names each screen by its resource and its role, or else by its own title, and tells namesakes apart."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from brow_use.extract.survey import Survey
from brow_use.extract.titles import Titles
from brow_use.extract.url_words import is_below, is_details, path_words, view_words
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.resource import Resource
from brow_use.text.inflection import is_plural, singular, stems
from brow_use.text.labels import HIDDEN, is_short_label, label
from brow_use.text.language import capitalized, in_sentence, is_same_phrase, mentions, words_of


class Namer:
    def __init__(self, survey: Survey, titles: Titles, resources: list[Resource], lang: str) -> None:
        self._survey, self._titles, self._is_english = survey, titles, lang == "en"
        self._resources = {resource.id: resource for resource in resources}
        self._pages = survey.pages

    def name_screens(self, own_names: dict[str, str]) -> None:
        """Gives each screen a name that no other has, and sets the fields that hold its parts."""
        # A page within a record is named after that record's page, so the shorter URLs go first.
        for page in sorted(self._pages, key=lambda page: (page.role != "details", page.url_pattern.count("/"))):
            page.name = page.short_name = self._by_role(page, own_names[page.id]) or self._page_name(
                page, own_names[page.id]
            )
        taken: set[str] = set()
        self._tell_apart(self._pages, taken)
        parts = [screen for screen in self._survey.screens.values() if screen.kind != "page"]
        for screen in parts:
            own, parent = own_names[screen.id], self._survey.screens.get(screen.parent_id or "")
            if screen.kind == "dialog":
                screen.name = screen.short_name = (
                    self._by_role(screen, own) or own or (parent.short_name if parent else "") or self._from_url(screen)
                )
            elif parent and own:
                screen.tab_name, screen.details_of = own, parent.details_of
                screen.name, screen.short_name = f"{parent.name}: {own}", f"{parent.short_name}: {own}"
            else:
                screen.name = screen.short_name = screen.tab_name = own or (
                    parent.name if parent else self._from_url(screen)
                )
        self._tell_apart(parts, taken)

    def _by_role(self, screen: Screen, own: str) -> str:
        """Returns "Users", "User details", "Add user" or "Edit user", in the app's own words where it has any."""
        resource = self._resources.get(screen.resource_id or "")
        if resource is None or screen.role == "other":
            return ""
        if screen.role == "list":
            has_more = resource.screens.details or resource.screens.create or resource.screens.edit
            return (
                resource.plural
                if is_same_phrase(own, resource.plural) or (has_more and mentions(own, resource.plural))
                else own
            )
        noun = resource.name
        if screen.role == "details":
            return self._details(screen, noun)
        spare = 1 if self._is_english and screen.role == "edit" else 3
        phrases = self._titles.phrases(screen)
        for subject in (noun, " ".join(words_of(noun)[-1:])):
            said = [
                text
                for text in phrases
                if mentions(text, subject) and not is_same_phrase(text, subject) and not is_same_phrase(text, noun)
            ]
            said = [text for text in said if len(words_of(text)) <= len(words_of(subject)) + spare]
            if (
                self._is_english and screen.role == "edit"
            ):  # "Editing order" reports a state, and "Sales orders" is a list.
                said = [
                    text
                    for text in said
                    if not text.split()[0].endswith("ing") and text == singular(text) and subject is noun
                ]
            if said:
                return min(said, key=lambda text: len(text.split()))
        opener = self._titles.opener_label(screen)
        if screen.role == "create" and opener and len(opener.split()) > 1 and opener in phrases[:2]:
            return opener
        if self._is_english:
            return f"{'Add' if screen.role == 'create' else 'Edit'} {in_sentence(noun)}"
        return f"{noun}: {opener}" if opener else noun

    def _details(self, screen: Screen, noun: str) -> str:
        screen.details_of = noun if screen.kind == "page" else ""
        return f"{noun} details" if self._is_english else noun

    def _page_name(self, page: Screen, own: str) -> str:
        if not self._survey.is_record(page):
            return own
        owner, resource = self._record_above(page), self._resources.get(page.resource_id or "")
        routed = capitalized(page.record_noun)
        above, _, last = page.url_pattern.rstrip("/").rpartition("/")
        if routed and above.endswith("}") and (f"/{last}" in page.title or (last.startswith("{") and not own)):
            # It is a folder or a file within the record.
            return f"{routed} item" if self._is_english else routed
        if is_details(page.url_pattern) and not page.url_pattern.endswith("/details") and routed:
            # In /users/history/{id} the word before the record is no kind of record.
            is_kind = is_plural(path_words(page.url_pattern)[-1]) or not resource or mentions(resource.name, routed)
            if not own or (mentions(routed, own) and is_kind and not is_plural(own)):
                return self._details(page, resource.name if resource and mentions(resource.name, routed) else routed)
            if not resource and own in self._titles.link_labels(page):
                return own
        noun = (owner.details_of if owner else "") or (resource.name if resource else "") or routed
        own = own or self._from_url(page)
        return own if not noun or mentions(own, noun) else f"{noun}: {own}"

    def _record_above(self, screen: Screen) -> Screen | None:
        above = [page for page in self._pages if page.details_of and is_below(screen, page)]
        return max(above, key=lambda page: page.url_pattern.count("/"), default=None)

    @staticmethod
    def _from_url(screen: Screen) -> str:
        return capitalized(["home", *path_words(screen.url_pattern), *view_words(screen.url_pattern)][-1])

    def _tell_apart(self, screens: list[Screen], taken: set[str]) -> None:
        """Makes names unique. The screen that is most central keeps a shared name, and the others get a qualifier."""

        def remoteness(screen: Screen) -> tuple[bool, bool, int, int]:
            url = parse_url(screen.url)
            return (
                screen.role in (None, "other"),
                screen.id not in self._survey.entries,
                len(url.segments),
                len(url.query),
            )

        holders: dict[str, Screen] = {}
        for screen in sorted(screens, key=remoteness):
            name = screen.name
            holder = holders.setdefault(name.casefold(), screen)
            if name.casefold() in taken:
                details = (text for text in self._qualifiers(screen, holder) if text and not mentions(name, text))
                if qualifier := next((text for text in details if f"{name} ({text})".casefold() not in taken), ""):
                    screen.name, screen.qualifier = f"{name} ({qualifier})", qualifier
                else:
                    number = next(number for number in count(2) if f"{name} {number}".casefold() not in taken)
                    screen.name, screen.short_name = f"{name} {number}", f"{screen.short_name} {number}"
            taken.add(screen.name.casefold())

    def _qualifiers(self, screen: Screen, namesake: Screen) -> Iterator[str]:
        """Yields what may tell a screen from its namesake: what it belongs to, or else how one gets there."""
        screens, titles = self._survey.screens, self._titles
        if parent := screens.get(screen.parent_id or ""):
            yield parent.short_name
            yield ", ".join(filter(None, (parent.short_name, parent.qualifier)))
        path = parse_url(screen.url).segments
        if any(parse_url(page.url).segments == path and page.step_id < screen.step_id for page in self._pages):
            yield titles.opener_label(screen)  # It is another view of a page.
        theirs = [entry.name for entry in self._survey.entries.get(namesake.id, [])]
        yield from (
            entry.name for entry in reversed(self._survey.entries.get(screen.id, [])) if entry.name not in theirs
        )
        owner = self._record_above(screen)
        if owner and owner is not self._record_above(namesake):
            yield owner.details_of
        above = [page for page in self._pages if self._survey.is_within(screen, page) and not is_below(namesake, page)]
        for page in sorted(above, key=lambda page: -page.url_pattern.count("/")):
            yield page.details_of or page.short_name
        if source := screens.get(self._survey.evidence[screen.id].source_id):
            is_own_way = not any(move.control.shared for move in self._survey.moves_to[screen.id])
            yield (source.details_of or source.short_name) if is_own_way else ""
        yield from titles.link_labels(screen)
        words = [*path_words(screen.url_pattern), *view_words(screen.url_pattern)]
        others = [*path_words(namesake.url_pattern), *view_words(namesake.url_pattern)]
        yield from (capitalized(word) for word in reversed(words) if word not in others)


def opener_of(screen: Screen) -> str:
    """Returns the short label of the control that opens a page with no URL of its own, or else an empty string."""
    control = screen.route[-1].control if screen.route else None
    is_plain = control and not control.row and is_short_label(control.name)
    return control.name if control and is_plain else ""


def record_kinds(screens: Iterable[Screen]) -> dict[str, str]:
    """Returns the URL words that name the only record of a kind, each with that kind, as in {"acme": "Client"}."""
    return {
        words[-1]: screen.details_of
        for screen in screens
        if screen.kind == "page" and screen.details_of and not screen.shows_record
        if (words := path_words(screen.url_pattern)) and not stems(words[-1]) & stems(screen.details_of)
    }


def names_record(name: str, target: Screen) -> bool:
    """Tells whether a link's text is the record that it leads to, as in a breadcrumb."""
    if not name.strip(".") or singular(name.casefold()) in target.short_name.casefold():
        return False
    # The only record of its kind has no variable in its URL, which spells its name.
    if name.islower() and target.url.partition("?")[0].rstrip("/").endswith(f"/{name}"):
        return target.shows_record or bool(target.details_of)
    if not target.shows_record:
        return False
    if target.details_of and re.fullmatch(rf"{re.escape(name)}\W+\d+", target.heading):
        return True  # Its title, then its number.
    variable = set(re.split(r"[/#?]", target.url.casefold())) - set(re.split(r"[/#?]", target.url_pattern.casefold()))
    return HIDDEN in name or is_id(name) or name == label(target.heading) or set(name.casefold().split("/")) <= variable
