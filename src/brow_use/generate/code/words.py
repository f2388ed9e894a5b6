"""Makes identifiers from the words on a page, in any script."""

import re
import unicodedata
from collections.abc import Container, Iterable

from brow_use.policy.paging_words import ARROWS

Words = tuple[str, ...]

_MOST_WORDS = 6
_LONGEST_WORD = 24
_LATIN = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_SYMBOLS = {
    **ARROWS, "+": "add", "-": "remove", "−": "remove", "×": "close", "✕": "close", "✖": "close", "...": "more",
    "…": "more", "⋮": "more", "⋯": "more", "?": "help", "☰": "menu", "↑": "up", "↓": "down",
}  # fmt: skip
_DANGLING = frozenset("a an the and or of to for in on with by from at".split())


def words_of(text: str, *, numbers: bool = True, most: int = _MOST_WORDS) -> Words:
    """Returns lower-case words for an identifier. Latin letters lose their accents, and other scripts stay."""
    if symbol := _SYMBOLS.get(text.strip()):
        return (symbol,)
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", re.sub(r"(?<=\w)['’](?=\w)", "", text))
    letters = "".join(map(_letter, unicodedata.normalize("NFKC", text).lower().translate(_LATIN)))
    found = [word[:_LONGEST_WORD] for word in letters.split() if numbers or not word.isdigit()]
    if len(found) > most:
        found = found[:most]
        while len(found) > 1 and found[-1] in _DANGLING:
            found.pop()
    return tuple(found)


def camel(words: Words) -> str:
    first, *rest = _startable(words)
    return first + "".join(map(_capital, rest))


def pascal(words: Words) -> str:
    return "".join(map(_capital, _startable(words)))


def snake(words: Words) -> str:
    return "_".join(_startable(words))


def kebab(words: Words) -> str:
    return "-".join(_startable(words))


def split_name(name: str) -> Words:
    """Splits an identifier into lower-case words."""
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return tuple(word.lower() for word in re.split(r"[\s_$.-]+", spaced) if word)


def first_free(names: Iterable[str], taken: Container[str], glue: str = "") -> str:
    """Returns the first name that is not taken, or else the last one with a number.

    `glue` goes before the number. Without it, a name that has an underscore gets another.
    """
    name = ""
    for name in names:
        if name not in taken:
            return name
    number, glue = 2, glue or ("_" if "_" in name else "")
    while f"{name}{glue}{number}" in taken:
        number += 1
    return f"{name}{glue}{number}"


def _letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    if base.isascii():
        return base if base.isalnum() else " "
    # Letters that Unicode added lately are unknown to the tools that will read the code.
    category = unicodedata.ucd_3_2_0.category(character)
    is_selector = "\ufe00" <= character <= "\ufe0f"
    return character if category[0] in "LM" and not is_selector and f"a{character}".isidentifier() else " "


def _startable(words: Words) -> Words:
    """Reorders words so that the identifier does not begin with a digit: "2FA code" becomes `code2fa`."""
    start = next((index for index, word in enumerate(words) if word[0].isidentifier()), None)
    if start is None:
        return ("item", *words)
    return (words[start], *words[:start], *words[start + 1 :])


def _capital(word: str) -> str:
    upper = word[0].upper()
    return (upper if len(upper) == 1 and unicodedata.ucd_3_2_0.category(upper) != "Cn" else word[0]) + word[1:]
