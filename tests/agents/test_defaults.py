"""Each real CLI takes the defaults that `panel config` wrote."""

import json
import sys

import pytest

from tests.panel.native_client import Conversation

# The command for one turn in a terminal, the model to choose, and what the model service is then asked for.
TERMINAL = {
    "claude": (["claude", "-p"], "sonnet", "claude-sonnet-"),
    "codex": (["codex", "exec", "--skip-git-repo-check"], "chosen-by-hand", "chosen-by-hand"),
    "opencode": (["opencode", "run"], "scripted/two", "two"),
    "pi": (["pi", "-p"], "scripted/two", "two"),
}


def asked_for(request):
    body = request.body
    nested = body.get("output_config") or body.get("reasoning") or {}
    return body["model"], nested.get("effort") or body.get("reasoning_effort")


@pytest.mark.parametrize("agent", TERMINAL)
def test_the_cli_starts_with_the_applied_defaults(agent, user, model, folder, home):
    def config(*words):
        command = [sys.executable, "-m", "brow_use", "panel", "config", *words, "--json"]
        return json.loads(user.run(folder, *command, BROW_USE_HOME=str(home)))

    command, chosen, sent = TERMINAL[agent]
    before = [path.read_bytes() for path in user.settings]
    values = (agent, "--model", chosen, "--effort", "high")
    applied = config("apply", *values, "--plan", config("plan", *values)["plan"])
    assert (applied["model"], applied["effort"]) == (chosen, "high")
    model.play("Hello.")
    assert "Hello." in user.run(folder, *command, "Say hello")
    name, effort = asked_for(model.requests[0])
    assert (name[: len(sent)], effort) == (sent, "high")
    config("restore", agent)
    assert [path.read_bytes() for path in user.settings] == before


async def test_a_running_chat_is_not_affected_and_a_new_one_is(host, model):
    running, values = Conversation(host, "claude"), {"agent": "claude", "model": "", "effort": "low"}
    model.play("One.", "Two.", "Three.")
    await running.turn("First")
    await host.call("apply_defaults", **values, plan=(await host.call("plan_defaults", **values))["plan"])
    await Conversation(host, "claude").turn("Second")
    await running.turn("Third")
    first, new, later = map(asked_for, model.requests)
    assert first == later != new == (first[0], "low")


async def test_the_panel_shows_a_change_before_it_applies_it(panel, user):
    path = user.home / ".claude/settings.json"
    before = path.read_text()
    await panel.click("Claude Code")
    for field, value in (("Model", "sonnet"), ("Effort", "high")):
        await panel.wait(f"""((select) => select && (select.value = {value!r}, select.onchange(), true))(
            [...document.querySelectorAll("#view label")].find((each) => each.innerText.startsWith({field!r}))
                ?.querySelector("select:has([value={value}])"))""")
    await panel.screenshots("settings")
    await panel.click("Change Claude Code's own defaults")
    await panel.click("Plan a change to model sonnet and effort high")
    await panel.shows('+ model = "sonnet"')
    await panel.screenshots("defaults")
    assert path.read_text() == before
    path.write_text(before + "\n")
    await panel.click("Apply")
    await panel.shows("has changed since the plan")
    await panel.click("Plan a change")
    await panel.click("Apply")
    await panel.shows("Applied")
    assert json.loads(path.read_text())["model"] == "sonnet"
    assert "A running chat is not affected" in await panel.text()
    assert "dummy" not in await panel.text()
    await panel.screenshots("applied")
    await panel.click("Restore")
    await panel.shows("Restored")
    assert path.read_text() == before + "\n"
