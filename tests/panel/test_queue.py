"""Never twice, never lost."""

import base64
import sqlite3
from contextlib import closing

import pytest

from brow_use.model.errors import BrowUseError, NotFoundError, RefusedError, UsageError
from tests.panel.native_client import Conversation, png
from tests.support.user_chrome import until


@pytest.fixture
async def chat(host, runner):
    """With its first turn running."""
    started = Conversation(host, "claude")
    await started.send("one", id="first")
    await until(lambda: runner.delivered)
    return started


async def test_messages_wait_for_their_turn_and_can_be_changed_until_then(chat, runner):
    two, three = await chat.send("tow", images=[png()]), await chat.send("three")
    await chat.send("four")
    await chat.call("edit", id=two, text="two")
    await chat.call("remove", id=three)
    assert runner.texts == ["one"]
    runner.end_turn()
    await until(lambda: runner.texts == ["one", "two"])
    assert len(runner.delivered[1].images) == 1
    for method, more in (("edit", {"text": "late"}), ("remove", {})):
        with pytest.raises(RefusedError, match="no longer waits"):
            await chat.call(method, id=two, **more)
    runner.end_turn()
    await until(lambda: runner.texts == ["one", "two", "four"])


async def test_the_panel_hears_of_a_message_only_once_it_is_on_disk(host, home):
    seen = []

    def look(event):
        with closing(sqlite3.connect(home / "panel/history.db", timeout=0)) as other:
            seen.append((event["event"], other.execute("SELECT count(*) FROM entries").fetchone()[0]))

    await host.restart(look)
    await Conversation(host, "claude").send("one")
    assert seen[:2] == [("chat", 1), ("entry", 1)]


async def test_a_known_id_is_never_taken_again(chat, runner, host):
    removed = await chat.send("removed")
    await chat.call("remove", id=removed)
    await host.restart()
    await chat.send("one", id="first")
    await chat.send("removed", id=removed)
    await chat.call("resume")
    await chat.idle()
    assert runner.texts == ["one"]


@pytest.mark.parametrize("ending", ["stop", "failure", "restart"])
async def test_the_queue_pauses_until_the_user_resumes_it(ending, chat, runner, host):
    await chat.send("two")
    if ending == "stop":
        await chat.call("stop")
    elif ending == "failure":
        runner.end_turn(BrowUseError("It broke."))
    else:
        await host.restart()
    await chat.idle()
    await chat.send("three")
    await chat.idle()
    assert await chat.states() == [("one", "sent"), ("two", "waiting"), ("three", "waiting")]
    assert (await chat.entries("message"))[0]["failed"]
    await chat.call("resume")
    await until(lambda: runner.texts == ["one", "two"])


async def test_stop_and_send_waits_until_the_turn_has_really_ended(chat, runner):
    runner.obeys_stop = False
    await chat.send("later")
    await chat.send("now", urgent=True)
    await until(lambda: runner.log == ["stop"])
    assert (await chat.summary())["status"] == "stopping"
    assert runner.texts == ["one"]
    runner.end_turn()
    await until(lambda: runner.texts == ["one", "now"])
    runner.end_turn()
    await chat.idle()
    assert ("later", "waiting") in await chat.states()


async def test_an_unconfirmed_message_stays_so_and_a_retry_is_one_new_message_with_its_images(host, runner):
    chat, runner.confirms = Conversation(host, "claude"), False
    first = await chat.send("one", images=[png("red")])
    await until(lambda: runner.delivered)
    await host.restart()
    await chat.call("resume")
    await chat.idle()
    assert await chat.states() == [("one", "unconfirmed")]

    runner.confirms = True
    for _ in range(2):
        await chat.call("retry", id=first, copy="copy")
    await chat.entry("message", state="sent")
    assert runner.texts == ["one", "one"]
    assert await chat.call("image", id="copy", file=runner.delivered[1].images[0].file) == {"data": png("red")}


async def test_a_message_stays_in_the_queue_when_the_agent_does_not_start(host, runner):
    chat, runner.problem = Conversation(host, "claude"), NotFoundError("It is missing. Install it.")
    await chat.send("one")
    await chat.idle()
    assert await chat.states() == [("one", "waiting")]
    assert [notice["text"] for notice in await chat.entries("notice")] == ["It is missing. Install it."]
    runner.problem = None
    await chat.call("resume")
    await until(lambda: runner.texts == ["one"])


async def test_a_skill_is_kept_as_it_read_when_the_message_was_written(chat, runner, host):
    await host.call("save_skill", name="tidy", description="", text="Old words")
    queued = await chat.send("/tidy the list")
    await host.call("save_skill", name="tidy", description="", text="New words")
    await chat.call("edit", id=queued, text="/tidy the table")
    runner.end_turn()
    await until(lambda: len(runner.delivered) == 2)
    assert runner.delivered[1].brief.text == "Old words"


async def test_deleting_leaves_no_word_of_the_chat(chat, runner, host, home):
    await chat.send("a private matter", images=[png()])
    assert await chat.call("delete") == {"remark": ""}
    assert runner.log == ["close", "forget"]
    assert (await host.call("hello"))["chats"] == []
    left = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    assert not any(b"a private matter" in data or data.startswith(b"\x89PNG") for data in left)


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"images": [png()] * 6}, "up to 5 images"),
        ({"images": [base64.b64encode(b"<svg/>").decode()]}, "Image 1 is not a PNG"),
        ({"text": " "}, "empty"),
        ({"chat": "../elsewhere"}, "chat"),
        ({"settings": {"agent": "claude", "model": "--dangerously-skip-permissions"}}, "model"),
    ],
)
async def test_a_bad_message_is_refused_and_makes_no_chat(given, problem, host):
    with pytest.raises(UsageError, match=problem):
        await host.call("send", **{"chat": "a", "id": "b", "text": "Hi", "settings": {"agent": "claude"}} | given)
    assert (await host.call("hello"))["chats"] == []


async def test_the_scope_does_not_change_under_a_running_turn(chat):
    with pytest.raises(RefusedError, match="Stop the turn first"):
        await chat.call("configure", settings={"agent": "claude", "scope": "full"})


async def test_only_a_result_of_the_chat_can_be_downloaded(chat, folder):
    (folder / "notes.txt").write_text("private")
    with pytest.raises(RefusedError, match="no result of this chat"):
        await chat.call("download", id="first", file="notes.txt")
