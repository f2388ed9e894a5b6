import re

import pytest

from brow_use.generate.manual.pages import draft_manual
from brow_use.generate.manual.source import ManualSource
from brow_use.model.control import Facts
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_run import heading, link, made_run


def button(name, **facts):
    return Node(role="button", name=name, facts=Facts(**facts))


def chapter(folder, plural="Users", add="Add user", edit=(), lang=None):
    def row(name, number):
        cells = [Node(role="cell", children=[link(name, f"/users/{number}/edit")]), Node(role="cell", name="Sales")]
        return Node(role="row", children=cells)

    head = Node(role="row", children=[Node(role="columnheader", name=name) for name in ("Name", "Team")])
    sent = {"form": "form-1", "submits": "post"}
    fields = [
        Node(role="textbox", name="Name", states=("required",), facts=Facts(help="As on the <badge>.", **sent)),
        Node(role="textbox", name="Team", facts=Facts(**sent)),
        button("Save", **sent),
    ]
    noise = [button("Toggle breadcrumbs"), button("Help"), Node(role="checkbox", name="Compact view")]
    table = Node(role="table", children=[head, row("Ann", 7), row("Bob", 8), row("Cy", 9)])
    pages = {
        "/": ("Start", [heading("Start")]),
        "/users": (
            plural,
            [heading(plural), link(add, "/users/new"), Node(role="searchbox", name="Search"), table, *noise],
        ),
        "/users/new": (add, [heading(add), *fields]),
        "/users/7/edit": ("Ann", [heading("Ann"), *fields, *edit]),
        "/about": ("About", [heading("About")]),
    }
    run = made_run(folder, pages, [(plural, "/users"), ("About", "/about")])
    source = ManualSource.load(Workspace(folder), run.session_id)
    source.app_map.lang = lang or source.app_map.lang
    draft = draft_manual(source)
    return draft.pages[draft.features[1].file]


def steps(text, title):
    return re.findall(r"(?m)^\d\. (.*)", text.partition(f"## {title}\n")[2].partition("\n## ")[0])


def test_a_chapter_has_its_tasks_first_and_then_the_reference(folder):
    text = chapter(folder, edit=[button("Delete")])
    tasks = ["Find a user", "Add a user", "Edit a user", "Delete a user"]
    assert re.findall(r"(?m)^## (.*)", text) == ["How to get there", *tasks, "Reference"]
    assert steps(text, "Add a user") == [
        "In the menu, go to **Users**.",
        "Select **Add user**.",
        "Fill in the form [Add user](#add-user). **Name** is required.",
        "Select **Save**.",
    ]
    assert steps(text, "Delete a user")[1:] == ["Select the user in the **Name** column.", "Select **Delete**."]


def test_a_task_does_not_name_the_record_that_the_run_happened_to_use(folder):
    ways = [link("Sites", "/about"), link("Ann", "/users/7/edit"), link("Explore the team of 'Ann'", "/users/7")]
    head = Node(role="row", children=[Node(role="columnheader", name=name) for name in ("Name", "Team")])
    row = Node(role="row", children=[Node(role="cell", children=ways[:2]), Node(role="cell", children=ways[2:])])
    form = [Node(role="textbox", name=name, facts=Facts(form="f", submits="post")) for name in ("Name", "Team")]
    pages = {
        "/": ("Start", [heading("Start")]),
        "/users": ("Users", [heading("Users"), Node(role="table", children=[head, row])]),
        "/users/7/edit": ("Ann", [heading("Ann"), *form, button("Save", form="f", submits="post")]),
        "/users/7": ("Ann", [heading("Ann"), button("Delete user")]),
    }
    draft = draft_manual(
        ManualSource.load(Workspace(folder), made_run(folder, pages, [("Users", "/users")]).session_id)
    )
    text = "".join(draft.pages[feature.file] for feature in draft.features)
    assert steps(text, "Edit a user")[1] == "Select the user in the **Name** column."
    assert steps(text, "Delete a user")[1] == "In the row of the user, select **Explore the team of …**."


def test_a_field_has_the_apps_help_and_what_only_changes_the_view_is_left_out(folder):
    text = chapter(folder)
    assert r"| **Name** | As on the \<badge\>. | Yes |" in text
    assert not re.search("Toggle|Help|Compact", text)


@pytest.mark.parametrize(
    ("names", "deletes"),
    [
        (["Delete this user"], True),
        (["Remove", "Delete"], False),
        (["Remove photo"], False),
        (["Remove user permissions"], False),
        ([], False),
    ],
)
def test_only_a_control_that_deletes_the_record_itself_makes_that_task(folder, names, deletes):
    assert ("## Delete a user" in chapter(folder, edit=map(button, names))) is deletes


@pytest.mark.parametrize(
    ("plural", "add", "lang", "title"),
    [
        ("Invoices", "Add invoice", None, "Add an invoice"),
        ("SSH keys", "Add SSH key", None, "Add an SSH key"),
        ("Stock", "Add stock", None, "Add an entry in Stock"),
        ("Benutzer", "Neuer Benutzer", "de", "Add: Benutzer"),
    ],
)
def test_a_title_bends_only_english_nouns(folder, plural, add, lang, title):
    assert f"\n## {title}\n" in chapter(folder, plural, add, lang=lang)


def test_a_bare_button_beside_a_records_own_list_makes_no_task(folder):
    items = [
        Node(role="row", children=[Node(role="cell", children=[link(n, f"/keys/{n}")])]) for n in ("k1", "k2", "k3")
    ]
    head = Node(role="row", children=[Node(role="columnheader", name="Key")])
    assert "## Delete a user" not in chapter(
        folder, edit=[button("Remove"), Node(role="table", children=[head, *items])]
    )
