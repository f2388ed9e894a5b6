"""From the shell, `eval` and `fetch` write nothing without a permit: `{"op": 3}` may be a delete."""

import json

import pytest

from brow_use.drive.rules import AccessLevel, Rules
from brow_use.model.app import App
from brow_use.model.errors import RefusedError
from brow_use.policy.outgoing import Outgoing, Trigger
from tests.endurance.remains import until
from tests.support.sockets import echoing_socket

APP = App(id="shop", name="Shop", url="http://shop.test/", allow_requests=["POST /api/lookup"])


def scripted(method, path, body):
    headers = {"content-type": "application/json"}
    return Outgoing(method, f"http://shop.test{path}", "fetch", headers, json.dumps(body), Trigger(by_script=True))


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/users/7", {"op": 3}),
        ("PATCH", "/users/7", {"state": 0}),
        ("POST", "/users/many", {"filter": {"team": 2}, "limit": 50, "offset": 0, "op": 3}),
        ("POST", "/graphql", {"query": "mutation { tidy(id: 7) }"}),
    ],
)
def test_a_write_passes_once_for_each_permit(method, path, body):
    rules, request = Rules(AccessLevel.ASK_FIRST, APP), scripted(method, path, body)
    with pytest.raises(RefusedError, match=r"could delete.*permit"):
        rules.check_request(request)
    rules.permit(f"{method} {path}")
    assert [rules.judge(request) is None for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("path", "body"), [("/graphql", {"query": "{ users { id } }"}), ("/api/lookup", {"id": 7})])
def test_a_read_that_its_protocol_or_the_user_vouches_for_needs_none(path, body):
    assert Rules(AccessLevel.ASK_FIRST, APP).judge(scripted("POST", path, body)) is None


PAGE = """<button onclick="post('/saved'); socket.send('saved')">Save</button><p id=out></p>
    <script>const post = (to) => fetch(to, {method: 'POST', body: '{"op": 3}'}), socket = new WebSocket('SOCKET');
    socket.onopen = () => (out.textContent = 'Connected');
    setInterval(() => window.polls && post('/poll'), 100)</script>"""


@pytest.mark.slow
def test_a_script_is_stopped_however_it_sends_and_the_page_is_not(shell_browser, cli, site):
    site.fallback = lambda _: ""
    with echoing_socket() as (url, heard):
        shell_browser("open", site.page(PAGE.replace("SOCKET", url)))
        shell_browser("wait", "Connected")
        assert "could delete" in shell_browser("fetch", "/users/1", "--method", "POST", status=1).stderr
        script = """async () => {
            socket.send('op 3');
            navigator.sendBeacon('/users/2', '3');
            await post('/users/3');
            const timer = setInterval(() => {
                if (!window.isDue) return;
                clearInterval(timer);
                post('/users/4').then((answer) => (out.textContent = `Late ${answer.status}`));
            }, 50);
            document.querySelector('button').addEventListener('click', () => (window.isDue = window.polls = true));
        }"""
        told = shell_browser("eval", script, status=1).stdout
        assert f'permit(target="POST {site.url}/users/3")' in told and "Blocked: WEBSOCKET" in told
        # The late request is told of by one of these two calls, which then has status 1.
        cli.start("browser", "click", "text=Save").communicate()
        shell_browser("wait", "Late 400")
        site.wait_for("/poll")
        until(lambda: heard, "the page's own message")
        assert heard == ["saved"] and {path for _, path in site.writes} == {"/saved", "/poll"}

        shell_browser("reload")
        cli("permit", "POST /users/5")
        shell_browser("eval", "post('/users/5').then(() => 1)")
        assert site.hits("/users") == ["/users/5"]
