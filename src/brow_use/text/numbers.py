"""The numbers in a text, and which of them are counts."""

import re

from brow_use.text.inflection import is_english_word, is_plural, parts_of_speech, plural, singular

_NUMBER = re.compile(r"(\d+(?:[.,:/-]\d+)*)")
_LONE_NUMBER = re.compile(r"(?<![\w#-])\d+(?![^\W_])")
_SPECIAL = re.compile(r"[\\^$.*+?()[\]{}|/]")
# Straight after a word in lower case, as in "sqrt(2)", the number is an argument.
_IN_BRACKETS = re.compile(r"(\b[a-z]+\(\d+\))|(?<=\S) ?\(\d+\)")
# Four digits in a row are more often a year or an id.
_MARKED_COUNT = re.compile(r"(?<=.)[(\[（](\d{1,3}(?:[.,]\d{3})*)[)\]）]|^(\d{1,3}) (?=[^\W\d])")
_BEFORE_WORD = re.compile(r"\d+ ([^\W\d_]{2,})")
_AFTER_WORD = re.compile(r"(.*[a-z]) (?:0|[1-9]\d*)")
_COUNTED = re.compile(r"(\[\\d\.,\]\+ )([^\W\d_]+)")
_SHORTEST_INFLECTED = 6
_OUTER = re.compile(r"^\d+\s+|\s+\d+$|\s*\([^()]*\d[^()]*\)$")


def without_numbers(text: str) -> str:
    """Puts `#` in the place of each number, so that texts which differ only in their numbers are equal."""
    return _NUMBER.sub("#", text)


def has_lone_number(text: str) -> bool:
    """Tells whether a number stands on its own: "3" and "Inbox (3)", but not "OAuth2" or "WO-515"."""
    return bool(_LONE_NUMBER.search(text))


def has_counter(text: str) -> bool:
    """Tells whether a number stands on its own beside words, and so may be a count."""
    return has_lone_number(text) and any(character.isalpha() for character in text)


def escaped(text: str) -> str:
    """Returns a regular expression, for Python and JavaScript alike, that finds the text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def number_pattern(text: str) -> str:
    """Gives a regular expression, for Python and JavaScript alike, that finds the text whatever its numbers are."""
    parts = _NUMBER.split(text)
    parts[::2] = map(escaped, parts[::2])
    parts[1::2] = [r"[\d.,:\/-]+" if set(part) & set(":/-") else r"[\d.,]+" for part in parts[1::2]]
    return f"^{''.join(parts)}$"


def for_one_or_many(pattern: str, text: str) -> str:
    """Lets the noun after a count have either number, in a pattern that `number_pattern` made of the text."""

    def either(found: re.Match[str]) -> str:
        count, word = found.groups()
        if not is_english_word(word.lower()):  # Its ending is all that changes in most languages.
            return rf"{count}{word[:-2]}\S*" if len(word) >= _SHORTEST_INFLECTED else found[0]
        one, is_noun = singular(word), "NOUN" in parts_of_speech(word.lower())
        if one == word and not (is_noun and re.search(rf"(?<![\d.,])1 {word}\b", text)):
            return found[0]
        many = plural(word) if one == word else word
        return count + (f"{many}?" if many[:-1] == one else f"({one}|{many})")

    return _COUNTED.sub(either, pattern)


def marked_count(text: str) -> str:
    """Returns the number that its place marks as a count, as in "Drafts (15)" and "3 unread", or else nothing."""
    found = _MARKED_COUNT.search(text)
    return "" if found is None or (found[2] and not text.islower()) else found[1] or found[2]


def count_pattern(text: str, count: str) -> str:
    """Returns a regular expression like that of `number_pattern`, in which only the last such count may vary."""
    parts = [escaped(part) for part in _NUMBER.split(text)]
    if places := [index for index, part in enumerate(_NUMBER.split(text)) if index % 2 and part == count]:
        parts[places[-1]] = r"[\d.,]+"
    return f"^{''.join(parts)}$"


def without_count(text: str) -> str:
    """Drops what is surely a count, as in "Issues 12", "Inbox (3)" and "2 Commits". "Address 2" keeps its number."""
    if (found := _AFTER_WORD.fullmatch(text)) and is_plural(found[1]):
        return found[1]
    if (found := _BEFORE_WORD.fullmatch(text)) and found[1].istitle():
        return found[1]
    return without_bracketed_count(text)


def without_bracketed_count(text: str) -> str:
    """Drops only the "(3)" of "Inbox (3)". It suits a caller that must never take two records for one."""
    return _IN_BRACKETS.sub(r"\1", text)


def without_outer_numbers(text: str) -> str:
    """Drops whatever may be a count: a number at either end, or a closing remark such as "(Total: 0)"."""
    return _OUTER.sub("", text.strip())


def without_counts(names: list[str]) -> list[str]:
    """Drops the counts of siblings such as "36 Open" and "9 Closed", unless only their numbers tell them apart."""
    bare = [without_outer_numbers(name) for name in names]
    return bare if len(set(bare)) == len(set(names)) > 1 else names
