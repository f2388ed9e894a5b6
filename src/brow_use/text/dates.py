"""Finds dates in a text, with the names of months, days and spans of time that CLDR has for each language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from brow_use.text.numbers import without_numbers

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru")
"""The languages in which dates are looked for, all at once, since a run does not know its app's language."""

_UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
_NUMERIC = r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}\b"
_DAY = r"\d+(?:st|nd|rd|th|er|\.)?"
_TIME = r"(?:,? (?:[^\W\d]{1,3} )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?| Uhr\b)?(?: (?-i:[A-Z]{2,4}T|UTC)\b)?)?"
# Babel leaves out CLDR's words for the spans next to the present. With a capital they are buttons or filters.
_MOMENT = re.compile(
    r"now|yesterday|last (?:week|month|year)"
    r"|jetzt|(?:vor)?gestern|letzte[ns]? (?:Woche|Monat|Jahr)"
)
_RECENT = r"(?:just now|gerade eben)\b|(?:today|yesterday|heute|gestern)(?=,? (?:at |um )?\d\d?:\d\d)" + _TIME
_WORD = re.compile(r"(#\.? )?\b([^\W\d_]+)\b(\.?)")


@dataclass
class _Vocabulary:
    """The words of all the languages, in lower case."""

    months: set[str] = field(default_factory=set)
    """The names that mean a month wherever they stand."""
    short_months: set[str] = field(default_factory=set)
    """The abbreviations that may be plain words in another language: "set" and "out" are Portuguese months."""
    leading_months: set[str] = field(default_factory=set)
    """The names in languages that write the month before the day."""
    days: set[str] = field(default_factory=set)
    short_days: set[str] = field(default_factory=set)
    joiners: set[str] = field(default_factory=set)
    """The words between the parts of a date, such as the "de" of "3 de mayo"."""
    past: set[str] = field(default_factory=set)
    """Patterns such as "vor {0} tagen"."""


def is_date(text: str) -> bool:
    """Tells whether the text is a date, or a time stamp in words, and has no other words."""
    rest = without_dates(text, "")
    return bool(_MOMENT.fullmatch(text)) or (rest != text and not any(character.isalpha() for character in rest))


def without_dates(text: str, mark: str) -> str:
    """Puts `mark` in the place of each date, such as "Mar 3, 2026 at 9:15", "3. März" or "vor 2 Tagen"."""
    return _date_pattern().sub(lambda _: mark, text)


def without_times(text: str, mark: str) -> str:
    """Puts `mark` in the place of each time that follows one, or that has seconds. A bare "16:10" may be a ratio."""
    return re.sub(rf"{re.escape(mark)}\W{{1,2}}\d{{1,2}}:\d\d(:\d\d)?\b|\b\d{{1,2}}:\d\d:\d\d\b", lambda _: mark, text)


def without_date_parts(text: str) -> str:
    """Puts `#` in the place of each number, month and weekday, also where it stands alone, as in a calendar."""
    known = _vocabulary()

    def replace(found: re.Match[str]) -> str:
        day, word, dot = found[1] or "", found[2].lower(), found[3]
        is_name = word in known.months or word in known.days or (day and dot and word in known.short_months)
        return f"{day}#{dot}" if is_name else found[0]

    return _WORD.sub(replace, without_numbers(text))


@cache
def _vocabulary() -> _Vocabulary:
    from babel import Locale

    known = _Vocabulary()
    for locale in map(Locale, LANGUAGES):
        for names, full, short in (
            (locale.months, known.months, known.short_months),
            (locale.days, known.days, known.short_days),
        ):
            full |= _lowered([*names["format"]["wide"].values(), *names["stand-alone"]["wide"].values()])
            # English abbreviations turn up in apps of every language.
            (full if locale.language == "en" else short).update(_lowered(names["format"]["abbreviated"].values()))
        pattern = locale.date_formats["long"].pattern
        if pattern.startswith("M"):
            known.leading_months |= _lowered(
                name for width in ("wide", "abbreviated") for name in locale.months["format"][width].values()
            )
        known.joiners.update(re.findall(r"'(\w+)' ", pattern))
        # Babel can print with these patterns, but has no public way to read them.
        spans = locale._data["date_fields"]
        for unit in _UNITS:
            for width in ("", "-short", "-narrow") if locale.language == "en" else ("", "-short"):
                known.past |= _lowered(text for text in spans[unit + width]["past"].values() if "{0}" in text)
    return known


@cache
def _date_pattern() -> re.Pattern[str]:
    known = _vocabulary()
    joiner = f"(?:{_either(known.joiners)} )?"
    year = rf",? {joiner}\d{{4}}"
    short = _either(known.short_months)
    month = rf"(?:{_either(known.months)}\b\.?|{short}(?:\.|(?={year})))"
    leading = rf"(?:{_either(known.leading_months)}|sept)\b\.?"
    weekday = rf"(?:{_either(known.days | known.short_days | {'tues', 'thurs'})}\.?,? )?"
    written = rf"{weekday}(?:{leading} {_DAY}|{_DAY} {joiner}(?:{month}|{leading}))(?:{year})?{_TIME}"
    return re.compile(rf"\b(?:{written}|{_NUMERIC}|{_RECENT}|{_relative(known.past)})", re.IGNORECASE)


def _relative(patterns: set[str]) -> str:
    """Returns the pattern for relative dates. The amount may be a word, as in "an hour ago" or "vor einem Tag"."""
    endings: dict[str, set[str]] = {}
    for pattern in patterns:
        before, _, after = pattern.partition("{0}")
        endings.setdefault(before, set()).add(after)
    forms = (
        rf"{re.escape(before)}(?:\d+|(?:a few|[^\W\d]+)(?= )){_either(afters)}".replace(r"\.", r"s?\.?")
        for before, afters in sorted(endings.items())
    )
    # Django writes "1 hour, 2 minutes ago" and "vor 1 Stunde, 2 Minuten".
    units = _either({word for text in patterns for word in text.partition("{0}")[2].split()[:1]})
    rough = rf"(?:(?:less than|about|almost|over) |\d+ {units}, )?"
    return rf"{rough}(?:{'|'.join(forms)})\b(?:, \d+ {units}\b)?"


def _lowered(names: Iterable[str]) -> set[str]:
    return {" ".join(name.lower().split()).removesuffix(".") for name in names}


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
