"""Starts a browser of our own, or reaches one that runs elsewhere."""

import os
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import Browser, BrowserContext, Error, Playwright

from brow_use.browser.executable import find_browser
from brow_use.browser.profiles import Profile
from brow_use.browser.switches import switches
from brow_use.model.address import origin_of
from brow_use.model.app import App, BrowserSettings
from brow_use.model.errors import BrowserError, UsageError
from brow_use.workspace import settings
from brow_use.workspace.files import parse_json
from brow_use.workspace.secrets import reveal

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    profile: str | None = None
    storage_state: Path | None = None
    headless: bool | None = None
    """If this is None, BROW_USE_HEADLESS decides, and then `prefers_window`."""
    prefers_window: bool = False
    session: bool = False
    """Work in the user's own Chrome, through the extension."""
    shows_scrollbars: bool = False
    """Draw them without a window too, so that screenshots are like those that a person's window gave."""
    app: App | None = field(default=None, compare=False)

    def shows_window(self) -> bool:
        headless = settings.headless() if self.headless is None else self.headless
        return self.prefers_window and has_display() if headless is None else not headless

    def is_unseen(self) -> bool:
        """Tells whether brow-use launches the browser itself, with no window."""
        return not (self.session or settings.cdp_endpoint() or self.shows_window())


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def first_line(error: Error) -> str:
    """Returns Playwright's message without the name of the call and its log."""
    line = error.message.strip().partition("\n")[0]
    head, colon, rest = line.partition(": ")
    return (rest if colon and "." in head and " " not in head else line).removeprefix("Error: ")


async def open_context(playwright: Playwright, options: Options, scratch: Path, data: Path | None) -> BrowserContext:
    """Launches or connects to a browser, and returns its context. `data` is a profile's folder."""
    per_context = context_options(options.app)
    state = _read_state(options.storage_state) if options.storage_state else None
    if endpoint := settings.cdp_endpoint():
        if data:
            raise UsageError("A profile needs a browser on this machine. Unset BROW_USE_CDP_ENDPOINT, or use none.")
        try:
            remote = await playwright.chromium.connect_over_cdp(endpoint, artifacts_dir=scratch, timeout=20_000)
        except Error as error:
            cause = first_line(error).replace(endpoint, "it")
            raise BrowserError(
                f"No browser answers at BROW_USE_CDP_ENDPOINT ({cause}). Start it, or unset that."
            ) from None
        return await remote.new_context(**per_context, storage_state=state)

    if options.shows_window() and not has_display():
        raise BrowserError("There is no display to show a browser on. Run it headless, or set DISPLAY.")
    executable = find_browser(playwright.chromium.executable_path)
    launch: dict[str, Any] = {
        **_command(executable),
        "headless": not options.shows_window(),
        "ignore_default_args": ["--hide-scrollbars"] if options.shows_scrollbars else None,
        "artifacts_dir": scratch,
        # We end a run properly on these signals, and need the browser for that.
        "handle_sigint": False,
        "handle_sigterm": False,
    }
    if proxy := per_context.pop("proxy", None):
        launch["proxy"] = proxy
    chromium = playwright.chromium
    if data is None:
        browser = await _sandboxed(executable, lambda on: chromium.launch(**launch, chromium_sandbox=on))
        return await browser.new_context(**per_context, storage_state=state)
    context = await _sandboxed(
        executable, lambda on: chromium.launch_persistent_context(data, **launch, **per_context, chromium_sandbox=on)
    )
    if state:
        await context.set_storage_state(state)
    return context


async def launch_unseen(playwright: Playwright) -> Browser:
    """Launches a browser for work of our own, such as printing, whatever browser the user has chosen for apps."""
    executable = find_browser(playwright.chromium.executable_path)
    return await _sandboxed(
        executable, lambda on: playwright.chromium.launch(**_command(executable), chromium_sandbox=on)
    )


def _command(executable: str) -> dict[str, Any]:
    return {
        "executable_path": executable,
        "args": switches(has_display=has_display()),
        "env": {name: value for name, value in os.environ.items() if not name.startswith("BROW_USE_SECRET_")},
    }


async def restore_cookies(context: BrowserContext, profile: Profile) -> None:
    if cookies := profile.cookies():
        await context.add_cookies(cookies)


async def _sandboxed(executable: str, start: Callable[[bool], Awaitable[T]]) -> T:
    """Starts the browser with Chromium's sandbox, except as root and where the sandbox cannot start."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    try:
        try:
            return await start(not is_root)
        except Error as error:
            if is_root or "sandbox" not in error.message.lower():
                raise
            return await start(False)
    except Error as error:
        raise BrowserError(
            f"The browser {executable} did not start ({first_line(error)}). "
            "Set BROW_USE_BROWSER to a working Chrome, Chromium or Edge."
        ) from None


def context_options(app: App | None) -> dict[str, Any]:
    chosen = app.browser if app else BrowserSettings()
    options: dict[str, Any] = {
        "viewport": chosen.viewport.model_dump(),
        "locale": chosen.locale,
        "ignore_https_errors": chosen.ignore_https_errors,
    }
    if chosen.proxy:
        scheme, separator, rest = chosen.proxy.rpartition("://")
        credentials, _, host = rest.rpartition("@")
        username, _, password = credentials.partition(":")
        options["proxy"] = {"server": scheme + separator + host}
        if username:
            options["proxy"] |= {"username": reveal(username), "password": reveal(password)}
    if app and chosen.basic_auth:
        username, password = reveal(chosen.basic_auth.username), reveal(chosen.basic_auth.password)
        options["http_credentials"] = {"username": username, "password": password, "origin": origin_of(app.url)}
    return options


def _read_state(path: Path) -> Any:
    remedy = "Make one with `brow-use login --save-state FILE`."
    try:
        state = parse_json(path.read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot read the storage state {path}: {error.strerror}. {remedy}") from None
    except ValueError as error:
        raise UsageError(f"{path} is not a Playwright storage state: {error}. {remedy}") from None
    if not isinstance(state, dict) or not {"cookies", "origins"} & state.keys():
        raise UsageError(f"{path} is not a Playwright storage state. {remedy}")
    return state
