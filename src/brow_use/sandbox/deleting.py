"""Deletes the pass's own record, from its page, its row or a bulk action, and answers the app's "Are you sure?"."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from http import HTTPStatus

from brow_use.aria.rows import pieces
from brow_use.drive.actions import Fill
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import without_anchor
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.trial import Answer, Move
from brow_use.policy.choices import is_no, judge_answer
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import Licence, ids_in, is_never_done
from brow_use.policy.words import DELETE, DISABLE, EMPTY
from brow_use.sandbox.bulk_actions import tick_row
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import TrialError, answer_to
from brow_use.sandbox.menus import open_menu, shut_menus
from brow_use.sandbox.tab import SandboxTab

_MOST_QUESTIONS = 2
_MOST_ATTEMPTS = 3


@dataclass(frozen=True)
class Deletion:
    way: list[Move]
    """From the record's row to its end."""
    answer: Answer
    only_disables: bool

    @property
    def is_to_trash(self) -> bool:
        """Tells whether its verb names a place, as "Move to trash" does, where the app keeps the record."""
        said = (
            command.hit.phrase for move in self.way for command in commands_in(words_of(move.control.name), (DELETE,))
        )
        return any(EMPTY.objects and EMPTY.objects.occurs_in(words_of(phrase)) for phrase in said)


