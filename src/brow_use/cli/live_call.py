"""Passes one shell call to a browser's background process, and prints its answer.

Where that process runs already, it parses the command line too, and nothing heavy is imported here.
"""

import json
import os
import re
import sys

from brow_use.cli.output import note, report
from brow_use.daemon.connection import DEFAULT_NAME, Connection, Message, folder, installation
from brow_use.model.errors import BrowserError, UsageError


def call_browser(words: list[str]) -> int:
    """Runs `brow-use browser` with these arguments, and returns the exit status."""
    name, words = _take_name(words)
    try:
        connection = _reach(name) or _start(name, words)
    except OSError as error:
        raise BrowserError(
            f"The browser {name} cannot be started or reached: {error.strerror or error}. It needs the network, and "
            f"writes to {folder()}. If this ran in an agent's sandbox, ask the user to approve the command."
        ) from None
    return _converse(connection, {"words": words}, "--json" in _options(words)) if connection else 0


def permit(name: str, target: str, *, as_json: bool) -> int:
    connection = _reach(_checked(name))
    if connection is None:
        raise BrowserError(f"The browser {name} is not open, so there is nothing to permit. Check -s NAME.")
    return _converse(connection, {"permit": target, "json": as_json}, as_json)


def _options(words: list[str]) -> list[str]:
    return words[: words.index("--")] if "--" in words else words


def _take_name(words: list[str]) -> tuple[str, list[str]]:
    options = _options(words)
    if "-s" not in options:
        return DEFAULT_NAME, words
    at = options.index("-s")
    return _checked("".join(options[at + 1 : at + 2])), [*words[:at], *words[at + 2 :]]


def _checked(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,39}", name, re.ASCII):
        raise UsageError(f"{name!r} cannot name a browser. Give -s up to 40 letters, digits, dashes and underscores.")
    return name


def _reach(name: str) -> Connection | None:
    """Returns a connection to the name's process. One that another release started is ended instead."""
    connection = Connection.to(name)
    if connection is None or connection.greeting["installation"] == installation():
        return connection
    connection.send({"stop": True})
    connection.receive()
    connection.close()
    note(f"brow-use was upgraded, so the browser {name} is closed, with its pages.")
    return None


def _start(name: str, words: list[str]) -> Connection | None:
    """Starts the name's process, unless the verb needs none and is answered here."""
    from pathlib import Path

    from brow_use.daemon import answers, processes
    from brow_use.daemon.invocation import parse
    from brow_use.workspace import settings
    from brow_use.workspace.paths import Workspace

    called = parse(words, Path.cwd())
    if called.help:
        _show({"out": called.help})
    elif called.verb == "list":
        _show(answers.listing(as_json=called.as_json))
    elif called.verb == "close":
        _show(answers.answer(f"The browser {name} is not open.", as_json=called.as_json))
    else:
        if called.workspace:
            settings.name_workspace(called.workspace)
        workspace = Workspace.here()
        if workspace.warning:
            note(workspace.warning)
        connection = processes.start(name, workspace.root, called.launch)
        note(f"Started the browser {name}.")
        return connection
    return None


def _converse(connection: Connection, request: Message, as_json: bool) -> int:
    variables = {name: value for name, value in os.environ.items() if name.startswith("BROW_USE_")}
    connection.send({**request, "cwd": os.getcwd(), "variables": variables})
    while message := connection.receive():
        _show(message)
        if message.get("wantsInput"):
            connection.send({"input": _standard_input()})
        if message.get("wantsList"):
            from brow_use.daemon.answers import listing

            _show(listing(as_json=as_json))
        if "error" in message:
            note(f"brow-use: {message['error']}")
            if as_json and not message.get("isInAnswer"):
                print(json.dumps({"error": message["error"]}))
        if "status" in message:
            return int(message["status"])
    raise BrowserError(
        "The browser's background process ended during the call, so its outcome is unknown. It was not repeated. "
        "Look at the app before you try again."
    )


def _standard_input() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError("Standard input is not UTF-8. Nothing was done. Save the file as UTF-8.") from None


def _show(message: Message) -> None:
    if "out" in message:
        report(False, {}, [message["out"]])
    if "note" in message:
        note(message["note"])
