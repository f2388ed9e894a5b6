"""The name map: what each screen's class is called."""

import re
from collections import Counter

from brow_use.extract.names import singular
from brow_use.generate.code.words import Words, pascal, words_of
from brow_use.generate.inventory.address import noun_of, path_words
from brow_use.model.appmap import Screen
from brow_use.policy.purpose import means_sign_in

_VERBS = {"edit": "edit", "change": "edit", "update": "edit", "add": "create", "new": "create", "create": "create"}
_FILLERS = frozenset({"a", "an", "the", "your", "my", "page", "dialog"})
_LONGEST = 4


def class_words(screens: list[Screen]) -> dict[str, Words]:
    """By screen id. No two are alike, in any case."""
    by_id = {screen.id: screen for screen in screens}
    stems: dict[str, Words] = {}
    for screen in sorted(screens, key=lambda screen: screen.kind != "page"):
        stems[screen.id] = _stem(screen, stems.get(screen.parent_id or "", ()), screens)

    def spelt(screen: Screen, words: Words) -> str:
        return pascal((*words, _suffix(screen))).casefold()

    counts = Counter(spelt(screen, stems[screen.id]) for screen in screens)
    taken = {name for name, count in counts.items() if count == 1}
    found: dict[str, Words] = {}
    # Among namesakes the shortest address keeps the plain name, whichever was met first.
    for screen in sorted(screens, key=lambda s: (s.kind != "page", s.url_pattern.count("/"), s.url_pattern, s.id)):
        words = stem = stems[screen.id]
        if counts[spelt(screen, stem)] > 1:
            parent = by_id.get(screen.parent_id or "")
            clues = [found.get(parent.id, ())[:-1]] if parent else path_words(screen.url_pattern)
            known = set(map(singular, stem))
            clues = [new for clue in clues if (new := tuple(w for w in clue if singular(w) not in known))]
            tries = [stem, *((*sum(clues[-n:], ()), *stem) for n in range(1, len(clues) + 1))]
            tries = tries[1:] if parent and clues else tries
            tries += [(*tries[-1], str(number)) for number in range(2, len(screens) + 2)]
            words = next(candidate for candidate in tries if spelt(screen, candidate) not in taken)
            taken.add(spelt(screen, words))
        found[screen.id] = (*words, _suffix(screen))
    return found


def is_login(screen: Screen) -> bool:
    """A guided run signs in by hand, so that its map does not say which screen that was."""
    passwords = sum("password" in control.states for control in screen.controls)
    submits = (control for control in screen.controls if control.role == "button")
    return screen.is_login or (passwords == 1 and any(means_sign_in(control.name) for control in submits))


def _suffix(screen: Screen) -> str:
    return "dialog" if screen.kind == "dialog" else "page"


def _stem(screen: Screen, parent: Words, screens: list[Screen]) -> Words:
    name = re.sub(r"\s*\(.*\)$", "", screen.name.rpartition(": ")[2] if screen.kind == "tab" else screen.name)
    words = tuple(word for word in words_of(name) if word not in _FILLERS) or words_of(name)
    path = path_words(screen.url_pattern)
    if screen.kind == "dialog":
        return words[: _LONGEST + 1] or parent or ("main",)
    if screen.kind == "tab" and parent:
        owner = parent[:-1] if parent[-1] in ("details", "list") and len(parent) > 1 else parent
        return (
            (*owner, *(word for word in words[:_LONGEST] if word not in owner)) if words != owner else (*owner, "tab")
        )
    if is_login(screen):
        return ("login",)
    if path and _is_list(screen, screens) and (len(words) > 3 or words[-1:] == path[-1][-1:] or "list" in words):
        listed = words if len(words) <= 3 and "list" not in words else path[-1]
        return (*listed[:-1], singular(listed[-1]), "list")
    if len(words) > 1 and words[0] in _VERBS and words[1:] != ("password",):
        return (*(word for word in words[1:_LONGEST] if word not in _VERBS), _VERBS[words[0]])
    if not words or len(words) > _LONGEST:
        return (noun_of(screen) if screen.url_pattern.rstrip("/").endswith("}") else sum(path[-2:], ())) or ("home",)
    return words


def _is_list(screen: Screen, screens: list[Screen]) -> bool:
    """Its address leads on to those of records, or it is a table named in the plural."""
    stem = re.escape(screen.url_pattern.partition("?")[0].rstrip("/#"))
    if any(re.match(stem + r"[/#!]+\{", other.url_pattern) for other in screens):
        return True
    last = path_words(screen.url_pattern)[-1][-1]
    has_table = any(control.row and control.row.column and control.row.varies for control in screen.controls)
    return has_table and singular(last) != last and last not in ("settings", "details")
