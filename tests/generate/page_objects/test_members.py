"""Which members a class gets, and what a later generation does with them. No browser is needed."""

import re
import shutil
from pathlib import Path

import pytest

from brow_use.generate.source.files import parse
from brow_use.model.appmap import Edge
from brow_use.model.control import Box, Facts
from brow_use.model.step import Action
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.generated import button, contents, edit, field, generate, shop, table
from tests.support.made_run import ORIGIN, heading, link, made_run

SAVE = button("Save", form="form-1", submits="post")


def text_of(folder, screen_id, done):
    [file] = [entry["file"] for entry in done.classes if entry["screenId"] == screen_id]
    return folder / done.folder / file


def members(path):
    return re.findall(r"(?m)^  (?:readonly |async )?(\w+)(?: =|\()", path.read_text("utf-8"))


def store(folder, run):
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")


def test_lists_share_their_search_pager_and_breadcrumbs(folder):
    def listing(name):
        trail = Node(role="navigation", name="Breadcrumb", children=[link("Start", "/")])
        search = Node(role="searchbox", name="Search", facts=Facts(form="find", submits="get"))
        pager = [link("2", f"/{name}?page=2"), link("Next", f"/{name}?page=2"), link("Last", f"/{name}?page=9")]
        send = button("Search", form="find", submits="get")
        return name, [trail, heading(name), search, send, table("A", "B"), *pager]

    names = ("orders", "quotes", "refunds")
    made_run(folder, {"/": ("Home", [link(n, f"/{n}") for n in names])} | {f"/{n}": listing(n) for n in names})
    done = generate(folder)
    pages = folder / done.folder
    assert members(pages / "list-component.ts") == ["searchInput", "nextPageLink", "search", "nextPage"]
    assert members(pages / "breadcrumbs-component.ts") == ["link", "open"]
    quotes = text_of(folder, "/quotes", done)
    assert {"breadcrumbs", "list", "rows", "cell", "row", "search"} < set(members(quotes))
    assert not re.search("searchbox|Next|Start", quotes.read_text("utf-8"))


def test_what_no_test_would_use_gets_no_member(folder):
    noise = [link("Skip to content", "/orders/7/edit#main"), link("Edit order", "/orders/7/edit")]
    noise += [Node(role="link", name="Vendor", url="https://vendor.test/"), link("Read why we ask for this", "/why")]
    noise += [Node(role="button", name="Details", states=("expanded",)), button("Bold", form="form-1")]
    shop(folder, edit=[field("Name"), *noise, SAVE, SAVE])
    form = text_of(folder, "/orders/7/edit", generate(folder))
    assert members(form) == ["navigation", "heading", "nameInput", "saveButton", "goto", "fill", "save"]


def test_a_forms_field_is_kept_though_it_is_called_like_a_page_number(folder):
    sent = {"form": "form-1", "submits": "post"}
    named = {"Credit": "credit_limit", "Site": "homepage"}
    fields = [Node(role="textbox", name=name, facts=Facts(field_name=key, **sent)) for name, key in named.items()]
    shop(folder, edit=[*fields, SAVE])
    assert {"creditInput", "siteInput"} < set(members(text_of(folder, "/orders/7/edit", generate(folder))))


def test_no_name_holds_a_count_a_time_or_the_record_of_a_list_of_one(folder):
    listing = table("Valve")
    listing.name = "1-1 of 1 orders"
    cells = [button("Just now"), button("Archive 'Valve'"), button("More options for 'Valve'", popup=True)]
    listing.children[1].children += [Node(role="cell", children=[cell]) for cell in cells]
    made_run(folder, {"/orders": ("Orders", [heading("Orders"), listing]), "/orders/7": ("Valve", [heading("Valve")])})
    orders = text_of(folder, "/orders", generate(folder))
    assert {"rows", "row", "open", "edit", "archive"} < set(members(orders))
    assert not re.search(r"(?i)valve|now|of1", " ".join(members(orders)))
    assert "Valve" not in orders.read_text("utf-8")


