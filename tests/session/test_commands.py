"""Session mode from the shell and from Claude Code, whose model is scripted: this proves the wiring."""

import asyncio
import json
import stat
from pathlib import Path

import pytest

from brow_use.bridge.pairing import pair
from tests.support.claude import bu, run_claude
from tests.support.shell import Shell
from tests.support.site import Answer, redirect

pytestmark = pytest.mark.slow


def test_pair_names_a_private_folder_that_chrome_can_load(folder, home):
    shown = Shell(folder, home)("pair").stdout
    extension = Path(shown.splitlines()[0].removeprefix("The extension is in "))
    assert json.loads((extension / "manifest.json").read_text())["manifest_version"] == 3
    assert stat.S_IMODE((extension / "pairing.json").stat().st_mode) == 0o600
    assert "Load unpacked" in shown
    assert json.loads((extension / "pairing.json").read_text())["key"] not in shown


async def test_doctor_names_the_broken_link(cli, chrome, home):
    checks = (await asyncio.to_thread(cli.json, "doctor", "--session"))["checks"]
    assert {"server", "socket", "pairing", "version", "tab", "browser"} <= {each["name"] for each in checks}
    assert list((await chrome.tabs()).values()) == ["about:blank"]

    pair(ports=chrome.ports)  # In the test's own home, and so with another key.
    shown = (await asyncio.to_thread(Shell(cli.cwd, home), "doctor", "--session", status=1)).stdout
    assert "BROKEN pairing: The extension holds another key. Run `brow-use pair`" in shown


async def test_explore_and_verify_use_the_users_login(cli, chrome, site):
    site["/login"] = Answer("Signed in", headers={"Set-Cookie": "user=anna; HttpOnly"})
    pages = {"/": "<h1>Home</h1><a href=/orders>Orders</a>", "/orders": "<h1>Orders</h1>"}
    site.fallback = lambda request: pages.get(request.path) if "cookie" in request.headers else redirect("/out")
    await chrome.open_tab(f"{site.url}/login")
    tabs = await chrome.tabs()

    run = await asyncio.to_thread(cli.json, "explore", site.url, "--session")

    assert (run["mode"], run["pagesVisited"]) == ("session", 2)
    await asyncio.to_thread(cli, "page-objects", "latest")
    verified = await asyncio.to_thread(cli.json, "verify", "latest", "--session")
    assert verified["passed"] == verified["locators"] > 0
    assert await chrome.tabs() == tabs
    assert "Leave out --profile" in cli("explore", "--session", "--profile", "work", status=2).stderr


async def test_the_slash_commands_switch_and_pin_without_a_question(chrome, site, folder):
    await chrome.open_tab(site.page("<h1>Orders</h1>"))
    script = [bu("set_mode", mode="session"), bu("tabs", action="select", id=1), "Pinned."]
    env = {"BROW_USE_HOME": str(chrome.home)}

    there = await asyncio.to_thread(run_claude, "/bu:use-session orders", script, folder, env)
    script = [bu("set_mode", mode="playwright"), "Back."]
    back = await asyncio.to_thread(run_claude, "/bu:use-managed-browser", script, folder, env)

    assert there.denials == back.denials == []
    assert "(not pinned, in front)" in there.tool_results[0].text
    assert "h1 Orders" in there.tool_results[1].text
    assert "Mode playwright" in back.tool_results[0].text
