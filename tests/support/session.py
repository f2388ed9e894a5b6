"""The real server in session mode, beside the user's Chrome."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.tools import serving
from tests.support.user_chrome import UserChrome


@asynccontextmanager
async def users_chrome(folder):
    async with async_playwright() as playwright:
        bundled = playwright.chromium.executable_path
    with UserChrome(folder, bundled) as chrome:
        await chrome.tabs()  # The extension has started.
        yield chrome


@asynccontextmanager
async def in_session(cwd, chrome, **env):
    async with serving(cwd, chrome.home, **env) as tools:
        await tools.set_mode(mode="session")
        yield tools


async def number_of(tools, url):
    """Under which `tabs` lists the last tab at this address."""
    listing = await tools.tabs()
    found = re.findall(rf"^[* ] (\d+): .* — {re.escape(url)}(?: \(.*\))?$", listing, re.MULTILINE)
    assert found, f"{url} is not in:\n{listing}"
    return int(found[-1])


async def pin(tools, chrome, url):
    """The user opens a tab in the background and picks it. Gives Chrome's id for it, and ours."""
    tab_id = await chrome.open_tab(url, active=False)
    number = await number_of(tools, url)
    await tools.tabs(action="select", id=number)
    return tab_id, number
