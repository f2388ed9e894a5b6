"""Carries one action through in one tab: check the rules, act, settle, gather what happened."""

import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Error, Position
from playwright.async_api import TimeoutError as PlaywrightTimeout

from brow_use.aria.quoting import quoted
from brow_use.aria.render import label
from brow_use.browser.browser import Browser
from brow_use.browser.downloads import Download
from brow_use.browser.launch import first_line
from brow_use.browser.logs import STATIC_TYPES, Exchange
from brow_use.browser.pictures import blurred_texts, take_staged_picture
from brow_use.browser.reader import AFTER_ACTION, BrowserSignals, Reader, Reading, SettleTimeouts
from brow_use.browser.tab import DialogOpenedError, Tab
from brow_use.drive.outcome import Outcome
from brow_use.drive.rules import AccessLevel, Rules
from brow_use.drive.targets import Element, Finder, Target
from brow_use.model.errors import ActionError, BrowserError, RefusedError, StuckError
from brow_use.model.step import Action, Blocked, Request
from brow_use.policy.addresses import judge_address
from brow_use.policy.choices import judge_answer
from brow_use.policy.masking import Masker
from brow_use.policy.outgoing import Cause
from brow_use.policy.triggers import may_use_socket, trigger_of
from brow_use.policy.verdict import Effect
from brow_use.record.triggers import stored_triggers
from brow_use.workspace.paths import Workspace
from brow_use.workspace.secrets import PLACEHOLDER, reveal

ACT_MS = 4000
_WORK_SECONDS = 120
_DOWNLOAD_SECONDS = 60
_REQUESTS_KEPT = 60


class MissedError(ActionError):
    """The page moved between aiming and pressing, and got no click at all."""


