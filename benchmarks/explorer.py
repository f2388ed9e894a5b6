"""The explorer's speed on Django's admin, against a bare loop and with several workers."""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from playwright.async_api import Page, async_playwright

from benchmarks.apps.catalog.app import PASSWORD, USER
from benchmarks.apps.catalog.django import Django
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.serve import served
from benchmarks.serving import chromium
from brow_use.browser.launch import Options, has_display
from brow_use.browser.switches import switches
from brow_use.drive.driver import Driver
from brow_use.explore.crawler import Budget
from brow_use.explore.exploration import ExplorationPlan, explore
from brow_use.extract.extraction import extract
from brow_use.workspace.paths import Workspace

ROUNDS = 3
_PORT = 8210


@dataclass(frozen=True)
class Measured:
    seconds: float
    urls: list[str]
    """One for each screen."""
    steps: int


def run() -> list[str]:
    app = Django(_PORT)
    ensure_installed(app)
    with served(app) as folder:
        url, ours, bare = app.origin + app.path, [], []
        for _ in range(ROUNDS):
            ours.append(measure(url, USER, PASSWORD))
            bare.append(asyncio.run(_bare_loop(url, ours[0].urls)))
        middle = sorted(ours, key=lambda found: found.seconds)[ROUNDS // 2]
        (folder / "delay").write_text("0.3")
        one, four = (measure(url, USER, PASSWORD, workers) for workers in (1, 4))
        bare_one, bare_four = (asyncio.run(_bare_loop(url, ours[0].urls, tabs)) for tabs in (1, 4))
    each, baseline = middle.seconds / len(middle.urls), statistics.median(bare) / len(middle.urls)
    same = "the same screens" if one.urls == four.urls else "OTHER SCREENS"
    return [
        "| On Django | Measured | Ratio | Target |",
        "|---|---|---|---|",
        f"| a recorded run against a bare loop, ms for each screen | {each * 1000:.0f} against {baseline * 1000:.0f} "
        f"| {each / baseline:.2f} | at most 1.5 |",
        f"| one worker against four, 300 ms added, s | {one.seconds:.1f} against {four.seconds:.1f}, {same} "
        f"| {one.seconds / four.seconds:.2f} | near the next |",
        f"| the bare loop in one tab against four, likewise, s | {bare_one:.1f} against {bare_four:.1f} "
        f"| {bare_one / bare_four:.2f} | |",
    ]


def measure(url: str, username: str, password: str, workers: int = 1) -> Measured:
    """From before the browser starts until it is closed and the trace is packed."""

    async def walk(workspace: Workspace) -> tuple[str, int]:
        driver = Driver(workspace, Options(headless=True))
        try:
            plan = ExplorationPlan(url, username, budget=Budget(max_steps=58, workers=workers))
            explored = await explore(driver, plan, lambda *_: None, last=True)
            return explored.run.session_id, driver.recorder.step_count if driver.recorder else 0
        finally:
            await driver.close()

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, BROW_USE_HOME=f"{folder}/home", BROW_USE_SECRET_PASSWORD=password),
    ):
        workspace, began = Workspace(Path(folder)), time.perf_counter()
        session_id, steps = asyncio.run(walk(workspace))
        seconds = time.perf_counter() - began
        return Measured(seconds, [screen.url for screen in extract(workspace, session_id).screens], steps)


async def _bare_loop(url: str, screens: list[str], tabs: int = 1) -> float:
    """Load, aria snapshot and screenshot of each screen, with the same switches, start, sign-in and end."""
    executable, began, waiting = chromium(), time.perf_counter(), iter(screens)

    async def capture(page: Page, addresses: Iterable[str]) -> None:
        for address in addresses:
            await page.goto(address)
            await page.aria_snapshot()
            await page.screenshot(type="jpeg", quality=75)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable, args=switches(has_display=has_display()))
        context = await browser.new_context(viewport={"width": 1280, "height": 800})
        first = await context.new_page()
        await capture(first, [next(waiting)])
        await first.fill("[name=username]", USER)
        await first.fill("[name=password]", PASSWORD)
        await first.click("[type=submit]")
        await first.wait_for_url(url)
        pages = [first, *[await context.new_page() for _ in range(tabs - 1)]]
        await asyncio.gather(*(capture(page, waiting) for page in pages))
        await browser.close()
    return time.perf_counter() - began
