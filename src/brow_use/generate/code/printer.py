"""Prints names and locator chains as TypeScript or Python. Page text is escaped, so that it never becomes code."""

import keyword
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

from brow_use.generate.code.chain import USERNAME, Chain, MethodCall, Param, Regex, StringTemplate, Value
from brow_use.generate.code.words import Words, camel, kebab, snake, split_name

Lang = Literal["ts", "python"]

WIDTH = 120
PROPERTIES = frozenset({"first", "last", "contentFrame"})
"""The calls that are methods in TypeScript and properties in Python."""

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


@dataclass(frozen=True)
class Printer(ABC):
    page: str = "page"
    """The expression for the Playwright page in the code that is printed."""
    member: Callable[[str | None, str], str] = lambda owner, key: key
    """Returns the name of a member, from its class and its key. None stands for the current class."""
    class_name: Callable[[str], str] = str
    """Returns the name by which the printed code refers to a class."""
    inlined: Callable[[Chain], Chain] = lambda chain: chain
    """Writes out the member that a chain starts from, if its class lacks that member."""

    suffix: ClassVar[str]
    reserved: ClassVar[frozenset[str]]
    """The words that no variable may be named."""
    reserved_members: ClassVar[frozenset[str]]

    def value(self, value: Value) -> str:
        match value:
            case Chain():
                return "".join(self.links(value))
            case Param():
                return value.name if value == USERNAME else self.variable(split_name(value.name))
            case StringTemplate() if any(isinstance(part, Param) for part in value.parts):
                return self._text(value)
            case StringTemplate():
                return self.string("".join(map(str, value.parts)))
            case Regex():
                return self._regex(value)
            case str():
                return self.string(value)
            case tuple():
                return f"[{', '.join(map(self.string, value))}]"
        return self._plain(value)

    def links(self, chain: Chain) -> list[str]:
        start, chain = self.page, self.inlined(chain)
        if chain.start:
            name = self.member(chain.owner, chain.start.method)
            arguments = f"({', '.join(map(self.value, chain.start.args))})" if chain.start.args else ""
            start = f"{self._holder(chain.owner)}.{name}{arguments}"
        return [start, *("." + self._call(call) for call in chain.calls)]

    def variable(self, words: Words) -> str:
        name = self.name(words)
        return self.name((*words, "value")) if name in self.reserved else name

    @abstractmethod
    def statement(self, before: str, chain: Chain, indent: int) -> str:
        """Prints `before` and the chain, over several lines if one would be too long. The first line has no indent."""

    @staticmethod
    @abstractmethod
    def name(words: Words) -> str: ...

    @staticmethod
    @abstractmethod
    def stem(words: Words) -> str:
        """Joins words into a file name without its suffix."""

    @staticmethod
    @abstractmethod
    def string(text: str) -> str: ...

    @staticmethod
    @abstractmethod
    def comment(text: str) -> str:
        """Escapes text, so that it cannot end the doc comment that holds it."""

    @abstractmethod
    def _holder(self, owner: str | None) -> str: ...

    @abstractmethod
    def _call(self, call: MethodCall) -> str: ...

    @abstractmethod
    def _text(self, text: StringTemplate) -> str: ...

    @abstractmethod
    def _regex(self, regex: Regex) -> str: ...

    @abstractmethod
    def _plain(self, value: int | bool) -> str: ...


