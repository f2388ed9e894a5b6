"""Follows one tab while a person works in it: looks at the page when it is quiet, and notes each gesture."""

import asyncio
import itertools
import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.async_api import Error, Frame

from brow_use.browser import scripts
from brow_use.browser.logs import Exchange
from brow_use.browser.pictures import blurred_texts
from brow_use.browser.reader import Reader
from brow_use.demonstration import gestures
from brow_use.demonstration.gestures import Gesture, News
from brow_use.demonstration.moves import Sight
from brow_use.drive.actor import TabActor
from brow_use.drive.watching import page_view
from brow_use.locators.controls import controls_of
from brow_use.model.control import Control
from brow_use.model.effects import view_of
from brow_use.model.errors import BrowUseError
from brow_use.model.record import now
from brow_use.model.step import PageState
from brow_use.model.tree import Node

_SIGHTS_KEPT = 8
_CALL_SECONDS = 2
_FRAME_LEADS_MS = 5000


@dataclass(eq=False)
class Noted:
    """A gesture as it was last told, with what surrounds it."""

    watch: "TabWatch"
    document: str
    gesture: Gesture
    before: Sight | None
    control: Control | None = None
    onto: Control | None = None
    is_in_frame: bool = False
    told_at: float = 0
    sights: list[Sight] = field(default_factory=list)
    """The looks at the page between this gesture and the tab's next."""
    files: dict[str, str] = field(default_factory=dict)
    """For an upload, where each file was copied to, by its name."""
    dialogs: list[str] = field(default_factory=list)
    has_download: bool = False
    timestamp: str = field(default_factory=now)

    @property
    def uploads(self) -> list[str]:
        return self.gesture.value.split("\n") if self.gesture.kind == "upload" else []


