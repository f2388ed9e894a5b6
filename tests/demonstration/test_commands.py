"""`brow-use record` and `refresh` from the shell, and the same recording through the server and the side panel."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager
from unittest import mock
from urllib.parse import parse_qsl

import pytest

from brow_use.extract.extraction import load_trace
from brow_use.panel import installation
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.demonstration.person import SIGN, remote_browser
from tests.panel.side_panel import SidePanel
from tests.support.leaks import find_secret
from tests.support.session import users_chrome
from tests.support.shell import Shell
from tests.support.site import redirect
from tests.support.tools import serving
from tests.support.user_chrome import until

PASSWORD = "plum-Tree-4711"
LOGIN = """<h1>Sign in</h1><form method=post action=/login><label>User <input name=user></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form>"""
FORM = """<h1>New user</h1><form method=post action=/users><p><label>Full name <input name=name id=name></label>
<p><button>Save</button></form>"""


@pytest.fixture
def app(site):
    def behind_login(answer):
        return lambda request: answer if "in=1" in request.headers.get("cookie", "") else redirect("/login")

    def log_in(request):
        is_right = dict(parse_qsl(request.body.decode())) == {"user": "anna", "password": PASSWORD}
        return redirect("/", **{"Set-Cookie": "in=1"}) if is_right else LOGIN

    site["/login"], site["/"] = log_in, behind_login("<h1>Users</h1><a href=/new>Add user</a> <a href=/help>Help</a>")
    site["/new"], site["/users"], site["/help"] = FORM, redirect("/done"), "<h1>Help</h1>"
    site["/done"] = "<h1>Done</h1><p role=status class=success>The user was added.</p>"
    return site


@asynccontextmanager
async def recording(cli, app, title):
    """Gives the person, who has signed in after one wrong try, and the command's process."""
    async with remote_browser(cli.home.parent / f"profile {title}") as (endpoint, person_at):
        with cli.start("record", app.url, "--title", title, "--json", BROW_USE_CDP_ENDPOINT=endpoint) as process:
            try:
                await said(process, "Recording.")
                person = await person_at(app.url)
                for password in ("wrong-Guess-1", PASSWORD):
                    await person.type("[name=user]", "anna")
                    await person.type("[name=password]", password)
                    async with person.page.expect_event("load"):
                        await person.press("Enter")
                await person.see("text=Add user")
                yield person, process
            finally:
                process.kill()


async def said(process, words):
    while words not in (line := await asyncio.to_thread(process.stderr.readline)):
        assert line, f"It ended without saying {words}"


async def ended(process):
    output, errors = await asyncio.to_thread(process.communicate)
    assert (process.returncode, "Traceback" in errors) == (0, False), errors
    return json.loads(output)


async def add_user(person):
    await person.click("text=Add user")
    await person.type("#name", "Bo Berg")
    await person.click("text=Save")
    await person.see("text=was added")


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_ctrl_c_leaves_a_guided_run_and_a_playbook_that_signs_in(cli, app, folder):
    async with recording(cli, app, "Add a user") as (person, process):
        await add_user(person)
        os.killpg(process.pid, signal.SIGINT)
        run = await ended(process)

    assert (run["command"], run["status"], run["intent"]) == ("explore-guided", "completed", "Add a user")
    kinds = [step.action.kind for step in load_trace(Workspace(folder), run["sessionId"]).steps()]
    assert kinds == ["navigate", "sign_in", "click", "type", "click"]
    assert find_secret(folder, PASSWORD) + find_secret(folder, "wrong-Guess-1") + find_secret(cli.home, PASSWORD) == []
    cli("replay", "add-a-user", "--var", "full_name=Cy", BROW_USE_SECRET_PASSWORD=PASSWORD)
    assert [request.body for request in app.received if request.path == "/users"] == [b"name=Bo+Berg", b"name=Cy"]


@pytest.mark.slow
async def test_refresh_changes_what_the_app_has_changed_and_nothing_else(cli, app, folder):
    async with recording(cli, app, "Add a user") as (person, process):
        await add_user(person)
        await person.page.close()
        await ended(process)
    manual = folder / cli.json("document", "latest")["docs"]
    guide = manual / "how-to.md"
    guide.write_text(guide.read_text().replace("## The result", "Ask HR first.\n\n## The result"))
    written = files_in(manual)

    def refresh(*options, status=0):
        [task] = cli.json("refresh", *options, status=status, BROW_USE_SECRET_PASSWORD=PASSWORD)["tasks"]
        return task

    assert refresh()["status"] == "skipped"
    assert len(app.hits("/users")) == 1
    assert refresh("--sandbox")["status"] == "unchanged"
    assert files_in(manual) == written

    app["/new"] = FORM.replace("Full name", "Display name")
    assert refresh("--sandbox")["status"] == "updated"
    renamed = files_in(manual)
    assert "In **Display name**, enter **Bo Berg**" in guide.read_text()
    assert "Ask HR first." in guide.read_text()
    steps = [name for name in written if name.startswith(("images/step", "images/result"))]
    assert [name for name in steps if renamed[name] != written[name]] == ["images/step-5.jpg"]
    assert len(steps) == 4

    app["/users"] = "<h1>New user</h1><p role=alert class=error>A team is needed.</p>"
    broken = refresh("--sandbox", status=1)
    assert (broken["title"], broken["status"], broken["step"]) == ("Add a user", "broken", "4")
    assert files_in(manual) == renamed


