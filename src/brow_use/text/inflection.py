"""The singular of English nouns, from LemmInflect's dictionary."""

import re
from functools import lru_cache

_LAST_WORD = re.compile(r"[A-Z]*[^\W\d_A-Z]+$")
_SHORTEST_PLURAL = 4


@lru_cache(maxsize=8192)
def singular(text: str) -> str:
    """Puts the last word in the singular, and keeps its capitals: "Work orders" gives "Work order"."""
    found = _LAST_WORD.search(text)
    if found is None or len(text) < _SHORTEST_PLURAL:
        return text
    word = found[0]
    if word[:2].isupper():
        return text.removesuffix("s") if not word.endswith(("ss", "us")) else text
    lemma = _lemma(word.lower())
    same = word[: len(lemma)]
    return text[: found.start()] + (same if same.lower() == lemma else word[0] + lemma[1:])


def plural(text: str) -> str:
    """Puts the last word in the plural: "Category" gives "Categories"."""
    from lemminflect import getInflection  # type: ignore[import-untyped]

    before, space, word = text.rpartition(" ")
    return before + space + str(getInflection(word, "NNS")[0])


def is_plural(text: str) -> bool:
    """Tells whether the last word is a plural."""
    return singular(text) != text


def load_dictionary() -> None:
    """Takes the third of a second that the first look-up would."""
    _lemmas("word")


def parts_of_speech(word: str) -> set[str]:
    """Returns what the word can be as it stands: "copy" is a NOUN and a VERB, and "copied" neither."""
    return {kind for kind, lemmas in _lemmas(word).items() if word in lemmas}


def is_english_word(word: str) -> bool:
    return bool(_lemmas(word))


@lru_cache(maxsize=8192)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))


def _lemma(word: str) -> str:
    lemmas = _lemmas(word).get("NOUN", ())
    if lemmas:
        # To an app, "media" and "data" are no plurals of "medium" and "datum".
        return word if word in lemmas and not word.endswith("s") else lemmas[0]
    # The dictionary lacks the trade's own nouns, such as "webhooks" and "repos", whose plurals are regular.
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=\w\w[^sui])s$", "", re.sub(r"ies$", "y", word))
