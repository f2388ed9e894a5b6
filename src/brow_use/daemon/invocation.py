"""Parses the command line of `brow-use browser` into a call of a tool."""

import argparse
import re
import shlex
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from brow_use.daemon.verbs import VERBS
from brow_use.model.errors import UsageError
from brow_use.model.record import Record
from brow_use.server.registry import all_tools
from brow_use.templating import templates

_COMMAND = "brow-use browser"
_HELP = ("-h", "--help")
_COMMON: dict[str, dict[str, Any]] = {
    "--json": {"action": "store_true", "help": "Print one JSON object for each verb."},
    "--workspace": {"metavar": "DIR", "help": "Where apps and results are kept."},
    "--profile": {"metavar": "NAME", "help": "Use this profile's cookies and storage."},
    "--storage-state": {"metavar": "FILE", "help": "Start from a Playwright storage state."},
    "--session": {"action": "store_true", "help": "Use your own Chrome, through the extension."},
    "--headed": {"action": "store_true", "help": "Show the browser."},
    "--idle-minutes": {"metavar": "N", "type": float, "help": "Close after this long without a call. Default: 30."},
}


class Launch(Record):
    """The options that hold from a browser's first call until it is closed."""

    profile: str | None = None
    storage_state: Path | None = None
    session: bool = False
    headed: bool = False
    idle_minutes: float = 30


@dataclass(frozen=True)
class Invocation:
    verb: str
    arguments: dict[str, Any] = field(default_factory=dict)
    """Those of the verb's tool."""
    as_json: bool = False
    workspace: Path | None = None
    launch: Launch = field(default_factory=Launch)
    help: str = ""
    """The text that was asked for with --help. Nothing is to be done then."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {message}. Put -- before a text that begins with a dash, and see --help.")


def parse(words: list[str], cwd: Path) -> Invocation:
    """Paths in `words` are relative to `cwd`. The common options may stand before or after the verb."""
    valued = [option for option, how in _COMMON.items() if "metavar" in how]
    at = next((i for i, w in enumerate(words) if w[:1] != "-" and not (i and words[i - 1] in valued)), None)
    if at is None or words[at] == "help":
        return Invocation("", help=overview())
    name, rest = _verb_named(words[at]), [*words[:at], *words[at + 1 :]]
    options, texts = (rest[: rest.index("--")], rest[rest.index("--") + 1 :]) if "--" in rest else (rest, [])
    if any(word in _HELP for word in options):
        return Invocation(name, help=_parser(name).format_help().rstrip())
    # Each text after -- is marked, so that it cannot be taken for an option.
    parsed = _parser(name).parse_intermixed_args([*options, *(f"\0{text}" for text in texts)])
    given = {key: _unmarked(value) for key, value in vars(parsed).items() if value not in (None, [])}
    if "paths" in given:
        given["paths"] = [str(cwd / path) for path in given["paths"]]
    if "headers" in given:
        given["headers"] = dict(map(_header, given["headers"]))
    if "storage_state" in given:
        given["storage_state"] = cwd / Path(given["storage_state"]).expanduser()
    launch = Launch(**{key: given.pop(key) for key in Launch.model_fields if key in given})
    if not 0 < launch.idle_minutes < float("inf"):
        raise UsageError("--idle-minutes must be a number above 0.")
    workspace = (cwd / Path(given.pop("workspace")).expanduser()).resolve() if "workspace" in given else None
    as_json = given.pop("json", False)
    return Invocation(name, {**given, **VERBS[name].fixed}, as_json, workspace, launch)


def parse_batch(text: str, cwd: Path) -> dict[int, Invocation]:
    """Returns the verb of each line by its number. One bad line is an error, so that none is run."""
    found = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            invocation = parse(shlex.split(line.strip().removeprefix(f"{_COMMAND} ")), cwd)
            is_whole = invocation.workspace or invocation.launch.model_fields_set or invocation.as_json
            if invocation.help or invocation.verb in ("batch", "list") or is_whole:
                raise UsageError("It cannot be part of a batch. Give the common options to `batch` itself.")
        except (UsageError, ValueError) as error:
            raise UsageError(f"Nothing was done. Line {number}: {str(error).rstrip('.')}.") from None
        found[number] = invocation
    if not found:
        raise UsageError("Standard input has no verbs. Give one on each line, such as: click @e3")
    return found


def overview() -> str:
    common = {f"{option} {how.get('metavar', '')}": how["help"] for option, how in _COMMON.items()}
    return templates("daemon").get_template("help.txt.j2").render(verbs=summaries(), common=common).rstrip()


def summaries() -> dict[str, str]:
    """Returns the first sentence on each verb, by its usage: `fill TARGET TEXT`."""
    return {_usage(name): re.split(r"(?<=\.) ", _about(name))[0] for name in VERBS}


def _verb_named(word: str) -> str:
    """Replies name the server's tools, so those names stand for their verbs."""
    if word in VERBS:
        return word
    if word == "permit":
        raise UsageError("permit is a command of its own, so that allowing `browser` does not: brow-use permit TARGET")
    of_tool = [name for name, verb in VERBS.items() if verb.tool == word.replace("-", "_")]
    if plain := [name for name in of_tool if not VERBS[name].fixed]:
        return plain[0]
    nearest = ", ".join(of_tool or get_close_matches(word, VERBS, 3, 0))
    raise UsageError(f"There is no verb {word}. The nearest: {nearest}. See `{_COMMAND} --help`.")


