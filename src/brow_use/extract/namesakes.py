"""Tells screens of the same name apart, by what each belongs to or how one gets there."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

from brow_use.extract.survey import Survey
from brow_use.extract.titles import Titles
from brow_use.extract.url_words import has_variable, is_below, path_words, view_words
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.text.labels import is_short_label
from brow_use.text.language import abbreviates, capitalized, is_same_phrase, mentions

_MANY_NAMESAKES = 3


def tell_apart(survey: Survey, titles: Titles, screens: list[Screen], taken: set[str]) -> None:
    """Makes names unique. The screen that is most central keeps a shared name, and the others get a qualifier."""

    def remoteness(screen: Screen) -> tuple[bool, bool, bool, bool, int, int]:
        url, is_top = parse_url(screen.url), screen is survey.start or len(survey.entries.get(screen.id, ())) == 1
        return (
            not is_top,
            survey.is_record(screen) and screen.role != "details",  # A project's issues are not all issues.
            screen.role in (None, "other"),
            not survey.is_entry(screen),
            len(url.segments),
            len(url.query),
        )

    holders: dict[str, Screen] = {}
    # No page has a better claim than another to a dialog that several of them open.
    dialogs = Counter(screen.name.casefold() for screen in screens if screen.parent_id and not survey.is_entry(screen))
    counts = Counter(screen.name.casefold() for screen in screens)
    for screen in sorted(screens, key=remoteness):
        name = screen.name
        holder = holders.setdefault(name.casefold(), screen)
        is_shared = dialogs[name.casefold()] > 1 and screen.role in (None, "other")
        section = _section(survey, screen, counts[name.casefold()]) if holder is screen else ""
        if name.casefold() in taken or holder is not screen or is_shared or section:
            qualifiers = chain([section], _qualifiers(survey, titles, screen, holder))
            details = (text for text in qualifiers if not is_same_phrase(screen.short_name, text))
            joined = (
                ", ".join(filter(None, (screen.qualifier, text)))
                for text in details
                if text and text != screen.qualifier
            )
            if qualifier := next(
                (text for text in joined if f"{screen.short_name} ({text})".casefold() not in taken), ""
            ):
                screen.name, screen.qualifier = f"{screen.short_name} ({qualifier})", qualifier
            else:
                number = next(number for number in count(2) if f"{name} {number}".casefold() not in taken)
                screen.name, screen.short_name = f"{name} {number}", f"{screen.short_name} {number}"
        taken.add(screen.name.casefold())


def _section(survey: Survey, screen: Screen, namesakes: int) -> str:
    """Returns the part of the menu that a screen belongs to, if it is no more the general one than its namesakes are.

    So it is where many sections have such a screen, or where an administrator lists what others work in elsewhere.
    """
    above = [entry for entry in survey.entries.get(screen.id, [])[:-1] if not mentions(screen.name, entry.name)]
    if not above or namesakes < 2:
        return ""
    details = (s for s in survey.pages if s.role == "details" and s.resource_id == screen.resource_id)
    first = parse_url(screen.url).segments[:1]
    is_aside = screen.role == "list" and any(parse_url(page.url).segments[:1] != first for page in details)
    if namesakes < _MANY_NAMESAKES and not is_aside:
        return ""
    routed = (e for e in reversed(above) if any(abbreviates(words, e.name) for words in path_words(screen.url_pattern)))
    return next((entry.name for entry in (*routed, *(entry for entry in above if entry.screen_id))), "")


def record_above(pages: list[Screen], screen: Screen) -> Screen | None:
    """Returns the page of the innermost record that the screen's URL names."""
    records = [page for page in pages if page.details_of and page is not screen]
    # The paths below `/projects?query={id}` are not within that query.
    records = [page for page in records if has_variable(page.url_pattern.partition("?")[0]) or not page.shows_record]
    path = parse_url(screen.url).segments
    # The only record of a kind is known by its name anywhere in a URL, as in /org/acme/teams.
    named = [page for page in records if not page.shows_record and set(parse_url(page.url).segments[-1:]) & set(path)]
    above = [page for page in records if is_below(screen, page)] or named
    return max(above, key=lambda page: page.url_pattern.count("/"), default=None)


def _qualifiers(survey: Survey, titles: Titles, screen: Screen, namesake: Screen) -> Iterator[str]:
    def is_new(text: str) -> bool:
        """Tells whether the text adds a word, as it does not in "Order details (Orders)"."""
        return not mentions(screen.short_name, text)

    if parent := survey.screens.get(screen.parent_id or ""):
        yield parent.short_name
        yield ", ".join(filter(None, (parent.short_name, parent.qualifier)))
    theirs = [entry.name for entry in survey.entries.get(namesake.id, [])]
    yield from (entry.name for entry in reversed(survey.entries.get(screen.id, [])) if entry.name not in theirs)
    owner = record_above(survey.pages, screen)
    kind = owner.details_of if owner and owner is not record_above(survey.pages, namesake) else ""
    if owner and screen.shows_record and is_below(namesake, owner):
        kind = ""
    above = [page for page in survey.pages if survey.is_within(screen, page) and not is_below(namesake, page)]
    above.sort(key=lambda page: -page.url_pattern.count("/"))
    sections = [page.short_name for page in above if not page.details_of and is_new(page.short_name)]
    others = [*path_words(namesake.url_pattern), *view_words(namesake.url_pattern)]
    words = [*path_words(screen.url_pattern), *view_words(screen.url_pattern)]
    words = [" ".join(word for word in text.split() if word != survey.user.casefold()) for text in words]
    routed = [
        capitalized(word)
        for word in reversed(words)
        if len(word) > 1 and is_short_label(word) and word not in others and not titles.is_record_name(word)
    ]
    routed = [text for text in routed if is_new(text) and not mentions(text, screen.short_name)]
    # Two ways to one kind of page, as /tag/{id}/file and /branch/{id}/file are, differ in a word of their URLs.
    is_twin = (
        screen.shows_record
        and namesake.shows_record
        and (not kind or bool(screen.details_of and owner and owner.role != "details"))
    )
    yield from routed if is_twin else ()
    yield kind
    yield from (f"{kind}: {section}" if kind and is_new(kind) else section for section in sections)
    yield from routed
    source = survey.screens.get(survey.evidence[screen.id].source_id)
    if source and not any(move.control.shared for move in survey.moves_to[screen.id]):
        yield from filter(is_new, [source.details_of or source.short_name])
    yield from filter(is_new, titles.link_labels(screen))
    opener = survey.evidence[screen.id].opener
    yield from filter(is_new, opener.trail.split("/")[-2:-1] if opener else [])
