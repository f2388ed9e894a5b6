"""Names a screen as a user would, without the data of the record that happened to be on it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from brow_use.extract.url_words import VERBS, is_details, name_from_url, path_words, view_words
from brow_use.identity.urls import is_id
from brow_use.model.appmap import Edge, Screen
from brow_use.text.inflection import is_plural, singular, stems
from brow_use.text.labels import HIDDEN, as_title, is_short_label, label, title_parts, without_data, without_help

_SAY_NOTHING = frozenset({*VERBS, "cancel", "back", "close", "more", "here", "open", "next", "all", "view all"})


@dataclass
class NamingHints:
    data: set[str] = field(default_factory=set)
    """The texts that are known to be a record's data, from the row or the URL that led here."""
    tab: str = ""
    opener: str = ""
    """The name of the control that first led here, unless that is data."""


def name_screens(screens: list[Screen], hints: dict[str, NamingHints], edges: list[Edge]) -> None:
    """Gives each screen a name that no other has, and sets the fields that hold its parts."""
    pages = [screen for screen in screens if screen.kind == "page"]
    titled = Counter(part for page in pages for part in set(title_parts(page.title)))
    headed = Counter(page.heading for page in pages)
    common = {text for counts in (titled, headed) for text, times in counts.items() if times > max(2, len(pages) / 3)}
    labels = _labels(screens, edges)
    by_id = {screen.id: screen for screen in screens}
    lists: dict[str, str] = {}
    for screen in sorted(pages, key=lambda page: page.shows_record):
        titles = [part for part in title_parts(screen.title) if part not in common]
        heading = [screen.heading] * (screen.heading not in common)
        own, pattern = hints[screen.id], screen.url_pattern
        if screen.shows_record:
            screen.name = _record_name(screen, own, [*heading, *titles[:1]], lists)
        else:
            witnesses = [(heading, headed), (titles[:2], titled), (labels[screen.id], Counter[str]())]
            screen.name = _agreed_name(screen, witnesses) or name_from_url(pattern)
            lists[pattern.rstrip("/")] = screen.name
    _name_lone_records(pages, edges)
    for page in pages:
        page.short_name = page.name
    _tell_apart(pages, by_id, labels, set())
    for screen in screens:
        own, parent = hints[screen.id], by_id.get(screen.parent_id or "")
        if screen.kind == "tab" and parent and parent.name:
            screen.tab_name, screen.details_of = as_title(own.tab), parent.details_of
            screen.name, screen.short_name = (f"{name}: {screen.tab_name}" for name in (parent.name, parent.short_name))
        elif screen.kind == "tab":
            screen.name = screen.short_name = screen.tab_name = own.tab or "Tab"
        elif screen.kind == "dialog":
            said = without_help(screen.heading)
            screen.name = screen.short_name = without_data(said, own.data) or without_help(own.opener) or "Dialog"
    _tell_apart(
        [screen for screen in screens if screen.kind != "page"], by_id, labels, {p.name.casefold() for p in pages}
    )


def opener_of(screen: Screen) -> str:
    """Returns the short label of the control that opens a page with no URL of its own, or else an empty string."""
    control = screen.route[-1].control if screen.route else None
    is_plain = control and not control.row and is_short_label(control.name)
    return control.name if control and is_plain else ""


def record_kinds(screens: Iterable[Screen]) -> dict[str, str]:
    """Returns the URL words that name the only record of a kind, each with that kind, as in {"acme": "Client"}."""
    return {
        words[-1]: screen.details_of
        for screen in screens
        if screen.kind == "page" and screen.details_of and not screen.shows_record
        if (words := path_words(screen.url_pattern)) and not stems(words[-1]) & stems(screen.details_of)
    }


def names_record(name: str, target: Screen) -> bool:
    """Tells whether a link's text is the record that it leads to, as in a breadcrumb."""
    if not name.strip(".") or singular(name.casefold()) in target.short_name.casefold():
        return False
    # The only record of its kind has no variable in its URL, which spells its name.
    if name.islower() and target.url.partition("?")[0].rstrip("/").endswith(f"/{name}"):
        return target.shows_record or bool(target.details_of)
    if not target.shows_record:
        return False
    if target.details_of and re.fullmatch(rf"{re.escape(name)}\W+\d+", target.heading):
        return True  # Its title, then its number.
    variable = set(re.split(r"[/#?]", target.url.casefold())) - set(re.split(r"[/#?]", target.url_pattern.casefold()))
    return HIDDEN in name or is_id(name) or name == label(target.heading) or set(name.casefold().split("/")) <= variable


