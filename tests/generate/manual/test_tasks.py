import re

import pytest

from brow_use.generate.manual.contents import Describer
from brow_use.generate.manual.pages import draft_manual
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.manual.wording import word_edge
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Facts
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_map import blog, button, field, mapped
from tests.support.made_run import heading, link, made_run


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


def test_a_palette_is_no_field_and_help_about_one_record_is_no_help(folder):
    sent = {"form": "form-1", "submits": "post"}
    edit = [
        Node(role="listbox", name="Blocks", facts=Facts(in_menu=True)),
        Node(role="checkbox", name="Toggle all", input_type="checkbox", facts=Facts(**sent)),
        Node(role="checkbox", name="Copy notes", facts=Facts(help="This copies 73 notes.", field_name="n", **sent)),
        Node(role="textbox", name="PIN", facts=Facts(help="(required)", form="form-1", submits="post")),
    ]
    text = chapter(folder, edit=edit)
    assert "| **Copy notes** | On or off |  |\n| **PIN** | Text | Yes |" in text
    assert not re.search("Blocks|Toggle all|73", text)


def test_a_label_is_quoted_without_its_record_s_count_or_name():
    target = Screen(id="", name="Usage", url="", url_pattern="", title="", summary="", step_id=1, entry_url="")
    target.shows_record = True
    for name, said in (("Used 3 times", "Used … times"), ("Edit 'Home'", "Edit …")):
        edge = Edge(source="a", target="b", action="click", evidence="seen", control_id="c", name=name)
        assert word_edge(edge, target, {}) == f"select **{said}**"


def test_the_forms_of_the_website_and_of_its_preview_are_not_described():
    menu, screens = blog()
    comment = [field("Comment"), button("Post comment", submits="post"), link("Tea 8", "/posts/8")]
    for key, _, _, nodes, *_ in screens:
        nodes += comment if key in ("tools", "read") else []
    app_map = mapped(menu, screens)
    by_id = {screen.id: screen for screen in app_map.screens}
    pages = {key: PageState(url="", title="", tree=Node(role="document")) for key in by_id}

    def fields(key):
        forms = Describer(app_map, Transitions(app_map), pages).describe(by_id[key]).forms
        return [found.name for form in forms for found in form.fields]

    assert (fields("tools"), fields("read")) == (["Comment"], [])
    for control in by_id["tools"].controls:
        control.frame = [] if control.shared else ["iframe"]
    assert fields("tools") == []


def test_a_sample_value_is_no_label_and_a_search_is_no_form(folder):
    colour = Facts(form="form-1", submits="post", field_name="colour")
    search = {"form": "form-2", "submits": "get"}
    edit = [
        Node(role="textbox", name="#c320f6", placeholder="#c320f6", facts=colour),
        Node(role="combobox", name="Search type", facts=Facts(**search)),
        button("Look up", **search),
    ]
    text = chapter(folder, edit=edit)
    assert "| **Colour** | Text |" in text
    assert not re.search("c320f6|Search type", text)


def test_signing_out_is_no_way_to_a_screen(folder):
    pages = {"/": ("Start", [link("Notes", "/notes"), link("Log out", "/notes")]), "/notes": ("Notes", [])}
    ways = Transitions(made_run(folder, pages))
    assert [way.phrase for way in ways.leaving["/"]] == ["select **Notes**"]
