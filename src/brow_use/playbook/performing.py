"""Carries out one step of a playbook, through the driver and under its rules."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol

from playwright.async_api import Position

from brow_use.drive import actions
from brow_use.drive.actions import LiveAction
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.fetching import HttpRequest, fetch
from brow_use.drive.navigation import HISTORY, resolve_address
from brow_use.drive.outcome import Outcome
from brow_use.drive.sign_in import first_step, open_signed_in
from brow_use.model.effects import Effects
from brow_use.model.errors import ActionError, RefusedError, SignInError
from brow_use.model.step import Action
from brow_use.playbook import escapes, model
from brow_use.playbook.expectation import Expectation, confirm
from brow_use.playbook.generalizing import pattern_of
from brow_use.playbook.model import ElementStep, Playbook, PlaybookStep
from brow_use.playbook.repair import Repair, target_of
from brow_use.playbook.template import Scope
from brow_use.policy.login_forms import login_form
from brow_use.results.extraction import extract
from brow_use.results.report import Report
from brow_use.results.request import MAX_PAGES, ExtractRequest


class Observer(Protocol):
    """Is told of each step that acts on a page: once its element is found, and once it has passed."""

    async def before_step(self, step: PlaybookStep, target: str | None) -> None: ...

    async def after_step(self, step: PlaybookStep, outcome: Outcome) -> None: ...


@dataclass
class Performer:
    driver: Driver
    playbook: Playbook
    scope: Scope
    base_url: str
    report: Report
    username: str | None = None
    """This name replaces that of each sign_in step."""
    is_signed_in: bool = False
    """The browser came with a login of its own."""
    observer: Observer | None = None
    follows_headings: bool = False
    repairs: dict[str, Repair] = field(default_factory=dict)
    retitled: list[model.ActingStep] = field(default_factory=list)
    """The steps that led to a page with another heading, each with the new one in its `then`."""
    outputs: dict[str, list[Any]] = field(default_factory=dict)
    """Each value that each `output` has had."""
    is_in_doubt: bool = False
    """Something followed the last step that may be a failure."""
    _extracted: set[str] = field(default_factory=set)

    async def perform(self, step: PlaybookStep) -> str:
        """Performs the step, and returns a remark for the report if there is one."""
        self.is_in_doubt = False
        if isinstance(step, model.FetchStep):
            return await self._fetch(step)
        if isinstance(step, model.SwitchTabStep):
            return await self._switch_tab(step)
        if isinstance(step, model.WaitStep) and not (step.selector or step.url):
            await asyncio.sleep((step.ms or 0) / 1000)
            return ""
        target = await self._target(step) if isinstance(step, ElementStep) and step.selector else None
        if isinstance(step, model.ExtractStep):
            return await self._extract(step, target)
        if self.observer:
            await self.observer.before_step(step, target)
        outcome = await self.driver.act(self._action(step, target), f"{step.action} (line {step.line})")
        self._require_success(step, outcome)
        doubt = await self._confirm(step, outcome) if isinstance(step, model.ActingStep) else ""
        if self.observer:
            await self.observer.after_step(step, outcome)
        if isinstance(step, model.EvaluateStep):
            self._keep(step.output, _parsed(outcome.result))
        return ", ".join(filter(None, [doubt, *(f"downloaded {path}" for path in outcome.downloads)]))

    def address(self, url: str) -> str:
        return escapes.address(self.base_url, self.scope.fill(url, "url"))

    async def _target(self, step: ElementStep) -> str:
        assert step.selector
        known = self.repairs.get(step.number)
        if known and known.selector:  # In a loop, once is enough to wait for a selector that is gone.
            step = step.model_copy(update={"selector": known.selector})
        target, repair = await target_of(await self.driver.actor(), step, self.scope)
        if repair:
            self.repairs.setdefault(step.number, repair)
        return target

    def _action(self, step: PlaybookStep, target: str | None) -> LiveAction:
        fill, element = self.scope.fill, target or ""
        match step:
            case model.NavigateStep():
                return actions.Navigate(step.url if step.url in HISTORY else self.address(step.url), step.timeout)
            case model.SignInStep():
                return actions.Routine("sign in", partial(self._sign_in, step=step))
            case model.WaitStep() | model.AssertStep():
                selector = step.selector and fill(step.selector, "selector")
                pattern = fill(step.url) if isinstance(step, model.WaitStep) and step.url else None
                return actions.WaitFor(None, selector, pattern, step.state, step.timeout)
            case model.DialogStep():
                return actions.AnswerDialog(step.accept, step.text and fill(step.text))
            case model.ClickStep():
                at = None if step.x is None or step.y is None else Position(x=step.x, y=step.y)
                return actions.Click(element, step.button, step.double, step.modifiers, at)
            case model.FillStep():
                return actions.Type(element, fill(step.value), step.submit)
            case model.SelectStep():
                return actions.Select(element, [fill(value) for value in step.value])
            case model.CheckStep():
                return actions.Check(element, step.checked)
            case model.KeyStep():
                return actions.PressKey(fill(step.key), target, step.repeat)
            case model.HoverStep():
                return actions.Hover(element)
            case model.ScrollStep():
                return actions.Scroll(target, step.direction, step.pixels)
            case model.DragStep():
                return actions.Drag(element, step.to and fill(step.to, "selector"), (step.dx, step.dy))
            case model.UploadStep():
                return actions.Upload(element, [fill(path) for path in step.paths])
            case model.EvaluateStep():
                return actions.Evaluate(step.script, target, self.scope.values)
        raise AssertionError(step.action)

    async def _sign_in(self, actor: TabActor, step: model.SignInStep) -> Outcome:
        url = resolve_address(self.address(step.url), None)
        username = self.username or (None if self.is_signed_in else self.scope.fill(step.username))
        outcome = await open_signed_in(actor, url, username)
        if username is None and outcome.page and first_step(actor, outcome.page):
            outcome = await open_signed_in(actor, url, self.scope.fill(step.username))
        outcome.action = Action(kind="navigate", url=actor.masker.url(url))
        return outcome

    def _require_success(self, step: PlaybookStep, outcome: Outcome) -> None:
        if outcome.blocked:
            blocked = outcome.blocked[0]
            request = f"{blocked.method} {blocked.url[:200]}"
            raise RefusedError(f"Blocked: {request}, because it {blocked.reason}. {self.driver.rules.remedy(request)}")
        loaded = [
            r for r in outcome.requests if r.resource_type == "document" and outcome.page and r.url == outcome.page.url
        ]
        status = (loaded[-1].status or 0) if loaded else 0
        # A login form often comes with a 401, and the steps that follow may be there to fill it in.
        if status >= 400 and not (outcome.page and login_form(outcome.page)):
            kind = SignInError if isinstance(step, model.SignInStep) else ActionError
            raise kind(f"{loaded[-1].url[:200]} answered with HTTP {status}.")

    async def _confirm(self, step: model.ActingStep, outcome: Outcome) -> str:
        """Fails the step unless the right things follow it. Returns what is in doubt, if anything is."""
        assert outcome.watch
        effects, began = self.driver.actions[-1].effects or Effects(), time.monotonic()
        while True:
            found = confirm(step.then, effects, self.base_url, is_entry=step.is_entry)
            if outcome.tab.dialog or outcome.tab.is_gone or found.is_final(time.monotonic() - began):
                break
            await asyncio.sleep(0.1)
            if outcome.tab.events.downloads:
                late = Outcome(outcome.action, outcome.tab)
                await (await self.driver.actor(outcome.tab)).gather(late)
                outcome.downloads += late.downloads
            effects = await outcome.watch.effects(has_download=bool(outcome.downloads))
        if found.problem and (then := self._with_new_heading(step, effects)):
            found = confirm(then, effects, self.base_url, is_entry=step.is_entry)
            self.retitled.append(step.model_copy(update={"then": then}))
        if found.problem:
            raise ActionError(found.problem)
        self.is_in_doubt = bool(found.doubt)
        return found.doubt

    def _with_new_heading(self, step: model.ActingStep, effects: Effects) -> Expectation | None:
        """Returns what to expect if the page was only renamed. A form that is shown again keeps its heading."""
        later = (
            s for s in model.all_steps(self.playbook.steps) if isinstance(s, model.ActingStep) and s.line > step.line
        )
        is_checked_later = any(other.then and other.then.sent for other in later)
        heading = effects.after.heading
        is_renamed = step.then and step.then.heading and heading not in ("", effects.before.heading)
        if not (self.follows_headings and is_checked_later and step.then and is_renamed):
            return None
        return replace(step.then, heading=pattern_of(heading))

    async def _fetch(self, step: model.FetchStep) -> str:
        url, actor = self.address(step.url), await self.driver.actor()
        fill = self.scope.fill
        headers = {fill(name, "header"): fill(value, "header") for name, value in step.headers.items()}

        def reveal(text: str) -> str:
            return actor.with_secrets(text, resolve_address(url, None))

        body: str | None
        if isinstance(step.body, dict | list):
            body = json.dumps(self.scope.fill_data(step.body, reveal), ensure_ascii=False)
        else:
            body = None if step.body is None else self.scope.fill(escapes.as_text(step.body), "body", reveal)
        cookies = (step.auth or self.playbook.auth) != "none"
        answer = await fetch(self.driver, HttpRequest(url, step.method, headers, body, cookies))
        if answer.status not in step.expect_status and (step.expect_status or answer.status >= 400):
            wanted = f", not {' or '.join(map(str, step.expect_status))}" * bool(step.expect_status)
            raise ActionError(
                f"{step.method.upper()} {self.driver.masker.url(url)[:200]} answered with HTTP {answer.status}{wanted}."
            )
        self._keep(step.output, _parsed(answer.text()))
        return f"HTTP {answer.status}"

    async def _extract(self, step: model.ExtractStep, target: str | None) -> str:
        # Each round of a loop adds to what the first wrote.
        append = step.append or step.number in self._extracted
        columns = [self.scope.fill(column) for column in step.columns]
        order = ExtractRequest(target, step.format, columns, step.max_pages or MAX_PAGES, step.details, append)
        extracted, _ = await extract(self.driver, order, self.report)
        self._extracted.add(step.number)
        self._keep(step.output, extracted.table.records())
        count = f"{len(extracted.table.rows)} records"
        # A page limit that the playbook sets itself is no failure.
        if extracted.stopped and not (step.max_pages and extracted.reached_limit):
            raise ActionError(f"Only {count} were saved. {extracted.stopped}")
        return " ".join([count + "." * bool(extracted.doubts), *extracted.doubts])

    async def _switch_tab(self, step: model.SwitchTabStep) -> str:
        browser = await self.driver.browser()
        current, tabs = await browser.current_tab(), sorted(browser.tabs, key=lambda tab: tab.id)
        tab = await browser.new_tab() if step.to == "new" else tabs[0 if step.to == "first" else -1]
        if tab is current and step.to == "newest" and len(tabs) == 1:
            raise ActionError("No other tab has opened.")
        await browser.select(tab)
        await (await self.driver.actor()).read()
        return ""

    def _keep(self, name: str | None, value: Any) -> None:
        if name:
            self.scope.set(name, value)
            self.outputs.setdefault(name, []).append(value)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text.removeprefix("\ufeff"))
    return text
