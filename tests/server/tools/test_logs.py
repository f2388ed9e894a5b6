import threading

import pytest
from websockets.sync.server import serve

from tests.support.site import Answer, redirect


def entries(reply):
    return reply.partition("<page>\n")[2].partition("\n</page>")[0].splitlines()


async def test_the_console_keeps_its_last_500_lines(tools, show):
    await show("<p>x</p><script>for (let n = 1; n <= 510; n++) console.log('line', n); console.warn('last')</script>")
    lines = entries(await tools.logs(kind="console"))
    assert (len(lines), lines[0], lines[-1]) == (500, "log: line 12", "warning: last")
    assert entries(await tools.logs(kind="console", search="LINE 510", clear=True)) == ["log: line 510"]
    assert await tools.logs(kind="console") == "The console log has nothing."


@pytest.mark.slow
async def test_the_network_log_shows_50_requests_and_keeps_500(tools, show, site):
    site.fallback = lambda _: Answer("ok")
    await show("<p>x</p>")
    await tools.evaluate(script="Promise.all(Array.from({length: 510}, (_, n) => fetch(`/api/${n}`))).then(() => 0)")
    reply = await tools.logs(kind="network")
    assert len(entries(reply)) == 50
    assert entries(reply)[-1].startswith(f"GET {site.url}/api/509 → 200 (fetch")
    assert "450 earlier ones are left out" in reply


async def test_static_files_and_bodies_come_on_demand(tools, show, site):
    site["/a.css"] = Answer("", content_type="text/css")
    site["/api"] = Answer('{"total": 41}' + " pad" * 500, content_type="application/json")
    await show(
        "<link rel=stylesheet href=/a.css>x"
        "<script>fetch('/api', {method: 'POST', body: 'ask=1'}).then(r => r.text())</script>"
    )
    brief = await tools.logs(kind="network")
    assert "a.css" not in brief
    assert "total" not in brief
    assert "a.css" in await tools.logs(kind="network", static=True)
    detailed = await tools.logs(kind="network", search="/api", bodies=True)
    assert "sent: ask=1" in detailed
    assert 'received: {"total": 41}' in detailed
    assert "… (2013 bytes)" in detailed


async def test_the_last_200_websocket_messages_are_kept(tools, show):
    def talk(socket):
        for number in range(210):
            socket.send(f"news {number}")

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        await show(f"<p id=o>x</p><script>new WebSocket('{address}').onclose = () => o.textContent = 'Over'</script>")
        await tools.wait_for(text="Over")
    assert entries(await tools.logs(kind="websocket")) == [f"received: news {n}" for n in range(10, 210)]


async def test_actions_are_logged_until_cleared(tools, show, site):
    await show("<input aria-label=Name>")
    await tools.type(target="input", text="Ada")
    opened, typed = entries(await tools.logs(kind="actions", clear=True))
    assert opened == f"navigate {site.url}/"
    assert '(textbox "Name") "Ada"' in typed
    assert await tools.logs(kind="actions") == "The actions log has nothing."


async def test_fetch_goes_with_the_cookies_or_without(tools, show, site):
    site["/me"] = lambda request: Answer("known" if "visitor=7" in request.headers.get("cookie", "") else "stranger")
    await show("<p>x</p><script>document.cookie = 'visitor=7'</script>")
    assert entries(await tools.fetch(url="/me")) == ["known"]
    assert entries(await tools.fetch(url="/me", noCookies=True)) == ["stranger"]


async def test_fetch_sends_a_body_and_keeps_its_headers_from_another_origin(tools, site):
    site["/in"], site["/out"] = redirect(f"{site.other_url}/out"), Answer(b"\0\1", 418, "image/png")
    reply = await tools.fetch(url=f"{site.url}/in", method="post", body='{"a": 1}', headers={"X-Key": "k"})
    assert reply == f"HTTP 418, image/png, 2 bytes, from {site.other_url}/out"
    first, second = site.received
    assert (first.body, first.headers["content-type"], first.headers["x-key"]) == (b'{"a": 1}', "application/json", "k")
    assert "x-key" not in second.headers


async def test_evaluate_returns_values_and_words_failures(tools, show):
    await show("<p id=p>Text</p>")
    assert entries(await tools.evaluate(script="({a: [1, null]})")) == ['{"a": [1, null]}']
    assert entries(await tools.evaluate(script="e => e.id", target="text=Text")) == ["p"]
    assert "The script failed" in await tools.fails("evaluate", script="absent()")
    long = await tools.evaluate(script="'x'.repeat(50000)")
    assert len(long) < 12_000
    assert "Cut:" in long
