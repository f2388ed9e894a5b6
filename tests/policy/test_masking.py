import base64
import hashlib
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.policy.masking import MASK, ONE_TIME_CODE, Masker, is_distinctive

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
SECRET = 'p@ss "w/ö"\\+&9'
letters = st.characters(codec="utf-8", exclude_categories=["Cc"])
distinctive = st.text(letters | st.sampled_from("\"\\'/&<%+ n1"), min_size=4, max_size=20).map(lambda s: f"nQ7{s}x4")
ENCODINGS = [
    str,
    lambda s: json.dumps(s)[1:-1],
    lambda s: json.dumps(s, ensure_ascii=False)[1:-1].replace("/", "\\/"),
    lambda s: json.dumps(json.dumps(s)[1:-1])[1:-1],
    html.escape,
    quote,
    quote_plus,
    lambda s: quote(quote(s, safe=""), safe=""),
    lambda s: quote(json.dumps(s)[1:-1]),
]


@seeded
@given(distinctive)
def test_a_value_is_masked_however_it_is_escaped(value):
    masker = Masker({"KEY": value})
    assert {masker.text(f"<{encode(value)}>") for encode in ENCODINGS} == {"<{secret:KEY}>"}


@seeded
@given(distinctive, st.binary(max_size=5), st.binary(max_size=5))
def test_a_value_is_masked_in_base64_at_any_alignment(value, before, after):
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        assert "{secret:KEY}" in Masker({"KEY": value}).text(encode(before + value.encode() + after).decode())


@seeded
@given(distinctive, st.text(max_size=5), st.booleans())
def test_json_stays_valid(value, padding, ascii_only):
    # In JSON, a line feed before the rest of the value reads like the whole of it.
    document = json.dumps({"a": padding + value, "b": ["\n" + value[1:], 1]}, ensure_ascii=ascii_only)
    masked = json.loads(Masker({"KEY": value}).text(document))
    assert value not in masked["a"]
    assert masked["b"][1] == 1


def test_a_token_in_a_body_that_was_cut_short_is_masked():
    assert "abc" not in Masker().body('{"access_token": "abcdef', "application/json")


@pytest.mark.parametrize("name", ["X-Amz-Signature", "X-Goog-Signature"])
def test_a_signature_is_masked_in_json_that_holds_no_other_secret(name):
    assert json.loads(Masker().body(json.dumps({name: "5d67"}), "application/json")) == {name: MASK}


def test_a_secret_that_is_a_json_number_becomes_a_string():
    assert json.loads(Masker({"PIN": "839201745566"}).text('{"pin": 839201745566}')) == {"pin": "{secret:PIN}"}


@pytest.mark.parametrize("weak", ["admin", "password", "Password", "password1", "administrator", "123456", "a"])
def test_a_weak_password_rewrites_nothing(weak):
    text = f"/{weak}/ says {weak}"
    assert not is_distinctive(weak)
    assert Masker({"PASSWORD": weak}).url(text) == text


def test_the_longer_of_two_values_wins_and_masking_twice_changes_nothing():
    masker = Masker({"SHORT": "hunter2", "LONG": "hunter2-and-more"})
    masker.learn("c00kie-value")
    once = masker.text("hunter2-and-more hunter2 c00kie-value")
    assert once == masker.text(once) == "{secret:LONG} {secret:SHORT} ***"


def test_memory_is_bounded_and_named_secrets_stay():
    masker = Masker({"KEY": SECRET}, capacity=300)
    tokens = [hashlib.sha256(bytes(number)).hexdigest() for number in range(400)]
    for token in tokens:
        masker.learn(token)
    assert len(masker.values()) == 301
    for shift in range(13):
        assert masker.text(f"{'.' * shift}{tokens[-shift - 1]} {SECRET}") == f"{'.' * shift}*** {{secret:KEY}}"


def test_another_process_can_take_over_the_values():
    masker = Masker({"KEY": SECRET, "PASSWORD": "admin"})
    masker.learn("c00kie-value")
    again = Masker.from_values(json.loads(json.dumps(masker.values())))
    assert again.text(f"{SECRET} c00kie-value") == "{secret:KEY} ***"
    assert again.knows("admin")


@pytest.mark.parametrize(
    ("url", "masked"),
    [
        ("http://ann:admin@a.test/admin", "http://ann:***@a.test/admin"),
        ("/x?api_key=abc&page=2&password=admin", "/x?api_key=***&page=2&password=***"),
        ("/cb#access_token=abc&token_type=bearer", "/cb#access_token=***&token_type=bearer"),
        ("/cb?code=4aB9x7Qk2LmZ81hTr0pWc&state=1", "/cb?code=***&state=1"),
        ("/x;jsessionid=AB12?y=1", "/x;jsessionid=***?y=1"),
        ("/x?key=color&pageToken=abc123def&next_token=abc&code=A-100&token=ETH&compass=n", None),
        ("http://a.test:80/users/ann@a.test", None),
    ],
)
def test_an_address_is_masked_by_place(url, masked):
    assert Masker().url(url) == (masked or url)


def test_headers_are_masked_by_name():
    secret = dict.fromkeys(["Cookie", "set-cookie", "Authorization", "X-Api-Key", "X-CSRFToken"], "a")
    plain = {"Accept": "text/html", "WWW-Authenticate": "Basic", "Access-Control-Allow-Credentials": "true"}
    masked = Masker().headers(secret | plain | {"Referer": "/x?access_token=a"})
    assert masked == dict.fromkeys(secret, MASK) | plain | {"Referer": "/x?access_token=***"}


@pytest.mark.parametrize(
    ("content_type", "template"),
    [
        ("application/x-www-form-urlencoded", "user=admin&user%5Bpassword%5D=VALUE&next=/admin/"),
        ("application/json", '{"role": "admin", "a": [{"newPassword": "VALUE"}], "hasPassword": true}'),
        ("text/plain", r'{"variables": "{\"password\":\"VALUE\"}"}'),
        ("application/json", '{"access_token": "VALUE", "cut": "sho'),
        ("multipart/form-data", '--b\r\nContent-Disposition: form-data; name="password"\r\n\r\nVALUE\r\n--b--\r\n'),
        ("text/html", '<input value="admin"><input value="VALUE" title="a>b" type=password>'),
    ],
)
def test_a_weak_password_is_masked_by_its_place_in_a_body(content_type, template):
    masked = Masker({"PASSWORD": "admin"}).body(template.replace("VALUE", "admin"), content_type)
    assert masked == template.replace("VALUE", "{secret:PASSWORD}")


def test_a_one_time_code_is_masked_even_if_it_looks_like_everyday_data():
    masker = Masker({ONE_TIME_CODE: "555440"})
    assert "555440" not in masker.body('{"c": "555440"}', "json")
