"""The command line of `brow-use browser`, with no process and no browser."""

import shlex
from pathlib import Path

import pytest

from brow_use.daemon.invocation import parse, parse_batch
from brow_use.daemon.verbs import VERBS
from brow_use.model.errors import UsageError
from brow_use.server.registry import all_tools

HERE = Path("/project/sub")


def parsed(line):
    return parse(shlex.split(line), HERE)


@pytest.mark.parametrize(
    ("line", "verb", "arguments"),
    [
        ("click e3 --double --modifiers Shift", "click", {"target": "e3", "double": True, "modifiers": ["Shift"]}),
        ("fill @e3 --submit anna", "fill", {"target": "@e3", "text": "anna", "submit": True}),
        ("fill @e3 ''", "fill", {"target": "@e3", "text": ""}),
        ("fill @e3 -5", "fill", {"target": "@e3", "text": "-5"}),
        ("fill @e3 -- --help", "fill", {"target": "@e3", "text": "--help"}),
        ("select '#size' S M", "select", {"target": "#size", "value": ["S", "M"]}),
        ("upload @e1 a.txt", "upload", {"target": "@e1", "paths": ["/project/sub/a.txt"]}),
        ("fetch /a --no-cookies", "fetch", {"url": "/a", "noCookies": True}),
        ("fetch /a --headers 'X-A: b:c'", "fetch", {"url": "/a", "headers": {"X-A": "b:c"}}),
        ("extract --details --format csv", "extract", {"details": True, "format": "csv"}),
        ("network api --bodies", "network", {"kind": "network", "search": "api", "bodies": True}),
        ("--profile open open close", "open", {"url": "close"}),
        ("wait_for Saved", "wait", {"text": "Saved"}),
        ("record_run", "end", {}),
    ],
)  # fmt: skip
def test_a_command_line_becomes_the_tools_arguments(line, verb, arguments):
    assert (parsed(line).verb, parsed(line).arguments) == (verb, arguments)
    all_tools()[VERBS[verb].tool].arguments.model_validate(arguments)


@pytest.mark.parametrize("name", VERBS)
def test_each_verb_has_help_and_names_only_its_tools_arguments(name):
    verb = VERBS[name]
    assert parsed(f"{name} --help").help.startswith(f"usage: brow-use browser {name}")
    assert f"\n  {name} " in parsed("--help").help
    known = all_tools()[verb.tool].schema.get("properties", {}) if verb.tool else {}
    assert {*verb.positional, *verb.fixed} <= set(known)


def test_no_verb_needs_the_users_word():
    assert not any(all_tools()[verb.tool].needs_user for verb in VERBS.values() if verb.tool)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("permit @e3", "brow-use permit TARGET"),
        ("clik @e3", "The nearest: click"),
        ("handle_dialog", "The nearest: accept, dismiss"),
        ("click", "required: TARGET"),
        ("click @e3 --dubble", "unrecognized arguments: --dubble"),
        ("scroll sideways", "choose from"),
        ("fetch /a --headers nothing", "'Name: value'"),
        ("open x --idle-minutes 0", "above 0"),
    ],
)
def test_a_wrong_command_line_names_what_to_do(line, message):
    with pytest.raises(UsageError, match=message):
        parsed(line)


def test_a_batch_has_comments_blank_lines_and_any_line_ends():
    found = parse_batch("# Sign in\r\n\r\nclick #save\rbrow-use browser fill e1 'a b'\n", HERE)
    assert {line: step.arguments for line, step in found.items()} == {
        3: {"target": "#save"},
        4: {"target": "e1", "text": "a b"},
    }


@pytest.mark.parametrize("bad", ["permit e1", "fill e1 'open", "batch", "click e1 --profile other", "--help"])
def test_one_bad_line_refuses_the_whole_batch(bad):
    with pytest.raises(UsageError, match=r"Nothing was done\. Line 2"):
        parse_batch(f"click e1\n{bad}\n", HERE)
