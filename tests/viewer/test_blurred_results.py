"""What `blur` hides on a list's first page, the viewer hides on all the others."""

import pytest

from brow_use.results.request import Format
from brow_use.viewer.site import write_viewer
from brow_use.workspace.paths import Workspace

pytestmark = pytest.mark.slow

PEOPLE = {"1": ("Anna", "611", "Aarhus"), "2": ("Boris", "722", "Bergen"), "3": ("Carla", "833", "Cadiz")}


def people(request):
    page = request.query.get("page", "1")
    name, pay, _ = PEOPLE[page]
    following = f"<a rel=next href='/?page={int(page) + 1}'>Next</a>" if page != "3" else ""
    row = f"<td><a href='/person?id={page}'>{name}</a><td><span class=private>{pay}</span>"
    return f"<table><tr><th>Name<th>Pay<tr>{row}</table>{following}"


async def test_a_blurred_column_is_hidden_on_every_page_and_in_every_format(bu, site, folder):
    site["/"] = people
    site["/person"] = lambda request: f"<dl><dt>Town<dd class=private>{PEOPLE[request.query['id']][2]}</dl>"
    await bu.apps(action="create", url=site.url, settings={"blur": [".private"]})
    await bu.start_run(command="run-instruction", intent="Export the people")
    await bu.navigate(url=site.url)
    await bu.extract_data(format="csv", details=True)
    for kind in Format.__args__:
        await bu.extract_data(format=kind, columns=["Name", "Pay as Salary"])
    await bu.write_result(content="Boris earns 722.", format="txt", how="He lives in Bergen.")
    await bu.record_run()
    write_viewer(Workspace(folder))

    [shown] = [path.read_text("utf-8") for path in folder.glob("output/viewer/runs/*/documents.js")]
    [results] = folder.glob("output/results/*/")
    shown = shown.replace(results.name, "").replace(str(site.port), "")
    assert shown.count("Boris") == 7
    assert [value for _, *private in PEOPLE.values() for value in private if value in shown] == []
    assert "722" in (results / "result.json").read_text()
