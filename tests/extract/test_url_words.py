import pytest

from brow_use.extract.url_words import is_details, record_noun


@pytest.mark.parametrize(
    ("pattern", "noun", "details"),
    [
        ("/", "", False),
        ("/admin/audit-log.php", "", False),
        ("/orders/new", "", False),
        ("/movies/{id}", "movie", True),
        ("/work-orders/{id}/edit", "work order", False),
        ("/orders/edit/{id}", "order", False),
        ("/orders/view/{id}", "order", True),
        ("/orders/{id}?tab=history", "order", False),
        ("/#/lineItems/{id}", "line item", True),
        ("/post.php?action=edit&id={id}", "post", False),
        ("/{name}", "", True),
    ],
)
def test_a_url_names_its_record(pattern, noun, details):
    assert (record_noun(pattern), is_details(pattern)) == (noun, details)