def _about(name: str) -> str:
    return VERBS[name].about or all_tools()[VERBS[name].tool].description


def _schema(name: str) -> dict[str, Any]:
    return all_tools()[VERBS[name].tool].schema if VERBS[name].tool else {}


def _usage(name: str) -> str:
    schema, words = _schema(name), [name]
    for key in VERBS[name].positional:
        word = key.upper() + ("..." if "array" in _types(schema["properties"][key]) else "")
        words.append(word if key in schema.get("required", ()) else f"[{word}]")
    return " ".join(words)


@cache
def _parser(name: str) -> _Parser:
    verb, schema = VERBS[name], _schema(name)
    parser = _Parser(
        f"{_COMMAND} {name}",
        f"{_COMMAND} {_usage(name)} [OPTIONS]",
        _about(name).replace("%", "%%"),
        epilog=f"`{_COMMAND} --help` has the options that all verbs take.",
        add_help=False,
        allow_abbrev=False,
    )
    properties = schema.get("properties", {})
    for key in verb.positional:
        part, is_required = properties[key], key in schema.get("required", ())
        count = "+" if "array" in _types(part) else None if is_required else "?"
        parser.add_argument(key, nargs=count, metavar=key.upper(), choices=part.get("enum"), help=_help_on(part))
    for key, part in properties.items():
        if key not in verb.positional and key not in verb.fixed:
            dashed = re.sub(r"[A-Z]", lambda capital: f"-{capital[0].lower()}", key)
            parser.add_argument(f"--{dashed}", dest=key, default=None, help=_help_on(part), **_option_for(part))
    for option, how in _COMMON.items():
        parser.add_argument(option, **how, default=None).help = argparse.SUPPRESS
    return parser


def _option_for(part: dict[str, Any]) -> dict[str, Any]:
    types = _types(part)
    if types == {"boolean"}:
        return {"action": "store_true"}
    if "boolean" in types:
        return {"nargs": "?", "const": True, "metavar": "TEXT"}
    metavar = "'NAME: VALUE'" if "object" in types else "N" if types & {"integer", "number"} else "TEXT"
    action = "append" if types & {"array", "object"} else "store"
    return {"action": action, "metavar": metavar, "choices": part.get("items", part).get("enum")}


def _types(part: dict[str, Any]) -> set[str]:
    return {choice.get("type", "") for choice in part.get("anyOf", [part])}


def _help_on(part: dict[str, Any]) -> str:
    choices, default = part.get("items", part).get("enum"), part.get("default")
    sentences = [
        part.get("description", ""),
        f"One of {', '.join(choices)}" if choices else "",
        f"Default: {default}" if default else "",
        "May be repeated" if part.get("type") in ("array", "object") else "",
    ]
    return "".join(f"{sentence}. " for sentence in sentences if sentence).replace("%", "%%")


def _unmarked(value: Any) -> Any:
    if isinstance(value, list):
        return [_unmarked(item) for item in value]
    return value.removeprefix("\0") if isinstance(value, str) else value


def _header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not colon:
        raise UsageError("Give a header as 'Name: value'.")
    return name.strip(), value.strip()
