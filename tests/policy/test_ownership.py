import json

import pytest

from brow_use.drive.rules import AccessLevel, Rules
from brow_use.model.app import App
from brow_use.policy.outgoing import Outgoing, Trigger
from brow_use.policy.ownership import Licence, Neighbours, OwnRecord, is_loopback

NAME = "orderzqabcdef"
APP = "http://127.0.0.1:8000"


def passes(purpose, line, body="", *, origin=APP, host="", exclude=(), **licence):
    """The record has the id 7, and is in the project 3."""
    method, path = line.split()
    kind = "application/x-www-form-urlencoded" if isinstance(body, str) else "application/json"
    text = body if isinstance(body, str) else json.dumps(body)
    rules = Rules(AccessLevel.READ_ONLY, App(id="shop", name="Shop", url=origin, exclude=list(exclude)))
    known = Neighbours({"order"}, {"order", "customer", "project", "wiki"}, {("wiki", "Home"), ("orders", "first")})
    record = OwnRecord([NAME], around={"3"}, ids={"7"}, neighbours=known)
    rules.licence = purpose and Licence(purpose, record, host, **licence)
    url = path if "//" in path else origin + path
    return rules.judge(Outgoing(method, url, "document", {"content-type": kind}, text)) is None


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("create", "POST /orders/new", f"name={NAME}&customer_id=12"),
        ("create", "POST /projects/3/orders", {"name": NAME, "customer": {"id": 12}}),
        ("edit", "POST /orders/7/edit", f"name={NAME}"),
        ("edit", "PATCH /api/orders/7", {"note": "changed"}),
        ("edit", "POST /edit.php", f"order_ID=7&name={NAME}"),
        ("edit", f"POST /orders/{NAME}/settings", "note=changed"),
        ("delete", "POST /orders/7/delete", ""),
        ("delete", "DELETE /api/projects/3/orders/7", ""),
        ("delete", "GET /orders.php?action=delete&order=7", ""),
        ("delete", "POST /orders/delete", {"ids": [7]}),
        ("delete", "POST /orders/", "action=delete_selected&_selected=7&select_across=0"),
    ],
)
def test_a_write_that_names_the_own_record_passes_and_only_under_a_licence(purpose, line, body):
    assert passes(purpose, line, body)
    assert not passes(None, line, body)


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("create", "POST /orders/new", "name=other"),
        ("create", "POST /orders/12/edit", f"name={NAME}"),
        ("create", "POST /orders/save", f"id=12&name={NAME}"),
        ("create", "POST /graphql", {"query": "mutation Save { save }", "variables": {"id": 12, "name": NAME}}),
        ("create", "PATCH /settings", {"name": NAME}),
        ("create", "PUT /settings", {"name": NAME}),
        ("create", "POST /messages/send", f"subject={NAME}"),
        ("create", "POST /checkout/pay", f"name={NAME}"),
        ("create", "POST /logout", f"name={NAME}"),
        ("create", "POST http://127.0.0.1:9000/orders", f"name={NAME}"),
        ("edit", "POST /orders/12/edit", f"name={NAME}"),
        ("edit", "POST /profile", f"name={NAME}"),
        ("edit", "POST /orders/7/delete", ""),
        ("edit", "POST /orders/7/send", ""),
        ("delete", "POST /orders/12/delete", f"name={NAME}"),
        ("delete", "DELETE /api/projects/3", ""),
        ("delete", "DELETE /api/orders/7/lines/12", ""),
        ("delete", "POST /orders/delete", {"ids": [7, 12]}),
        ("delete", "POST /orders/", "action=delete_selected&_selected=7&_selected=12"),
        ("delete", "POST /orders/", "action=delete_selected&_selected=7&select_across=1"),
        ("delete", "POST /orders/", "action=delete_all&ids=7"),
        ("delete", "POST /orders/delete_all", "ids=7"),
        ("delete", "POST /orders/delete", "order=12&page=7"),
        ("delete", "POST /orders/delete", f"order=12&q={NAME}"),
        ("delete", f"POST /orders/delete-all?q={NAME}", ""),
        ("delete", "POST /account/delete", ""),
        ("delete", "POST /account/delete?next=7", ""),
    ],
)
def test_any_other_write_is_blocked(purpose, line, body):
    assert not passes(purpose, line, body)


