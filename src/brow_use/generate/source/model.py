"""The parsed form of a source file, for merging and for `verify`. Positions are in bytes."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from brow_use.generate.code.chain import Chain
from brow_use.model.errors import BrowUseError

Span = tuple[int, int]
Edit = tuple[Span, str]
_Syntax = TypeVar("_Syntax")

_PLURAL_NAME = re.compile(r"(^rows|Rows|_rows|[Rr]adios|[Cc]heckboxes)_?\d*$")
_MARKER = re.compile(r"(?<!\S)@(screen|component) (\S+?)(?=\s|\*/|\"\"\"|$)")


class SourceError(BrowUseError):
    """A file does not parse."""


class OpaqueError(Exception):
    """An expression needs more than literals and parameters."""


PLURAL_USE = re.compile(
    rb"\s*\.\s*(count|all|all_?inner_?texts|all_?text_?contents|evaluate_?all)\s*[(<]|\s*\)\s*\.to_?have_?count\(",
    re.IGNORECASE,
)
"""The calls that follow a locator which is meant to find several elements."""


@dataclass(frozen=True)
class LocatorExpression:
    span: Span
    line: int
    chain: Chain | None
    """The parsed chain, or None if the expression has more than literals and parameters."""
    is_first: bool = True
    """Whether the locator is used before anything is done to the page."""
    is_plural: bool = False
    """Whether the locator is counted, listed or named like `rows`, and so is meant to find several elements."""


@dataclass
class ClassMember:
    name: str
    span: Span
    lines: Span
    """The member's whole lines, with the comments above and beside it."""
    line: int
    digest: str
    """A digest of the member's tokens other than its name, which a formatter does not change."""
    comments: str
    is_field: bool
    params: list[str] = field(default_factory=list)
    value: LocatorExpression | None = None
    """The member's locator, if the member is one or only returns one."""
    inner: list[LocatorExpression] = field(default_factory=list)
    uses: frozenset[str] = frozenset()
    page: str = ""
    """The expression by which the member's code refers to the page."""
    built: str = ""
    """The class of the component that it holds."""
    returned: str = ""
    """The class of which its last statement returns a new object."""

    def add(self, found: LocatorExpression, *, alone: bool) -> None:
        """Adds a locator expression. `alone` means that it is the member's whole value."""
        found = replace(found, is_plural=True) if _PLURAL_NAME.search(self.name) else found
        if alone:
            self.value = found
        else:
            self.inner.append(found)


@dataclass
class SourceClass:
    name: str
    span: Span
    marker: str
    members: list[ClassMember]
    indent: str
    fields_end: int | None
    """The position at which to insert a field, or None if the page is not known early enough for one."""
    methods_end: int

    def member(self, name: str) -> ClassMember | None:
        return next((member for member in self.members if member.name == name), None)


@dataclass(frozen=True)
class Import:
    names: tuple[str, ...]
    module: str
    """The imported module, which is `.page` for Python's `from . import page`."""
    lines: Span
    text: str
    """An import statement for the first name alone."""
    is_alone: bool = True
    """Whether the statement imports nothing else."""


@dataclass
class ParsedSource:
    data: bytes
    classes: list[SourceClass]
    imports: list[Import]
    imports_end: int
    declared: dict[str, Span]
    """The top-level declarations by name, including classes."""
    uses: frozenset[str]
    """The identifiers outside the imports."""
    statements: list[ClassMember] = field(default_factory=list)
    """The top-level functions and constants, and the calls that declare a test, which are named by its title."""

    def text(self, span: Span) -> str:
        return self.data[span[0] : span[1]].decode()


def plain_chain(read: Callable[[_Syntax, list[str]], Chain], expression: _Syntax, params: list[str]) -> Chain | None:
    """Returns the chain that `read` parses from the expression, or None if it has more than literals and parameters."""
    try:
        return read(expression, params)
    except OpaqueError:
        return None


def digest_of(tokens: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(tokens).encode("utf-8", "replace")).hexdigest()[:12]


def marker_in(comment: str) -> str:
    found = _MARKER.search(comment)
    return f"{found[1]} {found[2]}" if found else ""


def whole_lines(data: bytes, start: int, end: int) -> Span:
    """Widens a span to whole lines, where those hold nothing else."""
    first = data.rfind(b"\n", 0, start) + 1
    last = data.find(b"\n", end) + 1 or len(data)
    return start if data[first:start].strip() else first, end if data[end:last].strip() else last


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Applies the edits. Insertions at one position keep their order."""
    pieces, position = [], 0
    for (start, end), text in sorted(edits, key=lambda edit: edit[0]):
        pieces += [data[position:start], text.encode()]
        position = max(position, end)
    return b"".join([*pieces, data[position:]])
