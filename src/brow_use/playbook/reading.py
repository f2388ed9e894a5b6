"""Reads a playbook, and finds all that is wrong with its form before anything runs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import Reader, ReaderError

from brow_use.model.errors import DamagedFileError, NotFoundError, UsageError
from brow_use.playbook.model import ACTIONS, PLAYBOOK_VERSION, Playbook, PlaybookStep
from brow_use.playbook.yaml_nodes import FlawError, YamlDocument, is_empty, line_of

M = TypeVar("M", bound=BaseModel)

MOST_BYTES = 1_000_000
MOST_LOOPS = 10
_FLAWS_SHOWN = 10
_DATA = ("vars", "items", "body")
_LISTS = ("modifiers", "paths", "columns", "expect_status")
_INNER_LISTS = ("css", "others", "sent", "said", "ignore")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_OTHER_NAMES = {
    "goto": "navigate", "open": "navigate", "type": "fill", "press": "key", "press_key": "key", "wait_for": "wait",
    "sleep": "wait", "handle_dialog": "dialog", "extract_data": "extract", "target": "selector", "text": "value",
    "variables": "vars",
}  # fmt: skip


@dataclass
class PlaybookSource:
    """A playbook, and where each part of it stands."""

    name: str
    document: YamlDocument
    playbook: Playbook
    nodes: dict[str, dict[str, tuple[Node, Node]]] = field(default_factory=dict)
    """The fields of each step by its number, and those of the top level under ""."""

    def line_of(self, step: PlaybookStep | None, name: str) -> int:
        entry = self.nodes[step.number if step else ""].get(name)
        return line_of(entry[0]) if entry else step.line if step else 1


def read_playbook(path: Path) -> PlaybookSource:
    if not path.is_file():
        raise NotFoundError(f"There is no playbook {path}. Give the path of a YAML file.")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UsageError(f"{path} is larger than the {MOST_BYTES:,} bytes of a playbook. Split it, or use for_each.")
    try:
        return parse_playbook(data.decode(encoding_of(data)), str(path))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DamagedFileError(f"{path}, line {line}: it is not saved as UTF-8. Save it so, and try again.") from None


def encoding_of(data: bytes) -> str:
    """Returns the encoding in which YAML reads the bytes. Decoding with it keeps a byte order mark in the text."""
    reader = Reader(None)
    with suppress(ReaderError):  # Decoding or parsing the text finds the same fault, and can name its line.
        reader.stream = data
    return str(reader.encoding)


def parse_playbook(text: str, name: str) -> PlaybookSource:
    if len(text) > MOST_BYTES:
        raise UsageError(f"{name} is larger than the {MOST_BYTES:,} bytes of a playbook. Split it, or use for_each.")
    try:
        reader = _PlaybookReader(YamlDocument(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))))
    except FlawError as flaw:
        raise complaint(name, [flaw]) from None
    playbook = reader.playbook()
    if reader.flaws or playbook is None:
        raise complaint(name, reader.flaws)
    return PlaybookSource(name, reader.document, playbook, reader.nodes)


def complaint(name: str, flaws: list[FlawError], outcome: str = "Nothing was run.") -> UsageError:
    lines = list(
        dict.fromkeys(
            f"{name}, line {f.line}: {f}{'.' * (str(f)[-1] != '?')}" for f in sorted(flaws, key=lambda flaw: flaw.line)
        )
    )
    more = [f"And {len(lines) - _FLAWS_SHOWN} more."] * (len(lines) > _FLAWS_SHOWN)
    return UsageError("\n".join([*lines[:_FLAWS_SHOWN], *more, outcome]))


def suggestion(name: str, known: Iterable[str], what: str) -> str:
    known = list(known)
    close = [other for other in [_OTHER_NAMES.get(name)] if other in known]
    close = close or list(get_close_matches(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower(), known, 1, 0.7))
    return f"Did you mean `{close[0]}`?" if close else f"The {what} are: {', '.join(known)}"


class _PlaybookReader:
    def __init__(self, document: YamlDocument) -> None:
        self.document = document
        self.flaws: list[FlawError] = []
        self.nodes: dict[str, dict[str, tuple[Node, Node]]] = {}

    def playbook(self) -> Playbook | None:
        root = self.document.root
        with self._noting():
            if isinstance(root, SequenceNode):
                raise FlawError(line_of(root), "the list of steps must stand under `steps:`")
            entries = self.nodes[""] = self.document.entries(root, "a playbook")
            version = self.document.data(entries["version"][1]) if "version" in entries else PLAYBOOK_VERSION
            if isinstance(version, int) and version > PLAYBOOK_VERSION:
                raise FlawError(line_of(entries["version"][0]), f"version {version} is of a later brow-use. Upgrade")
            return self._built(Playbook, entries, line_of(root), "a playbook", "")
        return None

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except FlawError as flaw:
            self.flaws.append(flaw)
            if len(self.flaws) > 100:
                raise complaint("The playbook", self.flaws) from None

    def _steps(self, node: Node, prefix: str) -> list[PlaybookStep]:
        if not isinstance(node, SequenceNode) or not node.value:
            raise FlawError(line_of(node), "`steps` must be a list with at least one step, each beginning with `- `")
        if prefix.count(".") > MOST_LOOPS:
            raise FlawError(line_of(node), f"for_each is nested more than {MOST_LOOPS} deep")
        steps = []
        for position, item in enumerate(node.value, 1):
            with self._noting():
                steps.append(self._step(item, f"{prefix}{position}"))
        return [step for step in steps if step]

    def _step(self, node: Node, number: str) -> PlaybookStep | None:
        entries = self.nodes[number] = self.document.entries(node, "a step")
        if "action" not in entries:
            glued = next((name for name in entries if name.startswith("action:")), None)
            raise FlawError(
                line_of(node), f"`{glued}` needs a space after its colon" if glued else "the step has no `action`"
            )
        key, value = entries["action"]
        action = self._text(key, value, "action").strip()
        if action not in ACTIONS:
            raise FlawError(line_of(key), f"there is no action `{action}`. {suggestion(action, ACTIONS, 'actions')}")
        fields = {name: entry for name, entry in entries.items() if name != "action"}
        step = self._built(ACTIONS[action], fields, line_of(node), f"`{action}`", f"{number}.")
        if step:
            step.line, step.number = line_of(node), number
        return step

    def _built(
        self, kind: type[M], entries: dict[str, tuple[Node, Node]], line: int, what: str, prefix: str
    ) -> M | None:
        known = {name: info for name, info in kind.model_fields.items() if not info.exclude}
        values: dict[str, Any] = {}
        before = len(self.flaws)
        for name, (key, node) in entries.items():
            with self._noting():
                if name not in known:
                    advice = suggestion(name, known, "fields")
                    if is_empty(node) and isinstance(key, ScalarNode) and self.document.rest_of_line(key)[:1] in ",}":
                        advice = "A value with a comma must be in quotes, and a colon needs a space after it"
                    raise FlawError(line_of(key), f"{what} has no field `{name}`. {advice}")
                if is_empty(node) and self.document.is_commented_out(key):
                    raise FlawError(line_of(key), f"`{name}` is empty, since `#` begins a comment. Put it in quotes")
                if not is_empty(node) or name in ("value", "steps"):
                    values[name] = self._value(name, key, node, known[name].annotation, prefix)
        try:
            return kind.model_validate(values)
        except ValidationError as error:
            for problem in error.errors():
                name = str(problem["loc"][0]) if problem["loc"] else ""
                cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
                if problem["type"] == "string_pattern_mismatch":
                    cause = "must be a plain name, of letters, digits and underscores"
                if problem["type"] == "missing" and len(problem["loc"]) == 1:
                    self.flaws += [FlawError(line, f"{what} needs `{name}`")] * (len(self.flaws) == before)
                elif name in entries:
                    place = ".".join(str(part) for part in problem["loc"] if isinstance(part, str) and "[" not in part)
                    unit = " (times are in milliseconds)" * (name in ("timeout", "ms"))
                    self.flaws.append(FlawError(line_of(entries[name][0]), f"`{place}` {cause}{unit}"))
                elif len(self.flaws) == before:
                    self.flaws.append(FlawError(line, f"{what} {cause}"))
        return None

    def _value(self, name: str, key: Node, node: Node, annotation: object, prefix: str) -> Any:
        document = self.document
        if name == "steps":
            return self._steps(node, prefix)
        if name == "items" and not isinstance(node, SequenceNode):
            return document.text(node, "`items`")
        if name in _DATA:
            if name == "vars" and isinstance(node, MappingNode):
                for variable, (inner_key, inner) in document.entries(node, "`vars`").items():
                    if isinstance(inner, ScalarNode):
                        self._text(inner_key, inner, variable)
            return document.data(node)
        if name in ("headers", "was", "then"):
            return {
                inner: self._text(inner_key, value, inner)
                if name == "headers" or inner not in _INNER_LISTS
                else [
                    document.text(item, inner) for item in (value.value if isinstance(value, SequenceNode) else [value])
                ]
                for inner, (inner_key, value) in document.entries(node, f"`{name}`").items()
            }
        if isinstance(node, SequenceNode) and (name in _LISTS or (name == "value" and annotation is not str)):
            return [document.text(item, f"each of `{name}`") for item in node.value]
        text = self._text(key, node, name)
        is_flag = annotation is bool or (annotation == bool | str and not getattr(node, "style", None))
        return _FLAGS.get(text.lower(), text) if is_flag else text

    def _text(self, key: Node, node: Node, name: str) -> str:
        text, line = self.document.text(node, f"`{name}`"), line_of(key)
        if isinstance(node, ScalarNode) and not node.style:
            if re.fullmatch(r"[“”„‘].*[”“’]", text):
                raise FlawError(line, f"`{name}` is in curly quotes, which would be part of it. Use straight ones")
            if name not in ("note", "description", "action") and (
                re.match(r" #\w", self.document.rest_of_line(node))
                or (not text and self.document.is_commented_out(key))
            ):
                raise FlawError(line, f"`{name}` ends at ` #`, which begins a comment. Put it in quotes, or write `# `")
        return text
