import json
import stat

import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from tests.support.site import Answer, html
from tests.support.tools import serving

pytestmark = pytest.mark.slow


async def test_a_login_is_kept_in_a_profile_and_in_a_private_file(cli, folder, home, sample_app):
    arguments = ["--username", USERNAME, "--profile", "work", "--save-state", "auth.json"]
    done = cli("login", sample_app.url, *arguments, BROW_USE_SECRET_PASSWORD=PASSWORD)
    saved = folder / "auth.json"
    assert json.loads(saved.read_text())["cookies"]
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert PASSWORD not in done.stdout + done.stderr + saved.read_text()
    async with serving(folder, home) as bu:
        await bu.browsers(action="new", profile="work")
        reply = await bu.navigate(url=sample_app.url)
    assert "Dashboard" in reply
    assert "type=password" not in reply


def test_a_wrong_password_saves_nothing(cli, folder, sample_app):
    arguments = ["--username", USERNAME, "--save-state", "auth.json"]
    cli("login", sample_app.url, *arguments, status=1, BROW_USE_SECRET_PASSWORD="not-the-one")
    assert not (folder / "auth.json").exists()


def test_a_person_signs_in_by_hand_and_only_the_apps_own_state_is_saved(cli, folder, site):
    """The page plays the person: it passes another site, and comes back signed in."""
    site["/"] = f"<p>Sign in</p><script>location = '{site.other_url}/sso'</script>"
    site["/sso"] = Answer(html(f"<script>location = '{site.url}/in'</script>"), headers={"Set-Cookie": "sso=theirs"})
    site["/in"] = Answer(
        html("<p>Hello</p><script>localStorage.token = 'abc'; fetch('/done')</script>"),
        headers={"Set-Cookie": "sid=ours"},
    )
    with cli.start("login", site.url, "--save-state", "auth.json", "--headless") as process:
        site.wait_for("/done", 60)
        _, said = process.communicate("\n", timeout=60)
    assert process.returncode == 0, said
    state = json.loads((folder / "auth.json").read_text())
    assert [cookie["name"] for cookie in state["cookies"]] == ["sid"]
    assert [origin["localStorage"] for origin in state["origins"]] == [[{"name": "token", "value": "abc"}]]


def test_login_needs_a_place_to_keep_it(cli):
    assert "--profile NAME" in cli("login", status=2).stderr
