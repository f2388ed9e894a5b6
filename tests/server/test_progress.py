import asyncio
from itertools import pairwise
from types import SimpleNamespace

from mcp import Client

from brow_use.server.dispatcher import Result
from brow_use.server.registry import Reply
from brow_use.server.stdio import build_server
from brow_use.workspace.paths import Workspace


async def test_progress_rises_with_each_notification_although_the_count_of_screens_does_not(folder):
    counts, heard, has_all = [0, 0, 1, 1, 1, 2, 2], [], asyncio.Event()

    async def call(_name, _arguments, progress):
        for count in counts:
            progress(count, 2, "news")
        await has_all.wait()
        return Result(Reply("done"))

    async def hear(done, total, _message):
        heard.append((done, total))
        if len(heard) == len(counts):
            has_all.set()

    async with Client(build_server(SimpleNamespace(tools={}, workspace=Workspace(folder), call=call))) as client:
        await client.call_tool("explore", {}, progress_callback=hear)
    assert [int(done) for done, _ in heard] == counts
    assert all(earlier < later <= total for (earlier, _), (later, total) in pairwise(heard))
