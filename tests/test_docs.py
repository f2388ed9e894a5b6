"""What the docs name exists. tests/endurance/test_examples.py runs their examples."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from brow_use.cli.commands import app
from brow_use.cli.help_by_job import JOBS
from brow_use.daemon.invocation import parse
from brow_use.daemon.verbs import VERBS
from tests.support.docs import PAGES, examples_in, inline


def unknown_in(words):
    """The commands and options among `words`, which follow `brow-use`, that it does not have."""
    command, words = get_command(app), list(words)
    if words[:1] == ["browser"]:
        return _unknown_to_browser(words[1:])
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        if (name := words.pop(0)) not in command.commands:
            return [name]
        command = command.commands[name]
    known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
    return [word for word in words if word.startswith("--") and word.partition("=")[0] not in known]


def _unknown_to_browser(words):
    verb, *rest = words[2:] if words[:1] == ["-s"] else words or ["--help"]
    if verb not in (*VERBS, "VERB", "--help"):
        return [verb]
    shown = parse(["--help"], Path()).help + (parse([verb, "--help"], Path()).help if verb in VERBS else "")
    return [word for word in rest if word.startswith("--") and word not in shown]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_command_and_option_exists(page):
    shown = [example.words for example in examples_in(page)]
    shown += [re.sub(r"[][]", "", code.content).split() for code in inline(page, "code_inline")]
    assert [(words, bad) for words in shown if words[:1] == ["brow-use"] and (bad := unknown_in(words[1:]))] == []


def test_a_wrong_command_or_option_would_be_found():
    assert unknown_in(["apps", "make"]) + unknown_in(["map", "--steps", "--headed"]) == ["make", "--steps"]


def test_help_lists_each_command_under_one_job():
    assert sorted(name for names in JOBS.values() for name in names) == sorted(get_command(app).commands)
