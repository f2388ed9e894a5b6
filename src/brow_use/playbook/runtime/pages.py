"""Starts the browser and acts on its pages."""

import argparse
import shutil
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Dialog, Locator, Page, Request, Response, sync_playwright

in_flight: dict[Request, float] = {}
"""Until when each unfinished request is waited for."""
recent_responses: deque[Response] = deque(maxlen=200)
"""The latest pages and data that the browser received."""
answers: list[tuple[bool, str | None]] = []

# `brow-use login --save-state` keeps a copy of sessionStorage in localStorage, since a storage state has none.
_RESTORE_SESSION_STORAGE = """if (window.origin !== "null") {
  const saved = JSON.parse(localStorage.getItem("brow-use.sessionStorage") ?? "{}");
  for (const [name, value] of Object.entries(saved)) sessionStorage.setItem(name, value);
  localStorage.removeItem("brow-use.sessionStorage");
}"""


@contextmanager
def browser_page(options: argparse.Namespace) -> Iterator[Page]:
    def forget(request: Request) -> None:
        in_flight.pop(request, None)

    def remember(response: Response) -> None:
        if response.request in in_flight:  # A request whose body the page never reads does not finish.
            in_flight[response.request] = time.monotonic() + 1
        if response.request.resource_type in ("document", "fetch", "xhr"):
            recent_responses.append(response)

    with sync_playwright() as playwright:
        found = (options.browser, playwright.chromium.executable_path, "chromium", "google-chrome", "microsoft-edge")
        executable = next((path for name in found if name and (path := shutil.which(name))), None)
        with playwright.chromium.launch(executable_path=executable, headless=not options.headed) as browser:
            context = browser.new_context(storage_state=options.storage_state, viewport={"width": 1280, "height": 800})
            context.add_init_script(_RESTORE_SESSION_STORAGE)
            context.on("request", lambda request: in_flight.update({request: time.monotonic() + 10}))
            context.on("requestfinished", forget)
            context.on("requestfailed", forget)
            context.on("response", remember)
            context.on("dialog", answer_dialog)
            yield context.new_page()


def settle(page: Page) -> None:
    """Waits until no request has been under way for a moment. One older than 10 s is taken for a long-poll."""
    quiet, deadline = 0, time.monotonic() + 30
    while quiet < 6 and time.monotonic() < deadline and not page.is_closed():
        page.wait_for_timeout(50)
        page.wait_for_load_state("domcontentloaded")
        quiet = 0 if any(time.monotonic() < until for until in in_flight.values()) else quiet + 1


def go(page: Page, url: str, timeout: float = 30_000) -> None:
    response = page.goto(url, timeout=timeout)
    settle(page)
    if response and response.status >= 400 and not page.locator("input[type=password]").count():
        raise RuntimeError(f"{url.partition('?')[0]} answered with HTTP {response.status}")


def find(page: Page, selector: str, timeout: float) -> Locator:
    """Returns the one element, or the one that is visible, in the page or any of its frames."""
    deadline = time.monotonic() + timeout / 1000
    while True:
        for frame in page.frames:
            if count := (found := frame.locator(selector)).count():
                return found if count == 1 else found.filter(visible=True)
        if time.monotonic() > deadline:
            raise LookupError(f"nothing matches {selector}")
        page.wait_for_timeout(50)


def wait(page: Page, selector: str, state: str, timeout: float) -> None:
    found = page.locator(selector)
    if state not in ("attached", "detached"):
        found = found.filter(visible=True)
    if state == "enabled":
        found = found.and_(page.locator(":not(:disabled):not([aria-disabled=true])"))
    found.first.wait_for(state="detached" if state in ("hidden", "detached") else "attached", timeout=timeout or 1)


def answer_dialog(dialog: Dialog) -> None:
    """Gives the next of `answers`. With none left, it answers as Playwright does by itself."""
    accept, text = answers.pop(0) if answers else (dialog.type == "beforeunload", None)
    if accept:
        dialog.accept(dialog.default_value if text is None else text)
    else:
        dialog.dismiss()


def require_dialog(page: Page, still_to_come: int) -> None:
    settle(page)
    if len(answers) > still_to_come:
        del answers[0]
        raise RuntimeError("no dialog of the browser's has opened")


def choose(page: Page, element: Locator, values: list[str]) -> None:
    if element.evaluate("element => element.localName") == "select":
        element.select_option(values, force=True)
        return
    for value in values:
        element.click()
        page.get_by_role("option", name=value, exact=True).click()


def drag(page: Page, element: Locator, onto: Locator | None, dx: float, dy: float) -> None:
    element.hover()
    page.mouse.down()
    box = (onto or element).bounding_box()
    if box is None:
        raise LookupError("the place to drag to is not visible")
    page.mouse.move(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy, steps=8)
    page.mouse.up()


def upload(page: Page, element: Locator, paths: list[str]) -> None:
    if element.get_attribute("type") == "file":
        element.set_input_files(paths)
        return
    with page.expect_file_chooser() as chooser:
        element.click()
    chooser.value.set_files(paths)


def newest_tab(page: Page) -> Page:
    context = page.context
    tab: Page = context.pages[-1] if len(context.pages) > 1 else context.wait_for_event("page")
    tab.wait_for_load_state()
    return tab
