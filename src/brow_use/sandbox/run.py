"""Runs the sandbox pass at the end of an exploration, for the shell and the server alike."""

from collections.abc import Callable
from urllib.parse import urlsplit

from brow_use.drive.driver import Driver
from brow_use.extract.mapper import Mapper
from brow_use.generate.tests.roles import maps_by_user
from brow_use.model.appmap import AppMap
from brow_use.model.errors import RefusedError, UnreachableError
from brow_use.model.trial import Trial
from brow_use.policy.ownership import is_loopback
from brow_use.record.recorder import Recorder
from brow_use.sandbox.admission import try_entrances
from brow_use.sandbox.form import FAILURES
from brow_use.sandbox.lifecycle import Lifecycle, create_screen
from brow_use.sandbox.list_probe import probe_list
from brow_use.sandbox.side_trials import SideTrials
from brow_use.sandbox.sweep import sweep
from brow_use.sandbox.tab import SandboxTab


def require_consent(url: str, named: str | None, how: str) -> str:
    """Returns the host that may be changed, or refuses one that is neither local nor named. `how` says how to."""
    host = urlsplit(url).hostname or ""
    if named and named.lower() not in (host, urlsplit(url).netloc.lower()):
        raise RefusedError(f"Refused: the app is on {host}, and not on {named}. Nothing was changed.")
    if not named and not is_loopback(host):
        raise RefusedError(
            f"Refused: a sandbox pass makes and deletes records, and {host} is not this machine. "
            f"If it is a copy that may be changed, say so with {how.format(host)}."
        )
    return host


async def try_forms(driver: Driver, host: str, report: Callable[[str], None]) -> None:
    """Tries each resource of the open exploration. The trials go into its manifest, and the steps into its trace."""
    recorder = driver.recorder
    assert recorder
    app_map = _map_so_far(recorder)
    if not app_map.start_screen_id:
        return
    recorder.reason("plan", f"Sandbox: on {host}, make, find, edit and delete one record of each resource.")
    tab, trials = SandboxTab(driver, recorder, app_map, report), recorder.manifest.trials
    try:
        for resource in (one for one in app_map.resources if one.screens.list):
            trial = Trial(list_id=resource.screens.list or "", noun=resource.name)
            # An earlier pass of a resumed run is kept only for what it left behind.
            trials[:] = [*(old for old in trials if old.list_id != trial.list_id or old.leftovers), trial]
            report(f"Sandbox: {resource.plural}")
            async with recorder.group(f"Sandbox: {resource.plural}"):
                try:
                    trial.checks = await probe_list(tab, resource, app_map.edges)
                except UnreachableError:
                    raise
                except FAILURES as error:
                    recorder.reason("error", f"Sandbox: the list of {resource.plural} does not open. {error}")
                if create_screen(app_map, resource):
                    given = tab, app_map, resource, trial, host, recorder.save_manifest
                    await (life := Lifecycle(*given)).run()
                    await SideTrials(*given).run(has_selector=life.finder.has_selector)
            for stage, problem in trial.problems.items():
                recorder.reason("observation", f"Sandbox: {resource.plural}, {stage}: {problem}.")
        await sweep(tab, app_map, trials, host)
        maps = maps_by_user(driver.workspace, app_map.app.id, app_map.session_id)
        others = [other for user, other in maps.items() if app_map.app.username not in (None, "", user)]
        recorder.manifest.admissions = await try_entrances(tab, app_map, others)
    finally:
        await tab.close()


def _map_so_far(recorder: Recorder) -> AppMap:
    learnt = {"url_patterns": recorder.identifier.url_patterns(), "link_targets": recorder.identifier.link_targets()}
    mapper = Mapper(recorder.manifest.model_copy(update=learnt))
    for step in recorder.earlier_steps() if recorder.step_count else ():
        mapper.read(step, None)
    return mapper.finish()
