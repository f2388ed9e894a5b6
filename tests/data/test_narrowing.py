"""`get_records` on a small app whose filters fail in several ways. The answer is right, or the call says so."""

import json
import re

import pytest

from tests.support.shell import Shell
from tests.support.site import Answer, Site
from tests.support.tools import serving

pytestmark = pytest.mark.slow

ORDERS = [(f"Order {n}", ["Open", "Closed", "Held"][n % 3], ["Lyon", "Osaka"][n % 2]) for n in range(1, 13)]
MENU = "<nav><a href=/>Home</a> <a href=/orders>Orders</a> <a href=/jobs>Jobs</a> <a href=/trips>Trips</a></nav>"


def table(rows):
    lines = "".join(f"<tr><td><a href=/orders/{a[6:]}>{a}</a><td>{b}<td>{c}" for a, b, c in rows)
    return f"<table><thead><tr><th>Name<th>Stage<th>City<tbody>{lines}</table>"


def orders(request):
    """Open is ticked at first, and the search forgets the city and sends a one-time token."""
    asked, stages = request.query, re.findall(r"stage=(\w+)", request.target)
    rows = [
        o for o in ORDERS if o[1] in (stages or o) and asked.get("city", o[2]) == o[2] and asked.get("q", "") in o[0]
    ]
    boxes = "".join(
        f"<label><input type=checkbox name=stage value={s} {'checked' * (s in (stages or ['Open']))}>{s}</label>"
        for s in ("Open", "Closed", "Held")
    )
    return f"""{MENU}<main><h1>Orders</h1>
        <form action=/orders><input type=search name=q aria-label=Search>
        <input type=hidden name=_wpnonce value=a1b2c3d4></form>
        <form action=/orders><fieldset><legend>Stage</legend>{boxes}</fieldset><button>Show</button></form>
        <p><a href=/orders?city=Lyon>Lyon</a> <a href=/orders?city=Osaka>Osaka</a></p>{table(rows)}</main>"""


JOBS = f"""{MENU}<main><h1>Jobs</h1><label>Team <select onchange="out.innerHTML = ''; fetch('/api/jobs?team=' + value)">
    <option>All<option>Night</select></label><div id=out>{table(ORDERS).replace("/orders/", "/jobs/")}</div>
    <nav aria-label=Pagination><a href=/jobs?page=2 rel=next>Next</a></nav></main>"""

TRIPS = f"""{MENU}<main><h1>Trips</h1><form action=/trips>
    <input type=search name=q aria-label=Search>
    <label>City <input name=city onfocus="picker.hidden = false" onkeydown="return event.key != 'Enter'"></label>
    <button>Apply</button></form>
    {table(ORDERS).replace("/orders/", "/trips/")}</main>
    <div id=picker hidden style="position: fixed; inset: 0; background: white">Pick a city</div>
    <script>onkeydown = (event) => picker.hidden ||= event.key == "Escape"</script>"""


@pytest.fixture(scope="module")
async def app(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("home")
    with Site() as site:
        site["/"], site["/orders"], site["/api/jobs"] = f"{MENU}<main><h1>Home</h1></main>", orders, Answer("", 429)
        site["/jobs"] = lambda request: Answer("Down", 500) if "page" in request.query else JOBS
        site["/trips"] = TRIPS
        site.fallback = lambda request: f"{MENU}<main><h1>Record</h1><dl><dt>Path<dd>{request.path}</dl></main>"
        Shell(folder, home)("explore", site.url, "--max-actions", 8)
        async with serving(folder, home) as tools:
            yield tools


async def names(app, resource="orders", **arguments):
    reply = await app.get_records(resource=resource, format="json", **arguments)
    rows = json.loads((app.cwd / re.search(r"output/\S+\.json", reply)[0]).read_text())
    return [row["Name"] for row in rows], reply


async def test_a_box_that_was_ticked_at_first_is_unticked(app):
    found, reply = await names(app, filters={"Stage": "closed"})
    assert found == [name for name, stage, _ in ORDERS if stage == "Closed"]
    assert "stage=Closed" in reply


async def test_a_filter_that_the_search_drops_is_applied_to_the_rows(app):
    found, reply = await names(app, filters={"City": "Lyon"}, search="Order 1")
    assert found == ["Order 10", "Order 12"]
    assert "the app dropped it again" in reply and "?q=Order+1\n" in reply


async def test_a_filter_whose_field_opens_a_picker_is_applied_to_the_rows(app):
    found, reply = await names(app, "trips", filters={"City": "Lyon"})
    assert found == [name for name, _, city in ORDERS if city == "Lyon"]
    assert "something opened over" in reply


async def test_a_failed_request_is_no_empty_list_and_an_empty_value_is_no_filter(app):
    assert "HTTP 429" in await app.fails("get_records", resource="jobs", filters={"Team": "Night"})
    assert "has no value" in await app.fails("get_records", resource="orders", filters={"City": " "})


async def test_a_partial_result_is_printed_with_status_1(app):
    done = Shell(app.cwd, app.home)("data", "jobs", "--filter", "City=Paris", status=1)
    assert "PARTIAL: 0 records" in done.stderr and "HTTP 500" in done.stderr
    assert done.stdout.startswith("Name,Stage,City")
