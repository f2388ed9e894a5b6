"""Clicks, hovers, scrolls and drags."""

import time
from collections.abc import Sequence
from typing import Literal

from playwright.async_api import ElementHandle, FloatRect, Position

from brow_use.browser import scripts
from brow_use.browser.entry import Entry
from brow_use.drive.actor import ACT_MS, MissedError, TabActor
from brow_use.drive.outcome import Outcome
from brow_use.drive.targets import Element, Target
from brow_use.model.errors import ActionError, RefusedError, UsageError
from brow_use.model.step import Action

Button = Literal["left", "right", "middle"]
Modifier = Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]
Direction = Literal["down", "up", "left", "right", "top", "bottom"]

_DRAG_STEPS = 8
_MOST_HOVERS = 5
_CLICKED_BY_A_SHORT_DRAG = ("button", "link", "menuitem")


async def click(
    actor: TabActor,
    target: Target,
    *,
    button: Button = "left",
    count: int = 1,
    modifiers: Sequence[Modifier] = (),
    position: Position | None = None,
) -> Outcome:
    # Playwright's click takes some thirty round trips, for checks that are made here already. It is worth them only
    # where it also marks the element in a trace.
    is_plain = button == "left" and count == 1 and not modifiers and not actor.detail
    element = await pressable(actor, target, position, bare=is_plain)
    try:
        actor.check_press(element)
    except RefusedError:
        await scripts.call(element.frame, "aim", None)
        raise
    how = [*modifiers, *([button] if button != "left" else []), *(["double"] if count == 2 else [])]
    action = Action(kind="click", control=element.control, value="+".join(how) or None)

    async def work(aimed: Element) -> None:
        if aimed.seen.bare and aimed.seen.point:
            await actor.tab.page.mouse.click(aimed.seen.point["x"], aimed.seen.point["y"])
            return
        await aimed.handle.click(
            button=button,
            click_count=count,
            modifiers=list(modifiers) or None,
            position=aimed.position,
            force=aimed.seen.force,
            no_wait_after=True,
            timeout=ACT_MS,
        )

    try:
        outcome = await actor.perform(action, work(element))
    except MissedError:
        # The pointer's own arrival may have shifted the page, which has come to rest by now.
        again = await pressable(actor, element.control.ref or target, position)
        if again.seen.inner != element.seen.inner or again.control.name != element.control.name:
            raise
        outcome = await actor.perform(action, work(again))
    outcome.arguments = dict(position or {})
    return outcome


async def pressable(actor: TabActor, target: Target, at: Position | None = None, *, bare: bool = False) -> Element:
    """Returns the element, ready to be pressed, or the label or widget that is shown in its place."""
    return await _made_ready(actor, await actor.find(target, pointer=True, at=at, bare=bare), at)


async def widget_part(actor: TabActor, entry: Entry, name: str, *args: object) -> Element:
    """Returns a part of a field's widget, such as an option, ready to be pressed."""
    handle = await entry.part(name, *args)
    if handle is None:
        raise ActionError(f"{entry.name} changed while it was being set. Take a new snapshot.")
    return await _made_ready(actor, await actor.finder.inspect(entry.frame, handle, pointer=True))


async def press_part(actor: TabActor, entry: Entry, name: str, *args: object) -> None:
    await press(await widget_part(actor, entry, name, *args))


async def _made_ready(actor: TabActor, element: Element, at: Position | None = None) -> Element:
    element.require_enabled()
    if element.seen.stand_in:
        shown = (await scripts.call_for_handle(element.frame, "standInFor", element.handle)).as_element()
        assert shown
        stand_in = await actor.finder.inspect(element.frame, shown, pointer=True)
        element = Element(stand_in.handle, element.frame, element.control, stand_in.seen, is_stand_in=True)
    element = await revealed(actor, element, at)
    element.require_reachable()
    return element


