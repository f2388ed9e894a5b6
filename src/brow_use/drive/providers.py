"""Learns the origin of an app's sign-in provider from where the app sends a tab."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.async_api import Error, Request

from brow_use.drive.actor import TabActor
from brow_use.model.address import origin_of
from brow_use.policy.providers import hands_over_sign_in


@contextmanager
def learning_provider(actor: TabActor) -> Iterator[None]:
    """Adds the origin to which the app hands this tab's sign-in to its `authOrigins`, without storing them.

    The guard waits until the tab has heard of a request, so the origin is known by the time that it is judged.
    """
    page, app = actor.tab.page, actor.rules.app

    def note(request: Request) -> None:
        if app is None or not request.is_navigation_request() or app.trusts(request.url):
            return
        with suppress(Error, ValueError):  # A popup's first request has no frame, and a body may be binary.
            sender = request.redirected_from.url if request.redirected_from else page.url
            is_handed_over = hands_over_sign_in(sender, request.url, request.post_data or "", app.owns)
            if is_handed_over and request.frame == page.main_frame:
                app.auth_origins = [*app.auth_origins, origin_of(request.url)]

    page.on("request", note)
    try:
        yield
    finally:
        page.remove_listener("request", note)
