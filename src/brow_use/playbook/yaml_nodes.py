"""Reads YAML as nodes, since only the field tells whether `007` or `no` is text."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

MOST_NODES = 200_000
MOST_DEPTH = 40
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{0,14}[1-9])?", re.ASCII)
_WORDS = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}
_VARIABLE = re.compile(r"\{\s*(secret:\w+|[^\W\d][\w-]*)\s*\}")
_STANDARD_TAGS = "tag:yaml.org,2002:"


class FlawError(Exception):
    """A mistake on one line of the file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


@dataclass
class YamlDocument:
    source: str
    root: Node = field(init=False)
    _budget: int = MOST_NODES

    def __post_init__(self) -> None:
        try:
            documents = [node for node in YAML(typ="safe", pure=True).compose_all(self.source) if not is_empty(node)]
        except YAMLError as error:
            raise self._explained(error) from None
        except RecursionError:
            raise FlawError(1, f"it is nested more than {MOST_DEPTH} levels deep") from None
        if len(documents) > 1:
            raise FlawError(line_of(documents[1]), "a second document begins here, after `---`. Keep one to a file")
        if not documents:
            raise FlawError(1, "the file is empty. A playbook needs `steps`")
        self.root = documents[0]

    def entries(self, node: Node, what: str, depth: int = 0) -> dict[str, tuple[Node, Node]]:
        """Returns the key node and the value node of each key of a mapping."""
        self._spend(node, depth)
        if not isinstance(node, MappingNode):
            raise FlawError(line_of(node), f"{what} must be a mapping, with lines like `key: value`")
        merged: dict[str, tuple[Node, Node]] = {}
        found: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            name = self.text(key, "a key").strip()
            if name == "<<" and not key.style:
                for other in reversed(value.value) if isinstance(value, SequenceNode) else [value]:
                    merged |= self.entries(other, "what `<<` merges", depth + 1)
            elif name in found:
                hint = ". Each step begins with `- `" * (name == "action")
                raise FlawError(line_of(key), f"`{name}` stands twice, first on line {line_of(found[name][0])}{hint}")
            else:
                found[name] = key, value
        return merged | found

    def text(self, node: Node, what: str) -> str:
        """Returns the text as written, also `007`, `no`, and an unquoted `{query}` that YAML takes for a mapping."""
        self._spend(node, 0)
        if isinstance(node, ScalarNode):
            return str(node.value)
        written = self.written(node)
        if not is_flow(node) or "\n" in written:
            raise FlawError(line_of(node), f"{what} must be text. Put it in quotes if it holds `: `")
        return written

    def data(self, node: Node, depth: int = 0) -> Any:
        """Returns the node's data. A scalar becomes a number only if that prints as the same text."""
        self._spend(node, depth)
        if isinstance(node, ScalarNode):
            if node.style or str(node.tag).endswith(":str"):
                return node.value
            if node.value in _WORDS:
                return _WORDS[node.value]
            is_number = _NUMBER.fullmatch(node.value) and json.dumps(json.loads(node.value)) == node.value
            return json.loads(node.value) if is_number else node.value
        if isinstance(node, SequenceNode):
            return [self.data(item, depth + 1) for item in node.value]
        if is_flow(node) and _VARIABLE.fullmatch(self.written(node)):
            return re.sub(r"\s", "", self.written(node))
        return {key: self.data(value, depth + 1) for key, (_, value) in self.entries(node, "this", depth).items()}

    def written(self, node: Node) -> str:
        return self.source[node.start_mark.index : node.end_mark.index]

    def is_commented_out(self, key: Node) -> bool:
        """Tells whether YAML takes the key's value for a comment, as in `selector: #save`."""
        return bool(re.match(r"\s*:[ \t]+#\S", self.source[key.end_mark.index : key.end_mark.index + 80]))

    def rest_of_line(self, node: Node) -> str:
        return self.source[node.end_mark.index : node.end_mark.index + 200].partition("\n")[0]

    def _spend(self, node: Node, depth: int) -> None:
        """Counts a node against a limit, since aliases can make a small file endless."""
        self._budget -= 1
        if self._budget < 0:
            raise FlawError(line_of(node), f"it has more than {MOST_NODES:,} values, counting each use of an alias")
        if depth > MOST_DEPTH:
            raise FlawError(line_of(node), f"it is nested more than {MOST_DEPTH} levels deep")
        if not str(node.tag).startswith(_STANDARD_TAGS) or "python" in str(node.tag):
            raise FlawError(line_of(node), "a value that begins with `!` is a tag to YAML. Put it in quotes")

    def _explained(self, error: YAMLError) -> FlawError:
        if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
            line = self.source.count("\n", 0, getattr(error, "position", 0)) + 1
            return FlawError(line, "it holds a control character. Save the file as plain text, in UTF-8")
        problem = " ".join(filter(None, (error.context, error.problem)))
        is_open_quote = "quoted scalar" in problem and error.context_mark is not None
        number = (error.context_mark if is_open_quote and "escape" not in problem else error.problem_mark).line
        line = [*self.source.split("\n"), ""][number]
        if "'\\t'" in problem:
            cause = "it has a tab, and YAML takes only spaces"
        elif self.source.lstrip().startswith("```"):
            return FlawError(1, "it begins with a Markdown code fence. Remove the first and the last line")
        elif space := re.search(r"(?m)^[ -]*(\w+:)?\xa0", self.source):
            number = self.source.count("\n", 0, space.start())
            cause = "it has a no-break space, as text copied from a web page may. Type plain spaces"
        elif line.startswith(("<<<<<<<", "=======", ">>>>>>>")) or "\n<<<<<<< " in self.source:
            cause = "the file has the marks of a merge conflict. Resolve it"
        elif "escape" in problem:
            cause = "a backslash inside double quotes begins an escape. Use single quotes"
        elif is_open_quote:
            cause = "a quote is never closed"
        elif re.search(r"[:,] +([^\s\"'][^\"']*?[{\[]|[{\[].*[}\]][^,}\s]|[{\[].*[}\]] +[^\s#,}]|[@`*%])", line):
            cause = "a value with `{`, `[`, or a leading `@`, `*` or `%` must be in quotes"
        elif "mapping values" in problem and line.count(": ") > 1:
            cause = "a value with `: ` in it must be in quotes"
        else:
            cause = f"it is not valid YAML ({error.problem}). Check the indentation and the quotes here and just above"
        return FlawError(number + 1, cause)


def is_flow(node: Node) -> bool:
    return isinstance(node, MappingNode | SequenceNode) and bool(node.flow_style)


def is_empty(node: Node | None) -> bool:
    return node is None or (isinstance(node, ScalarNode) and not node.style and node.value == "")
