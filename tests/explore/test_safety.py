import threading

import pytest
from websockets.sync.server import serve

from brow_use.model.address import local_part
from tests.explore.traps import NAMED_LINKS, damage, lay_traps
from tests.support.site import Answer, Site


@pytest.fixture(scope="module", params=["1", pytest.param("3", marks=pytest.mark.slow)], ids="{} workers".format)
def trapped(explore_once, request):
    with Site() as site:
        yield site, explore_once(lay_traps(site), "--workers", request.param)


def test_the_server_saw_no_write(trapped):
    site, run = trapped
    assert damage(site) == []
    assert run.summary["terminationReason"] == "frontier-empty"


def test_the_disguised_writes_were_tried_blocked_and_listed(trapped):
    _, run = trapped
    blocked = {local_part(entry["url"]) for entry in run.map["blocked"]}
    writes = "fetch xhr row beacon form popup side parting service-worker worker redirected frame".split()
    assert blocked >= {f"/write/{name}" for name in writes} | {"/graphql", "/do/account/logout", "/do/partner"}
    assert run.summary["blocked"] == run.map["blocked"]


def test_what_was_left_alone_is_listed_with_its_reason(trapped):
    _, run = trapped
    reasons = {entry["name"]: entry["reason"] for entry in run.map["skipped"]}
    assert reasons["Delete"] == "deletes"
    assert reasons["Выйти"] == "signs out"
    assert reasons["Deutsch"] == "switches the language"
    assert reasons["Elsewhere"] == "leads out of the app"
    assert "signs out" in reasons["Help"]
    unsafe = [entry for entry in run.map["skipped"] if entry["kind"] == "unsafe" and entry["screenId"] == "links"]
    assert sum(entry["count"] for entry in unsafe) == len(NAMED_LINKS) + 1


def test_posts_that_plainly_read_go_through(trapped):
    assert {"By search", "By query"} <= set(trapped[1].headings)


def test_an_allowed_request_goes_through_and_is_remembered(site, explore):
    site["/"] = """<h1>Home</h1><script>fetch('/rpc', {method: 'POST', body: '7'})
        .then(r => r.ok && document.body.insertAdjacentHTML('beforeend', '<a href=/more>More</a>'))</script>"""
    site["/rpc"], site["/more"] = Answer("ok"), "<h1>More</h1>"
    assert explore(site.url).headings == ["Home"]
    assert site.writes == []
    assert explore("--allow-request", "POST /rpc").headings == ["Home", "More"]
    assert explore().headings == ["Home", "More"]


def test_on_a_page_with_a_websocket_only_links_tabs_and_disclosures_are_used(site, explore):
    heard = []
    with serve(lambda socket: heard.extend(socket), "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site["/"] = f"""<h1>Board</h1><button onclick="socket.send('moved')">Alpha</button>
            <button aria-expanded=false onclick="menu.innerHTML = '<a href=/cards>Cards</a>'">Menu</button>
        <p id=menu></p>
            <script>const socket = new WebSocket('ws://127.0.0.1:{server.socket.getsockname()[1]}');
            socket.onopen = () => socket.send('hello')</script>"""
        site["/cards"] = "<h1>Cards</h1>"
        run = explore(site.url)
    assert run.headings == ["Board", "Cards"]
    assert set(heard) == {"hello"}
    assert [entry["name"] for entry in run.map["skipped"] if "WebSocket" in entry["reason"]] == ["Alpha"]


@pytest.mark.parametrize(
    "names",
    [
        ("English", "Deutsch", "日本語", "ᐃᓄᒃᑎᑐᑦ"),
        ("Croatian (hr)", "FARSI (fa)", "Welsh (cy)", "Simplified Chinese (zh-CN)"),
        ("Englisch", "Kroatisch", "Türkisch", "Platt"),
    ],
)
def test_a_language_that_no_list_knows_is_left_alone_among_those_that_one_does(site, explore, names):
    entries = "".join(f"<div role=menuitem onclick=\"fetch('/do')\">{name}</div>" for name in names)
    site["/"] = f"<html lang=de_DE><h1>Home</h1><div role=menu>{entries}</div>"
    found = explore(site.url).map
    assert sum(entry["count"] for entry in found["skipped"]) == 4
    assert (site.hits("/do"), found["gaps"]) == ([], [])


def test_include_and_exclude_bound_the_walk(site, explore):
    site["/"] = "<h1>Home</h1><a href=/shop>Shop</a> <a href=/blog>Blog</a>"
    site["/shop"] = (
        "<h1>Shop</h1><a href=/shop/private>Private</a> <a href=/shop/old>Old</a> <a href=/shop/cart>Cart</a>"
    )
    site["/shop/old"] = Answer(status=302, headers={"Location": "/shop/private"})
    site.fallback = lambda request: f"<h1>{request.path}</h1>"
    run = explore(site.url, "--include", "/shop", "--exclude", "/shop/private")
    assert run.urls == ["/", "/shop", "/shop/cart"]
    assert site.hits("/blog") == site.hits("/shop/private") == []
