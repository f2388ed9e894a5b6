"""Slows all tabs down once the server says that it is busy."""

import asyncio
import time
from collections.abc import Iterable

from brow_use.browser.logs import Exchange
from brow_use.model.app import App

LONGEST_PAUSE = 300


class Throttle:
    def __init__(self) -> None:
        self._paused_until = 0.0
        self._gap = 0.0
        """The seconds between two actions. It shrinks again with each of them."""

    async def wait(self) -> None:
        """Waits until the next action may begin."""
        while (left := self._paused_until - time.monotonic()) > 0:
            await asyncio.sleep(left)
        self._paused_until, self._gap = time.monotonic() + self._gap, self._gap * 0.9 if self._gap > 0.05 else 0

    def back_off(self, seconds: float) -> None:
        """Pauses all tabs. A longer pause that another tab began stays in force."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)
        self._gap = min(max(self._gap * 2, 0.25), 4)


def longest_refusal(exchanges: Iterable[Exchange], app: App | None) -> Exchange | None:
    """Returns the request that a busy server put off for longest, of those that the page has not got since."""
    latest = {(exchange.method, exchange.url): exchange for exchange in exchanges if exchange.status}
    refused = [exchange for exchange in latest.values() if _is_put_off(exchange) and _is_needed(exchange, app)]
    return max(refused, key=lambda exchange: exchange.retry_after or 0, default=None)


def _is_put_off(exchange: Exchange) -> bool:
    """An API that answers 503 and names no time is more often broken than busy."""
    is_promised = exchange.resource_type == "document" or exchange.retry_after is not None
    return exchange.status == 429 or (exchange.status == 503 and is_promised)


def _is_needed(exchange: Exchange, app: App | None) -> bool:
    """Images and error reports are often over their quota, and the screen is whole without them."""
    is_data = exchange.method == "GET" and exchange.resource_type in ("fetch", "xhr")
    return is_data or (exchange.resource_type not in ("image", "font", "ping") and (not app or app.owns(exchange.url)))
