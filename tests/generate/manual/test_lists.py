"""What the manual takes for a list's pager and filters."""

import pytest

from brow_use.extract.evidence import Evidence
from brow_use.extract.extraction import load_trace
from brow_use.extract.survey import Survey
from brow_use.generate.manual.lists import listing_of
from brow_use.model.control import Facts
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_run import made_run


def row(role, *texts):
    return Node(role="row", children=[Node(role=role, name=text) for text in texts])


def listing(folder, nodes):
    run = made_run(folder, {"/": ("Stock", nodes)})
    [step] = load_trace(Workspace(folder), run.session_id).steps()
    return listing_of(Survey(run, {"/": Evidence.of(step.page)}), run.screens[0], None, set())


@pytest.mark.parametrize(
    ("names", "is_paged"),
    [(["Next 25"], True), (["Zurück", "Weiter"], True), (["›"], True), (["Zurück"], False), (["Next steps"], False)],
)
def test_a_list_is_paged_by_the_words_that_replay_follows(folder, names, is_paged):
    rows = [row("columnheader", "Item", "Count"), row("cell", "Valve", "2"), row("cell", "Pump", "3")]
    nodes = [Node(role="table", children=rows), *(Node(role="button", name=name) for name in names)]
    assert listing(folder, nodes).is_paged is is_paged


def test_a_field_that_acts_on_the_ticked_rows_is_no_filter(folder):
    def sent(role, name, **more):
        return Node(
            role=role, name=name, facts=Facts(form="form-1", submits="get", field_name=name, is_lookup=True), **more
        )

    rows = [row("cell", name, "2") for name in ("Valve", "Pump", "Hose")]
    for each in rows:
        each.children.insert(0, Node(role="cell", children=[sent("checkbox", "")]))
    nodes = [
        *(sent("combobox", "Status", options=("Open", "Paid")), sent("button", "Filter")),
        *(sent("combobox", "Move to", options=("Hall", "Yard")), sent("button", "Change")),
        Node(role="table", children=[row("columnheader", "", "Item", "Count"), *rows]),
    ]
    assert [found.name for found, _ in listing(folder, nodes).filters] == ["Status"]
