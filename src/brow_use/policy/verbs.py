"""Tells from a dictionary whether a word can be a command, for the many verbs that no list of ours holds."""

import re
from enum import Enum, auto
from functools import lru_cache


class WordClass(Enum):
    VERB = auto()
    """It can only be an English imperative: "escalate", "unflag"."""
    EITHER = auto()
    """It is an English imperative and also a noun or an adjective: "refund", "invoice"."""
    NO_VERB = auto()
    """It is English, and no imperative: "history", "items", "billing"."""
    UNKNOWN = auto()


# The endings of infinitives, with which menus in German and in the Romance and Slavic languages word their commands.
_INFINITIVE = re.compile(r"\w{3}(ieren|eren|ar|er|ir|are|ire|ть|ти|ться|ovat|uj)$")
# The dictionary knows these only as verbs, but software has made nouns of them.
_ALSO_NOUNS = frozenset("commit deploy build install merge invite compute compare embed redirect connect".split())


@lru_cache(maxsize=4096)
def class_of(word: str) -> WordClass:
    """Tells whether a lower-case word is an English verb, may be one, or is none."""
    if not (word.isascii() and word.isalpha()):
        return WordClass.UNKNOWN
    from lemminflect import getAllLemmas  # type: ignore[import-untyped]

    if lemmas := getAllLemmas(word):
        # "Found" and "left" are far more often forms of other verbs.
        if lemmas.get("VERB", ("",))[0] != word:
            return WordClass.NO_VERB
        return WordClass.VERB if len(lemmas) == 1 and word not in _ALSO_NOUNS else WordClass.EITHER
    stem = re.sub(r"^(un|re|de)(?=\w{3})", "", word)
    is_derived = stem != word and stem in getAllLemmas(stem).get("VERB", ())
    return WordClass.VERB if is_derived or re.search(r"\w{3}(ize|ify)$", word) else WordClass.UNKNOWN


def is_participle(word: str) -> bool:
    """Tells whether the word is a past participle, such as "done" or "won", which a link may use to set a state."""
    if class_of(word) is not WordClass.NO_VERB or word.endswith(("s", "ing")):
        return False
    from lemminflect import getAllLemmas

    return "VERB" in getAllLemmas(word) and "NOUN" not in getAllLemmas(word)


def may_be_infinitive(word: str) -> bool:
    """Tells whether a word that is not English has the ending of an infinitive."""
    return class_of(word) is WordClass.UNKNOWN and bool(_INFINITIVE.search(word))