def test_the_empty_form_goes_only_where_the_filled_one_went():
    assert passes("create", "POST /orders/new", "name=", endpoints={f"{APP}/orders/new"})
    assert not passes("create", "POST /settings", "name=", endpoints={f"{APP}/orders/new"})


def test_an_excluded_url_stays_excluded():
    assert not passes("create", "POST /orders/new", f"name={NAME}", exclude=["/orders"])


def test_another_machine_gets_writes_only_if_it_was_named():
    asked = {"purpose": "create", "line": "POST /orders", "body": f"name={NAME}", "origin": "https://shop.example"}
    assert not passes(**asked)
    assert passes(**asked, host="shop.example")


def test_only_this_machine_is_local():
    hosts = [
        "localhost",
        "app.localhost",
        "127.0.0.1",
        "::1",
        "intranet",
        "shop.local",
        "10.0.0.5",
        "localhost.example",
    ]
    assert list(filter(is_loopback, hosts)) == hosts[:4]


def test_an_id_is_learnt_only_from_the_object_that_has_the_name():
    record = OwnRecord([NAME])
    record.learn_from({"id": 1, "items": [{"id": 6, "name": "x"}, {"id": 7, "name": NAME, "owner": {"id": 2}}]})
    assert record.ids == {"7"}


def sent(licence, url, body="", method="POST", page=""):
    rules = Rules(AccessLevel.READ_ONLY, App(id="shop", name="Shop", url=APP))
    rules.licence = licence
    headers = {"content-type": "application/x-www-form-urlencoded"}
    return (
        rules.judge(Outgoing(method, APP + url, "document", headers, body, trigger=Trigger(page_url=APP + page)))
        is None
    )


def test_a_route_in_the_query_names_a_record_as_a_path_does():
    assert passes("delete", "DELETE /index.php?rest_route=/v2/posts/7")
    assert not passes("delete", "DELETE /index.php?rest_route=/v2/posts/12&post=7")
    assert not passes("delete", "POST /account/delete?next=/posts/7")


def test_a_create_form_may_save_to_an_id_only_if_that_is_another_each_time_it_opens():
    licence = Licence("create", OwnRecord([NAME]))
    assert not sent(licence, "/posts/41", f"title={NAME}")
    assert not sent(licence, "/posts/42", f"title={NAME}")
    licence.earlier_draft = licence.doubted
    assert not sent(licence, "/posts/42", f"title={NAME}")
    assert not sent(licence, "/users/43", f"title={NAME}")
    assert not sent(licence, "/posts/43", "title=other")
    assert sent(licence, "/posts/43", f"title={NAME}")
    assert not sent(licence, "/posts/44", f"title={NAME}")


def test_a_search_may_carry_a_token_but_no_command():
    licence, search = Licence("search", OwnRecord([NAME])), f"/users.php?s={NAME}&_wpnonce=95be3c7c01"
    assert sent(licence, f"{search}&action=-1", method="GET", page="/users.php")
    assert not sent(None, f"{search}&action=-1", method="GET", page="/users.php")
    assert not sent(licence, f"{search}&action=delete", method="GET", page="/users.php")
    assert not sent(licence, search, method="GET", page="/other.php")
    assert not sent(licence, search, "role=admin", page="/users.php")


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("delete", "POST /orders/delete", "order_id=12&force=7"),
        ("delete", "GET /post.php?action=delete&post=12&lang=7", ""),
        ("edit", "POST /edit.php?post=12&lang=7", f"title={NAME}"),
        ("delete", "POST /orders/delete", {"ids": [7, 3]}),
        ("delete", "POST /orders/delete", {"names": [NAME, "alice"]}),
        ("delete", "POST /orders/delete", "order[0]=7&order[1]=12"),
        ("create", "POST /edit.php?post=12", f"title={NAME}"),
        ("create", "POST /orders", {"order": {"id": 12, "name": NAME}}),
    ],
)
def test_the_own_id_or_name_does_not_excuse_another_records(purpose, line, body):
    assert not passes(purpose, line, body)


