"""Takes one record of a resource through its life: create, find, edit, delete."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from brow_use.explore.worker import without_refs
from brow_use.extract.forms import form_controls
from brow_use.generate.tests.tables import columns_of
from brow_use.model.appmap import AppMap
from brow_use.model.errors import UnreachableError
from brow_use.model.resource import Resource
from brow_use.model.trial import Move, Stage, Trial
from brow_use.policy.ownership import Licence, OwnRecord, Purpose, ids_in
from brow_use.policy.purpose import means_continue
from brow_use.sandbox.deleting import Deleter, Deletion
from brow_use.sandbox.empty_form import EmptyForm
from brow_use.sandbox.fields import fields_on
from brow_use.sandbox.finding import RecordFinder, is_routed_to_edit
from brow_use.sandbox.form import FAILURES, Form, TrialError, save_button
from brow_use.sandbox.nameless import NamelessFinder
from brow_use.sandbox.neighbours import neighbours_of
from brow_use.sandbox.sighting import sight
from brow_use.sandbox.tab import SandboxTab
from brow_use.sandbox.values import unique_name

_MOST_PAGES = 8


def create_screen(app_map: AppMap, resource: Resource) -> str | None:
    """Returns the id of the screen that has the form for a new record, which may be the list's own."""
    listing = resource.screens.list
    if resource.screens.create or any(listing in field.control_ids for field in resource.fields):
        return resource.screens.create or listing
    # One dialog often both adds and edits. A row opens it filled in, and a button beside the rows opens it empty.
    ways = [edge for edge in app_map.edges if edge.source == listing and edge.evidence == "clicked"]
    both = {edge.target for edge in ways if edge.in_row} & {edge.target for edge in ways if not edge.in_row}
    return next((s.id for s in app_map.screens if s.id in both and s.kind == "dialog" and form_controls(s)), None)


