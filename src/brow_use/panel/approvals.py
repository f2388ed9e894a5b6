"""Which calls of our tools wait for the user's word. A tool that is not known to be harmless does."""

from collections.abc import Mapping
from enum import Enum, auto

ALLOW, ALLOW_TURN, DENY = "Allow", "Allow for this turn", "Deny"

_HARMLESS = frozenset(
    # They read or move about, or add a new result to output/. `explore` runs under the write guard.
    "navigate scroll hover logs explore start_run record_run log_reasoning extract_trace extract_data write_result "
    "ask_user".split()
)


class Need(Enum):
    NOTHING = auto()
    CHANGE = auto()
    """Asked under Browser only, unless the user has allowed the whole turn."""
    ALWAYS = auto()
    """Asked each time, in each scope."""


def need(name: str, arguments: Mapping[str, object], *, reads_only: bool, is_users_tab: bool = False) -> Need:
    """`is_users_tab`: the call names a tab that the chat does not hold."""
    action = arguments.get("action") or "list"
    match name:
        case "permit":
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
