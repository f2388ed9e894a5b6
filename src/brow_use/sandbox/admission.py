"""Tries the pages that only other users' explorations reached, so that the tests of roles rest on what was seen."""

from collections.abc import Iterable
from contextlib import suppress

from brow_use.generate.tests.roles import entrances
from brow_use.model.address import local_part, origin_of
from brow_use.model.appmap import AppMap
from brow_use.model.errors import ActionError, RefusedError
from brow_use.sandbox.tab import SandboxTab


async def try_entrances(tab: SandboxTab, own: AppMap, others: Iterable[AppMap]) -> dict[str, bool]:
    """Returns whether each such page opens, by its screen's id."""
    wanted = {one.screen.id: one for other in others for one in entrances(other) if one.screen.id not in tab.screens}
    opens = {}
    for key, entrance in wanted.items():
        with suppress(ActionError, RefusedError):
            page = await tab.glance_at(origin_of(own.app.url) + local_part(entrance.screen.entry_url))
            nodes = page.tree.walk() if page else ()
            opens[key] = any((node.role, node.name) == (entrance.role, entrance.name) for node in nodes)
    return opens
