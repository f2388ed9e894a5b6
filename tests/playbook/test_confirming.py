"""A step that is recorded on a working app, and then replayed or run as a script on one that answers otherwise."""

import re
import sys
from subprocess import run

import pytest

from brow_use.browser.executable import find_browser
from brow_use.model.effects import declines
from tests.playbook.test_replay import data
from tests.support.site import Answer, html, redirect

pytestmark = pytest.mark.slow

NOTE = """<h1>Notiz</h1><p class="alert alert-danger">Ihre Lizenz läuft ab</p>
<label>Text <input id=t></label><button>Speichern</button><div id=o></div>
<script>document.querySelector("button").onclick = async () => {
  const answer = await fetch("/api/notes", {method: "POST", body: t.value});
  const shown = await answer.text();
  o.innerHTML = answer.ok ? JSON.parse(shown) : "";
}</script>"""
FORM = "<h1>Neue Notiz</h1><form method=post><label>Text <input id=t name=t></label><button>Speichern</button></form>"
POLL = """<script>const poll = () => fetch("/poll", {method: "POST"}).then((answer) => answer.text());
poll(); setInterval(poll, 700)</script>"""


def status(text):
    return data(f"<p role=status>{text}</p>")


SAVED = status("Notiz 41 (Montag) am 3. März 2026 gespeichert")


@pytest.fixture
def recorded(tools, site):
    async def record(page, *steps, forget=False):
        """Records opening the page and the steps, by default saving a note. With `forget`, as release 0.1 did."""
        site["/"] = page
        await tools.start_run(command="explore-guided")
        await tools.navigate(url=site.url)
        for tool, arguments in steps or [("type", {"target": "#t", "text": "Montag"}), ("click", {"target": "button"})]:
            await getattr(tools, tool)(**arguments)
        await tools.record_run()
        said = await tools.write_playbook(name="p", overwrite=True)
        path = tools.cwd / "output/playbook/p.yaml"
        if forget:
            path.write_text(re.sub(r" +then: .*\n", "", path.read_text("utf-8")), "utf-8")
        site.received.clear()
        return said

    return record


@pytest.fixture(params=["replay", "script"])
def failure(request, tools):
    async def replayed(fails=True, **variables):
        """Returns what was said of the failure."""
        if request.param == "replay":
            arguments = {"playbook": "p", "vars": variables}
            return await (tools.fails("replay", **arguments) if fails else tools.replay(**arguments))
        content = (tools.cwd / "output/playbook/p.yaml").read_text("utf-8")
        await tools.write_playbook(name="s", content=content, script=True, overwrite=True)
        command = [sys.executable, "-Xutf8", "output/playbook/s.py", "--browser", str(find_browser())]
        command += [f"--var={name}={value}" for name, value in variables.items()]
        done = run(command, cwd=tools.cwd, capture_output=True, encoding="utf-8", timeout=40)
        assert done.returncode == fails, done.stderr
        return done.stderr

    return replayed


@pytest.mark.parametrize("forget", [False, True], ids=["recorded", "older"])
async def test_a_save_fails_on_a_failed_request_or_a_new_error_and_on_nothing_else(recorded, failure, site, forget):
    site["/api/notes"] = SAVED
    await recorded(NOTE, forget=forget)
    site["/"], site["/api/notes"] = NOTE + POLL, status("Notiz 977 (Ein Tag) am 21. Juli 2027 gespeichert")
    await failure(fails=False, text="Ein Tag")
    assert [request.body for request in site.received if request.path == "/api/notes"] == [b"Ein Tag"]
    assert site.hits("/poll")

    site["/api/notes"] = data({}, 500)
    assert "POST /api/notes answered with HTTP 500" in await failure()
    site["/api/notes"] = data("<p role=alert style='color: #c00'>Gibt es schon</p>")
    assert 'The app said: "Gibt es schon"' in await failure()
    assert len(site.hits("/api/notes")) == 3


async def test_a_save_fails_on_an_error_that_only_the_json_tells_of(recorded, failure, site):
    site["/api/notes"] = data({"data": {"addNote": {"id": 41}}})
    await recorded(NOTE.replace("JSON.parse(shown)", '""'))
    site["/api/notes"] = data({"data": {"addNote": None}, "errors": [{"message": "Gibt es schon"}]})
    assert "POST /api/notes answered with an error in its body" in await failure()