@dataclass
class TabActor:
    browser: Browser
    tab: Tab
    rules: Rules
    masker: Masker
    workspace: Workspace
    detail: bool = False
    """Whether to read all that a run records about each control."""
    guards_scripts: bool = False
    """Whether, in any run, a script may click only harmless controls, and it and `fetch` need a permit to write."""
    wait_seconds: float = 1
    """How long a selector may take to match."""
    before_secret: Callable[[], None] = lambda: None
    before_visit: Callable[[str], Awaitable[None]] | None = None
    """It is called with each URL before that is opened or fetched, and may refuse it."""
    after_download: Callable[[Path], None] = lambda _: None

    def __post_init__(self) -> None:
        self.finder = Finder(self.tab, self.masker, self.wait_seconds)

    async def read(self, since: float | None = None, timeouts: SettleTimeouts = AFTER_ACTION) -> Reading:
        async with self.failing_clearly("Reading the page"):
            reading = await Reader(self.tab, self.masker, detail=self.detail).read(since, timeouts)
            if reading.page and self.detail and self.rules.app and self.rules.app.blur:
                texts = await blurred_texts(self.tab, self.rules.app.blur, reading.page)
                reading.page.private = list(map(self.masker.text, texts))
            return reading

    async def screenshot(self, tab: Tab | None = None, toasts: Sequence[str] | None = ()) -> bytes | None:
        """Returns None where the page gives none: a step is worth keeping without it.

        `toasts` are the texts of the toasts to leave out. None leaves out all.
        """
        with suppress(Error, ActionError, BrowserError, TimeoutError):
            return await take_staged_picture(tab or self.tab, self.rules.app.blur if self.rules.app else (), toasts)
        return None

    async def find(
        self, target: Target, *, pointer: bool = False, at: Position | None = None, bare: bool = False
    ) -> Element:
        self.require_no_dialog()
        async with self.failing_clearly("Finding the target"):
            finding = self.finder.find(target, pointer=pointer, at=at, bare=bare)
            return await self.tab.unless_dialog(finding, self.wait_seconds + 15)

    def require_no_dialog(self) -> None:
        if dialog := self.tab.dialog:
            raise DialogOpenedError(
                f"The {dialog.type} dialog {quoted(dialog.message, 200)} is open. Call handle_dialog first."
            )

    def check_press(self, element: Element, *, turns_page: bool = False) -> None:
        """Begins an action that uses the element as a click does. What `turns_page` may use the page's WebSocket."""
        page_url, control, is_live = self.tab.page.url, element.control, self.tab.is_live and not turns_page
        as_answer = judge_answer(control.name, element.seen.question)
        confirming = control.region == "dialog" or Effect.DESTROY in (as_answer.effect, judge_address(page_url).effect)
        self.rules.begin_action(may_confirm=confirming or bool(element.seen.choices))
        self.rules.check_control(control, page_url, is_live=is_live)
        self.rules.check_answer(control, as_answer)
        if element.seen.submits:
            self.check_choices(element)
        if inner := element.seen.inner:
            inside = control.model_copy(
                update={"role": inner.role, "name": inner.name, "url": inner.url, "hint": inner.hint, "row": None}
            )
            self.rules.check_control(inside, page_url, is_live=is_live)

    def check_choices(self, element: Element) -> None:
        """Checks the choices that the element's form would send. A script may have ticked a box named Delete."""
        for choice in element.seen.choices:
            field = element.control.model_copy(update={"name": "", "label": choice.label, "field_name": ""})
            self.rules.check_choice(field, choice.text)

    def with_secrets(self, text: str, url: str) -> str:
        """Returns the text with its secrets filled in, or refuses if they may not go to that URL."""
        if not PLACEHOLDER.search(text):
            return text
        app = self.rules.app
        if app is None:
            raise RefusedError(
                "A secret goes to the current app only, and there is none. Create the app with `apps` first."
            )
        if not app.trusts(url):
            raise RefusedError(
                f"A secret goes to the origins of the app {app.name} only, and {url[:100]} is not one. "
                "If it belongs to the app, add it to the app's origins or authOrigins."
            )
        return reveal(text)

    async def perform(
        self, action: Action, work: Awaitable[str | None], timeouts: SettleTimeouts = AFTER_ACTION
    ) -> Outcome:
        """Runs `work`, waits for the page to settle and reads it. `work` may return a remark for the reply."""
        outcome, since = Outcome(action, self.tab), time.time()
        try:
            with self.browser.acting(action):
                await self._announce(action)
                async with self.failing_clearly(f"The {action.kind.replace('_', ' ')}"):
                    if note := await self.tab.unless_dialog(work, _WORK_SECONDS):
                        outcome.notes.append(note)
                reading = await self.read(since, timeouts)
            outcome.page, outcome.pending = reading.page, reading.pending
            outcome.notes += _remarks(reading.signs, action) if reading.signs else []
        except DialogOpenedError:
            pass
        except ActionError:
            if not self.tab.page.is_closed() or not self.browser.is_alive or action.kind == "navigate":
                raise
            outcome.notes.append(f"Tab {self.tab.id} closed.")
        finally:
            self.finder.release()
        await self.gather(outcome)
        return outcome

    async def gather(self, outcome: Outcome) -> None:
        """Adds all that the tab did since the last reply."""
        happened, mask = self.tab.take_events(), self.masker
        outcome.dialogs = [mask.text(text) for text in happened.dialogs]
        outcome.console_errors = [mask.text(text) for text in happened.errors]
        outcome.popups = [popup for popup in happened.popups if not popup.is_gone]
        outcome.blocked = self._take_blocked() + [
            Blocked(method="WEBSOCKET", url=mask.url(url)[:2000], reason="is a message that could write")
            for url in happened.held_messages
        ]
        stopped = {blocked.url for blocked in outcome.blocked}
        outcome.requests = stored_requests(happened.exchanges, mask, stopped)
        outcome.exchanges = list(happened.exchanges)
        outcome.triggers = stored_triggers(happened.exchanges, mask) if self.detail else []
        for download in happened.downloads:
            await self._keep(download, outcome)

    @asynccontextmanager
    async def failing_clearly(self, what: str) -> AsyncIterator[None]:
        """Turns Playwright's errors into ours."""
        try:
            yield
        except TimeoutError:
            raise StuckError(f"{what} got no answer from the page. Close its tab if it stays stuck.") from None
        except Error as error:
            if self.tab.cut_off:
                raise BrowserError(self.tab.cut_off) from None
            if not self.browser.is_alive:
                raise BrowserError(
                    "The browser crashed or was closed, so the outcome is unknown. The next call starts it again."
                ) from None
            if self.tab.is_gone:
                raise ActionError(
                    f"Tab {self.tab.id} {'crashed' if self.tab.crashed else 'was closed'}. The next call uses another."
                ) from None
            raise ActionError(self.masker.text(f"{what} failed: {_cause(error)}")) from None

    async def _announce(self, action: Action) -> None:
        """Tells the guards what sets off the requests and the messages that follow."""
        if action.kind == "wait_for":
            return
        self.browser.interceptor.script_requests.is_latest_action = action.kind == "evaluate"
        is_read_only = self.rules.access is AccessLevel.READ_ONLY
        trigger = self.tab.begin(trigger_of(action, self.tab.last_read if is_read_only else None))
        if is_read_only and not self.tab.dialog:
            control = action.control if action.kind == "click" else None
            is_unsure = control is not None and not may_use_socket(control, is_live=self.tab.is_live)
            await self.tab.hold_messages((trigger.cause is Cause.PRESS or is_unsure) and not trigger.at_login)

    def _take_blocked(self) -> list[Blocked]:
        """Takes the blocked requests, except those that another tab is known to have sent."""
        events = [tab.events for tab in self.browser.all_tabs if tab is not self.tab and tab.is_private]
        others = {url for each in events for url in (*each.asked, *(e.url for e in each.exchanges))}
        waiting = self.browser.interceptor.blocked
        taken = [blocked for blocked in waiting if blocked.url not in others]
        for blocked in taken:
            waiting.remove(blocked)
        mask = self.masker.url
        return [b.model_copy(update={"url": mask(b.url)[:2000], "allow": list(map(mask, b.allow))}) for b in taken]

    async def _keep(self, download: Download, outcome: Outcome) -> None:
        name = re.sub(r"[^\w.()\- ]", "_", download.suggested_filename).strip(". ")[-120:] or "download"
        if self.tab.is_private:
            outcome.downloads.append(name)
            with suppress(Error):
                await download.cancel()
            return
        path = free_path(self.workspace.output("downloads", name))
        try:
            await self.tab.unless_dialog(download.save_as(path), _DOWNLOAD_SECONDS)
            outcome.downloads.append(self.workspace.relative(path))
            self.workspace.keep_private_data_out_of_git()
            self.after_download(path)
        except (TimeoutError, DialogOpenedError):
            self.tab.events.downloads.append(download)
            outcome.notes.append(f"The download {name} is still under way.")
        except Error as error:
            outcome.notes.append(f"The download {name} failed: {first_line(error)}")


