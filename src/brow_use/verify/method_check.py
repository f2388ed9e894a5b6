"""Runs the methods of one screen, and checks that each lands on the class that it returns."""

import asyncio
import time

from playwright.async_api import Error, Locator

from brow_use.browser.launch import first_line
from brow_use.drive.actions import Click, Hover, LiveAction, perform
from brow_use.drive.outcome import Outcome
from brow_use.drive.targets import Element
from brow_use.drive.watching import is_loading
from brow_use.explore.loading import LATE_SECONDS
from brow_use.generate.code.chain import NAME, Chain
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.identity.urls import without_anchor
from brow_use.model.address import local_part
from brow_use.model.appmap import Screen
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, UnreachableError, UsageError
from brow_use.model.step import PageState
from brow_use.verify import repair
from brow_use.verify.checks import UnknownError, resolved
from brow_use.verify.landing import Landing
from brow_use.verify.methods import MethodCheck, MethodStep
from brow_use.verify.visitor import Visitor, first_sentence

_LOADING_SECONDS = 15

Landings = dict[str | tuple[str, tuple[Chain, ...]], tuple[Landing, bool]]
"""Where a click led and whether in a new tab, by its link's URL, or else by its screen and its locators."""


class CannotRunError(Exception):
    """The method cannot be run here, through no fault of its own."""


