from types import SimpleNamespace

import pytest

from brow_use.model.control import Facts, Locator, Query
from brow_use.model.step import Action
from brow_use.model.tree import Node
from brow_use.verify.diff import difference
from brow_use.verify.diff_report import diff_runs
from brow_use.workspace.paths import Workspace
from tests.support.generated import button, contents, field, generate, shop
from tests.support.made_map import table as made_table
from tests.support.made_run import heading, later_run, link, made_run


def changes(folder, first="explore-1"):
    found = diff_runs(Workspace(folder), first, "latest").difference.changes
    return {(change.how, change.kind, change.name) for change in found}


def test_other_data_is_no_change(folder, cli):
    shop(folder, edit=[button("Comments (3)"), link("ann@example.com", "/mail")])
    shop(folder, "explore-2", edit=[button("Comments (12)"), link("bo@example.com", "/mail")], orders=("A", "B", "C"))
    assert cli("diff", "explore-1", "latest").stdout.startswith("No change")
    shop(folder, "explore-3", edit=[], orders=())
    assert changes(folder) == set()


def test_a_renamed_button_and_a_removed_screen_are_found_with_their_page_objects(folder, cli):
    shop(folder)
    generate(folder)
    shop(folder, "explore-2", edit=[field("Name"), field("Notes"), button("Save order")], help_page=False)
    found = cli.json("diff", "explore-1", "explore-2", status=1)
    [renamed] = found["changed"]
    assert (renamed["change"], renamed["before"], renamed["name"]) == ("renamed", "Save", "Save order")
    [place] = renamed["pageObjects"]
    file, line = place.split()[0].split(":")
    assert "saveButton" in (folder / file).read_text("utf-8").splitlines()[int(line) - 1]
    assert [(entry["kind"], entry["name"]) for entry in found["removed"]] == [
        ("screen", "Help"),
        ("control", "Help"),
        ("edge", "Help"),
    ]
    assert [entry["name"] for entry in found["added"]] == ["Notes"]
    assert "output/page/help-page.ts" in found["pageObjects"]


def test_a_new_screen_and_a_link_that_leads_elsewhere_are_found(folder):
    shop(folder, edit=[link("Cancel", "/orders")], help_page=False)
    shop(folder, "explore-2", edit=[link("Cancel", "/")])
    assert {("added", "screen", "Help"), ("redirected", "edge", "Cancel")} < changes(folder)


def test_what_a_shorter_run_did_not_get_to_is_not_removed(sample_run):
    later_run(sample_run, lambda steps: steps[:6])
    found = diff_runs(Workspace(sample_run.root), sample_run.session_id, "explore-later").difference
    assert found.changes == []
    assert "machines-item-edit" in found.not_compared


def test_the_only_entry_of_a_list_is_data_too(folder):
    def run(session_id, entry, *more, followed=True):
        pages = {"/": ("Tickets", [heading("Tickets"), link(entry, "/tickets/7"), *more])}
        pages |= {"/tickets/7": ("Ticket", [heading(f"{entry} (open)")])} if followed else {}
        made_run(folder, pages, session_id=session_id)

    run("explore-1", "Printer is on fire")
    run("explore-2", "No more coffee")
    assert changes(folder) == set()
    run("explore-3", "Door squeaks", followed=False)
    assert {change for change in changes(folder) if change[1] == "control"} == set()
    run("explore-4", "No more coffee", link("Archive", "/archive"))
    assert changes(folder) == {("added", "control", "Archive")}


def test_a_replay_does_not_stand_in_for_the_latest_exploration(folder, cli):
    shop(folder)
    cli("document", "latest")
    before = contents(folder / "output/docs/explore-1")
    made_run(folder, {"/": ("Home", [heading("Home")])}, session_id="replay-1", command="replay")
    assert "the latest is explore-1" in cli("diff", "explore-1", "latest", status=2).stderr
    updated = cli("document", "latest", "--update", "output/docs/explore-1")
    assert "Took the latest exploration, explore-1" in updated.stderr
    assert contents(folder / "output/docs/explore-1") == before
    shop(folder, "explore-2", help_page=False)
    assert "Removed help.md" in cli("document", "latest", "--update", "output/docs/explore-1").stderr


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        ("Close order", "Reopen", False),
        ("Unpin", "Pin", False),
        ("Activate user", "Deactivate user", False),
        ("Close order", "Reopen ticket", True),
        ("Close order", "Finish order", True),
        ("Play video", "Display", True),
        ("Start free trial", "Stop", True),
    ],
)
def test_a_button_that_flips_with_its_records_state_is_no_change(folder, before, after, is_change):
    shop(folder, edit=[button(before)])
    shop(folder, "explore-2", edit=[button(after)])
    assert bool(changes(folder)) == is_change


