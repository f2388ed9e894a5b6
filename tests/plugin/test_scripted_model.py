"""What the tests of the slash commands rely on: that a scripted run shows results, errors and denials."""

from pathlib import Path

import pytest

from tests.support.claude import bu, run_claude
from tests.support.model_server import ToolResult
from tests.support.stub_server import stub_on_path


def test_a_run_gives_results_to_later_turns_and_lists_denials(tmp_path: Path) -> None:
    script = [
        bu("health_check"),
        lambda results: bu("health_check", echo=results[-1].text.upper()),
        bu("permit"),
        "All is well.",
    ]
    run = run_claude("/bu:health", script, tmp_path, stub_on_path(tmp_path / "bin"))

    health, permit = bu("health_check").name, bu("permit").name
    assert run.tool_results[:2] == [(health, "stub: ready", False), (health, "stub: STUB: READY", False)]
    assert (run.tool_results[2].name, run.tool_results[2].is_error) == (permit, True)
    assert run.denials == [permit]
    assert run.answer == "All is well."
    assert len(run.requests) == len(script)


def test_a_server_that_does_not_start_fails_the_test(tmp_path: Path) -> None:
    with pytest.raises(AssertionError, match="No server"):
        run_claude("/bu:health", [], tmp_path, stub_on_path(tmp_path / "bin", working=False))


def test_a_failure_inside_a_turn_reaches_the_test(tmp_path: Path) -> None:
    def turn(results: list[ToolResult]) -> str:
        return results[0].text

    with pytest.raises(IndexError):
        run_claude("Hello", [turn], tmp_path, plugin_dir=None, must_connect=False)
