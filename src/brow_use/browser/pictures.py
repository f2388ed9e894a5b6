"""Screenshots."""

from collections.abc import Sequence

from brow_use.browser.tab import Tab

_QUALITY = 75
_SECONDS = 15


def blur_style(selectors: Sequence[str]) -> str | None:
    """One rule each, so that a selector which the browser refuses does not take the others with it."""
    rule = "{ filter: blur(14px) !important; color: transparent !important; text-shadow: 0 0 12px gray !important; }"
    return "\n".join(f":is({selector}) {rule}" for selector in selectors) or None


async def take_picture(tab: Tab, blur: Sequence[str] = ()) -> bytes:
    """A JPEG of what the tab shows, at one pixel for each CSS pixel."""
    shot = tab.page.screenshot(
        type="jpeg", quality=_QUALITY, scale="css", caret="initial", style=blur_style(blur), timeout=_SECONDS * 1000
    )
    return await tab.unless_dialog(shot, _SECONDS + 1)
