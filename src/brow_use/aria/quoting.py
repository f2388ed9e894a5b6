"""Escapes page text, so that it cannot be mistaken for a ref, a control or a line that brow-use wrote."""

import re

from brow_use.model.tree import CONTROL_ROLES

OPEN, CLOSE = "<page>", "</page>"

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff\U000e0000-\U000e007f]")
_FORGERY = re.compile(r"(?<=@)(?=e\d)|(?<=<)(?=\s*/?\s*page\s*>)", re.IGNORECASE)
_CONTROL = re.compile(rf"\b({'|'.join(sorted(CONTROL_ROLES))}|clickable|dialog) \"")


def defuse(text: str) -> str:
    """Removes invisible characters, and escapes what looks like a ref or a `<page>` tag. Line breaks stay."""
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text)
    return _FORGERY.sub(r"\\", text) if "@" in text or "<" in text else text


def plain(text: str) -> str:
    """Returns the escaped text on one line."""
    text = " ".join(defuse(text).split())
    return _CONTROL.sub(r'\1 \\"', text) if '"' in text else text


def quoted(text: str, limit: int = 0) -> str:
    """Returns the text in double quotes, with its own quotes and line breaks escaped."""
    if limit and len(text) > limit:
        text = text[:limit] + "…"
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + defuse("\\n".join(escaped.splitlines())) + '"'


def fenced(text: str) -> str:
    """Wraps text that is already escaped in `<page>` tags, which mark it as the page's own."""
    return f"{OPEN}\n{text}\n{CLOSE}"


def counted(count: int, noun: str) -> str:
    """Returns a count with its noun, as in `1 class` and `2 classes`."""
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
