"""Opens a page, and waits until the app has drawn something in it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from brow_use.browser.reader import SettleTimeouts
from brow_use.drive.actions import perform, repeat_of
from brow_use.drive.actor import TabActor
from brow_use.drive.navigation import navigate
from brow_use.drive.outcome import Outcome
from brow_use.identity.shape import front_layer
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.control import Control
from brow_use.model.errors import NotFoundError
from brow_use.model.step import Action, PageState
from brow_use.model.tree import CHROME_ROLES, FIELD_ROLES, Node

FIRST_VISIT = SettleTimeouts(seconds=25, timer_ms=600, request_ms=10_000)
_RESTLESS = replace(FIRST_VISIT, seconds=4)
"""For a page that did not come to rest the first time."""
_BLANK_SECONDS = 1.5
LATE_SECONDS = 3
"""How long after a page has opened a script may still draw a control."""


async def open_and_draw(actor: TabActor, url: str, link: Control | None) -> Outcome:
    """Opens the URL. An app that was slow to load is given as long again to draw its content or its dialog."""
    began = time.monotonic()
    place = f"page {parse_url(url).segments}"
    outcome = await navigate(actor, url, link=link, timeouts=_RESTLESS if place in actor.tab.endless else FIRST_VISIT)
    loaded = time.monotonic()
    if outcome.page and loaded - began >= FIRST_VISIT.seconds:
        actor.tab.endless.add(place)
    while outcome.page and not outcome.notes and not any(map(_has_content, front_layer(outcome.page.tree).children)):
        waited = time.monotonic() - loaded
        is_loading = bool(actor.tab.in_flight) and waited < FIRST_VISIT.request_ms / 1000
        if waited > max(loaded - began, _BLANK_SECONDS) and not is_loading:
            break
        await asyncio.sleep(0.25)
        outcome.page = (await actor.read(0, FIRST_VISIT)).page
    return outcome


def may_be_stale(page: PageState, left: PageState) -> bool:
    """Tells whether another route shows the very form of the one that was left.

    A router keeps a view that two routes share. The view may not notice the change, if no link of the app makes it.
    """
    routes = [[part for part in parse_url(one.url).segments if not is_id(part)] for one in (page, left)]
    has_form = any(control.form or control.role in FIELD_ROLES for control in page.controls)
    return routes[0] != routes[1] and has_form and [c.id for c in page.controls] == [c.id for c in left.controls]


async def repeat_when_drawn(actor: TabActor, action: Action, deadline: float) -> Outcome | None:
    """Repeats an action as soon as its control is there. Returns None if a script has not drawn it by the deadline."""
    while time.monotonic() < deadline:
        with suppress(NotFoundError):
            return await perform(actor, repeat_of(action))
        await asyncio.sleep(0.25)
    return None


def _has_content(node: Node | str) -> bool:
    """Tells whether there is anything to read beside the header, the sidebar and the footer."""
    if isinstance(node, str):
        return True
    is_telling = bool(node.name) or node.role in FIELD_ROLES
    return node.role not in CHROME_ROLES and (is_telling or any(map(_has_content, node.children)))
