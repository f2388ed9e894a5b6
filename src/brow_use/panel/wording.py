"""Words a tool call for the chat and for an approval."""

import json
from collections.abc import Mapping

_NAMES = ("action", "method", "url", "name", "playbook", "command", "format", "key")
_ENTERED = ("text", "value")


def gist(name: str, arguments: Mapping[str, object]) -> str:
    """Returns the one-line summary that follows the tool's name, such as `"In repair" in @e7`."""
    words = [str(arguments[key]) for key in _NAMES if arguments.get(key)]
    entered = [_as_json(arguments[key]) for key in _ENTERED if key in arguments]
    target = [str(arguments["target"])] if arguments.get("target") else []
    joint = ["into" if name == "type" else "in"] if target and (entered or words) else []
    return " ".join([*words, *entered, *joint, *target])


def is_all_in_gist(arguments: Mapping[str, object]) -> bool:
    return arguments.keys() <= {*_NAMES, *_ENTERED, "target"}


def in_full(arguments: Mapping[str, object]) -> str:
    return "\n".join(
        f"{key}: {value if isinstance(value, str) else _as_json(value)}" for key, value in arguments.items()
    )


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