@pytest.mark.parametrize(
    ("body", "is_error"),
    [
        ('{"jsonrpc": "2.0", "id": 1, "error": {"code": -32000}}', True),
        ('[{"id": 1, "result": 7}, {"id": 2, "error": "no"}]', True),
        ('{"success": false, "data": {"message": "no"}}', True),
        ('{"id": 1, "result": 7, "error": null}', False),
        ('{"data": {"notes": [1], "owner": null}, "errors": [{}]}', False),
        ('{"id": 1, "job": "a", "at": 2, "by": "b", "state": "failed", "error": "timeout"}', False),
        ('[{"job": "a", "error": "timeout"}]', False),
        ("no JSON", False),
    ],
)
def test_an_error_envelope_is_told_from_a_result(body, is_error):
    assert declines(body) is is_error


async def test_another_message_or_no_request_is_a_failure(recorded, failure, site):
    site["/api/notes"] = SAVED
    await recorded(NOTE)
    site["/api/notes"] = status("Notiz 41 (Montag) nicht gespeichert")
    assert 'It said: "Notiz 41 (Montag) nicht gespeichert"' in await failure()
    site["/"] = NOTE.partition("<script>")[0]
    assert "POST /api/notes was not sent" in await failure()
    assert len(site.writes) == 1


async def test_a_form_that_comes_back_was_not_accepted(recorded, failure, site):
    site["/notes/41"] = site["/notes/42"] = "<h1>Notiz</h1>"
    await recorded(lambda request: redirect("/notes/41") if request.method == "POST" else FORM)
    site["/"] = lambda request: redirect("/notes/42") if request.method == "POST" else FORM
    await failure(fails=False)
    site["/"] = FORM
    assert "POST / answered with HTTP 200, and in the recording with 302" in await failure()
    site["/"], site["/login"] = lambda request: redirect("/login") if request.method == "POST" else FORM, "Hallo"
    assert "It led to /login, and in the recording to /notes/*" in await failure()
    assert site.writes == [("POST", "/")] * 3


async def test_a_form_that_the_browser_holds_back_fails_an_older_playbook(recorded, failure, site):
    await recorded(FORM, forget=True)
    site["/"] = FORM.replace("name=t", "name=t type=email")
    assert "The app said" in await failure()
    assert site.writes == []


async def test_a_link_that_leads_to_an_error_page_fails(recorded, failure, site):
    site["/report"] = "Bericht"
    await recorded("<a href=/report>Bericht</a>", ("click", {"target": "a"}), forget=True)
    site["/report"] = Answer("Kaputt", 500)
    assert "/report answered with HTTP 500" in await failure()


async def test_a_slow_rejection_is_waited_for(recorded, tools, site):
    site["/api/notes"] = SAVED
    await recorded(NOTE, forget=True)
    site["/api/notes"] = Answer(status=409, delay=7)
    assert "HTTP 409" in await tools.fails("replay", playbook="p")


async def test_an_alert_of_no_known_kind_is_reported_as_unconfirmed(recorded, tools, site):
    site["/api/notes"] = data("<p role=alert>Hm</p>")
    await recorded(NOTE, forget=True)
    assert 'done: unconfirmed: the app said "Hm"' in await tools.replay(playbook="p")


async def test_an_error_that_the_recording_met_too_is_ignored_and_remarked_on(recorded, tools, site):
    site["/api/notes"] = data("<p role=alert class=error>Ohne Datum</p>")
    assert 'A step met "Ohne Datum" when it was recorded' in await recorded(NOTE)
    assert "3 steps done" in await tools.replay(playbook="p")


