"""The real Claude Code CLI against a scripted model: this proves the wiring, not what a model would decide."""

import json
import re

import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from tests.support.claude import bu, run_claude
from tests.support.leaks import find_secret

SECRET = {"BROW_USE_SECRET_PASSWORD": PASSWORD}


def rows(folder):
    return json.loads((folder / ".brow-use/runs.json").read_text())["runs"]


def test_explore(sample_app, folder):
    before = sample_app.digest()
    script = [
        bu("explore", url=sample_app.url, username=USERNAME, maxSteps=6, maxLoopHits=3, phashThreshold=10),
        bu("log_reasoning", kind="decision", text="The budget ended before the form for a new machine."),
        bu("navigate", url="/machines/new"),
        bu("click", target="role=button[name='Save']"),
        bu("record_run"),
        bu("read_app_map", to="New machine"),
        "Done.",
    ]
    run = run_claude(f"/bu:explore {sample_app.url} as {USERNAME}", script, folder, SECRET)
    explored, _, _, saved, recorded, asked = run.tool_results
    assert run.denials == []
    assert "6 screens" in explored.text
    assert "machines: Machines, /machines (module)" in explored.text
    assert saved.is_error
    assert "Exploring changes nothing" in saved.text
    assert "7 screens" in recorded.text
    assert '2. click link "New machine" → machines-new' in asked.text
    [row] = rows(folder)
    assert (row["status"], row["terminationReason"], row["pagesVisited"]) == ("completed", "max-steps", 7)
    assert "before the form" in (folder / row["artifacts"]["reasoning"]).read_text("utf-8")
    assert sample_app.digest() == before
    assert find_secret(folder, PASSWORD) == []
    sent = json.dumps(run.requests)
    assert PASSWORD not in sent
    assert all(
        re.search(rf"`{name}` {default}\b", sent)
        for name, default in [("maxSteps", 100), ("maxLoopHits", 3), ("phashThreshold", 10)]
    )


@pytest.mark.slow
def test_explore_guided(sample_app, folder, cli):
    cli("apps", "create", sample_app.url, "--set", f"username={USERNAME}")
    login = [
        {"target": "[name=username]", "value": USERNAME},
        {"target": "[type=password]", "value": "{secret:PASSWORD}"},
    ]
    script = [
        bu("start_run", command="explore-guided", intent="Rename the first machine"),
        bu("navigate", url="/"),
        bu("fill_form", fields=login, submit="role=button[name='Sign in']"),
        bu("click", target="nav >> text=Machines"),
        bu("click", target="text=Edit >> nth=0"),
        bu("type", target="[name=name]", text="Old Faithful"),
        bu("click", target="role=button[name='Save']"),
        bu("record_run"),
        "Done.",
    ]
    run = run_claude("/bu:explore-guided Rename the first machine", script, folder, SECRET)
    assert [result.text for result in run.tool_results if result.is_error] == []
    assert "Old Faithful" in str(sample_app.machines)
    [row] = rows(folder)
    assert (row["command"], row["status"], row["intent"]) == ("explore-guided", "completed", "Rename the first machine")
    log = [json.loads(line) for line in (folder / row["artifacts"]["ariaLog"]).read_text("utf-8").splitlines()]
    assert [line["screenId"] for line in log] == ["login"] * 3 + [
        "home",
        "machines",
        *["machines-item-edit"] * 2,
        "machines-item",
    ]
    assert all(
        (folder / "output/exploration" / row["sessionId"] / f"page-{line['stepId']}.jpg").exists() for line in log
    )
    app_map = json.loads((folder / row["artifacts"]["map"]).read_text("utf-8"))
    clicked = [(edge["from"], edge["name"], edge["to"]) for edge in app_map["edges"] if edge["evidence"] == "clicked"]
    assert clicked == [
        ("login", "Sign in", "home"),
        ("home", "Machines", "machines"),
        ("machines", "Edit", "machines-item-edit"),
        ("machines-item-edit", "Save", "machines-item"),
    ]
    assert (app_map["startScreenId"], app_map["screens"][0]["isLogin"]) == ("home", True)
    assert find_secret(folder, PASSWORD) == []


def test_apps(folder):
    script = [
        bu("apps", action="create", url="localhost:8000", name="Shop", description="Sells valves"),
        bu("apps", action="create", url="localhost:9000", name="Wiki"),
        bu("apps", action="use", id="shop"),
        bu("apps", action="delete", id="Wiki"),
        "Done.",
    ]
    run = run_claude("/bu:apps", script, folder)
    assert run.tool_results[-1].text.endswith("\n* shop: Shop, http://localhost:8000/. Sells valves")
