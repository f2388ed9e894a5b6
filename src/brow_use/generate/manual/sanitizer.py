"""Rebuilds HTML from the elements and attributes that a Markdown preview shows, so that nothing in it can run."""

import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

Attributes = dict[str, str]

_KEPT = frozenset(
    """a abbr b blockquote br caption center cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6
    hr i img input ins kbd li mark ol p picture pre q rp rt ruby s samp small span strike strong sub summary sup table
    tbody td tfoot th thead time tr tt u ul var wbr""".split()
)
_LEFT_OUT = frozenset("audio base embed form iframe link math meta object script style svg video".split())
_VOID = frozenset("base br embed hr img input link meta wbr".split())
_ATTRIBUTES = frozenset("align alt checked colspan dir height lang open rowspan start title width".split())
_CLASSES = re.compile(r"tree|task-list-item|markdown-alert( markdown-alert-[a-z]+|-title)")
_ALIGNMENT = re.compile(r"text-align: ?(left|center|right);?")


class Sanitizer(HTMLParser):
    """Drops comments, and shows an unknown tag such as `<your name>` as text.

    No URL or id is copied. `resolve` gets each element's attributes and returns those to add, or markup for its place.
    """

    def __init__(self, resolve: Callable[[str, Attributes], Attributes | str]) -> None:
        super().__init__()
        self.left_out: list[str] = []
        self._resolve = resolve
        self._parts: list[str] = []
        self._open: list[str] = []
        self._skipping = ""

    def clean(self, html: str) -> str:
        self.feed(html)
        self.close()
        return "".join([*self._parts, *(f"</{tag}>" for tag in reversed(self._open))])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._skipping or tag == "source":
            return
        if tag in _LEFT_OUT or (tag == "input" and given.get("type") != "checkbox"):
            self.left_out.append(tag)
            self._skipping = "" if tag in _VOID else tag
        elif tag not in _KEPT:
            self.handle_data(self.get_starttag_text() or "")
        elif isinstance(resolved := self._resolve(tag, given), str):
            self._parts.append(resolved)
        else:
            pairs = (_harmless(tag, given) | resolved).items()
            self._parts += [f"<{tag}", *(f' {name}="{escape(value)}"' for name, value in pairs), ">"]
            if tag not in _VOID:
                self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            # An element that is never closed ends with the block around it.
            if tag != self._skipping and tag not in self._open:
                return
            self._skipping = ""
        while tag in self._open:
            self._parts.append(f"</{(closed := self._open.pop())}>")
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._parts.append(escape(data, quote=False))


def _harmless(tag: str, given: Attributes) -> Attributes:
    kept = {name: value for name, value in given.items() if name in _ATTRIBUTES}
    if _CLASSES.fullmatch(given.get("class", "")):
        kept["class"] = given["class"]
    if aligned := _ALIGNMENT.fullmatch(given.get("style", "")):  # The viewer allows no inline style.
        kept["align"] = aligned[1]
    return kept | {"type": "checkbox", "disabled": ""} if tag == "input" else kept
