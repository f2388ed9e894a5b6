"""The command `brow-use login`, which signs a browser in and saves its cookies and storage."""

import asyncio
import json
import sys
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Error, StorageState

from brow_use.browser.browser import Browser
from brow_use.cli.output import note
from brow_use.drive.driver import Driver
from brow_use.drive.login_evidence import has_no_login, require_login
from brow_use.drive.sign_in import open_signed_in
from brow_use.model.address import web_url
from brow_use.model.app import App
from brow_use.model.errors import SignInError
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_atomic


async def log_in(
    driver: Driver, url: str | None, username: str | None, save_state: Path | None, *, by_hand: bool
) -> None:
    apps = Apps(driver.workspace)
    app = apps.for_url(url) if url else apps.require_current()
    actor = await driver.actor()
    address = web_url(url) if url else app.url
    is_stranger = await has_no_login(actor, address)
    outcome = await open_signed_in(actor, address, username)
    if username and outcome.page and outcome.action.kind != "sign_in":
        require_login(actor, outcome.page, username, is_stranger=is_stranger)
    if (learnt := actor.rules.app) and learnt.auth_origins != app.auth_origins:
        apps.update(app.id, {"authOrigins": learnt.auth_origins})
    if by_hand:
        actor.browser.interceptor.guard = None  # What the person does in the window is their own business.
        state = await _while_person_signs_in(actor.browser, app)
    else:
        state = await actor.browser.context.storage_state(indexed_db=True)
    if save_state:
        own = _own_state(state, app)
        if not own["cookies"] and not own["origins"]:
            raise SignInError(f"{app.url} left no cookie and no storage, so there is no login to save. Sign in first.")
        write_atomic(save_state, json.dumps(own, indent=2), private=True)
        if "brow-use.sessionStorage" in json.dumps(own):
            note(
                "The file also holds the app's sessionStorage. brow-use and the fixtures that it generates restore "
                "that; Playwright alone does not."
            )


async def _while_person_signs_in(browser: Browser, app: App) -> StorageState:
    """Waits while a person signs in, and returns the last storage state that was read before the window closed."""
    note("Sign in in the browser window. Then press Enter here, or close the window.")
    entered = threading.Event()

    def wait_for_enter() -> None:
        if sys.stdin.readline():
            entered.set()

    threading.Thread(target=wait_for_enter, daemon=True).start()
    state = StorageState(cookies=[], origins=[])
    while browser.is_alive and browser.tabs:
        is_last = entered.is_set()
        with suppress(Error):
            for tab in browser.tabs:
                if app.owns(tab.page.url) and not tab.dialog:
                    await browser.share_login(tab)
            await browser.save_profile()
            state = await browser.context.storage_state(indexed_db=True) if is_last else await _glimpse(browser, state)
        if is_last:
            break
        await asyncio.sleep(0.2)
    return state


async def _glimpse(browser: Browser, before: StorageState) -> StorageState:
    """Reads the storage state from the open tabs. Playwright's `storage_state` would open tabs in the person's way."""
    origins = {origin["origin"]: origin for origin in before.get("origins", [])}
    for tab in browser.tabs:
        parts = urlsplit(tab.page.url)
        if parts.netloc and not tab.dialog:
            origin = f"{parts.scheme}://{parts.netloc}"
            items = await tab.page.local_storage.items()
            origins[origin] = {
                "origin": origin,
                "localStorage": [{"name": i["name"], "value": i["value"]} for i in items],
            }
    state: StorageState = json.loads(
        json.dumps({"cookies": await browser.context.cookies(), "origins": list(origins.values())})
    )
    return state


def _own_state(state: StorageState, app: App) -> dict[str, list[object]]:
    """Returns the cookies and storage that belong to the app. A profile may hold other sites' logins too."""
    hosts = [urlsplit(origin).hostname or "" for origin in (app.url, *app.origins)]

    def is_sent(domain: str) -> bool:
        return any(host == domain.lstrip(".") or (domain.startswith(".") and host.endswith(domain)) for host in hosts)

    return {
        "cookies": [cookie for cookie in state.get("cookies", []) if is_sent(cookie.get("domain", ""))],
        "origins": [o for o in state.get("origins", []) if app.owns(o["origin"]) and (o["localStorage"] or len(o) > 2)],
    }
