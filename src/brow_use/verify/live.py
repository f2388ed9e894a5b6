"""Runs a chain that was read from a file."""

import re
from typing import Any

from playwright.async_api import Locator, Page

from brow_use.generate.code.chain import Chain, Regex, Value
from brow_use.generate.code.printer import PROPERTIES, python_name
from brow_use.verify.checks import UnknownError

_FLAGS = {"i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE}


def live_locator(page: Page, chain: Chain) -> Locator:
    """Builds a live locator. The parser admits only methods that make a locator, so this never acts on the page."""

    def value(given: Value) -> object:
        if isinstance(given, Regex):
            return re.compile(given.source, sum(_FLAGS.get(flag, 0) for flag in set(given.flags)))
        return live_locator(page, given) if isinstance(given, Chain) else given

    scope: Any = page
    try:
        for call in chain.calls:
            scope = getattr(scope, python_name(call.method))
            if call.method not in PROPERTIES and callable(scope):
                scope = scope(*map(value, call.args), **{python_name(key): value(v) for key, v in call.options})
    except (AttributeError, TypeError, re.error):
        raise UnknownError("it has a form that only its own language can run") from None
    if not isinstance(scope, Locator):
        raise UnknownError("it is a frame, not an element")
    return scope