class MethodRunner:
    def __init__(
        self, visitor: Visitor, plan: PageObjectPlan, records: Records, screen: Screen, landings: Landings
    ) -> None:
        self._visitor, self._records, self._screen, self._landings = visitor, records, screen, landings
        self._recognizer = visitor.app.recognizer
        self._samples = {part.key: part.sample for part in plan.parts[screen.id]}

    async def run(self, checks: list[MethodCheck]) -> None:
        """Runs the methods. The tab must show the screen, unless it has been used since it was opened."""
        for check in checks:
            check.screen_id = self._screen.id
            try:
                self._judge(check, *await self._landing_of(check))
            except UnreachableError:
                raise
            except (CannotRunError, UnknownError) as error:
                check.settle("unchecked", str(error))
            except RefusedError:
                check.settle("unchecked", "it could change something")
            except (ActionError, NotFoundError, UsageError, Error) as error:
                cause = first_line(error) if isinstance(error, Error) else first_sentence(error)
                check.settle("failed", f"cannot be run on {self._screen.name}: {cause}")

    def _judge(self, check: MethodCheck, landing: Landing, in_new_tab: bool) -> None:
        if not self._recognizer.shows(landing, check.target):
            other = self._recognizer.likeliest(landing)
            if other and other.is_login and self._screen.is_login:
                return check.settle("unchecked", "it is run signed out, and the page that it leads to needs the login")
            if other and self._is_remembered_view(landing, check.target, other):
                return check.settle("unchecked", "the app keeps the tab or the view that was chosen earlier")
            what = f"HTTP {landing.status}" if landing.status >= 400 else other.name if other else "an unknown screen"
            check.settle("failed", f"returns {check.returns}, but leads to {what} ({local_part(landing.url)[:120]})")
        elif in_new_tab != check.opens_tab:
            check.settle("failed", "opens a new tab, and stays in the old" if in_new_tab else "opens no new tab")
        else:
            check.settle("passed")
        return None

    def _is_remembered_view(self, landing: Landing, target: Screen, shown: Screen) -> bool:
        """Tells whether the target shows with a tab or a view, such as `?view=list`, that was chosen earlier."""
        if shown.kind == "tab" and shown.parent_id == target.id:
            return self._screen.kind == "tab" and landing.url != self._visitor.app.addresses.now(self._screen.url)
        is_variant = shown.url.startswith(f"{target.url}?") and not target.route and not shown.route
        return is_variant and landing.url == self._visitor.app.addresses.now(target.url)

    async def _landing_of(self, check: MethodCheck) -> tuple[Landing, bool]:
        way = self._screen.id, tuple(_chain(check, step, self._sample(check)) for step in check.steps)
        if way in self._landings:  # The same method in the other language.
            return self._landings[way]
        await self._start_afresh()
        *openers, last = check.steps
        for step in openers:
            await self._do(step, await self._element(check, step))
        element = await self._element(check, last)
        control = element.control
        is_plain = control.role == "link" and control.url and not (control.scripted or control.frame or control.popup)
        is_plain = is_plain and not self._screen.is_login  # Signed out, the same link leads elsewhere.
        link = f"{control.new_tab} {control.url}" if is_plain and control.url == without_anchor(control.url) else way
        if link not in self._landings:
            self._landings[link] = await self._arrival(await self._do(last, element), check.target)
        self._landings[way] = self._landings[link]
        return self._landings[way]

    def _sample(self, check: MethodCheck) -> str | None:
        """Returns the method's one argument: a recorded name that its last step can take."""
        return next(filter(None, (self._samples.get(step.part_key) for step in reversed(check.steps))), None)

    async def _start_afresh(self) -> None:
        if not self._visitor.is_on(self._screen):
            try:
                await self._visitor.open(self._screen)
            except UnreachableError:
                raise
            except (ActionError, NotFoundError, RefusedError, UsageError) as error:
                raise CannotRunError(f"its screen did not open: {first_sentence(error)}") from None

    async def _element(self, check: MethodCheck, step: MethodStep) -> Element:
        """Returns the step's element, if Playwright could click it as the method does."""
        actor = await self._visitor.actor()
        handle = await (await self._only_match(check, step)).element_handle(timeout=LATE_SECONDS * 1000)
        frame = await handle.owner_frame() or actor.tab.page.main_frame
        element = await actor.finder.inspect(frame, handle, pointer=True)
        if not element.control.ref:  # It came after the page was read, and the guards must know it.
            await self._visitor.read()
            element = await actor.finder.inspect(frame, handle, pointer=True)
        if element.seen.disabled:
            raise CannotRunError("its control is disabled now")
        element.require_reachable()
        return element

    async def _only_match(self, check: MethodCheck, step: MethodStep) -> Locator:
        deadline, sample = time.monotonic() + LATE_SECONDS, self._sample(check)
        found = await self._visitor.locator(_chain(check, step, sample))
        while not await found.count() and time.monotonic() < deadline:
            await asyncio.sleep(0.25)
        if self._samples.get(step.part_key) is not None and await found.count() != 1:
            live = repair.live_parts(self._screen, await self._visitor.read(), self._records)
            sample = next((part.sample for part in live if part.key == step.part_key), sample)
            found = await self._visitor.locator(_chain(check, step, sample))
        if await found.count() != 1:  # The locator's own check says why.
            raise CannotRunError("its locator does not find one element")
        return found

    async def _do(self, step: MethodStep, element: Element) -> Outcome:
        await self._visitor.touch()
        target, button = element.control.ref or element.control, dict(step.action.options).get("button")
        actions: dict[str, LiveAction] = {
            "hover": Hover(target),
            "dblclick": Click(target, double=True),
            "click": Click(target, "right" if button == "right" else "left"),
        }
        return await perform(await self._visitor.actor(), actions[step.action.method])

    async def _arrival(self, outcome: Outcome, target: Screen) -> tuple[Landing, bool]:
        in_new_tab, began = bool(outcome.popups), time.monotonic()
        if not in_new_tab and target.kind != "dialog":  # The generated fixtures close an announcement too.
            outcome = await self._visitor.worker.without_banner(outcome)
        step = (await self._visitor.worker.visit(outcome, None)).step
        page: PageState | None = step.page
        if page is None:
            raise CannotRunError(f"the page that it leads to {step.error}")
        landing = Landing.on(page)
        while not in_new_tab and landing.status < 400 and not self._recognizer.shows(landing, target):
            if outcome.blocked:
                raise CannotRunError("the guards blocked a request that it made")
            waited = time.monotonic() - began
            is_drawing = waited < LATE_SECONDS or await is_loading(await self._visitor.actor(), _LOADING_SECONDS)
            if waited >= _LOADING_SECONDS or not is_drawing:
                break
            await asyncio.sleep(0.5)
            landing = Landing.on(await self._visitor.read())
        return landing, in_new_tab


def _chain(check: MethodCheck, step: MethodStep, sample: str | None) -> Chain:
    return resolved(step.locator, check.source_class, {NAME.name: sample or ""})
