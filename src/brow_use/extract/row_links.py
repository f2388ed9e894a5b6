"""Weighs the evidence that a screen lists the records which another screen shows one by one."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from brow_use.extract.survey import Move, Survey
from brow_use.extract.url_words import is_below, is_details, path_words
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.policy.meaning import judge_control
from brow_use.policy.verdict import Effect
from brow_use.text.language import is_same_phrase, mentions

WHOLE_ROW_ROLES = ("row", "cell", "gridcell")
_ROUTE_LISTS = ("index", "list", "all")
_MANY_LINKS = 5


@dataclass(frozen=True)
class Claim:
    """A list's claim to a record's screen. Orders link to customers too, so the strongest claim wins."""

    move: Move
    strength: float
    is_related: bool
    """Whether the record's URL or title says that it is of the list's kind."""


def claims_of(survey: Survey, screen: Screen, name: str) -> list[Claim]:
    """Returns the claims of a screen with this name, which are none unless it may be a list."""
    moves = [move for move in survey.own_moves(screen) if _opens_record(survey, move)]
    links = Counter(target for target, _ in {(move.target.id, move.control.url) for move in moves})
    has_table, is_entry = bool(survey.evidence[screen.id].columns), survey.is_entry(screen)
    is_overview = not has_table and len({move.target.id for move in moves if move.target.kind == "page"}) > 1
    first_column = next(iter(survey.evidence[screen.id].columns), "")
    claims = []
    for move in moves:
        control, row, target = move.control, move.control.row, move.target
        is_key = (
            (control.role in WHOLE_ROW_ROLES or row.key in control.name) if row else links[target.id] >= _MANY_LINKS
        )
        is_within = target.kind == "page" and survey.is_within(target, screen)
        is_named = has_noun_of(survey, target, screen, name)
        # "Search results" says nothing of its rows, but their first column is headed "Ticket".
        is_named |= is_key and not survey.is_record(screen) and is_same_phrase(first_column, target.record_noun)
        if target.kind == "dialog":
            is_convincing = is_entry and bool(row) and (is_named or (is_key and has_table))
        elif survey.is_record(screen):
            is_convincing = (is_within or is_named) and has_table and bool(row)
        elif (is_within or is_named) and (row or links[target.id] > 1):
            is_convincing = True
        elif is_within:
            is_convincing = is_details(target.url_pattern) or not target.shows_record
        elif not target.shows_record and control.name.islower() and not name.islower():
            # The only record of its kind is written as in its URL, in an app that capitalises its own words.
            is_convincing = screen is not survey.start and (is_entry or has_table)
        else:
            is_convincing = is_entry and not is_overview and (is_key or (bool(row) and has_table))
        if is_convincing:
            strength = 3 * is_within + 2 * is_named + 1.5 * is_same_phrase(name, target.record_noun) + 1.5 * is_key
            strength += is_entry - survey.is_record(screen) + 0.5 * has_table + 0.3 * bool(row)
            # Where one URL serves all kinds of record, the form keeps the title of the list that it was seen in.
            strength += 4 * (is_key and target.title == screen.title != (survey.start or screen).title)
            claims.append(Claim(move, strength + _nearness(move), is_within or is_named))
    return claims


def has_noun_of(survey: Survey, record: Screen, screen: Screen, name: str) -> bool:
    """Tells whether a record's URL or heading has the noun of a list with this name."""
    noun = record.record_noun if record.kind == "page" else ""
    said = (survey.evidence[record.id].heading, noun)
    listed = (name, *[words for words in path_words(screen.url_pattern) if words not in _ROUTE_LISTS][-1:])
    return mentions(name, noun) or any(mentions(text, word) for text in said for word in listed)


def _opens_record(survey: Survey, move: Move) -> bool:
    control, source, target = move.control, move.source, move.target
    if (survey.is_entry(target) and not survey.is_record(target)) or target.is_login or target.kind == "tab":
        return False
    # A row's Delete leads to a question about the record, and not to its page.
    if target.on_website or survey.is_any_article(target) or (target.in_sandbox and _deletes(control)):
        return False
    if target.kind == "dialog":
        return target.parent_id == source.id
    is_tab_strip = control.among_places and not control.row
    if target.shows_record:
        is_deeper = target.url_pattern.count("{") > source.url_pattern.count("{") or not survey.is_record(source)
        return survey.is_record(target) and (is_deeper or bool(control.row)) and not (is_tab_strip and control.in_menu)
    path = parse_url(target.url).segments
    if path == parse_url(source.url).segments:  # The app keeps its URL, or the link is a filter.
        return bool(control.row and target.route and not control.frame and control.role != "checkbox")
    # A record's name is the end of its URL letter for letter, and a label is not.
    name = control.name
    if path[-1:] == (name.casefold(),) and any(
        name in survey.evidence[p.id].values for p in survey.pages if is_below(p, target)
    ):
        name = name.casefold()  # A form below it holds that name as a value.
    return bool(re.search(r"\w", name)) and "/".join(("", *path)).endswith(f"/{name}") and not is_tab_strip


def _deletes(control: Control) -> bool:
    return judge_control(control).effect is Effect.DESTROY


def _nearness(move: Move) -> float:
    """Settles ties in favour of a page that is near by URL, and of a list that is not narrowed."""
    here, there = parse_url(move.source.url), parse_url(move.target.url)
    if move.target.kind == "dialog":
        return -1
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(here.segments, there.segments, strict=False))
    return 0.3 * len(list(shared)) - 0.1 * len(there.segments) - 0.2 * len(here.query)
