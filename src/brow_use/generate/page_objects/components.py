"""Finds the parts that many screens share: the header and sidebar, and the menu of a section."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from brow_use.extract.navigation import FEWEST_SCREENS, is_in_navigation, is_shared
from brow_use.generate.code.words import Words, kebab, words_of
from brow_use.generate.inventory.address import segment_words
from brow_use.generate.inventory.login import is_login
from brow_use.generate.inventory.part import Part
from brow_use.generate.page_objects.plan import ClassPlan
from brow_use.model.address import local_part
from brow_use.model.appmap import Screen

_Sightings = list[tuple[Screen, Part]]


def components_of(screens: list[Screen], parts: dict[str, list[Part]]) -> list[tuple[ClassPlan, set[int]]]:
    """Returns each component, with the `id()` of every part that it takes over from a screen."""
    pages = [screen for screen in screens if screen.kind != "dialog" and not is_login(screen)]
    sightings: dict[tuple[str, str], _Sightings] = {}
    for screen in pages:
        for part in parts[screen.id]:
            if part.kind in ("control", "family") and not part.control.row:
                sightings.setdefault((part.key, _destination(part)), []).append((screen, part))
    total = sum(screen.kind == "page" for screen in pages)
    everywhere: list[_Sightings] = []
    sections: dict[frozenset[str], list[_Sightings]] = {}
    for seen in sightings.values():
        control, count = seen[0][1].control, sum(screen.kind == "page" for screen, _ in seen)
        if control.via:
            continue
        if is_shared(control, count, total):
            everywhere.append(seen)
        elif count >= FEWEST_SCREENS and is_in_navigation(control):
            sections.setdefault(frozenset(screen.id for screen, _ in seen), []).append(seen)
    groups = [("navigation", everywhere)] if everywhere else []
    names = {"navigation"}
    for group in sorted(sections.values(), key=lambda group: -len(group[0])):
        if len(group) >= FEWEST_SCREENS and (name := _section_name(group, names)):
            names.add(name)
            groups.append((name, group))
    return [_component(name, _with_menus(group, sightings)) for name, group in groups]


def _destination(part: Part) -> str:
    """Returns a key for where a link leads. Two links of one name are the same only if they lead to one screen."""
    control = part.control
    if not control.url or control.scripted or part.kind == "family" or "#" in control.url.replace("#/", ""):
        return ""
    return part.targets[0].id if len(part.targets) == 1 else re.sub(r"\d+", "0", local_part(control.url).split("?")[0])


def _with_menus(group: list[_Sightings], sightings: dict[tuple[str, str], _Sightings]) -> list[_Sightings]:
    """Adds the entries of the group's menus, although each menu was opened on one screen only."""
    openers = {(screen.id, part.control.id) for seen in group for screen, part in seen}
    entries = (
        [(screen, part) for screen, part in seen if part.control.via and (screen.id, part.control.via[0]) in openers]
        for seen in sightings.values()
    )
    return [*group, *filter(None, entries)]


def _section_name(group: list[_Sightings], taken: set[str]) -> str:
    control = group[0][0][1].control
    paths = [segment_words(screen.url_pattern) for screen, _ in group[0]]
    shared: list[Words] = [same[0] for same in takewhile(lambda words: len(set(words)) == 1, zip(*paths, strict=False))]
    label = tuple(w for w in words_of(control.region_name, numbers=False) if w not in ("navigation", "menu", "bar"))
    first = group[0][0][1].words
    for words in (sum(shared[-1:], ()), label, sum(shared[-2:], ()), (*sum(shared[-1:], ()), *first), first):
        if words and not any(c.isdigit() for c in "".join(words)) and (name := kebab((*words, "menu"))) not in taken:
            return name
    return ""


def _component(name: str, group: list[_Sightings]) -> tuple[ClassPlan, set[int]]:
    parts: dict[str, Part] = {}
    taken: set[int] = set()
    screens: dict[str, Screen] = {}
    for seen in sorted(group, key=lambda seen: (bool(seen[0][1].control.via), -len(seen) // max(map(len, group)))):
        if seen[0][1].key not in parts:
            parts[seen[0][1].key] = _for_all(seen)
            taken |= {id(part) for _, part in seen}
            screens |= {screen.id: screen for screen, _ in seen}
    words = tuple(name.split("-"))
    return ClassPlan(f"component {name}", (*words, "component"), "", [*screens.values()], [*parts.values()]), taken


def _for_all(seen: _Sightings) -> Part:
    """Returns the shared part, with the locator that is unique on the most screens."""
    first = seen[0][1]
    targets = Counter(part.targets[0].id for _, part in seen if len(part.targets) == 1)
    leading = next((part.targets for _, part in seen if len(part.targets) == 1), []) if len(targets) == 1 else []
    votes = Counter(chain for _, part in seen for chain in {choice.chain for choice in part.choices})
    choices = [choice for _, part in seen for choice in part.choices]
    if not choices:
        return replace(first, targets=leading)
    best = min(choices, key=lambda choice: (-votes[choice.chain], choice.cost))
    return replace(first, chain=best.chain, cost=best.cost, targets=leading)
