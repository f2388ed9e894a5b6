"""The explorer's coverage and speed, on the sample app and on Django's admin."""

import asyncio
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from playwright.async_api import Page, async_playwright

from benchmarks.serving import DOWNLOADS, chromium
from brow_use import sample_app
from brow_use.browser.launch import Options, has_display
from brow_use.browser.switches import switches
from brow_use.drive.driver import Driver
from brow_use.explore.exploration import Plan, explore
from brow_use.explore.walk import Budget
from brow_use.extract.extraction import extract
from brow_use.model.address import local_part
from brow_use.workspace.paths import Workspace
from tests.support.sample_screens import SCREENS

DJANGO = "django==5.2.20"
USERNAME, PASSWORD = "bench", "bench-Pw-4711"
ROUNDS = 3

_MODELS = ("shop/customer", "shop/order", "shop/product", "shop/supplier", "auth/group", "auth/user")
_PATHS = ["", "shop/", "auth/", "password_change/", r"auth/user/\d+/password/"]
_PATHS += [f"{model}/{page}" for model in _MODELS for page in ("", "add/", r"\d+/change/", r"\d+/history/")]
DJANGO_SCREENS = {path: rf"^/admin/{path}(\?.*)?$" for path in _PATHS}


@dataclass(frozen=True)
class Measured:
    seconds: float
    urls: list[str]
    """One for each screen."""
    steps: int

    def coverage(self, kinds: dict[str, str]) -> str:
        addresses = set(map(local_part, self.urls))
        counts = [count for regex in kinds.values() if (count := sum(bool(re.search(regex, a)) for a in addresses))]
        return f"{len(counts)}/{len(kinds)} | {sum(counts) / len(counts):.2f}"


def run() -> list[str]:
    lines = ["| App | Known screens found | URLs for each | Data | Screens | Steps | Seconds |", "|---" * 7 + "|"]

    def row(name: str, found: Measured, kinds: dict[str, str], unchanged: bool) -> None:
        data = "unchanged" if unchanged else "CHANGED"
        lines.append(
            f"| {name} | {found.coverage(kinds)} | {data} | {len(found.urls)} | {found.steps} | {found.seconds:.1f} |"
        )

    with sample_app.SampleApp() as app:
        before = app.digest()
        row("sample app", measure(app.url, sample_app.USERNAME, sample_app.PASSWORD), SCREENS, app.digest() == before)
    with _django() as (url, folder):
        rows, ours, bare = _rows(folder), [], []
        for _ in range(ROUNDS):
            ours.append(measure(url, USERNAME, PASSWORD))
            bare.append(asyncio.run(_bare_loop(url, ours[0].urls)))
        middle = sorted(ours, key=lambda found: found.seconds)[ROUNDS // 2]
        (folder / "delay").write_text("0.3")
        one, four = (measure(url, USERNAME, PASSWORD, workers) for workers in (1, 4))
        bare_one, bare_four = (asyncio.run(_bare_loop(url, ours[0].urls, tabs)) for tabs in (1, 4))
        row("Django", middle, DJANGO_SCREENS, _rows(folder) == rows)
    each, baseline = middle.seconds / len(middle.urls), statistics.median(bare) / len(middle.urls)
    same = "the same screens" if one.urls == four.urls else "OTHER SCREENS"
    return [
        *lines,
        "",
        "| On Django | Measured | Ratio | Target |",
        "|---|---|---|---|",
        f"| a recorded run against a bare loop, ms for each screen | {each * 1000:.0f} against {baseline * 1000:.0f} "
        f"| {each / baseline:.2f} | at most 2 |",
        f"| one worker against four, 300 ms added, s | {one.seconds:.1f} against {four.seconds:.1f}, {same} "
        f"| {one.seconds / four.seconds:.2f} | at least 2.5 |",
        f"| the bare loop in one tab against four, likewise, s | {bare_one:.1f} against {bare_four:.1f} "
        f"| {bare_one / bare_four:.2f} | |",
    ]


def measure(url: str, username: str, password: str, workers: int = 1) -> Measured:
    """From before the browser starts until it is closed and the trace is packed."""

    async def walk(workspace: Workspace) -> tuple[str, int]:
        driver = Driver(workspace, Options(headless=True))
        try:
            plan = Plan(url, username, budget=Budget(max_steps=58, workers=workers))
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
        await first.fill("[name=username]", USERNAME)
        await first.fill("[name=password]", PASSWORD)
        await first.click("[type=submit]")
        await first.wait_for_url(url)
        pages = [first, *[await context.new_page() for _ in range(tabs - 1)]]
        await asyncio.gather(*(capture(page, waiting) for page in pages))
        await browser.close()
    return time.perf_counter() - began


@contextmanager
def _django() -> Iterator[tuple[str, Path]]:
    packages = DOWNLOADS / DJANGO.replace("==", "-")
    if not packages.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", packages, DJANGO], check=True)
        for path in packages.rglob("*"):  # A browser does not cache a file that was changed a moment ago.
            os.utime(path, (0, 1_600_000_000))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, str(Path(__file__).with_name("admin_site.py")), folder]
        env = os.environ | {"PYTHONPATH": str(packages)}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                yield f"http://127.0.0.1:{int(server.stdout.readline())}/admin/", Path(folder)
            finally:
                server.terminate()


def _rows(folder: Path) -> list[str]:
    """All but what signing in changes."""
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        users = database.execute("select username, password, is_active from auth_user").fetchall()
        return [
            repr(users),
            *(line for line in database.iterdump() if not re.search(r'"(django_session|auth_user)"', line)),
        ]
