"""Fills in `{name}` and `{name[key]}` in a step's text, with each value escaped for its place."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from brow_use.playbook import escapes
from brow_use.workspace.secrets import PLACEHOLDER

Place = Literal["text", "url", "selector", "header", "body"]

_NAME = r"[^\W\d][\w-]*(?:\[[^\[\]{}]*\])*"
_SLOT = re.compile(rf"\{{(?P<literal>\{{{_NAME}\}})\}}|\{{secret:(?P<secret>\w+)\}}|\{{(?P<name>{_NAME})\}}")
_HOLE = "\0"
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_REGEX = r"(?<==)/(?:[^/\\]|\\.)*/"
_PART = re.compile(rf"(?:{_QUOTED}|(?!>>).)+|>>", re.DOTALL)
_TOKEN = re.compile(rf"{_QUOTED}|{_REGEX}|.", re.DOTALL)


@dataclass(frozen=True)
class Slot:
    name: str
    keys: tuple[str, ...] = ()
    is_secret: bool = False
    escape: Callable[[Any], str] = escapes.as_text

    def __str__(self) -> str:
        return f"{{secret:{self.name}}}" if self.is_secret else f"{{{self.name}{''.join(f'[{k}]' for k in self.keys)}}}"


Piece = str | Slot


def literal(text: str) -> str:
    """Escapes the text so that no part of it is taken for a variable."""
    return re.sub(rf"\{{{_NAME}\}}", r"{\g<0>}", text)


def parse(text: str, place: Place = "text") -> list[Piece]:
    """Splits the text into literals and variables. `{{name}}` is the text `{name}`, and other braces are literal."""
    slots: list[Slot] = []

    def hollow(match: re.Match[str]) -> str:
        if match["literal"]:
            return match["literal"]
        name, *keys = re.findall(r"[^\[\]]+", match["name"] or match["secret"])
        slots.append(Slot(name, tuple(key.strip("\"' ") for key in keys), is_secret=bool(match["secret"])))
        return _HOLE

    hollowed = _SLOT.sub(hollow, text.replace(_HOLE, ""))
    pieces: list[Piece] = []
    waiting = iter(slots)
    for segment, escape in _segments(hollowed, place if slots else "text"):
        for index, between in enumerate(segment.split(_HOLE)):
            if index:
                slot = next(waiting)
                pieces.append(Slot(slot.name, slot.keys, slot.is_secret, escape))
            if between and pieces and isinstance(pieces[-1], str):
                pieces[-1] += between
            elif between:
                pieces.append(between)
    return pieces


def slots_in(text: str) -> list[Slot]:
    return [piece for piece in parse(text) if isinstance(piece, Slot)]


def only_slot(text: str) -> Slot | None:
    """Returns the variable if the text consists of one variable alone."""
    pieces = parse(text)
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Slot) and not pieces[0].is_secret else None


def list_slot(items: str) -> Slot | None:
    """Returns the variable that `items` names. `sites`, `answer[sites]` and `{sites}` all name one."""
    return only_slot(items.strip()) or only_slot(f"{{{items.strip()}}}")


class Scope:
    """The variables of a running playbook. Raises ValueError for a value that cannot stand where it is put."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = dict(values)
        self._foreign: set[str] = set()

    def set(self, name: str, value: Any, *, is_foreign: bool = True) -> None:
        """Sets a variable. A foreign value comes from the app, and must not be able to name a secret."""
        self.values[name] = value
        self._foreign = self._foreign | {name} if is_foreign else self._foreign - {name}

    def is_foreign(self, name: str) -> bool:
        return name in self._foreign

    def value(self, slot: Slot) -> Any:
        if slot.name not in self.values:
            raise ValueError(f"{slot} has no value, since the step that sets it failed or never ran")
        try:
            return escapes.part(self.values[slot.name], *slot.keys)
        except ValueError as error:
            raise ValueError(f"{slot} has no value: {error}") from None

    def fill(self, text: str, place: Place = "text", reveal: Callable[[str], str] | None = None) -> str:
        """Fills in the variables. Secrets stay placeholders for the driver, unless `reveal` is given."""
        own, parts = 0, []
        for piece in parse(text, place):
            if isinstance(piece, str):
                parts.append(piece)
                continue
            value = str(piece) if piece.is_secret else self.value(piece)
            is_own = isinstance(value, str) and (piece.is_secret or piece.name not in self._foreign)
            if is_own and PLACEHOLDER.search(value) and reveal:
                parts.append(piece.escape(reveal(value)))
            elif is_own and PLACEHOLDER.search(value):
                bits = re.split(r"(\{secret:\w+\})", value)
                parts += [bit if index % 2 else piece.escape(bit) for index, bit in enumerate(bits) if bit]
                own += len(bits) // 2
            else:
                parts.append(piece.escape(value))
        filled = "".join(parts)
        if len(PLACEHOLDER.findall(filled)) > own:
            raise ValueError("a value from the app names a secret, which only the playbook may do")
        return filled

    def fill_data(self, data: Any, reveal: Callable[[str], str] | None = None) -> Any:
        """Fills in nested data. A text that is one variable alone becomes its value, whatever its type."""
        if isinstance(data, dict):
            return {self.fill(key): self.fill_data(value, reveal) for key, value in data.items()}
        if isinstance(data, list):
            return [self.fill_data(item, reveal) for item in data]
        if not isinstance(data, str):
            return data
        filled, slot = self.fill(data, "text", reveal), only_slot(data)
        return filled if slot is None or isinstance(self.value(slot), str) else self.value(slot)