def test_a_hash_in_a_tables_only_row_is_data(folder):
    def run(session_id, commit):
        def row(role, *cells):
            return Node(role="row", repeated=True, children=[Node(role=role, children=[cell]) for cell in cells])

        rows = [row("columnheader", "Author", "Commit"), row("cell", "anna", link(commit, "/commits/7"))]
        pages = {"/": ("Log", [heading("Log"), Node(role="table", children=rows)])}
        made_run(folder, pages | {"/commits/7": ("Commit", [heading("Commit")])}, session_id=session_id)

    run("explore-1", "3f47695437")
    run("explore-2", "15ff10ee21")
    assert changes(folder) == set()


@pytest.mark.parametrize(
    ("title", "last", "is_change"), [("Files", "Find", False), ("Files", "Compare", True), ("Tags", "Find", True)]
)
@pytest.mark.parametrize("scripted", [False, True], ids=["by its address", "by a script"])
def test_a_page_that_one_run_took_for_a_like_screen_is_not_new(folder, title, last, is_change, scripted):
    pages = {"/": ("Home", [link("Branch", "/branch"), link("Tag", "/tag")])}
    pages |= {"/branch": ("Files", [button("Find")]), "/tag": (title, [button(last)])}
    first = made_run(folder, pages, session_id="explore-1")

    def as_one(steps):
        return [step | {"screenId": "/branch"} if step["screenId"] == "/tag" else step for step in steps]

    second = later_run(SimpleNamespace(root=folder, session_id="explore-1"), as_one)
    for control in (*first.screens[0].controls, *second.screens[0].controls):
        control.scripted = scripted
    found = difference(second, first)
    assert (bool(found.changes), found.not_compared) == (is_change, [])


def test_a_time_stamp_in_words_is_data(folder):
    shop(folder, edit=[link("now", "/orders#note"), button("Now")])
    shop(folder, "explore-2", edit=[link("yesterday", "/orders#note")])
    assert changes(folder) == {("removed", "control", "Now")}


