"""Calls into the scripts of js/, which run in every frame."""

import json
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from playwright.async_api import Frame, JSHandle

from brow_use.model.errors import ActionError

T = TypeVar("T")

_ORDER = (
    "core",
    "activity",
    "signs",
    "effects",
    "names",
    "controls",
    "commands",
    "ways",
    "speculation",
    "ids",
    "facts",
    "grids",
    "layout",
    "widgets",
    "captions",
    "tree",
    "targets",
    "scrolling",
    "calendars",
    "popups",
    "entries",
    "preferences",
    "look",
    "blurred",
    "personal",
    "staging",
    "leaving",
    "script-guard",
    "script-requests",
)
SELF = 'globalThis[Symbol.for("brow-use")]'
_LONGEST_ANSWER = 50_000_000
_AS_JSON = f"([name, ...args]) => {SELF}?.answer(name, args, {_LONGEST_ANSWER})"
_AS_HANDLE = f"([name, ...args]) => {SELF}?.[name](...args)"


@cache
def source() -> str:
    """Returns the code that installs the scripts in a frame, unless they are there."""
    return f"if (!{SELF}) {{\n" + "\n".join(map(script, _ORDER)) + "}"


@cache
def script(name: str) -> str:
    return (files("brow_use.browser") / "js" / f"{name}.js").read_text("utf-8")


async def call_raw(frame: Frame, name: str, *args: object) -> str:
    """Returns the JSON of `bu[name](...args)`. A frame that was loaded before we came gets the scripts first."""
    result = await untraced(frame, lambda: frame.evaluate(_AS_JSON, [name, *args]))
    if result is None:
        await untraced(frame, lambda: frame.evaluate(f"() => {{ {source()} }}"))
        result = await untraced(frame, lambda: frame.evaluate(_AS_JSON, [name, *args]))
    if not isinstance(result, str):
        raise ActionError(
            f"The page is too large to read: it takes more than {_LONGEST_ANSWER:,} characters, or is nested too "
            "deeply. Open a page with less on it, or ask for a part of it with evaluate."
        )
    return result


async def call(frame: Frame, name: str, *args: object) -> Any:
    return json.loads(await call_raw(frame, name, *args))


async def call_for_handle(frame: Frame, name: str, *args: object) -> JSHandle:
    return await untraced(frame, lambda: frame.evaluate_handle(_AS_HANDLE, [name, *args]))


async def untraced(frame: Frame, work: Callable[[], Awaitable[T]]) -> T:
    """Keeps a call of our own out of the trace, where it would hide the user's actions and cost two DOM snapshots.

    Playwright has no public way to do that. Should this one go, the call is simply traced.
    """
    try:
        from playwright._impl.channel_owner import ApiCallOptions

        wrap, options = frame._impl_obj._wrap_api_call, ApiCallOptions(internal=True)
    except (ImportError, AttributeError):
        return await work()
    result: T = await wrap(lambda _: work(), options)
    return result
