"""Knows what languages call themselves and, from the Unicode CLDR, what they are called in others."""

import re
from functools import cache

from brow_use.policy.context_words import LANGUAGE_NAMES
from brow_use.policy.lexicon import Words, words_of


def is_own_name(text: str) -> bool:
    """Tells whether a text such as "Deutsch" or "English (UK)" is a language's name for itself."""
    return LANGUAGE_NAMES.is_all_of(_before_bracket(text))


def names_language(text: str, lang: str) -> bool:
    """Tells whether a text such as "Croatian (hr)" names a language, in English or in the language `lang`."""
    words = _before_bracket(text)
    return words in _names_in("en") or words in _names_in(re.split(r"[-_]", lang)[0].lower())


def _before_bracket(text: str) -> Words:
    return words_of(re.split(r"[(（]", text)[0])


@cache
def _names_in(lang: str) -> frozenset[Words]:
    from babel import Locale, localedata

    return frozenset(map(words_of, Locale(lang).languages.values())) if localedata.exists(lang) else frozenset()
