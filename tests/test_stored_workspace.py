"""What release 0.1 stored, which every later one must open. Add a folder for each new format; never edit one."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from brow_use.browser.profiles import Profile
from brow_use.extract.extraction import load_map
from brow_use.generate.manual.writer import write_manual
from brow_use.generate.page_objects.generation import generate_page_objects
from brow_use.identity.screen_index import SCREENS_VERSION, ScreensFile
from brow_use.model.appmap import MAP_VERSION, AppMap
from brow_use.model.resource import NavigationEntry
from brow_use.panel.store import ChatStore
from brow_use.playbook.reading import read_playbook
from brow_use.playbook.writing import yaml_of
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import read_model
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.manuals import broken_links, section

STORED = Path(__file__).parent / "stored/0.1.0"
SCREENS = [["login", "home", "orders", "stock"], ["login", "home", "reports"]]


@pytest.fixture
def workspace(folder, home):
    shutil.copytree(STORED / "project", folder, dirs_exist_ok=True)
    shutil.copytree(STORED / "home", home)
    return Workspace(folder)


def test_apps_runs_maps_and_profiles_are_read(workspace, cli):
    app, runs = Apps(workspace).current(), Runs(workspace).all()
    assert (app.name, app.username, app.exclude, app.browser.viewport.width) == ("Portal", "anna", ["/people"], 480)
    assert [(run.command, run.status) for run in runs] == [("explore", "completed"), ("explore-guided", "completed")]
    assert Runs(workspace).reasoning(runs[1].session_id)[0].text == "Open the reports"
    maps = [read_model(workspace.root / run.artifacts["map"], AppMap, MAP_VERSION) for run in runs]
    assert [[screen.id for screen in app_map.screens] for app_map in maps] == SCREENS
    known = read_model(workspace.state_file("screens", "portal.json"), ScreensFile, SCREENS_VERSION)
    assert {screen.id for screen in known.screens} == {*SCREENS[0], *SCREENS[1]}
    assert cli.json("profiles") == {"profiles": ["work"]}
    assert [cookie["name"] for cookie in Profile("work").cookies()] == ["sessionid"]


def test_the_traces_alone_give_the_maps_and_the_viewer(workspace, cli):
    shutil.rmtree(workspace.output("exploration"))
    viewed = cli.json("view", "--no-open")
    assert (viewed["runs"], viewed["problems"]) == (2, {})
    maps = [json.loads(workspace.app_map(run.session_id).read_bytes()) for run in Runs(workspace).all()]
    assert [[screen["id"] for screen in app_map["screens"]] for app_map in maps] == SCREENS


def test_a_stored_map_gives_the_manual_and_the_page_objects_that_its_trace_gives(workspace):
    runs = [run.session_id for run in Runs(workspace).all()]

    def generated():
        for name in ("docs", "page"):
            shutil.rmtree(workspace.output(name))
        for run in runs:
            write_manual(workspace, run)
        generate_page_objects(workspace, runs[0])
        return {path: path.read_bytes() for glob in ("*.md", "*.ts") for path in workspace.output().rglob(glob)}

    manual = set(workspace.docs(runs[0]).glob("*.md"))
    stored = {run: workspace.app_map(run).read_bytes() for run in runs}
    for run in runs:
        workspace.app_map(run).touch()  # A map that is older than its trace would be made anew.
    from_maps = generated()
    assert {run: workspace.app_map(run).read_bytes() for run in runs} == stored
    assert manual and manual <= from_maps.keys()
    shutil.rmtree(workspace.output("exploration"))
    assert generated() == from_maps


def test_the_manual_and_the_page_objects_are_written_again_with_their_edits(workspace):
    explored, guided = (run.session_id for run in Runs(workspace).all())
    page, code = workspace.docs(explored) / "orders.md", workspace.output("page", "orders-page.ts")
    page.write_text(page.read_text("utf-8") + "\nAsk Anna first.\n", "utf-8")
    code.write_text(code.read_text("utf-8").removesuffix("}\n") + "\n  async ours() {}\n}\n", "utf-8")

    assert write_manual(workspace, explored).edited == ["orders.md"]
    assert not generate_page_objects(workspace, guided).unparsed

    assert "Ask Anna first." in page.read_text("utf-8")
    assert "async ours() {}" in code.read_text("utf-8")
    assert "class ReportsPage" in workspace.output("page", "reports-page.ts").read_text("utf-8")


def test_edits_in_a_manual_follow_their_screens_when_chapters_and_names_change(workspace):
    explored = Runs(workspace).all()[0].session_id
    docs, stored = workspace.docs(explored), workspace.app_map(explored)
    text = (docs / "stock.md").read_text("utf-8").replace("Here you can see **Stock**.", "What is on the shelves.")
    (docs / "stock.md").write_text(f"{text}\nCounted on Fridays.\n\n## Tips\n\nAsk Ben.\n", "utf-8")
    (docs / "faq.md").write_text("# FAQ\n\nSee [the stock](stock.md#the-stock-page).\n", "utf-8")
    app_map = load_map(workspace, explored)
    app_map.screens[-1].name = "Inventory"
    orders, stock = (entry for entry in app_map.navigation if entry.screen_id in ("orders", "stock"))
    app_map.navigation = [NavigationEntry(name="Shop", children=[orders, stock])]
    stored.write_text(app_map.model_dump_json(), "utf-8")

    assert write_manual(workspace, explored).edited == ["shop.md"]

    assert not (docs / "stock.md").exists()
    assert "Counted on Fridays." in section(docs / "shop.md", "Inventory")
    assert all(edit in (docs / "shop.md").read_text("utf-8") for edit in ("What is on the shelves.", "Ask Ben."))
    assert "(shop.md#inventory)" in (docs / "faq.md").read_text("utf-8")
    assert broken_links(docs) == []


def test_a_playbook_is_read_whole(workspace):
    path = workspace.output("playbook", "export-the-orders.yaml")
    assert yaml_of(read_playbook(path).playbook) == path.read_text("utf-8")


def test_chats_and_schedules_are_read(workspace, home):
    with closing(ChatStore(home / "panel")) as store:
        [chat], [schedule] = store.chats(), store.schedules()
        kinds = [entry.kind for entry in store.entries(chat.id)]
        [waiting] = store.messages(chat.id, "waiting")
    assert (chat.title, chat.settings.agent, waiting.text) == ("Save the orders", "claude", "And the stock")
    assert kinds == ["message", "approval", "tool", "text", "notice", "message"]
    assert (schedule.playbook, schedule.times, schedule.days) == ("export-the-orders", ["08:30"], [0, 4])
