"""Finds the one element that a target means, and looks at it before anything is done to it."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import ElementHandle, Error, Frame, Position
from playwright.async_api import Locator as LiveLocator

from brow_use.aria.quoting import quoted
from brow_use.aria.render import label
from brow_use.aria.rows import pieces
from brow_use.browser import scripts
from brow_use.browser.launch import first_line
from brow_use.browser.reader import Reader
from brow_use.browser.refs import REF
from brow_use.browser.tab import Tab
from brow_use.drive.locate import locate
from brow_use.drive.rules import describe
from brow_use.locators.controls import controls_of
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, CoveredError, NotFoundError, UsageError
from brow_use.model.record import Record
from brow_use.model.tree import Node
from brow_use.policy.masking import Masker

Target = str | Control
"""A ref, a Playwright selector, or a control that was recorded earlier."""

_LISTED = 8


class AmbiguousError(ActionError):
    """A selector matches several elements."""


class FormChoice(Record):
    """A ticked box, or a chosen option and the label of its list."""

    text: str
    label: str = ""


class Inspection(Record):
    document: str
    node: Node
    visible: bool
    stand_in: bool
    """It is hidden, and its label or its widget is shown in its place."""
    disabled: bool
    editable: bool
    submitter: Node | None = None
    submits: bool = False
    """A press on it sends its form."""
    choices: list[FormChoice] = []
    """The choices that its form would send."""
    question: list[str] = []
    """The headings and sentences that a button answers."""
    position: dict[str, float] | None = None
    point: dict[str, float] | None = None
    """The point of the frame's viewport at which it can be clicked."""
    too_small: str = ""
    """Its size, where the position asked for lies outside it."""
    force: bool = False
    scrolled: bool = False
    """It had to be brought into view."""
    bare: bool = False
    """It holds still at `point`, and the page will swallow a press of the mouse that misses it."""
    inner: Node | None = None
    """A control inside it that a press cannot avoid."""
    cover: Node | None = None
    off_screen: bool = False


@dataclass
class Element:
    handle: ElementHandle
    frame: Frame
    control: Control
    seen: Inspection
    is_stand_in: bool = False
    """`handle` and `seen` are those of the label or widget that is shown in the control's place."""

    def __str__(self) -> str:
        return describe(self.control)

    @property
    def position(self) -> Position | None:
        return Position(x=self.seen.position["x"], y=self.seen.position["y"]) if self.seen.position else None

    def require_enabled(self) -> None:
        if self.seen.disabled:
            raise ActionError(f"{self} is disabled. Something else on the page must be done first.")

    def require_visible(self) -> None:
        if not self.seen.visible:
            raise ActionError(f"{self} is hidden. Open the menu, tab or section that holds it first.")

    def require_reachable(self) -> None:
        self.require_visible()
        if self.seen.cover:
            raise CoveredError(f"{self} is covered by {label(self.seen.cover)}. Close that first.")
        if self.seen.too_small:
            raise ActionError(f"That point lies outside {self}, which is {self.seen.too_small} pixels.")
        if self.seen.off_screen:
            raise ActionError(f"{self} lies off the screen, where no scrolling reaches. Open its panel first.")