def test_fill_is_the_form_that_saves_and_takes_a_group_of_choices_as_one_field(folder):
    def choice(role, name, group):
        return Node(role=role, name=name, input_type=role, facts=Facts(form="form-1", submits="post", field_name=group))

    other = [Node(role="textbox", name=name, facts=Facts(form="jump", submits="get")) for name in "ABCDEFG"]
    groups = [choice("checkbox", n, "teams") for n in ("Red", "Blue")] + [choice("radio", n, "size") for n in "SL"]
    shop(folder, edit=[*other, field("Name"), *groups, SAVE])
    form = " ".join(text_of(folder, "/orders/7/edit", generate(folder)).read_text("utf-8").split())
    assert "async fill(values: { name?: string; teams?: string[]; size?: 'S' | 'L'; })" in form


def test_no_method_submits_a_form_to_open_a_screen(folder):
    run = shop(folder, edit=[field("Name"), SAVE, button("Print")])
    screens = {screen.id: screen for screen in run.screens}
    save, printing = (next(c for c in screens["/orders/7/edit"].controls if c.name == n) for n in ("Save", "Print"))
    printing.via = [save.id]
    screens["/help"].entry_url, screens["/help"].route = ORIGIN + "/orders/7/edit", [Action(kind="click", control=save)]
    store(folder, run)
    done = generate(folder)
    assert "goto" not in members(text_of(folder, "/help", done))
    code = b"".join(contents(folder / done.folder).values()).decode()
    assert code.count("saveButton.click()") + code.count("'Save', exact: true }).click()") == 1


@pytest.mark.parametrize("lang", ["ts", "python"])
def test_a_deleted_member_stays_deleted_until_its_file_is(folder, lang):
    shop(folder, edit=[field("Name"), SAVE, button("Archive")])
    form = text_of(folder, "/orders/7/edit", generate(folder, lang=lang))
    unwanted = r"(?m)^.*(heading|save_?[bB]utton) = .*\n|\n.*archive\(.*\n.*\n(  }\n)?"
    form.write_text(re.sub(unwanted, "", form.read_text("utf-8")), "utf-8")
    shop(folder, "explore-2", edit=[field("Name"), SAVE, button("Archive"), button("Copy")])
    for _ in range(2):
        done = generate(folder, lang=lang, prune=True)
        assert len(done.deleted) == 3
    code = form.read_text("utf-8")
    assert "copy(" in code
    assert not re.search(r"heading|save_?[bB]utton|archive\(", code)
    assert re.search(r"Save., exact\W+[tT]rue\W+click\(\)", code)
    form.unlink()
    assert generate(folder, lang=lang).deleted == []
    assert "archive(" in form.read_text("utf-8")


@pytest.mark.parametrize("lang", ["ts", "python"])
def test_a_method_that_leads_elsewhere_now_is_reported(folder, lang):
    shop(folder, edit=[link("View more", "/orders/7")])
    before = generate(folder, lang=lang)
    shop(folder, "explore-2", edit=[link("View more", "/help")])
    names = {entry["screenId"]: entry["class"] for entry in before.classes}
    method = f"{names['/orders/7/edit']}.{'viewMore' if lang == 'ts' else 'view_more'}"
    said = f"{method} now leads to {names['/help']}; it returned {names['/orders/7']}."
    assert said in generate(folder, lang=lang).lines()
    assert generate(folder, lang=lang).redirected == []


def test_the_first_release_s_folder_keeps_its_names_and_its_edited_base_gets_the_outcomes(folder):
    shutil.copytree(Path(__file__).parents[2] / "stored/0.1.0/project", folder, dirs_exist_ok=True)
    pages = folder / "output/page"
    edit(pages / "page-object.ts", "  constructor(", "  async ours() {}\n\n  constructor(")
    before = {path: set(members(path)) for path in pages.glob("*.ts")}
    done = generate(folder, prune=True)
    assert (done.pruned, done.stale, done.deleted) == ([], [], [])
    assert all(names <= set(members(path)) for path, names in before.items())
    assert "get message()" in (pages / "page-object.ts").read_text("utf-8")


def test_fill_keeps_the_keys_that_tests_already_use(folder):
    shop(folder)
    form = text_of(folder, "/orders/7/edit", generate(folder))
    ledger = folder / "output/page/.brow-use.json"
    renamed = form.read_text("utf-8").replace("name?:", "title?:").replace("values.name", "values.title")
    digests = [parse(code, "ts").classes[0].member("fill").digest for code in (form.read_text("utf-8"), renamed)]
    form.write_text(renamed, "utf-8")
    edit(ledger, *digests)  # As if an earlier release had chosen that key.
    shop(folder, "explore-2", edit=[field("Name"), field("Notes"), SAVE])
    generate(folder)
    assert re.findall(r"(\w+)\?:", form.read_text("utf-8")) == ["title", "notes"]


