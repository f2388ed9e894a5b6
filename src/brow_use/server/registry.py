"""A tool is one typed function, declared once. Its docstring and its parameters are what the model reads."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model
from pydantic.alias_generators import to_camel

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["browser", "file", "pure"]

_TOOLS: dict[str, "Tool"] = {}


class Arguments(BaseModel):
    """The base of a tool's arguments, and of objects inside them."""

    model_config = ConfigDict(extra="forbid", alias_generator=to_camel, coerce_numbers_to_str=True)


@dataclass(frozen=True)
class Reply:
    """A reply with images. A tool whose reply has none returns a string."""

    text: str
    jpegs: list[bytes] = field(default_factory=list)


@dataclass(frozen=True)
class Tool:
    name: str
    kind: Kind
    function: Callable[..., Any]
    reads_only: bool
    needs_user: bool = False
    """Whether the agent must ask its user before each call, whatever its permission mode."""

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def arguments(self) -> type[Arguments]:
        hints = get_type_hints(self.function, include_extras=True)
        parameters = list(inspect.signature(self.function).parameters.values())[1:]
        fields: dict[str, Any] = {
            p.name: (hints[p.name], ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __base__=Arguments, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema()
        lean: dict[str, Any] = _lean(schema, schema.pop("$defs", {}))
        return lean


def tool(
    kind: Kind, *, name: str | None = None, reads_only: bool = False, needs_user: bool = False
) -> Callable[[F], F]:
    """Registers a tool. Its first parameter is the `Call`. A browser tool is async, and the others run in a thread."""

    def register(function: F) -> F:
        declared = Tool(name or function.__name__, kind, function, reads_only, needs_user)
        if declared.name in _TOOLS:
            raise ValueError(f"The tool {declared.name} is declared twice.")
        _TOOLS[declared.name] = declared
        return function

    return register


def all_tools() -> dict[str, Tool]:
    """Returns the tools of every module in tools/, in the order of the modules' names."""
    package = import_module("brow_use.server.tools")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return dict(sorted(_TOOLS.items(), key=lambda entry: entry[1].function.__module__))


def _lean(schema: Any, definitions: dict[str, Any]) -> Any:
    """Drops from a schema what tells a model nothing: titles, references, and null for "left out"."""
    if isinstance(schema, list):
        return [_lean(part, definitions) for part in schema]
    if not isinstance(schema, dict):
        return schema
    schema = dict(schema)
    if "$ref" in schema:
        schema = definitions[schema.pop("$ref").rpartition("/")[2]] | schema
    choices = [choice for choice in schema.get("anyOf", []) if choice.get("type") != "null"]
    if len(choices) == 1:
        del schema["anyOf"]
        return _lean(choices[0] | schema, definitions)
    lean = {}
    for key, value in (schema | ({"anyOf": choices} if choices else {})).items():
        if key == "properties":
            lean[key] = {name: _lean(part, definitions) for name, part in value.items()}
        elif key == "default" and (value is None or value is False or value in ("", [], {})):
            continue
        elif key != "title" and not (key == "additionalProperties" and isinstance(value, bool)):
            lean[key] = _lean(value, definitions)
    return lean