class Finder:
    def __init__(self, tab: Tab, masker: Masker, wait_seconds: float = 1) -> None:
        """A selector gets `wait_seconds` to match. A ref is refused at once."""
        self._tab, self._masker, self._wait = tab, masker, wait_seconds
        self._handles: list[ElementHandle] = []

    async def find(
        self, target: Target, *, pointer: bool = False, at: Position | None = None, bare: bool = False
    ) -> Element:
        """With `pointer`, scrolls the element into view and finds where it can be pressed, or whether `at` can."""
        if isinstance(target, Control):
            frame, handle = await self._recorded(target)
        elif REF.fullmatch(target.strip()):
            frame, handle = await self._by_ref("@" + target.strip().removeprefix("@"))
        else:
            frame, handle = await self._by_selector(target)
        return await self.inspect(frame, handle, pointer=pointer, at=at, bare=bare)

    async def focused(self) -> Element | None:
        for frame in self._tab.page.frames:
            with suppress(Error):
                handle = (await scripts.call_for_handle(frame, "focused")).as_element() if frame.url else None
                if handle:
                    return await self.inspect(frame, handle)
        return None

    async def inspect(
        self,
        frame: Frame,
        handle: ElementHandle,
        *,
        pointer: bool = False,
        at: Position | None = None,
        bare: bool = False,
    ) -> Element:
        self._handles.append(handle)
        raw = await scripts.call_raw(frame, "inspect", handle, {"pointer": pointer, "at": at, "bare": bare})
        seen = Inspection.model_validate_json(self._masker.text(raw))
        if seen.point and frame.parent_frame:
            seen.cover = await self._cover_over(frame, seen.point)
        if seen.node.local_id:
            self._tab.refs.give(frame, seen.document, seen.node)
        return Element(handle, frame, self._control(seen.node), seen)

    def release(self) -> None:
        for handle in self._handles:
            self._tab.leave_running(handle.dispose())
        self._handles.clear()

    async def _cover_over(self, frame: Frame, point: dict[str, float]) -> Node | None:
        """Returns what the pages around a frame lay over a point of it, which the frame itself cannot see."""
        while outer := frame.parent_frame:
            self._handles.append(owner := await scripts.untraced(outer, frame.frame_element))
            found = json.loads(self._masker.text(await scripts.call_raw(outer, "overFrame", owner, point)))
            if found["cover"]:
                return Node.model_validate(found["cover"])
            frame, point = outer, found["point"]
        return None

    def _control(self, node: Node) -> Control:
        """Returns the node's control, with its place on the page if the last reading has it."""
        page = self._tab.last_read
        if page and node.ref:
            if known := next((control for control in page.controls if control.ref == node.ref), None):
                return known
            if in_tree := next((other for other in page.tree.walk() if other.ref == node.ref), None):
                in_tree.facts = node.facts
                return controls_of(page.tree, only=in_tree)[0]
        return controls_of(Node(role="document", children=[node]), only=node)[0]

    async def _by_ref(self, ref: str) -> tuple[Frame, ElementHandle]:
        held = self._tab.refs.get(ref)
        if held is None:
            raise NotFoundError(
                f"{ref} is not on this page: it is of an earlier page or another tab. Take a new snapshot."
            )
        what = f"{ref} ({label(Node(role=held.role, name=held.name))})"
        if held.frame.is_detached():
            raise NotFoundError(f"{what} is gone from the page. Take a new snapshot.")
        found = await scripts.call_for_handle(held.frame, "resolve", [held.document, held.local_id])
        if handle := found.as_element():
            return held.frame, handle
        if await found.json_value() == "changed":
            raise NotFoundError(f"{what} now shows something else. Take a new snapshot.")
        raise NotFoundError(f"{what} is gone from the page. Take a new snapshot.")

    async def _by_selector(self, selector: str) -> tuple[Frame, ElementHandle]:
        if not selector.strip():
            raise UsageError("The target is empty. Give a ref from a snapshot, such as @e12, or a Playwright selector.")
        deadline = time.monotonic() + self._wait
        while True:
            for frame in self._tab.page.frames:
                if frame.url and (found := await self._only_match(frame, selector)):
                    return found
            if time.monotonic() >= deadline:
                raise NotFoundError(f"Nothing matches {selector}. Take a snapshot, and use a ref from it.")
            await asyncio.sleep(0.05)

    async def _only_match(self, frame: Frame, selector: str) -> tuple[Frame, ElementHandle] | None:
        live = frame.locator(selector)
        try:
            count = await scripts.untraced(frame, live.count)
        except Error as error:
            if any(sign in error.message for sign in ("destroyed", "detached", "navigat", "closed")):
                return None
            raise UsageError(f"{selector} is neither a ref nor a Playwright selector ({first_line(error)}).") from None
        if count > 1 and await scripts.untraced(frame, live.filter(visible=True).count) == 1:
            live, count = live.filter(visible=True), 1
        if count > 1:
            raise AmbiguousError(await self._ambiguity(selector, live, count))
        return await self._pin(live) if count else None

    async def _ambiguity(self, selector: str, live: LiveLocator, count: int) -> str:
        page = (await Reader(self._tab, self._masker, detail=False).read()).page
        rows = [node for node in page.tree.walk() if node.repeated] if page else []
        lines = [f"{selector} matches {count} elements. Use one of their refs, or a narrower selector:"]
        for index in range(min(count, _LISTED)):
            if pinned := await self._pin(live.nth(index)):
                element = await self.inspect(*pinned)
                ref = element.control.ref
                around = [row for row in rows if ref and any(node.ref == ref for node in row.walk())]
                place = f" in {quoted(' '.join(pieces(around[-1])), 60)}" if around else ""
                lines.append(f"  {element}{place}" + ("" if ref else f": {selector} >> nth={index}"))
        return "\n".join(lines + [f"  and {count - _LISTED} more"] * (count > _LISTED))

    async def _recorded(self, control: Control) -> tuple[Frame, ElementHandle]:
        page = self._tab.page
        for locator in control.locators:
            live = locate(page, control.frame, locator)
            is_alone = locator.is_unique and await scripts.untraced(page.main_frame, live.count) == 1
            if is_alone and (found := await self._pin(live)):
                return found
        raise NotFoundError(f"{describe(control.model_copy(update={'ref': ''}))} is no longer on the page.")

    async def _pin(self, live: LiveLocator) -> tuple[Frame, ElementHandle] | None:
        main = self._tab.page.main_frame
        handles = await scripts.untraced(main, live.element_handles)
        frame = await scripts.untraced(main, handles[0].owner_frame) if len(handles) == 1 else None
        return (frame, handles[0]) if frame else None
