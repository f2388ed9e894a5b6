import json

import pytest

from brow_use.generate.manual.writer import write_manual, write_page
from brow_use.model.errors import BrowUseError
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_run import heading, link, made_run
from tests.support.manuals import broken_links, snapshot

PROSE = "Ask the workshop before you add one."


def shop(folder, session_id, fields=("Name",), modules=("Orders", "Staff")):
    pages = {"/": ("Start", [heading("Start")])}
    for module in modules:
        path = f"/{module.lower()}"
        pages[path] = (module, [heading(module), link(f"Add {module}", f"{path}/new")])
        pages[f"{path}/new"] = (
            f"Add {module}",
            [heading(f"Add {module}"), *(Node(role="textbox", name=f) for f in fields)],
        )
    made_run(folder, pages, [(module, f"/{module.lower()}") for module in modules], session_id)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


@pytest.fixture
def workspace(folder):
    shop(folder, "explore-old")
    return Workspace(folder)


@pytest.fixture
def docs(workspace):
    return write_manual(workspace, "explore-old").folder


def test_running_again_drops_stale_files_and_touches_nothing_else(workspace, docs, folder):
    shop(folder, "explore-other")
    other = write_manual(workspace, "explore-other").folder
    (docs / "mine.md").write_text("# Mine\n")
    (docs / "images/mine.png").write_bytes(b"mine")
    before = snapshot(other)
    shop(folder, "explore-old", modules=("Orders", "Stock"))
    write_manual(workspace, "explore-old")
    assert [name for name in snapshot(docs) if "staff" in name] == []
    assert (docs / "stock.md").exists()
    assert (docs / "mine.md").read_text() == "# Mine\n"
    assert (docs / "images/mine.png").read_bytes() == b"mine"
    assert snapshot(other) == before


def test_running_again_keeps_an_edited_page_and_picture(workspace, docs):
    edit(docs / "orders.md", "Fill in this field:", PROSE)
    (docs / "images/orders.jpg").write_bytes(b"retouched")
    before = snapshot(docs)
    manual = write_manual(workspace, "explore-old")
    assert manual.edited == ["orders.md"]
    assert all(snapshot(docs)[name] == content for name, content in before.items() if name != ".manual.json")
    assert "images/orders.jpg" in manual.notes[0]


@pytest.mark.parametrize(
    "code",
    [
        "Call `hooks[name](order)`.",
        "``a ` hooks[name](order)``",
        "```js\nhooks[name](order)\n```",
        "    hooks[0](order)",
    ],
)
def test_code_in_an_edited_page_is_not_mended_as_a_link(workspace, docs, code):
    edit(docs / "orders.md", "Fill in this field:", f"{code}\n\nSee `a`, [`b`](gone.md) and `c`.")
    write_manual(workspace, "explore-old")
    assert f"{code}\n\nSee `a`, `b` and `c`." in (docs / "orders.md").read_text("utf-8")


def test_a_writers_links_to_other_places_are_kept(workspace, docs):
    mine = "[API](../api/), [guide](../guide.md#a), [FAQ](/help/faq), [list](prices.html), ![flow](/img/flow.png)"
    edit(docs / "orders.md", "Fill in this field:", f"{mine}, [old](gone.md)")
    notes = write_manual(workspace, "explore-old").notes
    assert f"{mine}, old" in (docs / "orders.md").read_text("utf-8")
    assert [note.partition(": ")[2] for note in notes] == ["there is no file gone.md."]


def test_fresh_sets_edited_pages_aside(workspace, docs):
    original = (docs / "orders.md").read_text("utf-8")
    for _ in range(2):
        edit(docs / "orders.md", "Fill in this field:", PROSE)
        write_manual(workspace, "explore-old", fresh=True)
    assert (docs / "orders.md").read_text("utf-8") == original
    assert [PROSE in path.read_text("utf-8") for path in docs.glob("*.bak")] == [True, True]


def test_update_brings_in_a_newer_run_and_keeps_the_prose(docs, folder, cli):
    kept = docs.rename(folder / "handbook")
    edit(kept / "orders.md", "## Add Orders\n", f"## Add Orders\n\n{PROSE} See [Staff](staff.md).\n")
    shop(folder, "explore-new", fields=("Name", "Colour"), modules=("Orders", "Stock"))
    done = cli.json("document", "latest", "--update", "handbook")
    text = (kept / "orders.md").read_text("utf-8")
    assert f"{PROSE} See Staff." in text
    assert "| **Colour** | Text |" in text
    assert (kept / "stock.md").exists()
    assert not (kept / "staff.md").exists()
    assert broken_links(kept) == []
    assert (done["docs"], done["edited"]) == ("handbook", ["orders.md"])
    assert "there is no file staff.md" in done["notes"][0]


def test_an_edited_page_outlives_its_feature_with_its_pictures(workspace, docs, folder):
    edit(docs / "staff.md", "Fill in this field:", PROSE)
    shop(folder, "explore-new", modules=("Orders", "Stock"))
    for _ in range(2):
        write_manual(workspace, "explore-new", update=docs)
        assert PROSE in (docs / "staff.md").read_text("utf-8")
        assert (docs / "images/add-staff.jpg").exists()
        assert broken_links(docs) == []


def test_update_refuses_what_is_not_this_apps_manual(workspace, docs, folder):
    with pytest.raises(BrowUseError, match="is not a manual by brow-use"):
        write_manual(workspace, "latest", update=folder)
    edit(docs / ".manual.json", '"appId": "made"', '"appId": "other"')
    before = snapshot(docs)
    with pytest.raises(BrowUseError, match="the manual of other, not made"):
        write_manual(workspace, "latest", update=docs)
    assert snapshot(docs) == before


