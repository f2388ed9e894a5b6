"""Decides which tool calls need the user's approval. A tool that is not known to be harmless does."""

import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto

from brow_use.model.address import web_url
from brow_use.model.errors import UsageError

ALLOW, ALLOW_TURN, DENY = "Allow", "Allow for this turn", "Deny"

_HARMLESS = frozenset(
    # They read or move about, or add a new result to output/. `explore` runs under the write guard.
    "navigate scroll hover logs explore start_run record_run log_reasoning extract_trace extract_data write_result "
    "ask_user".split()
)


class Need(Enum):
    NOTHING = auto()
    CHANGE = auto()
    """The user is asked under Browser only, unless they have allowed the whole turn."""
    ALWAYS = auto()
    """The user is asked each time, in every scope."""


def urls_in(arguments: Mapping[str, object]) -> list[str]:
    """Returns the whole URLs that a call names, so that they can be asked about before it does anything.

    One that depends on the page, a playbook or a redirect is asked about by the driver, when it comes up.
    """
    urls = []
    for name in ("url", "baseUrl"):
        # A bare word may be a move through the history.
        typed = str(arguments.get(name) or "").strip()
        if re.match(r"//|[\w-]+[.:]", typed):
            with suppress(UsageError):
                urls.append(web_url(typed))
    return urls


def need(name: str, arguments: Mapping[str, object], *, reads_only: bool, is_users_tab: bool = False) -> Need:
    """Returns the approval that a call needs. `is_users_tab` means that it names a tab which the chat does not hold."""
    action = arguments.get("action") or "list"
    match name:
        case "permit" | "sandbox":
            return Need.ALWAYS
        case "schedules" | "skills":
            return Need.NOTHING if action in ("list", "read") else Need.ALWAYS
        case "tabs":
            return Need.ALWAYS if action == "select" and is_users_tab else Need.NOTHING
        case "apps":
            return Need.NOTHING if action == "list" else Need.CHANGE
        case "fetch":
            return Need.NOTHING if str(arguments.get("method") or "GET").upper() in ("GET", "HEAD") else Need.CHANGE
    return Need.NOTHING if reads_only or name in _HARMLESS else Need.CHANGE
