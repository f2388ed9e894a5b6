"""Deletes the pass's own record, from its page or its row, and answers the app's "Are you sure?"."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from brow_use.aria.rows import pieces
from brow_use.drive.actions import Fill
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import without_anchor
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.trial import Answer, Move
from brow_use.policy.choices import judge_answer
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import Licence, is_never_done
from brow_use.policy.words import DELETE
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import TrialError, answer_to
from brow_use.sandbox.tab import SandboxTab

_MOST_MENUS = 3
_MOST_QUESTIONS = 2
_MOST_ATTEMPTS = 3


@dataclass
class Deleter:
    tab: SandboxTab
    finder: RecordFinder
    licence: Licence
    noun: str

    async def delete(self) -> tuple[list[Move], Answer]:
        """Returns the way from the record's row to its end, once the list no longer has it."""
        tried: set[str] = set()
        reason = "neither its page nor its row has a control that deletes it"
        for _ in range(_MOST_ATTEMPTS):
            found = await anext(((way, c) async for way, c in self._candidates() if c.id not in tried), None)
            if found is None:
                break
            way, control = found
            tried.add(control.id)
            try:
                way += await self._press(control)
            except (ActionError, NotFoundError, RefusedError) as error:
                reason = str(error)
                continue
            answer = answer_to(self.tab, self.licence, way[-1].control)
            with self.tab.unrecorded():
                if await self.finder.in_list() is None:
                    return way, answer
            reason = f"it is still in the list after {control}"
        raise TrialError(reason)

    async def delete_from(self, url: str) -> bool:
        """Deletes a record that the list does not show, from the page that saving it led to."""
        await self.tab.open(url)
        control = next(iter(self._deleting(self._own())), None) if self.finder.is_on_own_page() else None
        if control is None:
            return False
        await self._press(control)
        with self.tab.unrecorded():
            await self.tab.open(url)
        return not self.finder.is_on_own_page()

    async def _candidates(self) -> AsyncIterator[tuple[list[Move], Control]]:
        """Yields each control that may delete the record while it is on the page, with the way to it."""
        for place in (self.finder.open, self.finder.to_form, None):
            if (row := await self.finder.in_list()) is None:
                return
            way = await place(row) if place else []
            if place and not way:
                continue
            near = self._own() if place else self.finder.controls_in(row)
            for control in self._deleting(near):
                yield way, control
            menus = [c for c in near if c.role == "button" and (c.popup or "collapsed" in c.states) and not c.submits]
            for menu in sorted(menus, key=lambda c: not c.popup)[:_MOST_MENUS]:
                shown = {control.ref for control in self.tab.page.controls}
                try:
                    move = await self.tab.click(menu)
                except (ActionError, NotFoundError, RefusedError):
                    continue
                for control in self._deleting([c for c in self.tab.page.controls if c.ref not in shown]):
                    yield [*way, move], control

    def _own(self) -> list[Control]:
        """Returns the controls of the record's page. The rows there are other records."""
        return [c for c in self.tab.controls if not c.row or self.licence.record.is_meant_by(c.url)]

    def _deleting(self, controls: list[Control]) -> list[Control]:
        record, here = self.licence.record, without_anchor(self.tab.page.url)

        def is_for_own(control: Control) -> bool:
            leads_away = control.url.startswith("http") and without_anchor(control.url).rstrip("#") != here
            return not leads_away or record.is_meant_by(control.url)

        def rank(control: Control) -> tuple[bool, int]:
            words = words_of(control.name)
            return len(words) > 1 and not set(words) & set(words_of(self.noun)), len(words)

        return sorted((c for c in controls if _deletes(c) and is_for_own(c)), key=rank)

    async def _press(self, control: Control) -> list[Move]:
        """Presses the control and what confirms it, until a request has gone out."""
        tab, moves, already = self.tab, [], len(self.licence.sent)
        with tab.licensed(self.licence):
            for _ in range(_MOST_QUESTIONS + 1):
                before = {c.ref for c in tab.page.controls}
                moves.append(await tab.click(control, confirms=True))
                sent = self.licence.sent[already:]
                if any(request.method != "GET" for request in sent):
                    return moves
                fresh = [c for c in tab.controls if c.ref not in before]
                if (yes := self._confirmation(fresh)) is None:
                    if sent:  # A link did it.
                        return moves
                    break
                # An app may want the record's name typed, as a proof that it is meant.
                for box in (c for c in fresh if c.role == "textbox" and c.form == yes.form and c.required):
                    if "password" in box.states:
                        raise TrialError("deleting it needs the user's password")
                    moves.append(Move(screen_id=tab.screen_id, control=box, text=self.finder.name))
                    await tab.act(Fill(box.ref, self.finder.name))
                control = tab.same_as(yes) or yes
        stopped = (
            f"{b.method} {b.url} was blocked, since it is not proven to be about the record" for b in tab.blocked
        )
        raise TrialError(next(stopped, f"{moves[0].control} deleted nothing"))

    def _confirmation(self, fresh: list[Control]) -> Control | None:
        tree = self.tab.page.tree
        root = screen_root(tree)
        if root is tree and not self.licence.record.is_named_in(" ".join([self.tab.page.title, *pieces(tree)])):
            return None
        question = [moved.strip() for moved in pieces(root)]
        buttons = [c for c in fresh if c.role == "button" and not c.row and not is_never_done(c.name)]
        sure = [c for c in buttons if _deletes(c) or judge_answer(c.name, question).effect]
        is_asking = root is not tree or self.licence.record.is_meant_by(self.tab.page.url)
        senders = [c for c in buttons if c.submits == "post" and not c.in_menu]
        return next(iter(sure or senders[:1] * (len(senders) == 1)), None) if is_asking else None


def _deletes(control: Control) -> bool:
    says_so = any(command.is_sure and command.leads for command in commands_in(words_of(control.name), (DELETE,)))
    is_pressed = control.role in ("link", "button", "menuitem", "generic")
    return is_pressed and (says_so or judge_control(control) == DELETE.verdict)
