"""Finds known secrets in a text, however they were escaped or encoded."""

import base64
import json
import re
from collections.abc import Iterable
from functools import cached_property
from html.entities import codepoint2name
from urllib.parse import quote

_NEVER_ESCAPED = re.compile(r"[A-Za-z0-9_.-]+")
_SHORT_ESCAPES = {"\n": "n", "\r": "r", "\t": "t", "\b": "b", "\f": "f"}
# A text that holds an anchor of _GRAM + _STRIDE - 1 characters has one of its grams at a multiple of _STRIDE.
_GRAM, _STRIDE = 8, 12
_FEW = 48
_VALUE_STARTS = r"(?:(?<![\w-])(?<!\w )|(?<=%[0-9A-F]{2})|(?<=\\[nrt])|(?<=\\u00[0-9a-f]{2}))"
_VALUE_ENDS = r"(?![\w-]| \w)"


class SecretSpelling:
    """One spelling of a value, in which each character may also stand escaped."""

    def __init__(self, text: str, label: str, *, is_whole: bool = False) -> None:
        """With `is_whole`, the spelling does not match inside a longer word or a sentence."""
        self.text, self.label, self.anchor, self._is_whole = text, label, anchor_of(text), is_whole

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        spelt = "".join(map(_escapes_of, self.text))
        return re.compile(f"{_VALUE_STARTS}{spelt}{_VALUE_ENDS}" if self._is_whole else spelt)

    def replace(self, text: str) -> str:
        if self._is_whole:
            return self._pattern.sub(lambda _: self.label, text)
        if "\\" not in self.text:
            text = text.replace(self.text, self.label)
        if self.anchor != self.text and self.anchor in text:
            text = self._pattern.sub(lambda _: self.label, text)
        return text


def anchor_of(text: str) -> str:
    """Returns the longest part of the text that no escaping changes."""
    return str(max(_NEVER_ESCAPED.findall(text), key=len, default=""))


def spellings_for(value: str, label: str, *, is_whole: bool = False) -> list[SecretSpelling]:
    data = value.encode("utf-8", "replace")
    texts = [value]
    for shift in range(3):
        # Only these characters are the same whatever comes before and after the value.
        core = base64.b64encode(bytes(shift) + data).decode()[(shift * 8 + 5) // 6 : (shift + len(data)) * 8 // 6]
        texts += [core, core.replace("+", "-").replace("/", "_")]
    return [SecretSpelling(text, label, is_whole=is_whole and text == value) for text in dict.fromkeys(texts)]


def _escapes_of(character: str) -> str:
    if _NEVER_ESCAPED.match(character):
        return re.escape(character)
    code, slashes = ord(character), r"(?:\\|%5[Cc]){1,7}"
    percent = quote(character, safe="", errors="replace") if code > 127 else f"%{code:02X}"
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    entities = [f"#0*{code}", f"#x0*{code:x}", *([codepoint2name[code]] if code in codepoint2name else [])]
    entities += ["apos"] if character == "'" else []
    coded = [
        percent.replace("%", "%(?:25)?"),
        "".join(f"{slashes}u{unit}" for unit in units),
        f"{slashes}x{code:02x}",
        f"&(?:amp;)?(?:{'|'.join(entities)});",
    ]
    choices = [f"(?i:{'|'.join(coded)})"]
    if character == "\\":
        choices[:0] = [r"\\{4}", r"\\{2}", "%5[Cc]%5[Cc]"]
    elif character in "\"'/" or character in _SHORT_ESCAPES:
        choices.append(f"{slashes}(?:{_SHORT_ESCAPES.get(character, character)}|(?i:{percent}))")
    elif character == " ":
        choices += [r"\+", "%2B"]
    return f"(?:{'|'.join(choices)}|{re.escape(character)})"


class SecretReplacer:
    """Replaces many spellings. With thousands, as when a cookie changes on each response, it samples the text first."""

    def __init__(self, spellings: Iterable[SecretSpelling]) -> None:
        # The longest first, since one value may contain another.
        self._spellings = sorted(spellings, key=lambda spelling: -len(spelling.text))
        self._always: list[int] = []
        self._by_gram: dict[str, list[int]] = {}
        for number, spelling in enumerate(self._spellings):
            # Tokens of one kind start alike, and differ at the end.
            tail = spelling.anchor[-(_GRAM + _STRIDE - 1) :]
            if len(self._spellings) <= _FEW or len(tail) < _GRAM + _STRIDE - 1:
                self._always.append(number)
            else:
                for start in range(_STRIDE):
                    self._by_gram.setdefault(tail[start : start + _GRAM], []).append(number)

    def replace(self, text: str) -> str:
        """Replaces each secret in the text. If the text is valid JSON, so is the result."""
        masked = self._replace(text)
        if masked != text and text.lstrip()[:1] in ("{", "[", '"') and not _is_json(masked) and _is_json(text):
            # A value was a number, or seemed to begin inside an escape.
            return re.sub(r'"(?:[^"\\]|\\.)*+"|-?\d[\d.eE+-]*', self._replace_token, text)
        return masked

    def _replace_token(self, token: re.Match[str]) -> str:
        plain = json.loads(token[0]) if token[0].startswith('"') else token[0]
        masked = self._replace(plain)
        return token[0] if masked == plain else json.dumps(masked)

    def _replace(self, text: str) -> str:
        numbers = self._always
        if self._by_gram:
            grams = {text[start : start + _GRAM] for start in range(0, len(text), _STRIDE)}
            numbers = sorted({*numbers, *(n for gram in self._by_gram.keys() & grams for n in self._by_gram[gram])})
        for number in numbers:
            spelling = self._spellings[number]
            if spelling.anchor in text:
                text = spelling.replace(text)
        return text


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