@pytest.mark.parametrize(
    ("control", "is_count"),
    [
        ("<button onclick=\"fetch('/open')\">Entwürfe ({})</button>", True),
        ("<button onclick=\"fetch('/open')\">Posteingang <b style='background: red'>{}</b></button>", True),
        ("<nav><a href=/open>Offen {}</a></nav>", True),
        ("<button data-testid=a onclick=\"fetch('/open')\">Auftrag {}</button>", False),
        ("<a href=/open?id={0}>Auftrag ({0})</a>", False),
    ],
)
async def test_a_count_may_vary_and_a_records_number_may_not(recorded, tools, site, control, is_count):
    site["/open"] = "Offen"
    await recorded(control.format(15), ("click", {"target": "a, button"}))
    path = tools.cwd / "output/playbook/p.yaml"
    path.write_text(path.read_text("utf-8") + "    timeout: 0\n", "utf-8")
    site["/"] = control.format(27)
    said = await (tools.replay(playbook="p") if is_count else tools.fails("replay", playbook="p"))
    assert "Repaired" not in said
    assert len(site.hits("/open")) == is_count


async def test_an_older_selector_for_any_number_takes_no_other_record(failure, tools, site):
    site["/"] = "<button onclick=\"fetch('/open')\">Order 17</button>"
    steps = r"""steps:
  - {action: navigate, url: /}
  - {action: click, selector: 'role=button[name=/^Order [\d.,]+$/]', was: {role: button, name: Order 12}}"""
    await tools.write_playbook(name="p", content=f"base_url: {site.url}\n{steps}", overwrite=True)
    assert "now matches another element" in await failure()
    assert site.hits("/open") == []


async def test_an_element_is_waited_for_while_the_page_loads(recorded, tools, site):
    button = "<button onclick=\"fetch('/export/all')\">Export</button>"
    site.fallback = lambda _: data({})
    await recorded(button, ("click", {"target": "button"}))
    site["/late"] = Answer(button, delay=9)
    site["/"] = """<button onclick="fetch('/export/page')">Export page</button><div id=o></div>
<script>fetch("/late").then(async (answer) => o.innerHTML = await answer.text())</script>"""
    assert "Repaired" not in await tools.replay(playbook="p")
    assert site.hits("/export") == ["/export/all"]


def stock(site_name):
    return f"<h1>Stock</h1><table><tr><th>Part<th>Site<tr><td>P-1<td>{site_name}<tr><td>P-2<td>{site_name}</table>"


@pytest.mark.parametrize("way", ["cookie", "storage", "session"])
async def test_a_link_that_switches_something_is_kept_and_a_superseded_extraction_is_not(tools, site, way):
    chosen = []
    links = "<nav><a href=/about>About</a> <a href=/south>Switch</a></nav>"
    site["/"] = links.replace("nav>", "p>") if way == "session" else links
    site["/about"] = "About us"
    site["/south"] = {
        "cookie": Answer(html("Done"), headers={"Set-Cookie": f"at{site.port}=south; HttpOnly"}),
        "storage": "<script>localStorage.at = 'south'</script>",
        "session": lambda _: chosen.append("south") or "Done",
    }[way]
    site["/stock"] = lambda request: stock(
        "south" if chosen or f"at{site.port}" in request.headers.get("cookie", "") else "north"
    )
    await tools.start_run(command="run-instruction", intent=f"Export the stock by {way}")
    await tools.navigate(url=site.url)
    await tools.click(target="text=Switch")
    await tools.navigate(url=f"{site.url}/about")
    await tools.navigate(url=f"{site.url}/stock")
    await tools.extract_data(format="csv")
    await tools.hover(target="h1")
    await tools.extract_data(format="csv", columns=["Site"])
    site.received.clear()
    assert "tried once in a new browser, and gave the same 2 records" in await tools.record_run()
    assert site.hits("/") == ["/", "/south", "/stock"]
    text = (tools.cwd / f"output/playbook/export-the-stock-by-{way}.yaml").read_text("utf-8")
    assert text.count("action: extract") == 1


async def test_a_trial_tells_of_a_failure_or_other_records_and_never_writes(tools, site):
    async def instructed(then):
        site["/"] = stock("south") + FORM
        await tools.start_run(command="run-instruction", intent="Export the stock")
        await tools.navigate(url=site.url)
        await tools.extract_data(format="csv")
        await then()
        return await tools.record_run()

    async def serve(answer):
        site["/"] = answer

    assert "gave OTHER records" in await instructed(lambda: serve(stock("north")))
    assert "FAILED its trial" in await instructed(lambda: serve(Answer("Gone", 500)))
    assert "not tried, because it may change something" in await instructed(lambda: tools.click(target="button"))
    assert site.writes == [("POST", "/")]