def test_a_button_that_is_gone_from_a_long_section_is_found(folder):
    def run(names):
        app_map = made_run(folder, {"/": ("Home", [heading("Home"), button("Advanced"), *map(button, names)])})
        for control in app_map.screens[0].controls[1:]:
            control.via = ["main/button/Advanced"]
        return app_map

    names = [f"Report {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
    [change] = difference(run([*names, "Delete account"]), run(names)).changes
    assert (change.how, change.name) == ("removed", "Delete account")


def test_a_link_that_only_one_run_knew_for_data_is_still_there(folder):
    def run(session_id, title):
        pages = {"/": ("Home", [heading("Home"), link("Fix the door", "/tickets/7")])}
        made_run(folder, pages | {"/tickets/7": ("Ticket", [heading(title)])}, session_id=session_id)

    run("explore-1", "Door repaired")
    run("explore-2", "Fix the door")
    assert changes(folder) == set()


def test_a_change_on_a_tab_of_a_form_names_the_forms_class(folder):
    def run(session_id, *more):
        form = [heading("Account"), link("Mail", "/mail")]
        pages = {"/": ("Account", [*form, field("Name")]), "/mail": ("Account", [*form, field("Digest"), *more])}
        made = made_run(folder, pages, session_id=session_id)
        made.screens[1].kind, made.screens[1].parent_id = "tab", "/"
        Workspace(folder).app_map(session_id).write_text(made.model_dump_json(), "utf-8")

    run("explore-1")
    [form] = generate(folder).classes
    run("explore-2", field("Alerts"))
    [change] = diff_runs(Workspace(folder), "explore-1", "explore-2").difference.changes
    assert form["file"] in change.page_objects[0]


@pytest.mark.parametrize(("states", "count"), [((), 0), (("pressed",), 2)])
def test_a_panel_that_was_left_shut_is_no_change_but_one_that_lost_its_fields_is(folder, states, count):
    panel = Node(role="region", name="Side", children=[field("Author"), field("Format")])
    shop(folder, edit=[Node(role="button", name="Settings", states=("pressed",)), panel])
    shop(folder, "explore-2", edit=[Node(role="button", name="Settings", states=states)])
    assert len(changes(folder)) == count


def test_a_choice_that_shows_the_time_is_no_change(folder):
    for session_id, time in (("explore-1", "3:20"), ("explore-2", "3:58")):
        radio = Node(role="radio", name=f"{time} H:i", facts=Facts(field_name="format", choice="H:i"))
        shop(folder, session_id, edit=[radio])
    assert changes(folder) == set()


def test_a_link_that_the_later_run_did_not_follow_leads_nowhere_else(folder):
    old, new = shop(folder), shop(folder, "explore-2")
    new.screens = [screen for screen in new.screens if screen.id != "/help"]
    new.edges = [edge for edge in new.edges if edge.source != "/help"]
    for edge in (edge for edge in new.edges if edge.target == "/help"):
        edge.target, edge.evidence = "/orders", "seen"
    found = difference(old, new)
    assert (found.changes, found.not_compared) == ([], ["/help"])


def test_another_records_tag_is_no_change(folder):
    def run(session_id, number, tag):
        path, search = f"/mail/{number}", f"/search?q=tag:{tag}"
        pages = {"/": ("Inbox", [link("Newest", path)]), path: ("Mail", [heading("Mail"), link(tag, search)])}
        made = made_run(folder, pages | {search: ("Results", [heading("Results")])}, session_id=session_id)
        text = made.model_dump_json().replace(f'"{path}"', '"mail"').replace(f'"{search}"', '"search"')
        made = type(made).model_validate_json(text)
        made.screens[1].shows_record = True
        return made

    assert difference(run("explore-1", 120, "news"), run("explore-2", 121, "billing")).changes == []


def test_a_control_that_shows_the_record_of_its_url_is_no_change(folder):
    def run(session_id, branch):
        pages = {"/": ("Code", [link("Open", f"/branch/{branch}")]), f"/branch/{branch}": ("Files", [button(branch)])}
        made = made_run(folder, pages, session_id=session_id)
        made = type(made).model_validate_json(made.model_dump_json().replace(f'"/branch/{branch}"', '"branch"'))
        made.screens[1].shows_record = True
        return made

    assert difference(run("explore-1", "main"), run("explore-2", "feature")).changes == []


def test_a_badge_that_was_cleared_and_another_record_in_the_only_row_are_no_change(folder):
    def run(session_id, name, number, title):
        guide = link(name, "/guide")
        guide.facts = Facts(in_menu=True, painted=None if name == "Guide" else "Guide")
        rows = made_table(["Type", "Last edited"], ["Article", link(title, f"/pages/{number}/edit")])
        return made_run(folder, {"/": ("Report", [guide, rows])}, session_id=session_id)

    assert difference(run("explore-1", "Guide (New)", 5, "Tea"), run("explore-2", "Guide", 9, "Milk")).changes == []


def test_a_control_that_only_an_earlier_step_brought_out_is_not_gone(folder):
    old, new = shop(folder), shop(folder, "explore-2")
    listing = next(screen for screen in old.screens if screen.id == "/orders")
    known = next(control for control in listing.controls if control.role == "link" and not control.row)
    listing.controls.append(known.model_copy(update={"id": "main/link/Tag", "name": "Tag", "shared": False, "url": ""}))
    listing.controls[-1].locators = [Locator(queries=[Query(by="role", value="link", name="Tag")], matches=1)]
    assert difference(old, new).changes
    listing.controls[-1].volatile = True
    assert difference(old, new).changes == []


def test_a_page_that_remembers_another_of_its_views_is_not_compared(folder):
    def run(session_id, tools):
        switch, listed = link("List", "/media?mode=list"), [button(name) for name in ("Filter", "Sort", "Apply")]
        pages = {"/media": ("Media", [switch, *(tools or listed)]), "/media?mode=list": ("Media", [switch, *listed])}
        return made_run(folder, pages, session_id=session_id)

    grid = run("explore-1", [button("Bulk select")])
    found = difference(grid, run("explore-2", []))
    assert (found.changes, found.not_compared) == ([], ["/media"])
    assert difference(grid, run("explore-3", [button("Zoom")])).changes


def test_a_command_that_shows_once_a_row_is_chosen_is_not_gone_where_none_was(folder):
    old, new = shop(folder, edit=[link("Compare", "/help")]), shop(folder, "explore-2", edit=[])
    assert difference(old, new).changes
    screens = {screen.id: screen for screen in old.screens}
    screens["/orders/7/edit"].controls[-1].volatile = True
    screens["/help"].route = [Action(kind="check"), Action(kind="click")]
    assert difference(old, new).changes == []


def test_a_new_record_whose_page_is_a_screen_of_its_own_is_no_change(folder):
    def run(session_id, first, body):
        rows = made_table(["Name", "Owner"], *([link(name, f"/jobs/{name}"), "Ann"] for name in (first, "tidy")))
        pages = {"/": ("Jobs", [heading("Jobs"), rows]), f"/jobs/{first}": (first, body)}
        return made_run(folder, pages, session_id=session_id)

    old = run("explore-1", "load", [button("Runs"), button("Clear")])
    found = difference(old, run("explore-2", "added", [heading("It has not run yet"), link("Read on", "/help")]))
    assert (found.changes, found.not_compared) == ([], ["/jobs/load", "/jobs/added"])


def test_a_part_of_the_app_that_is_gone_from_an_index_is_removed(folder):
    def run(session_id, *parts):
        rows = made_table(["Part", "Owner"], *([link(name.title(), f"/admin/{name}"), "Ann"] for name in parts))
        pages = {f"/admin/{name}": (name.title(), [button(f"Add to {name}")]) for name in parts}
        return made_run(folder, {"/": ("Admin", [heading("Admin"), rows]), **pages}, session_id=session_id)

    found = difference(run("explore-1", "crews", "depots", "fleet"), run("explore-2", "depots", "fleet"))
    assert [(c.how, c.name) for c in found.changes if c.kind == "screen"] == [("removed", "Crews")]


def test_views_that_two_buttons_open_at_one_url_are_not_compared_with_each_other(folder):
    def run(session_id, opener, tools):
        made = shop(folder, session_id, edit=[button("Blocks"), button("Styles")])
        page = next(screen for screen in made.screens if screen.id == "/orders/7/edit")
        [clicked] = (control for control in page.controls if control.name == opener)
        own = next(s for s in shop(folder, f"{session_id}0", edit=map(button, tools)).screens if s.id == page.id)
        route = [Action(kind="click", control=clicked)]
        made.screens.append(own.model_copy(update={"id": opener, "name": opener, "route": route}))
        return made

    found = difference(run("explore-1", "Blocks", ["Quote", "List"]), run("explore-2", "Styles", ["Color", "Size"]))
    assert (found.changes, found.not_compared) == ([], ["Blocks", "Styles"])


def test_a_record_that_one_run_took_for_a_screen_of_its_own_is_no_change(folder):
    old, new = shop(folder), shop(folder, "explore-2")
    order = next(screen for screen in new.screens if screen.id == "/orders/7")
    new.screens.append(order.model_copy(update={"id": "bare", "url_pattern": "/orders/{name}", "controls": []}))
    for edge in (edge for edge in new.edges if edge.target == order.id):
        edge.target = "bare"
    assert difference(old, new).changes == []
    new.screens[-1].url_pattern = "/invoices/{name}"
    assert difference(old, new).changes


def test_the_button_that_a_shut_panel_leaves_is_no_change(folder):
    reopens = Node(role="button", name="Open document settings", states=("collapsed",))
    shop(folder, edit=[Node(role="button", name="Settings", states=("pressed",))])
    export = Node(role="button", name="Export", states=("collapsed",))
    shop(folder, "explore-2", edit=[button("Settings"), reopens, export])
    assert changes(folder) == {("added", "control", "Export")}
    shop(folder, "explore-3", edit=[Node(role="button", name="Settings", states=("pressed",)), reopens])
    assert changes(folder) == {("added", "control", "Open document settings")}


def test_two_screens_with_one_pattern_that_swapped_their_ids_are_paired_by_name(folder):
    def run(session_id, *kinds):
        pages = {f"/edit/{n}": (kind, [heading(kind), button(f"Publish {kind}")]) for n, kind in enumerate(kinds)}
        made = made_run(
            folder, {"/": ("Home", [link(t, path) for path, (t, _) in pages.items()]), **pages}, (), session_id
        )
        for screen in made.screens[1:]:
            screen.url_pattern = "/edit/{id}"
        return made

    assert difference(run("explore-1", "Post", "Page"), run("explore-2", "Page", "Post")).changes == []
