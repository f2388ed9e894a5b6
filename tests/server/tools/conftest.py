"""One server and one browser for all tool tests of a worker: starting them for each test would take minutes."""

import re
import shutil

import pytest

from tests.support.tools import serving

SECRETS = {"BROW_USE_SECRET_PASSWORD": "tr0ub4dor&3-horse", "BROW_USE_SECRET_WEAK": "admin"}


@pytest.fixture(scope="session")
async def long_lived_server(tmp_path_factory):
    base = tmp_path_factory.mktemp("tools").resolve()
    (base / "project").mkdir()
    async with serving(base / "project", base / "home", **SECRETS) as started:
        yield started


@pytest.fixture
async def tools(long_lived_server, site):
    """The server with one blank tab, empty logs, no run and an empty workspace. Cookies stay: name yours apart."""
    yield long_lived_server
    await _reset(long_lived_server)


@pytest.fixture
def show(tools, site):
    """`await show(body)` serves a page, opens it and gives its snapshot."""

    async def opened(body, path="/", **arguments):
        return await tools.navigate(url=site.page(body, path), **arguments)

    return opened


async def _reset(tools):
    # These two fail where there is nothing to end.
    await tools.client.call_tool("handle_dialog", {"accept": False})
    await tools.client.call_tool("record_run", {})
    for number in re.findall(r"^  (\d+): ", await tools.tabs(), re.MULTILINE):
        await tools.tabs(action="close", id=int(number))
    await tools.navigate(url="about:blank")
    for kind in ("console", "network", "websocket", "actions"):
        await tools.logs(kind=kind, clear=True, limit=1)
    for entry in tools.cwd.iterdir():
        shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
