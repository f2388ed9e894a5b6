"""The characters of icon fonts, which are part of accessible names and print as nothing."""

import re

GLYPH_RANGE = "\ue000-\uf8ff"
GLYPH = re.compile(f" ?[{GLYPH_RANGE}] ?")


def without_glyphs(name: str) -> str:
    return GLYPH.sub(" ", name).strip()
