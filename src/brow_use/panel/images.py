"""Stores the images of a message as files in its chat's folder."""

import base64
import binascii
from collections.abc import Sequence
from pathlib import Path

from brow_use.model.errors import UsageError
from brow_use.panel.records import Image, new_id
from brow_use.workspace.files import write_atomic

MOST = 5
# Anthropic's service takes 5 MB of base64 for each.
_MOST_BYTES = 3_750_000
_SIGNS = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}


def keep_images(folder: Path, encoded: Sequence[str]) -> list[Image]:
    """Checks and stores the images. If one is invalid, none is stored."""
    if len(encoded) > MOST:
        raise UsageError(f"A message takes up to {MOST} images, not {len(encoded)}. Remove some.")
    checked = [_checked(text, number) for number, text in enumerate(encoded, 1)]
    images = [Image(file=f"{new_id()}.{kind}", media_type=f"image/{kind}") for kind, _ in checked]
    for image, (_, data) in zip(images, checked, strict=True):
        write_atomic(folder / image.file, data, private=True)
    return images


def _checked(text: str, number: int) -> tuple[str, bytes]:
    try:
        data = base64.b64decode(text, validate=True)
    except binascii.Error:
        data = b""
    kind = "webp" if data[8:12] == b"WEBP" else next((k for sign, k in _SIGNS.items() if data.startswith(sign)), None)
    if kind is None:
        raise UsageError(f"Image {number} is not a PNG, JPEG, GIF or WebP file. Remove it.")
    if len(data) > _MOST_BYTES:
        raise UsageError(f"Image {number} is over {_MOST_BYTES / 1e6:g} MB. Attach a smaller one.")
    return kind, data
