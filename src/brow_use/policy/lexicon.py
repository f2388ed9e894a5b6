"""Finds words and phrases in names, URLs and sentences, in any script."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

_INVISIBLE = re.compile("[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
# `\w` leaves out the vowel signs of Devanagari and Thai.
_WORD = re.compile(f"[{_UNSPACED}]+|(?:[^\\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("łøđı", "lodi")
# Without their accents these are other words: Vietnamese "gửi" is not a GUI, nor Turkish "öde" an ode.
_NEED_ACCENTS = frozenset({"gui", "huy", "ode", "kop", "kob", "dung", "tim", "them", "thich", "tao", "tom", "cop"})
_LONGEST_TEXT = 4000

Words = tuple[str, ...]


def words_of(text: str) -> Words:
    """Returns lower-case words without accents. `deleteUser`, `delete_user` and `DELETE USER` give the same two."""
    return _split(text[:_LONGEST_TEXT])


def squeezed(name: str) -> str:
    """Joins a name's lower-case words, so that `_wp_Nonce` becomes `wpnonce`."""
    return "".join(words_of(name))


@lru_cache(maxsize=4096)
def _split(text: str) -> Words:
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return tuple(map(_fold, _WORD.findall(_HUMP.sub(" ", visible).casefold())))


def _fold(word: str) -> str:
    if word.isascii():
        return word
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word))).translate(_STROKED)
    return word if bare in _NEED_ACCENTS else bare


@dataclass(frozen=True)
class Hit:
    """A phrase found in a text, and what stands on each side of it."""

    before: Words
    phrase: str
    after: Words

    @property
    def is_unspaced(self) -> bool:
        return bool(_IS_UNSPACED.match(self.phrase))


class Lexicon:
    """Phrases, given as one comma-separated string for each language.

    They match whole words, except in Chinese, Japanese and Korean, where they match anywhere, and in Thai, where
    they match at the start of a run of letters: its short verbs occur by chance inside many other words.
    """

    def __init__(self, **languages: str) -> None:
        self._source = ",".join(languages.values())

    @cached_property
    def _phrases(self) -> frozenset[Words]:
        return frozenset(filter(None, map(_split.__wrapped__, self._source.split(","))))

    @cached_property
    def _by_first_word(self) -> dict[str, list[Words]]:
        index: dict[str, list[Words]] = {}
        for phrase in sorted(self._phrases, key=len, reverse=True):
            if not _IS_UNSPACED.match(phrase[0]):
                index.setdefault(phrase[0], []).append(phrase)
        return index

    @cached_property
    def _unspaced(self) -> re.Pattern[str]:
        phrases = sorted((p for p in self._phrases if _IS_UNSPACED.match(p[0])), key=lambda p: (-len("".join(p)), p))
        choices = [(r"(?<!\S)" if p[0] < "\u0f00" else "") + " ?".join(p) for p in phrases]
        return re.compile("|".join(choices) or "(?!)")

    def hits(self, words: Words) -> Iterator[Hit]:
        for start, word in enumerate(words):
            for phrase in self._by_first_word.get(word, ()):
                end = start + len(phrase)
                if words[start:end] == phrase:
                    yield Hit(words[:start], " ".join(phrase), words[end:])
                    break
        text = " ".join(words)
        if not text.isascii():
            for found in self._unspaced.finditer(text):
                yield Hit(tuple(text[: found.start()].split()), found[0], tuple(text[found.end() :].split()))

    def occurs_in(self, words: Words) -> bool:
        return any(self.hits(words))

    def starts(self, words: Words) -> bool:
        return any(not hit.before for hit in self.hits(words))

    def ends(self, words: Words) -> bool:
        return any(not hit.after for hit in self.hits(words))

    def is_all_of(self, words: Words) -> bool:
        return words in self._phrases
