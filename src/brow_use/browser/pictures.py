"""Takes screenshots, with the app's private elements blurred."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from playwright.async_api import ElementHandle, Error, Frame

from brow_use.browser import scripts
from brow_use.browser.tab import Tab
from brow_use.model.errors import ActionError
from brow_use.model.step import PageState
from brow_use.text.personal import kinds_in, personal_data

_QUALITY = 75
_SECONDS = 15
_TILE_HEIGHT = 1400
_MOST_TILES = 6


def blur_style(selectors: Sequence[str]) -> str | None:
    """Returns CSS that blurs the elements. Each selector has its own rule, so that an invalid one spoils no other."""
    faint = "color: transparent !important; text-shadow: 0 0 12px gray !important; transition: none !important;"
    rules = (f":is({s}) {{ filter: blur(14px) !important; {faint} }} :is({s}) * {{ {faint} }}" for s in selectors)
    return "\n".join(rules) or None


@asynccontextmanager
async def _blurring(tab: Tab, css: str | None) -> AsyncIterator[bool]:
    """Applies the blurring CSS, and yields whether every frame took it. A strict CSP refuses Playwright's `style`."""
    frames = tab.page.frames if css else []
    try:
        yield all([await _ask(tab, frame, "blur", css) is not False for frame in frames])
    finally:
        for frame in frames:
            await _ask(tab, frame, "blur", None)


@asynccontextmanager
async def _covering(tab: Tab, kinds: Sequence[str]) -> AsyncIterator[list[str]]:
    """Covers the personal data of these kinds. Yields the selectors of what must be blurred whole instead."""
    frames, failed = tab.page.frames if kinds else [], []
    try:
        for frame in frames:
            found = await _personal_data(tab, frame, kinds)
            if found is None or await _ask(tab, frame, "coverTexts", sorted(found)) is False:
                failed.append(frame)
        if tab.page.main_frame in failed:
            raise ActionError("The page did not answer, so its personal data could not be covered. Try again.")
        yield ["iframe", "frame"] if failed else []
    finally:
        for frame in frames:
            await _ask(tab, frame, "coverTexts", None)


async def _personal_data(tab: Tab, frame: Frame, kinds: Sequence[str]) -> set[str] | None:
    """Returns what the frame shows of these kinds, or None if it does not answer."""
    if not (shown := await _ask(tab, frame, "personalCandidates", None)):
        return None
    return personal_data(shown["texts"], kinds, shown["lang"]) | set(shown["phones"] if "phone" in kinds else ())


async def _ask(tab: Tab, frame: Frame, name: str, argument: object) -> Any:
    """Calls one of our page scripts in a frame, and returns False if the frame does not answer."""
    with suppress(Error, ActionError, TimeoutError):
        return await tab.unless_dialog(scripts.call(frame, name, argument), _SECONDS if frame.url else 0.2)
    return False


async def take_picture(
    tab: Tab, blur: Sequence[str] = (), *, element: ElementHandle | None = None, full_page: bool = False
) -> bytes:
    """Returns a JPEG screenshot of the tab, at one pixel for each CSS pixel."""
    options: dict[str, Any] = {"type": "jpeg", "quality": _QUALITY, "scale": "css", "caret": "initial"}
    async with (
        _covering(tab, kinds_in(blur)) as uncovered,
        _blurring(tab, css := blur_style([*blur, *uncovered])) as is_blurred,
    ):
        options |= {"style": None if is_blurred else css, "timeout": _SECONDS * 1000}
        shot = element.screenshot(**options) if element else tab.page.screenshot(**options, full_page=full_page)
        return await tab.unless_dialog(shot, _SECONDS + 1)


async def take_staged_picture(tab: Tab, blur: Sequence[str], toasts: Sequence[str] | None) -> bytes:
    """Returns a screenshot with animations at their end, and without the toasts that say these texts, or any."""
    is_staged = await _ask(tab, tab.page.main_frame, "stage", None if toasts is None else list(toasts))
    try:
        return await take_picture(tab, blur)
    finally:
        if is_staged:
            await _ask(tab, tab.page.main_frame, "unstage", None)


async def blurred_texts(tab: Tab, blur: Sequence[str], page: PageState) -> list[str]:
    """Returns the texts that `blur` hides, in all frames. Personal data counts in names, options and URLs too."""
    texts = [text for frame in tab.page.frames for text in await _ask(tab, frame, "blurredTexts", list(blur)) or ()]
    if kinds := kinds_in(blur):
        told = [page.title, unquote(page.url)]
        for node in page.tree.walk():
            told += [node.name, node.value or "", unquote(node.url), *node.options]
            told += [child for child in node.children if isinstance(child, str)]
        found = personal_data(told, kinds, page.lang)
        for frame in tab.page.frames:
            found |= await _personal_data(tab, frame, kinds) or set()
        texts += sorted(found)
    return texts


def tiles(picture: bytes) -> tuple[list[bytes], int]:
    """Cuts a tall screenshot into tiles that a model can read. Returns the first few, and how many there are."""
    from PIL import Image

    with Image.open(BytesIO(picture)) as image:
        tops = range(0, image.height, _TILE_HEIGHT)
        if len(tops) == 1:
            return [picture], 1
        parts = []
        for top in tops[:_MOST_TILES]:
            part = BytesIO()
            image.crop((0, top, image.width, min(top + _TILE_HEIGHT, image.height))).save(
                part, "JPEG", quality=_QUALITY
            )
            parts.append(part.getvalue())
    return parts, len(tops)
