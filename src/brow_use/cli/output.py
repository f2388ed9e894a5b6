"""Results go to standard output, progress and errors to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from typing import NoReturn

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def note(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def report(as_json: bool, data: Mapping[str, object], lines: Iterable[str]) -> None:
    print(json.dumps(data) if as_json else _harmless("\n".join(lines)), flush=True)


def fail(message: str, status: int) -> NoReturn:
    from brow_use.policy.masking import Masker
    from brow_use.workspace import settings

    message = Masker(settings.secrets()).text(message)
    note(f"brow-use: {message}")
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(status)


def _harmless(text: str) -> str:
    """Replaces control characters, so that page text cannot send escape sequences to the terminal."""
    return _CONTROL.sub(" ", text)