def test_with_nothing_to_change_nothing_is_planned_and_any_change_is_seen(folder, monkeypatch):
    shop(folder)
    first = generate(folder)
    with monkeypatch.context() as patch:
        patch.delattr("brow_use.generate.page_objects.writer.plan_for")
        again = generate(folder)
    assert (again.classes, again.created) == (first.classes, [])
    form = text_of(folder, "/orders/7/edit", first)
    edit(form, "'Name'", "'Nome'")
    assert len(generate(folder).kept) == 1
    form.unlink()
    assert generate(folder).created == [form.name]
    shop(folder, edit=[button("Copy")])
    assert form.name in generate(folder).changed


def body(path, name):
    return re.search(rf"(?ms)^  async {name}\(.*?^  }}", path.read_text("utf-8"))[0]


def reveal(folder, run, screen_id, opener, *names):
    """Stores the run as if a click on `opener` had shown the controls with these names."""
    [screen] = [screen for screen in run.screens if screen.id == screen_id]
    [key] = [control.id for control in screen.controls if control.name == opener]
    for control in (control for control in screen.controls if control.name in names):
        control.via = [key]
    store(folder, run)


@pytest.mark.parametrize("is_menu", [False, True])
def test_a_method_opens_its_menu_but_adds_no_line(folder, is_menu):
    nodes = [field("Name"), button("Add line", form="form-1", popup=is_menu), button("Remove", form="form-1"), SAVE]
    reveal(folder, shop(folder, edit=nodes), "/orders/7/edit", "Add line", "Remove")
    form = text_of(folder, "/orders/7/edit", generate(folder))
    assert ("addLineButton" in body(form, "remove")) == is_menu
    assert ("addLine" in members(form)) != is_menu


def test_a_panels_button_does_not_shut_the_panel_that_was_just_filled(folder):
    nodes = [button("Options", popup=True), field("Name"), field("Code"), SAVE]
    reveal(folder, shop(folder, edit=nodes), "/orders/7/edit", "Options", "Name", "Code", "Save")
    form = text_of(folder, "/orders/7/edit", generate(folder))
    assert "optionsButton" not in body(form, "save")
    assert '// Available after "Options".\n  async save(' in form.read_text("utf-8")


@pytest.mark.parametrize(("query", "method"), [("", "clickDelete"), ("?nonce=3f9a1c77be", "delete")])
def test_a_bare_link_to_a_confirmation_does_not_claim_to_delete(folder, query, method):
    shop(folder, edit=[field("Name"), link("Delete", f"/orders/7/delete{query}")])
    assert members(text_of(folder, "/orders/7/edit", generate(folder)))[-1] == method


@pytest.mark.parametrize(("lang", "name"), [("ts", "`Hello, ${USERNAME}`"), ("python", 'f"Hello, {USERNAME}"')])
def test_the_account_menu_is_found_for_the_user_of_the_tests(folder, lang, name):
    paths = ("/", "/orders", "/help")
    menu = [("Hello, ada", "/"), ("Orders", "/orders"), ("Help", "/help")]
    run = made_run(folder, {path: (path, [heading(path)]) for path in paths}, menu)
    run.app.username = "ada"
    store(folder, run)
    pages = folder / generate(folder, lang=lang).folder
    [navigation] = [path.read_text("utf-8") for path in pages.glob("navigation*")]
    assert name in navigation
    assert re.search(r"import .*USERNAME", navigation)
    assert "ada" not in navigation
    assert "ada" in next(pages.glob("support/user.*")).read_text("utf-8")


def test_help_text_is_in_no_name_of_a_list_or_its_filter_box(folder):
    def placed(y, **facts):
        return Facts(form="form-1", submits="post", box=Box(x=0, y=y, width=200, height=20), **facts)

    box = Node(role="textbox", name="Type here to narrow the tags that are offered.", facts=placed(0))
    facts = placed(25, field_name="tags", painted="Tags")
    tags = Node(role="listbox", name="Tags Choose some and press the arrow.", input_type="select", facts=facts)
    shop(folder, edit=[box, tags, SAVE])
    form = text_of(folder, "/orders/7/edit", generate(folder))
    assert {"tagsFilterInput", "tagsSelect"} < set(members(form))
    assert "tagsFilter" not in body(form, "fill")
    assert "name: /^Tags /" in form.read_text("utf-8")


