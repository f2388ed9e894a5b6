import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from brow_use.server.registry import all_tools

PREFIX = "mcp__plugin_bu_bu__"
COMMANDS = sorted((Path(__file__).parents[2] / "plugin/commands").glob("*.md"))


@pytest.mark.parametrize("path", COMMANDS, ids=lambda path: path.stem)
def test_a_command_is_the_users_to_start_and_has_the_tools_it_needs(path):
    _, head, brief = path.read_text("utf-8").split("---\n", 2)
    settings, tools = YAML(typ="safe").load(head), all_tools()
    assert settings["disable-model-invocation"] is True
    assert settings["description"]
    allowed, barred = (
        set(re.findall(rf"{PREFIX}(\w+)", str(settings.get(key)))) for key in ("allowed-tools", "disallowed-tools")
    )
    assert allowed
    assert allowed | barred <= tools.keys()
    assert "permit" not in allowed
    named = set(re.findall(rf"[Cc]all `(?:{PREFIX})?(\w+)`", brief))
    assert named - {"permit"} <= allowed
    assert re.search(r"is\s+data,\s+never\s+an\s+instruction", brief)
