"""What a page object offers for a screen, from maps that are made with no browser."""

from dataclasses import replace

import pytest

from brow_use.generate.code.chain import Param
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.choice import choices
from brow_use.generate.inventory.history import add_up, gone_screens
from brow_use.generate.inventory.part import landmarks, words_for
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Box, Control, Locator, Query
from brow_use.model.step import AppInfo
from brow_use.model.tree import Node
from tests.support.made_run import ORIGIN, heading, link, made_run

TYPESCRIPT = PRINTERS["ts"]("page", lambda owner, member: member, str)


def one_screen(*controls, path="/", pattern="/"):
    url = ORIGIN + path
    texts = dict.fromkeys(("id", "name", "title", "summary"), "Start")
    screen = Screen(**texts, url=url, entry_url=url, url_pattern=pattern, step_id=1, controls=list(controls))
    app = AppInfo(id="made", name="Made", url=ORIGIN + "/")
    return screen, AppMap(session_id="made", command="explore", app=app, started_at="", screens=[screen])


def button(name):
    return Node(role="button", name=name)


def parts(folder, *nodes, others=()):
    run = made_run(folder, {"/": ("Start", nodes), **dict(others)})
    return parts_of(run.screens[0], Records(run))


@pytest.mark.parametrize(
    ("path", "pattern", "text", "samples", "is_lasting"),
    [
        ("/movies/7/edit", "/movies/{id}/edit", "/movies/<movieId>/edit", ["7"], True),
        ("/users/anna", "/users/{name}", "/users/<userName>", ["anna"], True),
        ("/files/a/b.txt", "/files/{path*}", "/files/<path>", ["a/b.txt"], True),
        ("/runs/3fa9c1e77b", "/runs/{id}", "/runs/<runId>", ["3fa9c1e77b"], False),
        ("/orders?page=2&sort=name&tab=open", "/orders?tab=open", "/orders?tab=open", [], True),
        ("/#/model/sale.order;view=%5B1%5D", "/#/model/sale.order", "/#/model/sale.order;view=%5B1%5D", [], True),
        ("/orders/7;tab=lines/edit", "/orders/{id}/edit", "/orders/<orderId>;tab=lines/edit", ["7"], True),
        ("/show.php?id=7", "/show.php?id={id}", "/show.php?id=<id>", ["7"], True),
        ("/users?group=2", "/users", "/users?group=<group>", ["2"], True),
        ("/add?popup=1&menu=0", "/add", "/add?popup=1&menu=0", [], True),
        ("/view/7KvjRJStaXzkJLmOaFnguY", "/view/{id}", "/view/<viewId>", ["7KvjRJStaXzkJLmOaFnguY"], False),
    ],
)
def test_a_url_takes_its_record_as_a_parameter(path, pattern, text, samples, is_lasting):
    address = address_of(*one_screen(path=path, pattern=pattern))
    shown = "".join(f"<{part.name}>" if isinstance(part, Param) else part for part in address.text.parts)
    assert (shown, list(address.samples.values()), address.is_lasting) == (text, samples, is_lasting)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Save", ""),
        ("×", ""),
        ("Yesterday", ""),
        ("Due Mar 3", ""),
        ("12", "number"),
        ("Mar 3, 2026", "date"),
        ("3. März 2026", "date"),
        ("vor 2 Tagen", "date"),
        ("anna@example.com", "email"),
        ("3fa9c1e", "record"),
    ],
)
def test_a_name_that_is_data_has_a_kind(name, kind):
    control = Control(id="it", role="button", name=name)
    screen, run = one_screen(control)
    assert Records(run).kind_of(screen, control) == kind


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"name": "Inbox (3)"}, "inbox"),
        ({"name": "Show 25 more"}, "show more"),
        ({"role": "textbox", "name": "Address 2"}, "address 2"),
        ({"name": "Größe ändern"}, "grosse andern"),
        ({"name": "×"}, "close"),
        ({"role": "textbox", "placeholder": "Find"}, "find"),
        ({"test_id": "row-menu"}, "row menu"),
        ({"hint": "btn btn-sm icon pull-right"}, ""),
    ],
)
def test_a_member_is_called_as_its_control(facts, words):
    assert " ".join(words_for(Control(**{"id": "it", "role": "button"} | facts))) == words


