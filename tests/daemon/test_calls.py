"""`brow-use browser` from the shell, with its real background process and browser."""

import json
import os
import stat
import subprocess
import sys

import psutil

from tests.support.leaks import find_secret
from tests.support.shell import Shell
from tests.support.tools import ref

PAGE = """<h1>Users</h1><p>A text that is long enough, so that the page's changes are shorter than the page.</p>
    <p>Another one, which stays as it is too, whatever is typed in the fields and whichever button is clicked.</p>
    <label>Name <input id=name></label> <label>Password <input type=password></label>
    <button onclick="out.textContent = 'Hello ' + document.getElementById('name').value">Greet</button><p id=out></p>
    <button onclick="fetch('/users/8', {method: 'DELETE'})">Tidy</button>
    <button onclick="fetch('/users/7', {method: 'DELETE'})">Delete user</button>"""
SECRET = "hunter2-Qx7-long"


def batch(cli, text, *options):
    process = cli.start("browser", "batch", *options)
    out, errors = process.communicate(text)
    return process.returncode, out, errors


def test_calls_share_one_guarded_browser_that_only_the_user_can_reach(shell_browser, cli, site, home, folder, tmp_path):
    site["/"], site["/users/7"] = PAGE, ""
    cli("apps", "create", site.url)
    page = shell_browser("open", site.url).stdout
    shell_browser("fill", ref(page, 'textbox "Name"').lstrip("@"), "Anna")
    changed = cli.json("browser", "click", "text=Greet")
    assert "+ Hello Anna" in changed["text"] and "Users" not in changed["text"]
    assert changed["url"] == f"{site.url}/"

    # A secret counts from the call that brings it.
    shell_browser("fill", "[type=password]", "{secret:PASSWORD}", BROW_USE_SECRET_PASSWORD=SECRET)
    shown = shell_browser("eval", "[...document.querySelectorAll('input')].map((i) => i.value + i.value.length)").stdout
    assert SECRET not in shown and str(len(SECRET)) in shown
    assert find_secret(home / "browsers", SECRET) == []

    delete = ref(page, 'button "Delete user"')
    assert "Refused" in shell_browser("click", delete, status=1).stderr
    assert (
        "the script's click"
        in shell_browser("eval", "document.querySelector('button:last-of-type').click()", status=1).stderr
    )
    blocked = cli.json("browser", "click", "text=Tidy", status=1)
    assert "was blocked" in blocked["error"] and "Blocked: DELETE" in blocked["text"]
    shell_browser("permit", delete, status=2)
    assert batch(cli, f"permit {delete}\nclick {delete}")[0] == 2
    assert [request for request in site.received if request.method == "DELETE"] == []
    cli("permit", delete)
    shell_browser("click", delete)
    site.wait_for("/users/7")
    assert [request.path for request in site.received if request.method == "DELETE"] == ["/users/7"]

    status, out, errors = batch(cli, "\ufefffill #name Ben\r\nclick text=Nothing\r\nclick text=Greet\r\n", "--json")
    assert (status, ["error" in json.loads(line) for line in out.splitlines()]) == (1, [False, True])
    assert "Line 2 (click)" in errors and "The lines after it were not run." in errors
    assert "Hello Anna" in shell_browser("snapshot").stdout

    assert "not with this --profile" in shell_browser("snapshot", "--profile", "work", status=2).stderr
    assert "belongs to the workspace" in shell_browser("snapshot", "--workspace", tmp_path, status=2).stderr

    (folder / "inner/.brow-use").mkdir(parents=True)
    (folder / "inner/.brow-use/apps.json").write_text("{}")
    assert "belongs to the workspace" in Shell(folder / "inner", home)("browser", "snapshot", status=2).stderr

    [listed] = cli.json("browser", "list")["browsers"]
    process = psutil.Process(listed["pid"])
    assert (listed["name"], listed["workspace"]) == ("default", str(folder))
    family = [process, *process.children(recursive=True)]
    assert [c for c in psutil.net_connections() if c.status == "LISTEN" and c.pid in {p.pid for p in family}] == []
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (home / "browsers", home / "browsers/default.sock")]
    assert modes == [0o700, 0o600]

    assert shell_browser("close").stdout == "Closed the browser default.\n"
    process.wait(60)
    assert shell_browser("list").stdout == "No browser is open.\n"


def test_help_mistakes_and_close_start_no_process(shell_browser, cli, home):
    assert "fill TARGET TEXT" in shell_browser("--help").stdout
    assert "The nearest: click" in cli.json("browser", "clik", status=2)["error"]
    assert "cannot name a browser" in shell_browser("-s", "../x", "snapshot", status=2).stderr
    assert shell_browser("close").stdout == "The browser default is not open.\n"
    assert "nothing to permit" in cli("permit", "@e1", status=1).stderr
    assert not (home / "browsers").exists()


def test_a_home_that_cannot_be_written_is_named(shell_browser, tmp_path):
    (tmp_path / "file").touch()
    errors = shell_browser("snapshot", status=1, BROW_USE_HOME=str(tmp_path / "file")).stderr
    assert "cannot be started or reached" in errors and "sandbox" in errors


def test_a_call_imports_nothing_heavy():
    code = "import sys, brow_use.cli.main, brow_use.cli.live_call; print(*sys.modules)"
    path = os.pathsep.join(sys.path)
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], env={"PYTHONPATH": path}, text=True).split()
    assert {"typer", "pydantic", "asyncio", "pathlib", "playwright", "typing", "socket", "contextlib"}.isdisjoint(
        loaded
    )
