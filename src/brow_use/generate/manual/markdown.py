"""Escapes page text for Markdown, and names files and anchors."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from brow_use.generate.code.words import first_free
from brow_use.text.labels import one_line

# Besides CommonMark's own: a table's pipes, and what GitHub would strike out, typeset or turn into a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$]|^#|#(?=#*$)|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|:(?=//)|(?<=www)\.|@|!$")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_IN_ANCHORS = ("L", "M", "Nd", "Nl", "Pc")
"""The Unicode categories that GitHub keeps in an anchor. The vowels of Hindi and Thai are marks."""
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def escape(text: str, limit: int = 0) -> str:
    """Escapes text for use in a paragraph, a heading, a link's text or a table's cell."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(text, limit))
    return _BLOCK_START.sub(r"\1\\", escaped)


def bold(text: str, limit: int = 80) -> str:
    """Formats one of the app's own labels in bold."""
    return f"**{escape(text, limit) or '…'}**"


def address(url: str) -> str:
    """Formats a URL as code, so that it does not become a link."""
    return "`" + re.sub(r"[`|<>\s]", lambda match: quote(match[0]), one_line(url)) + "`"


def closed_up(text: str) -> str:
    """Drops the space that a link or a piece of code leaves before a comma or a full stop."""
    return re.sub(r" (?=[.,]( |$))", "", text)


def mermaid_label(text: str) -> str:
    """Escapes text for a Mermaid label in double quotes. The result is never empty, which Mermaid refuses."""
    return re.sub(r"[^\w ,.'/-]|_", lambda match: f"#{ord(match[0])};", one_line(text, 60) or "…")


def series(items: Sequence[str], last: str = "and", most: int = 0) -> str:
    """Joins items as `a, b and c`. Beyond `most` items, it says how many more there are."""
    if most and len(items) > most + 1:
        return f"{', '.join(items[:most])} {last} {len(items) - most} more"
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def slug(text: str, fallback: str) -> str:
    """Turns text into a file name that is valid on any system."""
    words = "".join(c if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc") else " " for c in text.casefold())
    stem = "-".join(word for word in words.split() if any(map(str.isalnum, word)))[:60].strip("-") or fallback
    return f"{stem}-{fallback}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def unique(stem: str, taken: set[str]) -> str:
    """Returns `stem`, numbered if it is taken, and adds the result to `taken`."""
    free = first_free([stem], taken, "-")
    taken.add(free)
    return free


def anchors(headings: Iterable[str]) -> list[str]:
    """Returns the anchors that GitHub and most editors give these headings of one file."""
    seen: Counter[str] = Counter()
    found: dict[str, None] = {}
    for heading in headings:
        kept = (c for c in heading.lower() if c in " -" or unicodedata.category(c).startswith(_IN_ANCHORS))
        anchor = stem = "".join(kept).replace(" ", "-")
        while anchor in found:
            seen[stem] += 1
            anchor = f"{stem}-{seen[stem]}"
        found[anchor] = None
    return list(found)