def test_a_ledger_cannot_reach_outside_its_folder(workspace, docs):
    (docs.parent / "notes.md").write_text("mine")
    ledger = json.loads((docs / ".manual.json").read_text("utf-8"))
    ledger["generated"]["../notes.md"] = "mine"
    (docs / ".manual.json").write_text(json.dumps(ledger))
    with pytest.raises(BrowUseError, match="outside its folder"):
        write_manual(workspace, "latest")
    assert (docs.parent / "notes.md").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("orders", "# Orders\n[a](gone.md)", "there is no file gone.md"),
        ("orders", "# Orders\n[a](staff.md#gone)", "staff.md has no heading #gone"),
        ("orders", "# Orders\n![a](images/gone.jpg)", "there is no image images/gone.jpg"),
        ("orders", "# Orders\n<img src='gone.png'>", "there is no image gone.png"),
        ("orders", "# Orders\n![a](http://127.0.0.1:1/a.png)", "not in the manual's folder"),
        ("orders", "# Orders\n[a](javascript:alert(1))", "is not a web URL"),
        ("orders", "# Orders\n[a](../../../.brow-use/runs.json)", "outside the manual"),
        ("orders", "No title", "has no title"),
        ("../orders", "# Orders", "cannot be a feature's name"),
        ("page-transitions", "# Mine", "is not rewritten"),
    ],
)
def test_a_bad_page_is_refused_and_nothing_is_written(workspace, docs, name, content, message):
    before = snapshot(docs)
    with pytest.raises(BrowUseError, match=message):
        write_page(workspace, "latest", name, content)
    assert snapshot(docs) == before


def test_regrouping_moves_screens_and_outlasts_the_next_writing(workspace, docs):
    content = f"# People\n\n{PROSE}\n\n## Staff\n\n![Staff](images/staff.jpg)\n"
    write_page(workspace, "latest", "people", content, ["/staff", "Add Staff"])
    manual = write_manual(workspace, "latest")
    assert (docs / "people.md").read_text("utf-8") == content
    assert not (docs / "staff.md").exists()
    assert "[People](people.md)" in (docs / "README.md").read_text("utf-8")
    assert {feature.name: len(feature.screens) for feature in manual.features} == {
        "getting-started": 1,
        "orders": 2,
        "people": 2,
    }
    assert broken_links(docs) == []


def test_links_follow_a_heading_each_time_that_it_is_reworded(workspace, docs, folder):
    (docs / "faq.md").write_text("# FAQ\n\n[Add](orders.md#add-orders), `[a](orders.md#add-orders)`\n")
    edit(docs / "staff.md", "# Staff\n", "# Staff\n\nSee [orders](orders.md#add-orders).\n")
    for old, new, anchor in (("Add Orders", "Place one", "place-one"), ("Place one", "ऑर्डर जोड़ें", "ऑर्डर-जोड़ें")):
        edit(docs / "orders.md", f"## {old}\n", f"## {new}\n")
        assert write_manual(workspace, "explore-old").edited == ["orders.md", "staff.md"]
        assert f"[Add](orders.md#{anchor}), `[a](orders.md#add-orders)`" in (docs / "faq.md").read_text("utf-8")
        for page in ("staff.md", "page-transitions.md"):
            assert f"(orders.md#{anchor})" in (docs / page).read_text("utf-8")
    shop(folder, "explore-new", fields=("Name", "Colour"))
    assert write_manual(workspace, "explore-new", update=docs).notes == []
    assert f"(#{anchor})" in (docs / "orders.md").read_text("utf-8")
    assert "| **Colour** |" in (docs / "orders.md").read_text("utf-8")
    assert broken_links(docs) == []


def test_edits_and_links_move_with_their_screens_to_another_chapter(workspace, docs):
    edit(docs / "staff.md", "# Staff\n", "# Staff\n\nAll who work here.\n")
    edit(docs / "staff.md", "## Add Staff\n", f"## Add Staff\n\n{PROSE}\n")
    (docs / "staff.md").write_text((docs / "staff.md").read_text() + "\n## Tips\n\nSee [above](#add-staff).\n")
    (docs / "images/add-staff.jpg").write_bytes(b"retouched")
    (docs / "faq.md").write_text("# FAQ\n\n[Add](staff.md#add-staff) or [look](staff.md).\n")
    ledger = json.loads((docs / ".manual.json").read_text("utf-8"))
    ledger["choices"] = [{"name": "orders", "title": "Orders", "screens": ["/orders", "/staff", "/staff/new"]}]
    (docs / ".manual.json").write_text(json.dumps(ledger))
    notes = write_manual(workspace, "explore-old").notes
    text = (docs / "orders.md").read_text("utf-8")
    assert not (docs / "staff.md").exists()
    assert (text.count("## Add Staff\n"), text.count(f"## Add Staff\n\n{PROSE}\n")) == (1, 1)
    assert all(part in text for part in ("All who work here.", "## Tips\n\nSee [above](#add-staff).", "add-staff.jpg"))
    assert "[Add](orders.md#add-staff) or [look](orders.md)." in (docs / "faq.md").read_text("utf-8")
    assert "Edits in staff.md moved to orders.md with their screens." in notes
    assert broken_links(docs) == []
    before = snapshot(docs)
    write_manual(workspace, "explore-old")
    assert snapshot(docs) == before
