"""Tests each link between brow-use and a tab with a round trip."""

import time
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from typing import Literal

from brow_use import __version__
from brow_use.bridge.connection import ExtensionConnection
from brow_use.bridge.handshake import PROTOCOL, Prover, Versions, make_nonce
from brow_use.bridge.tabs import DetachReason
from brow_use.model.errors import BrowUseError

_SECONDS = 5
_TAB_SECONDS = 3.0
_RELOAD = "Run `brow-use pair`. If that is not enough, click the extension's reload button at chrome://extensions."
_LOAD = "Run `brow-use pair`, and load the folder that it names at chrome://extensions."


@dataclass(frozen=True)
class LinkStatus:
    name: Literal["server", "socket", "pairing", "version", "tab"]
    ok: bool
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.detail} {self.remedy}".rstrip()


_REACHED = LinkStatus("socket", True, "The extension reaches the port.")
_PAIRED = LinkStatus("pairing", True, "Both ends hold the same key.")
_UNPAIRED = LinkStatus("pairing", False, "The extension holds another key.", _LOAD)

NO_EXTENSION = (
    LinkStatus(
        "socket",
        False,
        "The brow-use extension is not connected.",
        f"Start Chrome, and see that the extension is turned on. If it is missing or not paired: {_LOAD}",
    ),
)
WRONG_KEY = (_REACHED, _UNPAIRED)


def wrong_version(versions: Versions) -> tuple[LinkStatus, ...]:
    return _REACHED, _PAIRED, _version_link(versions)


async def check_line(
    connection: ExtensionConnection, prover: Prover, tab_ids: Collection[int], lost: DetachReason | None
) -> list[LinkStatus]:
    """Returns the status of each link up to the first broken one. `lost` is why the last pinned tab was detached."""
    links: list[LinkStatus] = []
    try:
        async for link in _round_trips(connection, prover):
            links.append(link)
            if not link.ok:
                return links
    except BrowUseError:
        return [LinkStatus("socket", False, "The extension is connected but does not answer.", _RELOAD)]
    return [*links, await _tab_link(connection, tab_ids, lost)]


async def _round_trips(connection: ExtensionConnection, prover: Prover) -> AsyncIterator[LinkStatus]:
    start = time.perf_counter()
    await connection.call("ping", channel="health", timeout=_SECONDS)
    yield LinkStatus("socket", True, f"The extension answers in {(time.perf_counter() - start) * 1000:.0f} ms.")
    nonce = make_nonce()
    answer = await connection.call("prove", {"nonce": nonce}, channel="health", timeout=_SECONDS)
    yield _PAIRED if prover.accepts(answer["proof"], nonce) else _UNPAIRED
    yield _version_link(Versions.model_validate(await connection.call("versions", channel="health", timeout=_SECONDS)))


def _version_link(versions: Versions) -> LinkStatus:
    both = f"Extension {versions.version}, brow-use {__version__}"
    if versions.protocol == PROTOCOL:
        return LinkStatus("version", True, f"{both}.")
    return LinkStatus("version", False, f"{both}: they speak protocols {versions.protocol} and {PROTOCOL}.", _RELOAD)


async def _tab_link(connection: ExtensionConnection, tab_ids: Collection[int], lost: DetachReason | None) -> LinkStatus:
    if not tab_ids:
        if lost:
            return LinkStatus("tab", False, "No tab is pinned any more.", lost.message)
        return LinkStatus("tab", True, "No tab is pinned; brow-use opens tabs of its own.")
    for tab_id in tab_ids:
        command = {"tabId": tab_id, "session": "", "method": "Runtime.evaluate", "params": {"expression": "0"}}
        try:
            await connection.call("command", command, timeout=_TAB_SECONDS)
        except BrowUseError:
            return LinkStatus("tab", False, f"Tab {tab_id} does not answer.", "Close any dialog in it, or reload it.")
    return LinkStatus("tab", True, " ".join(f"Tab {tab_id} answers." for tab_id in tab_ids))
