"""A worker runs one crawl task at a time in its own tab, and returns what it saw."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from brow_use.aria.summary import open_dialog
from brow_use.drive import pointer
from brow_use.drive.driver import Driver
from brow_use.drive.outcome import Outcome
from brow_use.explore.banners import way_past
from brow_use.explore.creations import Creations
from brow_use.explore.loading import FIRST_VISIT
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.tasks import CrawlTask, ReplayPath
from brow_use.explore.throttle import Throttle
from brow_use.explore.worker_tab import WorkerTab
from brow_use.identity.unfolding import only_unfolds
from brow_use.model.control import Control
from brow_use.model.errors import (
    ActionError,
    NotFoundError,
    RefusedError,
    StuckError,
    UnreachableError,
    UsageError,
)
from brow_use.model.step import IS_A_FILE, START, Action, PageState, Step
from brow_use.policy.purpose import means_sign_in

_MOST_BANNERS = 2
_REF = re.compile(r"@e\d+ \((.*?)\)(?=[ ,])")


@dataclass
class Visit:
    step: Step
    picture: bytes | None = None


@dataclass
class CrawlContext:
    """What the workers of one run share."""

    driver: Driver
    login: LoginKeeper
    is_new: Callable[[PageState, CrawlTask | None], bool]
    report: Callable[[str], None]
    creations: Creations | None = None
    """The detector of links that create records. It is None where only known links are followed."""
    throttle: Throttle = field(default_factory=Throttle)


class Worker:
    def __init__(self, context: CrawlContext) -> None:
        self._context = context
        self.tab = WorkerTab(context.driver, context.throttle, context.report)
        self._stubborn: set[tuple[str, str]] = set()

    async def run(self, task: CrawlTask, *, picture: bool = False) -> Visit:
        action = Action(kind="navigate" if task.kind == "open" else "click", control=task.control, url=task.url)
        try:
            if task.kind == "open":
                return await self._follow(task, picture)
            return await self.visit(await self._use(task), task, picture=picture)
        except (ActionError, NotFoundError, RefusedError, UsageError) as error:
            self.tab.state, self.tab.is_touched = None, True
            if isinstance(error, StuckError):
                await self.tab.close()
            step = Step(step_id=0, action=action, from_step_id=task.source.step_id, task=task.key)
            step.error = without_refs(str(error))
            step.unreachable = isinstance(error, UnreachableError)
            return Visit(step)

    async def open(self, url: str, link: Control | None = None) -> Outcome:
        """Opens a URL. It waits while the server is busy, signs in again if need be, and dismisses a cookie banner."""
        outcome = await self.tab.load(url, link)
        if outcome.page and self._context.login.is_lost(url, outcome.page):
            outcome = await self._context.login.sign_in_again(self.tab, url, link)
        return await self.without_banner(outcome)

    async def without_banner(self, outcome: Outcome) -> Outcome:
        for _ in range(_MOST_BANNERS):
            page = outcome.page
            button = way_past(page) if page else None
            if page is None or button is None or (stubborn := (page.url, button.id)) in self._stubborn:
                break
            actor, after = await self.tab.actor(), outcome
            with suppress(ActionError, NotFoundError):
                after = await actor.perform(outcome.action, pointer.press(await pointer.pressable(actor, button.ref)))
            if (
                after.page is None
                or after.page.url != page.url
                or any(c.ref == button.ref for c in after.page.controls)
            ):
                # It stays, or it was the very thing that the URL stands for.
                self._stubborn.add(stubborn)
                self.tab.is_touched = True
                outcome = await self.tab.load(page.url, outcome.action.control)
            else:
                outcome.page, outcome.blocked = after.page, outcome.blocked + after.blocked
                if (recorder := self._context.driver.recorder) and button.id not in (
                    b.id for b in recorder.manifest.banners
                ):
                    recorder.manifest.banners.append(button)
        self.tab.state = outcome.page.aria_hash if outcome.page else None
        return outcome

    async def visit(self, outcome: Outcome, task: CrawlTask | None, *, picture: bool = False) -> Visit:
        actor = await self.tab.actor()
        tab, self.tab.state = actor.tab, outcome.page.aria_hash if outcome.page else None
        if outcome.popups:
            popup = outcome.popups[0]
            with suppress(ActionError):
                await popup.until(lambda: popup.page.url != "about:blank", 1)
                page = (await replace(actor, tab=popup).read(0, FIRST_VISIT)).page
                if page and page.url.startswith("http"):
                    outcome.page, tab = page, popup
        step = outcome.as_step(task.source.step_id if task else None)
        step.task = task.key if task else START
        creations = self._context.creations
        if outcome.downloads:
            step.page, step.error = None, IS_A_FILE
        elif outcome.page is None:
            step.error = "did not load in time"
        elif task and creations and (created := creations.check(task.control, outcome)):
            step.page, step.error, step.created = None, "makes a record when it is opened", created
            self._context.report(f"Opening {created.link_url} made the record {created.record_url}.")
        elif task and outcome.blocked and _shows_refusal(outcome.page):
            refused = outcome.blocked[-1]
            step.page, step.error = None, f"shows an error, since {refused.operation or refused.url} was blocked"
            self.tab.state = None
        elif outcome.action.kind == "navigate" and (
            stopped := [b for b in outcome.blocked if outcome.notes and b.method == "GET"]
        ):
            step.page, step.error = None, f"redirects to {stopped[0].url}, which {stopped[0].reason}"
        elif outcome.action.kind == "navigate" and outcome.notes:
            step.page, step.error = None, "opens no page"
        if creations:
            creations.note(outcome.page)
        wanted = step.page and (picture or self._context.is_new(step.page, task))
        shot = await actor.screenshot(tab, toasts=None) if wanted else None
        for popup in outcome.popups:
            await actor.browser.close_tab(popup)
        return Visit(step, shot)

    async def _follow(self, task: CrawlTask, picture: bool) -> Visit:
        outcome = await self.open(task.url, task.control)
        visit = await self.visit(outcome, task, picture=picture)
        self.tab.is_touched = self.tab.is_touched or only_unfolds(visit.step, task.source.url)
        if outcome.page and outcome.page.status == 404 and not task.hidden:
            # A single-page app may route a link that its server does not know, and a script may complete its URL.
            with suppress(ActionError, NotFoundError, RefusedError):
                clicked = await self._use(task)
                if clicked.page and clicked.page.status != 404 and clicked.page.url != task.source.url:
                    visit = await self.visit(clicked, task, picture=picture)
                    visit.step.addressable = clicked.page.url != outcome.page.url
        return visit

    async def _use(self, task: CrawlTask) -> Outcome:
        source = task.source
        if self.tab.state == source.state and (await self.tab.actor()).tab.page.url == source.url:
            with suppress(NotFoundError):
                return await self._do(task)
        for way in source.ways[:-1]:
            with suppress(ActionError, NotFoundError):
                await self._go(way)
                return await self._do(task)
        await self._go(source.ways[-1])
        return await self._do(task)

    async def _go(self, way: ReplayPath) -> None:
        await self.open(way.url)
        for action in way.actions:
            await self.tab.act(action)

    async def _do(self, task: CrawlTask) -> Outcome:
        action = task.action or Action(kind="click", control=task.control)
        outcome = await self.tab.act(action)
        if (
            outcome.page
            and self._context.login.is_lost(task.url, outcome.page)
            and not means_sign_in(task.control.name)
        ):
            await self._context.login.sign_in_again(self.tab, task.source.ways[0].url, None)
            await self._go(task.source.ways[-1])
            outcome = await self.tab.act(action)
        # The map must name the control as the screen has it, not as a later visit numbered it.
        outcome.action.control = task.control
        return outcome


def without_refs(message: str) -> str:
    """Turns `@e12 (button "Save")` into `button "Save"`, for a reader who has no snapshot."""
    return _REF.sub(r"\1", message)


def _shows_refusal(page: PageState) -> bool:
    """Tells whether a dialog reports the status with which the guard refuses a request."""
    dialog = open_dialog(page.tree)
    return dialog is not None and bool(re.search(r"\b400\b|Bad Request", dialog.text()))
