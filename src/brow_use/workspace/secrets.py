"""Resolves the `{secret:NAME}` placeholders in a text."""

import re

from brow_use.model.errors import UsageError
from brow_use.workspace import settings

PLACEHOLDER = re.compile(r"\{secret:(\w+)\}")


def is_set(placeholder: str) -> bool:
    return all(name in settings.secrets() for name in PLACEHOLDER.findall(placeholder))


def reveal(text: str) -> str:
    """Returns the text with each placeholder replaced by its secret's value."""
    known = settings.secrets()

    def value(match: re.Match[str]) -> str:
        name = match[1]
        found = known.get(name) or known.get(name.upper())
        if not found:
            raise UsageError(f"The secret {name} is not set. Set BROW_USE_SECRET_{name.upper()} where brow-use starts.")
        return found

    return PLACEHOLDER.sub(value, text)
