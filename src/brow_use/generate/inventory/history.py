"""Merges the maps of an app's runs."""

from contextlib import suppress

from brow_use.extract.extraction import load_map
from brow_use.identity.urls import parse_url, without_anchor
from brow_use.model.address import origin_of
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.model.errors import DamagedFileError, NotFoundError
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


def load_history(workspace: Workspace, run_key: str) -> AppMap:
    """Returns the run's map, with what only the app's other runs saw. Where they disagree, this run wins."""
    app_map = load_map(workspace, run_key)
    for run in reversed(Runs(workspace).all()):
        is_other = run.app_id == app_map.app.id and run.session_id != app_map.session_id
        if is_other and "trace" in run.artifacts and run.status != "running":
            with suppress(NotFoundError, DamagedFileError):  # Old runs get cleared away.
                app_map = add_up(app_map, load_map(workspace, run.session_id))
    return app_map


def add_up(known: AppMap, other: AppMap) -> AppMap:
    other = _moved(other, origin_of(known.app.url))
    gone = gone_screens(other, known)
    screens = {screen.id: screen for screen in known.screens}
    for screen in other.screens:
        if screen.id in screens:
            screens[screen.id] = _with_unseen(screens[screen.id], screen)
        elif screen.id not in gone:
            screens[screen.id] = screen
    controls = {(screen.id, control.id) for screen in screens.values() for control in screen.controls}
    settled = {(edge.source, edge.control_id) for edge in known.edges}
    edges = [
        edge
        for edge in other.edges
        if edge.target in screens and (edge.source, edge.control_id) in controls
        if (edge.source, edge.control_id) not in settled
    ]
    # An exploration has the whole app in its natural order, and knows where a signed-in user starts.
    lead = other if other.command == "explore" != known.command else known
    order = {screen.id: index for index, screen in enumerate(lead.screens)}
    for seen in (screen for screen in lead.screens if screen.id in screens and screen.resource_id):
        screens[seen.id] = screens[seen.id].model_copy(update={"resource_id": seen.resource_id, "role": seen.role})
    is_same_user = not known.app.username or known.app.username == other.app.username
    resources = {resource.id: resource for source in (other, known, lead) for resource in source.resources}
    return known.model_copy(
        update={
            "command": lead.command,
            "app": known.app.model_copy(update={"username": known.app.username or other.app.username}),
            "start_screen_id": lead.start_screen_id if lead.start_screen_id in screens else known.start_screen_id,
            "screens": sorted(screens.values(), key=lambda screen: order.get(screen.id, len(order))),
            "resources": [*resources.values()],
            "trials": known.trials or (other.trials if is_same_user else []),
            "edges": [*known.edges, *edges],
        }
    )


def gone_screens(old: AppMap, new: AppMap) -> set[str]:
    """Returns the screens of `old` that `new` shows to be unreachable. One that it merely did not visit is not gone."""
    now, before = {s.id: s for s in new.screens}, {s.id: s for s in old.screens}
    led = {(edge.source, edge.control_id) for edge in new.edges}
    used = {(edge.source, edge.control_id) for edge in new.edges if edge.evidence != "seen"}
    broken = {_path(finding.url) for finding in new.findings if finding.kind in ("broken-link", "server-error")}
    dead = {screen.id for screen in old.screens if _path(screen.url) in broken} - set(now)

    def may_still_lead(edge: Edge) -> bool:
        if edge.source not in now:
            return True
        control = next((c for c in before[edge.source].controls if c.id == edge.control_id), None)
        if control is None:  # A link that never showed.
            return new.termination_reason != "frontier-empty" or new.command != "explore"
        there = next((c for c in now[edge.source].controls if c.id == edge.control_id), None)
        if there is None:
            return was_out_of_sight(control, before[edge.source], now[edge.source])
        # One record may look so unlike another that it is a screen of its own. An index's rows are parts of the app.
        is_record = before[edge.target].shows_record or control.name in parse_url(control.url).segments
        if is_record and _are_other_records(control, there):
            return _path(there.url) not in broken
        # Where a link with the same URL leads is only known by following it.
        known = used if control.url and _path(control.url) == _path(there.url) else led
        return (edge.source, edge.control_id) not in known and _path(there.url) not in broken

    entered = {edge.target for edge in old.edges}
    alive = (set(now) | {screen.id for screen in old.screens if screen.id not in entered}) - dead
    ways = [edge for edge in old.edges if edge.target not in alive | dead and may_still_lead(edge)]
    if not set(now) & set(before):
        return dead
    while reached := {edge.target for edge in ways if edge.source in alive} - alive:
        alive |= reached
    return set(before) - alive


def was_out_of_sight(control: Control, old: Screen, new: Screen) -> bool:
    """Tells whether the new visit had no chance to see the control, because its menu was shut or its list was empty."""
    if control.via:
        openers = {other.id for other in new.controls}
        is_opened = any(other.via[-1:] == control.via[-1:] for other in new.controls)
        first = next((other for other in old.controls if other.id == control.via[0]), None)
        return not is_opened and (control.via[0] in openers or bool(first and was_out_of_sight(first, old, new)))
    # On a screen of no record, such a control showed only after another step, such as a tick in a row.
    if control.volatile and not old.shows_record:
        return True
    if control.row:
        return not any(other.row and other.row.group == control.row.group for other in new.controls)
    return control.volatile and _path(old.url) != _path(new.url)


def _are_other_records(one: Control, other: Control) -> bool:
    """Tells whether two links in rows have URLs that differ in one segment or one parameter, and in nothing else."""
    ours, theirs = ([*url.segments, *sorted(url.parameters)] for url in map(parse_url, (one.url, other.url)))
    is_alike = len(ours) == len(theirs) and sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1
    return is_alike and bool(one.row and other.row) and one.row != other.row


def _moved(app_map: AppMap, origin: str) -> AppMap:
    """Returns the map with its URLs moved to the origin where the app runs now."""
    old = origin_of(app_map.app.url)
    if old == origin:
        return app_map
    return AppMap.model_validate_json(app_map.model_dump_json().replace(f'"{old}/', f'"{origin}/'))


def _with_unseen(screen: Screen, other: Screen) -> Screen:
    ids = {control.id for control in screen.controls}
    unseen = [c for c in other.controls if c.id not in ids and was_out_of_sight(c, other, screen)]
    volatile = {control.id for control in other.controls if control.volatile}
    controls = [c.model_copy(update={"volatile": True}) if c.id in volatile else c for c in screen.controls]
    update: dict[str, object] = {"controls": [*controls, *unseen], "is_login": screen.is_login or other.is_login}
    # A guided run may get to a screen by saving a form, which is no way to open it again.
    if len(other.route) < len(screen.route) or other.url_pattern.count("{") > screen.url_pattern.count("{"):
        fields = ("route", "url_pattern", "shows_record", "record_noun", "parent_id")
        update |= {name: getattr(other, name) for name in fields}
        update["entry_url"] = screen.entry_url if len(other.route) == len(screen.route) else other.entry_url
    return screen.model_copy(update=update)


def _path(url: str) -> str:
    """Returns the URL without its origin, which may differ after the app was restarted."""
    return without_anchor(url).partition("//")[2].partition("/")[2] if url else "\0"