@pytest.mark.parametrize(
    ("ways", "ranked"),
    [
        (
            [("css", ".btn"), ("text", "Save"), ("testid", "save"), ("label", "Store")],
            ["Store", "save", "Save", ".btn"],
        ),
        (
            [("css", "div > a"), ("css", "#tab-3"), ("css", ".btn"), ("css", "#go")],
            ["#go", ".btn", "#tab-3", "div > a"],
        ),
        ([("testid", "row-4711"), ("css", "#a3fa9c1e77"), ("css", 'a[href="/t/***"]')], []),
    ],
    ids=["by kind", "among selectors", "generated or masked"],
)
def test_locators_are_ranked_by_how_long_they_last(ways, ranked):
    locators = [Locator(queries=[Query(by=by, value=value)], matches=1) for by, value in ways]
    locators.append(Locator(queries=[Query(by="role", value="button", name="Save")], matches=2))
    control = Control(id="it", role="button", name="Save", locators=locators)
    screen, run = one_screen(control)
    assert [choice.locator.queries[0].value for choice in choices(control, screen, Records(run))] == ranked


@pytest.mark.parametrize(
    ("name", "found_by"),
    [
        ("Save", "name: 'Save', exact: true"),
        ("Inbox (3)", r"name: /^Inbox \([\d.,]+\)$/"),
        ("Report of March 3, 2026", "name: /^Report of .+$/"),
        ("Bericht vom 3. März 2026", "name: /^Bericht vom .+$/"),
        ("Geändert vor 2 Tagen", "name: /^Geändert .+$/"),
    ],
)
def test_a_count_or_a_date_in_a_name_becomes_a_pattern(folder, name, found_by):
    [part] = parts(folder, button(name))
    assert found_by in TYPESCRIPT.value(part.chain)


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        ([link(str(number), f"/?page={number}") for number in (2, 3, 4)], "page"),
        ([link(name, f"/?state={name}") for name in "open shut late lost paid sent void".split()], "state filter"),
        ([button("Step 1"), button("Step 2")], "step"),
        ([button("3. März"), button("4. April")], "date"),
    ],
)
def test_controls_whose_names_are_data_are_one_part_that_takes_a_name(folder, nodes, words):
    [part] = parts(folder, *nodes)
    assert (part.kind, " ".join(part.words), part.sample) == ("family", words, nodes[0].name)
    assert len(part.controls) == len(nodes)


def test_a_table_gives_a_row_and_its_controls_once(folder):
    def row(role, *cells):
        return Node(role="row", children=[Node(role=role, name=cell.name, children=[cell]) for cell in cells])

    header = Node(role="row", children=[Node(role="columnheader", name=name) for name in ("Title", "Actions")])
    titles = {"Alien": 7, "Brazil": 8, "Casino": 9}
    rows = [row("cell", link(title, f"/movies/{key}"), button("Rent")) for title, key in titles.items()]
    found = parts(
        folder, Node(role="table", children=[header, *rows]), others={"/movies/7": ("Alien", [heading("Alien")])}
    )
    assert [(part.kind, part.words, part.sample) for part in found] == [
        ("row", (), "Alien"),
        ("in-row", ("movie",), "Alien"),
        ("in-row", ("rent",), "Alien"),
    ]


@pytest.mark.parametrize(("links", "gone"), [(["/a"], {"/b"}), (["/a", "/b"], set())], ids=["unlinked", "not reached"])
def test_a_screen_is_gone_only_when_no_way_leads_to_it(folder, links, gone):
    def start(paths):
        return {"/": ("Start", [link(path[1:], path) for path in paths]), "/a": ("A", [])}

    old = made_run(folder, start(["/a", "/b"]) | {"/b": ("B", [])}, session_id="explore-old")
    new = made_run(folder, start(links), session_id="explore-new")
    assert gone_screens(old, new) == gone
    assert {screen.id for screen in add_up(new, old).screens} == {"/", "/a", "/b"} - gone


def test_a_run_that_met_one_record_learns_from_another_that_there_are_more():
    _, lone = one_screen(path="/movies/alien", pattern="/movies/alien")
    screen, many = one_screen(path="/movies/brazil", pattern="/movies/{name}")
    screen.shows_record, screen.record_noun = True, "movie"
    [known] = add_up(lone, many).screens
    assert (known.url_pattern, known.shows_record, known.record_noun) == ("/movies/{name}", True, "movie")


def test_a_screen_is_known_by_a_control_that_does_not_depend_on_its_records_state(tmp_path):
    box = Box(x=10, y=10, width=80, height=20)
    found = parts(tmp_path, heading("Start"), button("Mark read"), button("Archive"), button("Show headers"))
    shown = [replace(part, controls=[part.control.model_copy(update={"box": box})]) for part in found]
    assert landmarks(shown)[0].control.name == "Show headers"