def _name_lone_records(pages: list[Screen], edges: list[Edge]) -> None:
    """Renames pages that were named after the only record of a kind, whose URL pattern has no variable.

    Such a name is spelled as in the URL, in an app that capitalises its own words. The kind is the name of the list
    above it, or of most of the lists that link to it.
    """
    odd = [page for page in pages if page.name.islower() and not page.shows_record]
    if len(odd) > len(pages) / 3:
        return
    lists = {p.id: p for p in pages if p not in odd and " " not in p.name and is_plural(p.name)}
    kinds: dict[str, str] = {}
    # The deepest first: a list of a client's projects also links to the client.
    for page in sorted(odd, key=lambda page: -page.url_pattern.count("/")):
        above, _, last = page.url_pattern.rstrip("/").rpartition("/")
        if last != page.name:
            continue
        sources = {edge.source for edge in edges if edge.target == page.id and page.name in edge.name}
        votes = Counter(
            singular(other.name)
            for other in lists.values()
            if other.id in sources and not _is_below(other.url_pattern, page.url_pattern)
        )
        parents = [singular(other.name) for other in lists.values() if other.url_pattern.rstrip("/") == above]
        likely = [kind for kind, times in votes.most_common() if times > 1 and kind not in kinds.values()]
        if kind := next(iter(parents + likely), ""):
            kinds[last], page.details_of, page.name = kind, kind, f"{kind} details"
    for page in odd:
        words = path_words(page.url_pattern)
        if page.name in kinds and words:
            page.name = f"{kinds[page.name]} {words[-1]}"
        elif page.name.islower() and words and page.name in page.url and page.name not in page.url_pattern:
            page.name = name_from_url(page.url_pattern)  # The name was a value in the query.


def _labels(screens: list[Screen], edges: list[Edge]) -> dict[str, list[str]]:
    """Returns the most common texts of the links to each screen."""
    controls = {(screen.id, control.id): control for screen in screens for control in screen.controls}
    votes: dict[str, Counter[str]] = {screen.id: Counter() for screen in screens}
    for edge in edges:
        control, name = controls.get((edge.source, edge.control_id)), as_title(edge.name)
        if name and name.casefold() not in _SAY_NOTHING and (control is None or control.name):
            votes[edge.target][name] += 1
    return {key: [name for name, _ in counts.most_common(3)] for key, counts in votes.items()}


def _agreed_name(screen: Screen, witnesses: list[tuple[list[str], Counter[str]]]) -> str:
    """Returns the name on which the page's heading, its title and the links to it agree most.

    So a list headed "Select order to change" is "Orders", as its links say, and a page of account settings whose first
    heading is "Password" is "Account". Each witness comes with how many pages have the same text.
    """
    last = ["", *path_words(screen.url_pattern), *view_words(screen.url_pattern)][-1]
    address = stems(last)
    proposals = [
        (name, witness, 1.5 * (counts[text] > 1) + 0.1 * rank)
        for witness, (texts, counts) in enumerate(witnesses)
        for rank, text in enumerate(texts)
        if (name := as_title(text))
    ]

    def score(proposal: tuple[str, int, float]) -> float:
        name, witness, doubt = proposal
        own = stems(name)
        backers = {by for other, by, _ in proposals if by != witness and _nested(own, stems(other))}
        is_wordy = len(re.findall(r"[^\W_]+", name)) > 3
        # A link that says "1 Tag" does not make a list of tags "Tag".
        doubt += 2 * any(other.casefold() == last != singular(last) == name.casefold() for other, _, _ in proposals)
        return len(backers) + 1.6 * bool(address & own) - doubt - 2.5 * is_wordy - 2 * bool(re.search(r"\d|^/", name))

    best = max(proposals, key=score)[0] if proposals else ""
    # /wiki/Home?action=edit has the title of the page that is edited there.
    is_unsaid = last in VERBS and view_words(screen.url_pattern) and best in re.split("[/?]", screen.url_pattern)
    return f"{last.capitalize()} {best}" if best and is_unsaid else best


