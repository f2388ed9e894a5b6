"""Each real CLI behind the host."""

import json

import psutil
import pytest

from brow_use.server.registry import all_tools
from tests.agents.model import Refuse, Stall, Use, use
from tests.panel.native_client import Conversation, png

each_agent = pytest.mark.parametrize("agent", ["claude", "codex", "opencode", "pi"])

OUR_TOOLS = (all_tools().keys() - {"set_mode", "browsers"}) | {"ask_user", "schedules", "skills"}
PREFIX = {"claude": "mcp__bu__", "codex": "mcp__bu__", "opencode": "bu_", "pi": "mcp__bu__"}
BESIDE_OURS = {
    "claude": set(),
    "codex": {
        *("exec", "wait", "apply_patch", "clock__curr_time"),
        *("request_user_input_async", "send_message_to_user_async"),
        *("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"),
    },
    "opencode": set(),
    "pi": set(),
}
SHELL = {
    "claude": lambda command: Use("Bash", {"command": command}, own=True),
    "codex": lambda command: Use(
        "exec_command", {"cmd": command, "sandbox_permissions": "require_escalated", "justification": "Test"}, own=True
    ),
    "opencode": lambda command: Use("bash", {"command": command, "description": "Test"}, own=True),
    "pi": lambda command: Use("bash", {"command": command}, own=True),
}


def files_with(folder, words):
    return [path for path in folder.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]


@each_agent
async def test_a_chat_from_its_first_turn_to_its_deletion(agent, host, model, user, folder, home):
    settings_before = [path.read_bytes() for path in user.settings]
    chosen = next(each for each in (await host.call("models", agent=agent))["models"] if each["id"] and each["efforts"])
    assert agent in ("claude", "codex") or chosen["id"] == "scripted/two", "any other would leave this machine"
    tier = "".join(chosen["tiers"][:1])
    chat = Conversation(host, agent, model=chosen["id"], effort="high", tier=tier)
    create = use("apps", action="create", url="http://shop.test")
    (folder / "private.txt").write_text("not for the model")

    # A turn, with an image and a call of ours, and the tools that Browser only offers.
    model.play(use("apps"), "There is **no** app.")
    assert await chat.turn(f"Remember the heron. @{folder}/private.txt", images=[png()]) == "There is **no** app."
    first = model.requests[0]
    assert set(first.tools) == {PREFIX[agent] + name for name in OUR_TOOLS} | BESIDE_OURS[agent]
    assert "image/png" in first.conversation
    assert "not for the model" not in json.dumps(first.body)
    [call] = await chat.entries("tool")
    assert call["state"] == "done"
    assert call["output"] in model.requests[1].last_result

    # A model that asks for a tool which was not offered does not get it.
    patch = Use("apply_patch", "*** Begin Patch\n*** Add File: made\n+x\n*** End Patch", own=True)
    model.play(SHELL[agent]("touch made"), *[patch] * (agent == "codex"), "I cannot.")
    assert await chat.turn("Make a file") == "I cannot."
    assert not (folder / "made").exists()

    # A denied approval, then one that is given, then a question.
    model.play(create, "Denied.", create, use("ask_user", question="Which?", options=["A", "B"]), "Made.")
    await chat.send("Add the shop")
    assert (await chat.answer("approval", "Deny"))["text"] == "apps create http://shop.test"
    await chat.idle()
    assert "The user denied this" in model.requests[-1].last_result
    assert not (folder / ".brow-use/apps.json").exists()
    await chat.send("Add it after all")
    await chat.answer("approval", "Allow")
    assert (await chat.answer("question", "B"))["options"] == ["A", "B"]
    await chat.idle()
    assert "The user answered: B" in model.requests[-1].last_result
    assert "shop.test" in (folder / ".brow-use/apps.json").read_text()

    # Stop while text streams, and while an approval is open. The same process goes on.
    model.play(Stall("Thinking it over"), use("apps", action="delete", id="shop.test"), "Still here.")
    await chat.send("Take your time")
    await chat.entry("text", text="Thinking it over")
    await chat.call("stop")
    await chat.idle()
    await chat.send("Delete the shop")
    await chat.entry("approval", state="open")
    await chat.call("stop")
    await chat.idle()
    assert (await chat.entries("approval"))[-1]["state"] == "expired"
    assert [notice["text"] for notice in await chat.entries("notice")] == ["Stopped.", "Stopped."]
    assert await chat.turn("Are you there?") == "Still here."
    assert "shop.test" in (folder / ".brow-use/apps.json").read_text()

    # Resume in a new host, still with the model, the effort and the tier from the CLI's own list.
    host.restart()
    model.play("The heron.")
    assert await chat.turn("What were you to remember?") == "The heron."
    last = model.requests[-1]
    assert last.conversation.count("Remember the heron") == 1
    assert chosen["id"].rpartition("/")[2].partition("[")[0] in last.body["model"]
    assert '"high"' in json.dumps([last.body.get(key) for key in ("output_config", "reasoning", "reasoning_effort")])
    assert last.body.get("service_tier", "") == tier
    assert bool(tier) == (agent == "codex")
    assert set(last.tools) == set(first.tools)
    assert {state for _, state in await chat.states()} == {"sent"}

    assert await chat.call("delete") == {"remark": ""}
    assert files_with(home, "Remember the heron") == []
    assert [path for path in files_with(user.home, "Remember the heron") if path.suffix == ".jsonl"] == []
    assert [path.read_bytes() for path in user.settings] == settings_before


