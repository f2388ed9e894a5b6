"""Says which screen each step of a run shows: for a live run, a resumed one and a stored recording alike."""

from collections.abc import Callable, Iterable
from functools import cache

from brow_use.identity import picture as pictures
from brow_use.identity.arrival import arrival_by
from brow_use.identity.screen_index import KnownScreen, ScreenIndex
from brow_use.identity.unfolding import only_unfolds
from brow_use.identity.urls import without_anchor
from brow_use.model.app import App
from brow_use.model.step import PageState, Step

_PAGE_TYPES = ("text/html", "application/xhtml+xml")


class ScreenIdentifier:
    """Identifies the screen of each step of a run, in order. It has no browser, and opens no file."""

    def __init__(
        self, app: App | None, read_screenshot: Callable[[str], bytes], earlier: Iterable[KnownScreen] = ()
    ) -> None:
        """`read_screenshot` gives what a step's `screenshot` names. `earlier` are the screens of former runs."""
        self.screen_index = ScreenIndex(earlier)
        self.phash_threshold = 10
        self._app = app
        self._phash_of = cache(lambda entry: pictures.phash(read_screenshot(entry)))
        self._screenshots: dict[str, str] = {}
        self._recorded_ids: dict[str, str] = {}
        """For each screen, the id that its first step was recorded with."""
        self._seen: dict[int | None, tuple[str, str]] = {}
        """The screen and the URL of each step."""
        self._links: set[str] = set()

    def is_screen(self, page: PageState) -> bool:
        """Tells whether the page counts as a screen. An error page, a blank page, a file and another site do not."""
        on_app = self._app.owns(page.url) if self._app else page.url.startswith("http")
        return on_app and (page.status or 200) < 400 and page.content_type in _PAGE_TYPES and bool(page.tree.children)

    def identify(self, step: Step, screenshot: bytes | None = None) -> bool:
        """Sets the step's `screen_id` and `url_pattern`, and returns whether its screen is new.

        The screenshot breaks a tie. Without one, a stored step's tie goes the way that it went when it was recorded.
        """
        page, recorded_id = step.page, step.screen_id
        step.screen_id, step.url_pattern = None, ""
        if page is None or step.error or not self.is_screen(page):
            return False

        def looks_like(screen_id: str) -> bool:
            if screenshot and screen_id in self._screenshots:
                apart = pictures.distance(pictures.phash(screenshot), self._phash_of(self._screenshots[screen_id]))
                return apart <= self.phash_threshold
            return recorded_id == self._recorded_ids[screen_id]

        source, url_before = self._seen.get(step.from_step_id, (None, ""))
        # A ticked row may swap the list's filters for its bulk actions.
        is_ticked = step.action.kind == "check" and page.url == url_before
        unfolded = source if is_ticked or only_unfolds(step, url_before) else None
        screen, is_new = self.screen_index.place(page, looks_like, unfolded, arrival_by(step.action.control, source))
        self._recorded_ids.setdefault(screen.id, recorded_id or screen.id)
        self._seen[step.step_id] = screen.id, page.url
        step.screen_id, step.url_pattern = screen.id, self.screen_index.patterns.text(screen.url)
        if step.action.kind == "navigate" and step.action.control:
            self.screen_index.note_redirect(step.action.url, screen)
        self._links.update(without_anchor(c.url) for c in page.controls if c.url and not (c.row and c.row.index > 2))
        self.note_screenshot(step)
        return is_new

    def note_screenshot(self, step: Step) -> None:
        """Remembers a screen's first stored screenshot, which later ones are compared with."""
        if step.screen_id and step.screenshot:
            self._screenshots.setdefault(step.screen_id, step.screenshot)

    def url_patterns(self) -> dict[str, str]:
        """Returns each screen's pattern, with all that has been learnt so far."""
        return {screen.id: self.screen_index.patterns.text(screen.url) for screen in self.screen_index.screens.values()}

    def link_targets(self) -> dict[str, str]:
        """Returns the screen behind each URL that was seen in a link, whether or not it was opened."""
        return {url: screen.id for url in sorted(self._links) if (screen := self.screen_index.behind(url))}
