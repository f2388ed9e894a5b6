"""A Playwright expression that belongs to no language: written as TypeScript or Python, read back, and run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from brow_use.model.control import Locator, Query
from brow_use.text.numbers import number_pattern

LOCATING = frozenset(
    "getByRole getByLabel getByPlaceholder getByText getByTestId getByTitle getByAltText locator frameLocator "
    "contentFrame filter first last nth and or visible describe".split()
)

_GETTERS = {"label": "getByLabel", "placeholder": "getByPlaceholder", "text": "getByText"}


@dataclass(frozen=True)
class Regex:
    source: str
    flags: str = ""


@dataclass(frozen=True)
class Param:
    name: str
    """The name, in camelCase if it is to be printed, or as it was spelled if it was read from code."""
    encode: str = ""
    """How to URL-encode the value: as a `segment`, as a `path`, or not at all."""


@dataclass(frozen=True)
class StringTemplate:
    parts: tuple[str | Param, ...]


@dataclass(frozen=True)
class MethodCall:
    method: str
    """The method's name in TypeScript."""
    args: tuple["Value", ...] = ()
    options: tuple[tuple[str, "Value"], ...] = ()


@dataclass(frozen=True)
class Chain:
    calls: tuple[MethodCall, ...] = ()
    start: MethodCall | None = None
    """The member of a page object that the chain starts from, or None if it starts from the page."""
    owner: str | None = None
    """The class of that member, if it is not the current class."""

    def then(self, method: str, *args: "Value", **options: "Value") -> "Chain":
        return replace(self, calls=(*self.calls, MethodCall(method, args, tuple(options.items()))))

    def values(self) -> Iterator["Value"]:
        """Yields every argument, including those of inner chains."""
        for call in (*([self.start] if self.start else []), *self.calls):
            for value in (*call.args, *(value for _, value in call.options)):
                yield value
                if isinstance(value, Chain):
                    yield from value.values()
                elif isinstance(value, StringTemplate):
                    yield from value.parts

    def mapped(self, change: Callable[["Value"], "Value"]) -> "Chain":
        """Returns a copy with `change` applied to every argument, including those of inner chains."""

        def value(old: Value) -> Value:
            return old.mapped(change) if isinstance(old, Chain) else change(old)

        def call(old: MethodCall) -> MethodCall:
            return MethodCall(old.method, tuple(map(value, old.args)), tuple((k, value(v)) for k, v in old.options))

        return Chain(tuple(map(call, self.calls)), self.start and call(self.start), self.owner)

    def given(self, argument: "Value", param: Param | None = None) -> "Chain":
        """Returns a copy with `argument` in place of the parameter, which is `name` unless another is given."""
        wanted = param or NAME

        def filled(value: Value) -> Value:
            if not isinstance(value, StringTemplate) or not isinstance(argument, str | Param | StringTemplate):
                return argument if value == wanted else value
            pieces = argument.parts if isinstance(argument, StringTemplate) else (argument,)
            return template(*(piece for part in value.parts for piece in (pieces if part == wanted else (part,))))

        return self.mapped(filled)


Value: TypeAlias = str | int | bool | tuple[str, ...] | Regex | Param | StringTemplate | Chain

NAME = Param("name")
USERNAME = Param("USERNAME")
"""The constant of `support/user` that holds the name under which the tests sign in."""


def template(*pieces: str | Param) -> Value:
    """Returns the pieces as one text, in the simplest form that holds them."""
    parts = tuple(piece for piece in pieces if piece)
    if all(isinstance(part, str) for part in parts):
        return "".join(map(str, parts))
    return parts[0] if len(parts) == 1 else StringTemplate(parts)


def member(key: str, *args: Value, owner: str | None = None) -> Chain:
    return Chain(start=MethodCall(key, args), owner=owner)


def in_frames(frames: Sequence[str]) -> Chain:
    return Chain(tuple(MethodCall("frameLocator", (selector,)) for selector in frames))


def chain_of(locator: Locator, frames: Sequence[str] = ()) -> Chain:
    chain = in_frames(frames)
    for query in locator.queries:
        chain = ask(chain, query, frames)
    return at_position(chain, locator.nth)


def ask(chain: Chain, query: Query, frames: Sequence[str] = (), *, text: Value | None = None) -> Chain:
    """Returns the chain with a call for the query added. `text` replaces the query's name or text."""
    written = query.name if query.by == "role" else query.value
    if text is None and written is not None:
        text = Regex(number_pattern(written)) if query.any_number else written
    exact: dict[str, Value] = {} if isinstance(text, Regex) else {"exact": True}
    if query.by == "role":
        chain = chain.then("getByRole", query.value, **({} if text is None else {"name": text} | exact))
    elif query.by in _GETTERS and text is not None:
        chain = chain.then(_GETTERS[query.by], text, **exact)
    else:
        chain = chain.then("getByTestId" if query.by == "testid" else "locator", query.value)
    if query.has_text is not None:
        chain = having(chain, query.has_text, frames)
    return at_position(chain, query.nth)


def having(chain: Chain, text: Value, frames: Sequence[str] = ()) -> Chain:
    """Adds a filter for elements that contain this exact text. `hasText` would take "Order 10" for "Order 1"."""
    return chain.then("filter", has=in_frames(frames).then("getByText", text, exact=True))


def at_position(chain: Chain, position: int | None) -> Chain:
    return chain if position is None else chain.then("nth", position) if position else chain.then("first")
