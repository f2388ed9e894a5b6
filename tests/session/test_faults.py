"""What the tools say and do when a link to the user's Chrome breaks."""

import asyncio
import json
import zipfile

import pytest

from tests.support.session import in_session, number_of, pin
from tests.support.site import Answer
from tests.support.user_chrome import until

pytestmark = pytest.mark.slow

SEND = "<h1>Draft</h1><input><button onclick=\"fetch('/send', {method: 'POST'})\">Send</button>"
NEVER = Answer("late", delay=600)


async def drop(chrome):
    await chrome.suspend_worker()
    await chrome.wake_worker()


def last_run(tools):
    return json.loads((tools.cwd / ".brow-use/runs.json").read_text())["runs"][-1]


def steps_of(tools):
    with zipfile.ZipFile(tools.cwd / last_run(tools)["artifacts"]["trace"]) as trace:
        return [json.loads(line) for line in trace.read("brow-use/steps.jsonl").splitlines()]


async def test_a_call_in_flight_has_an_unknown_outcome_and_the_tab_and_the_run_go_on(tools, chrome, site):
    site["/send"] = NEVER
    _, number = await pin(tools, chrome, site.page(SEND))
    await tools.start_run(command="explore-guided")
    await tools.type(target="input", text="Unsaved")
    script = "fetch('/send', {method: 'POST'})"
    call = asyncio.create_task(tools.fails("evaluate", script=script))
    await until(lambda: site.writes)

    await chrome.suspend_worker()
    assert "outcome of a call that was under way is unknown" in await call
    await chrome.wake_worker()

    reply = await tools.snapshot()
    assert '="Unsaved"' in reply
    assert f"is back. Tab {number} " in reply
    await tools.type(target="input", text="More")
    await tools.record_run()
    assert [step["action"]["value"] for step in steps_of(tools) if step["action"]["kind"] == "type"] == [
        "Unsaved",
        "More",
    ]
    assert site.writes == [("POST", "/send")]


async def test_an_exploration_that_is_cut_off_keeps_its_steps_and_repeats_nothing(tools, chrome, site):
    site["/first"], site["/slow"] = "<h1>First</h1>", NEVER
    url = site.page("<h1>Home</h1><a href=/first>First</a> <a href=/slow>Slow</a>")
    call = asyncio.create_task(tools.explore(url=url))
    await until(lambda: site.hits("/slow"))

    await drop(chrome)

    assert "is unknown" in await call
    assert (last_run(tools)["status"], last_run(tools)["pagesVisited"]) == ("interrupted", 2)
    assert [step["page"]["url"] for step in steps_of(tools)] == [url, f"{site.url}/first"]
    assert site.hits("/slow") == ["/slow"]
    await tools.record_run()
    with zipfile.ZipFile(tools.cwd / last_run(tools)["artifacts"]["trace"]) as trace:
        assert b'"Home"]' in trace.read("trace.trace")


async def test_after_cancel_nothing_attaches_until_the_user_asks(tools, chrome, site):
    url = site.page(SEND)
    await pin(tools, chrome, url)
    tabs = await chrome.tabs()
    site["/wait"] = NEVER
    call = asyncio.create_task(tools.fails("evaluate", script="fetch('/wait')"))
    await until(lambda: site.hits("/wait"))

    await chrome.cancel_banner()

    assert "The user cancelled" in await call
    for tool, arguments in (("snapshot", {}), ("tabs", {"action": "new"}), ("explore", {"url": url})):
        assert "The user cancelled" in await tools.fails(tool, **arguments)
    assert "BROKEN tab: No tab is pinned any more. The user cancelled" in await tools.health_check()
    await tools.browsers(action="close")
    assert "The user cancelled" in await tools.fails("navigate", url=url)
    assert (await chrome.debugged_tabs(), await chrome.tabs()) == (set(), tabs)
    assert "h1 Draft" in await tools.tabs(action="select", id=await number_of(tools, url))


async def test_a_tab_that_goes_out_of_reach_or_is_closed_says_which(tools, chrome, site):
    tab_id, number = await pin(tools, chrome, site.page(SEND))
    health = await tools.health_check()
    assert [line.split()[1] for line in health.splitlines() if line.startswith("ok")] == [
        f"{name}:" for name in "server workspace socket pairing version tab browser app".split()
    ]
    assert f"Tab {number} answers" in health

    async def is_broken():
        return "BROKEN tab: No tab is pinned" in await tools.health_check()

    await chrome.in_extension(f"chrome.tabs.update({tab_id}, {{url: 'chrome://version'}})")
    await until(is_broken)
    assert f"Tab {number} is out of reach" in await tools.fails("snapshot")

    tab_id, number = await pin(tools, chrome, site.page(SEND, "/other"))
    await chrome.close_tab(tab_id)
    await until(is_broken)
    assert f"Tab {number} was closed" in await tools.snapshot()
    assert f"There is no tab {number}" in await tools.fails("tabs", action="select", id=number)


async def test_without_chrome_the_remedy_is_named_and_no_other_browser_stands_in(tools, chrome, site):
    await tools.set_mode(mode="playwright")
    chrome.quit()
    try:
        assert "not connected. Start Chrome" in await tools.fails("set_mode", mode="session")
        assert "No browser is open" in await tools.browsers()
    finally:
        chrome.start()

    await chrome.tabs()
    await tools.navigate(url=site.page(SEND))
    assert site.url + "/" in (await chrome.tabs()).values()


async def test_a_tab_that_another_project_holds_is_listed_and_refused(tools, chrome, site, folder):
    url = site.page(SEND)
    await pin(tools, chrome, url)
    async with in_session(folder, chrome) as other:
        assert f"(held by {tools.cwd})" in await other.tabs()
        assert f"Tab 1 is held by {tools.cwd}" in await other.fails("tabs", action="select", id=1)
        assert "h1 Other" in await other.navigate(url=site.page("<h1>Other</h1>", "/other"))
    assert "h1 Draft" in await tools.snapshot()
