"""Recognises, afterwards, a link that made a record merely by being opened."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from brow_use.policy.addresses import is_record_id, routes_of
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.policy.purpose import means_sign_in
from brow_use.policy.verbs import WordClass, class_of

_MAKES = Lexicon(
    en="new, create, add, blank, compose, draft, start, copy, clone, duplicate, fork",
    de="neu, neue, neuer, neues, erstellen, anlegen, hinzufügen", fr="nouveau, nouvelle, nouvel, créer, ajouter",
    es="nuevo, nueva, crear, añadir", pt="novo, nova, criar", it="nuovo, nuova, crea", nl="nieuw, nieuwe",
    pl="nowy, nowa, nowe, utwórz", sv="ny, nytt, skapa", ru="новый, новая, новое, создать", tr="yeni",
    zh="新建, 新增, 创建", ja="新規, 作成", ko="새, 만들기",
)  # fmt: skip
_STEPS = Lexicon(en="step, choose, select, wizard, template, templates, setup, form")


class KnownRecords:
    """Knows each record that a run has seen in a URL, so that it can tell one that did not exist before."""

    def __init__(self) -> None:
        self._known: dict[str, set[str]] = {}
        """The ids, by the folder or the parameter that they stand in."""
        self._segments: set[str] = set()

    def note(self, urls: Iterable[str]) -> None:
        for url in urls:
            self._segments.update(routes_of(url)[-1].segments)
            for kind, key in _records_in(url):
                self._known.setdefault(kind, set()).add(key)

    def is_new(self, name: str, asked: str, landed: str) -> bool:
        """Tells whether the control called `name` created the record to which its URL was redirected.

        `/latest` and `/me` redirect to a record too. So it takes a record that no page has shown, and either a link
        that speaks of creating one or a number higher than that of each other record of its kind.
        """
        # A parameter may hold the whole URL to go on to.
        onward = (value for route in routes_of(asked) for _, value in route.parameters if "/" in value)
        given = {key for url in (asked, *onward) for _, key in _records_in(url)}
        makes = speaks_of_making(name, asked)
        for kind, key in _records_in(landed):
            others = self._known.get(kind, set())
            if key in given or any(key in keys for keys in (others, self._known.get("id", set()))):
                continue
            numbers = [int(other) for other in others if other.isdecimal()]
            is_next = key.isdecimal() and bool(numbers) and int(key) > max(numbers)
            if is_next or makes:
                return True
        return makes and self._is_new_slug(routes_of(asked)[-1].segments, routes_of(landed)[-1].segments)

    def _is_new_slug(self, asked: tuple[str, ...], landed: tuple[str, ...]) -> bool:
        """Tells whether `/meet/new` led to a new slug such as `/meet/calm-fox`, and not to a further step."""
        place = len(asked) - 1
        if not asked or landed[:place] != asked[:place] or len(landed) <= place or landed[place] in self._segments:
            return False
        words = words_of(landed[place])
        is_step = _MAKES.occurs_in(words) or means_sign_in(landed[place]) or _STEPS.occurs_in(words)
        return bool(words) and not is_step and (len(words) > 1 or class_of(words[0]) is WordClass.UNKNOWN)


def speaks_of_making(name: str, url: str) -> bool:
    route = routes_of(url)[-1]
    said = [name, *route.segments[-1:], *(part for pair in route.parameters for part in pair)]
    return _MAKES.occurs_in(words_of(" ".join(said)))


def twins_pattern(url: str) -> str:
    """Returns an `exclude` pattern for this link and its like in other folders, for other records or parameters."""
    route = routes_of(url)[-1]
    said = [(name, value) for name, value in route.parameters if _MAKES.occurs_in(words_of(f"{name} {value}"))]
    parts = urlsplit(url)
    segments = (parts.fragment.partition("?")[0] if len(routes_of(url)) > 1 else parts.path).strip("/!").split("/")
    if said and not _MAKES.occurs_in(words_of(segments[-1])):  # As in `index.php?action=new`.
        return f"*/{segments[-1]}?*{'='.join(said[0])}*"
    tail = ["*" if is_record_id(segment) else segment for segment in segments]
    tail = tail[-3:] if "*" in tail[-2:] else tail[-2:]
    if len(routes_of(url)) > 1:
        return "/" + "/".join("*" if is_record_id(segment) else segment for segment in segments)
    return ("*/" if len(tail) > 1 else "/") + "/".join(tail)


def _records_in(url: str) -> list[tuple[str, str]]:
    found = []
    for route in routes_of(url):
        folders = ("", *route.segments)
        found += [(folder, part) for folder, part in zip(folders, route.segments, strict=False) if is_record_id(part)]
        # A page number or a time stamp in the query is no record.
        found += [
            (name, value)
            for name, value in route.parameters
            if is_record_id(value) and not re.search(r"(?i)^(p|t|ts|v|_)$|page|size|limit|offset|time|date|year", name)
        ]
    return found
