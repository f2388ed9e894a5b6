"""`brow-use browser` with a login that it did not make itself: a profile's, or that of the user's own Chrome."""

import pytest

from tests.support.session import users_chrome
from tests.support.shell import Shell
from tests.support.site import Answer, html

pytestmark = pytest.mark.slow


@pytest.fixture
def club(site):
    site["/in"] = Answer(html("<h1>Welcome</h1>"), headers={"Set-Cookie": "member=anna"})
    site["/"] = lambda request: f"<h1>{'Member' if 'anna' in request.headers.get('cookie', '') else 'Guest'}</h1>"
    return site


def test_a_profile_keeps_its_login_from_one_browser_to_the_next(shell_browser, club):
    shell_browser("open", f"{club.url}/in", "--profile", "work")
    assert "work" in shell_browser("-s", "other", "open", club.url, "--profile", "work", status=1).stderr
    shell_browser("close")
    assert "Guest" in shell_browser("open", club.url).stdout
    assert "Member" in shell_browser("-s", "other", "open", club.url, "--profile", "work").stdout


async def test_the_users_chrome_lends_its_login_and_keeps_its_tabs(shell_browser, club, folder, tmp_path):
    async with users_chrome(tmp_path / "chrome") as chrome:
        theirs, cli = await chrome.open_tab(f"{club.url}/in"), Shell(folder, chrome.home)
        assert "Member" in cli("browser", "open", club.url, "--session").stdout
        cli("browser", "eval", "fetch('/users/7', {method: 'POST'}).then(() => 1)", status=1)
        cli("browser", "close")
        assert (await chrome.tabs())[theirs] == f"{club.url}/in" and await chrome.debugged_tabs() == set()
        assert club.writes == []
