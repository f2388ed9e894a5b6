import time
from datetime import UTC, datetime

import pytest

from brow_use.model.errors import BrowUseError, RefusedError
from brow_use.panel.chat_tools import chat_tools
from brow_use.panel.records import ChatRecord, Schedule
from brow_use.panel.scheduler import next_time
from tests.support.user_chrome import until

DAY = 86_400
DAILY = {"id": "daily", "name": "Orders", "prompt": "List them", "times": ["09:00"], "settings": {"agent": "claude"}}


@pytest.fixture
def in_berlin(monkeypatch):
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("times", "days", "after", "expected"),
    [
        (["09:00", "16:00"], range(7), "2027-01-14T08:00", "2027-01-14T15:00"),
        (["09:00"], [3], "2027-01-14T08:00", "2027-01-21T08:00"),
        (["09:00"], range(7), "2027-03-27T08:00", "2027-03-28T07:00"),
        (["02:30"], range(7), "2027-03-27T12:00", "2027-03-28T01:30"),
        (["02:30"], range(7), "2027-10-31T00:30", "2027-11-01T01:30"),
    ],
    ids=["later today", "next week", "summer time", "a skipped hour", "a doubled hour"],
)
def test_times_are_those_of_the_local_clock(in_berlin, times, days, after, expected):
    schedule = Schedule.model_validate(DAILY | {"times": times, "days": list(days)})
    moment = next_time(schedule, datetime.fromisoformat(after).replace(tzinfo=UTC).timestamp())
    assert datetime.fromtimestamp(moment, UTC) == datetime.fromisoformat(expected).replace(tzinfo=UTC)


async def test_missed_times_make_one_run_and_an_active_run_is_not_started_again(host, runner):
    await host.call("save_schedule", schedule=DAILY)
    scheduler, now = host.core.scheduler, time.time()
    scheduler.tick(now)
    assert not host.core.chats
    scheduler.tick(now + 5 * DAY)
    await until(lambda: runner.delivered)
    scheduler.tick(now + 7 * DAY)
    with pytest.raises(RefusedError, match="still active"):
        await host.call("run_schedule", id="daily")
    runner.end_turn()
    [first] = host.core.chats.values()
    await until(lambda: not first.is_busy)
    scheduler.tick(now + 7 * DAY)
    assert len(host.core.chats) == 1
    scheduler.tick(now + 9 * DAY)
    await until(lambda: runner.texts == ["List them"] * 2)
    assert len(host.core.chats) == 2


async def test_an_unconfirmed_run_holds_its_schedule_back_until_the_user_deals_with_it(host, runner):
    runner.confirms = False
    await host.call("save_schedule", schedule=DAILY)
    chat = (await host.call("run_schedule", id="daily"))["chat"]
    await until(lambda: runner.delivered)
    await host.restart()
    host.core.scheduler.tick(time.time() + 2 * DAY)
    assert list(host.core.chats) == [chat]
    assert "unconfirmed" in (await host.call("schedules"))["schedules"][0]["heldBack"]
    await host.call("delete", chat=chat)
    host.core.scheduler.tick(time.time() + 4 * DAY)
    assert len(host.core.chats) == 1


async def test_a_scheduled_chat_has_no_way_to_schedules_or_skills(host):
    full = {"agent": "claude", "scope": "full"}
    await host.call("save_schedule", schedule=DAILY | {"settings": full})
    chat = host.core.chat((await host.call("run_schedule", id="daily"))["chat"])
    assert chat.record.settings.scope == "browser"
    assert [tool.name for tool in chat_tools(chat.record, chat.transcript, host.core.scheduler)] == ["ask_user"]
    with pytest.raises(RefusedError, match="always Browser only"):
        await host.call("configure", chat=chat.record.id, settings=full)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"times": ["25:00"]}, "Times read like 07:30"),
        ({"days": []}, "days"),
        ({"playbook": "orders"}, "one of the two"),
        ({"prompt": "", "playbook": "../../orders"}, "no playbook orders.yaml"),
    ],
)
async def test_a_bad_schedule_is_refused(host, change, problem):
    with pytest.raises(BrowUseError, match=problem):
        await host.call("save_schedule", schedule=DAILY | change)
    assert (await host.call("schedules"))["schedules"] == []


async def test_a_schedule_that_an_agent_changes_stays_off_and_asks_again(host):
    await host.call("save_schedule", schedule=DAILY | {"enabled": False, "unattended": True})
    chat = host.core.add_chat(ChatRecord(id="mine", settings=DAILY["settings"]))
    tools = {tool.name: tool.function for tool in chat_tools(chat.record, chat.transcript, host.core.scheduler)}
    await tools["schedules"](None, "save", id="daily", name="Orders", prompt="Count them", times=["10:00"])
    [changed] = host.core.scheduler.all()
    assert (changed.times, changed.enabled, changed.unattended) == (["10:00"], False, False)


@pytest.mark.parametrize(
    ("given", "file"), [("stock", "stock.yml"), ("both.yml", "both.yml"), ("output/playbook/both", "both.yaml")]
)
async def test_a_playbook_with_either_ending_can_be_scheduled(host, folder, given, file):
    files = ["both.yaml", "both.yml", "stock.yml"]
    (folder / "output/playbook").mkdir(parents=True)
    for name in files:
        (folder / "output/playbook" / name).write_text("steps: [{action: wait, ms: 1}]")
    await host.call("save_schedule", schedule=DAILY | {"prompt": "", "playbook": given})
    shown = await host.call("schedules")
    assert (shown["playbooks"], shown["schedules"][0]["playbook"]) == (files, file)
