"""Keeps page text from passing for a ref, a control or a line of ours."""

import re

from brow_use.model.tree import CONTROL_ROLES

OPEN, CLOSE = "<page>", "</page>"

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff\U000e0000-\U000e007f]")
_FORGERY = re.compile(r"(?<=@)(?=e\d)|(?<=<)(?=\s*/?\s*page\s*>)", re.IGNORECASE)
_CONTROL = re.compile(rf"\b({'|'.join(sorted(CONTROL_ROLES))}|clickable|dialog) \"")


def defuse(text: str) -> str:
    """Text that may keep its line breaks, inside a fence."""
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text)
    return _FORGERY.sub(r"\\", text) if "@" in text or "<" in text else text


def plain(text: str) -> str:
    """Text on one line."""
    text = " ".join(defuse(text).split())
    return _CONTROL.sub(r'\1 \\"', text) if '"' in text else text


def quoted(text: str, limit: int = 0) -> str:
    """Text in quotes that it cannot end. Line breaks show as \\n."""
    if limit and len(text) > limit:
        text = text[:limit] + "…"
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + defuse("\\n".join(escaped.splitlines())) + '"'


def fenced(text: str) -> str:
    """Marks text that is already defused as the page's own."""
    return f"{OPEN}\n{text}\n{CLOSE}"


def counted(count: int, noun: str) -> str:
    """`1 class`, `2 classes`."""
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
