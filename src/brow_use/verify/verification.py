"""Checks an app's page objects, as the files now stand, against the running app."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from brow_use.drive.driver import Driver
from brow_use.drive.sign_in import PASSWORD
from brow_use.generate.code.printer import PRINTERS, Lang
from brow_use.generate.inventory.history import load_history
from brow_use.generate.inventory.login import is_login
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.folder import PageObjectFolder, folders_of
from brow_use.generate.page_objects.planner import plan_for
from brow_use.model.app import App
from brow_use.model.appmap import AppMap
from brow_use.model.errors import NotFoundError
from brow_use.verify.addresses import UrlTranslator
from brow_use.verify.checks import LocatorCheck, checks_in
from brow_use.verify.repair import write_fixes
from brow_use.verify.report import VerifyReport
from brow_use.verify.screen_check import ScreenCheck
from brow_use.verify.visitor import Visitor
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.secrets import reveal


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


async def verify(driver: Driver, request: VerifyRequest, progress: Callable[[str], None]) -> VerifyReport:
    workspace = driver.workspace
    app_map = load_history(workspace, request.run)
    folders = _folders(workspace, app_map, request)
    plan, records = plan_for(workspace, app_map), Records(app_map)
    checks = [check for folder in folders for check in checks_in(folder, plan)]
    app = _app(workspace, app_map)
    addresses = UrlTranslator(app_map.app.url, request.base_url or app.url)
    username = request.username or (None if request.is_signed_in else app_map.app.username or app.username)
    if username:
        reveal(PASSWORD)
    app = app.model_copy(update={"url": addresses.now(app_map.app.url), "username": username})
    driver.hold_read_only(app)

    wanted: dict[str, list[LocatorCheck]] = {}
    for check in checks:
        for screen in check.screens:
            wanted.setdefault(screen.id, []).append(check)
    visitor, has_entered = Visitor(driver, addresses, username), False
    logins = [screen for screen in app_map.screens if is_login(screen)]
    inside = [screen for screen in app_map.screens if screen not in logins]
    start = next((screen for screen in inside if screen.id == app_map.start_screen_id), inside[0] if inside else None)
    screens = [screen for screen in (*logins, *inside) if screen.id in wanted]
    for number, screen in enumerate(screens, 1):
        if start and screen not in logins and not has_entered:
            await visitor.enter(start, next(iter(logins), None))
            has_entered = True
        progress(f"[{number}/{len(screens)}] {screen.name}")
        await ScreenCheck(visitor, plan, records, screen).run(wanted[screen.id])
    if request.fix:
        write_fixes(checks)
    unparsed = {workspace.relative(f.path): f.problem for folder in folders for f in folder.files.values() if f.problem}
    return VerifyReport(workspace, app_map.session_id, addresses.base_url, checks, unparsed)


def _folders(workspace: Workspace, app_map: AppMap, request: VerifyRequest) -> list[PageObjectFolder]:
    langs = [request.lang] if request.lang else list(PRINTERS)
    folders = folders_of(workspace, app_map, langs, request.folder)
    if not folders:
        where = f"in {request.folder}" if request.folder else f"for the app {app_map.app.name}"
        raise NotFoundError(
            f"There are no page objects {where}. Write them with `brow-use page-objects {request.run}`."
        )
    return folders


def _app(workspace: Workspace, app_map: AppMap) -> App:
    """Returns the run's app. One is made up for a trace from another workspace."""
    known = (app for app in Apps(workspace).read().apps if app.id == app_map.app.id)
    return next(known, None) or App(id="app", name=app_map.app.name, url=app_map.app.url)
