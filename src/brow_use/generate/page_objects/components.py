"""Finds the parts that many screens share: the header and sidebar, a section's menu, breadcrumbs, a list's tools."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from brow_use.extract.navigation import FEWEST_SCREENS, is_in_navigation, is_shared
from brow_use.generate.code.chain import Chain
from brow_use.generate.code.words import Words, kebab, words_of
from brow_use.generate.inventory.address import lone_records, segment_words
from brow_use.generate.inventory.choice import FRAGILE
from brow_use.generate.inventory.login import is_login
from brow_use.generate.inventory.part import Part, is_field
from brow_use.generate.page_objects.offer import is_named_by_url
from brow_use.generate.page_objects.plan import ClassPlan
from brow_use.model.address import local_part
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.text.inflection import singular

_Sightings = list[tuple[Screen, Part]]
_LEAST_OVERLAP = 0.75


def components_of(screens: list[Screen], parts: dict[str, list[Part]]) -> list[tuple[ClassPlan, set[int]]]:
    """Returns each component, with the `id()` of every part that it takes over from a screen."""
    pages = [screen for screen in screens if screen.kind != "dialog" and not is_login(screen)]
    sightings: dict[tuple[str, str], _Sightings] = {}
    for screen in pages:
        for part in parts[screen.id]:
            if part.kind in ("control", "family") and not part.control.row and not part.topic:
                sightings.setdefault((part.key, _destination(part)), []).append((screen, part))
    total = sum(screen.kind == "page" for screen in pages)
    everywhere: list[_Sightings] = []
    local: list[_Sightings] = []
    tabs: dict[str, list[_Sightings]] = {}
    for seen in sightings.values():
        control, count = seen[0][1].control, sum(screen.kind == "page" for screen, _ in seen)
        if control.via:
            continue
        if is_shared(control, count, total):
            everywhere.append(seen)
        elif _are_enough(seen) and _is_of_section(control, seen[0][0]) and _has_one_menu(seen, sightings):
            local.append(seen)
        elif record := _record_of_tab(seen):
            tabs.setdefault(record, []).append(seen)
    groups = [("navigation", everywhere)] if everywhere else []
    names, lone = {"navigation"}, lone_records(screens)
    for group in _sections(local):
        if len(_with_menus(group, sightings)) > 1 and (name := _section_name(group, names, lone)):
            names.add(name)
            groups.append((name, group))
    for group in (group for group in tabs.values() if len(group) >= FEWEST_SCREENS):
        screen = group[0][0][0]
        noun = next((s.details_of for seen in group for s, _ in seen if s.details_of), screen.record_noun)
        if words_of(noun) and (name := kebab((*words_of(noun), "tabs"))) not in names:
            names.add(name)
            groups.append((name, group))
    menus = [_component(name, _with_menus(group, sightings)) for name, group in groups]
    topics = (
        _on_topic(topic, [page for page in pages if not page.on_website], parts) for topic in ("breadcrumbs", "list")
    )
    return [*menus, *(_component(topic, group) for topic, group in topics if group)]


def _sections(local: list[_Sightings]) -> list[list[_Sightings]]:
    """Groups the parts that nearly the same screens have, those of the most screens first."""
    groups: list[tuple[set[str], list[_Sightings]]] = []
    for seen in sorted(local, key=len, reverse=True):
        own = {screen.id for screen, _ in seen}
        fits = (group for ids, group in groups if len(own & ids) >= _LEAST_OVERLAP * len(own | ids))
        if (group := next(fits, None)) is None:
            groups.append((own, group := []))
        group.append(seen)
    order = {id(seen): index for index, seen in enumerate(local)}
    return [sorted(group, key=lambda seen: order[id(seen)]) for _, group in groups]


def _are_enough(seen: _Sightings) -> bool:
    """Two pages of a website stand for all the others, which a run does not visit."""
    return len(seen) >= (2 if all(screen.on_website for screen, _ in seen) else FEWEST_SCREENS)


def _is_of_section(control: Control, screen: Screen) -> bool:
    """Tells whether the control may be in a section's menu. A form's tabs and buttons stay with its fields."""
    is_of_form = control.form and any(is_field(other) and other.form == control.form for other in screen.controls)
    is_in_menu = is_in_navigation(control) or (control.popup and not control.region)
    return bool(is_in_menu) and not (control.shared or is_of_form or is_field(control))


def _record_of_tab(seen: _Sightings) -> str:
    """Returns the URL pattern of the record between whose pages a link switches, where the markup has no menu."""
    part = seen[0][1]
    records = {screen.url_pattern.rpartition("}")[0] for screen in (*part.targets, *(screen for screen, _ in seen))}
    is_apart = len({screen.url_pattern for screen, _ in seen if not screen.route}) >= FEWEST_SCREENS
    is_link = part.kind == "control" and part.control.role == "link" and part.targets and not part.control.form
    return records.pop() if is_link and is_apart and len(records) == 1 else ""


def _has_one_menu(seen: _Sightings, sightings: dict[tuple[str, str], _Sightings]) -> bool:
    """Tells whether a button opens the same entries wherever it was opened, as "Actions" does not."""
    if not seen[0][1].control.popup:
        return True
    menus: dict[str, set[str]] = {}
    for screen, part in (sighting for entry in _with_menus([seen], sightings)[1:] for sighting in entry):
        menus.setdefault(screen.id, set()).add(part.key)
    return len({frozenset(keys) for keys in menus.values()}) <= 1


def _on_topic(topic: str, pages: list[Screen], parts: dict[str, list[Part]]) -> tuple[str, list[_Sightings]]:
    """Returns, for each part of the breadcrumbs or of a list's tools, the screens on which one locator finds it."""
    ways: dict[Words, dict[Chain, _Sightings]] = {}
    for screen, part in ((s, p) for s in pages for p in parts[s.id] if p.topic == topic and not p.control.via):
        for chain in dict.fromkeys([part.chain, *(c.chain for c in part.choices if c.cost < FRAGILE)]):
            ways.setdefault(part.words, {}).setdefault(chain, []).append((screen, part))
    best = [max(chains.values(), key=len) for chains in ways.values()]
    is_worth_it = any(len({screen.id for screen, _ in seen}) >= FEWEST_SCREENS for seen in best)
    return topic, [seen for seen in best if is_worth_it and len(seen) > 1]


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


