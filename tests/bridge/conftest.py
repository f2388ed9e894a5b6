from collections.abc import AsyncIterator, Iterator

import pytest
from playwright.async_api import Playwright, async_playwright

from brow_use.bridge.bridge import Bridge
from tests.bridge.driver import Driver, serving
from tests.bridge.site import Site
from tests.support.user_chrome import UserChrome


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="package")
async def playwright() -> AsyncIterator[Playwright]:
    async with async_playwright() as started:
        yield started


@pytest.fixture(scope="package")
async def running_chrome(playwright: Playwright, tmp_path_factory: pytest.TempPathFactory) -> AsyncIterator[UserChrome]:
    with UserChrome(tmp_path_factory.mktemp("chrome"), playwright.chromium.executable_path) as chrome:
        yield chrome


@pytest.fixture
async def chrome(running_chrome: UserChrome, monkeypatch: pytest.MonkeyPatch) -> AsyncIterator[UserChrome]:
    monkeypatch.setenv("BROW_USE_HOME", str(running_chrome.home))
    yield running_chrome
    await running_chrome.reset()


@pytest.fixture
def site() -> Iterator[Site]:
    with Site() as started:
        yield started
        started.shutdown()


@pytest.fixture
async def bridge(chrome: UserChrome) -> AsyncIterator[Bridge]:
    async with serving(Bridge("/projects/shop")) as started:
        yield started


@pytest.fixture
async def driver(site: Site, playwright: Playwright, chrome: UserChrome, bridge: Bridge, tmp_path) -> Driver:
    return await Driver(playwright, chrome, bridge, tmp_path).connect()