@each_agent
async def test_full_access_adds_the_agents_own_tools_and_a_refused_key_names_the_remedy(
    agent, host, model, user, folder
):
    settings_before = [path.read_bytes() for path in user.settings]
    chat = Conversation(host, agent, scope="full")
    model.play(use("apps", action="create", url="http://shop.test"), SHELL[agent]("touch made-by-shell"), "Done.")
    await chat.send("Make a file")
    if agent != "pi":  # It has no approvals of its own.
        ask = await chat.answer("approval", "Allow")
        assert "touch made-by-shell" in ask["text"] + ask["detail"]
    await chat.idle()
    assert (folder / "made-by-shell").exists()
    assert [call["state"] for call in await chat.entries("tool")] == ["done", "done"]
    assert [path.read_bytes() for path in user.settings] == settings_before

    model.play(Refuse(401))
    await chat.send("Again")
    await chat.idle()
    notice = (await chat.entries("notice"))[-1]
    assert "seems to be signed out" in notice["text"]
    assert (await chat.summary())["paused"]


async def test_a_question_through_claude_codes_own_tool_reaches_the_user(host, model):
    options = [{"label": label, "description": label} for label in ("CSV", "Excel")]
    question = {"question": "Which format?", "header": "Format", "options": options, "multiSelect": False}
    model.play(Use("AskUserQuestion", {"questions": [question]}, own=True), "Excel it is.")
    chat = Conversation(host, "claude", scope="full", model="claude-typed-by-hand")
    await chat.send("Export")
    assert (await chat.answer("question", "Excel"))["text"] == "Which format?"
    await chat.idle()
    assert '"Which format?"="Excel"' in model.requests[-1].last_result
    assert model.requests[-1].body["model"] == "claude-typed-by-hand"


@pytest.mark.parametrize("scope", ["browser", "full"])
async def test_permit_is_put_to_the_user_once_and_their_answer_holds(scope, host, model):
    model.play(use("permit", target="dialog"), use("permit"), "Done.")
    chat = Conversation(host, "claude", scope=scope)
    await chat.send("Delete it")
    await chat.answer("approval", "Deny")
    await chat.answer("approval", "Allow")
    await chat.idle()
    assert len(await chat.entries("approval")) == 2
    assert "The user denied this" in model.requests[1].last_result
    assert "Bad arguments for permit" in model.requests[2].last_result, "the allowed call reached the tool"


async def test_a_cli_with_no_login_names_the_command_that_signs_in(host, user):
    (user.home / ".claude/settings.json").unlink()
    (user.home / ".pi/agent/models.json").unlink()
    for agent, remedy in (("claude", "Run `claude auth login`"), ("pi", "Run `pi` and its `/login`")):
        chat = Conversation(host, agent)
        await chat.send("Hello")
        await chat.idle()
        assert remedy in (await chat.entries("notice"))[-1]["text"]


async def test_an_agent_that_does_not_stop_is_ended_before_the_next_message_goes(host, model):
    model.play(Stall("Busy"), "Back again.")
    chat = Conversation(host, "claude")
    await chat.send("First")
    await chat.entry("text", text="Busy")
    [frozen] = [child for child in psutil.Process(host.process.pid).children() if "stream-json" in child.cmdline()]
    frozen.suspend()
    assert await chat.turn("Second", urgent=True) == "Back again."
    assert not frozen.is_running()


async def test_a_chat_whose_record_claude_code_has_deleted_says_so(host, model, user):
    model.play("Noted.", "Which bird?")
    chat = Conversation(host, "claude")
    await chat.turn("Remember the heron")
    host.restart()
    [record] = (user.home / ".claude/projects").glob("*/*.jsonl")
    record.unlink()
    assert await chat.turn("What was the bird?") == "Which bird?"
    [notice] = await chat.entries("notice")
    assert "does not know the messages above" in notice["text"]
