"""Reads the pages of one release with a browser, once, and keeps them in the cache."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from pydantic import BaseModel, TypeAdapter

from benchmarks.apps.catalog.app import HOME, USER, RealApp
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.serve import served
from benchmarks.apps.shell import settings_in
from benchmarks.repair.releases import Upgrade
from benchmarks.serving import throwaway_home
from brow_use.browser.launch import Options
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.sign_in import open_signed_in
from brow_use.model.step import PageState
from brow_use.playbook.selectors import selector_of
from brow_use.playbook.template import Scope
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace

CACHE = HOME / "repair"
_EFFECTS = Path(__file__).with_name("effects.js").read_text("utf-8")
_IDS = 'elements => elements.map(globalThis[Symbol.for("brow-use")].idOf)'


class CapturedPage(BaseModel):
    page: PageState
    effects: dict[str, str]
    """What each control asks of the server, by its ref. It is empty where only a script knows."""
    found: dict[str, str] = {}
    """On a page of the new release: the ref that each old control's selector finds alone, by the old ref."""


_FILE = TypeAdapter(list[CapturedPage])


def pages_of(upgrade: Upgrade) -> list[tuple[CapturedPage, CapturedPage]]:
    """Returns each page in the old and in the new release."""
    old = _cached(upgrade, [])
    new = _cached(upgrade, old)
    for page in old:
        page.effects = {ref: upgrade.moved(effect) for ref, effect in page.effects.items()}
    for page in new:
        page.effects = {ref: effect.replace(upgrade.optional, "") for ref, effect in page.effects.items()}
    return list(zip(old, new, strict=True))


def _cached(upgrade: Upgrade, earlier: Sequence[CapturedPage]) -> list[CapturedPage]:
    app = upgrade.app(old=not earlier)
    file = CACHE / f"{app.name}-{'new' if earlier else 'old'}.json"
    if not file.exists():
        ensure_installed(app)
        with served(app), throwaway_home() as home, patch.dict(os.environ, settings_in(home)):
            pages = asyncio.run(_capture(app, home, upgrade.paths(old=not earlier), earlier))
        CACHE.mkdir(exist_ok=True)
        file.write_bytes(_FILE.dump_json(pages))
    return _FILE.validate_json(file.read_bytes())


async def _capture(app: RealApp, home: Path, paths: list[str], earlier: Sequence[CapturedPage]) -> list[CapturedPage]:
    driver, pages = Driver(Workspace(home), Options()), []
    Apps(driver.workspace).create(app.origin)
    try:
        for index, path in enumerate(paths):
            actor = await driver.actor()
            page = (await open_signed_in(actor, app.origin + path, USER if app.login and not index else None)).page
            if page is None or page.status != 200:
                raise RuntimeError(f"{path} of {app.name} did not open.")
            pages.append(await _described(actor, page, earlier[index].page if earlier else None))
    finally:
        await driver.close()
    return pages


async def _described(actor: TabActor, page: PageState, before: PageState | None) -> CapturedPage:
    live = actor.tab.page
    held = {c.ref: target for c in page.controls if not c.frame and (target := actor.tab.refs.get(c.ref))}
    effects = await live.evaluate(_EFFECTS, [[target.document, target.local_id] for target in held.values()])
    captured = CapturedPage(page=page, effects=dict(zip(held, effects, strict=True)))
    refs = {target.local_id: ref for ref, target in held.items()}
    for control in before.controls if before else []:
        if selector := selector_of(control):
            matches = live.locator(Scope({}).fill(selector, "selector"))
            ids = await matches.evaluate_all(_IDS)
            ids = ids if len(ids) < 2 else await matches.filter(visible=True).evaluate_all(_IDS)
            if len(ids) == 1 and ids[0] in refs:
                captured.found[control.ref] = refs[ids[0]]
    return captured
