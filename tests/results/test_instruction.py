"""The rules of a run-instruction run, and what it leaves."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from brow_use.results.report import Report
from brow_use.results.table import Table
from brow_use.workspace.paths import Workspace
from tests.support.shared_server import saved
from tests.support.site import Answer
from tests.support.tools import serving

PEOPLE = "<table><tr><th>Name<th>Age<tr><td>Ada<td>36<tr><td>Alan<td>41</table>"


def last_run(tools):
    return json.loads((tools.cwd / ".brow-use/runs.json").read_text())["runs"][-1]


def how(tools):
    return (tools.cwd / last_run(tools)["artifacts"]["how"]).read_text("utf-8")


async def test_a_destructive_intent_is_refused_before_any_browser_starts(folder, home):
    async with serving(folder, home, BROW_USE_BROWSER=str(folder / "no-browser")) as tools:
        refusal = await tools.fails("start_run", command="run-instruction", intent="Delete <b>all</b> old orders")
    assert refusal.startswith("Refused: the intent deletes")
    assert last_run(tools)["status"] == "refused"
    assert r"You asked: Delete \<b\>all\</b\> old orders" in how(tools)
    assert "refused because it deletes" in how(tools)


async def test_the_51st_action_is_refused_and_what_was_collected_is_partial(tools, site):
    site["/ping"] = Answer("{}")
    await tools.start_run(command="run-instruction", intent="list deleted orders")
    await tools.navigate(url=site.page(PEOPLE))
    result = saved(tools, await tools.extract_data())
    for _ in range(48):
        await tools.fetch(url="/ping")
    await tools.snapshot()
    assert "Partial" not in result.read_text()
    assert "50 browser actions, and they are spent" in await tools.fails("fetch", url="/ping")
    assert "spent" in await tools.fails("navigate", url="/ping")
    assert len(site.hits("/ping")) == 48
    assert result.read_text().startswith("> **Partial.**")
    assert "| Alan | 41 |" in result.read_text()
    assert saved(tools, await tools.write_result(content="Two", format="txt")).read_text().startswith("PARTIAL.")
    await tools.record_run()
    assert last_run(tools)["terminationReason"] == "max-actions"
    assert "**Partial.** The run reached its limit of 50 browser actions" in how(tools)
    assert "playbook" not in last_run(tools)["artifacts"]
    await tools.navigate(url=site.url)


@pytest.mark.parametrize(("blocked", "written"), [("playbook", "how"), ("results", "trace")])
async def test_a_report_that_cannot_be_written_is_told_and_the_trace_is_saved(tools, site, blocked, written):
    await tools.start_run(command="run-instruction", intent="List the people")
    await tools.navigate(url=site.page(PEOPLE))
    in_the_way = tools.cwd / "output" / blocked
    shutil.rmtree(in_the_way, ignore_errors=True)
    in_the_way.touch()
    try:
        reply = await tools.record_run()
    finally:
        in_the_way.unlink()
    assert "lacks its how.md or its playbook" in reply
    assert f"output/{blocked}" in reply.partition("\n")[0]
    assert all((tools.cwd / last_run(tools)["artifacts"][kind]).is_file() for kind in ("trace", written))
    assert "lacks" not in await tools.snapshot()


async def test_no_script_and_no_fetch_destroys(tools, site):
    """Each request but the last two looks harmless: only the control's name tells."""
    site.fallback = lambda _: Answer("fine")
    await tools.start_run(command="run-instruction", intent="Save the order")
    await tools.navigate(
        url=site.page("""<button id=d onclick="fetch('/rpc/1', {method: 'POST'})">Delete</button>
        <button id=hidden hidden onclick="fetch('/rpc/2', {method: 'POST'})">Remove</button>
        <form id=f method=post action=/rpc/3><button>Deactivate</button></form>
        <button id=s onclick="fetch('/rpc/save', {method: 'POST'})">Save</button>""")
    )
    for script in ("d.click()", "hidden.dispatchEvent(new Event('click'))", "f.submit()", "f.requestSubmit()"):
        assert "Refused: the script's click on button" in await tools.fails("evaluate", script=script), script
    assert "Blocked: DELETE" in await tools.evaluate(script="fetch('/orders/1', {method: 'DELETE'}).catch(() => 0)")
    assert "Refused" in await tools.fails("fetch", url="/orders/1/delete", method="POST")
    await tools.evaluate(script="s.click()")
    assert site.writes == [("POST", "/rpc/save")]


