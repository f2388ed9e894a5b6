"""Removes the text that the `blur` setting hides in screenshots from what is written about a run."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from pydantic import BaseModel

from brow_use.text.labels import HIDDEN

BLURRED_FOLDER = ".blurred"
"""The folder in a run's results with a copy of each file without its blurred columns, and a list of their values."""
BLURRED_VALUES = "values.json"

T = TypeVar("T")

_WORD = re.compile(r"%[0-9A-F]{2}|\\[nrt]|([^\W_]+)")
# These fields join records to each other or hold words of ours. None of them is shown as the app's text.
_KEYS = frozenset(
    """id screen_id parent_id start_screen_id session_id source target control_id role kind action evidence region
    states input_type submits form ref screenshot timestamp started_at command method resource_type locators
    private also_on resource_id source_id control_ids search list details create edit others""".split()
)


def is_distinctive(text: str) -> bool:
    """Tells whether the text is hidden on every screen. "Name" and "12" are hidden only where they were blurred."""
    words = _words(text)
    return len("".join(words)) >= 6 and (len(words) > 1 or any(character.isdigit() for character in text))


class Redactor:
    """Hides texts by their words, in any case and with any separator: "Aisha Khan" also hides `/people/aisha-khan`."""

    def __init__(self, texts: Iterable[str] = (), under: "Redactor | None" = None) -> None:
        self._under = under
        self._phrases = {words for text in texts if (words := _words(text))}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._phrases:
            self._lengths[words[0]].add(len(words))

    def __bool__(self) -> bool:
        return bool(self._phrases or self._under)

    def text(self, text: str) -> str:
        if self._under:
            text = self._under.text(text)
        if not self._phrases:
            return text
        found = [match for match in _WORD.finditer(text) if match[1]]
        words = tuple(match[1].casefold() for match in found)
        parts, position, index = [], 0, 0
        while index < len(words):
            lengths = (n for n in self._lengths.get(words[index], ()) if words[index : index + n] in self._phrases)
            length = min(max(lengths, default=0), len(words) - index)
            if length:
                parts += [text[position : found[index].start()], HIDDEN]
                position = found[index + length - 1].end()
            index += length or 1
        return "".join(parts) + text[position:]

    def over(self, value: T) -> T:
        """Returns a copy of a record, or of a list of records, with all its text redacted."""
        if not self:
            return value
        veiled: object = value
        if isinstance(value, str):
            veiled = self.text(value)
        elif isinstance(value, list | tuple):
            veiled = type(value)(self.over(item) for item in value)
        elif isinstance(value, BaseModel):
            kept = _KEYS | {"via"} if hasattr(value, "locators") else _KEYS
            changes = {name: self.over(old) for name, old in value if name not in kept or isinstance(old, BaseModel)}
            veiled = value.model_copy(update=changes)
        assert isinstance(veiled, type(value))
        return veiled


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(text) if word)
