"""Finds out which screen each section shows, in a manual of release 0.1, whose ledger does not say."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress

from PIL import Image, ImageChops, ImageStat

from brow_use.generate.manual.moves import Subjects, subject_of
from brow_use.generate.manual.sections import anchors_of, split
from brow_use.generate.manual.source import ManualSource

_SIZE = (160, 100)
_PICTURE = re.compile(r"^!\[.*\]\((images/[^()]+)\)$", re.MULTILINE)
_NOT_CHAPTERS = ("README.md", "how-to.md")


def recover_subjects(pages: Mapping[str, str], pictures: Mapping[str, bytes], source: ManualSource) -> Subjects:
    """Compares each section's picture with the screenshots of the run that it was drawn from.

    Names would not do, as screens are named by other rules now.
    """
    entries = {s.id: entry for s in source.app_map.screens if (entry := source.pictured[s.step_id].screenshot)}
    shots = dict(zip(entries, map(_small, source.trace.pictures(list(entries.values()))), strict=True))
    pairs = []
    for name in sorted(pages.keys() - _NOT_CHAPTERS):
        sections = split(pages[name])
        for key, anchor in anchors_of(sections).items():
            if (shown := _PICTURE.search("\n".join(sections[key]))) and shown[1] in pictures:
                with suppress(OSError):  # The writer may have put anything in a picture's place.
                    picture = _small(pictures[shown[1]])
                    pairs += [(_distance(picture, shot), f"{name}#{anchor}", screen) for screen, shot in shots.items()]
    subjects: Subjects = {}
    for _, link, screen_id in sorted(pairs, key=lambda pair: pair[0]):
        if link not in subjects and screen_id in shots:
            subjects[link] = subject_of(screen_id)
            del shots[screen_id]
    return subjects


def _small(picture: bytes) -> Image.Image:
    with Image.open(io.BytesIO(picture)) as image:
        image.draft("L", _SIZE)
        return image.convert("L").resize(_SIZE)


def _distance(one: Image.Image, other: Image.Image) -> float:
    return ImageStat.Stat(ImageChops.difference(one, other)).sum[0]
