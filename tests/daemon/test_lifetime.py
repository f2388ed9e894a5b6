"""When the background process of `brow-use browser` ends, and what that leaves."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import brow_use
from tests.endurance.remains import processes_in, until
from tests.support.site import Answer

pytestmark = pytest.mark.slow


def process_of(cli, **env):
    [listed] = cli.json("browser", "list", **env)["browsers"]
    return psutil.Process(listed["pid"])


def test_a_call_that_was_cut_off_is_not_repeated(shell_browser, cli, site, folder):
    site["/"], site["/order"] = "<form method=post action=/order><button>Save</button></form>", Answer("", delay=120)
    shell_browser("open", site.url)
    process, call = process_of(cli), cli.start("browser", "batch")
    call.stdin.write("click text=Save\nwait Never --timeout 110000\n")
    call.stdin.close()
    until(lambda: any(request.path == "/order" for request in site.received), "the form's request")
    process.kill()
    errors = call.stderr.read()
    assert call.wait() == 1 and "its outcome is unknown" in errors
    until(lambda: not processes_in(folder), "the browser's end")
    assert "Save" in shell_browser("open", site.url).stdout
    assert sum(request.path == "/order" for request in site.received) == 1


def test_a_caller_that_is_killed_frees_the_browser(shell_browser, cli, site):
    site["/"], site["/begun"], site["/after"] = "<h1>Home</h1>", "", ""
    shell_browser("open", site.url)
    call = cli.start("browser", "batch")
    call.stdin.write("fetch /begun\nwait --url /elsewhere --timeout 110000\nfetch /after\n")
    call.stdin.close()
    site.wait_for("/begun", 90)
    call.kill()
    call.wait()
    shell_browser("open", f"{site.url}/elsewhere")  # It would end the wait, if that still went on.
    assert "Home" in shell_browser("open", site.url).stdout
    assert "/after" not in [request.path for request in site.received]


def test_a_first_call_that_fails_does_not_bind_the_next_to_its_options(shell_browser, site):
    site["/"] = "<h1>Home</h1>"
    shell_browser("open", site.url, "--storage-state", "mistyped.json", status=1)
    assert "Started the browser default." in shell_browser("open", site.url).stderr


def test_it_ends_when_idle_and_saves_the_open_run(shell_browser, cli, site, folder):
    site["/"] = "<h1>Home</h1>"
    call = cli.start("browser", "batch", "--idle-minutes", "0.05")
    errors = call.communicate(f"start explore-guided 'Look around'\nopen {site.url}\n")[1]
    assert call.returncode == 0, errors
    until(lambda: not processes_in(folder), "the end of the idle process")
    [run] = json.loads((folder / ".brow-use/runs.json").read_text())["runs"]
    assert (run["status"], run["intent"], "trace" in run["artifacts"]) == ("interrupted", "Look around", True)


def test_after_an_upgrade_the_next_call_ends_the_old_process(shell_browser, cli, site, tmp_path):
    site["/"] = "<h1>Home</h1>"
    older = shutil.copytree(
        Path(brow_use.__file__).parent, tmp_path / "older/brow_use", ignore=shutil.ignore_patterns("*.pyc.*")
    )
    os.utime(older / "__init__.py", (1, 1))
    shell_browser("open", site.url, PYTHONPATH=str(older.parent))
    old = process_of(cli, PYTHONPATH=str(older.parent))
    done = shell_browser("open", site.url)
    assert "was upgraded" in done.stderr and "Home" in done.stdout
    old.wait(60)
    assert process_of(cli).pid != old.pid


def test_four_named_browsers_do_not_disturb_each_other(shell_browser, cli, site):
    site["/"] = "<input aria-label=Name oninput='localStorage.setItem(value, 1)'>"

    def work(name):
        shell_browser("-s", name, "open", site.url)
        shell_browser("fill", "input", name, "-s", name)
        script = "`who=${Object.keys(localStorage).join('')} ${document.querySelector('input').value}`"
        return shell_browser("eval", "-s", name, script).stdout

    names = ["a", "b", "c", "d"]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, names)) == [f"<page>\nwho={name} {name}\n</page>\n" for name in names]
    shell_browser("close", "-s", "b")
    assert [one["name"] for one in cli.json("browser", "list")["browsers"]] == ["a", "c", "d"]
