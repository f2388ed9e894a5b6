"""Writes a playbook as YAML, and saves repairs into a file without changing the rest of it."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from brow_use.model.errors import BrowUseError
from brow_use.playbook.model import PLAYBOOK_VERSION, Playbook, PlaybookStep
from brow_use.playbook.reading import PlaybookSource, encoding_of, parse_playbook, read_playbook
from brow_use.workspace.files import write_atomic

_PLAIN = re.compile(
    r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d][\w./-]*( [\w./-]+)*|/[\w./-]*|https?://[\w.:/-]*\w"
)
_ORDER = ("action", "url", "selector")
_LAST = ("then", "was")


def yaml_of(playbook: Playbook, comment: str = "") -> str:
    top = {"version": PLAYBOOK_VERSION} | playbook.model_dump(exclude_defaults=True, exclude={"steps", "vars"})
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += [f"{name}: {flow(value)}" for name, value in top.items()]
    if playbook.vars:
        lines += ["vars:", *(f"  {name}: {flow(value)}" for name, value in playbook.vars.items())]
    return "\n".join([*lines, "steps:", *(line for step in playbook.steps for line in _lines(step))]) + "\n"


def flow(value: Any) -> str:
    """Returns the value as one line of YAML that every reader parses alike."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)
    if _PLAIN.fullmatch(value):
        return value
    if value.isprintable():
        return "'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"'
    return '"' + "".join(c if c.isprintable() and c not in '"\\' else _escaped(c) for c in value) + '"'


def save_repairs(source: PlaybookSource, path: Path, repairs: Sequence[tuple[PlaybookStep, Sequence[str]]]) -> None:
    """Writes the named fields of each repaired step into the file. Nothing else changes."""
    if read_playbook(path).document.source != source.document.source:
        raise BrowUseError(f"{path} was edited during the replay, so the repairs were not saved. Run it again.")
    edits: dict[tuple[int, int], str] = {}
    for step, names in repairs:
        for name, value in step.model_dump(exclude_defaults=True, include=set(names)).items():
            node = source.nodes[step.number][name][1]
            start, end = node.start_mark.index, _end(node)
            written = source.document.source[start:end]
            anchor = re.match(r"&\S+\s+", written)
            comments = re.findall(r"(?m)(?:^| )(#(?: .*)?)$", written) if "\n" in written.rstrip() else []
            kept = "".join(f"  {comment}" for comment in comments)
            edits[start, start + len(written.rstrip())] = (anchor[0] if anchor else "") + flow(value) + kept
    text = source.document.source
    for (start, end), new in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[end:]
    parse_playbook(text, str(path))
    write_atomic(path.resolve(), _encoded_like(path.read_bytes(), text))


def _end(node: Any) -> int:
    """Returns where a node's own text ends. The parser's mark for a block includes the comments after it."""
    if isinstance(node.value, list) and node.value and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)


def _encoded_like(old: bytes, text: str) -> bytes:
    encoding = encoding_of(old)
    before = old.decode(encoding)
    mark = "\ufeff" if before.startswith("\ufeff") else ""
    return (mark + text.replace("\n", "\r\n" if "\r\n" in before else "\n")).encode(encoding)


def _escaped(character: str) -> str:
    return json.dumps(character)[1:-1] if character in '"\\\n\t' else f"\\U{ord(character):08x}"


def _lines(step: PlaybookStep) -> list[str]:
    fields = {"action": step.action} | step.model_dump(exclude_defaults=True)
    if isinstance(fields.get("value"), list) and len(fields["value"]) == 1:
        fields["value"] = fields["value"][0]
    names = sorted(fields, key=lambda name: (name in _LAST, name not in _ORDER))
    return [f"  {' ' if index else '-'} {name}: {flow(fields[name])}" for index, name in enumerate(names)]
