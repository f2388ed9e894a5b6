"""Names the page object class of each screen, as the map names the screen: UsersPage, AddUserPage."""

from collections import Counter

from brow_use.extract.names import is_form_of
from brow_use.generate.code.words import Words, pascal, words_of
from brow_use.generate.inventory.address import lone_records, segment_words
from brow_use.generate.inventory.login import is_login
from brow_use.model.appmap import AppMap, Screen
from brow_use.text.inflection import singular

_FILLERS = frozenset({"a", "an", "the", "your", "my", "this", "dialog"})
_LONGEST = 5


def class_words(app_map: AppMap) -> dict[str, Words]:
    """Returns the words of each class's name, by screen id. The names are unique, even ignoring case."""
    screens, username, stems = app_map.screens, app_map.app.username or "", dict[str, Words]()
    forms, by_id = _form_names(app_map), {screen.id: screen for screen in screens}
    for screen in sorted(screens, key=lambda screen: screen.kind != "page"):
        parent, page = by_id.get(screen.parent_id or ""), stems.get(screen.parent_id or "", ())
        if parent and screen.kind == "tab" and parent.tab_name and not screen.short_name.startswith(parent.short_name):
            page = _new(page, _words(parent.tab_name, ()))  # The parent only shows another of the same tabs.
        stems[screen.id] = forms.get(screen.id) or _stem(screen, page, words_of(username))
    originals = [screen for screen in screens if not screen.copy_of]
    counts = Counter(_spelt(screen, stems[screen.id]) for screen in originals)
    taken = {name for s in originals if counts[name := _spelt(s, stems[s.id])] == 1 and not s.qualifier}
    records = set(lone_records(screens))
    found: dict[str, Words] = {}
    for screen in sorted(screens, key=_claim):
        words = stem = stems[screen.id]
        if counts[_spelt(screen, stem)] > 1 or screen.qualifier or screen.copy_of:
            tries = _qualified(screen, stem, found.get(screen.parent_id or "", ())[:-1], words_of(username), records)
            tries += [(*tries[-1], str(number)) for number in range(2, len(screens) + 2)]
            words = next(candidate for candidate in tries if _spelt(screen, candidate) not in taken)
            taken.add(_spelt(screen, words))
        found[screen.id] = _with_suffix(screen, words)
    # Where the records are pages, `EditPage` would read as a bare verb with the suffix.
    spelt = set(found.values())
    fuller = {words: (*words, "form", "page") for words in (("add", "page"), ("edit", "page"))}
    return {
        key: fuller[words] if stems[key] in fuller and words in fuller and fuller[words] not in spelt else words
        for key, words in found.items()
    }


def _form_names(app_map: AppMap) -> dict[str | None, Words]:
    """Calls the forms of all resources alike, whether an English app says New or Add, and Change or Edit."""
    screens = {screen.id: screen for screen in app_map.screens}
    return {
        screen_id: (verb, *_words(resource.name, ()))
        for resource in (app_map.resources if app_map.lang.partition("-")[0] in ("", "en") else [])
        for verb, screen_id in (("add", resource.screens.create), ("edit", resource.screens.edit))
        if screen_id and is_form_of(resource, screens[screen_id])
    }


def _with_suffix(screen: Screen, words: Words) -> Words:
    """In an app that keeps pages, "Edit page" needs no second one, nor do its tabs."""
    suffix = "dialog" if screen.kind == "dialog" else "tab" if screen.tab_name and "page" in words else "page"
    return words if len(words) > 1 and words[-1] == suffix else (*words, suffix)


def _spelt(screen: Screen, words: Words) -> str:
    return pascal(_with_suffix(screen, words)).casefold()


def _claim(screen: Screen) -> tuple[bool, bool, bool, int, str, str]:
    """Returns the sort key that decides which screen keeps a shared name, whatever the order of visits."""
    depth, is_remote = screen.url_pattern.count("/"), bool(screen.qualifier or screen.route)
    return screen.kind != "page", bool(screen.copy_of), is_remote, depth, screen.url_pattern, screen.id


def _stem(screen: Screen, parent: Words, username: Words) -> Words:
    if screen.kind == "page" and is_login(screen):
        return ("login",)
    words = _words((screen.tab_name if screen.kind == "tab" else "") or screen.short_name or screen.name, username)
    if screen.kind == "tab" and parent:
        owner = parent[:-1] if parent[-1] == "details" and len(parent) > 1 else parent
        return (*owner, *(_new(words, owner) or ("tab",)))
    fallback = parent or _words(" ".join(sum(segment_words(screen.url_pattern)[-1:], ())), username)
    return words or fallback or ("home",)


def _qualified(screen: Screen, stem: Words, parent: Words, username: Words, records: set[Words]) -> list[Words]:
    """Returns the names to try for one of several namesakes: plain, then with what the screen belongs to."""
    qualifier, path = _words(screen.qualifier, username), segment_words(screen.url_pattern)
    opener = screen.route[-1].control if screen.route else None
    qualifier = _words(opener.name, username) if opener and not qualifier else qualifier
    if parent:
        whole = [_words(screen.short_name, username)] if screen.kind == "tab" and not screen.qualifier else []
        owner = parent if _new(parent, stem) in (("details",), ("overview",)) else _new(parent, stem)
        return [*whole, (*owner, *stem), (*stem, *_new(qualifier, stem))]
    # A short qualifier names an owner, unless it is a word from further up in the URL, which may be a record's name.
    is_short = len(qualifier) <= 2 or len(screen.qualifier.split()) == 2
    is_owner = is_short and not screen.route and qualifier not in path[:-2] and qualifier[:1] != ("by",)
    tries = [] if screen.qualifier else [stem]
    tries += [(*_new(qualifier, stem), *stem)] if is_owner else []
    tries += [(*stem, *qualifier)] if len(qualifier) <= 3 and qualifier not in path[:-2] else []
    hints = [
        new for words in path if words not in (username, *records) and (new := _new(_words(" ".join(words), ()), stem))
    ]
    return [*tries, *((*sum(hints[-count:], ()), *stem) for count in range(1, len(hints) + 1))] or [stem]


def _words(name: str, username: Words) -> Words:
    """Returns a name's words without numbers, articles, the user's name and repeats: "Add a new user" gives two."""
    words: Words = ()
    given = words_of(name, numbers=False, most=2 * _LONGEST)
    if len(given) == 2 and given[0] in ("your", "my"):
        return given  # "Your issues" are not all issues.
    for word in given if not username or not set(username) <= set(given) else (*_new(given, username), "user"):
        if word not in _FILLERS and not (word == "new" and words in (("add",), ("create",))):
            words += _new((word,), words)
    return words_of(" ".join(words), most=_LONGEST)


def _new(words: Words, known: Words) -> Words:
    return tuple(word for word in words if singular(word) not in set(map(singular, known)))
