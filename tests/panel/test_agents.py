"""What the drivers do with requests that the real CLIs seldom send. No agent CLI is started."""

import os
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from brow_use.panel.agents import process
from brow_use.panel.agents.base import Launch, Turn
from brow_use.panel.agents.claude import Claude
from brow_use.panel.agents.codex import Codex
from brow_use.panel.agents.opencode import OpenCode
from brow_use.panel.agents.pi import Pi
from brow_use.panel.approvals import DENY
from brow_use.panel.records import ChatSettings
from tests.support.user_chrome import until


@pytest.fixture
def exchange(folder):
    async def answered(kind, message):
        """What the agent is sent, and what the user, who denies all, is asked."""
        agent, sent, asked = (
            kind(Launch("unused", folder, {}, folder, ChatSettings(agent="claude", scope="full"))),
            [],
            [],
        )

        async def ask(question):
            asked.append(question.text)
            return DENY

        agent.process.send = sent.append
        agent.turn = Turn("", [], SimpleNamespace(ask=ask), lambda: None)
        agent.on_message(message)
        await until(lambda: sent)
        return sent, asked

    return answered


@pytest.mark.parametrize("fields", [{"request": {"subtype": "can_use_tool"}}, {}])
async def test_claude_gets_an_error_for_a_request_that_is_misread(exchange, fields):
    [answer], _ = await exchange(Claude, {"type": "control_request", "request_id": "7", **fields})
    assert (answer["response"]["request_id"], answer["response"]["subtype"]) == ("7", "error")


async def test_a_dialog_of_pi_that_is_misread_is_cancelled(exchange):
    request = {"type": "extension_ui_request", "id": "7", "method": "select", "options": [{"label": "A"}]}
    sent, _ = await exchange(Pi, request)
    assert sent == [{"type": "extension_ui_response", "id": "7", "cancelled": True}]


@pytest.mark.parametrize(
    ("item", "fields", "wording"),
    [
        ("fileChange", {}, "apply_patch (Codex did not say which files)"),
        ("commandExecution", {}, "shell (Codex did not say which command)"),
        ("commandExecution", {"command": "ls"}, "shell ls"),
    ],
)
async def test_an_approval_for_an_item_that_codex_never_announced_says_what_is_known(exchange, item, fields, wording):
    request = {"id": 7, "method": f"item/{item}/requestApproval", "params": {"itemId": "new", **fields}}
    [answer], asked = await exchange(Codex, request)
    assert (asked, answer["result"]) == ([wording], {"decision": "decline"})


async def test_a_command_that_does_not_end_is_said_to_have_taken_too_long(folder, monkeypatch):
    monkeypatch.setattr(process, "_ANSWER_SECONDS", 0.1)
    child = process.Process("Slow", lambda _: None)
    await child.start([sys.executable, "-c", "import time; time.sleep(60)"], folder, os.environ)
    try:
        with pytest.raises(process.AgentError, match=r"Slow did not finish within 0\.1 s"):
            await child.output()
    finally:
        await child.close()


@pytest.mark.parametrize(
    ("reason", "words"),
    [("end_turn", ""), ("cancelled", ""), ("max_tokens", "limit of tokens"), ("refusal", "refused"), ("new", "new")],
)
async def test_a_turn_that_opencode_cuts_short_says_why(folder, reason, words):
    agent = OpenCode(Launch("unused", folder, {}, folder, ChatSettings(agent="opencode")))
    agent.process.send = lambda sent: agent.on_message({"id": sent["id"], "result": {"stopReason": reason}})
    turn = Turn("Hello", [], None, lambda: None)
    with pytest.raises(process.AgentError, match=words) if words else nullcontext():
        await agent.run(turn)
    assert turn.confirmed.is_set()
