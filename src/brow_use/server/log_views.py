"""Formats the logs of actions, requests and messages as lines."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import Error

from brow_use.aria.quoting import fenced, plain, quoted
from brow_use.browser.logs import STATIC_TYPES, Exchange, LogMessage
from brow_use.drive.action_log import LoggedAction
from brow_use.drive.driver import Driver
from brow_use.drive.page_secrets import without_credentials
from brow_use.drive.rules import describe
from brow_use.policy.masking import Masker

_DEFAULT_REQUESTS = 50
_PREVIEW = 600
_BORING_HEADERS = (
    "sec-",
    "user-agent",
    "accept",
    "referer",
    "origin",
    "upgrade-",
    "host",
    "connection",
    ":",
    "content-length",
)


@dataclass(frozen=True)
class LogQuery:
    kind: str
    search: str | None
    limit: int | None
    static: bool
    bodies: bool
    clear: bool


async def show_log(driver: Driver, query: LogQuery, max_chars: int) -> str:
    """Returns the newest entries that fit, the oldest of them first."""
    entries, exchanges = await _read(driver, query)
    found = [index for index, entry in enumerate(entries) if (query.search or "").casefold() in entry.casefold()]
    if not found:
        return f"The {query.kind} log has nothing{' with ' + quoted(query.search) if query.search else ''}."
    limit = query.limit or (_DEFAULT_REQUESTS if query.kind == "network" else len(found))
    shown: list[str] = []
    room = max_chars - 200
    for index in reversed(found[-limit:]):
        entry = entries[index] + (await _bodies(exchanges[index], driver.masker) if query.bodies and exchanges else "")
        room -= len(entry) + 1
        if max_chars and room < 0:
            break
        shown.append(entry)
    left_out = len(found) - len(shown)
    more = f"\n{left_out} earlier ones are left out. Use search, limit or maxChars." if left_out else ""
    return fenced("\n".join(reversed(shown))) + more


async def _read(driver: Driver, query: LogQuery) -> tuple[list[str], list[Exchange]]:
    """Returns a line for each entry and, for the network log, the exchange behind each. Empties the log if asked to."""
    browser, mask = driver.pool.in_use, driver.masker
    if query.kind == "actions":
        entries = [_action(logged) for logged in driver.actions]
        if query.clear:
            driver.actions.clear()
        return entries, []
    if browser is None:
        return [], []
    if browser.is_alive:
        await without_credentials(await driver.actor(), "")  # So that the masker learns the cookies and tokens.
    if query.kind == "network":
        exchanges = [each for each in browser.logs.requests if query.static or each.resource_type not in STATIC_TYPES]
        if query.clear:
            browser.logs.requests.clear()
        return [_request(exchange, mask) for exchange in exchanges], exchanges
    log = browser.logs.console if query.kind == "console" else browser.logs.sockets
    entries = _messages(log, mask)
    if query.clear:
        log.clear()
    return entries, []


def _messages(log: Iterable[LogMessage], mask: Masker) -> list[str]:
    texts = ((each.kind, mask.body(each.text, "application/json", is_sent=each.kind == "sent")) for each in log)
    return [f"{kind}: {plain(text)[:1000]}" for kind, text in texts]


def _request(exchange: Exchange, mask: Masker) -> str:
    took = f", {(exchange.ended_at - exchange.at) * 1000:.0f} ms" if exchange.ended_at else ""
    result = exchange.status or exchange.failure or "pending"
    return f"{exchange.method} {plain(mask.url(exchange.url))[:400]} → {result} ({exchange.resource_type}{took})"


async def _bodies(exchange: Exchange, mask: Masker) -> str:
    request, lines = exchange.request, [""]
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(2):
            headers = mask.headers(await request.all_headers())
            if notable := [
                f"{name}: {value[:200]}" for name, value in headers.items() if not name.startswith(_BORING_HEADERS)
            ]:
                lines.append(f"  headers: {plain('; '.join(notable))}")
            if sent := request.post_data_buffer:
                lines.append(f"  sent: {_preview(sent, headers.get('content-type', ''), mask, is_sent=True)}")
            if exchange.status and not exchange.ended_at:
                lines.append("  received: (the page has not read all of it)")
            elif exchange.ended_at and (response := await request.response()):
                lines.append("  received: (no longer kept)")
                lines[-1] = (
                    f"  received: {_preview(await response.body(), response.headers.get('content-type', ''), mask)}"
                )
    return "\n".join(lines)


def _preview(body: bytes, content_type: str, mask: Masker, *, is_sent: bool = False) -> str:
    if b"\0" in body[:2000]:
        return f"({len(body)} bytes)"
    text = plain(mask.body(body[:200_000].decode("utf-8", "replace"), content_type, is_sent=is_sent))
    return text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}… ({len(body)} bytes)"


def _action(logged: LoggedAction) -> str:
    action = logged.action
    parts = [action.kind, describe(action.control) if action.control else "", plain(action.url)]
    parts += [quoted(action.value, 200) if action.value is not None else "", "and Enter" * action.submit]
    return " ".join(filter(None, parts)) + (f" → {plain(logged.url)[:200]}" if logged.url != action.url else "")
