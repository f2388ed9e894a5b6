import pytest

from brow_use.playbook.escapes import address
from brow_use.playbook.template import Scope


@pytest.mark.parametrize(
    ("body", "sent"),
    [
        ("{k}={v}", "k=%22%3C%26a%3D1"),
        ("<q>{v}</q>", "<q>&#34;&#60;&#38;a=1</q>"),
        ('query { find(name: "{v}") {{id}} }', r'query { find(name: "\"<&a=1") {id} }'),
        ("{v}", '"<&a=1'),
    ],
)
def test_a_value_is_escaped_for_the_kind_of_body(body, sent):
    assert Scope({"k": "k", "v": '"<&a=1'}).fill(body, "body") == sent


@pytest.mark.parametrize(
    ("url", "whole"),
    [("/x", "/app/x"), ("x", "/app/x"), ("/app?x=1", "/app?x=1"), ("/app/x", "/app/x"), ("/apple", "/app/apple")],
)
def test_a_path_goes_below_the_base_once(url, whole):
    assert address("http://h/app/", url) == f"http://h{whole}"