def test_the_first_record_of_a_table_is_not_meant_by_a_flag():
    licence = Licence("delete", OwnRecord([NAME], ids={"1"}))
    assert not sent(licence, "/account/delete", "confirm=1")
    assert sent(licence, "/orders/delete", "order_id=1&confirm=1")
    assert sent(licence, "/orders/1/delete")


def test_only_one_number_of_its_pages_query_is_a_records_id():
    record = OwnRecord([NAME])
    assert record.id_in(f"{APP}/post.php?post=70&action=edit") == {"70"}
    assert record.id_in(f"{APP}/post.php?post=70&message=6") == set()
    assert record.id_in(f"{APP}/term.php?tag_ID=70&message=6") == {"70"}
    assert record.id_in(f"{APP}/orders/70?tab=2") == {"70"}


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("edit", "POST /edit-tags.php", f"action=editedtag&tag_ID=7&parent=-1&name={NAME}"),
        ("edit", "POST /user-edit.php", f"checkuser_id=1&user_id=7&email={NAME}@example.test"),
        ("edit", "POST /index.php?rest_route=/v2/posts/7", {"id": 7, "title": NAME, "author": 2}),
        ("delete", "GET /edit-tags.php?action=delete&tag_ID=7&_wpnonce=95be3c7c01", ""),
        ("delete", "POST /users.php?action=delete&user=7&_wpnonce=95be3c7c01", "users[]=7&delete_option=delete"),
        ("create", "POST /api/orders?v=2&_=1798710000000", {"name": NAME}),
    ],
)
def test_tokens_flags_and_related_records_beside_the_own_id_do_no_harm(purpose, line, body):
    assert passes(purpose, line, body)


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("delete", "DELETE /api/customers/7", ""),
        ("delete", "POST /orders/7/customers/7/delete", ""),
        ("delete", "POST /customers/delete", "id=7"),
        ("delete", "POST /actions/delete", "customerId=7"),
        ("delete", "GET /index.php?action=delete&customer=7", ""),
        ("edit", "POST /customers/7/edit", f"note={NAME}"),
        ("edit", "POST /customers/save", {"id": 7, "note": NAME}),
        ("create", "POST /wiki/Home", f"text={NAME}"),
        ("create", "POST /api/v1/orders/first/save", {"name": NAME}),
        ("create", "POST /orders/save", f"order_id=12&name={NAME}"),
        ("create", "POST /api/orders", {"orderId": 12, "name": NAME}),
    ],
)
def test_a_record_of_another_kind_with_the_same_number_or_one_named_by_a_word_is_left_alone(purpose, line, body):
    assert not passes(purpose, line, body)


@pytest.mark.parametrize(
    ("purpose", "line", "body"),
    [
        ("delete", "DELETE /api/v2/purchases/7", ""),
        ("delete", "POST /projects/3/orders/delete", "id=7"),
        ("edit", "POST /customers/save-order", f"order_id=7&name={NAME}"),
        ("edit", "POST /orders/7", f"customer_id=7&name={NAME}"),
        ("create", "POST /wiki/new", f"title={NAME}&parent_order_id=12"),
    ],
)
def test_other_kinds_beside_the_own_record_do_no_harm(purpose, line, body):
    assert passes(purpose, line, body)


def test_a_form_on_a_records_page_must_be_about_that_record():
    owner = OwnRecord(["machinezqabcdef"], ids={"3"})
    assert passes("create", "POST /machines/3/faults", f"summary={NAME}", owner=owner)
    assert passes("create", "POST /faults", f"summary={NAME}&machine_id=3", owner=owner)
    assert not passes("create", "POST /feedback", f"summary={NAME}", owner=owner)
