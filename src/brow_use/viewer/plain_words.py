"""Replaces the codes in a run's log, which are for programs, with words for a reader."""

import re

from brow_use.model.appmap import AppMap
from brow_use.model.run import ENDINGS

_SCREEN_ID = re.compile(r"(?<=screen )\S+?(?=\.?$)|(?<= on )\S+(?= at depth)")
_ENDING = re.compile(rf"(?<=: )({'|'.join(ENDINGS)})(?=\.?$)")


class PlainWords:
    def __init__(self, app_map: AppMap) -> None:
        self._names = {screen.id: f"“{screen.name}”" for screen in app_map.screens}

    def __call__(self, text: str) -> str:
        named = _SCREEN_ID.sub(lambda found: self._names.get(found[0], found[0]), text)
        return _ENDING.sub(lambda found: ENDINGS[found[0]], named)
