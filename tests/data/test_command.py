"""`brow-use data` and `get_records` on the sample app, which runs anew with its own port."""

import csv
import json

import pytest

from brow_use.sample_app import PASSWORD
from brow_use.sample_app.seed import fresh_register


@pytest.fixture
def data(cli, sample_run, sample_app):
    cli("apps", "update", "sample-app", "--set", f"url={sample_app.url}")
    before = sample_app.digest()
    yield lambda *words, **options: cli("data", *words, BROW_USE_SECRET_PASSWORD=PASSWORD, **options)
    assert sample_app.digest() == before


def test_with_no_resource_it_lists_them_and_a_wrong_one_is_answered_with_them(data):
    listed = data().stdout
    assert "machines: Tag, Name, Type, Site, Status, Hours" in listed and "  filter Type (" in listed
    assert "Name one of: machines, work-orders" in data("cars", status=2).stderr
    assert "NAME=VALUE" in data("machines", "--filter", "Idle", status=2).stderr
    assert "needs a file" in data("machines", "--format", "xlsx", status=2).stderr


def test_the_apps_own_filter_is_used_and_a_column_where_it_has_none(data, sample_app):
    site = next(iter(fresh_register().sites.values()))
    done = data("machine", "--filter", "type=wheel loader", "--filter", f"Site={site.name}", "--columns", "Name,Hours")
    wanted = [m.name for m in sample_app.machines if (m.type, m.site_id) == ("Wheel Loader", site.id)]
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert wanted and sorted(row["Name"] for row in rows) == sorted(wanted) and list(rows[0]) == ["Name", "Hours"]
    assert any("type=Wheel+Loader" in str(request) for request in sample_app.requests)
    assert 'filtered by their column "Site"' in done.stderr


@pytest.mark.slow
def test_a_wrong_value_an_empty_answer_and_a_limit(data, sample_app, folder):
    assert '"Wheel Loader"' in data("machines", "--filter", "Type=Bicycle", status=2).stderr
    assert json.loads(data("machines", "--search", "nothing-like-this", "--json").stdout) == []
    sample_app.requests.clear()
    done = data("machines", "--limit", "2", "--details", "-o", "two.json")
    rows = json.loads((folder / "two.json").read_text())
    serials = {machine.name: machine.serial for machine in sample_app.machines}
    assert [row["Serial number"] for row in rows] == [serials[row["Name"]] for row in rows] and len(rows) == 2
    assert "The limit was reached" in done.stderr and done.stdout == ""
    assert "were read" not in done.stderr
    assert not any("page=2" in str(request) for request in sample_app.requests)


@pytest.mark.slow
async def test_get_records_saves_the_result_and_gives_the_browser_back(data, bu, sample_app, folder):
    assert "work-orders: Order, Summary" in await bu.get_records()
    reply = await bu.get_records(resource="work orders", filters={"Status": "Done"}, format="json")
    [result] = folder.glob("output/results/*/result.json")
    done = [order.summary for order in fresh_register().orders.values() if order.status == "Done"]
    assert sorted(row["Summary"] for row in json.loads(result.read_text())) == sorted(done)
    assert reply.startswith(f"{len(done)} records")
    await bu.navigate(url=f"{sample_app.url}/profile")
    assert "Refused" not in await bu.click(target="role=button[name=/Save/]")