class TypeScript(Printer):
    suffix = ".ts"
    reserved = frozenset(
        "arguments await break case catch class const continue debugger default delete do else enum eval export "
        "extends false finally for function if implements import in instanceof interface let new null package private "
        "protected public return static super switch this throw true try typeof undefined var void while with yield "
        "page expect test popup".split()
    )
    # An object with a `then` would be awaited in place of being returned.
    reserved_members = frozenset("page constructor then toString valueOf toLocaleString hasOwnProperty".split())
    name = staticmethod(camel)
    stem = staticmethod(kebab)

    def statement(self, before: str, chain: Chain, indent: int) -> str:
        links = self.links(chain)
        fits = indent + len(before) + len("".join(links)) < WIDTH
        return before + ("" if fits else "\n" + " " * (indent + 2)).join(links) + ";"

    @staticmethod
    def string(text: str) -> str:
        quote = '"' if "'" in text and '"' not in text else "'"
        return quote + _escaped(text).replace(quote, "\\" + quote) + quote

    @staticmethod
    def comment(text: str) -> str:
        return one_line(text).replace("*/", "*\\/").replace("@", "\\@")

    def _holder(self, owner: str | None) -> str:
        return f"new {self.class_name(owner)}({self.page})" if owner else "this"

    def _call(self, call: MethodCall) -> str:
        options = [key if (text := self.value(value)) == key else f"{key}: {text}" for key, value in call.options]
        arguments = [*map(self.value, call.args), *([f"{{ {', '.join(options)} }}"] if options else [])]
        return f"{call.method}({', '.join(arguments)})"

    def _text(self, text: StringTemplate) -> str:
        def part(value: str | Param) -> str:
            if isinstance(value, str):
                return re.sub(r"`|\$(?=\{)", r"\\\g<0>", _escaped(value))
            encoder = {"segment": "encodeURIComponent({})", "path": "encodeURI({})", "": "{}"}[value.encode]
            return "${" + encoder.format(self.value(value)) + "}"

        return f"`{''.join(map(part, text.parts))}`"

    def _regex(self, regex: Regex) -> str:
        return f"/{_escaped(regex.source, backslash=False)}/{regex.flags}"

    def _plain(self, value: int | bool) -> str:
        return str(value).lower()


class Python(Printer):
    suffix = ".py"
    # A member or a parameter named like a type would hide it from the annotations that follow.
    reserved = reserved_members = frozenset(keyword.kwlist) | {
        "self", "page", "re", "quote", "popup", "expect", "str", "int", "float", "bool", "list", "property",
    }  # fmt: skip
    name = stem = staticmethod(snake)

    def statement(self, before: str, chain: Chain, indent: int) -> str:
        links, inside = self.links(chain), "\n" + " " * (indent + 4)
        if indent + len(before) + len("".join(links)) <= WIDTH:
            return before + "".join(links)
        links = links if len(links) > 2 else ["".join(links)]
        return f"{before}({inside}{links[0]}{inside.join(links[1:])}\n{' ' * indent})"

    @staticmethod
    def string(text: str) -> str:
        quote = "'" if '"' in text and "'" not in text else '"'
        return quote + _escaped(text, wide="\\U{:08x}").replace(quote, "\\" + quote) + quote

    @staticmethod
    def comment(text: str) -> str:
        return one_line(text).replace("\\", "\\\\").replace('"', "'").replace("@", "(at)")

    def _holder(self, owner: str | None) -> str:
        return f"{self.class_name(owner)}({self.page})" if owner else "self"

    def _call(self, call: MethodCall) -> str:
        if call.method in PROPERTIES:
            return python_name(call.method)
        options = (f"{python_name(key)}={self.value(value)}" for key, value in call.options)
        return f"{python_name(call.method)}({', '.join([*map(self.value, call.args), *options])})"

    def _text(self, text: StringTemplate) -> str:
        def part(value: str | Param) -> str:
            if isinstance(value, str):
                return re.sub(r"[{}]", r"\g<0>\g<0>", _escaped(value, wide="\\U{:08x}")).replace('"', '\\"')
            encoder = {"segment": "quote(str({}), safe='')", "path": "quote({})", "": "{}"}[value.encode]
            return "{" + encoder.format(self.value(value)) + "}"

        return f'f"{"".join(map(part, text.parts))}"'

    def _regex(self, regex: Regex) -> str:
        is_raw = regex.source.isprintable() and '"' not in regex.source
        source = f'r"{regex.source}"' if is_raw else self.string(regex.source)
        return f"re.compile({source}{', re.IGNORECASE' * ('i' in regex.flags)})"

    def _plain(self, value: int | bool) -> str:
        return str(value)


PRINTERS: dict[Lang, type[TypeScript] | type[Python]] = {"ts": TypeScript, "python": Python}


def python_name(name: str) -> str:
    """Returns the Python name of one of Playwright's methods or options."""
    spelt = "_".join(split_name(name))
    return spelt + "_" * keyword.iskeyword(spelt)


def _escaped(text: str, *, backslash: bool = True, wide: str = "") -> str:
    def escape(character: str) -> str:
        if character in _ESCAPES:
            return _ESCAPES[character] if backslash or character != "\\" else character
        if character.isprintable():
            return character
        if wide and ord(character) > 0xFFFF:
            return wide.format(ord(character))
        units = character.encode("utf-16-be", "surrogatepass").hex()
        return "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4))

    return "".join(map(escape, text))


def one_line(text: str) -> str:
    """Replaces line breaks and unprintable characters by spaces, so that the text cannot end a line of code."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
