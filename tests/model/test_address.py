import pytest

from brow_use.model.address import origin_of, web_url
from brow_use.model.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("localhost:8000", "http://localhost:8000/"),
        (" 127.0.0.1/admin?x=1 ", "http://127.0.0.1/admin?x=1"),
        ("[::1]:81", "http://[::1]:81/"),
        ("shop.example/#/a", "https://shop.example/#/a"),
        ("shop.example:443", "https://shop.example:443/"),
        ("HTTP://shop.example", "http://shop.example/"),
    ],
)
def test_an_address_as_people_type_it(typed, whole):
    assert web_url(typed) == whole


@pytest.mark.parametrize("typed", ["", "my shop", "file:///etc", "javascript:go()", "http://", "localhost:99999"])
def test_what_is_no_address(typed):
    with pytest.raises(UsageError):
        web_url(typed)


def test_origins_are_written_as_a_browser_does():
    assert origin_of("https://anna@Bücher.example:443/a") == "https://xn--bcher-kva.example"
    assert origin_of("about:blank") == ""
