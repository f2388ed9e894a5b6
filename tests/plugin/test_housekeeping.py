"""/bu:health and /bu:setup-project through the real Claude Code CLI. The model is scripted: this proves the wiring."""

import pytest

from tests.support.claude import bu, run_claude
from tests.support.model_server import ToolCall

pytestmark = pytest.mark.slow


def test_health(folder):
    run = run_claude("/bu:health", [bu("health_check")], folder)
    [result] = run.tool_results
    assert (run.denials, result.is_error) == ([], False)
    assert "browser" in result.text
    assert "BROKEN" not in result.text


def test_setup_project_may_run_its_own_command_and_no_other(folder):
    script = [
        bu("apps"),
        ToolCall("Bash", {"command": "brow-use setup-project --base-url http://127.0.0.1:1"}),
        ToolCall("Bash", {"command": "brow-use doctor"}),
    ]
    run = run_claude("/bu:setup-project http://127.0.0.1:1", script, folder)
    assert [result.is_error for result in run.tool_results] == [False, False, True]
    assert run.denials == ["Bash"]
    assert "127.0.0.1:1" in (folder / "playwright.config.ts").read_text("utf-8")
