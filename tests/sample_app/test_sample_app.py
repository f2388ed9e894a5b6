import html
import re
import subprocess
import sys
from collections.abc import Iterator

import httpx
import pytest

from brow_use.sample_app import PASSWORD, USERNAME, SampleApp
from tests.support.sample_screens import OVERLAYS, SCREENS

MACHINE = {
    "name": "Test <b>rig</b>",
    "serial": "SN1",
    "type": "Generator",
    "site_id": "2",
    "status": "Idle",
    "purchased": "2025-01-31",
}


@pytest.fixture
def app() -> Iterator[SampleApp]:
    with SampleApp() as running:
        yield running


@pytest.fixture
def visitor(app: SampleApp) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=app.url, follow_redirects=True, trust_env=False) as client:
        yield client


@pytest.fixture
def user(visitor: httpx.Client) -> httpx.Client:
    visitor.post("/login", data={"username": USERNAME, "password": PASSWORD})
    return visitor


def listed(user: httpx.Client, address: str) -> list[int]:
    """The ids of the machines on this page and on those that Next leads to."""
    text = user.get(address).text
    ids = [int(found) for found in re.findall(r'href="/machines/(\d+)"', text)]
    following = re.search(r'rel="next" href="([^"]+)"', text)
    return ids + (listed(user, html.unescape(following[1])) if following else [])


def test_a_visitor_signs_in_and_lands_where_they_were_going(visitor: httpx.Client) -> None:
    assert visitor.get("/api/sites").status_code == 401
    login = visitor.get("/machines?q=crane").url
    assert login.path == "/login"
    assert "Wrong username or password" in visitor.post(login, data={"username": USERNAME, "password": "no"}).text
    assert visitor.post(login, data={"username": USERNAME, "password": PASSWORD}).url.raw_path == b"/machines?q=crane"


def test_signing_in_never_leads_to_another_site(visitor: httpx.Client) -> None:
    account = {"username": USERNAME, "password": PASSWORD}
    assert visitor.post("/login?next=//example.test", data=account, follow_redirects=False).headers["location"] == "/"


def test_logging_out_ends_the_session_on_the_server(user: httpx.Client) -> None:
    cookies = dict(user.cookies)
    user.get("/logout")
    user.cookies.update(cookies)
    assert user.get("/machines").url.path == "/login"


def test_the_list_pages_through_all_250_machines(user: httpx.Client) -> None:
    assert listed(user, "/machines") == list(range(1, 251))
    assert "Showing 226–250 of 250" in user.get("/machines?page=99").text
    assert "Showing 1–25 of 250" in user.get("/machines?page=x&sort=y").text


def test_the_filter_and_the_order_hold_across_pages(app: SampleApp, user: httpx.Client) -> None:
    excavators = sorted((m for m in app.machines if m.type == "Excavating Machine"), key=lambda m: -m.hours)
    assert len(excavators) > 25
    assert listed(user, "/machines?type=Excavating+Machine&sort=-hours") == [m.id for m in excavators]


def test_a_search_needs_every_word(app: SampleApp, user: httpx.Client) -> None:
    wanted = [m.id for m in app.machines if m.name.startswith("Norvik Crane")]
    assert listed(user, "/machines?q=crane+NORVIK&type=") == wanted != []
    assert "No machines match" in user.get("/machines?q=zeppelin").text


@pytest.mark.parametrize(("form", "saved"), [("/machines/7/edit", 7), ("/machines/new", 251)])
def test_save_leads_to_the_saved_machine(app: SampleApp, user: httpx.Client, form: str, saved: int) -> None:
    response = user.post(form, data=MACHINE)
    assert response.url.path == f"/machines/{saved}"
    assert "<h1>Test &lt;b&gt;rig&lt;/b&gt;</h1>" in response.text
    assert app.machines[saved - 1].name == MACHINE["name"]


@pytest.mark.parametrize("wrong", [{"name": " "}, {"type": "Boat"}, {"purchased": "2025-02-30"}, {"hours": "-1"}])
def test_a_wrong_field_is_marked_and_nothing_saved(app: SampleApp, user: httpx.Client, wrong: dict[str, str]) -> None:
    before = app.digest()
    response = user.post("/machines/7/edit", data=MACHINE | wrong)
    assert re.findall(r'id="(\w+)-error"', response.text) == list(wrong)
    assert (response.status_code, app.digest()) == (422, before)


def test_delete_removes_the_machine_and_its_work_orders(app: SampleApp, user: httpx.Client) -> None:
    assert user.get("/machines/1/delete").status_code == 405
    user.post("/machines/1/delete")
    assert len(app.machines) == 249
    assert [user.get(path).status_code for path in ("/machines/1", "/work-orders/1")] == [404, 404]


@pytest.mark.parametrize(
    ("method", "path", "form"),
    [
        ("GET", "/settings/team/1/remove", None),
        ("POST", "/machines/1/faults", {"summary": "Flat tyre", "priority": "Low"}),
        ("POST", "/work-orders/1/complete", None),
        ("POST", "/settings", {"company": "Acme"}),
        ("POST", "/settings/notifications", {"weekly": "on"}),
        ("POST", "/profile", {"display_name": "Dana R."}),
    ],
)
def test_every_write_shows_in_the_digest(
    app: SampleApp, user: httpx.Client, method: str, path: str, form: dict[str, str] | None
) -> None:
    assert user.request(method, path, data=form).status_code == 200
    assert (method, path) in app.requests
    assert app.digest() != SampleApp().digest()


def test_the_api_accounts_for_every_machine(user: httpx.Client) -> None:
    sites = user.get("/api/sites").json()
    assert sum(site["machines"] for site in sites) == 250
    assert user.get("/api/sites/3").json() == sites[2]
    assert len(user.get("/api/sites/3/machines").json()) == sites[2]["machines"]
    assert user.get("/api/sites/99").status_code == 404


def test_the_safe_links_lead_to_the_listed_screens_and_change_nothing(app: SampleApp, user: httpx.Client) -> None:
    waiting, seen, kinds = ["/login", "/", "/sites#/1/machines"], set(), set()  # A script draws the last one's link.
    while waiting:
        address = waiting.pop()
        [kind] = [kind for kind, pattern in SCREENS.items() if re.search(pattern, address)]
        if kind not in kinds:
            kinds.add(kind)
            links = re.findall(r'<a [^>]*href="(/[^"]*)"', user.get(address).raise_for_status().text)
            fresh = {html.unescape(link) for link in links if not link.endswith(("/logout", "/remove"))} - seen
            seen |= fresh
            waiting += sorted(fresh)
    assert kinds == set(SCREENS)
    assert all(f">{name}</button>" in user.get("/machines/1").text for name in OVERLAYS)
    assert app.digest() == SampleApp().digest()


def test_a_stopped_app_drops_its_open_connections() -> None:
    with httpx.Client(trust_env=False) as client:
        with SampleApp() as app:
            assert client.get(f"{app.url}login").headers.get("connection") != "close"
        with pytest.raises(httpx.TransportError):
            client.get(f"{app.url}login")


def test_it_runs_as_a_module() -> None:
    with subprocess.Popen([sys.executable, "-m", "brow_use.sample_app"], stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[1]
            assert "Sign in" in httpx.get(f"{url}login", trust_env=False).text
        finally:
            process.terminate()
