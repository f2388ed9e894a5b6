"""The command line of a browser that we launch, beyond what Playwright gives it."""

import re
from contextlib import suppress
from functools import cache
from importlib.resources import files

# The address bar's pop-ups are web pages that each window loads, seen or not. That is most of the cost of a start.
NO_WEB_UI = """
    InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton
""".split()


def switches(*, has_display: bool) -> list[str]:
    """Returns the switches to add. Playwright already turns off background networking, component updates and sync."""
    common = ["--disable-quic", "--disable-domain-reliability", "--no-pings"]
    # Chromium heeds only the last --disable-features. Playwright needs its own, while ours only speed up the start.
    if theirs := _disabled_by_playwright():
        common.append(f"--disable-features={','.join([*theirs, *NO_WEB_UI])}")
    # Drawing directly is cheaper than through an emulated graphics card. WebGL still gets one.
    return common if has_display else [*common, "--disable-gpu"]


@cache
def _disabled_by_playwright() -> list[str]:
    """Reads them from its driver, since no API tells them. It returns none if they are no longer there."""
    with suppress(OSError):
        source = (files("playwright") / "driver" / "package" / "lib" / "coreBundle.js").read_bytes()
        if found := re.search(rb"disabledFeatures = \[\r?\n(.*?)\n\s*\]", source, re.DOTALL):
            return re.findall(r'^\s*"(\w+)"', found[1].decode(), re.MULTILINE)
    return []
