"""`{secret:NAME}` in text."""

import re

from brow_use.model.errors import UsageError
from brow_use.workspace import settings

PLACEHOLDER = re.compile(r"\{secret:(\w+)\}")


def reveal(text: str) -> str:
    """The text with each secret's value in its place."""
    known = settings.secrets()

    def value(match: re.Match[str]) -> str:
        name = match[1]
        found = known.get(name) or known.get(name.upper())
        if not found:
            raise UsageError(f"The secret {name} is not set. Set BROW_USE_SECRET_{name.upper()} where brow-use starts.")
        return found

    return PLACEHOLDER.sub(value, text)
