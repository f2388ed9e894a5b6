"""The tools in a tab that the user works in too."""

import re

import pytest

from tests.support.session import number_of, pin
from tests.support.site import Answer, html
from tests.support.user_chrome import until

pytestmark = pytest.mark.slow

DELETE = "fetch('/orders/{}', {{method: 'DELETE'}}).then(() => 'sent', () => 'blocked')".format
TRACES = """JSON.stringify([
    Reflect.ownKeys(window).map(String).sort(),
    [fetch, setTimeout, XMLHttpRequest.prototype.send].map((each, index) => each === natives[index]),
    String(CSSStyleSheet.prototype.insertRule), document.documentElement.outerHTML, {...localStorage},
    innerWidth, innerHeight,
])"""
NATIVES = "<script>const natives = [fetch, setTimeout, XMLHttpRequest.prototype.send]</script>"


async def test_tabs_are_listed_pinned_and_let_go_with_nothing_left_in_them(tools, chrome, site):
    url = site.page(f"<label>Note <input></label>{NATIVES}")
    tab_id = await chrome.open_tab(f"{url}?token=abc", active=False)
    front, before = await chrome.active_tab(), await chrome.evaluate(tab_id, TRACES)
    assert f"1: Test — {url} (not pinned)" in await tools.tabs()
    assert await chrome.debugged_tabs() == set()

    assert 'textbox "Note"' in await tools.tabs(action="select", id=1)
    await tools.start_run(command="explore-guided")
    await tools.type(target="input", text="Unsaved")
    assert "Trace: output/trace/" in await tools.record_run()
    assert '"session"' in (tools.cwd / ".brow-use/runs.json").read_text()

    assert "Let go of tab 1; it stays open" in await tools.tabs(action="close")
    assert await chrome.evaluate(tab_id, "document.querySelector('input').value") == "Unsaved"
    assert await chrome.evaluate(tab_id, TRACES) == before
    assert (await chrome.debugged_tabs(), await chrome.active_tab()) == (set(), front)


async def test_a_page_takes_nothing_of_ours_into_the_history(tools, chrome, site):
    tell = "onpageshow = event => event.persisted && document.body.append(`Kept: ${Symbol.for('brow-use') in window}`)"
    cacheable = Answer(html(f"<h1>First</h1><script>{tell}</script>"), headers={"Cache-Control": "max-age=60"})
    await pin(tools, chrome, site.page(cacheable))
    await tools.navigate(url=site.page("<h1>Second</h1>", "/second"))

    assert "Kept: false" in await tools.navigate(url="back")


async def test_the_users_delete_goes_through_and_ours_needs_a_permit(tools, chrome, site):
    site.fallback = lambda _: Answer("done")
    late = f"setTimeout(() => {DELETE(3)}.then(result => document.body.append(result)), 1200)"
    body = f'<button id=now onclick="{DELETE(2)}">Tidy</button><button id=late onclick="{late}">Sweep</button>'
    tab_id, _ = await pin(tools, chrome, site.page(body))

    assert "Blocked: DELETE" in await tools.click(target="#now")
    assert await chrome.evaluate(tab_id, DELETE(1)) == "sent"
    await tools.click(target="#late")
    await until(lambda: chrome.evaluate(tab_id, "/sent|blocked/.test(document.body.innerText)"))
    await tools.permit(target="DELETE /orders/2")
    assert await chrome.evaluate(tab_id, DELETE(4)) == "sent"
    await tools.click(target="#now")

    assert site.writes == [("DELETE", f"/orders/{number}") for number in (1, 4, 2)]


async def test_the_users_own_dialog_and_new_tab_are_left_to_them(tools, chrome, site):
    url = site.page("<a href=/mine target=_blank>Mine</a>")
    tab_id, _ = await pin(tools, chrome, url)
    mine = site.page("<h1>Mine</h1>", "/mine")
    await chrome.evaluate(tab_id, "document.querySelector('a').click()")

    async def reported(pattern):
        return re.search(pattern, await tools.snapshot())

    number = int((await until(lambda: reported(r"New tab (\d+) opened")))[1])
    assert "Let go" in await tools.tabs(action="close", id=number)
    assert mine in (await chrome.tabs()).values()
    assert await number_of(tools, mine) == number

    await chrome.evaluate(tab_id, "void setTimeout(() => { document.title = confirm('Send it?') })")
    await until(lambda: reported("may be the user's own"))
    assert "Call handle_dialog first" in await tools.fails("click", target="a")
    assert "true" in await tools.handle_dialog(accept=True)


async def test_the_managed_browser_has_none_of_the_users_logins(tools, chrome, site):
    site["/"] = lambda request: Answer(f"Hello {request.headers.get('cookie', 'stranger')}")
    tab_id, _ = await pin(tools, chrome, site.url + "/")
    await chrome.evaluate(tab_id, "document.cookie = 'user=anna'")
    assert "Hello user=anna" in await tools.navigate(url="reload")
    await tools.start_run(command="explore-guided")
    assert "record_run first" in await tools.fails("set_mode", mode="playwright")
    await tools.record_run()

    await tools.set_mode(mode="playwright")

    assert await chrome.debugged_tabs() == set()
    assert "Hello stranger" in await tools.navigate(url=site.url)
    await tools.browsers(action="close")
