"""No test here measures time. A reply that waited in vain says what was pending, or shows what came too late."""

import threading

import pytest
from websockets.sync.server import serve

from tests.support.site import Answer

NEVER = 600


def page(on_click, extra=""):
    return (
        "<button id=go>Go</button><p id=out>Idle</p><script>const say = (text) => { out.textContent = text };"
        f"go.onclick = async () => {{ {on_click} }}; {extra}</script>"
    )


@pytest.mark.parametrize(
    "on_click",
    [
        pytest.param("say(await (await fetch('/slow')).text())", id="fetch"),
        pytest.param(
            "const x = new XMLHttpRequest(); x.onload = () => say(x.response); x.open('GET', '/slow'); x.send()",
            id="xhr",
        ),
        pytest.param("setTimeout(() => say('Arrived'), 300)", id="timer"),
        pytest.param(
            "setTimeout(async () => { await fetch('/slow?1'); const text = await (await fetch('/slow?2')).text();"
            "requestAnimationFrame(() => say(text)) }, 100)",
            id="chain",
        ),
        pytest.param("await import('/slow.js')", id="lazy code"),
        pytest.param("setTimeout(() => location = '/next', 100)", id="late navigation"),
        pytest.param(
            "await out.animate([{opacity: 0}, {opacity: 1}], 250).finished; say('Arrived')", id="after an animation"
        ),
        pytest.param(
            "let n = 0; const id = setInterval(() => { out.style.height = `${n}px`;"
            "if (++n > 20) { clearInterval(id); say('Arrived') } }, 13)",
            id="animation by interval",
        ),
        pytest.param(
            "let n = 0; const step = () => { out.style.height = `${n}px`;"
            "++n > 20 ? say('Arrived') : requestAnimationFrame(step) }; step()",
            id="animation by frames",
        ),
        pytest.param("say('Loading…'); setTimeout(() => say('Arrived'), 1000)", id="long timer on a busy page"),
        pytest.param(
            "const reader = (await fetch('/slow')).body.getReader();"
            "say(new TextDecoder().decode((await reader.read()).value))",
            id="stream",
        ),
        pytest.param(
            "const opening = indexedDB.open('app');"
            "opening.onupgradeneeded = () => opening.result.createObjectStore('s');"
            "opening.onsuccess = () => { const work = opening.result.transaction('s', 'readwrite');"
            "const until = Date.now() + 400, write = () => Date.now() < until &&"
            "(work.objectStore('s').put(1, 'a').onsuccess = write); write(); work.oncomplete = () => say('Arrived') }",
            id="database",
        ),
    ],
)
async def test_the_reply_waits_for_what_the_click_set_off(tools, show, site, on_click):
    site["/slow"] = Answer("Arrived", delay=0.1, body_delay=0.1)
    site["/slow.js"] = Answer("out.textContent = 'Arrived'", content_type="text/javascript", delay=0.15)
    site["/next"] = Answer(
        "<p id=p><script>fetch('/slow').then(r => r.text()).then(t => p.append(t))</script>", delay=0.1
    )
    await show(page(on_click))
    reply = await tools.click(target="#go")
    assert "Arrived" in reply
    assert "pending" not in reply


async def test_the_reply_waits_for_a_debounced_search(tools, show, site):
    site["/find"] = lambda request: Answer(f"Found {request.query['q']}", delay=0.05)
    await show(
        "<input id=q><p id=out></p><script>let timer; q.oninput = () => { clearTimeout(timer); timer = setTimeout("
        "async () => out.textContent = await (await fetch('/find?q=' + q.value)).text(), 300) }</script>"
    )
    assert "Found valve" in await tools.type(target="#q", text="valve")


async def test_the_reply_waits_for_a_frame_that_the_click_loads(tools, show, site):
    site["/inner"] = Answer("<p>Arrived</p>", delay=0.2)
    await show(f"<a href={site.other_url}/inner target=f>Go</a><iframe name=f></iframe>")
    assert "Arrived" in await tools.click(target="text=Go")


