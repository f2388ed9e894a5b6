"""Locators and URLs hold nothing of the data that a run happened to see."""

import pytest

from brow_use.extract.navigation import mark_shared
from brow_use.generate.code.chain import Param
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.rows import row_parts
from brow_use.generate.inventory.screen import parts_of
from brow_use.model.control import Box, Control, Facts, Locator, Query, Row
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


def test_a_block_is_not_known_by_a_text_that_labels_a_field_of_its_twin(folder):
    def bar(*children):
        return Node(role="generic", selector="div.bar", children=[*children, Node(role="button", name="Apply")])

    found = locators(folder, bar(Node(role="textbox", name="Current page")), bar(text("Current page")))
    assert [code for code in found if "Apply" in code] == [
        f"page.getByRole('button', {{ name: 'Apply', exact: true }}).{position}" for position in ("first()", "nth(1)")
    ]


def test_a_pattern_for_a_text_allows_the_white_space_of_the_markup(folder):
    facts = Facts(locators=[Locator(queries=[Query(by="text", value="80% done")], matches=1)])
    [found] = locators(folder, Node(role="generic", name="80% done", states=("clickable",), facts=facts))
    assert found == r"page.getByText(/^\s*[\d.,]+%\s+done\s*$/)"


@pytest.mark.parametrize(("x", "is_copied"), [(900, True), (300, False)])
def test_only_a_menu_that_stays_in_its_place_has_the_same_entries_on_every_screen(folder, x, is_copied):
    def page(x):
        return "Title", [Node(role="button", name="Filter", facts=Facts(box=Box(x=x, y=9, width=9, height=9)))]

    run = made_run(folder, {"/": page(900), "/a": page(900), "/b": page(x)}, [("A", "/a"), ("B", "/b")])
    for screen in run.screens:
        screen.controls[-1].region = ""
    run.screens[0].controls.append(Control(id="entry", role="menuitem", name="Due", via=["main/button/Filter"]))
    mark_shared(run.screens)
    assert any(control.id == "entry" for control in run.screens[2].controls) == is_copied


def test_a_tag_that_all_rows_of_a_filtered_list_have_is_data(folder):
    rows = [item(link(name, f"/mail/{n}"), link("billing", "/?tag=billing")) for n, name in enumerate(("Oak", "Elm"))]
    assert not any("billing" in code for code in locators(folder, Node(role="list", children=rows)))


def test_a_command_that_quotes_a_record_takes_its_name(folder):
    found = locators(folder, link("Oak", "/trees/oak"), Node(role="button", name='Rename "Oak"'))
    assert "page.getByRole('button', { name: `Rename \"${name}\"`, exact: true })" in found


def test_a_menus_entry_is_found_after_its_count_has_gone(folder):
    entry = Node(role="button", name="Help (2 new items)", facts=Facts(in_menu=True))
    assert locators(folder, entry) == [r"page.getByRole('button', { name: /^Help(\W*\d.*)?$/ })"]


def test_a_field_that_is_labelled_by_the_clock_has_one_name_and_key_at_any_time(folder):
    run = made_run(folder, {"/": ("Start", [Node(role="combobox", name="Refreshed 2026-12-31 03:49:28")])})
    [part] = parts_of(run.screens[0], Records(run))
    assert (part.key, part.words) == ("main/combobox/Refreshed", ("refreshed",))
    assert "/^Refreshed .+$/" in TYPESCRIPT.value(part.chain)


def test_a_records_link_is_not_the_breadcrumb_of_the_same_text(folder):
    crumbs = Node(role="navigation", name="Breadcrumb", children=[link("Review", "/tasks/7")])
    pages = {"/tasks/7": ("Task", [crumbs, link("Review", "/flows/7")])}
    run = made_run(folder, pages | {"/flows/7": ("Flow", [Node(role="heading", name="Review", level=1)])})
    [family] = [part for part in parts_of(run.screens[0], Records(run)) if part.leads_to(run.screens[1])]
    assert TYPESCRIPT.value(family.chain).endswith("{ name, exact: true }).last()")


def test_two_controls_that_are_the_row_itself_are_one_part(folder):
    run = made_run(folder, {"/": ("Start", [])})
    whole = Locator(queries=[Query(by="role", value="row", has_text="Anna")], matches=1)
    place = Row(group="table", index=0, key="Anna")
    rows = [Control(id=key, role="row", row=place, locators=[whole], states=("clickable",)) for key in "ab"]
    screen = run.screens[0].model_copy(update={"controls": rows})
    assert [control.id for control in row_parts(screen, Records(run))[-1].controls] == ["a", "b"]
