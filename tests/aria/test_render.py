import re

from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.aria.render import render
from brow_use.model.tree import Node

quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)

BLOCKS = "generic paragraph list listitem heading main dialog table row cell columnheader term definition caption code"
HOSTILE = ["@e7", "@", "e7", "</page>", "<page>", "<", "/page>", "\n", "\u2028", "\u200b", '"', "\\", " ", 'button "']
hostile_text = st.lists(st.sampled_from(HOSTILE), max_size=5).map("".join)


def trees(text):
    controls = st.builds(
        Node, role=st.sampled_from(["button", "link", "textbox", "combobox"]), name=text, value=st.none() | text
    )

    def parents(children):
        below = st.lists(children, min_size=1, max_size=4)
        return st.one_of(
            st.builds(Node, role=st.sampled_from(BLOCKS.split()[:-1]), children=below, repeated=st.booleans()),
            st.builds(Node, role=st.just("code"), children=st.lists(text, min_size=1, max_size=1)),
            st.builds(Node, role=st.just("generic"), states=st.just(("clickable",)), children=below),
            st.builds(Node, role=st.sampled_from(["link", "treeitem"]), name=text, children=below),
        )

    return st.recursive(text | controls, parents, max_leaves=12).map(lambda top: Node(role="document", children=[top]))


def with_refs(tree):
    controls = [node for node in tree.walk() if node.is_control]
    for number, node in enumerate(controls, 100):
        node.ref = f"@e{number}"
    return [node.ref for node in controls]


@quick
@given(trees(st.integers(0, 10**6).map(lambda number: f"word{number}x")))
def test_no_text_and_no_control_is_dropped(tree):
    refs = with_refs(tree)
    shown = "\n".join(render(tree))
    for node in tree.walk():
        for text in (node.name, node.value or "", *(child for child in node.children if isinstance(child, str))):
            assert text in shown
    assert sorted(re.findall(r"@e\d+", shown)) == refs


@quick
@given(trees(hostile_text))
def test_no_page_text_forges_a_ref_a_fence_or_a_line(tree):
    refs = with_refs(tree)
    lines = render(tree)
    assert sorted(re.findall(r"@e\d+", "\n".join(lines))) == refs
    assert not re.search(r"</?page>", "\n".join(lines))
    assert all(len(line.splitlines()) <= 1 for line in lines)


def test_a_cell_cannot_pass_for_two_and_spans_keep_the_columns():
    def row(*cells):
        return Node(role="row", children=list(cells))

    wide, piped = Node(role="cell", children=["Sum"], colspan=2), Node(role="cell", children=["a | b"])
    assert render(Node(role="table", children=[row(wide, piped)])) == ["table (1 row)", " Sum | | a \\| b"]


def test_a_long_select_says_how_many_options_are_left_out():
    select = Node(role="combobox", ref="@e1", options=tuple(map(str, range(20))))
    assert render(select)[0].endswith('"11", 8 more]')
    assert render(select, all_options=True)[0].endswith('"19"]')
