"""Takes a task's steps and screenshots again while its playbook is replayed."""

from collections.abc import Sequence
from urllib.parse import urljoin

from brow_use.browser import scripts
from brow_use.demonstration.likeness import looks_the_same
from brow_use.demonstration.moves import Move, Sight, steps_of
from brow_use.drive.actions import Navigate
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.open_run import new_messages
from brow_use.drive.outcome import Outcome
from brow_use.drive.sign_in import first_step, toward_login
from brow_use.model.address import local_part
from brow_use.model.control import Box
from brow_use.model.step import Action, PageState, Step
from brow_use.playbook import model

Pictured = tuple[Step, bytes | None]


class Retake:
    """Observes a replay. `old` are the steps of the task's guide so far."""

    def __init__(self, driver: Driver, base_url: str, old: Sequence[Pictured]) -> None:
        self._driver, self._base_url, self._old = driver, base_url, old
        self._moves: list[Move] = []
        self._before: Sight | None = None

    async def before_step(self, step: model.PlaybookStep, target: str | None) -> None:
        actor = await self._driver.actor()
        if actor.tab.dialog or not isinstance(step, model.ActingStep):
            return
        if isinstance(step, model.SignInStep) and not self._moves and self._tells_sign_in:
            opened = await self._driver.act(Navigate(urljoin(self._base_url, local_part(self._old[0][0].action.url))))
            await toward_login(actor, opened)
            self._moves.append(Move(opened.as_step(None), actor.tab.id, None, None))
        elif target:
            await self._scroll_to(actor, target)
        self._before = await _sight(actor)

    async def after_step(self, step: model.PlaybookStep, outcome: Outcome) -> None:
        if not isinstance(step, model.ActingStep):
            return
        taken, before = outcome.as_step(None), self._before
        assert outcome.watch
        taken.messages = new_messages(await outcome.watch.effects(has_download=False))
        if isinstance(step, model.SignInStep) and before:
            form = first_step(await self._driver.actor(), before.page)
            if form is None and len(self._moves) == 1:  # The browser came signed in.
                self._moves.clear()
            elif form:
                old = next((step.action.value for step, _ in self._old if step.action.kind == "sign_in"), None)
                control = form.submit or form.password
                taken.action = Action(kind="sign_in", control=control, value=old, url=taken.action.url)
        self._moves.append(Move(taken, outcome.tab.id, before, Sight(outcome.page) if outcome.page else None))

    async def steps(self) -> list[Pictured]:
        """Returns the steps of a replay that has passed. A screenshot that shows nothing new is the old one."""
        if self._moves:
            actor = await self._driver.actor()
            self._moves[-1].after = None if actor.tab.dialog else await _sight(actor)
        return [(step, self._same_as(step, picture) or picture) for step, picture in steps_of(self._moves)]

    @property
    def _tells_sign_in(self) -> bool:
        return len(self._old) > 1 and self._old[1][0].action.kind == "sign_in"

    def _same_as(self, step: Step, picture: bytes | None) -> bytes | None:
        for old, shot in sorted(self._old, key=lambda old: abs(old[0].step_id - step.step_id)):
            if old.page and step.page and looks_the_same(Sight(old.page, shot), Sight(step.page, picture)):
                return shot
        return None

    async def _scroll_to(self, actor: TabActor, target: str) -> None:
        """Brings the control into view, and where the person had scrolled, to the same height as they did."""
        taken = [step for step, _ in self._old if step.action.kind != "wait_for"]
        old = taken[len(self._moves)] if len(self._moves) < len(taken) else None
        page = next((step.page for step, _ in self._old if old and step.step_id == old.from_step_id), None)
        then, now = old and old.action.control and old.action.control.box, actor.tab.last_read
        element = await actor.find(target)
        box = element.seen.node.facts and element.seen.node.facts.box
        if then and box and page and then.y != box.y and (_is_scrolled(page) or (now and _is_scrolled(now))):
            how = {"direction": "down" if box.y > then.y else "up", "pixels": abs(box.y - then.y)}
            if element.frame.parent_frame is None and _is_on(then, page):
                async with actor.failing_clearly("Scrolling"):
                    await scripts.call(element.frame, "scroll", None, how)
        await actor.find(target, pointer=True)


async def _sight(actor: TabActor) -> Sight | None:
    page = (await actor.read()).page if actor.tab.page.url.startswith("http") else None
    return Sight(page, await actor.screenshot()) if page else None


def _is_scrolled(page: PageState) -> bool:
    return any(control.box and -10_000 < control.box.y < -100 and control.box.x >= 0 for control in page.controls)


def _is_on(box: Box, page: PageState) -> bool:
    return 0 <= box.y < page.viewport.height