def _section_name(group: list[_Sightings], taken: set[str], lone: dict[Words, Words]) -> str:
    control = group[0][0][1].control
    screens = [screen for screen, _ in max(group, key=len)]
    records = {words_of(c.name) for screen in screens for c in screen.controls if c.url and is_named_by_url(c)}
    paths = [segment_words(screen.url_pattern) for screen in screens]
    shared: list[Words] = [same[0] for same in takewhile(lambda words: len(set(words)) == 1, zip(*paths, strict=False))]
    # Below a record's name, the menu is that of its kind of record.
    kinds = Counter(screen.resource_id or screen.record_noun for screen in screens)
    kind = next((words_of(singular(name)) for name, _ in kinds.most_common() if name), ())
    shared = [lone.get(words, words) for words in shared if words not in records] or [kind]
    label = tuple(w for w in words_of(control.region_name, numbers=False) if w not in ("navigation", "menu", "bar"))
    label *= all(part.control.region_name == control.region_name for _, part in group[0])
    first = group[0][0][1].words
    caption = words_of(control.menu_parents[-1], numbers=False) if len(control.menu_parents) > 1 else ()
    if all(screen.on_website for screen in screens) and len(screens) < FEWEST_SCREENS:
        shared = [("website",)]
    for words in (shared[-1], label, caption, sum(shared[-2:], ()), (*shared[-1], *first), first):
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
    controls = [control for _, part in seen for control in part.controls]
    first = replace(seen[0][1], screens=[screen for screen, _ in seen], controls=controls)
    if first.topic == "breadcrumbs":
        first.words, first.actions = ("link",), [("open",)]
    targets = Counter(part.targets[0].id for _, part in seen if len(part.targets) == 1)
    leading = next((part.targets for _, part in seen if len(part.targets) == 1), []) if len(targets) == 1 else []
    votes = Counter(chain for _, part in seen for chain in {choice.chain for choice in part.choices})
    choices = [choice for _, part in seen for choice in part.choices]
    if not choices:
        return replace(first, targets=leading)
    best = min(choices, key=lambda choice: (-votes[choice.chain], choice.cost))
    return replace(first, chain=best.chain, cost=best.cost, targets=leading)
