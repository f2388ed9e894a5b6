import pytest

from brow_use.aria.summary import main_heading
from brow_use.model.tree import Node
from tests.support.made_run import heading, link


def linked(name):
    return Node(role="heading", name=name, level=1, children=[link(name, "/")])


@pytest.mark.parametrize(
    ("nodes", "wanted"),
    [
        ([linked("Acme"), heading("Orders")], "Orders"),
        ([linked("Acme")], "Acme"),
        ([link("Home", "/"), linked("widgets"), heading("Read me")], "widgets"),
        ([linked("Newest post"), linked("Older post")], "Newest post"),
    ],
)
def test_the_logo_gives_way_to_a_heading_of_its_level(nodes, wanted):
    assert main_heading(Node(role="document", children=nodes)) == wanted
