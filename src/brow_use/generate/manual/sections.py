"""Splits a page at its headings, and recognises the sections of a generated page in an edited copy."""

import re
from collections import Counter

from brow_use.generate.manual.links import code_lines, headings, parse
from brow_use.generate.manual.markdown import anchors

_HEADING = re.compile(r"(#{2,3}) +(.*?)\s*$")

Key = tuple[str, int]
"""A heading, and how many sections of the page have had it so far."""
Sections = dict[Key, list[str]]
TOP: Key = ("", 0)
"""What comes before the first section. It has no name, so that the title may be reworded freely."""


def split(text: str) -> Sections:
    text = text.replace("\r\n", "\n").rstrip("\n")
    sections: Sections = {TOP: []}
    lines, counts, code = sections[TOP], Counter[str](), code_lines(text)
    for index, line in enumerate(text.split("\n")):
        if index not in code and (heading := _HEADING.match(line)):
            counts[heading[2]] += 1
            lines = sections[heading[2], counts[heading[2]]] = []
        lines.append(line)
    return sections


def joined(sections: list[list[str]]) -> str:
    return "\n\n".join(filter(None, ("\n".join(lines).strip("\n") for lines in sections))) + "\n"


def filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def is_subsection(lines: list[str]) -> bool:
    return bool(lines) and lines[0].startswith("### ")


def split_like(base: Sections, edited: str) -> Sections:
    """Splits an edited page, with the keys that its sections have in `base`. A writer's subheading splits nothing."""
    found = split(edited)
    known = _recognised(base, found)
    sections: Sections = {}
    last = TOP
    for key, lines in found.items():
        if key not in known and is_subsection(lines):
            sections[last] += lines
        else:
            last = known.get(key) or ((key[0], -len(sections)) if key in base else key)
            sections[last] = lines
    return sections


def anchors_of(sections: Sections) -> dict[Key, str]:
    """Returns the anchor of each section's heading."""
    found = headings(parse("\n".join(line for lines in sections.values() for line in lines)))
    names = anchors(title for _, title in found)
    at = {token.map[0]: name for (token, _), name in zip(found, names, strict=True) if token.map}
    result, start = {}, 0
    for key, lines in sections.items():
        if start in at and lines:
            result[key] = at[start]
        start += len(lines)
    return result


def _recognised(base: Sections, found: Sections) -> dict[Key, Key]:
    """Returns the key in `base` of each section that is there. A reworded one is known by its picture or its lines."""
    titles = [Counter(title for title, _ in sections) for sections in (base, found)]
    known = {key: key for key in found if titles[0][key[0]] == titles[1][key[0]]}
    pairs = []
    for key in (key for key in base if key not in known):
        body = set(filled(base[key][1:]))
        for other in (other for other in found if other not in known):
            common = body & (theirs := set(filled(found[other][1:])))
            has_picture = any(line.lstrip().startswith("![") for line in common)
            if len(common) > len(body) / 2 or has_picture or body == theirs or key[0] == other[0]:
                pairs.append((len(common) / max(len(body), 1) + has_picture, other, key))
    for _, other, key in sorted(pairs, key=lambda pair: -pair[0]):
        if other not in known and key not in known.values():
            known[other] = key
    return known
