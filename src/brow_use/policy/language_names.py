"""Knows what languages are called in other languages, from the Unicode CLDR."""

import re
from functools import cache

from brow_use.policy.lexicon import Words, words_of


def names_language(text: str, lang: str) -> bool:
    """Tells whether a text such as "Croatian (hr)" names a language, in English or in the language `lang`."""
    words = words_of(re.split(r"[(（]", text)[0])
    return words in _names_in("en") or words in _names_in(re.split(r"[-_]", lang)[0].lower())


@cache
def _names_in(lang: str) -> frozenset[Words]:
    from babel import Locale, localedata

    return frozenset(map(words_of, Locale(lang).languages.values())) if localedata.exists(lang) else frozenset()