_Segments = Iterator[tuple[str, Callable[[Any], str]]]


def _url(text: str) -> _Segments:
    """Splits a URL into parts by their escaping. A variable at its start is a whole URL or the beginning of one."""
    start = re.match(rf"{_HOLE}|\w+://[^/?#]*|", text)
    assert start
    path, mark, query = text[start.end() :].partition("?")
    yield start[0], escapes.as_text if start[0] == _HOLE else escapes.in_host
    yield path, escapes.in_path
    yield mark + query, escapes.in_query


def _body(text: str) -> _Segments:
    if text == _HOLE:
        yield text, escapes.as_text
    elif text.lstrip()[:1] in "{[":
        for token in re.findall(r'"(?:[^"\\]|\\.)*"|.', text, re.DOTALL):
            yield token, escapes.as_json if token == _HOLE else escapes.in_json
    elif text.lstrip().startswith("<"):
        yield text, escapes.in_xml
    elif re.match(rf"[\w.\[\]%{_HOLE}-]+=", text):
        yield text, escapes.in_query
    else:  # GraphQL, for one, writes its strings as JSON does.
        for position, token in enumerate(re.split(r'("(?:[^"\\]|\\.)*")', text)):
            yield token, escapes.in_json if position % 2 else escapes.as_text


def _selector(text: str) -> _Segments:
    if text.strip() == _HOLE:
        yield text, escapes.as_text
        return
    for part in _PART.findall(text):
        loose = re.fullmatch(r"(\s*)text\s*=\s*([^\"'/\s].*?)(\s*)", part, re.DOTALL)
        if _HOLE not in part:
            yield part, escapes.as_text
        elif loose:
            # Unquoted text has no escapes. As a pattern it means the same: any part of the text, in any case.
            words = [
                _HOLE.join(escapes.in_regex(bit) if bit else "" for bit in w.split(_HOLE)) for w in loose[2].split()
            ]
            yield f"{loose[1]}text=/" + r"\s+".join(words) + f"/i{loose[3]}", escapes.in_regex
        elif re.match(r"\s*(xpath=|\(*//|\.\.)", part):
            yield re.sub(r""""[^"]*"|'[^']*'""", _concatenated, part), escapes.as_xpath
        elif re.match(r"\s*internal:(has|has-not|and|or)=", part):  # A selector inside a JSON string.
            for position, token in enumerate(re.split(r'(?<!\\)(\\".*?(?<!\\)\\")', part)):
                yield token, escapes.in_inner_quotes if position % 2 else escapes.in_inner_css
        else:
            by_opening = {'"': escapes.in_quotes, "'": escapes.in_single_quotes, "/": escapes.in_regex}
            for token in _TOKEN.findall(part):
                yield token, by_opening[token[0]] if len(token) > 1 else escapes.in_css


def _concatenated(string: re.Match[str]) -> str:
    """Rewrites an XPath string that holds a variable as `concat(…)`, since XPath has no escapes."""
    quote, text = string[0][0], string[0]
    return "concat(" + text.replace(_HOLE, f"{quote}, {_HOLE}, {quote}") + ")" if _HOLE in text else text


def _segments(text: str, place: Place) -> _Segments:
    if place in ("text", "header"):
        yield text, escapes.in_header if place == "header" else escapes.as_text
    else:
        yield from {"url": _url, "selector": _selector, "body": _body}[place](text)
