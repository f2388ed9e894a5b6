"""Compares an app's words in any language, and tells whether they are English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from brow_use.text.inflection import is_english_word, singular

_WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]+[^\W\d_]*)*")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_LONGEST_ENDING = 2
_SHORTEST_STEM = 4
_SHARE_OF_ENGLISH = 0.5


def language_of(declared: str, labels: Iterable[str]) -> str:
    """Returns the language that the pages declare, unless their labels contradict it. Templates often say `en`."""
    code = declared.partition("-")[0].lower()
    words = {word for text in labels for word in words_of(text) if len(word) > 3 or not word.isascii()}
    share = sum(map(is_english_word, words)) / len(words) if words else 1
    if code not in ("", "en"):
        return code if share < 0.9 or len(words) < 10 else "en"
    return "en" if share >= _SHARE_OF_ENGLISH else "und"


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


@lru_cache(maxsize=65536)
def is_same_word(one: str, other: str) -> bool:
    """Tells whether two words differ at most in their endings and accents, as "Aufträge" and "Auftrag" do."""
    if one == other or singular(one) == singular(other):
        return True
    one, other = _unaccented(one), _unaccented(other)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
    return shared >= _SHORTEST_STEM and max(len(one), len(other)) - shared <= _LONGEST_ENDING


def is_same_phrase(one: str, other: str) -> bool:
    ours, theirs = words_of(one), words_of(other)
    return len(ours) == len(theirs) > 0 and all(map(is_same_word, ours, theirs))


def mentions(text: str, phrase: str) -> bool:
    """Tells whether the text has each word of the phrase in some form: "Add a category" mentions "Categories"."""
    if _UNSPACED.search(phrase):
        return phrase in text
    words, wanted = words_of(text), words_of(phrase)
    return bool(wanted) and all(any(is_same_word(word, own) for own in words) for word in wanted)


def abbreviates(short: str, word: str) -> bool:
    """Tells whether a URL's word is this one, or its beginning: "config" for "Configuration"."""
    return len(short) >= _SHORTEST_STEM and _unaccented(word.casefold()).startswith(short.casefold())


def form_in(text: str, phrase: str) -> str:
    """Returns the phrase as the text writes it: "Neuer Kunde" has "Kunde" for "Kunden". It may be empty."""
    found, count = list(_WORD.finditer(text)), len(words_of(phrase))
    parts = (text[first.start() : last.end()] for first, last in zip(found, found[count - 1 :], strict=False))
    return next((part for part in parts if is_same_phrase(part, phrase)), "") if count else ""


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_sentence(name: str) -> str:
    """Writes an English name as it stands after a verb: "Work Order" gives "work order", and "SSH key" stays."""
    return " ".join(word.lower() if word[1:] == word[1:].lower() else word for word in name.split())


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
