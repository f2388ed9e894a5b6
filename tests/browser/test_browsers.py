"""Browsers that we launch: several at once, their profiles, and their deaths."""

import os
import signal
import subprocess

import pytest

from brow_use.browser.launch import Options
from brow_use.drive.actions import Navigate
from brow_use.drive.driver import Driver
from brow_use.workspace.paths import Workspace
from tests.support.tools import serving

pytestmark = pytest.mark.slow

REMEMBERS = """<p id=p></p><script>
  p.textContent = `cookie ${document.cookie || 'none'}, storage ${localStorage.who ?? 'none'}`;
  if (location.search) { document.cookie = 'who=ada'; localStorage.who = 'ada' }
</script>"""


def browser_of(home):
    """The id of the one main browser process that was started with a profile in this home."""
    listed = subprocess.run(["ps", "-ww", "-eo", "pid,args"], capture_output=True, text=True, check=True).stdout
    [line] = [line for line in listed.splitlines() if f"--user-data-dir={home}" in line and "--type=" not in line]
    return int(line.split()[0])


async def test_browsers_are_apart_and_a_profile_outlasts_its_browser(bu, site):
    url = site.page(REMEMBERS)
    await bu.navigate(url=url + "?remember")
    assert "Started browser 2" in await bu.browsers(action="new", profile="work")
    assert "cookie none, storage none" in await bu.navigate(url=url + "?remember")
    assert "Profile 'work' already in use by browser 2." in await bu.fails("browsers", action="new", profile="work")
    await bu.browsers(action="close")
    assert "Started browser 3" in await bu.browsers(action="new", profile="work")
    assert "cookie who=ada, storage ada" in await bu.navigate(url=url)
    listed = await bu.browsers(action="use", id=1)
    assert [line[:10] for line in listed.splitlines()] == ["* 1: fresh", "  3: profi"]
    assert "?remember" in await bu.snapshot()
    assert "There is no browser 2" in await bu.fails("browsers", action="use", id=2)
    assert "profile's name" in await bu.fails("browsers", action="new", profile="../escape")


async def test_a_browser_that_died_starts_again_with_its_login_and_says_so(bu, site, home):
    await bu.browsers(action="new", profile="work")
    await bu.navigate(url=site.page(REMEMBERS) + "?remember")
    os.kill(browser_of(home), signal.SIGKILL)
    # A call that is quicker than the news of the death fails, and says why.
    first = (await bu.client.call_tool("snapshot", {})).content[0].text
    second = await bu.navigate(url=site.url)
    assert "Browser 1 had crashed or was closed, and was started again" in first + second
    assert "cookie who=ada" in second


async def test_a_browser_whose_death_shows_only_when_a_tab_is_opened_starts_again(folder, home, site, monkeypatch):
    monkeypatch.setenv("BROW_USE_HOME", str(home))
    driver = Driver(Workspace(folder), Options(headless=True, profile="work"))
    try:
        dead = await driver.browser()
        tab = await dead.current_tab()
        # Playwright tells of the browser's end some time after that of its tab. Here it never does.
        dead.context.remove_listener("close", dead._on_close)
        monkeypatch.setattr(dead.context.browser, "is_connected", lambda: True)
        async with tab.page.expect_event("close"):
            os.kill(browser_of(home), signal.SIGKILL)

        outcome = await driver.act(Navigate(site.page("<h1>Fine</h1>")))

        assert outcome.page.tree.text() == "Fine"
        assert "was started again" in "".join(driver.pool.in_use.take_notices())
    finally:
        await driver.close()


async def test_a_tab_that_crashed_is_replaced_and_a_setting_opens_local_addresses(folder, home, site):
    (folder / "notes.html").write_text("<h1>Local notes</h1>")
    async with serving(folder, home, BROW_USE_ALLOW_LOCAL_URLS="1") as bu:
        assert "Local notes" in await bu.navigate(url=(folder / "notes.html").as_uri())
        first = (await bu.client.call_tool("navigate", {"url": "chrome://crash"})).content[0].text
        second = await bu.navigate(url=site.page("<h1>Fine</h1>"))
        assert "Tab 1 crashed" in first + second
        assert "h1 Fine" in second