def _record_name(screen: Screen, hints: NamingHints, texts: list[str], lists: dict[str, str]) -> str:
    """Names a record's page from its URL, unless its heading or title says what is done there."""
    for text in texts:
        words = text.split()
        is_label = 1 < len(words) <= 3 and words[0].casefold() in VERBS and not re.search('[:/."“]', text)
        if is_label and without_data(text, hints.data) == text:
            return text
    pattern, opener = screen.url_pattern, as_title(hints.opener)
    above, _, last = pattern.rpartition("/")
    if above.endswith("}") and last.islower() and f"/{last}" in screen.title:
        pattern, opener = above + "/{name}", ""  # Titled as a path, so it is a folder's name and no word of the app's.
    before, _, after = pattern.rpartition("{")
    owners = path_words(before)
    if owners and before.endswith("}/") and after.endswith("}"):
        # In /tree/{branch}/{file} the URL names the kind of the first record only.
        return opener if _is_plain(opener, screen) else f"{singular(owners[-1])} item".capitalize()
    # In /blame/main/{file} no word names a kind of record, so the link that led here says more.
    is_collection = before.rstrip("/") in lists or not owners or is_plural(owners[-1])
    if not is_collection and _is_plain(hints.opener, screen) and len(owners) > 2:
        return hints.opener
    noun, listed = screen.record_noun or "item", lists.get(before.rstrip("/"), "").lower()
    if is_plural(listed) and len(listed.split()) == 2 and stems(noun) <= stems(listed.split()[0]):
        noun = singular(listed)  # The list at /pulls is called "Pull requests".
    screen.details_of = noun.capitalize() if is_details(screen.url_pattern) else ""
    return name_from_url(screen.url_pattern, noun)


def _is_plain(opener: str, screen: Screen) -> bool:
    """Tells whether a link's text is a short label and no data, and so can name the screen."""
    return is_short_label(opener) and opener not in screen.url.split("/") and opener.casefold() not in _SAY_NOTHING


def _tell_apart(screens: list[Screen], by_id: dict[str, Screen], labels: dict[str, list[str]], taken: set[str]) -> None:
    """Makes names unique. The screen with the shortest URL keeps a shared name, and the others get a qualifier."""
    pages = [screen for screen in by_id.values() if screen.kind == "page" and screen.url_pattern.strip("/")]
    kinds = record_kinds(pages)
    holders: dict[str, Screen] = {}
    for screen in sorted(screens, key=lambda s: (s.url_pattern.count("/"), not re.search(r"}/{[^/]*$", s.url_pattern))):
        name = screen.name
        holder = holders.setdefault(name.casefold(), screen)
        if name.casefold() in taken:
            above = [p for p in pages if p is not screen and _is_below(screen.url_pattern, p.url_pattern)]
            owner = by_id.get(screen.parent_id or "") or max(above, key=lambda p: len(p.url_pattern), default=None)
            words = [w for w in path_words(screen.url_pattern) if not stems(w) & stems(name)]
            if (
                owner
                and not screen.parent_id
                and not stems(owner.name) & stems(" ".join(path_words(owner.url_pattern)))
            ):
                owner = None  # Its name is that of a first section, not of the whole.
            details = [opener_of(screen), *_differences(screen, holder, kinds)] if screen.kind == "page" else []
            details += [", ".join(filter(None, (owner.short_name, owner.qualifier)))] if owner else []
            details += [" ".join(words[-2:]), *view_words(screen.url_pattern), *labels[screen.id]]
            _qualify(screen, details, taken)
        taken.add(screen.name.casefold())


def _qualify(screen: Screen, details: list[str], taken: set[str]) -> None:
    """Adds the first of the details that makes the name free, or else a number."""
    name = screen.name
    for detail in details:
        if detail and stems(detail) != stems(name) and f"{name} ({detail})".casefold() not in taken:
            screen.name, screen.qualifier = f"{name} ({detail})", detail
            return
    number = next(number for number in count(2) if f"{name} {number}".casefold() not in taken)
    screen.name, screen.short_name = f"{name} {number}", f"{screen.short_name} {number}"


def _differences(screen: Screen, namesake: Screen, kinds: dict[str, str]) -> list[str]:
    """Returns qualifiers for a page below a lone record: the record's kind, or a word that the namesake's URL lacks."""
    words, theirs = path_words(screen.url_pattern), path_words(namesake.url_pattern)
    at = max((index for index, word in enumerate(words) if word in kinds), default=None)
    if at is None:
        return []
    below = [word for word in words[at + 1 :] if not stems(word) & stems(screen.name)]
    if words[: at + 1] == theirs[: at + 1]:
        own = [word for word in below if word not in theirs]
        return [*own[:1], " ".join(own[:2]), *words[-1:]]
    kind = kinds[words[at]]
    return [" ".join([kind, *below[:1]]), " ".join([kind, *below])]


def _is_below(pattern: str, other: str) -> bool:
    return "?" not in other and pattern.startswith((other.rstrip("/") + "/", other + "?"))


def _nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one
