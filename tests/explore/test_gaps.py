"""One small app with every kind of gap, explored on a budget of actions and then to its end."""

import zipfile

import pytest

from benchmarks.apps.known import KnownScreens
from benchmarks.evaluation.analysis import analyse
from benchmarks.evaluation.verdicts import judge_requests
from brow_use.extract.queries import account
from brow_use.model.appmap import AppMap
from tests.explore.conftest import run_explorer
from tests.support.expectations import assert_as_expected
from tests.support.shell import Shell
from tests.support.site import Answer, Site, redirect

TOKEN = "tok9Qw7Er5Ty3Ui1Op8As6Df4Gh2Jk"
MENU = f"""<nav><a href=/>Home</a> <a href=/start>Start</a> <a href=/orders>Orders</a> <a href=/stock>Stock</a>
    <a href=/orders?page=2>Older orders</a> <a href=/gone>Gone</a> <a href=/logout>Sign out</a>
    <a href=/remove-all>Remove all</a>
    <a href=https://one.invalid/>Blog</a> <a href=https://two.invalid/>Blog</a> <button>Tour</button>
    <button aria-haspopup=menu onclick="more.hidden = false">More</button></nav>
    <div role=menu id=more hidden><button role=menuitem onclick="location = '/help'">Help</button></div>
    <script>const post = (url, body) => fetch(url, {{method: 'POST', headers: {{'content-type': 'application/json'}},
        body: JSON.stringify({{...body, access_token: '{TOKEN}'}})}})</script>"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    cli = Shell(tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("home"))
    with Site() as site:
        site["/"], site["/start"] = f"{MENU}<main><h1>Home</h1></main>", redirect("/")
        site["/help"] = f"{MENU}<main><h1>Help</h1><img src=/missing.png></main>"
        site["/orders"] = f"""{MENU}<main><h1>Orders</h1><button onclick="post('/api/tiles', {{id: 7}})">Tiles</button>
            </main><script>post('/api/rows', {{page: 1, limit: 20}});
            post('/api/rows', {{id: 7, title: 'x'}})</script>"""
        site["/stock"] = f"{MENU}<main><h1>Stock</h1></main><script>fetch('/api/stock')</script>"
        site["/api/stock"], site["/api/rows"] = Answer("", 500), Answer("[]", content_type="application/json")
        return run_explorer(cli, site.url, "--max-actions", 2), run_explorer(cli, "--resume", "latest")


def entries(run):
    return sorted((gap["name"], gap["reason"]) for gap in run.summary["gaps"] if gap["kind"] == "navigation")


def test_a_budget_of_actions_ends_the_run_and_a_resumed_one_goes_on(runs):
    first, whole = runs
    assert [first.summary[key] for key in ("actions", "terminationReason", "status")] == [2, "max-actions", "completed"]
    assert first.urls == ["/", "/orders"]
    assert ("Stock", "budget") in entries(first)
    assert (whole.summary["terminationReason"], whole.urls) == ("frontier-empty", ["/", "/orders", "/stock", "/help"])
    assert whole.summary["actions"] == whole.map["actions"] > 2


def test_each_entry_of_the_navigation_has_its_own_screen_or_a_reason(runs):
    assert entries(runs[1]) == [
        ("Blog", "outside"),
        ("Blog", "outside"),
        ("Gone", "failed"),
        ("Older orders", "same-screen"),
        ("Remove all", "unsafe"),
        ("Tour", "no-effect"),
    ]
    told = [gap["name"] for gap in runs[1].summary["gaps"] if gap["kind"] == "navigation"]
    assert told == ["Gone", "Older orders", "Tour", "Remove all", "Blog", "Blog"]


def test_a_screen_with_a_failed_or_blocked_request_behind_it_is_a_gap(runs):
    whole = runs[1]
    broken = [
        (g["kind"], g["screenId"], g["url"].rpartition("/")[2]) for g in whole.map["gaps"] if g["kind"] != "navigation"
    ]
    assert broken == [("blocked-request", "orders", "rows"), ("failed-request", "stock", "stock")]
    assert whole.summary["gaps"] == whole.map["gaps"]
    told = account(AppMap.model_validate(whole.map))
    assert told[0].startswith("Gaps (")
    assert told[1].endswith("If it only reads, explore again with --allow-request 'POST /api/rows'")
    assert told[2].startswith("  stock may be incomplete: GET /api/stock answers with HTTP 500. Check that it works")


def test_the_recording_gives_each_request_its_verdict_again_and_holds_no_token(runs):
    trace = runs[1].trace
    analysis = analyse(trace)
    judged = list(judge_requests(trace, analysis.app, analysis.steps))
    live = [(blocked.url, blocked.reason) for step in analysis.steps for blocked in step.blocked]
    assert [(one.blocked.url, one.blocked.reason) for one in judged if one.blocked] == live
    posts = [one for one in judged if one.request.method == "POST"]
    assert {(one.request.trigger.cause.name, "limit" in one.request.body, not one.blocked) for one in posts} == {
        ("LOADING", True, True),
        ("LOADING", False, False),
        ("PRESS", False, False),
    }
    with zipfile.ZipFile(trace) as archive:
        assert [name for name in archive.namelist() if TOKEN.encode() in archive.read(name)] == []


def test_the_recording_meets_its_expectations(runs):
    assert_as_expected(
        "gaps", runs[1].trace, KnownScreens({name: f"^/{name}$" for name in ("orders", "stock", "help")})
    )
