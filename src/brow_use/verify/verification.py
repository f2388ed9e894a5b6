"""Checks an app's page objects, as the files now stand, against the running app."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from brow_use.drive.driver import Driver
from brow_use.generate.code.printer import PRINTERS, Lang
from brow_use.generate.inventory.history import load_history
from brow_use.generate.inventory.login import is_login
from brow_use.generate.page_objects.folder import PageObjectFolder, folders_of
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.planner import plan_for
from brow_use.model.appmap import AppMap
from brow_use.model.errors import BrowserError, NotFoundError, SignInError, UnreachableError
from brow_use.verify.checks import Check, locators_in
from brow_use.verify.live_app import live_app
from brow_use.verify.methods import methods_in
from brow_use.verify.repair import write_fixes
from brow_use.verify.report import VerifyReport
from brow_use.verify.selection import selected
from brow_use.verify.tour import Tour
from brow_use.workspace.paths import Workspace


@dataclass(frozen=True)
class VerifyRequest:
    run: str
    base_url: str | None = None
    username: str | None = None
    lang: Lang | None = None
    """The language to check, or None for each that has page objects."""
    folder: Path | None = None
    fix: bool = False
    is_signed_in: bool = False
    """The browser starts from a profile or a storage state."""
    only: Sequence[str] = ()
    """Patterns for the classes, members or files to check."""
    methods: bool = True
    workers: int = 1


async def verify(driver: Driver, request: VerifyRequest, progress: Callable[[str], None]) -> VerifyReport:
    """Runs the checks. If it is cancelled, or the app or the browser goes away, it returns what it has so far."""
    workspace = driver.workspace
    app_map = load_history(workspace, request.run)
    folders, plan = _folders(workspace, app_map, request), plan_for(workspace, app_map)
    checks: list[Check] = []
    for folder in folders:
        names = Names(plan, folder)
        checks += [*locators_in(folder, names, plan), *(methods_in(names, plan) if request.methods else ())]
    files = [file for folder in folders for file in folder.files.values()]
    checks = selected(checks, request.only, files)
    app = live_app(driver, app_map, request.base_url, request.username, request.is_signed_in)
    unparsed = {workspace.relative(file.path): file.problem for file in files if file.problem}
    report = VerifyReport(workspace, app_map.session_id, app.addresses.base_url, checks, unparsed)
    for check in checks:
        if check.screens and all(screen.in_sandbox for screen in check.screens):
            check.settle("unchecked", "only a sandbox pass gets to its screen")
        check.screens = [screen for screen in check.screens if not screen.in_sandbox]
    try:
        await Tour(app, plan, checks, progress).run(request.workers)
    except asyncio.CancelledError:
        report.stopped = "It was interrupted."
    except (UnreachableError, BrowserError, SignInError) as error:
        if not any(check.status == "passed" and not is_login(check.screens[0]) for check in checks):
            raise
        report.stopped = str(error)
    for check in checks:
        check.settle("unchecked", "verify stopped before it")
    if request.fix:
        write_fixes(report.locators)
    return report


def _folders(workspace: Workspace, app_map: AppMap, request: VerifyRequest) -> list[PageObjectFolder]:
    langs = [request.lang] if request.lang else list(PRINTERS)
    folders = folders_of(workspace, app_map, langs, request.folder)
    if not folders:
        where = f"in {request.folder}" if request.folder else f"for the app {app_map.app.name}"
        raise NotFoundError(
            f"There are no page objects {where}. Write them with `brow-use page-objects {request.run}`."
        )
    return folders
