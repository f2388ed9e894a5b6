"""Which members a class gets, and what a later generation does with them. No browser is needed."""

import re
import shutil
from pathlib import Path

import pytest

from brow_use.generate.source.files import parse
from brow_use.model.control import Facts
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