async def revealed(actor: TabActor, element: Element, at: Position | None = None) -> Element:
    """Hovers over the row or the menus around a control that shows only then. Returns the control as it is now."""
    tried: list[ElementHandle] = []
    frame = element.frame
    async with actor.failing_clearly("Hovering"):
        while not element.seen.position and len(tried) < _MOST_HOVERS:
            for index in range(2):
                spot = (await scripts.call_for_handle(frame, "hoverSpot", element.handle, index)).as_element()
                if spot and not any([await scripts.call(frame, "isSame", spot, other) for other in tried]):
                    break
            else:
                break
            tried.append(spot)
            around, since = await actor.finder.inspect(frame, spot, pointer=True), time.time()
            if around.position:
                await spot.hover(position=around.position, force=True, timeout=ACT_MS)
                await actor.read(since)
                element = await actor.finder.inspect(frame, element.handle, pointer=True, at=at)
    return element


async def press(element: Element) -> None:
    await element.handle.click(position=element.position, force=element.seen.force, no_wait_after=True, timeout=ACT_MS)


async def hover(actor: TabActor, target: Target) -> Outcome:
    element = await revealed(actor, await actor.find(target, pointer=True))
    element.require_reachable()
    actor.rules.begin_action()
    work = element.handle.hover(position=element.position, force=element.seen.force, timeout=ACT_MS)
    return await actor.perform(Action(kind="hover", control=element.control), work)


async def scroll(
    actor: TabActor, target: Target | None, direction: Direction | None, pixels: int | None = None
) -> Outcome:
    """With a target and no direction, brings it into view, or scrolls it down where it is a panel."""
    actor.require_no_dialog()
    element = await actor.find(target) if target else None
    actor.rules.begin_action()

    async def work() -> str | None:
        if element and direction is None and "scrollable" not in element.control.states and not pixels:
            element.require_visible()
            await element.handle.scroll_into_view_if_needed(timeout=ACT_MS)
            return None
        frame, how = element.frame if element else actor.tab.page.main_frame, direction or "down"
        moved = await scripts.call(frame, "scroll", element and element.handle, {"direction": how, "pixels": pixels})
        if moved["before"] == moved["after"]:
            return f"Nothing moved: it does not scroll {'any further' if moved['end'] else 'that way'}."
        return f"Scrolled to {moved['after']} of {moved['end']} px."

    outcome = await actor.perform(Action(kind="scroll", control=element and element.control, value=direction), work())
    outcome.arguments = {"pixels": pixels}
    return outcome


async def drag(actor: TabActor, target: Target, onto: Target | None, by: tuple[float, float] = (0, 0)) -> Outcome:
    """Drags the target to the middle of `onto` plus the offset `by`, or just by that offset."""
    if onto is None and by == (0, 0):
        raise UsageError("Say where to drag it: `to` another element, or by `dx` and `dy` pixels.")
    goal = await actor.find(onto) if onto else None
    element = await pressable(actor, target)
    if element.control.role in _CLICKED_BY_A_SHORT_DRAG or element.seen.inner:
        actor.check_press(element)
    else:
        actor.rules.begin_action()
    actor.rules.check_entry(element.control, is_live=actor.tab.is_live)
    if goal:
        goal.require_visible()
        actor.rules.check_control(goal.control, actor.tab.page.url)
    mouse = actor.tab.page.mouse

    async def work() -> None:
        x, y = _middle(await _box(element))
        await mouse.move(x, y)
        await mouse.down()
        try:
            if goal:
                end_x, end_y = _middle(await _box(goal))
                # A first small move starts the drag; the list may shift or scroll then.
                await mouse.move(x + (6 if end_x > x else -6), y + (6 if end_y > y else -6), steps=2)
                await goal.handle.scroll_into_view_if_needed(timeout=ACT_MS)
                x, y = _middle(await _box(goal))
            await mouse.move(x + by[0], y + by[1], steps=_DRAG_STEPS)
            await mouse.move(x + by[0], y + by[1])
        finally:
            await mouse.up()

    offset = f"{by[0]:g},{by[1]:g}" if by != (0, 0) else None
    return await actor.perform(
        Action(kind="drag", control=element.control, onto=goal and goal.control, value=offset), work()
    )


async def _box(element: Element) -> FloatRect:
    box = await element.handle.bounding_box()
    if box is None:
        raise ActionError(f"{element} is no longer shown. Take a new snapshot.")
    return box


def _middle(box: FloatRect) -> tuple[float, float]:
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
