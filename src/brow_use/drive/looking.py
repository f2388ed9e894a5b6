"""Reads a page without acting on it."""

import json
import re
from datetime import datetime

from brow_use.aria.outline import aria_hash
from brow_use.browser import scripts
from brow_use.browser.fields import conceal_secrets
from brow_use.browser.pictures import take_picture
from brow_use.browser.reader import AFTER_LOAD, Reader
from brow_use.browser.tab import DialogOpenedError
from brow_use.drive.actor import TabActor, free_path
from brow_use.drive.outcome import Outcome
from brow_use.drive.page_secrets import without_credentials
from brow_use.drive.targets import Target
from brow_use.identity.fingerprint import Fingerprint, fingerprint_of
from brow_use.model.errors import ActionError
from brow_use.model.step import Action
from brow_use.model.tree import Node
from brow_use.policy.masking import MASK
from brow_use.workspace.files import write_atomic

_SECONDS = 20


async def look(actor: TabActor, *, settle: bool = False) -> Outcome:
    """Reads the page and what happened since the last reply. With `settle`, it first waits for the page to load."""
    outcome = Outcome(Action(kind="wait_for"), actor.tab)
    try:
        if actor.tab.dialog is None:
            is_unread = settle and actor.tab.last_read is None
            reading = await (actor.read(0, AFTER_LOAD) if is_unread else actor.read())
            outcome.page, outcome.pending = reading.page, reading.pending
    except DialogOpenedError:
        pass
    await actor.gather(outcome)
    return outcome


async def part(actor: TabActor, target: Target) -> Node:
    element = await actor.find(target)
    async with actor.failing_clearly("Reading the element"):
        reader = Reader(actor.tab, actor.masker, detail=False)
        tree = await actor.tab.unless_dialog(reader.read_part(element.frame, element.handle), _SECONDS)
    actor.finder.release()
    if not tree.children:
        raise ActionError(f"{element} shows nothing: it is hidden or empty.")
    return tree


async def aria_yaml(actor: TabActor, target: Target | None) -> str:
    """Returns Playwright's aria snapshot, with the values of password fields masked."""
    actor.require_no_dialog()
    await actor.read()  # The masker learns the page's passwords.
    page = actor.tab.page
    async with actor.failing_clearly("Reading the tree"):
        if target:
            element = await actor.find(target)
            scope = element.frame.locator("css=" + await scripts.call(element.frame, "pathTo", element.handle)).first
        else:
            scope = page.locator(":root")
        text = await actor.tab.unless_dialog(scripts.untraced(page.main_frame, scope.aria_snapshot), _SECONDS)
    actor.finder.release()
    weak = [value for value in await _passwords(actor) if value.strip()]
    lines = []
    for line in text.splitlines():
        for value in weak:
            forms = "|".join(map(re.escape, {" ".join(value.split()), json.dumps(value, ensure_ascii=False)[1:-1]}))
            if re.match(r"\s*- '?(textbox|searchbox|spinbutton|text:)", line):
                line = re.sub(rf': "?(?:{forms})"?$', f': "{MASK}"', line)
            elif re.match(r"\s*- '?(row|cell|gridcell|listitem) ", line):  # Their names take in a field's value.
                line = re.sub(rf'(?<=[ "])(?:{forms})(?=[ "])', MASK, line)
        lines.append(line)
    return "\n".join(lines)


async def markup(actor: TabActor, target: Target | None) -> str:
    actor.require_no_dialog()
    element = await actor.find(target) if target else None
    frame = element.frame if element else actor.tab.page.main_frame
    async with actor.failing_clearly("Reading the markup"):
        fields = await actor.tab.unless_dialog(scripts.call(frame, "fieldsIn"), _SECONDS)
        await conceal_secrets(frame, fields, actor.masker)
        text = await actor.tab.unless_dialog(scripts.call(frame, "markup", element and element.handle), _SECONDS)
    actor.finder.release()
    return await without_credentials(actor, text, "text/html")


async def screenshot(actor: TabActor, target: Target | None, *, full_page: bool) -> tuple[bytes, str]:
    """Takes a screenshot. Returns the JPEG and where it was saved."""
    actor.require_no_dialog()
    element = await actor.find(target) if target else None
    if element:
        element.require_visible()
    blur = actor.rules.app.blur if actor.rules.app else ()
    async with actor.failing_clearly("The screenshot"):
        picture = await take_picture(actor.tab, blur, element=element.handle if element else None, full_page=full_page)
    actor.finder.release()
    path = free_path(actor.workspace.output("screenshots", f"{datetime.now():%Y%m%d-%H%M%S}.jpg"))
    write_atomic(path, picture)
    actor.workspace.keep_private_data_out_of_git()
    return picture, actor.workspace.relative(path)


async def fingerprint(actor: TabActor) -> Fingerprint:
    actor.require_no_dialog()
    page = (await actor.read()).page
    if page is None:
        raise ActionError("The page is still loading. Use wait_for first.")
    async with actor.failing_clearly("The screenshot"):
        picture = await take_picture(actor.tab)
    return fingerprint_of(page.url, page.tree, aria_hash(page.title, page.tree), picture)


async def _passwords(actor: TabActor) -> list[str]:
    found: list[str] = []
    for frame in actor.tab.page.frames:
        found += await scripts.call(frame, "passwordValues") if frame.url else []
    return found
