"""What the docs name exists. tests/endurance/test_examples.py runs their examples."""

import re

import pytest
from typer.main import get_command

from brow_use.cli.main import app
from tests.support.docs import PAGES, examples_in, inline


def unknown_in(words):
    """The commands and options among `words`, which follow `brow-use`, that it does not have."""
    command, words = get_command(app), list(words)
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        if (name := words.pop(0)) not in command.commands:
            return [name]
        command = command.commands[name]
    known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
    return [word for word in words if word.startswith("--") and word.partition("=")[0] not in known]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_command_and_option_exists(page):
    shown = [example.words for example in examples_in(page)]
    shown += [re.sub(r"[][]", "", code.content).split() for code in inline(page, "code_inline")]
    assert [(words, bad) for words in shown if words[:1] == ["brow-use"] and (bad := unknown_in(words[1:]))] == []


def test_a_wrong_command_or_option_would_be_found():
    assert unknown_in(["apps", "make"]) + unknown_in(["map", "--steps", "--headed"]) == ["make", "--steps"]
