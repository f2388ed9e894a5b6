"""Finds the website that an app manages, whose pages are its users' content and no part of the app."""

from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen


def mark_website(screens: list[Screen], start: Screen | None) -> None:
    """Marks each screen that is outside the folder of the app, such as /admin/, and lacks most of its menu."""
    folder = parse_url(start.url).segments[:1] if start else ()
    outside = [screen for screen in screens if parse_url(screen.url).segments[:1] != folder and not screen.is_login]
    if start is None or not folder or 2 * len(outside) >= len(screens):
        return
    menu = _shared(start)
    bare = [screen for screen in outside if 2 * len(_shared(screen) & menu) < len(menu)]
    # Without a front page they are only documents beside the app, such as its help.
    for screen in bare if any(map(is_front_page, bare)) else ():
        screen.on_website = True


def is_front_page(screen: Screen) -> bool:
    url = parse_url(screen.url)
    return not (url.segments or url.view or url.query or screen.route)


def _shared(screen: Screen) -> set[str]:
    return {control.id for control in screen.controls if control.shared}