async def test_the_reply_waits_for_the_answer_on_a_websocket(tools, show):
    def answer(socket):
        for _ in socket:
            threading.Event().wait(0.1)
            socket.send("Arrived")

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        connect = f"const ws = new WebSocket('ws://127.0.0.1:{server.socket.getsockname()[1]}');"
        await show(page("ws.send('ask')", connect + "ws.onopen = () => say('Open'); ws.onmessage = e => say(e.data)"))
        await tools.wait_for(text="Open")
        assert "Arrived" in await tools.click(target="#go")
        assert await tools.logs(kind="websocket") == "<page>\nsent: ask\nreceived: Arrived\n</page>"
        await tools.navigate(url="about:blank")


async def test_navigate_waits_for_a_page_that_draws_itself(show, site):
    site["/data"] = Answer("Arrived", delay=0.15)
    site["/app.js"] = Answer(
        "fetch('/data').then(r => r.text()).then(t => root.textContent = t)", content_type="text/javascript", delay=0.1
    )
    assert "Arrived" in await show("<div id=root></div><script type=module src=/app.js></script>")


BACKGROUNDS = {
    "clock": "setInterval(() => clock.textContent = Date.now(), 20)",
    "clock by timers": "(function tick() { clock.textContent = Date.now(); setTimeout(tick, 20) })()",
    "polling": "(async function ask() { await fetch('/news?' + Date.now()); setTimeout(ask, 30) })()",
    "polling by interval": "setInterval(() => fetch('/news'), 30)",
    "long-poll": "fetch('/updates?wait=60')",
    "event stream": "new EventSource('/updates')",
    "endless animation": "clock.animate([{opacity: 0}, {opacity: 1}], {duration: 300, iterations: Infinity})",
    "endless frames": "(function draw(t) { clock.style.marginLeft = `${t % 50}px`; requestAnimationFrame(draw) })(0)",
}


@pytest.mark.parametrize("background", BACKGROUNDS.values(), ids=BACKGROUNDS)
async def test_what_never_ends_does_not_hold_up_a_reply(tools, show, site, background):
    """The click starts it, and a second one meets it running. A reply held to its limit would show the late text."""
    site["/news"], site["/updates"] = Answer("none", delay=0.02), Answer(delay=NEVER)
    too_late = "clearTimeout(window.late); window.late = setTimeout(() => say('Too late'), 4000);"
    await show(
        "<p id=clock>0</p>" + page(f"{too_late} say('Done ' + ++clicks); if (clicks < 2) {background}", "clicks = 0")
    )
    for count in (1, 2):
        reply = await tools.click(target="#go")
        assert f"Done {count}" in reply
        assert "pending" not in reply


async def test_a_long_poll_from_before_the_action_is_not_waited_for(tools, show, site):
    site["/changes"] = Answer(delay=NEVER)
    assert f"Still pending: GET {site.url}/changes" in await show(page("say('Done')", "fetch('/changes')"))
    reply = await tools.click(target="#go")
    assert "Done" in reply
    assert "pending" not in reply


async def test_when_time_runs_out_the_reply_names_what_is_pending_and_wait_for_gets_it(tools, show, site):
    released = threading.Event()
    site["/report"] = lambda _: released.wait(60) and Answer("Arrived")
    await show(page("say(await (await fetch('/report')).text())"))
    assert f"Still pending: GET {site.url}/report" in await tools.click(target="#go")
    released.set()
    assert "Arrived" in await tools.wait_for(text="Arrived")


async def test_wait_for_takes_states_and_addresses_and_fails_honestly(tools, show):
    await show(page("go.disabled = true; out.hidden = true; history.pushState(0, '', '/done')"))
    assert "in vain" in await tools.fails("wait_for", target="#out", state="hidden", timeout=50)
    await tools.click(target="#go")
    assert "Done waiting." in await tools.wait_for(target="#out", state="hidden", url="/done")
    assert "in vain" in await tools.fails("wait_for", target="#go", state="enabled", timeout=50)
    assert "Say what to wait for" in await tools.fails("wait_for")
