"""Follows each section from the manual as it was to the manual as it will be, with its edits and the links to it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from brow_use.generate.manual.features import OWN_PAGES
from brow_use.generate.manual.links import relinked
from brow_use.generate.manual.sections import TOP, Key, Sections, anchors_of, filled, split, split_like

Subjects = dict[str, str]
"""The screen or the task that each section is about, by its link: `orders.md#add-order`."""

_Place = tuple[str, Key]


def subject_of(screen_id: str, task: str = "") -> str:
    """Returns a hash, since the ledger is shipped with the manual and an id may spell a private name."""
    return hashlib.sha256(f"{task} {screen_id}".encode()).hexdigest()[:12]


class Moves:
    def __init__(self, base: Mapping[str, str], fresh: Mapping[str, str], before: Subjects, after: Subjects) -> None:
        self._old, self.new = ({name: split(text) for name, text in pages.items()} for pages in (base, fresh))
        old_links, new_links = _links(self._old), _links(self.new)
        self._targets: dict[_Place, _Place] = {}
        self._match(lambda place: before.get(old_links.get(place, "")), lambda p: after.get(new_links.get(p, "")))
        self._match(_heading, _heading, only_unique=True)
        self._match(lambda place: _picture(self._old, place), lambda place: _picture(self.new, place), only_unique=True)
        self.successors = {
            name: pages[0]
            for name in self._old.keys() - self.new.keys()
            if (pages := [self._targets[p][0] for p in old_links if p[0] == name and p in self._targets])
        }
        """For a page that has gone, the page that now has its first screen."""
        # A new page that takes an old one's screens is that page under another name.
        heirs = {page: name for name, page in sorted(self.successors.items(), reverse=True) if page not in self._old}
        self._match(lambda place: place, lambda place: (heirs.get(place[0], place[0]), place[1]))
        self.links = dict(self.successors)
        """The new address of each page and heading."""
        self.links |= {
            old_links[a]: new_links[b] for a, b in self._targets.items() if a in old_links and b in new_links
        }
        self._spare = count(1000)

    def _match(
        self, of_old: Callable[[_Place], object], of_new: Callable[[_Place], object], *, only_unique: bool = False
    ) -> None:
        taken = set(self._targets.values())
        free = {of_new(place): place for place in _places(self.new) if place not in taken}
        counts = Counter(map(of_old, _places(self._old))) | Counter(map(of_new, _places(self.new)))
        for place in _places(self._old):
            sign = None if place in self._targets else of_old(place)
            if sign and sign in free and (counts[sign] == 1 or not only_unique):
                self._targets[place] = free.pop(sign)

    def carry(
        self, edited: Mapping[str, str], is_retouched: Callable[[str], bool]
    ) -> tuple[dict[str, Sections], dict[str, Sections], dict[str, list[str]]]:
        """Sorts the sections of the edited pages into the new pages.

        Returns them as they were generated and as they were edited, and the pages that took edits from each page.
        `is_retouched` tells whether a line shows a picture that the writer has replaced.
        """
        bases: dict[str, Sections] = defaultdict(dict)
        edits: dict[str, Sections] = defaultdict(dict)
        takers: dict[str, list[str]] = defaultdict(list)
        # A page's own sections go first, since they decide its order.
        for name in sorted(edited, key=lambda name: name not in self.new):
            old = self._old[name]
            ours, home = split_like(old, edited[name]), self.successors.get(name, name)
            places = {key: self._place(name, key, home) for key in old | ours}
            for sections, into in ((old, bases), (ours, edits)):
                for key, lines in sections.items():
                    page, new_key = places[key]
                    is_same = key in old and key in ours and filled(old[key]) == filled(ours[key])
                    if page != name and is_same and not any(map(is_retouched, lines)):
                        continue
                    if into is bases and new_key in self.new.get(page, ()):
                        lines = _as_if_replaced(lines, self.new[page][new_key], is_retouched)
                    if key == TOP and new_key != TOP and lines:
                        lines = [f"#{lines[0]}" if lines[0].startswith("# ") else lines[0], *lines[1:]]
                    into[page][new_key] = relinked("\n".join(lines), name, self.links, page).split("\n")
                    if page != name and page not in takers[name]:
                        takers[name].append(page)
        return bases, edits, takers

    def _place(self, name: str, key: Key, home: str) -> _Place:
        if target := self._targets.get((name, key)):
            return target
        is_free = home == name and (name, key) not in self._targets.values()
        is_own = key not in self._old[name] or name not in self.new
        return home, key if is_free and is_own else (key[0], next(self._spare))


def reworded_links(generated: Mapping[str, str], edited: Mapping[str, str]) -> dict[str, str]:
    """Returns the address of each heading that an edit has changed, by the address that it was generated with."""
    bases = {name: split(generated[name]) for name in edited if name in generated}
    old, new = _links(bases), _links({name: split_like(bases[name], edited[name]) for name in bases})
    return {old[place]: link for place, link in new.items() if old.get(place, link) != link}


def _places(pages: Mapping[str, Sections]) -> Iterator[_Place]:
    return ((name, key) for name, sections in pages.items() for key in sections)


def _heading(place: _Place) -> str:
    """Returns the heading of a chapter's section. Those of the other pages never move, and repeat chapters' titles."""
    return "" if place[0].casefold().startswith(tuple(OWN_PAGES)) else place[1][0]


def _picture(pages: Mapping[str, Sections], place: _Place) -> str:
    """Returns the path of the section's screenshot, which is named after its screen."""
    return next((line.rpartition("(")[2] for line in pages[place[0]][place[1]] if line.startswith("![")), "")


def _links(pages: Mapping[str, Sections]) -> dict[_Place, str]:
    return {(name, key): f"{name}#{at}" for name, sections in pages.items() for key, at in anchors_of(sections).items()}


def _as_if_replaced(old: list[str], new: list[str], is_retouched: Callable[[str], bool]) -> list[str]:
    """Makes a retouched picture's line count as an edit, so that it stays when ours gets another name."""
    ours = next((line for line in new if line.lstrip().startswith("![")), None)
    return [ours if ours and is_retouched(line) and line not in new else line for line in old]
