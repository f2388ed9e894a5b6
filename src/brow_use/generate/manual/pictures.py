"""Draws marks on screenshots, around the controls to select."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from brow_use.model.control import Box, Control, Row
from brow_use.model.step import PageState

MARK_COLOUR = (219, 39, 119)
_QUALITY = 82
_PADDING = 4
_ROOMY = 30
"""A control this high has space around its text already, and may touch the next one."""
_RADIUS = 12
_OVERSAMPLING = 4
_SMALLEST_CROP = (720, 280)
_CROP_BEFORE = (220, 80)
_CROP_AFTER = 60


@dataclass(frozen=True)
class Callout:
    box: Box
    number: int | None = None
    is_below: bool = False
    """Whether the control is below the screenshot's edge, so that an arrow points down to it."""


@dataclass(frozen=True)
class MarkedScreenshot:
    session_id: str
    entry: str
    """The screenshot's name in that run's trace zip."""
    marks: tuple[Callout, ...] = ()
    is_cropped: bool = False
    """Whether it shows only the marks and what is around them."""


def box_on(page: PageState, control_id: str, row: Row | None = None) -> Box | None:
    """Returns the control's box in the screenshot, or None if it lies outside or behind a dialog."""
    mark = mark_on(page, control_id, row)
    return mark.box if mark and not mark.is_below else None


def mark_on(page: PageState, control_id: str, row: Row | None = None) -> Callout | None:
    """Returns the mark for a control, or None if it is behind a dialog or scrolling down does not show it."""
    twins = [control for control in page.controls if control.id == control_id]
    control: Control | None = next((c for c in twins if row and c.row and c.row.key == row.key), None)
    control = control or next(iter(twins), None)
    if control is None or control.box is None:
        return None
    if control.region != "dialog" and any(n.role == "dialog" and "modal" in n.states for n in page.tree.walk()):
        return None
    box, size = control.box, page.viewport
    x, y = box.x + box.width / 2, box.y + box.height / 2
    is_shown = 0 <= x < size.width and y >= 0 and box.width > 1 and box.height > 1
    return Callout(box, is_below=y >= size.height) if is_shown else None


def draw(screenshot: bytes, marks: Sequence[Callout], *, is_cropped: bool = False) -> bytes:
    if not marks:
        return screenshot
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    pen = ImageDraw.Draw(image)
    _draw_arrows(image, [mark for mark in marks if mark.is_below])
    is_cropped = is_cropped and not any(mark.is_below for mark in marks)
    marks = [mark for mark in marks if not mark.is_below]
    frames = [_frame(mark.box, image.size) for mark in marks]
    for left, top, right, bottom in frames:
        pen.rounded_rectangle((left - 1, top - 1, right + 1, bottom + 1), 7, outline="white", width=5)
        pen.rounded_rectangle((left, top, right, bottom), 6, outline=MARK_COLOUR, width=3)
    for mark, (left, top, right, bottom) in zip(marks, frames, strict=True):
        # On a corner, the number of a menu's entry would touch the entry above as well.
        is_stacked = any(other[0] == left and 0 < abs(other[1] - top) < bottom - top + _RADIUS for other in frames)
        x, y = (right, (top + bottom) // 2) if is_stacked else (left - 6, top - 2)
        if mark.number is not None:
            badge = _badge(mark.number)
            image.paste(badge, (max(min(x - _RADIUS, image.width - 2 * _RADIUS), 0), max(y - _RADIUS, 0)), badge)
    if is_cropped:
        (left, right), (top, bottom) = (_around(frames, axis, image.size[axis]) for axis in (0, 1))
        image = image.crop((left, top, right, bottom))
    output = io.BytesIO()
    image.save(output, "JPEG", quality=_QUALITY, subsampling=0)
    return output.getvalue()


def _around(frames: list[tuple[int, int, int, int]], axis: int, length: int) -> tuple[int, int]:
    """Returns the stretch of one axis that holds the frames, with room for the labels before them."""
    start = min(frame[axis] for frame in frames) - _CROP_BEFORE[axis]
    end = max(frame[axis + 2] for frame in frames) + _CROP_AFTER
    size = min(max(end - start, _SMALLEST_CROP[axis]), length)
    start = min(max((start + end - size) // 2, 0), length - size)
    # A sliver that is cut off looks like a mistake.
    return (0 if start < _CROP_AFTER else start), (length if length - start - size < _CROP_AFTER else start + size)


def _draw_arrows(image: Image.Image, marks: list[Callout]) -> None:
    """Draws arrows along the lower edge, each as near to its control as the others leave room for."""
    pen, step, tip = ImageDraw.Draw(image), 2 * _RADIUS + _PADDING, image.height - _PADDING
    x = -step
    for index, mark in enumerate(sorted(marks, key=lambda mark: mark.box.x)):
        x = min(max(mark.box.x + _RADIUS, x + step, step), image.width - step * (len(marks) - index))
        pen.polygon([(x - _RADIUS, tip - 18), (x + _RADIUS, tip - 18), (x, tip)], MARK_COLOUR, "white")
        if mark.number is None:
            pen.rectangle((x - 4, tip - 48, x + 4, tip - 17), MARK_COLOUR)
        else:
            image.paste(badge := _badge(mark.number), (x - _RADIUS, tip - 18 - 2 * _RADIUS), badge)


def _frame(box: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    margin = _PADDING if box.height < _ROOMY else 0
    left, top = max(box.x - _PADDING, 1), max(box.y - margin, 1)
    right, bottom = min(box.x + box.width + _PADDING, size[0] - 2), min(box.y + box.height + margin, size[1] - 2)
    return left, top, max(right, left + 1), max(bottom, top + 1)


@cache
def _badge(number: int) -> Image.Image:
    """Draws a numbered circle. It is drawn large and shrunk, as Pillow does not smooth a circle's edge."""
    side = 2 * _RADIUS * _OVERSAMPLING
    badge = Image.new("RGBA", (side, side), (255, 255, 255, 0))
    pen = ImageDraw.Draw(badge)
    pen.ellipse((0, 0, side - 1, side - 1), fill=MARK_COLOUR, outline="white", width=6)
    font = ImageFont.load_default(side * (0.6 if number < 10 else 0.5))
    pen.text((side / 2, side / 2), str(number), "white", font, anchor="mm", stroke_width=1, stroke_fill="white")
    return badge.resize((2 * _RADIUS, 2 * _RADIUS), Image.Resampling.LANCZOS)
