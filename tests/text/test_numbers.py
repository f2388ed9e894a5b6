import re

import pytest

from brow_use.text.numbers import (
    for_one_or_many,
    has_counter,
    number_pattern,
    without_count,
    without_counts,
    without_numbers,
)


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("Issues 12", "Issues"),
        ("Pull requests 0", "Pull requests"),
        ("Inbox (3)", "Inbox"),
        ("Inbox(3) of Anna", "Inbox of Anna"),
        ("(3)", "(3)"),
        ("sqrt(2)", "sqrt(2)"),
        ("2 Commits", "Commits"),
        ("2 Einträge", "Einträge"),
        ("Address 2", "Address 2"),
        ("Status 404", "Status 404"),
        ("Loader 137", "Loader 137"),
        ("Parts 01", "Parts 01"),
        ("30 days", "30 days"),
        ("10 MB", "10 MB"),
    ],
)
def test_only_a_sure_count_is_dropped(text, bare):
    assert without_count(text) == bare


@pytest.mark.parametrize(
    ("names", "bare"),
    [
        (["36 Open", "9 Closed"], ["Open", "Closed"]),
        (["Product 1", "Product 2"], ["Product 1", "Product 2"]),
        (["Route 66"], ["Route 66"]),
    ],
)
def test_siblings_keep_the_numbers_that_tell_them_apart(names, bare):
    assert without_counts(names) == bare


@pytest.mark.parametrize(("text", "has"), [("Inbox (3)", True), ("OAuth2", False), ("WO-515", False), ("3", False)])
def test_a_counter_stands_alone_beside_words(text, has):
    assert has_counter(text) is has


def test_texts_that_differ_in_their_numbers_are_alike():
    assert without_numbers("Total 1,200.50 at 09:15") == "Total # at #"
    assert re.match(number_pattern("Inbox (3)"), "Inbox (1,200)")
    assert not re.match(number_pattern("Inbox (3)"), "Inbox (all)")


@pytest.mark.parametrize(
    ("seen", "later"),
    [("Used 0 times", "Used 1 time"), ("1 Branch", "12 Branches"), ("2 Commits", "1 Commit"), ("3 Seiten", "1 Seite")],
)
def test_a_counted_noun_is_found_in_either_number(seen, later):
    pattern = for_one_or_many(number_pattern(seen), seen)
    assert re.fullmatch(pattern, seen)
    assert re.fullmatch(pattern, later)
    assert not re.fullmatch(pattern, f"{seen} ago")
