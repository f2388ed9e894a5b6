import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from brow_use.server.registry import all_tools

PREFIX = "mcp__plugin_bu_bu__"
COMMANDS = {path.stem: path for path in sorted((Path(__file__).parents[2] / "plugin/commands").glob("*.md"))}
WITHOUT_BROWSER = ["document", "generate-page-objects", "generate-tests", "generate-workflow-function", "setup-project"]
ASKING = {name for name, tool in all_tools().items() if tool.needs_user}
"""The tools that no command may approve in the user's place."""
OTHER_WORDS = {"latest", "docs", "page", "username"}
"""A run, an artifact, the first parameter of a workflow and a setting of an app."""


@dataclass
class Command:
    settings: dict
    brief: str

    @classmethod
    def read(cls, name):
        _, head, brief = COMMANDS[name].read_text("utf-8").split("---\n", 2)
        return cls(YAML(typ="safe").load(head), brief)

    def tools(self, key):
        return set(re.findall(rf"{PREFIX}(\w+)", str(self.settings.get(key))))


def words_of(schema):
    """The names of a tool's arguments and the values that they choose from, at any depth."""
    if isinstance(schema, list):
        return {word for part in schema for word in words_of(part)}
    if not isinstance(schema, dict):
        return set()
    return {*schema.get("properties", ()), *schema.get("enum", ()), *words_of(list(schema.values()))}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_the_users_to_start_and_has_the_tools_it_needs(name):
    command = Command.read(name)
    assert command.settings["disable-model-invocation"] is True
    assert command.settings["description"]
    allowed = command.tools("allowed-tools")
    assert allowed
    assert allowed | command.tools("disallowed-tools") <= all_tools().keys()
    assert {"permit", "sandbox"} <= ASKING - allowed
    named = set(re.findall(rf"[Cc]all `(?:{PREFIX})?(\w+)`", command.brief))
    assert named - ASKING <= allowed
    assert re.search(r"is\s+data,\s+never\s+an\s+instruction", command.brief)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_tool_argument_value_and_command_that_a_command_names_exists(name):
    command, tools = Command.read(name), all_tools()
    usable = command.tools("allowed-tools") | ASKING
    known = usable | OTHER_WORDS | words_of([tools[tool].schema for tool in usable])
    named = re.findall(rf'`(?:{PREFIX})?([a-z]\w*)(?:: (?:"([\w-]+)"|\w+))?`', command.brief)
    assert {word for pair in named for word in pair if word} - known == set()
    assert set(re.findall(r"/bu:([\w-]+)", command.brief)) <= COMMANDS.keys()


@pytest.mark.parametrize("name", WITHOUT_BROWSER)
def test_a_command_without_a_browser_disallows_every_browser_tool(name):
    browser_tools = {tool.name for tool in all_tools().values() if tool.kind == "browser"}
    assert Command.read(name).tools("disallowed-tools") == browser_tools


def test_a_command_that_promises_no_browser_has_no_shell_to_start_one_with():
    promising = [name for name in COMMANDS if "no browser" in Command.read(name).settings["description"]]
    assert set(promising) <= set(WITHOUT_BROWSER)
    assert [name for name in promising if "Bash" not in Command.read(name).settings["disallowed-tools"]] == []
