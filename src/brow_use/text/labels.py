"""Tells an app's own words from its data, as far as a text alone can show that, and tidies those words."""

import re
from functools import lru_cache
from typing import Literal

from brow_use.model.glyphs import GLYPH_RANGE
from brow_use.text.dates import is_date, without_dates
from brow_use.text.numbers import without_count, without_outer_numbers
from brow_use.text.sort_marks import SORT_MARKS

HIDDEN = "•••"
"""The mark that stands in place of private text."""

DataKind = Literal["number", "date", "email"]

_EMAIL = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+")
_GENERATED = re.compile(r"(?<![^\W_])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}(?![^\W_])|\d{9,}", re.IGNORECASE)
_TOKEN = re.compile(r"[\w-]{7,}")
_STATE = re.compile(r"(\([^():]+: )[^()]+(?=\))")
"""Matches the value in a name such as "Switch view (now: list)"."""
_FEW_WORDS = re.compile(r"[^\W\d]+( [^\W\d]+){0,2}")
_ICON = re.compile(r"^[^\w(\"'<\[#@.$€£•]+\s")
_TRAILING_MARKS = re.compile(rf"[\s:*{SORT_MARKS}▸›»→]+$|(?<=[a-z]{{3}})\.$")
_HELP_TEXT = re.compile(r"(?<=[a-z]{2})[.:]? [A-Z][a-z]+( [a-z]+){3}.*")
_TITLE_PARTS = re.compile(r"\s+[-|·•—–:«»‹›/]+\s+")
_INVISIBLE = re.compile(f"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff{GLYPH_RANGE}]")
_MOST_CHARACTERS = 40
_MOST_WORDS = 6


def one_line(text: str, limit: int = 0) -> str:
    """Drops line breaks and invisible characters, and cuts the text at `limit`, if one is given."""
    text = " ".join(_INVISIBLE.sub("", text).split())
    return text[:limit].rstrip() + "…" if limit and len(text) > limit else text


def folded(text: str) -> str:
    """Returns a form in which texts are equal that differ only in their case and spacing."""
    return " ".join(text.casefold().split())


def has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def has_generated_id(text: str) -> bool:
    """Tells whether the text holds a hash, a UUID or a timestamp, which other data will not have."""
    return bool(_GENERATED.search(text))


def data_kind(text: str) -> DataKind | None:
    """Tells which kind of data the whole text is, if it is any."""
    if not has_letters(text):
        return "number" if re.search(r"\d", text) else None
    if is_date(text):
        return "date"
    return None if has_letters(_EMAIL.sub("", text)) else "email"


def may_hold_data(text: str) -> bool:
    """Tells whether another day or another user may see another text. Any digit is reason enough to think so."""
    return bool(re.search(r"\d", text)) or HIDDEN in text or bool(_EMAIL.search(text)) or is_date(text)


def is_label(text: str) -> bool:
    """Tells whether the text, without its count, is short and made of the app's own words."""
    name = label(text)
    return has_letters(name) and len(name) <= _MOST_CHARACTERS and not may_hold_data(name)


def is_short_label(text: str) -> bool:
    """Tells whether the text is up to three words and nothing else, and so can be a part of a name."""
    return _FEW_WORDS.fullmatch(text) is not None


@lru_cache(maxsize=8192)
def without_values(text: str, mark: str) -> str:
    """Puts `mark` in the place of each date, email address, generated id and state in brackets."""
    marked = _EMAIL.sub(lambda _: mark, without_dates(_STATE.sub(lambda found: found[1] + mark, text), mark))
    return _TOKEN.sub(lambda found: mark if has_generated_id(found[0]) else found[0], marked)


def without_data(text: str, values: set[str]) -> str:
    """Drops the known values and each word with a digit, and what then dangles: "Notes for A-7" gives "Notes"."""
    shorter = text
    for value in sorted(filter(None, values), key=lambda value: (-len(value), value)):
        shorter = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "", shorter)
    shorter = re.sub(r"\S*\d\S*", "", shorter)
    if shorter == text:
        return text
    return re.sub(r"\s+(for|of|to|on|from)$", "", " ".join(shorter.split()).strip(" :-–—·#?\"'“”()"))


@lru_cache(maxsize=8192)
def label(name: str) -> str:
    """Gives a control's name as one would say it: with no count, colon, star or icon, and not said twice."""
    text = without_count(one_line(name))
    return _once(_TRAILING_MARKS.sub("", _ICON.sub("", text)) or text)


def as_title(text: str) -> str:
    """Gives a text as the name of a screen, with nothing that may be a count. A bare number gives nothing."""
    bare = without_outer_numbers(text)
    if re.fullmatch(r"\d+\s+\w+", text.strip()):
        bare = bare[:1].upper() + bare[1:]
    return _ICON.sub("", _once(bare)) if has_letters(bare) else ""


def without_help(text: str) -> str:
    """Cuts a long label or title where it runs on into a sentence of help."""
    return _HELP_TEXT.sub("", text) if len(text.split()) > _MOST_WORDS else text


def title_parts(title: str) -> list[str]:
    """Splits a page's title at its separators: "Orders | Shop" gives "Orders" and "Shop"."""
    return _TITLE_PARTS.split(title)


def _once(text: str) -> str:
    """Drops the repeat in a text that is said twice, as when an icon's name is followed by the same words."""
    return re.sub(r"^(.+) \1$", r"\1", text)
