import json

import pytest

from brow_use.policy.authentication import is_sign_in, is_token_refresh
from brow_use.policy.requests import Outgoing, judge_request
from brow_use.policy.verdict import Effect

READ, WRITE, DESTROY = Effect


def request(line, body="", kind="fetch", **headers):
    method, path = line.split()
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if isinstance(body, dict | list):
        body, headers["content-type"] = json.dumps(body), "application/json"
    return Outgoing(method, f"http://app.test{path}", kind, headers, body)


def graphql(text, **more):
    return request("POST /graphql", {"query": text, **more})


def rpc(method, /, **params):
    return request("POST /rpc", {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def label(value):
    return f"{value.method} {value.url[15:]} {value.body}"[:90] if isinstance(value, Outgoing) else None


BOTH = "query Look { orders { id } } mutation Change { renameOrder(id: 1) { id } }"
MULTIPART = '--b\r\nContent-Disposition: form-data; name="_method"\r\n\r\ndelete\r\n--b--\r\n'

READS = [
    *(request(f"GET {path}") for path in "/api/i18n?lang=en /locales/en.json /static/delete-icon.svg".split()),
    request("GET /api/items?_wpnonce=abc"),
    request("GET /checkout/delete.js", kind="script"),
    request("GET /locales/en/checkout.json"),
    request("GET /graphql?query={orders{id}}"),
    request("GET /db?sql=select+*+from+t+where+a='delete+from'", kind="document"),
    request("OPTIONS /api/items/3/delete", access_control_request_method="POST"),
    *(
        request(f"POST {path}", {"filter": "x"})
        for path in """/runs/search /experiments/search-datasets /index/_search /pkg.Users/ListUsers /api/orders:list
        /api/users.list /api/getPost /api/batchGet /post/list /search/users /api/GetBlockList /api/run/search""".split()
    ),
    request("POST /search", "q=delete+my+account", kind="document"),
    request("POST /_msearch", '{}\n{"query":{"match_all":{}}}\n'),
    request("POST /query", {"sql": "select * from orders where note = 'drop table x'"}),
    request("POST /query", "SELECT 1 FROM t"),
    request("POST /ajax.php", "action=get_orders&page=2"),
    graphql("{ deletedOrders { id } }"),
    graphql('# mutation\nquery Q { search(text: "mutation { x }") { id } }'),
    graphql(BOTH, operationName="Look"),
    request("POST /graphql", [{"query": "{a}"}, {"query": "query B {b}"}]),
    request("POST /graphql", "{ a }", content_type="application/graphql"),
    rpc("orders.list"),
    rpc("eth_getBalance"),
    rpc("call", method="search_read"),
]
WRITES = [
    request("GET /logout"),
    request("GET /?lang=de", kind="document"),
    request("GET /graphql?query=mutation{rename(id:1){id}}"),
    request("GET /api/orders", x_http_method_override="PUT"),
    request("PUT /search"),
    request("PATCH /orders/7", {"a": 1}),
    request("POST /search", kind="ping"),
    request("POST /search", None),
    *(
        request(f"POST {path}", {"a": 1})
        for path in """/orders /search/save /saved-search /list/add /lists /todo-list /get-or-create /messages/7/read
        /list-items /save/search /api/getAndIncrement /search/alerts /findAndModify / /api/updateSearch""".split()
    ),
    request("POST /list", {"title": "Groceries"}),
    request("POST /search", {"action": "save", "q": "x"}),
    request("POST /orders?action=list", {"action": "store"}),
    request("POST /orders", {"name": "x", "task": "Get milk"}),
    request("POST /webhooks", {"url": "/x", "method": "GET"}),
    request("POST /reports", {"name": "Mine", "query": "{ orders { id } }"}),
    request("POST /payments", {"amount": 3, "note": "delete"}),
    request("POST /search", "_method=PUT"),
    request("POST /search", x_http_method_override="PATCH"),
    request("POST /query", {"sql": "update orders set paid = 1"}),
    request("POST /query", {"queries": [{"rawSql": "select 1; insert into t values (1)"}]}),
    request("POST /orders/7/change/", "name=x&_save=Save&items-0-DELETE="),
    request("POST /orders/7", {"status": "ok", "remove": "no"}),
    graphql("mutation { renameOrder(id: 1) { id } }"),
    graphql(BOTH),
    graphql(BOTH, operationName="Change"),
    graphql("query { broken"),
    request("POST /graphql", [{"query": "{a}"}, {"query": "mutation {b}"}]),
    request("POST /graphql", {"operationName": "GetOrders", "extensions": {"persistedQuery": {"sha256Hash": "a"}}}),
    request("POST /query", {"id": "abc123", "variables": {}}),
    rpc("orders.create"),
    rpc("call", method="write"),
]
DESTRUCTIONS = [
    request("DELETE /orders/7"),
    request("GET /api/items/3/delete"),
    request("GET /api/items/3/delete", kind="image"),
    request("POST /orders/7/delete/", "post=yes"),
    request("POST /api/deleteOrder", None),
    request("POST /api/refund", {"id": 1}),
    request("POST /orders/7", "_method=delete"),
    request("POST /orders/7", MULTIPART, content_type="multipart/form-data; boundary=b"),
    request("POST /orders/7", x_http_method_override="delete"),
    request("POST /orders/", "action=delete_selected&_selected_action=1"),
    request("POST /orders/7", "id=7&delete=Delete"),
    request("POST /query", {"sql": "DROP TABLE orders"}),
    request("POST /index/_delete_by_query", {}),
    graphql("mutation { harmless: deleteOrder(id: 1) }"),
    graphql("mutation { ...F } fragment F on Mutation { orderDelete(id: 1) }"),
    rpc("user.delete"),
]


@pytest.mark.parametrize(("effect", "requests"), [(READ, READS), (WRITE, WRITES), (DESTROY, DESTRUCTIONS)])
def test_a_request_is_a_read_only_where_it_plainly_is(effect, requests):
    assert [label(sent) for sent in requests if judge_request(sent).effect is not effect] == []


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (request("POST /token", "grant_type=refresh_token&refresh_token=a"), True),
        (request("POST /api/token/refresh/", {"refresh": "a"}), True),
        (request("POST /auth/refresh"), True),
        (request("POST /oauth/token"), True),
        (request("POST /api/refreshToken"), True),
        (request("POST /api/tokens", {"name": "ci"}), False),
        (request("POST /api/tokens/3/refresh"), False),
        (request("POST /feeds/refresh"), False),
        (request("POST /oauth/revoke", "grant_type=refresh_token"), False),
        (request("DELETE /oauth/token"), False),
    ],
    ids=label,
)
def test_a_token_refresh_is_recognised(sent, expected):
    assert is_token_refresh(sent) is expected


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (request("POST /admin/login/?next=/admin/", "username=a&password=b"), True),
        (request("POST /users/sign_in", "user[email]=a&user[password]=b"), True),
        (request("POST /api/session", {"username": "a", "password": "b"}), True),
        (request("POST /api/auth/callback/credentials", "a=b"), True),
        (request("POST /j_security_check", "j_password=b"), True),
        (request("POST /saml/acs", "SAMLResponse=a"), True),
        (request("POST /index.php", "action=login&password=b"), True),
        (graphql('mutation { login(user: "a") { token } }'), True),
        (graphql('mutation { login(user: "a") { token } rename(id: 1) }'), False),
        (request("POST /logout"), False),
        (request("POST /auth/logout"), False),
        (request("DELETE /api/session"), False),
        (request("POST /auth/signup", {"password": "b"}), False),
        (request("POST /auth/password", {"password": "b"}), False),
        (request("POST /login/reset", "email=a"), False),
        (request("POST /admin/password_change/", "old_password=a&new_password1=b"), False),
        (request("POST /api/sessions", {"title": "Keynote"}), False),
        (request("POST /admin/users/new", "login=a&password=b"), False),
        (request("POST /admin/sso/providers", {"name": "x"}), False),
        (request("POST /settings/auth", "mode=open"), False),
        (request("POST /orders?next=/login", "a=b"), False),
    ],
    ids=label,
)
def test_a_sign_in_is_recognised(sent, expected):
    assert is_sign_in(sent) is expected
