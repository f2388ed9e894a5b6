import pytest

from brow_use.extract.url_words import is_details, record_noun, spelt_out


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


def test_a_dotted_word_is_no_record_where_other_screens_have_such_words_in_its_place():
    url, others = "http://app/#erp/model/sale.order;views=3", ["/#erp/model/sale.invoice", "/#erp/model/stock.location"]
    assert spelt_out("/#erp/model/{name}", url, others) == "/#erp/model/sale.order"
    assert spelt_out("/#erp/model/{name}", url, others[:1]) == "/#erp/model/{name}"
    assert spelt_out("/files/{name}", "http://app/files/a.txt", ["/files/new", "/files/shared"]) == "/files/{name}"
