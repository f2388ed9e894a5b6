"""The real Claude Code CLI against a scripted model: this proves the wiring, not what a model would decide."""

import asyncio

import pytest

from tests.demonstration.person import remote_browser
from tests.support.claude import bu, run_claude


@pytest.mark.slow
async def test_record(site, folder, tmp_path, cli):
    site["/help"] = "<h1>Help</h1>"
    url, loop = site.page("<h1>Home</h1><a href=/help>Help</a>"), asyncio.get_running_loop()
    async with remote_browser(tmp_path / "profile") as (endpoint, person_at):

        async def show_the_task():
            person = await person_at(site.url)
            await person.click("text=Help")
            await person.see("h1:text('Help')")

        def once_they_are_done(_):
            asyncio.run_coroutine_threadsafe(show_the_task(), loop).result()
            return bu("record_run")

        start = [bu("apps", action="create", url=url), bu("start_run", command="record", intent="Get help")]
        script, env = [*start, once_they_are_done, "Done."], {"BROW_USE_CDP_ENDPOINT": endpoint}
        run = await asyncio.to_thread(run_claude, f"/bu:record Get help {url}", script, folder, env)

    assert run.denials == []
    assert "2. Select Help\nPlaybook: output/playbook/get-help.yaml" in run.tool_results[-1].text
    cli("replay", "get-help")
    assert len(site.hits("/help")) == 2
