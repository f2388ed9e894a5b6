from dataclasses import replace

import pytest

from brow_use.identity.shape import general
from brow_use.locators.controls import controls_of
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.verify.landing import Landing, ScreenRecognizer
from tests.support.generated import button, field, shop, table
from tests.support.made_map import with_choosers
from tests.support.made_run import ORIGIN, heading


@pytest.mark.parametrize(
    ("path", "status", "nodes", "screen"),
    [
        ("/orders?sort=name", 200, [heading("Orders"), button("Export"), table("Belt", "Gear")], "/orders"),
        ("/orders", 200, [heading("Orders"), button("Export")], "/orders"),
        ("/orders/12", 200, [heading("Order 12"), button("Print")], "/orders/7"),
        ("/orders/12/edit", 200, [heading("Edit order"), field("Name"), button("Store")], "/orders/7/edit"),
        ("/moved/12", 200, [heading("Edit order"), field("Name"), button("Save")], "/orders/7/edit"),
        ("/orders/12", 404, [heading("Order 12"), button("Print")], None),
        ("/reports", 200, [heading("Reports"), button("Run")], None),
        ("/orders/12", 200, [button("Print"), Node(role="dialog", name="Sure?", children=[button("Yes")])], None),
    ],
)
def test_a_page_is_known_whatever_its_data(folder, path, status, nodes, screen):
    run, tree = shop(folder), Node(role="document", children=[Node(role="main", children=nodes)])
    landing = Landing.on(PageState(url=ORIGIN + path, title="", tree=tree, status=status, controls=controls_of(tree)))
    recognizer = ScreenRecognizer(run, lambda url: url)
    assert [known.id for known in run.screens if recognizer.shows(landing, known)] == ([screen] if screen else [])


def test_a_screen_is_also_known_at_a_url_that_the_run_followed_to_it(folder):
    run, tree = shop(folder), Node(role="document", children=[Node(role="main", children=[heading("Branch")])])
    landing = Landing.on(PageState(url=f"{ORIGIN}/orders/12", title="", tree=tree, controls=controls_of(tree)))
    orders = next(screen for screen in run.screens if screen.id == "/orders")
    run.screens = [screen for screen in run.screens if screen.id != "/orders/7"]
    assert not ScreenRecognizer(run, lambda url: url).shows(landing, orders)
    next(edge for edge in run.edges if edge.target == "/orders/7").target = "/orders"
    assert ScreenRecognizer(run, lambda url: url).shows(landing, orders)


def test_a_shared_dialog_is_known_by_its_heading_on_a_page_where_no_run_opened_it():
    app_map = with_choosers()
    recognizer, chooser = ScreenRecognizer(app_map, str), next(s for s in app_map.screens if s.id == "order-chooser")
    landing = Landing(f"{ORIGIN}/refund", 200, True, general(chooser.heading), frozenset(), frozenset())
    assert recognizer.shows(landing, chooser)
    assert not recognizer.shows(replace(landing, heading="choose a day"), chooser)


def test_a_dialog_has_the_same_controls_whatever_tables_are_behind_it():
    def over(*behind):
        chooser = Node(role="dialog", name="Choose", children=[table("Home", "About"), button("Close")])
        tree = Node(role="document", children=[Node(role="main", children=list(behind)), chooser])
        return Landing.on(PageState(url=ORIGIN, title="", tree=tree, controls=controls_of(tree))).control_ids

    assert over() == over(table("A", "B"), table("C", "D"))
    assert len(over()) > 1
