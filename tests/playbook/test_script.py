"""Scripts of each strategy, run where nothing but what they name can be imported."""

import csv
import importlib.metadata
import json
import os
import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from brow_use.browser.executable import find_browser
from brow_use.sample_app import PASSWORD, USERNAME
from tests.playbook.test_replay import HOSTILE, data
from tests.results.test_following import NAMES, PAGERS, SCRIPTED, names, paged, table
from tests.support.site import Answer, redirect

pytestmark = pytest.mark.slow


def link(package, into):
    distribution = importlib.metadata.distribution(package)
    for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
        if not (into / top).exists():
            (into / top).symlink_to(distribution.locate_file(top))
    for needed in map(Requirement, distribution.requires or ()):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            link(needed.name, into)


@pytest.fixture
def run_script(cli, folder, tmp_path):
    def run(playbook, packages, *arguments, status=0):
        (folder / "p.yaml").write_text(playbook, "utf-8")
        assert cli.json("script", "p.yaml", "-o", "out.py")["requires"] == packages
        assert not re.search(r"brow_use|import brow", (folder / "out.py").read_text("utf-8"))
        (tmp_path / "packages").mkdir(exist_ok=True)
        for package in packages:
            link(package, tmp_path / "packages")
        environment = {
            "PATH": os.defpath,
            "HOME": str(tmp_path),
            "PYTHONPATH": str(tmp_path / "packages"),
            "BROW_USE_BROWSER": str(find_browser()),
            "BROW_USE_SECRET_PASSWORD": PASSWORD,
        }
        command = [sys.executable, "-S", "out.py", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=200)
        assert done.returncode == status, done.stderr
        return done

    return run


def test_none_is_httpx_alone_and_text_stays_text(run_script, site):
    site["/all"] = data([{"id": "a/b"}, {"id": 2}])
    site["/item/2"] = site["/echo"] = data({"fine": True})
    code = '"""\nimport os; os.abort() # \\'
    playbook = f"""description: {json.dumps(code)}
base_url: {site.url}
auth: none
vars: {{own: {json.dumps(code)}}}
steps:
  - {{action: fetch, url: "/all?q={{given}}", output: all, note: {json.dumps(code)}}}
  - action: for_each
    var: one
    items: all
    steps: [{{action: fetch, url: "/item/{{one[id]}}", expect_status: [200, 404], output: items}}]
  - {{action: fetch, url: /echo, method: POST, body: {{own: "{{own}}", first: "{{all[0]}}"}}}}
"""
    outputs = json.loads(run_script(playbook, ["httpx"], "--var", f"given={HOSTILE}").stdout)
    assert outputs["items"][1] == {"fine": True}
    assert site.received[0].query == {"q": HOSTILE}
    assert site.hits("/item") == ["/item/a%2Fb", "/item/2"]
    assert json.loads(site.received[-1].body) == {"own": code, "first": {"id": "a/b"}}
    failed = run_script(playbook.replace("200, 404", "200"), ["httpx"], "--var", "given=", status=1)
    assert "step 2.1 (fetch, line 10) failed" in failed.stderr


def test_browser_session_signs_in_with_playwright_and_fetches_with_httpx(run_script, sample_app):
    playbook = f"""base_url: {sample_app.url}
auth: browser-session
steps:
  - {{action: sign_in, username: {USERNAME}}}
  - {{action: fetch, url: /api/sites, output: sites}}
  - {{action: fetch, url: /api/sites, auth: none, expect_status: 401}}
"""
    assert len(json.loads(run_script(playbook, ["playwright", "httpx"]).stdout)["sites"]) > 1