def stored_requests(exchanges: Iterable[Exchange], masker: Masker, stopped: Container[str] = ()) -> list[Request]:
    """Returns the requests that a step keeps, except those to the `stopped` URLs."""
    return [
        Request(method=e.method, url=url[:2000], resource_type=e.resource_type, status=e.status, failure=e.failure)
        for e in exchanges
        if (e.resource_type not in STATIC_TYPES or (e.status or 0) >= 400) and e.url.startswith("http")
        if (url := masker.url(e.url)) not in stopped
    ][-_REQUESTS_KEPT:]


def free_path(path: Path) -> Path:
    """Returns the path, or a numbered one such as `report (2).csv` if that file exists."""
    number, free = 1, path
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem} ({number})")
    return free


def _remarks(signs: BrowserSignals, action: Action) -> list[str]:
    if signs.missed and action.kind in ("click", "check", "select", "upload"):
        raise MissedError(f"Nothing was clicked: {label(signs.missed)} came under the pointer. Close that first.")
    remarks = []
    if signs.chooser and action.kind != "upload":
        remarks.append("That asks for a file: use upload, with the same target.")
    if field := signs.objection:
        remarks.append(f"The browser objects to {label(field)}: {quoted(field.value or '', 200)}")
    return remarks


def _cause(error: Error) -> str:
    if "not attached to the DOM" in error.message:
        return "the page replaced the element just then. Take a new snapshot."
    if not isinstance(error, PlaywrightTimeout):
        return first_line(error)
    # The call log's last complaint says what Playwright was waiting for.
    complaints = re.findall(
        r"- (.*intercepts pointer events|element is (?:not \w+|outside of the viewport|inert))", error.message
    )
    if complaints and complaints[-1].endswith("events"):
        cover = complaints[-1].removesuffix(" intercepts pointer events")
        return f"it is covered by {quoted(cover, 160)}. Close that first."
    return f"{complaints[-1]}. Take a new snapshot." if complaints else "the page did not answer in time."
