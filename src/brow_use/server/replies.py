"""Turns the outcome of an action into a tool's reply."""

from weakref import WeakKeyDictionary

from brow_use.aria.excerpts import ROOM_FOR_ADVICE, changes, first_change, paged
from brow_use.aria.quoting import fenced, plain, quoted
from brow_use.aria.render import render
from brow_use.browser.tab import Tab
from brow_use.drive.driver import Driver
from brow_use.drive.outcome import Outcome
from brow_use.drive.rules import Rules
from brow_use.model.step import Blocked, PageState
from brow_use.server.call import REPLY_LIMIT

_LISTED = 4


def page_lines(page: PageState, *, urls: bool = False) -> list[str]:
    head = f"{plain(page.title)[:200]} — {plain(page.url)[:500]}" if page.title else plain(page.url)[:500]
    return [head, *render(page.tree, urls_from=page.url if urls else None)]


class Replies:
    def __init__(self, driver: Driver) -> None:
        self.blocked_count = 0
        """How many blocked requests the replies have told of."""
        self._driver = driver
        self._shown: WeakKeyDictionary[Tab, list[str]] = WeakKeyDictionary()

    def remember(self, tab: Tab, lines: list[str]) -> None:
        """Remembers the snapshot that the caller has seen, so that later replies can tell what changed since."""
        self._shown[tab] = lines

    def after(self, outcome: Outcome, done: str = "", *, whole: bool = False, max_chars: int = REPLY_LIMIT) -> str:
        remarks = self.remarks(outcome)
        parts = [done] if done else []
        if outcome.page:
            lines, before = page_lines(outcome.page), self._shown.get(outcome.tab)
            self.remember(outcome.tab, lines)
            taken = len(done) + sum(len(remark) + 1 for remark in remarks)
            parts.append(_page_part(None if whole else before, lines, max_chars, taken))
        return "\n".join([*parts, *remarks])

    def remarks(self, outcome: Outcome) -> list[str]:
        """Returns lines on what happened beside the page itself, such as dialogs, new tabs and downloads."""
        browser, tab = self._driver.pool.in_use, outcome.tab
        lines = [*(browser.take_notices() if browser else []), *outcome.notes]
        if dialog := tab.dialog:
            default = f", filled with {quoted(dialog.default_value, 100)}" if dialog.default_value else ""
            message = quoted(dialog.message, 1000)
            lines.append(f"A dialog is open: {dialog.type} {message}{default}. Answer it with handle_dialog.")
        lines += [
            f"New tab {popup.id} opened: {_address(self._driver.masker.url(popup.page.url))}. Go there with tabs."
            for popup in outcome.popups
        ]
        lines += [f"Downloaded to {path}" for path in outcome.downloads]
        self.blocked_count += len(outcome.blocked)
        lines += _few([_refusal(blocked, self._driver.rules) for blocked in outcome.blocked])
        failed = [
            f"Failed: {request.method} {_address(request.url)} → {request.status or request.failure}"
            for request in outcome.requests
            if ((request.status or 0) >= 400 or (request.failure and "ERR_ABORTED" not in request.failure))
            and not request.url.endswith("/favicon.ico")
        ]
        lines += _few(failed)
        lines += _few(
            [f"Page error: {quoted(text, 160)}" for text in outcome.console_errors if text.startswith("Uncaught")]
        )
        if outcome.pending:
            waiting = ", ".join(_address(self._driver.masker.url(entry)) for entry in outcome.pending[:_LISTED])
            lines.append(f"Still pending: {waiting}. The page may change yet; use wait_for.")
        return lines


def _page_part(before: list[str] | None, lines: list[str], max_chars: int, taken: int) -> str:
    """Returns the page's changes, or the snapshot if that is shorter, or else the page from its first change on."""
    text, offset = "\n".join(lines), 0
    if before is not None:
        changed = "\n".join(changes(before, lines))
        if not changed:
            return "Nothing on the page changed."
        if len(changed) < len(text) and (not max_chars or len(changed) < max_chars - taken - ROOM_FOR_ADVICE):
            return fenced(changed)
        if len(changed) < len(text) and before[0] == lines[0]:
            offset = sum(len(line) + 1 for line in lines[: min(first_change(before, lines), len(lines) - 1)])
    lead = "The page from its first change on:\n" if offset else ""
    return lead + paged(text, offset, max_chars, " in snapshot, or use its search", taken=taken + len(lead))


def _refusal(blocked: Blocked, rules: Rules) -> str:
    what = f"{blocked.method} {_address(blocked.url)}"
    remedy = rules.remedy(what, may_be_permitted=blocked.method != "WEBSOCKET")
    return f"Blocked: {what}, because it {blocked.reason}. {remedy}"


def _address(url: str) -> str:
    return plain(url if len(url) <= 200 else url[:200] + "…")


def _few(lines: list[str]) -> list[str]:
    lines = list(dict.fromkeys(lines))
    return lines[:_LISTED] + [f"… and {len(lines) - _LISTED} more like that; see logs."] * (len(lines) > _LISTED)