@dataclass
class Deleter:
    tab: SandboxTab
    finder: RecordFinder
    licence: Licence
    noun: str
    only_by_ticking: bool = False
    _can_disable: bool = False
    _disables: bool = False

    async def delete(self) -> Deletion:
        """Returns once the list no longer has the record. Where nothing deletes it, it is disabled."""
        tried: set[str] = set()
        reason = "neither its page nor its row has a control that deletes it"
        reason = "no such action was found on the list" if self.only_by_ticking else reason
        for _ in range(_MOST_ATTEMPTS):
            found = await anext(((way, c) async for way, c in self._candidates() if c.id not in tried), None)
            if found is None and not tried and self._can_disable:
                self._disables = True
                found = await anext(self._candidates(), None)
            if found is None:
                break
            way, control = found
            tried.add(control.id)
            known = set(self.licence.record.ids)
            try:
                if not known and (not way or control.row is None):
                    await self._learn_id_from(control)
                first, *others = await self._press(control, is_bulk=bool(way) and way[0].control.role == "checkbox")
                way += [first.model_copy(update={"in_row": not way}), *others]
            except (ActionError, NotFoundError, RefusedError) as error:
                reason, self.licence.record.ids = str(error), known
                continue
            answer = answer_to(self.tab, self.licence, way[-1].control)
            with self.tab.unrecorded():
                if await self.finder.in_list() is None:
                    return Deletion(way, answer, self._disables)
            reason = f"it is still in the list after {control}"
        raise TrialError(reason if tried else self.finder.fault or reason)

    async def delete_from(self, url: str) -> bool:
        """Deletes a record that the list does not show, from the page that saving it led to."""
        await self.tab.open(url)
        control = next(iter(self._deleting(self._own())), None) if self.finder.is_on_own_page() else None
        if control is None:
            return False
        await self._press(control)
        with self.tab.unrecorded():
            await self.tab.open(url)
        return (self.tab.page.status or 0) < HTTPStatus.INTERNAL_SERVER_ERROR and not self.finder.is_on_own_page()

    async def _candidates(self) -> AsyncIterator[tuple[list[Move], Control]]:
        """Yields each control that may delete the record while it is on the page, with the way to it."""
        for place in () if self.only_by_ticking else (self.finder.open, self.finder.to_form, None):
            if (row := await self.finder.in_list()) is None:
                return
            way = await place(row) if place else []
            if place and not way:
                continue
            if not place:
                self.finder.learn_id_in(row)
            near = self._own() if place else self.finder.controls_in(row)
            for control in self._deleting(near):
                yield way, control
            for menu in shut_menus(near):
                try:
                    move, entries = await open_menu(self.tab, menu)
                except (ActionError, NotFoundError, RefusedError):
                    continue
                for control in self._deleting(entries):
                    yield [*way, move.model_copy(update={"in_row": not way})], control
        if not self._disables and (row := await self.finder.in_list()):
            with self.tab.licensed(self.licence):
                found = await tick_row(self.tab, self.finder.controls_in(row), self.licence.record, deletes)
            if found:
                yield found

    def _own(self) -> list[Control]:
        """Returns the controls of the record's page. The rows there are other records, unless they say otherwise."""
        record = self.licence.record
        return [c for c in self.tab.controls if not c.row or record.is_meant_by(c.url) or self._has_noun(c)]

    def _has_noun(self, control: Control) -> bool:
        return bool(set(words_of(control.name)) & set(words_of(self.noun)))

    def _deleting(self, controls: list[Control]) -> list[Control]:
        record, here = self.licence.record, without_anchor(self.tab.page.url)

        def is_for_own(control: Control) -> bool:
            leads_away = control.url.startswith("http") and without_anchor(control.url).rstrip("#") != here
            return not leads_away or record.is_meant_by(control.url)

        def rank(control: Control) -> tuple[bool, int]:
            words = words_of(control.name)
            return len(words) > 1 and not self._has_noun(control), len(words)

        self._can_disable = self._can_disable or any(_disables(c) and is_for_own(c) for c in controls)
        return sorted((c for c in controls if self._removes(c) and is_for_own(c)), key=rank)

    def _removes(self, control: Control) -> bool:
        return _disables(control) if self._disables else deletes(control)

    async def _learn_id_from(self, control: Control) -> None:
        """Where URLs have the record's name, only its own Delete may tell the id that the request will have."""
        live = await self.tab.live(control)
        record, data = self.licence.record, await live.evaluate("(it) => ({ ...it.dataset })") if live else {}
        ids = {data.get("id", "")}.union(*(ids_in(value) for value in data.values() if value.startswith("/")))
        ids -= {"", *record.around}
        record.ids = ids if len(ids) == 1 else set()

    async def _press(self, control: Control, *, is_bulk: bool = False) -> list[Move]:
        """Presses the control and what confirms it, until a request has gone out."""
        tab, moves, already = self.tab, [], len(self.licence.sent)
        with tab.licensed(self.licence):
            for _ in range(_MOST_QUESTIONS + 1):
                before, url = {c.ref for c in tab.page.controls}, tab.page.url
                moves.append(await tab.click(control, confirms=True))
                sent = self.licence.sent[already:]
                if any(request.method != "GET" for request in sent) and not (is_bulk and self._asks_on_a_page()):
                    return moves
                fresh = [c for c in tab.controls if c.ref not in before]
                if (yes := self._confirmation(fresh, has_stayed=tab.page.url == url)) is None:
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

    def _asks_on_a_page(self) -> bool:
        """Tells whether a bulk action's POST has only led to a page that names the record and asks again."""
        is_done = any(message.kind == "success" for message in self.tab.effects.after.messages)
        has_boxes = any(control.role == "checkbox" and control.row for control in self.tab.controls)
        return not (is_done or has_boxes) and self.licence.record.is_named_in(" ".join(pieces(self.tab.page.tree)))

    def _confirmation(self, fresh: list[Control], *, has_stayed: bool) -> Control | None:
        tree = self.tab.page.tree
        root = screen_root(tree)
        is_named = self.licence.record.is_named_in(" ".join([self.tab.page.title, *pieces(tree)]))
        if root is tree and not (is_named or has_stayed or self.finder.is_on_own_page()):
            return None
        question = [moved.strip() for moved in pieces(root)]
        buttons = [c for c in fresh if c.role == "button" or (c.role == "link" and c.region == "dialog")]
        buttons = [c for c in buttons if not (c.row or is_never_done(c.name) or is_no(c.name))]
        sure = [c for c in buttons if self._removes(c) or judge_answer(c.name, question).effect]
        sure.sort(key=lambda c: c.role != "button")
        is_asking = (
            root is not tree or (has_stayed and bool(sure)) or self.licence.record.is_meant_by(self.tab.page.url)
        )
        senders = [c for c in buttons if c.submits == "post" and not c.in_menu]
        return next(iter(sure or senders[:1] * (len(senders) == 1)), None) if is_asking else None


def _disables(control: Control) -> bool:
    says_so = any(command.leads for command in commands_in(words_of(control.name), (DISABLE,)))
    return says_so and control.role in ("link", "button", "menuitem")


def deletes(control: Control) -> bool:
    says_so = any(command.is_sure and command.leads for command in commands_in(words_of(control.name), (DELETE,)))
    is_pressed = control.role in ("link", "button", "menuitem", "generic")
    return is_pressed and (says_so or judge_control(control) == DELETE.verdict)
