"""Locators and URLs hold nothing of the data that a run happened to see."""

import pytest

from brow_use.generate.code.chain import Param
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.model.control import Facts, Locator, Query
from brow_use.model.tree import Node
from tests.support.made_run import ORIGIN, link, made_run

TYPESCRIPT = PRINTERS["ts"]("page", lambda owner, member: "row", str)


def locators(folder, *nodes):
    run = made_run(folder, {"/": ("Start", nodes)})
    return [TYPESCRIPT.value(part.chain) for part in parts_of(run.screens[0], Records(run))]


def item(*children):
    return Node(role="listitem", repeated=True, children=list(children))


def text(words):
    return Node(role="generic", children=[words])


def by_css(selector, **facts):
    return Facts(locators=[Locator(queries=[Query(by="css", value=selector)], matches=1)], **facts)


@pytest.mark.parametrize("control", [link("Open loan", "/loans/1"), Node(role="button", name="Return")])
def test_a_list_of_one_record_is_a_list(folder, control):
    row, inside = locators(folder, Node(role="list", children=[item(text("Ladder"), control)]))
    assert "getByText(name" in row
    assert f"row(name).getByRole('{control.role}', {{ name: '{control.name}'" in inside


def test_a_list_of_one_remark_is_none(folder):
    [found] = locators(folder, Node(role="list", children=[item(text("Stuck?"), link("Ask us", "/help"))]))
    assert found == "page.getByRole('link', { name: 'Ask us', exact: true })"


def test_a_row_is_not_known_by_a_relative_time(folder):
    rows = [item(text(f"{n} minutes ago"), text(name), link("Open", f"/a/{n}")) for n, name in ((2, "Oak"), (3, "Elm"))]
    run = made_run(folder, {"/": ("Start", [Node(role="list", children=rows)])})
    assert {part.sample for part in parts_of(run.screens[0], Records(run))} == {"Oak"}


@pytest.mark.parametrize("record", [link("acme/widgets#46", "/issues/46"), link("plan.txt", "/files/1/plan.txt")])
def test_a_link_that_repeats_its_records_id_takes_a_name(folder, record):
    assert locators(folder, record) == ["page.getByRole('link', { name, exact: true })"]


def test_a_drop_down_is_not_found_by_the_number_that_it_shows(folder):
    size = Node(role="combobox", name="20", facts=by_css("#size"))
    assert locators(folder, size) == ["page.locator('#size')"]


def test_a_clickable_element_is_asked_for_as_get_by_role_knows_it(folder):
    entry = Node(role="listitem", name="Tickets", states=("clickable",))
    header = Node(role="columnheader", name="Idarrow_up", states=("clickable",), facts=Facts(accessible_name="Id"))
    assert locators(folder, entry, header) == [
        "page.getByRole('listitem').filter({ has: page.getByText('Tickets', { exact: true }) })",
        "page.getByRole('columnheader', { name: 'Id', exact: true })",
    ]


def test_a_link_that_a_script_made_a_toggle_does_not_lead_to_its_url(folder):
    toggle = Node(role="button", name="Add", url=ORIGIN + "/new", states=("collapsed",))
    run = made_run(folder, {"/": ("Start", [toggle]), "/new": ("New", [link("Back", "/")])})
    assert [part.targets for part in parts_of(run.screens[0], Records(run))] == [[]]


@pytest.mark.parametrize(
    ("path", "other", "wanted"),
    [
        ("/user3", "/user4", "/<id>"),
        ("/oauth2", "/user4", "/oauth2"),
        ("/issues?owner=1", "/issues?owner=none", "/issues?owner=<owner>"),
        ("/new?back=%2Fstart", "/user4", "/new"),
    ],
)
def test_other_links_tell_which_parts_of_a_url_are_data(folder, path, other, wanted):
    run = made_run(folder, {"/start": ("Start", [link("One", path), link("Other", other)]), path: ("One", ["Text"])})
    screen = run.screens[1].model_copy(update={"url_pattern": path.partition("?")[0]})
    pieces = address_of(screen, run).text.parts
    assert "".join(f"<{piece.name}>" if isinstance(piece, Param) else piece for piece in pieces) == wanted
