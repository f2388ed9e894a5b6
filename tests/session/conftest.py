"""One Chrome of the user's and one server for the tests of session mode that leave both running."""

import shutil

import pytest

from tests.support.session import in_session, users_chrome
from tests.support.shell import Shell


@pytest.fixture(scope="package")
async def running_chrome(tmp_path_factory):
    async with users_chrome(tmp_path_factory.mktemp("chrome")) as started:
        yield started


@pytest.fixture
async def chrome(running_chrome):
    yield running_chrome
    await running_chrome.reset()


@pytest.fixture(scope="package")
async def running_server(running_chrome, tmp_path_factory):
    async with in_session(tmp_path_factory.mktemp("project").resolve(), running_chrome) as started:
        yield started


@pytest.fixture
async def tools(running_server, chrome, site):
    """In session mode, with no tab pinned."""
    await running_server.set_mode(mode="session")
    yield running_server
    await running_server.client.call_tool("record_run", {})  # Fails where none is open.
    await running_server.set_mode(mode="playwright")
    for entry in running_server.cwd.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


@pytest.fixture
def cli(folder, chrome):
    return Shell(folder, chrome.home)
