import re

from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.aria.excerpts import changes, matching, paged

quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)
pages = st.lists(st.sampled_from(["h1 A", "text", "more", 'link "x" @e1', "row | 2"]), max_size=12)


@quick
@given(pages, pages)
def test_each_new_line_is_among_the_changes_and_no_change_goes_unsaid(before, after):
    found = changes(before, after)
    assert {f"+ {line}" for line in set(after) - set(before)} <= set(found)
    assert bool(found) == (before != after)


def test_lines_that_went_are_brief_and_have_no_refs():
    before = ["top", *(f'link "{number}" @e{number}' for number in range(9)), "end"]
    assert changes(before, ["top", "end"]) == ['- link "0"', '- link "1"', "- … and 7 more lines"]


@quick
@given(st.text("ab \n", min_size=1, max_size=60), st.integers(1, 40), st.integers(450, 900))
def test_paging_gives_all_of_a_text_once_within_the_cap(piece, times, cap):
    text, offset, read = piece * times, 0, ""
    while offset is not None:
        reply = paged(text, offset, cap)
        assert len(reply) <= cap
        read += reply.removeprefix("<page>\n").rpartition("\n</page>")[0]
        offset = int(more[1]) if (more := re.search(r"offset=(\d+)", reply)) else None
    assert "".join(read.split()) == "".join(text.split())


def test_a_match_comes_with_its_heading_and_what_holds_it():
    lines = ["main", " h2 Fruit", " apple", " h2 Tools", " form", "  Saw", "  file", "footer"]
    assert matching(lines, "saw") == (["main", " h2 Tools", " form", "  Saw"], 1)
