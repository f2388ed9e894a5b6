"""Prepares to visit a mapped app where it runs now, under the read-only guards."""

from brow_use.drive.driver import Driver
from brow_use.drive.sign_in import PASSWORD
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.worker import CrawlContext
from brow_use.model.app import App
from brow_use.model.appmap import AppMap
from brow_use.verify.addresses import UrlTranslator
from brow_use.verify.landing import ScreenRecognizer
from brow_use.verify.visitor import LiveApp
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.secrets import reveal


def live_app(
    driver: Driver, app_map: AppMap, base_url: str | None, username: str | None, is_signed_in: bool
) -> LiveApp:
    """Holds the driver read-only, and returns what its visitors share. A browser that `is_signed_in` needs no user."""
    app = _app(driver.workspace, app_map)
    addresses = UrlTranslator(app_map.app.url, base_url or app.url)
    username = username or (None if is_signed_in else app_map.app.username or app.username)
    if username:
        reveal(PASSWORD)
    driver.hold_read_only(app.model_copy(update={"url": addresses.now(app_map.app.url), "username": username}))
    login = LoginKeeper(username, report=lambda news: None)
    context = CrawlContext(driver, login, is_new=lambda page, task: False, report=lambda news: None)
    return LiveApp(app_map, context, addresses, ScreenRecognizer(app_map, addresses.now))


def _app(workspace: Workspace, app_map: AppMap) -> App:
    """Returns the run's app. One is made up for a trace from another workspace."""
    known = (app for app in Apps(workspace).read().apps if app.id == app_map.app.id)
    return next(known, None) or App(id="app", name=app_map.app.name, url=app_map.app.url)