def test_goto_leaves_out_a_query_that_only_one_link_adds(folder):
    pages = {"/": ("Home", [link("New", "/new?popup=1"), link("Orders", "/orders")])}
    pages |= {"/new?popup=1": ("New", [heading("New")]), "/orders": ("Orders", [link("Add order", "/new")])}
    run = made_run(folder, pages)
    [form] = [screen for screen in run.screens if "new" in screen.id]
    form.url_pattern = "/new"
    run.edges.append(
        Edge(source="/orders", target=form.id, action="click", control_id="main/link/Add order", evidence="seen")
    )
    store(folder, run)
    assert "goto('/new')" in body(text_of(folder, form.id, generate(folder)), "goto")


def test_a_row_is_known_by_its_text_and_not_by_an_icon_before_it(folder):
    listing = table("Valve")
    icon = Node(role="link", name="Sites", url=f"{ORIGIN}/sites", facts=Facts(unwritten=True))
    listing.children[1].children[0].children.insert(0, icon)
    run = made_run(folder, {"/orders": ("Orders", [listing])})
    assert {control.row.key for control in run.screens[0].controls if control.row} == {"Valve"}


def test_a_row_whose_links_are_labelled_is_found_by_its_painted_name(folder):
    def row(name):
        def labelled(label, painted, path):
            facts = Facts(unwritten=True, painted=painted, among_actions=True)
            return Node(role="link", name=label, url=ORIGIN + path, facts=facts)

        links = [labelled(f"“{name}” (Edit)", name, "/orders/7")]
        links += [labelled(f"Move “{name}” to the Trash", "Trash", f"/orders/7?do=trash&nonce=3f9a1c77b{len(name)}")]
        return Node(role="row", repeated=True, children=[Node(role="cell", children=[link]) for link in links])

    listing = table()
    listing.children += [row("Valve"), row("Pump")]
    made_run(folder, {"/orders": ("Orders", [heading("Orders"), listing]), "/orders/7": ("Valve", [heading("Valve")])})
    orders = text_of(folder, "/orders", generate(folder))
    assert "this.row(name).getByRole('link', { name: `“${name}” (Edit)`" in orders.read_text("utf-8")
    assert {"open", "trash"} < set(members(orders))


def test_no_locator_holds_an_icon_fonts_glyph(folder):
    shop(folder, edit=[button("\uf335 Close")])
    assert r"name: /^\W*Close$/" in text_of(folder, "/orders/7/edit", generate(folder)).read_text("utf-8")


def test_the_buttons_on_an_editor_get_no_member(folder):
    tools = [button(f"Insert {kind}", box=Box(x=60 * n, y=0, width=55, height=26)) for n, kind in enumerate("abcde")]
    editor = Node(role="textbox", name="Reply", facts=Facts(box=Box(x=0, y=32, width=500, height=120)))
    shop(folder, edit=[*tools, editor])
    assert not [name for name in members(text_of(folder, "/orders/7/edit", generate(folder))) if "insert" in name]


def test_goto_keeps_a_lists_parameter_that_tells_two_screens_apart(folder):
    pages = {"/": ("Home", [link("Pumps", "/?s=pump")]), "/?s=pump": ("Results", [heading("Results")])}
    run = made_run(folder, pages)
    run.screens[1].url_pattern = "/"
    store(folder, run)
    assert "`/?s=${encodeURIComponent(text)}`" in body(text_of(folder, "/?s=pump", generate(folder)), "goto")


def test_filters_beside_a_search_box_are_sent_by_its_button(folder):
    sent = {"form": "find", "submits": "get", "is_lookup": True}
    search = Node(role="searchbox", name="Search", facts=Facts(**sent))
    status = Node(role="combobox", name="Status", input_type="select", options=("All", "Open"), facts=Facts(**sent))
    listing = [heading("Orders"), search, status, button("Search", form="find", submits="get"), table("A", "B")]
    pages = {"/": ("Home", [link("Orders", "/orders")]), "/orders": ("Orders", listing)}
    made_run(folder, pages | {"/orders/7": ("Order", [heading("Order")])})
    text = (folder / generate(folder).folder / "orders-page.ts").read_text("utf-8")
    assert "status);\n      await this.page.getByRole('button', { name: 'Search', exact: true }).click();" in text
