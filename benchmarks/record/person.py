"""A person at a real window: the mouse and the keys are xdotool's. DevTools serves only as their eyes."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Locator, Page

from benchmarks.apps.catalog.app import PASSWORD, USER

GLANCE_SECONDS = 0.5
"""How long they look at the page before each action."""
_PRESS_SECONDS = 0.07
_KEY_MS = 45
_FIND_SECONDS = 20
_NOTE_OFFSET = """() => addEventListener("mousemove", (e) => {
    globalThis.offset = [e.screenX - e.clientX, e.screenY - e.clientY] }, {capture: true, once: true})"""


class PersonError(Exception):
    """The task's own script is wrong, which says nothing about the recorder."""


@contextmanager
def display() -> Iterator[str]:
    """Gives the name of an X display of our own."""
    read, write = os.pipe()
    argv = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1400x1050x24", "-nolisten", "tcp"]
    with subprocess.Popen(argv, pass_fds=[write], stderr=subprocess.DEVNULL) as server, os.fdopen(read) as told:
        os.close(write)
        try:
            yield f":{told.readline().strip()}"
        finally:
            server.terminate()


class Person:
    def __init__(self, browser: Browser, screen: str, origin: str, files: Path) -> None:
        self._browser, self._env, self._origin, self._files = browser, os.environ | {"DISPLAY": screen}, origin, files
        self._offsets: dict[Page, tuple[float, float]] = {}
        self._at = (700.0, 20.0)
        self._dialogs = 0
        for context in browser.contexts:  # Or Playwright would answer them.
            context.on("dialog", self._note_dialog)

    @property
    def page(self) -> Page:
        return [p for context in self._browser.contexts for p in context.pages if p.url.startswith(self._origin)][-1]

    def sign_in(self, name_field: str) -> None:
        self.type(name_field, USER)
        self.click("[type=password]")
        self.write(PASSWORD)
        self.key("Return", glances=False)

    def hover(self, selector: str) -> None:
        for _ in range(40):
            target = self._find(selector)
            page, box = target.page, target.bounding_box()
            if box is None:
                continue
            left, top = self._offset(page)
            x, y, height = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, page.evaluate("innerHeight")
            if 0 < y < height and (self._is_on_top(target) or 150 < y < height - 150 or not self._can_scroll(page, y)):
                self._move(left + x, top + y)
                if target.bounding_box() == box:
                    return
                continue
            self._move(left + min(max(x, 300), 900), top + height / 2)
            self._xdo("click", "--repeat", 2, "--delay", 40, 5 if y > height / 2 else 4)
            self.pause(0.3)
        raise PersonError(f"{selector} does not come into view.")

    def click(self, selector: str) -> None:
        self.hover(selector)
        self._xdo("sleep", 0.1, "mousedown", 1, "sleep", _PRESS_SECONDS, "mouseup", 1)

    def type(self, selector: str, text: str) -> None:
        """Replaces the field's text."""
        self.click(selector)
        self.key("ctrl+a", glances=False)
        self.write(text)

    def write(self, text: str) -> None:
        self._xdo("sleep", 0.15, "type", "--delay", _KEY_MS, text)

    def choose(self, selector: str, label: str) -> None:
        """Opens a native select, and types the option's first letters."""
        self.click(selector)
        self.pause()
        self.write(label)
        self.key("Return")

    def key(self, *keys: str, glances: bool = True) -> None:
        self.pause(GLANCE_SECONDS if glances else 0.1)
        self._xdo("key", "--delay", 80, *keys)

    def confirm(self) -> None:
        """Says yes in the browser's own dialog."""
        self._until(lambda: self._dialogs, "No dialog opens.")
        self._dialogs = 0
        self.pause(1)
        self.key("Return")

    def upload(self, selector: str, name: str) -> None:
        self.click(selector)
        window = self._until(
            lambda: self._xdo("search", "--onlyvisible", "--name", "^Open Files?$"), "No chooser opens."
        )
        self.pause(1.5)
        self._xdo("windowfocus", "--sync", window.split()[-1], "key", "ctrl+l")
        self.write(str(self._files / name))
        self.pause(1)
        self.key("alt+o")  # Chromium makes Enter cancel.
        self.pause(1)
        self._offsets.clear()

    def see(self, selector: str) -> None:
        self._find(selector)

    def pause(self, seconds: float = GLANCE_SECONDS) -> None:
        with suppress(Error, IndexError):
            self.page.wait_for_timeout(seconds * 1000)
            return
        time.sleep(seconds)

    def _note_dialog(self, _: object) -> None:
        self._dialogs += 1

    def _find(self, selector: str) -> Locator:
        def found() -> Locator | None:
            self.pause(0.1)
            with suppress(Error, IndexError):
                target = self.page.locator(selector).filter(visible=True).first
                if target.count() and self.page.evaluate("document.readyState") == "complete":
                    self.pause()
                    return target if target.count() else None
            return None

        return self._until(found, f"Nothing shows {selector}.")

    def _until(self, condition, complaint: str):
        deadline = time.monotonic() + _FIND_SECONDS
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise PersonError(complaint)
            self.pause(0.1)
        return value

    def _offset(self, page: Page) -> tuple[float, float]:
        """Finds where the page lies on the screen. With no window manager, its window must be given the keys too."""
        if page not in self._offsets:
            session = page.context.new_cdp_session(page)
            bounds = session.send("Browser.getWindowForTarget")["bounds"]
            session.detach()
            page.evaluate(_NOTE_OFFSET)
            x, y = bounds["left"] + bounds["width"] - 40, bounds["top"] + 220

            def noted() -> list[float] | None:
                self._xdo("mousemove", x, y, "sleep", 0.05, "mousemove", x - 2, y)
                return page.evaluate("globalThis.offset")

            self._offsets, self._at = {page: tuple(self._until(noted, "The window takes no mouse."))}, (x, y)
            page.evaluate("delete globalThis.offset")
            self._xdo("windowfocus", self._xdo("getmouselocation").rpartition(":")[2])
        return self._offsets[page]

    def _move(self, x: float, y: float) -> None:
        """Goes sideways, then up or down, as one does to stay within a menu."""
        (x0, y0), words = self._at, []
        for at in [((x0 + x) / 2, y0), (x, y0), (x, (y0 + y) / 2), (x, y)]:
            words += ["mousemove", round(at[0]), round(at[1]), "sleep", 0.03]
        self._xdo(*words)
        self._at = x, y

    def _xdo(self, *words: object) -> str:
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self._env, capture_output=True, text=True
        ).stdout.strip()

    @staticmethod
    def _is_on_top(target: Locator) -> bool:
        return target.evaluate(
            """(element) => { const {x, y, width, height} = element.getBoundingClientRect();
            return element.parentElement.contains(document.elementFromPoint(x + width / 2, y + height / 2)) }"""
        )

    @staticmethod
    def _can_scroll(page: Page, y: float) -> bool:
        return y > 300 or page.evaluate("scrollY > 0")
