"""Writes docs/tools.md from the tools' own declarations."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

from brow_use.server.registry import Tool, all_tools

REFERENCE = Path(__file__).resolve().parent.parent / "docs" / "tools.md"

_INTRODUCTION = """\
# MCP tools

<!-- Written by `make docs` from the tools' declarations. Change those, not this file. -->

These are the descriptions and arguments that a model sees. A `target` is a ref from a snapshot, such as `@e12`, or a
Playwright selector. A reply stays under 12,000 characters unless `maxChars` allows more, and says what was left out.
Only a `browser` tool can start a browser. [The browser](browser.md) explains snapshots, refs and `permit`.
"""


def reference() -> str:
    parts = [_INTRODUCTION]
    for module, tools in groupby(all_tools().values(), lambda tool: tool.function.__module__):
        parts.append(f"## {module.rpartition('.')[2].replace('_', ' ').capitalize()}\n")
        parts += map(_entry, tools)
    return "\n".join(parts)


def _entry(tool: Tool) -> str:
    lines = [f"### `{tool.name}`", "", f"{tool.description} ({tool.kind}{', reads only' * tool.reads_only})", ""]
    if arguments := tool.schema.get("properties"):
        lines += ["| Argument | Type | Default | |", "|---|---|---|---|"]
        for name, schema in arguments.items():
            default = f"`{json.dumps(schema['default'])}`" if "default" in schema else ""
            needed = "required" if name in tool.schema.get("required", []) else default
            about = schema.get("description", "").replace("|", "\\|")
            lines.append(f"| `{name}` | {_type(schema)} | {needed} | {about} |")
        lines.append("")
    return "\n".join(lines)


def _type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if schema.get("items"):
        return f"list of {_type(schema['items'])}"
    if "properties" in schema:
        return "{" + ", ".join(f"`{name}`" for name in schema["properties"]) + "}"
    return str(schema.get("type", "any"))


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
