"""Compares the explorations that were made as different users: which pages each may and may not open."""

from contextlib import suppress
from dataclasses import dataclass

from brow_use.extract.extraction import load_map
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.errors import DamagedFileError, NotFoundError
from brow_use.policy.ownership import ids_in
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


@dataclass(frozen=True)
class Entrance:
    """A page that has a URL of its own, and the element by which one can tell that it has opened."""

    screen: Screen
    role: str
    name: str


@dataclass(frozen=True)
class Right:
    user: str
    entrance: Entrance
    may_open: bool
    is_proven: bool = True


def maps_by_user(workspace: Workspace, app_id: str, session_id: str) -> dict[str, AppMap]:
    """Returns each user's latest exploration, that of `session_id` first. It is empty if the app has one run."""
    runs = [run for run in Runs(workspace).all() if (run.app_id, run.command) == (app_id, "explore")]
    runs = [run for run in runs[::-1] if run.status in ("completed", "interrupted") or run.session_id == session_id]
    maps: dict[str, AppMap] = {}
    for run in sorted(runs, key=lambda run: run.session_id != session_id) if len(runs) > 1 else ():
        with suppress(NotFoundError, DamagedFileError):  # Old runs get cleared away.
            app_map = load_map(workspace, run.session_id) if run.status != "running" else None
            if app_map and app_map.app.username:
                maps.setdefault(app_map.app.username, app_map)
    return maps


def entrances(app_map: AppMap) -> list[Entrance]:
    """Returns the lists, the create forms and the pages of the navigation that depend on no record."""
    start = next((screen for screen in app_map.screens if screen.id == app_map.start_screen_id), None)
    # A user who is turned away often lands on the start screen, so what that shows proves nothing.
    common = {("heading", start.heading), *((c.role, c.name) for c in start.controls)} if start else set()
    found = []
    for screen in app_map.screens:
        is_main = screen.is_module or screen.role in ("list", "create")
        is_direct = screen.kind == "page" and not (screen.route or screen.shows_record or ids_in(screen.entry_url))
        if (
            is_main
            and is_direct
            and screen is not start
            and not (screen.is_login or screen.in_sandbox or screen.copy_of)
        ):
            own = (c for c in screen.controls if not (c.shared or c.row or c.via or c.volatile or c.frame or c.badge))
            signs = [("heading", screen.heading), *((c.role, c.name) for c in own if c.role != "generic")]
            found += [Entrance(screen, *sign) for sign in signs if sign[1] and sign not in common][:1]
    return found


def rights(maps: dict[str, AppMap]) -> list[Right]:
    """Returns each user's right to each page that not all of their runs reached."""
    reached = {user: {screen.id: screen for screen in app_map.screens} for user, app_map in maps.items()}
    known = {one.screen.id: one for app_map in reversed(maps.values()) for one in entrances(app_map)}
    found = []
    for user, app_map in maps.items():
        own = {one.screen.id: one for one in entrances(app_map)}
        for key, entrance in known.items():
            if all(key in screens for screens in reached.values()):
                continue
            if key in reached[user]:
                found += [Right(user, own[key], may_open=True)] if key in own else []
            elif key in app_map.admissions:
                found.append(Right(user, entrance, app_map.admissions[key]))
            elif app_map.termination_reason == "frontier-empty":  # A run that was cut short may only have missed it.
                found.append(Right(user, entrance, may_open=False, is_proven=False))
    return found
