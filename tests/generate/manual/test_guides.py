"""Guided runs in an app's manual, what `latest` means beside them, and what needs a look."""

import json
import zipfile

import pytest
from PIL import Image

from brow_use.generate.manual.writer import write_manual, write_page
from brow_use.model.control import Box, Facts
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.made_run import ORIGIN, heading, link, made_run, stored_run
from tests.support.manuals import broken_links, marked_area

GUIDE = "how-to-add-an-order.md"


def record(folder, session_id, command="explore", change=lambda steps: None, **manifest):
    add = link("Add order", "/orders/new")
    add.facts = Facts(box=Box(x=1100, y=500, width=80, height=20))
    pages = {
        "/": ("Start", [heading("Start")]),
        "/orders": ("Orders", [heading("Orders"), add]),
        "/orders/new": ("Add order", [heading("Add order"), Node(role="textbox", name="Item")]),
    }
    made_run(folder / "made", pages, [("Orders", "/orders")], session_id, command)
    with zipfile.ZipFile(Workspace(folder / "made").trace(session_id)) as made:
        entries = {name: made.read(name) for name in made.namelist()}
    steps = [json.loads(line) for line in entries[STEPS_ENTRY].splitlines()]
    change(steps)
    ending = {"terminationReason": "frontier-empty" if command == "explore" else "completed"}
    entries[MANIFEST_ENTRY] = json.dumps(json.loads(entries[MANIFEST_ENTRY]) | ending | manifest)
    stored_run(folder, session_id, entries | {STEPS_ENTRY: "\n".join(map(json.dumps, steps))})


def guided(folder, session_id="guided-1", answer="Order <b>7</b> was added.", **manifest):
    def confirm(steps):
        steps[-1]["messages"] = [{"kind": "success", "text": answer}]

    record(folder, session_id, "explore-guided", confirm, intent="add an order", **manifest)


@pytest.fixture
def workspace(folder):
    record(folder, "explore-1")
    return Workspace(folder)


def test_a_guided_run_joins_the_manual_with_its_confirmation_and_cropped_pictures(workspace, folder):
    docs = write_manual(workspace, "latest").folder
    guided(folder, answer="Older.")
    guided(folder, "guided-2")
    manual = write_manual(workspace, "latest")
    text = (docs / GUIDE).read_text("utf-8")
    assert (manual.folder, [page.name for page in docs.glob("how-to*")]) == (docs, [GUIDE])
    assert r"The app answers: “Order \<b\>7\</b\> was added.”" in text
    assert f"[Add an order]({GUIDE})" in (docs / "README.md").read_text("utf-8")
    with Image.open(picture := docs / "images/how-to-add-an-order-step-3.jpg") as image:
        assert image.width * image.height < 1280 * 800 / 4
    left, top, right, bottom = marked_area(picture)
    assert right - left > 80
    assert bottom - top > 20
    assert broken_links(docs) == []

    write_page(workspace, "latest", GUIDE, text + "\nAsk first.\n")
    assert [feature.name for feature in write_manual(workspace, "latest").features] == ["getting-started", "orders"]
    assert "Ask first." in (docs / GUIDE).read_text("utf-8")


def test_a_how_to_stays_without_its_run_and_stays_deleted(workspace, folder):
    guided(folder)
    docs = write_manual(workspace, "explore-1").folder
    text = (docs / GUIDE).read_text("utf-8")
    record(folder / "colleague", "explore-2")
    write_manual(Workspace(folder / "colleague"), "latest", update=docs)
    assert ((docs / GUIDE).read_text("utf-8"), broken_links(docs)) == (text, [])
    (docs / GUIDE).unlink()
    for _ in range(2):
        write_manual(workspace, "explore-1")
        assert (list(docs.rglob("how-to*")), broken_links(docs)) == ([], [])


def test_a_run_that_is_unfinished_or_unblurred_is_left_out_and_named(folder):
    app = {"id": "made", "name": "Made", "url": f"{ORIGIN}/", "blur": [".iban"]}
    record(folder, "explore-1", app=app)
    for session_id, manifest, why in (
        ("guided-1", {"app": app, "terminationReason": "stuck"}, "did not finish (stuck)"),
        ("guided-2", {}, "blur"),
    ):
        guided(folder, session_id, **manifest)
        manual = write_manual(Workspace(folder), "explore-1")
        [item] = manual.review
        assert (session_id in item.text, why in item.text, GUIDE in manual.pages) == (True, True, False)


def test_personal_data_that_no_page_showed_is_kept_out_of_a_guide(folder):
    app = {"id": "made", "name": "Made", "url": f"{ORIGIN}/", "blur": ["email"]}
    record(folder, "explore-1", app=app)
    guided(folder, answer="Sent to jane@example.test.", app=app)
    text = (write_manual(Workspace(folder), "explore-1").folder / GUIDE).read_text("utf-8")
    assert "Sent to •••" in text and "jane" not in text


def test_latest_passes_over_a_replay_once_the_app_has_a_manual_and_says_so(workspace, folder):
    record(folder, "replay-1", "replay")
    alone = write_manual(workspace, "latest")
    assert alone.session_id == "replay-1"
    assert "the latest is explore-1" in alone.review[0].text
    write_manual(workspace, "explore-1")
    manual = write_manual(workspace, "latest")
    assert (manual.session_id, "replay-1" in manual.notes[0]) == ("explore-1", True)
    assert write_manual(workspace, "replay-1").session_id == Runs(workspace).get("latest").session_id


def test_document_lists_what_needs_a_look(workspace, folder, cli):
    def spoil(steps):
        steps[1]["requests"] = [{"method": "GET", "url": f"{ORIGIN}/api/orders", "resourceType": "xhr", "status": 500}]
        steps[0]["page"]["hiddenLinks"] = [{"name": "Stock", "url": f"{ORIGIN}/stock", "inMenu": True}]

    assert write_manual(workspace, "latest").review == []
    record(folder, "explore-2", change=spoil, terminationReason="max-steps")
    run, screen, gap = cli("document", "latest").stdout.partition("Needs a look")[2].splitlines()[1:]
    assert "explore --resume explore-2" in run
    assert screen.startswith("- orders.md#")
    assert "/api/orders answers with HTTP 500" in screen
    assert '"Stock"' in gap
