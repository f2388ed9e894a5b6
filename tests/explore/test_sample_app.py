import json
import re
import zipfile

from brow_use.model.address import local_part
from brow_use.sample_app import PASSWORD
from tests.support.leaks import find_secret
from tests.support.sample_screens import OVERLAYS, SCREENS
from tests.support.trace_viewer import actions_in_viewer


def test_every_screen_is_captured_once(explored_sample):
    screens = explored_sample.map["screens"]
    pages = [local_part(screen["url"]) for screen in screens if screen["kind"] == "page"]
    assert {
        kind: sum(bool(re.search(regex, url)) for url in pages) for kind, regex in SCREENS.items()
    } == dict.fromkeys(SCREENS, 1)
    others = [screen["name"] for screen in screens if screen["kind"] != "page"]
    assert len(others) == len(OVERLAYS)
    assert all(any(overlay in name for name in others) for overlay in OVERLAYS)


def test_nothing_changed(explored_sample):
    assert explored_sample.unchanged
    assert [path.partition("?")[0] for method, path in explored_sample.requests if method != "GET"] == ["/login"]
    assert not [path for _, path in explored_sample.requests if "logout" in path or "remove" in path]


def test_the_run_has_its_row_its_reasons_and_its_progress(explored_sample):
    root, count = explored_sample.root, len(explored_sample.map["screens"])
    [row] = json.loads((root / ".brow-use/runs.json").read_text())["runs"]
    assert re.fullmatch(r"explore-\d{8}-\d{6}-\w{3}", row["sessionId"])
    assert (row["status"], row["pagesVisited"], row["appId"], row["mode"]) == (
        "completed",
        count,
        "sample-app",
        "playwright",
    )
    reasons = [json.loads(line) for line in (root / row["artifacts"]["reasoning"]).read_text("utf-8").splitlines()]
    assert reasons[0]["kind"] == "plan"
    assert any("top-level navigation" in entry["text"] for entry in reasons)
    assert len(re.findall(r"^\[\d+/100\]", explored_sample.progress, re.MULTILINE)) == count


def test_the_password_is_in_no_file(explored_sample):
    assert find_secret(explored_sample.root, PASSWORD) == []


async def test_the_trace_opens_in_playwrights_viewer(explored_sample):
    titles = await actions_in_viewer(explored_sample.root / explored_sample.summary["artifacts"]["trace"])
    assert any('Follow link "Machines"' in title for title in titles)


def test_a_step_records_what_a_tree_lacks(explored_sample):
    with zipfile.ZipFile(explored_sample.root / explored_sample.summary["artifacts"]["trace"]) as trace:
        steps = [json.loads(line) for line in trace.read("brow-use/steps.jsonl").splitlines()]
    form = next(step["page"] for step in steps if step.get("urlPattern") == "/machines/new")
    kind = next(control for control in form["controls"] if control.get("name") == "Type")
    assert kind["required"]
    assert "Excavating Machine" in kind["options"]
    assert kind["label"].startswith("Type")
    assert kind["box"]["width"] > 0
    assert kind["locators"][0] == {"queries": [{"by": "role", "value": "combobox", "name": "Type"}], "matches": 1}