class TabWatch:
    def __init__(self, actor: TabActor, order: Iterator[int], on_change: Callable[[], None]) -> None:
        """`order` numbers the gestures of all tabs."""
        self.actor, self.tab = actor, actor.tab
        self.noted: dict[int, Noted] = {}
        self.exchanges: list[Exchange] = []
        self.looked_at = 0.0
        """When the latest sight was begun."""
        self._order, self._on_change = order, on_change
        self._sights: dict[int, Sight] = {}
        self._sight_numbers = itertools.count(1)
        self._frame_sights: dict[str, Sight] = {}
        self._wanted = asyncio.Event()
        self._inputs = 0
        """Counts what may have changed the page, so that a look that it overlaps is known."""
        self._expects_page = True
        self._document = ""
        self._looking = asyncio.Lock()
        self._shot: asyncio.Task[bytes | None] | None = None
        self._task = asyncio.create_task(self._keep_looking())

    @property
    def last(self) -> Noted | None:
        return next(reversed(self.noted.values()), None)

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        if not self.tab.is_gone:
            await self._in_frames("stopRecording")

    async def look(self) -> None:
        """Adds a sight, unless the page is on its way or a gesture comes between."""
        async with self._looking:
            with suppress(Error, BrowUseError, TimeoutError):
                await self._look()
        self._on_change()

    async def install(self) -> None:
        """Gives the scripts to the frames that were loaded before the recording began."""
        for frame in self.tab.page.frames:
            with suppress(Error, BrowUseError, TimeoutError):
                code = f"() => {{ {scripts.source()}\n{gestures.source()} }}"
                evaluating = scripts.untraced(frame, lambda frame=frame, code=code: frame.evaluate(code))  # type: ignore[misc]
                await self.tab.unless_dialog(evaluating, _CALL_SECONDS * 5 if frame.url else 0.2)

    async def _in_frames(self, name: str, *args: object) -> None:
        await asyncio.gather(*(self._call(frame, name, *args) for frame in self.tab.page.frames if frame.url))

    def opens(self, url: str, at: float, *, is_reload: bool = False) -> None:
        """Notes that the person, and not the page, has opened a URL."""
        how = {"value": "reload"} if is_reload else {"url": url}
        self._note(self.tab.page.main_frame, "", Gesture(serial=0, at=at, kind="navigate").model_copy(update=how), at)

    def hear(self, frame: Frame, news: News) -> None:
        if news.news == "arrived":
            self._arrive(frame, news)
        elif news.news == "leaving":
            self._expects_page = True
        elif news.news == "read":
            self._take_reading(frame, news)
        elif news.gesture and not (news.gesture.kind == "navigate" and frame.parent_frame):
            self._note(frame, news.document, news.gesture, news.at)
        if news.news in ("arrived", "changed"):
            self._wanted.set()

    def find(self, document: str, serial: int) -> Noted | None:
        told = reversed(self.noted.values())
        return next((n for n in told if serial and (n.document, n.gesture.serial) == (document, serial)), None)

    def collect(self) -> None:
        """Takes the tab's requests, dialogs and downloads so far."""
        events = self.tab.take_events()
        self.exchanges += events.exchanges
        if last := self.last:
            last.dialogs += map(self.actor.masker.text, events.dialogs)
            last.has_download |= bool(events.downloads)
        if events.downloads:  # The page that set out to leave has stayed.
            self._expects_page = False

    async def _keep_looking(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            await self.look()

    async def _look(self) -> None:
        if self.tab.dialog or self.tab.is_leaving or not self.tab.page.url.startswith("http"):
            return
        inputs, last, began = self._inputs, self.last, time.time()
        # All at once, since the person will not wait for us.
        shot = self._shot = asyncio.create_task(self._screenshot(inputs))
        try:
            reading, view = await asyncio.gather(
                self.actor.read(), page_view(self.actor, last.gesture.at if last else 0)
            )
            # A page that arrives, and a button that is let go, ask for another look.
            if reading.page is None or (last and last.gesture.is_held and last is self.last):
                return
            if inputs != self._inputs or last is not self.last:
                self._wanted.set()
                return
            number = self._add(sight := Sight(reading.page, None, view))
            self.looked_at = began
            await self._in_frames("keepReading", number)
            await asyncio.wait([shot])
            sight.picture = (None if shot.cancelled() else shot.result()) or sight.picture
        finally:
            await asyncio.wait([shot])

    async def _screenshot(self, inputs: int) -> bytes | None:
        """Returns None if the person has done something since they had made this many inputs."""
        await self._show_sign(False)
        picture = await self.actor.screenshot()
        is_in_time = inputs == self._inputs
        await self._show_sign(True)
        return picture if is_in_time else None

    async def _show_sign(self, is_shown: bool) -> None:
        await self._call(self.tab.page.main_frame, "showSign", is_shown)

    async def _call(self, frame: Frame, name: str, *args: object) -> None:
        with suppress(Error, BrowUseError, TimeoutError):
            await self.tab.unless_dialog(scripts.call(frame, name, *args), _CALL_SECONDS)

    def _add(self, sight: Sight) -> int:
        if earlier := next(reversed(self._sights.values()), None):
            # Until it has its own: the person may be quicker than a screenshot.
            sight.picture = earlier.picture if _layout(earlier) == _layout(sight) else None
        self._sights[number := next(self._sight_numbers)] = sight
        self._sights.pop(number - _SIGHTS_KEPT, None)
        if last := self.last:
            last.sights.append(sight)
            if len(last.sights) > _SIGHTS_KEPT:
                del last.sights[_SIGHTS_KEPT // 2]
        return number

    def _take_reading(self, frame: Frame, news: News) -> None:
        masker = self.actor.masker
        page = Reader(self.tab, masker, detail=True).parse(frame, news.raw)
        sight = Sight(page, None, view_of(page.url, [json.loads(masker.text(json.dumps(news.view)))]))
        if self.actor.rules.app and (blur := self.actor.rules.app.blur):
            page.private = [text for earlier in self._sights.values() for text in earlier.page.private]
            self.tab.leave_running(self._note_private(page, blur))
        if frame.parent_frame:
            self._frame_sights = {news.document: sight}
        else:
            self._add(sight)
            self.looked_at = time.time()

    async def _note_private(self, page: PageState, blur: Sequence[str]) -> None:
        texts = map(self.actor.masker.text, await blurred_texts(self.tab, blur, page))
        page.private = list(dict.fromkeys([*page.private, *texts]))

    def _arrive(self, frame: Frame, news: News) -> None:
        if frame.parent_frame or not frame.url.startswith("http"):
            return
        last = self.last
        self._expects_page |= news.document == self._document  # A popup's blank page has given way to its first.
        self._document = news.document
        # A frame of another site sends the tab on without its page's knowledge.
        is_led = last is not None and last.is_in_frame and news.at - last.gesture.at < _FRAME_LEADS_MS
        if not self._expects_page and not is_led:
            self.opens(self._asked_for(frame.url), news.at, is_reload=news.is_reload)
        if last:  # A page may leave as the button goes down.
            last.gesture = last.gesture.model_copy(update={"is_held": False})
        self._expects_page = False
        self._inputs += 1
        if self._shot:  # Chromium may never answer for a screenshot of the page that has gone.
            self._shot.cancel()
        self.tab.leave_running(self._show_sign(True))

    def _asked_for(self, url: str) -> str:
        """Returns the URL whose redirects have led to this one."""
        self.collect()
        request = next((e.request for e in reversed(self.exchanges) if e.url == url and self.tab.is_page(e)), None)
        while request and request.redirected_from:
            request = request.redirected_from
        return request.url if request else url

    def _note(self, frame: Frame, document: str, gesture: Gesture, at: float) -> None:
        self._inputs += not gesture.is_held
        self._expects_page |= gesture.leaves
        recent = list(self.last.sights) if self.last else []
        noted = self.find(document, gesture.serial)
        is_new = noted is None
        if noted is None:
            self.collect()
            before = self._sights.get(gesture.sight) or next(reversed(self._sights.values()), None)
            if gesture.sight and (last := self.last) and before in last.sights:
                later = last.sights[last.sights.index(before) + 1 :]
                del last.sights[len(last.sights) - len(later) :]
            else:
                later = []
            noted = Noted(self, document, gesture, before, is_in_frame=frame.parent_frame is not None, sights=later)
            self.noted[next(self._order)] = noted
        elif first := self.find(document, gesture.since):
            noted.before = first.before
        noted.gesture, noted.told_at = gesture, at
        noted.control = self._control(noted, gesture.target, gesture.node) or noted.control
        if is_new and noted.before and noted.control and not noted.before.picture:
            noted.before.picture = _picture_with(noted.control, recent)
        noted.onto = self._control(noted, gesture.onto, None)
        self._on_change()

    def _control(self, noted: Noted, local_id: int, node: Node | None) -> Control | None:
        if node:
            node = Node.model_validate_json(self.actor.masker.text(node.model_dump_json()))
            return controls_of(Node(role="document", children=[node]), only=node)[0]
        ref = self.tab.refs.of(noted.document, local_id)
        for sight in filter(None, [noted.before, self._frame_sights.get(noted.document)]) if ref else ():
            if control := sight.control(ref):
                return control
            if in_tree := next((other for other in sight.page.tree.walk() if other.ref == ref), None):
                return controls_of(sight.page.tree, only=in_tree)[0]
        return None


def _picture_with(control: Control, sights: Sequence[Sight]) -> bytes | None:
    """Returns the latest screenshot that has the control in the same place, for a page that never held still."""
    alike = (sight for sight in reversed(sights) if (same := sight.control(control.ref)) and same.box == control.box)
    return next((sight.picture for sight in alike if sight.picture), None)


def _layout(sight: Sight) -> list[object]:
    return [sight.page.url, *((control.ref, control.box) for control in sight.page.controls)]
