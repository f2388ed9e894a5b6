"""Results go to standard output, progress and errors to standard error."""

import json
import sys

TYPE_CHECKING = False  # Each `browser` call imports this, and typing is slow to import.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import NoReturn

_CONTROL = dict.fromkeys([*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)], " ")


def note(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def report(as_json: bool, data: "Mapping[str, object]", lines: "Iterable[str]") -> None:
    print(json.dumps(data) if as_json else _harmless("\n".join(lines)), flush=True)


def fail(message: str, status: int) -> "NoReturn":
    from brow_use.policy.masking import Masker
    from brow_use.workspace import settings

    message = Masker(settings.secrets()).text(message)
    note(f"brow-use: {message}")
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(status)


def _harmless(text: str) -> str:
    """Replaces control characters, so that page text cannot send escape sequences to the terminal."""
    return text.translate(_CONTROL)