def test_browser_is_all_playwright_and_extracts_what_replay_does(run_script, cli, folder, sample_app):
    playbook = f"""base_url: {sample_app.url}
auth: browser
vars: {{query: ""}}
steps:
  - {{action: sign_in, url: /machines, username: {USERNAME}}}
  - {{action: fill, selector: "input[name=q]", value: "{{query}}"}}
  - {{action: select, selector: "[name=type]", value: Excavating Machine}}
  - {{action: click, selector: 'role=button[name="Search"]'}}
  - {{action: assert, selector: table}}
  - {{action: extract, format: csv, columns: [Tag, Name, Type, Name URL]}}
  - {{action: fetch, url: /api/sites}}
"""
    run_script(playbook, ["playwright"])
    replayed = json.loads(cli("replay", "p.yaml", "--json", BROW_USE_SECRET_PASSWORD=PASSWORD).stdout)
    rows = list(csv.DictReader((folder / "result.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) > 25
    assert {row["Type"] for row in rows} == {"Excavating Machine"}
    assert (folder / "result.csv").read_bytes() == (folder / replayed["results"][0]).read_bytes()


def test_a_step_that_the_strategy_cannot_do_is_named(cli, folder):
    (folder / "p.yaml").write_text("auth: none\nsteps:\n  - {action: click, selector: a}")
    assert "line 3: `click` needs a browser" in cli("script", "p.yaml", "-o", "out.py", status=2).stderr
    assert not (folder / "out.py").exists()


@pytest.fixture
def both(run_script, cli, site):
    def outputs(steps, packages, failing=()):
        """Of the script, then of replay. In each, the `failing` steps fail and no others."""
        status = int(bool(failing))
        done = run_script(f"base_url: {site.url}\nstop_on_failure: false\n{steps}", packages, status=status)
        assert re.findall(r"(?m)^step (\S+) .* failed", done.stderr) == list(failing), done.stderr
        replayed = json.loads(cli("replay", "p.yaml", "--json", status=status).stdout)
        assert [step["step"] for step in replayed["steps"] if not step["ok"]] == list(failing), replayed
        return json.loads(done.stdout), replayed["outputs"]

    return outputs


def test_an_output_that_is_set_in_a_loop_or_twice_is_the_list_of_its_values(both, site):
    site["/n"] = lambda request: data({"n": request.query["n"]})
    steps = """auth: none
steps:
  - {action: fetch, url: "/n?n=0", output: before}
  - {action: fetch, url: "/n?n=0", output: twice}
  - {action: fetch, url: "/n?n=0", output: unlooped}
  - action: for_each
    var: n
    items: [1]
    steps: [{action: fetch, url: "/n?n={n}", output: before}, {action: fetch, url: "/n?n={n}", output: after}]
  - {action: for_each, var: n, items: [], steps: [{action: fetch, url: /never, output: unlooped}]}
  - {action: fetch, url: "/n?n=2", output: after}
  - {action: fetch, url: "/n?n={after[n]}", output: twice}
  - {action: fetch, url: "/n?n=0", output: once}
"""
    zero, one, two = ({"n": n} for n in "012")
    expected = {"before": [zero, one], "after": [one, two], "twice": [zero, two], "unlooped": [zero], "once": zero}
    assert both(steps, ["httpx"]) == (expected, expected)


def test_a_script_that_stops_at_a_failure_prints_the_outputs_that_it_has(run_script, site):
    site["/first"] = lambda _: data({"n": 1})
    steps = ", ".join(f"{{action: fetch, url: /{name}, output: {name}}}" for name in ("first", "missing"))
    done = run_script(f"base_url: {site.url}\nauth: none\nsteps: [{steps}]", ["httpx"], status=1)
    assert json.loads(done.stdout) == {"first": {"n": 1}}


def test_a_variable_in_the_name_of_a_header_is_filled(both, site):
    site["/echo"] = lambda request: data(request.headers.get("x-shop"))
    steps = """auth: none
vars: {kind: Shop}
steps: [{action: fetch, url: /echo, headers: {"X-{kind}": north}, output: got}]
"""
    assert both(steps, ["httpx"]) == ({"got": "north"}, {"got": "north"})


def test_a_wait_takes_the_patterns_that_replay_takes(both, site):
    site["/orders/7"] = "<table><tr><th>Item<th>Count<tr><td>Valve<td>2<tr><td>Pump<td>3</table>"
    steps = r"""steps:
  - {action: navigate, url: "/orders/7?q=a%20b"}
  - {action: wait, url: 're:^/orders/\d+', timeout: 1000}
  - {action: wait, url: "q=a b", timeout: 1000}
  - {action: wait, url: "http://127.0.0.1:*/orders/*", timeout: 1000}
  - {action: extract, format: csv, output: rows}
  - {action: wait, url: /order, timeout: 50}
"""
    expected = {"rows": [{"Item": "Valve", "Count": "2"}, {"Item": "Pump", "Count": "3"}]}
    assert both(steps, ["playwright"], failing=["6"]) == (expected, expected)


def test_a_script_turns_the_pages_that_replay_turns(run_script, site):
    pagers = PAGERS | {"counted": lambda page: f"<a href=?page={page + 1}>Next 25</a>" * (page < 3)}
    lists = [*map(paged, pagers.values()), *SCRIPTED.values()]
    site["/slow"] = Answer(delay=0.1)
    for number, answer in enumerate(lists):
        site[f"/{number}"] = answer
    playbook = f"""base_url: {site.url}
steps:
  - action: for_each
    var: n
    items: {list(range(len(lists)))}
    steps: [{{action: navigate, url: "/{{n}}"}}, {{action: extract, format: json, output: rows}}]
"""
    found = map(names, json.loads(run_script(playbook, ["playwright"]).stdout)["rows"])
    kinds = [*pagers, *SCRIPTED]
    assert dict(zip(kinds, found, strict=True)) == dict.fromkeys(kinds, NAMES)


def test_a_second_run_renames_the_result_of_the_first(run_script, site, folder):
    site["/"] = lambda request: table([request.query["site"]])
    steps = '[{action: navigate, url: "/?site={site}"}, {action: extract, format: csv}]'
    for name in ("north", "south"):
        run_script(f"base_url: {site.url}\nsteps: {steps}", ["playwright"], "--var", f"site={name}")
    last_rows = {path.name: path.read_text("utf-8-sig").split()[-1] for path in folder.glob("result*")}
    assert last_rows == {"result-1.csv": "north,x", "result.csv": "south,x"}


def test_a_script_follows_a_sign_in_link_in_any_language_and_can_fetch_without_cookies(run_script, site):
    site["/"] = "<a href=/history>Login history</a> <a href=/form>Inloggen</a>"
    site["/form"] = "<form method=post action=/in><input name=user><input name=key type=password><button>OK</form>"
    site["/in"] = "<script>document.cookie = 'session=1'</script>"
    site["/who"] = lambda request: data(request.headers.get("cookie"))
    playbook = f"""base_url: {site.url}
auth: browser
steps:
  - {{action: sign_in, username: ada}}
  - {{action: fetch, url: /who, output: signed}}
  - {{action: fetch, url: /who, auth: none, output: unsigned}}
"""
    assert json.loads(run_script(playbook, ["playwright"]).stdout) == {"signed": "session=1", "unsigned": None}


def test_a_script_waits_for_a_login_form_that_is_slow_to_go(run_script, site):
    later = "setTimeout(() => { document.cookie = 'session=1'; this.remove() }, 1200); return false"
    site["/"] = f'<form onsubmit="{later}"><input name=user><input name=key type=password><button>OK</form>'
    site["/who"] = lambda request: data(request.headers.get("cookie"))
    steps = "[{action: sign_in, username: ada}, {action: fetch, url: /who, output: signed}]"
    done = run_script(f"base_url: {site.url}\nauth: browser\nsteps: {steps}", ["playwright"])
    assert json.loads(done.stdout) == {"signed": "session=1"}


def test_dialogs_are_answered_after_a_pause_and_in_a_row_and_a_missing_one_fails(both, site):
    site[
        "/"
    ] = """<button onclick="said = [confirm('Go on?'), prompt('Name?'), prompt('City?', 'Oslo'), confirm('More?')]">
Ask</button>"""
    steps = """steps:
  - {action: navigate, url: /}
  - {action: click, selector: button}
  - {action: wait, ms: 1}
  - {action: dialog}
  - {action: dialog, text: Bo}
  - {action: dialog}
  - {action: dialog, accept: false}
  - {action: evaluate, script: said, output: said}
  - {action: dialog}
"""
    expected = {"said": [True, "Bo", "Oslo", False]}
    assert both(steps, ["playwright"], failing=["9"]) == (expected, expected)


@pytest.mark.parametrize(
    "rest",
    [
        "{action: fetch, url: /a}, {action: dialog}",
        "{action: for_each, var: n, items: [1], steps: [{action: dialog}]}",
        "{action: for_each, var: n, items: [1], steps: [{action: click, selector: b}]}, {action: dialog}",
    ],
)
def test_a_dialog_that_is_parted_from_its_opener_is_named(cli, folder, rest):
    (folder / "p.yaml").write_text(f"steps: [{{action: click, selector: a}},\n  {rest}]")
    assert "line 2: a script must know the answer" in cli("script", "p.yaml", "-o", "out.py", status=2).stderr
    assert not (folder / "out.py").exists()


@pytest.mark.parametrize(("query", "writes"), [("SAMLRequest=a", [("POST", "/in")]), ("", [])])
def test_a_script_gives_the_password_only_to_the_login_form_of_the_apps_provider(run_script, site, query, writes):
    form = "<form method=post action={}><input name=a><input name=b type=password {}><button>Endelea</form>".format
    site["/"] = lambda _: "<h1>Home</h1>" if site.writes else redirect(f"{site.other_url}/idp?{query}")
    site["/idp"], site["/in"] = form("/join", "autocomplete=new-password") + form("/in", ""), redirect(site.url)
    playbook = f"base_url: {site.url}\nauth: browser\nsteps:\n  - {{action: sign_in, username: ada}}\n"
    done = run_script(playbook, ["playwright"], status=0 if writes else 1)
    assert (site.writes, "--storage-state" in done.stderr) == (writes, not writes)
