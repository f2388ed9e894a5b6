"""Changes one value in JSON, which may have comments and trailing commas, and leaves every other character alone."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(_STRING + r"|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[}\]])")
_BETWEEN = re.compile(r"[\s:,]*")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    name: str
    start: int
    value: int
    end: int


def loads(text: str) -> Any:
    return json.loads(_blanked(_LAST_COMMA, _blanked(_COMMENT, text)))


def changed(text: str, key: Sequence[str], value: str | None) -> str:
    """Sets the value at `key`. None removes it, with each object that this leaves empty."""
    plain = _blanked(_COMMENT, text)
    opening = plain.index("{")
    for depth, name in enumerate(key, 1):
        members = _members(plain, opening)
        member = next((each for each in reversed(members) if each.name == name), None)  # The last one counts.
        if member is None:
            return text if value is None else _added(text, plain, opening, members, name, _nested(key[depth:], value))
        if depth < len(key):
            opening = member.value
    assert member
    if value is not None:
        return text[: member.value] + json.dumps(value, ensure_ascii=False) + text[member.end :]
    if text[member.value] == "{" and text[member.start : member.end] != plain[member.start : member.end]:
        return text  # The emptied object has a comment.
    text = _removed(text, plain, member)
    if rest := re.match(r"\s*\}", text[opening + 1 :]):
        text = text[: opening + 1] + text[opening + rest.end() :]
        return changed(text, key[:-1], None) if key[:-1] else text
    return text


def _nested(key: Sequence[str], value: str) -> object:
    return {key[0]: _nested(key[1:], value)} if key else value


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Puts spaces in place of the matches outside strings, so that offsets and line numbers stay the same."""
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def _next(plain: str, at: int) -> int:
    between = _BETWEEN.match(plain, at)
    assert between
    return between.end()


def _members(plain: str, opening: int) -> list[_Member]:
    strict, members, at = _blanked(_LAST_COMMA, plain), [], opening + 1
    while strict[at := _next(strict, at)] != "}":
        name, name_end = _decode(strict, at)
        value = _next(strict, name_end)
        members.append(_Member(name, at, value, _decode(strict, value)[1]))
        at = members[-1].end
    return members


def _added(text: str, plain: str, opening: int, members: list[_Member], name: str, value: object) -> str:
    """Adds a last member, laid out like its neighbours."""
    last = members[-1].end if members else opening + 1
    closing = _next(plain, last)
    end = len(text[:closing].rstrip())
    if line_end := re.search(r"\r?\n", text[end:closing]):
        end += line_end.start()
    has_comma = "," in plain[last:closing]
    if members and "\n" not in text[opening:closing]:
        added, tail = " " + json.dumps({name: value}, ensure_ascii=False)[1:-1], text[end:]
    else:
        step = next(iter(re.findall(r'\n([ \t]+)"', plain)), "  ")
        margin = "\n" + re.findall(r"^[ \t]*", text[: opening + 1], re.MULTILINE)[-1]
        added = json.dumps({name: value}, ensure_ascii=False, indent=step)[1:-2].replace("\n", margin)
        tail = text[end:] if line_end else margin + text[closing:]
    before, after = ("", ",") if has_comma else ("," if members else "", "")
    return text[:last] + before + text[last:end] + added + after + tail


def _removed(text: str, plain: str, member: _Member) -> str:
    head, tail = text[: member.start].rstrip(" \t"), text[member.end :]
    if "," in (following := plain[member.end : _next(plain, member.end)]):
        tail = tail[: following.index(",")] + tail[following.index(",") + 1 :]
    elif (preceding := plain[: member.start].rstrip()).endswith(","):
        head = head[: len(preceding) - 1] + head[len(preceding) :]
    return (head.removesuffix("\n") if tail.lstrip(" \t").startswith("\n") else head) + tail