@pytest.mark.slow
async def test_refresh_follows_a_renamed_page_only_if_the_task_then_ends_as_it_did(cli, app, folder):
    question = "<h1>{}</h1><form method=post action=/confirm><button>Yes</button></form>"
    app["/users"], app["/confirm"] = question.format("Are you sure?"), redirect("/done")
    async with recording(cli, app, "Add a user") as (person, process):
        for text in ("Add user", "Save", "Yes"):
            await person.click(f"text={text}")
        await person.see("text=was added")
        await person.page.close()
        playbook = folder / (await ended(process))["artifacts"]["playbook"]

    app["/users"], app["/confirm"] = question.format("Not allowed"), question.format("Not allowed")
    cli("refresh", "--sandbox", status=1, BROW_USE_SECRET_PASSWORD=PASSWORD)
    assert "Are you sure?" in playbook.read_text()
    app["/users"], app["/confirm"] = question.format("Check the user"), redirect("/done")
    cli("replay", playbook, status=1, BROW_USE_SECRET_PASSWORD=PASSWORD)
    assert cli.json("refresh", "--sandbox", BROW_USE_SECRET_PASSWORD=PASSWORD)["tasks"][0]["status"] == "updated"
    assert "heading: Check the user" in playbook.read_text()


@pytest.mark.slow
async def test_a_kill_keeps_the_finished_steps(cli, app, folder):
    async with recording(cli, app, "Add a user") as (person, process):
        await person.click("text=Add user")
        await said(process, "3. Select Add user")
        os.killpg(process.pid, signal.SIGKILL)
        await asyncio.to_thread(process.wait)

    cli("extract", "latest")
    [run] = Runs(Workspace(folder)).all()
    assert run.status == "interrupted"
    assert [step.action.kind for step in load_trace(Workspace(folder), "latest").steps()] == [
        "navigate",
        "sign_in",
        "click",
    ]
    assert find_secret(folder, PASSWORD) == []


@pytest.mark.slow
async def test_through_the_server_only_the_user_acts_and_a_task_that_reads_needs_no_sandbox(
    cli, site, folder, tmp_path
):
    site["/help"] = "<h1>Help</h1>"
    url = site.page("<h1>Home</h1><a href=/help>Help</a>")
    async with (
        remote_browser(tmp_path / "profile") as (endpoint, person_at),
        serving(folder, cli.home, BROW_USE_CDP_ENDPOINT=endpoint) as bu,
    ):
        await bu.apps(action="create", url=url)
        await bu.start_run(command="record", intent="Get help")
        assert "the user is showing a task" in await bu.fails("click", target="text=Help")
        person = await person_at(site.url)
        await person.click("text=Help")
        await person.see("h1:text('Help')")
        reply = await bu.record_run()
    assert "2. Select Help\nPlaybook: output/playbook/get-help.yaml" in reply

    site["/"] = "<h1>Home</h1><a href=/help onclick=\"fetch('/counters/add', {method: 'POST', body: 'n=1'})\">Help</a>"
    assert cli.json("refresh", "get help")["tasks"][0]["reason"].endswith("may write, so it needs --sandbox.")
    assert site.writes == []
    site["/"] = "<h1>Home</h1><a href=/help>Support</a>"
    assert cli.json("refresh")["tasks"][0]["status"] == "updated"


@pytest.mark.slow
async def test_the_panel_records_the_tab_in_front_and_leaves_it_as_it_was(site, folder, tmp_path):
    url = site.page(
        "<h1>Home</h1><button style='width: 300px; height: 200px' onclick=\"this.innerText = 'Done'\">Go</button>"
    )
    async with users_chrome(tmp_path / "chrome") as chrome:
        with mock.patch.dict(os.environ, BROW_USE_HOME=str(chrome.home), PATH=""):
            installation.install(folder, [chrome.home.parent / "profile"])
        panel = await SidePanel(chrome).open()
        tab = await chrome.open_tab(url)
        await panel.click("Record")
        await panel.type("Get going", into="#view input")
        await panel.click("Start recording")
        await panel.shows("Do the task in the page.")
        await until(lambda: chrome.evaluate(tab, SIGN))
        targets = (await chrome.send("Target.getTargets"))["targetInfos"]
        async with chrome.session(next(target["targetId"] for target in targets if target["url"] == url)) as session:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": 100, "y": 150, "button": "left", "clickCount": 1}
                await chrome.send("Input.dispatchMouseEvent", press, session)
        await panel.shows("Select Go")
        await panel.screenshots("recording")
        await panel.click("Stop recording")
        await panel.shows("Playbook: output/playbook/get-going.yaml")
        assert await chrome.debugged_tabs() == set()
        assert await chrome.evaluate(tab, f"[{SIGN}, document.querySelector('button').innerText]") == [False, "Done"]
    assert [run.mode for run in Runs(Workspace(folder)).all()] == ["session"]


def test_what_cannot_work_is_refused_before_a_browser_starts(cli: Shell):
    assert "No task is recorded" in cli("refresh", status=1).stderr
    assert "a browser that you can see" in cli("record", "localhost:1", "--title", "x", "--headless", status=2).stderr