class Lifecycle:
    def __init__(
        self, tab: SandboxTab, app_map: AppMap, resource: Resource, trial: Trial, host: str, save: Callable[[], None]
    ) -> None:
        """`save` stores the trial as it is, so that even a killed run tells what it may have left."""
        self._tab, self._map, self._resource, self.trial, self._host = tab, app_map, resource, trial, host
        self.save, self._list = save, tab.screens[trial.list_id]
        trial.name = unique_name(resource.name)
        self.record = OwnRecord([trial.name], neighbours=neighbours_of(app_map, resource))
        self.finder = RecordFinder(tab, app_map, resource, self.record)
        self.landing = ""
        """The URL that saving led to, or that of the record's own page."""
        self._creating = self._licence("create")
        self._columns: dict[str, list[str]] = {}
        self._is_there = False

    async def run(self) -> None:
        trial = self.trial
        await self.begin(searches=self.finder.searches)
        if "create" not in trial.problems:
            async with self._stage("find"):
                trial.created = await sight(
                    self._tab, self.finder, [value for page in trial.pages for value in page.values], is_new=True
                )
        if trial.created:
            async with self._stage("edit"):
                await self._edit()
        await self.end()
        if trial.created:
            async with self._stage("required"):
                with self._tab.unrecorded():
                    await self._send_empty()
        self._tab.record = None
        self.save()

    async def begin(self, *, searches: bool) -> None:
        """Makes the record."""
        trial, self._tab.record, self.finder.searches = self.trial, self.record, searches
        self._note_leftover(trial.name)
        async with self._stage("create"):
            await self._create()
        self._is_there = bool(self._creating.sent)
        if self._is_there and "create" in trial.problems:  # An app may save a record and still show an error.
            async with self._stage("find"):
                with self._tab.unrecorded():
                    self._is_there = await self.finder.first_sight() is not None

    async def end(self) -> None:
        """Deletes the record if it is still there, and notes what is left."""
        trial, self._tab.record = self.trial, self.record
        if self._is_there and not trial.deleted:
            async with self._stage("delete"):
                await self._delete()
        if not self._is_there:
            # The first page of a list proves nothing, and nor does a search that was not seen to find a row.
            is_searched = self.finder.searches and any(c.kind == "search" and c.is_proven for c in trial.checks)
            is_unsure = "create" in trial.problems and self._creating.sent and not (is_searched or trial.deleted)
            trial.leftovers = [f"{trial.name}, if the app saved it in spite of its error"] if is_unsure else []
        self._tab.record = None
        self.save()

    def deleter(self, *, only_by_ticking: bool = False) -> Deleter:
        return Deleter(self._tab, self.finder, self._licence("delete"), self._resource.name, only_by_ticking)

    def note_deletion(self, done: Deletion) -> None:
        self.trial.deletion, self.trial.deleted, self.trial.only_disables = done.way, done.answer, done.only_disables
        rest = (
            "which could only be disabled" if done.only_disables else "in the app's trash" if done.is_to_trash else ""
        )
        self._is_there = bool(rest)
        if rest:
            self._note_leftover(f"{self.finder.name}, {rest}")

    @asynccontextmanager
    async def _stage(self, stage: Stage) -> AsyncIterator[None]:
        try:
            yield
        except UnreachableError:
            raise
        except FAILURES as error:
            self.trial.problems[stage] = without_refs(str(error)).rstrip(".")

    async def _open_form(self) -> list[Move]:
        tab, create = self._tab, create_screen(self._map, self._resource)
        await tab.show(self._list)
        self._columns = columns_of(tab.page.tree)
        self.record.around |= ids_in(tab.page.url)
        known = {control.id: control for control in self._list.controls if not control.row}
        ways = [
            known[e.control_id]
            for e in self._map.edges
            if (e.source, e.target) == (self._list.id, create) and e.control_id in known
        ]
        moves = []
        if way := min(ways, key=lambda control: (control.shared, len(control.via)), default=None):
            moves = await tab.follow(self._list, way.id)
        elif create and create != self._list.id:
            await tab.show(tab.screens[create])
        if not is_routed_to_edit(tab.page.url):  # The id in that would be an existing record's.
            self.record.around |= ids_in(tab.page.url)
        return moves

    async def _create(self) -> None:
        licence = self._creating
        try:
            await self._fill_in()
        except TrialError:
            if licence.sent or not licence.doubted:
                raise
            # Some apps make a draft as the form opens. If a second form has another id, that is so.
            licence.earlier_draft, self.trial.pages = licence.doubted, []
            await self._fill_in()

    async def _fill_in(self) -> None:
        trial, licence = self.trial, self._creating
        trial.to_create = await self._open_form()
        for number in range(_MOST_PAGES):
            form, already = Form(self._tab, licence, trial.name, self._columns), len(licence.sent)
            await form.plan_new(needs_key=not number)
            trial.pages.append(page := await form.send())
            licence.endpoints |= {request.url for request in licence.sent}
            goes_on = page.button is not None and means_continue(page.button.name)
            if len(licence.sent) > already and not (goes_on and self._shows_next_page()):
                self.landing = self._tab.page.url
                return
        raise TrialError(f"its form has more than {_MOST_PAGES} pages")

    def _shows_next_page(self) -> bool:
        is_done = any(message.kind == "success" for message in self._tab.effects.after.messages)
        return not is_done and save_button(self._tab, [group[0] for group in fields_on(self._tab)]) is not None

    async def _edit(self) -> None:
        """Edits the record, whose form `RecordFinder.sight` has left open."""
        trial, seen = self.trial, self.trial.created
        if seen is None or not seen.to_form:
            raise TrialError(self.finder.fault or "no form to edit it was found")
        first = [value for page in trial.pages for value in page.values if value.kind != "file"]
        # The edit form may call a field otherwise, and is then known to have it by its value.
        first = [value for value in first if self._tab.same_as(value.control) or value.value != trial.name] + [
            value for value in seen.held if all(self._tab.same_as(v.control) != value.control for v in first)
        ]
        naming = [
            v.control
            for v in first
            if v.kind != "password" and trial.name in str(v.value) and str(v.value) in seen.row_key
        ]
        naming += [value.control for value in first if value.value == trial.name]
        editable = {group[0].id for group in fields_on(self._tab)}
        renames = bool(naming) and all((now := self._tab.same_as(c)) and now.id in editable for c in naming)
        name = unique_name(self._resource.name) if renames else trial.name
        form = Form(self._tab, self._licence("edit"), name, self._columns)
        # The tests find the record by its row's text and its link, so what else is in those stays as it is.
        shown = f"{seen.row_key} {seen.to_form[0].control.name}"
        beside = [v.control for v in first if str(v.value) in shown and v.control not in naming]
        await form.plan_edit(first, beside + ([] if renames else naming), renames=renames)
        if not form.slots:
            raise TrialError("its edit form has none of the fields that it was made with")
        if renames:
            self.record.names.append(name)
            self._note_leftover(f"{trial.name} or {name}")
        edit = await form.send()
        self.finder.name = name
        try:
            trial.edited = await sight(self._tab, self.finder, edit.values)
        except TrialError:
            self.finder.name = trial.name
            raise
        trial.edit, trial.new_name = edit, name if renames else ""
        self._note_leftover(name)

    async def _delete(self) -> None:
        reason = "it was not found again"
        if "find" not in self.trial.problems:
            try:
                self.note_deletion(await self.deleter().delete())
                return
            except TrialError as error:
                reason = str(error)
            if await self.finder.in_list():
                raise TrialError(reason)
        # A list leaves out a draft, or a record that has been closed.
        if not (self.landing and await self.deleter().delete_from(self.landing)):
            raise TrialError(reason)
        self._is_there = False

    async def _send_empty(self) -> None:
        tab, record = self._tab, OwnRecord([self.trial.name], self.record.around, neighbours=self.record.neighbours)
        named = RecordFinder(tab, self._map, self._resource, record)
        nameless = NamelessFinder(tab, self._map, self._resource, record)
        named.searches, tab.record = self.finder.searches, record
        form = EmptyForm(tab, self.trial, Licence("create", record, self._host), named, nameless, self.save)
        await form.send(self._open_form, self._creating.endpoints)

    def _licence(self, purpose: Purpose) -> Licence:
        return Licence(purpose, self.record, self._host)

    def _note_leftover(self, name: str) -> None:
        self.trial.leftovers = [name]
        self.save()
