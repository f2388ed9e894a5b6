"""Names the page object class of each screen."""

import re
from collections import Counter

from brow_use.extract.names import opener_of
from brow_use.extract.url_words import name_from_url, view_words
from brow_use.generate.code.words import Words, pascal, words_of
from brow_use.generate.inventory.address import segment_words
from brow_use.generate.inventory.login import is_login
from brow_use.model.appmap import Screen
from brow_use.text.inflection import is_plural, singular

_VERBS = {"edit": "edit", "change": "edit", "update": "edit", "add": "create", "new": "create", "create": "create"}
_FILLERS = frozenset({"a", "an", "the", "your", "my", "page", "dialog"})
_LONGEST = 4


def class_words(screens: list[Screen], username: str) -> dict[str, Words]:
    """Returns the words of each class's name, by screen id. The names are unique, even ignoring case."""
    by_id = {screen.id: screen for screen in screens}
    stems: dict[str, Words] = {}
    for screen in sorted(screens, key=lambda screen: screen.kind != "page"):
        stems[screen.id] = _stem(screen, stems.get(screen.parent_id or "", ()), screens, words_of(username))

    def spelt(screen: Screen, words: Words) -> str:
        return pascal((*words, _suffix(screen))).casefold()

    counts = Counter(spelt(screen, stems[screen.id]) for screen in screens)
    taken = {name for name, count in counts.items() if count == 1}
    found: dict[str, Words] = {}
    for screen in sorted(screens, key=_claim):
        words = stem = stems[screen.id]
        if counts[spelt(screen, stem)] > 1:
            parent = by_id.get(screen.parent_id or "")
            hints = [found.get(parent.id, ())[:-1]] if parent else segment_words(screen.url_pattern)
            known = set(map(singular, stem))
            hints = [new for clue in hints if (new := tuple(w for w in clue if singular(w) not in known))]
            tries = [stem, *((*sum(hints[-n:], ()), *stem) for n in range(1, len(hints) + 1))]
            tries = tries[1:] if parent and hints else tries
            if screen.kind == "page" and (mode := words_of(opener_of(screen))):
                tries.insert(0, (*stem, *mode))
            elif owner := tuple(word for word in _owner(screen) if singular(word) not in known):
                tries.insert(1, (*owner, *stem))
            tries += [(*tries[-1], str(number)) for number in range(2, len(screens) + 2)]
            words = next(candidate for candidate in tries if spelt(screen, candidate) not in taken)
            taken.add(spelt(screen, words))
        found[screen.id] = (*words, _suffix(screen))
    return found


def _claim(screen: Screen) -> tuple[bool, bool, int, str, str]:
    """Returns the sort key that decides which screen keeps a shared name, whatever the order of visits."""
    return screen.kind != "page", bool(_owner(screen)), screen.url_pattern.count("/"), screen.url_pattern, screen.id


def _owner(screen: Screen) -> Words:
    """Returns the words of a page's qualifier, as in "Labels (Team settings)", unless they may be a record's name."""
    owner = words_of(screen.qualifier, numbers=False) if screen.kind == "page" else ()
    # Words from further up in the URL may be a record's name too.
    return () if owner in segment_words(screen.url_pattern)[:-2] else owner


def _suffix(screen: Screen) -> str:
    return "dialog" if screen.kind == "dialog" else "page"


def _stem(screen: Screen, parent: Words, screens: list[Screen], username: Words) -> Words:
    name = re.sub(r"\s*\(.*", "", screen.tab_name or screen.short_name)
    words = tuple(word for word in words_of(name, numbers=False) if word not in _FILLERS) or words_of(name)
    if screen.kind == "dialog":
        return _trimmed(words) or parent or ("main",)
    if screen.kind == "tab" and parent:
        owner = parent[:-1] if parent[-1] in ("details", "list") and len(parent) > 1 else parent
        return (*owner, *(_trimmed(tuple(word for word in words if word not in owner)) or ("tab",)))
    if is_login(screen):
        return ("login",)
    path = [("user",) if step == username else step for step in segment_words(screen.url_pattern)]
    view = sum(map(words_of, view_words(screen.url_pattern)), ())
    is_doubtful = _is_beside_the_point(words, path, screen) and not _is_action(name, screen, screens)
    if not words or len(words) > _LONGEST or words == username or is_doubtful:
        words = _from_url(screen, path, username)
    if len(path) > 1 and len(words) == 1 and words == view and words[0] in _VERBS:
        return (*path[-2], _VERBS[words[0]])
    names_records = bool(path) and words[-1] != singular(words[-1]) == singular(path[-1][-1])
    is_plain = names_records or (path and words[-1] == path[-1][-1])
    if path and is_plain and _is_list(screen, screens):
        return (*words[:-1], singular(words[-1]), "list")
    if len(words) > 1 and words[0] in _VERBS:
        return (*(word for word in words[1:] if word not in _VERBS), _VERBS[words[0]])
    return (*words, *(word for word in view if all(word[:4] != known[:4] for known in words)))


def _is_beside_the_point(words: Words, path: list[Words], screen: Screen) -> bool:
    """Tells whether a name shares no word with the URL, and so may be a record's or only the first section's."""
    last = path[-1][-1] if path else ""
    is_telling = last.isalpha() and len(last) >= 4 and "".join(words).isascii()
    if not is_telling or (len(words) < 3 and not screen.shows_record):
        return False
    return not {word[:4] for word in words} & {word[:4] for step in path for word in step}


def _is_action(name: str, screen: Screen, screens: list[Screen]) -> bool:
    """Tells whether a record's page is named like several records' links, such as "History"."""
    addresses = {control.url for other in screens for control in other.controls if control.name == name}
    return screen.shows_record and len(addresses) > 1


def _from_url(screen: Screen, path: list[Words], username: Words) -> Words:
    """Names a class after the URL's last segment, or its last two if that is a verb or a view."""
    is_dependent = bool(path) and (path[-1][0] in _VERBS or "?" in screen.url_pattern)
    pattern = "/".join("user" if username and words_of(s) == username else s for s in screen.url_pattern.split("/"))
    return words_of(name_from_url(pattern, segments=2 if is_dependent else 1)) or ("home",)


def _trimmed(words: Words) -> Words:
    return words_of(" ".join(words), most=_LONGEST)


def _is_list(screen: Screen, screens: list[Screen]) -> bool:
    """Tells whether the screen is a list: records' URLs lie below its own, or it has a table and a plural URL."""
    stem = re.escape(screen.url_pattern.partition("?")[0].rstrip("/#"))
    if any(re.match(stem + r"[/#!]+\{", other.url_pattern) for other in screens):
        return True
    last = segment_words(screen.url_pattern)[-1][-1]
    has_table = any(control.row and control.row.column and control.row.varies for control in screen.controls)
    return has_table and is_plural(last)
