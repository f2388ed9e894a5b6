"""The measurements. Each takes any server, so that they also serve for ours in session mode."""

import asyncio
import re
import time
from dataclasses import dataclass
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.peers.pages import ANSWER_SECONDS
from benchmarks.peers.servers import Server
from benchmarks.serving import throwaway_home


@dataclass(frozen=True)
class Measured:
    ms: float
    characters: int
    seen: int
    """In how many rounds the reply showed what it should."""


@dataclass(frozen=True)
class Sample:
    ms: float
    reply: str
    seen: bool


def summed_up(samples: list[Sample]) -> Measured:
    return Measured(
        median(s.ms for s in samples), round(median(len(s.reply) for s in samples)), sum(s.seen for s in samples)
    )


async def click_and_read(server: Server, url: str, button: str, rounds: int, *, slow: bool = False) -> Measured:
    """`url` is /small or /table of `serving_pages`. With `slow`, the button is the one that asks the server."""
    snapshot, samples = await server.open(url), []
    ref = server.button(snapshot, button)
    for number in range(1, rounds + 2):
        start = time.perf_counter()
        reply = await server.click(ref)
        ms = (time.perf_counter() - start) * 1000
        samples.append(Sample(ms, reply, f"{'Stock check' if slow else 'Change'} {number} is" in reply))
        if f'button "{button}"' in reply.partition("\n")[2]:  # Some servers number their refs anew.
            ref = server.button(reply, button)
        await asyncio.sleep(ANSWER_SECONDS * 1.5 if slow else 0.05)  # An agent never sends its next call at once.
    return summed_up(samples[1:])  # The first round warms up.


async def open_and_read(server: Server, url: str, elsewhere: str, rounds: int) -> Measured:
    samples = []
    for _ in range(rounds + 1):
        await server.open(elsewhere)
        await asyncio.sleep(0.05)
        start = time.perf_counter()
        reply = await server.open(url)
        samples.append(Sample((time.perf_counter() - start) * 1000, reply, True))
    return summed_up(samples[1:])


@dataclass(frozen=True)
class Audit:
    dropped: list[str]
    text_length: int
    """Of the page's text alone: no snapshot that drops nothing is shorter."""


async def audit(snapshot: str, url: str) -> Audit:
    """Finds what a browser shows at `url` and our snapshot lacks: any word, in its order, and any control's ref."""
    with throwaway_home() as home:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=home / "chromium")
            page = await browser.new_page(viewport={"width": 1280, "height": 800})
            await page.goto(url)
            text = await page.inner_text("body")
            controls = await page.locator("a[href], button, input, select, textarea").filter(visible=True).count()
            await browser.close()
    # Only what the page says counts, not our own words around it.
    said = re.sub(r'\b(?:link|button|searchbox) "|" @e\d+|\s', "", snapshot)
    missing, position = [], 0
    for word in re.findall(r"\w+", text):
        if (found := said.find(word, position)) < 0:
            missing.append(word)
        else:
            position = found + len(word)
    with_refs = len(re.findall(r'\b(?:link|button|searchbox) (?:"(?:[^"\\]|\\.)*" )?(?:\(.*?\) )?@e\d+', snapshot))
    return Audit(missing + ["a control"] * (controls - with_refs), len(" ".join(text.split())))
