"""A server that is used all day."""

import pytest

from tests.endurance.remains import processes_in
from tests.support.tools import ref, serving

CALLS = 2000
WARM_UP = 500
MOST_GROWTH = 10 * 2**20
"""From the end of the warm-up to the last call: about 7 kB a call."""

PAGE = """<h1>Page</h1><input aria-label=Note><button onclick="add()">Add</button><ul id=list></ul><script>
    async function add() {
      const text = await (await fetch('/item?' + Math.random())).text();
      console.log('added', {text});
      list.innerHTML = `<li><a href=#${Math.random()}>${Math.random()}</a>`;
    }</script>"""


@pytest.mark.timeout(900)
async def test_2000_tool_calls_leave_the_servers_memory_flat(folder, home, site):
    site.fallback = lambda request: "item" if request.path == "/item" else PAGE
    async with serving(folder, home) as bu:
        [server] = processes_in(folder)
        sizes = {}
        for done in range(20, CALLS + 1, 20):
            page = await bu.navigate(url=f"{site.url}/pages/{done}")
            await bu.type(target=ref(page, 'textbox "Note"'), text=f"note {done}")
            for target in (ref(page, 'button "Add"'), "button"):
                await bu.click(target=target)
                await bu.snapshot()
                await bu.snapshot(search="Add")
                await bu.get_html()
                await bu.tabs()
                await bu.logs(kind="network", limit=5)
                await bu.logs(kind="console", limit=5)
                await bu.fails("click", target="@e999999")
                await bu.list_runs()
            sizes[done] = server.memory_info().rss
    assert sizes[CALLS] - sizes[WARM_UP] < MOST_GROWTH
