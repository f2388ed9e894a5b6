"""Reads words out of a URL pattern, for the names of screens and of page object classes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.text.inflection import is_plural, singular

_SHOWING = frozenset({"view", "show", "details"})


def has_variable(pattern: str) -> bool:
    """Tells whether a part of the URL chooses a record. Later layers read the answer in `Screen.shows_record`."""
    return "{" in pattern


def path_words(pattern: str) -> list[str]:
    """Gives the words of each fixed segment, in lower case: `/work-orders/{id}/edit` has "work orders" and "edit"."""
    segments = re.split(r"[/#!]", pattern.partition("?")[0])
    return [words for segment in segments if not has_variable(segment) and (words := _words(segment))]


def view_words(pattern: str) -> list[str]:
    """Gives the words of each parameter that chooses a view, such as the "history" of `?tab=history`."""
    return [words for view in re.findall(r"[?&][^=&]+=([^&{]+)", pattern) if (words := _words(view))]


def last_words(pattern: str) -> str:
    """Gives the words of the last fixed part of the URL, which say most exactly what its screen is for."""
    return next((words for words in reversed((*path_words(pattern), *view_words(pattern))) if len(words) > 1), "")


def record_noun(pattern: str, url: str = "") -> str:
    """Gives the word for one record of the screen: `/work-orders/{id}/edit` shows a "work order"."""
    if (
        url
        and pattern.endswith("}")
        and re.search(r"/[a-z]{3,}\d+$", url)
        and "/" + url.rpartition("/")[2] not in pattern
        and not is_plural(last_words(pattern))
    ):
        return parse_url(url).stems[-1]  # `/tracker/issue5`
    key = re.search(r"[?&]([^=&]+)=$", pattern.rpartition("{")[0])
    if key and len(noun := re.sub(r" ?\b(id|pk|uuid|no|nr|num|number)$", "", _words(key[1]))) > 2:
        return singular(noun)  # `?user_id={id}`
    owners = path_words(pattern.rpartition("{")[0])
    owners = [words for words in owners if words.split()[-1] not in {"edit", *_SHOWING}] or owners
    return singular(owners[-1]) if owners else ""


def is_below(screen: Screen, other: Screen) -> bool:
    """Tells whether the screen's path goes on from the other's, whichever records they show."""
    ours, theirs = _path(screen), _path(other)
    return len(ours) > len(theirs) > 0 and all(a & b for a, b in zip(ours, theirs, strict=False))


def _path(screen: Screen) -> tuple[frozenset[str], ...]:
    return _spellings(screen.url, screen.url_pattern)


@lru_cache(maxsize=4096)
def _spellings(url: str, pattern: str) -> tuple[frozenset[str], ...]:
    """Returns each segment as it is, and also as `*` where the pattern has a variable."""
    fixed = parse_url(f"http://app{pattern}").segments
    return tuple(frozenset({part} if part in fixed else {part, "*"}) for part in parse_url(url).segments)


def covers(pattern: str, other: str) -> bool:
    """Tells whether the other pattern is this one, or has a record's name where this one has a variable."""
    (path, _, query), (own_path, _, own_query) = pattern.partition("?"), other.partition("?")
    wanted, given = path.rstrip("/").split("/"), own_path.rstrip("/").split("/")
    fits = all(one == own or has_variable(one) for one, own in zip(wanted, given, strict=False))
    return fits and len(wanted) == len(given) and query == own_query


def spelt_out(pattern: str, url: str, patterns: Iterable[str]) -> str:
    """Returns the pattern with the URL's own word where that only looks like a file's name, as `sale.order` does.

    It names a part of the app if several other screens have such a name in its place.
    """
    before, variable, after = pattern.partition("/{name}")
    place = len(parse_url(f"http://app{before}/x").segments) - 1
    word = "".join(parse_url(url).segments[place : place + 1])
    if not variable or has_variable(before) or "." not in word:
        return pattern
    words = {other.removeprefix(f"{before}/").partition("/")[0] for other in patterns if other.startswith(f"{before}/")}
    return f"{before}/{word}{after}" if sum("." in other for other in words) > 1 else pattern


def is_details(pattern: str) -> bool:
    """Tells whether the URL shows a record itself, and not an action on it or a list within it."""
    return has_variable(pattern) and _subject(pattern) in ([], ["details"])


def _subject(pattern: str) -> list[str]:
    """Returns the words that say what a record's screen is for. In `/orders/edit/{id}` they come before the record."""
    before, _, after = pattern.rpartition("{")
    words = [*path_words(after.partition("}")[2]), *view_words(pattern)]
    owners = path_words(before)
    return words or (["edit"] if len(owners) > 1 and "edit" in owners[-1].split() else [])


def _words(segment: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.\w{2,5}$", "", unquote(segment)))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()
