"""Staying connected, and what happens to tabs and calls when the connection or the user's consent goes."""

import asyncio
import socket
import sys
from pathlib import Path

import pytest
from playwright.async_api import Error

from brow_use.bridge import bridge as bridge_module
from brow_use.bridge import health, pairing
from brow_use.bridge.bridge import Bridge
from brow_use.bridge.tabs import DetachReason
from brow_use.model.errors import BrowserError, RefusedError
from tests.bridge.driver import Driver, reconnecting, serving
from tests.support.user_chrome import UserChrome, until

pytestmark = pytest.mark.slow

INSTALL = "globalThis[Symbol.for('brow-use')] = {uninstall() { globalThis.gone = true }}"
SERVER = """
import asyncio, sys
from brow_use.bridge.bridge import Bridge

async def main():
    bridge = Bridge("/projects/killed")
    await bridge.start()
    await bridge.wait_for_extension(30)
    await bridge.pin(int(sys.argv[1]))
    print("pinned", flush=True)
    await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""


def states(links):
    return [(link.name, link.ok) for link in links]


async def test_the_server_may_start_first_and_no_pin_outlives_chrome(playwright, tmp_path, monkeypatch, site):
    chrome = UserChrome(tmp_path, playwright.chromium.executable_path)
    monkeypatch.setenv("BROW_USE_HOME", str(chrome.home))
    async with serving(Bridge("/projects/early"), wait=False) as bridge:
        assert states(await bridge.check(wait=0)) == [("server", True), ("socket", False)]
        with chrome:
            await bridge.wait_for_extension(30)
            await bridge.pin(await chrome.open_tab(site.url()))
            chrome.quit()
            await until(lambda: not bridge.connected)
            chrome.start()
            await bridge.wait_for_extension(30)

            assert bridge.pinned == set()
            assert await chrome.debugged_tabs() == set()


async def test_a_killed_server_frees_its_tab_for_the_next(chrome, site):
    tab_id = await chrome.open_tab(site.url())
    await chrome.evaluate(tab_id, INSTALL)
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    server = await asyncio.create_subprocess_exec(sys.executable, "-c", SERVER, str(tab_id), **pipes)
    try:
        assert await server.stdout.readline() == b"pinned\n"
    finally:
        server.kill()
        await server.communicate()

    await until(lambda: chrome.evaluate(tab_id, "globalThis.gone"))
    async with serving(Bridge("/projects/other")) as bridge:
        assert (await bridge.pin(tab_id)).held_by == "/projects/other"
        assert states(await bridge.check()) == [
            (name, True) for name in ("server", "socket", "pairing", "version", "tab")
        ]


async def test_a_call_in_flight_fails_at_once_and_is_not_sent_again(bridge, driver, site):
    tab_id, page = await driver.pin(site.url())
    call = asyncio.create_task(page.evaluate("fetch('/pay', {method: 'POST'}).then(() => new Promise(() => {}))"))
    await until(lambda: site.writes)
    listing = asyncio.create_task(bridge.list_tabs())
    await asyncio.sleep(0)

    async with driver.context.expect_page() as back:
        driver.cut_line()
        with pytest.raises(BrowserError, match=r"outcome .* is unknown"):
            await listing
        with pytest.raises(Error, match=r"outcome .* is unknown"):
            await call

    assert await bridge.tab_id(await back.value) == tab_id
    assert await (await back.value).inner_text("h1") == "/"
    assert driver.detached == {tab_id: DetachReason.CONNECTION_LOST}
    assert site.writes == ["/pay"]


async def test_a_suspended_worker_comes_back_with_the_pinned_tab(chrome, driver, site):
    _, page = await driver.pin(site.url())
    await page.evaluate(f"() => {{ {INSTALL}; globalThis.draft = 'unsaved' }}")
    await driver.guard(pinned=True)
    await page.evaluate("() => { fetch('/undecided', {method: 'POST'}) }")
    await until(lambda: driver.undecided)
    assert await chrome.in_extension("chrome.alarms.getAll().then(all => all.map(a => a.periodInMinutes))") == [0.5]

    async with driver.context.expect_page() as back:
        await chrome.suspend_worker()
        await chrome.wake_worker()

    assert await (await back.value).evaluate("[draft, gone]") == ["unsaved", True]
    assert await (await back.value).evaluate("fetch('/read').then(response => response.ok)")
    assert site.writes == []


async def test_two_servers_share_chrome_but_no_tab(chrome, bridge, driver, site, playwright, tmp_path):
    first_id, first = await driver.pin(site.url("/first"))
    async with serving(Bridge("/projects/other")) as other:
        second_driver = await Driver(playwright, chrome, other, tmp_path).connect()
        _, second = await second_driver.pin(site.url("/second"))
        await driver.guard(pinned=True)

        with pytest.raises(RefusedError, match="held by /projects/shop"):
            await other.pin(first_id)
        await second.evaluate("fetch('/saved', {method: 'POST'}).then(() => {})")
        assert (driver.context.pages, second_driver.context.pages) == ([first], [second])
        assert [bridge.port, other.port] == chrome.ports

    assert await first.inner_text("h1") == "/first"
    assert site.writes == ["/saved"]


async def test_a_busy_port_is_passed_over_and_its_owner_left_alone(chrome):
    with socket.create_server(("127.0.0.1", chrome.ports[0])) as owner:
        async with serving(Bridge("/projects/other")) as bridge:
            assert bridge.port == chrome.ports[1]
            [link] = await Bridge("/projects/third").check()

        assert (link.name, link.ok) == ("server", False)
        assert "all in use" in link.remedy
        socket.create_connection(owner.getsockname()).close()


async def test_after_the_banner_is_cancelled_nothing_attaches_until_asked(chrome, bridge, driver, site):
    tab_id, _ = await driver.pin(site.url())

    await chrome.cancel_banner()
    await until(lambda: driver.detached)
    async with reconnecting(bridge):
        driver.cut_line()
    links = await bridge.check(wait=30)

    assert driver.detached == {tab_id: DetachReason.CANCELLED}
    assert (links[-1].name, links[-1].ok, links[-1].remedy) == ("tab", False, DetachReason.CANCELLED.message)
    with pytest.raises(Error, match="cancelled Chrome's debugging banner"):
        await driver.context.new_page()
    assert await chrome.debugged_tabs() == set()
    async with driver.context.expect_page() as back:
        await bridge.pin(tab_id)
    assert await (await back.value).inner_text("h1") == "/"


async def test_a_tab_that_closes_or_goes_out_of_reach_says_which(chrome, bridge, driver, site):
    closed, _ = await driver.pin(site.url())
    forbidden, _ = await driver.pin(site.url())

    await chrome.close_tab(closed)
    await chrome.in_extension(f"chrome.tabs.update({forbidden}, {{url: 'chrome://version'}})")

    await until(lambda: not driver.context.pages)
    assert driver.detached == {closed: DetachReason.CLOSED, forbidden: DetachReason.FORBIDDEN}
    assert bridge.pinned == set()


async def test_check_finds_a_tab_that_a_dialog_holds_up(bridge, driver, site, monkeypatch):
    monkeypatch.setattr(health, "_TAB_SECONDS", 0.3)
    tab_id, page = await driver.pin(site.url())
    async with page.expect_event("dialog") as dialog:
        await page.evaluate("setTimeout(() => alert('Wait'))")

    link = (await bridge.check())[-1]

    assert (link.name, link.ok, link.remedy) == ("tab", False, "Close any dialog in it, or reload it.")
    assert await bridge.tab_id(page) == tab_id
    await (await dialog.value).dismiss()


async def test_another_protocol_version_is_refused_with_the_remedy(chrome, monkeypatch):
    for module in (bridge_module, health):
        monkeypatch.setattr(module, "PROTOCOL", 99)

    async with serving(Bridge("/projects/newer"), wait=False) as bridge:

        async def last_link():
            link = (await bridge.check(wait=0))[-1]
            return link.name == "version" and link

        link = await until(last_link)
        assert not link.ok
        with pytest.raises(BrowserError, match="reload button"):
            await bridge.list_tabs()


async def test_the_extension_reloads_itself_when_pairing_brings_new_files(chrome, bridge, driver, site, monkeypatch):
    own_id = await bridge.tab_id(await driver.own(site.url()))
    files = pairing.extension_files()
    files[Path("background.js")] += b"globalThis.edited = true;"

    async def pair_and_wait():
        async with reconnecting(bridge):
            chrome.pair()

    with monkeypatch.context() as patch:
        patch.setattr(pairing, "extension_files", lambda: files)
        await pair_and_wait()

    assert await chrome.in_extension("globalThis.edited")
    assert own_id not in await chrome.tabs()
    await pair_and_wait()
    assert not await chrome.in_extension("globalThis.edited")
