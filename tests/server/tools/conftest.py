"""One server and one browser for all tool tests of a worker: starting them for each test would take minutes.

Each test runs in both modes. In session mode it works in a pinned tab, in the background of a Chromium that has the
real extension and that Playwright did not launch.
"""

import re
import shutil
from contextlib import nullcontext

import pytest

from tests.support.session import in_session, pin, users_chrome
from tests.support.site import Site
from tests.support.tools import serving

SECRETS = {"BROW_USE_SECRET_PASSWORD": "tr0ub4dor&3-horse", "BROW_USE_SECRET_WEAK": "admin"}


@pytest.fixture(scope="package", params=["playwright", pytest.param("session", marks=pytest.mark.slow)])
def mode(request):
    return request.param


@pytest.fixture(scope="package")
async def chrome(mode, tmp_path_factory):
    """The user's, in session mode."""
    async with users_chrome(tmp_path_factory.mktemp("chrome")) if mode == "session" else nullcontext() as started:
        yield started


@pytest.fixture(scope="package")
async def long_lived_server(chrome, tmp_path_factory):
    base = tmp_path_factory.mktemp("tools").resolve()
    (base / "project").mkdir()
    project = base / "project"
    server = in_session(project, chrome, **SECRETS) if chrome else serving(project, base / "home", **SECRETS)
    async with server as started:
        started.pinned = None
        yield started


@pytest.fixture
async def tools(long_lived_server, chrome, site):
    """The server with one blank tab, empty logs, no run and an empty workspace. Cookies stay: name yours apart."""
    if chrome and not re.search(rf"^\* {long_lived_server.pinned}: ", await long_lived_server.tabs(), re.MULTILINE):
        await _pin_afresh(long_lived_server, chrome)
    yield long_lived_server
    await _reset(long_lived_server)


@pytest.fixture
def show(tools, site):
    """`await show(body)` serves a page, opens it and gives its snapshot."""

    async def opened(body, path="/", **arguments):
        return await tools.navigate(url=site.page(body, path), **arguments)

    return opened


async def _pin_afresh(tools, chrome):
    await chrome.reset()
    with Site() as start:
        _, tools.pinned = await pin(tools, chrome, start.page("Start"))
        await _reset(tools)


async def _reset(tools):
    # These two fail where there is nothing to end.
    await tools.client.call_tool("handle_dialog", {"accept": False})
    await tools.client.call_tool("record_run", {})
    for number in re.findall(r"^  (\d+): (?!.*not pinned)", await tools.tabs(), re.MULTILINE):
        await tools.tabs(action="close", id=int(number))
    await tools.navigate(url="about:blank")
    for kind in ("console", "network", "websocket", "actions"):
        await tools.logs(kind=kind, clear=True, limit=1)
    for entry in tools.cwd.iterdir():
        shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
