"""Tells whether a new screenshot shows the same as an old one, so that the old file can stay."""

from io import BytesIO

from PIL import Image, ImageChops, ImageStat

from brow_use.demonstration.moves import Sight
from brow_use.model.control import Box
from brow_use.model.step import PageState

_STRONG = 48
"""A pixel that differs by more has changed. JPEG's noise and the tint of a row under the pointer are below that."""
_FAINT = 6
_MOST_TINTED = 0.15
_STRAY_PIXELS = 6
_MOST_TOUCHED = 3
"""One control may be under the pointer and one have the focus, in either screenshot."""
_RING = 6
_MOST_SHADE = 70


def looks_the_same(old: Sight, new: Sight) -> bool:
    """The pointer, the focus and the caret may be elsewhere. Any other difference is a change."""
    if old.picture is None or new.picture is None:
        return False
    one, other = (Image.open(BytesIO(picture)).convert("RGB") for picture in (old.picture, new.picture))
    if one.size != other.size or set(old.page.private) != set(new.page.private) or _shown(old.page) != _shown(new.page):
        return False
    red, green, blue = ImageChops.difference(one, other).split()
    difference = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    if sum(difference.histogram()[_FAINT + 1 :]) > _MOST_TINTED * one.width * one.height:
        return False
    changed = difference.point(lambda value: 255 if value > _STRONG else 0)
    boxes = [_around(control.box) for control in new.page.controls if control.box and _is_in(control.box, new.page)]
    for _ in range(_MOST_TOUCHED):
        if _count(changed) <= _STRAY_PIXELS or not boxes:
            break
        box = max(boxes, key=lambda box: (_count(changed.crop(box)), -(box[2] - box[0]) * (box[3] - box[1])))
        means = (ImageStat.Stat(image.crop(box)).mean for image in (one, other))
        if max(abs(a - b) for a, b in zip(*means, strict=True)) > _MOST_SHADE:
            return False
        changed.paste(0, box)
    return _count(changed) <= _STRAY_PIXELS


def _shown(page: PageState) -> list[object]:
    """Returns what the controls within the screenshot say and hold, since their pixels may be passed over."""
    values = {node.ref: node.value for node in page.tree.walk() if node.ref}
    return [
        (c.role, c.name, c.placeholder, values.get(c.ref), {"checked", "disabled"} & set(c.states))
        for c in page.controls
        if c.box and _is_in(c.box, page)
    ]


def _is_in(box: Box, page: PageState) -> bool:
    return -box.width < box.x < page.viewport.width and -box.height < box.y < page.viewport.height and box.width > 1


def _around(box: Box) -> tuple[int, int, int, int]:
    return box.x - _RING, box.y - _RING, box.x + box.width + _RING, box.y + box.height + _RING


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]
