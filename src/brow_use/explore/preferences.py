"""Puts back what a click sets in `localStorage`, such as a folded sidebar, so that later screens look as they did."""

import asyncio
from contextlib import suppress

from playwright.async_api import Error

from brow_use.browser import scripts
from brow_use.browser.tab import Tab
from brow_use.drive.pilot import Pilot
from brow_use.model.address import origin_of


class Preferences:
    """One for all tabs: a copy taken while another tab's click is in force would make that click last."""

    def __init__(self) -> None:
        self.changes = 0
        """How often there was something to put back."""
        self._saved: dict[str, object] = {}
        """By origin."""
        self._holders: dict[Tab, str] = {}

    async def save(self, pilot: Pilot) -> None:
        tab, origin = pilot.tab, origin_of(pilot.tab.page.url)
        if tab in self._holders:
            return
        is_first = origin not in self._holders.values()
        self._holders[tab] = origin
        if is_first:
            self._saved.pop(origin, None)
            with suppress(Error):
                self._saved[origin] = await scripts.call(tab.page.main_frame, "preferences")

    async def restore(self, pilot: Pilot) -> bool:
        """Returns whether anything had changed."""
        tab, app, changed = pilot.tab, pilot.rules.app, False
        origin = self._holders.get(tab, "")
        saved = self._saved.get(origin)
        try:
            if saved is not None and app and app.owns(tab.page.url) and origin_of(tab.page.url) == origin:
                with suppress(Error, TimeoutError):
                    changed = await asyncio.wait_for(scripts.call(tab.page.main_frame, "restorePreferences", saved), 2)
        finally:
            self._holders.pop(tab, None)
        self.changes += changed
        return changed
