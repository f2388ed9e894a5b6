"""Starts and stops Playwright's trace of a run, so that its raw files outlast any end.

Playwright keeps the files of a `live` trace, but then also copies each script of each page, which slows a crawl. Any
other trace it deletes when it is stopped without a zip, and when its browser or our process dies.
"""

import asyncio
from contextlib import suppress
from pathlib import Path

from brow_use.browser.browser import Browser

_STOP_SECONDS = 10


class Tracing:
    """One run's trace, whose files are `<name>.trace` and `<name>.network` in the browser's scratch folder."""

    def __init__(self, browser: Browser, name: str) -> None:
        self._tracing, self._scratch, self._name = browser.context.tracing, browser.scratch, name
        self._is_live = True

    async def start(self, *, filmed: bool, lean: bool, snapshots: bool = True) -> None:
        """Starts the trace. With `lean`, it uses hard links instead of Playwright's `live` mode where it can."""
        alias = f"playwright-{self._name}"
        self._is_live = not (lean and self._link(alias))
        name = self._name if self._is_live else alias
        await self._tracing.start(
            name=name, title=self._name, screenshots=filmed, snapshots=snapshots, live=self._is_live
        )
        self._scratch.needed_by.add(self._name)

    async def stop(self) -> None:
        """Stops the trace and never fails. The raw files remain even if the browser is gone or the disk is full."""
        if not self._is_live:
            # Asking for a zip saves the style sheets that scripts changed, which have no second name.
            unused = self._path(self._name, "unused")
            with suppress(Exception):
                await asyncio.wait_for(self._tracing.stop_chunk(path=unused), _STOP_SECONDS)
            with suppress(OSError):  # Packing may need the room.
                unused.unlink()
        with suppress(Exception):  # Without this, the browser could record no further run.
            await asyncio.wait_for(self._tracing.stop(), _STOP_SECONDS)

    def remove(self) -> None:
        """Deletes the raw files. Call it once they are packed."""
        self._scratch.needed_by.discard(self._name)
        for path in self._scratch.path.glob(f"*{self._name}*"):
            with suppress(OSError):
                path.unlink()

    def _link(self, alias: str) -> bool:
        """Gives each file a second name, for Playwright to write to and delete. Not every file system can."""
        try:
            for kind in ("trace", "network"):
                self._path(self._name, kind).touch()
                self._path(alias, kind).hardlink_to(self._path(self._name, kind))
        except OSError:
            return False
        return True

    def _path(self, name: str, kind: str) -> Path:
        return self._scratch.path / f"{name}.{kind}"
