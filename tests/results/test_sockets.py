"""Under the read-only guards, a Next that talks over a WebSocket is pressed only where it is surely a pager's."""

import pytest

from brow_use.browser.launch import Options
from brow_use.drive.actions import Navigate, WaitFor
from brow_use.drive.driver import Driver
from brow_use.model.app import App
from brow_use.results.extraction import ListJob
from brow_use.results.live_list import LiveList
from brow_use.results.request import ExtractRequest
from brow_use.workspace.paths import Workspace
from tests.support.sockets import echoing_socket

pytestmark = pytest.mark.slow

PAGE = """<table><thead><tr><th>Name<th>Kind<tbody id=rows></table>
    <nav aria-label=Pagination><span id=counter></span> <button id=next>Next</button></nav><script>
    const socket = new WebSocket('SOCKET');
    function draw(page) {
        rows.innerHTML = [2, 1, 0].map((back) => `<tr><td>Row ${page * 3 - back}<td>x`).join('');
        counter.textContent = `COUNTER`;
        next.disabled = page === 2;
    }
    socket.onopen = () => draw(1);
    socket.onmessage = () => draw(2);
    next.onclick = () => socket.send('next');</script>"""


@pytest.mark.parametrize(
    ("counter", "messages", "count"),
    [("${page * 3 - 2}-${page * 3} of 6", ["next"], 6), ("Page ${page} of 2", [], 3)],
    ids=["range", "counter"],
)
async def test_only_a_range_tells_a_pager_from_a_wizard(site, folder, home, monkeypatch, counter, messages, count):
    monkeypatch.setenv("BROW_USE_HOME", str(home))
    driver = Driver(Workspace(folder), Options(headless=True))
    driver.hold_read_only(App(id="app", name="App", url=site.url))
    with echoing_socket() as (url, heard):
        try:
            await driver.act(Navigate(site.page(PAGE.replace("SOCKET", url).replace("COUNTER", counter))))
            await driver.act(WaitFor("Row 1"))
            actor = await driver.actor()
            job = ListJob(actor, ExtractRequest(), await LiveList.find(actor, None), lambda _: None)
            await job.run()
            found = job.extracted()
        finally:
            await driver.close()
    assert (heard, len(found.table.rows), bool(found.stopped)) == (messages, count, not messages)
