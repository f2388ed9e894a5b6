"""Calls the real server's tools over stdio."""

import re
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from tests.support.shell import COMMAND, environment


class Tools:
    """`await bu.click(target="@e1")` gives the reply's text, and fails the test on an error."""

    def __init__(self, client, cwd, home):
        self.client, self.cwd, self.home = client, cwd, home

    def __getattr__(self, tool):
        async def call(**arguments):
            result = await self.client.call_tool(tool, arguments)
            assert not result.is_error, result.content[0].text
            return result.content[0].text

        return call

    async def fails(self, tool, **arguments):
        """The text of the error that the call must give."""
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


@asynccontextmanager
async def serving(cwd, home, **env):
    parameters = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "serve"], cwd=cwd, env=environment(home, **env)
    )
    async with Client(parameters) as client:
        yield Tools(client, cwd, home)


def ref(reply, what, nth=0):
    """The ref that follows `what`, such as 'button "Save"', in a reply."""
    found = re.findall(re.escape(what) + r"(?: \([^)]*\))? (@e\d+)", reply)
    assert len(found) > nth, f"{what} is not in:\n{reply}"
    return found[nth]
