"""Looks through the other lists for what the app has made of the pass's records, as a release makes a tag."""

from contextlib import suppress

from brow_use.aria.rows import pieces
from brow_use.model.appmap import AppMap
from brow_use.model.resource import Resource
from brow_use.model.trial import Trial
from brow_use.policy.ownership import Licence, OwnRecord
from brow_use.sandbox.deleting import Deleter, deletes
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import FAILURES
from brow_use.sandbox.neighbours import neighbours_of
from brow_use.sandbox.tab import SandboxTab


async def sweep(tab: SandboxTab, app_map: AppMap, trials: list[Trial], host: str) -> None:
    """Deletes such records, and lists those that stay. It reads each list's first page."""
    listed = " ".join(name for trial in trials for name in trial.leftovers)
    gone = {name: trial for trial in trials if trial.deleted for name in trial.names if name not in listed}
    for resource in (one for one in app_map.resources if one.screens.list and gone):
        with tab.unrecorded(), suppress(*FAILURES):
            await tab.show(tab.screens[resource.screens.list or ""])
            shown = " ".join(pieces(tab.page.tree))
            for name in (name for name in gone if name in shown):
                await _remove(tab, app_map, resource, gone[name], name, host)


async def _remove(tab: SandboxTab, app_map: AppMap, resource: Resource, trial: Trial, name: str, host: str) -> None:
    record = OwnRecord([name], neighbours=neighbours_of(app_map, resource))
    finder = RecordFinder(tab, app_map, resource, record)
    finder.searches = False
    row = await finder.in_list()
    # A log mentions the record too, but nobody adds or deletes its lines.
    if row is None or not (resource.screens.create or any(map(deletes, finder.controls_in(row)))):
        return
    trial.also_in = list(dict.fromkeys([*trial.also_in, resource.plural]))
    trial.leftovers.append(f"{name}, under {resource.plural}")
    with suppress(*FAILURES):
        done = await Deleter(tab, finder, Licence("delete", record, host), resource.name).delete()
        if not (done.only_disables or done.is_to_trash):
            trial.leftovers.pop()
