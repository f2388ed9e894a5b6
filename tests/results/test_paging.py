"""Which control turns a list's pages, with no browser."""

import pytest

from brow_use.policy.paging_words import asks_for_more_rows, direction_named
from brow_use.results.paging import pager_of
from brow_use.results.readings import ListSurroundings, NearbyControl


def pager(*controls):
    """Each control is its text, or its facts."""
    facts = ({"text": control} if isinstance(control, str) else control for control in controls)
    return pager_of(ListSurroundings([NearbyControl(number, **each) for number, each in enumerate(facts)]))


def current(text):
    return {"text": text, "current": True}


@pytest.mark.parametrize(
    ("label", "direction"),
    [
        ("Next", "next"),
        ("Next 25", "next"),
        ("NEXT ›", "next"),
        ("Go to next page", "next"),
        ("Nächste Seite", "next"),
        ("下一页", "next"),
        ("« Newer", "previous"),
        ("Précédent", "previous"),
        ("First page", "first"),
        ("Letzte Seite", "last"),
        ("Next steps", None),
        ("Last 7 days", None),
        ("First name", None),
        ("25", None),
    ],
)
def test_a_label_names_a_page_only_with_all_its_words(label, direction):
    assert direction_named(label) == direction


@pytest.mark.parametrize(
    ("label", "asks"),
    [("Load 10 more", True), ("Mehr laden", True), ("Show more filters", False), ("Learn more", False)],
)
def test_more_rows_are_told_from_more_of_something_else(label, asks):
    assert asks_for_more_rows(label) is asks


NEXT = {
    "by its words": (["Previous", "Next 25"], 1),
    "by its accessible name": ([{"name": "Next page"}], 0),
    "by rel": (["Help", {"text": "On", "rel": "nofollow next"}], 1),
    "by number": (["1", current("2"), "3", "4"], 2),
    "by number, where the current one is no link": ([{"text": "1", "enabled": False}, "2"], 1),
    "by an arrow before a double one": (["»", "›"], 1),
    "by a double arrow alone": (["«", "»"], 1),
    "by an icon": ([{"marks": "chevron-double-right"}, {"marks": "chevron-right"}], 1),
    "by an icon font": (["chevron_right"], 0),
    "the one in the pager": (["Next", {"text": "Next", "in_pager": True, "distance": 2}], 1),
    "a pager that posts": ([{"text": "Next", "posts": True, "in_pager": True}], 0),
    "not a wizard's": ([{"text": "Next", "posts": True}], None),
    "not past a disabled Next": ([{"text": "Next", "enabled": False}, "»"], None),
    "not past the last number": (["1", current("2")], None),
    "not years": ([current("2025"), "2026"], None),
    "not page sizes": ([current("10"), "25", "50"], None),
    "not a far arrow": ([{"text": "›", "distance": 4}], None),
}


@pytest.mark.parametrize(("controls", "expected"), NEXT.values(), ids=NEXT)
def test_the_way_to_the_next_page(controls, expected):
    found = pager(*controls).next
    assert (found and found.number) == expected


@pytest.mark.parametrize(
    ("control", "loads"),
    [
        ({"text": "Load more", "distance": 6}, True),
        ({"text": "Load more", "distance": 7}, False),
        ({"text": "Load more", "is_after": False}, False),
        ({"text": "Load more", "enabled": False}, False),
        ({"text": "More", "distance": 1}, True),
        ({"text": "More", "distance": 2}, False),
    ],
)
def test_load_more_stands_close_after_the_list(control, loads):
    assert (pager(control).more is not None) is loads


def test_the_ways_back_and_the_current_page():
    found = pager("‹", "1", "2", current("3"))
    assert (found.page, found.first.text, found.previous.text) == (3, "1", "‹")
