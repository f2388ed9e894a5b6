"""Tries a resource's bulk delete and the actions on a record's page, each with one more record."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from brow_use.explore.worker import without_refs
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import without_anchor
from brow_use.model.appmap import AppMap
from brow_use.model.errors import UnreachableError
from brow_use.model.resource import Resource
from brow_use.model.trial import SideTrial, Trial
from brow_use.policy.ownership import Licence, OwnRecord, ids_in
from brow_use.sandbox.deleting import Deleter
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import FAILURES, TrialError
from brow_use.sandbox.lifecycle import Lifecycle
from brow_use.sandbox.record_page import Offer, RecordPage, offers_of
from brow_use.sandbox.tab import SandboxTab
from brow_use.sandbox.values import unique_name

_MOST_OFFERS = 3


class SideTrials:
    def __init__(
        self, tab: SandboxTab, app_map: AppMap, resource: Resource, trial: Trial, host: str, save: Callable[[], None]
    ) -> None:
        self._tab, self._map, self._resource, self._trial, self._host = tab, app_map, resource, trial, host
        self._save = save
        self._related: list[str] = []
        """The names of what forms on a record's page have made, and what is not known to be gone."""

    async def run(self, *, has_selector: bool) -> None:
        """Does nothing unless the resource's first record was deleted, and goes on only while nothing is left."""
        trial = self._trial
        if not trial.deleted or trial.leftovers:
            return
        if has_selector and trial.deletion[0].control.role != "checkbox":
            async with self._spare("bulk delete") as life:
                done = await life.deleter(only_by_ticking=True).delete()
                trial.side_trials.append(SideTrial(name=life.trial.name, deletion=done.way, deleted=done.answer))
                life.note_deletion(done)
        for offer in offers_of(self._map, self._resource)[:_MOST_OFFERS]:
            if not trial.leftovers:
                await self._try_offer(offer)

    async def _try_offer(self, offer: Offer) -> None:
        side, related, landing = SideTrial(name=""), OwnRecord([unique_name("note")]), ""
        making = Licence("create", related, self._host)
        async with self._spare(visible_label(offer.control)) as life:
            side.name, row = life.trial.name, await life.finder.in_list()
            if not (opening := await life.finder.open(row) if row else []):
                raise TrialError("its row opens no page")
            life.landing, page = self._tab.page.url, RecordPage(self._tab, life.record, self._host)
            try:
                if offer.kind == "button":
                    side.actions.append(await page.change_state(offer.control))
                else:
                    side.related_name, making.owner = related.names[0], life.record
                    related.around = life.record.around | life.record.ids
                    self._related.append(side.related_name)
                    life.save()
                    await self._send_form(page, offer, making, side)
            finally:
                landing = self._tab.page.url
                side.actions[:1] = [one.model_copy(update={"way": opening + one.way}) for one in side.actions[:1]]
        if [move.control.id for move in life.trial.deletion] != [move.control.id for move in self._trial.deletion]:
            side.left = "the record is not deleted in the usual way afterwards"
        if making.sent and not await self._is_gone(related, landing, has_owner=bool(life.trial.leftovers)):
            side.left = "what the form makes outlasts the record"
            if await self._delete_related(related, landing):
                self._related.remove(side.related_name)
        elif side.related_name:
            self._related.remove(side.related_name)
        self._trial.leftovers = [*life.trial.leftovers, *self._related]
        self._trial.side_trials += [side] if side.actions else []
        self._save()

    async def _send_form(self, page: RecordPage, offer: Offer, making: Licence, side: SideTrial) -> None:
        """Sends the form and, if that leads to the page of the record which it made, changes that one's state."""
        tab, related = self._tab, making.record
        linked = {without_anchor(control.url) for control in tab.page.controls}
        side.actions.append(await page.send_form(offer, tab.screens[self._resource.screens.details or ""], making))
        screen, url = tab.screens.get(tab.screen_id), without_anchor(tab.page.url)
        is_new = url not in linked and not self._finder(related).was_there(url) and ids_in(url) - related.around
        if screen and screen.role == "details" and is_new and page.shows(related.names[0], outside_rows=True):
            related.ids = related.id_in(url)
            with suppress(TrialError):
                side.actions.append(await RecordPage(tab, related, self._host).change_state())

    async def _is_gone(self, related: OwnRecord, url: str, *, has_owner: bool) -> bool:
        """Looks where the form had led. What was shown only on the record's page has gone with that."""
        if has_owner:
            return False
        with self._tab.unrecorded(), suppress(*FAILURES):
            await self._tab.open(url)
            return not RecordPage(self._tab, related, self._host).shows(related.names[0])
        return False

    async def _delete_related(self, related: OwnRecord, url: str) -> bool:
        deleter = Deleter(self._tab, self._finder(related), Licence("delete", related, self._host), "")
        with self._tab.unrecorded(), suppress(*FAILURES):
            return await deleter.delete_from(url)
        return False

    def _finder(self, record: OwnRecord) -> RecordFinder:
        return RecordFinder(self._tab, self._map, self._resource, record)

    @asynccontextmanager
    async def _spare(self, what: str) -> AsyncIterator[Lifecycle]:
        """Gives the life of a record that is about to be made, and deletes that at the end."""
        trial = self._trial
        spare = Trial(list_id=trial.list_id, noun=trial.noun, checks=trial.checks)

        def save() -> None:
            trial.leftovers = [*spare.leftovers, *self._related]
            self._save()

        life = Lifecycle(self._tab, self._map, self._resource, spare, self._host, save)
        life.finder.pager = trial.created.pager if trial.created else None
        await life.begin(searches=bool(trial.created and trial.created.searches))
        try:
            yield life
        except UnreachableError:
            raise
        except FAILURES as error:
            reason = f"{what}: {without_refs(str(error)).rstrip('.')}"
            trial.problems["actions"] = "; ".join(filter(None, (trial.problems.get("actions"), reason)))
        await life.end()