async def test_how_tells_the_pages_the_filters_and_the_count(tools, site):
    site["/people"] = PEOPLE + "<p>2 results"
    await tools.start_run(command="run-instruction", intent="Export the | people")
    await tools.navigate(url=site.page("<form action=/people><label>City <input name=city></label></form>"))
    await tools.type(target="input", text="*Oslo*", submit=True)
    await tools.extract_data(format="csv")
    await tools.write_result(how="Ages are as of today.")
    assert "Playbook: output/playbook/export-the-people.yaml" in await tools.record_run()
    for words in (
        r"You asked: Export the \| people",
        "has 2 records, with the columns **Name** and **Age**",
        r"Filters in that address: city is **\*Oslo\***.",
        "count agrees: **2 results**",
        r"In **City**, enter **\*Oslo\***, then press **Enter**",
        "Ages are as of today.",
        "brow-use replay output/playbook/export-the-people.yaml",
    ):
        assert words in how(tools)
    assert "Partial" not in how(tools)


async def test_no_result_overwrites_another(tools, site):
    await tools.start_run(command="explore-guided")
    await tools.write_result(rows=[{"Name": "=Ada"}], format="csv")
    await tools.write_result(content="Name,Age\nAlan,41", format="csv", append=True)
    reply = await tools.write_result(rows=[{"Other": [1]}], format="csv")
    assert "The earlier one is now result-1.csv" in reply
    earlier = saved(tools, reply).with_name("result-1.csv").read_text("utf-8-sig")
    assert list(csv.reader(earlier.splitlines())) == [["Name", "Age"], ["'=Ada", ""], ["Alan", "41"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "Give either content or rows"),
        ({"content": "a,b\n1,2,3", "format": "csv"}, "Row 2 of the CSV does not have 2 fields"),
        ({"content": "{oops", "format": "json"}, "not JSON"),
    ],
)
async def test_a_bad_result_is_refused_with_its_cause(tools, arguments, cause):
    assert cause in await tools.fails("write_result", **arguments)
    assert not list(tools.cwd.glob("output/results/*/*"))


async def test_the_file_of_the_apps_export_button_is_the_result(tools, site):
    attached = {"Content-Disposition": "attachment; filename=people.csv"}
    site["/export"] = Answer("Name\nAda\n", content_type="text/csv", headers=attached)
    await tools.start_run(command="run-instruction", intent="Export the people")
    await tools.navigate(url=site.page("<a href=/export>Export</a>"))
    await tools.click(target="text=Export")
    await tools.record_run()
    assert (tools.cwd / last_run(tools)["artifacts"]["result"]).read_text() == "Name\nAda\n"
    assert "is the app's own file **people.csv**" in how(tools)


@pytest.mark.parametrize("append", [False, True])
def test_a_new_result_is_stored_though_the_old_file_cannot_be_touched(folder, monkeypatch, append):
    report = Report(Workspace(folder), "result-1")
    first = report.save(Table(["N"], [["1"]]), "csv").path
    replace = Path.replace

    def as_on_windows(source, target):
        if first in (source, target):
            raise PermissionError(13, "The file is open in another program")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    second = report.save(Table(["N"], [["2"]]), "csv", append=append).path
    assert first.read_text("utf-8-sig").split() == ["N", "1"]
    assert second.read_text("utf-8-sig").split() == ["N", *["1"] * append, "2"]
    assert f"({second.name})" in first.with_name("how.md").read_text()
