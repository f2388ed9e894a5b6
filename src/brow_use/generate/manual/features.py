"""Groups screens into features, the manual's chapters, by the app's menu and its resources."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from brow_use.extract.namesakes import record_above
from brow_use.extract.routes import cheapest_routes
from brow_use.extract.url_words import is_below
from brow_use.extract.website import is_front_page
from brow_use.generate.manual.markdown import slug, unique
from brow_use.generate.manual.transitions import Transitions
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.record import Record
from brow_use.model.resource import NavigationEntry
from brow_use.text.labels import HIDDEN
from brow_use.text.language import capitalized

OWN_PAGES = frozenset({"readme", "page-transitions", "how-to"})
FIRST, LAST, WEBSITE = "Getting started", "Other screens", "Website"

_MOST_SCREENS = 20
"""An entry of the menu with more screens below it is split into several chapters."""
_FEWEST_SCREENS = 4
"""What is no entry of the main menu needs this many screens to be a chapter."""
_NEARLY_ALL = 0.85
_ROLES = ("details", "create", "edit")


class ChosenFeature(Record):
    """A feature that a model or a person put together."""

    name: str
    title: str
    screens: list[str] = []


@dataclass
class Feature:
    title: str
    screens: list[Screen]
    """The screens in reading order: the entry screen first, and each followed by those that belong to it."""
    above: tuple[str, ...] = ()
    """The entries of the menu, or the chapter, under which it stands."""
    name: str = field(default="", kw_only=True)
    """The name of the feature's file, without the suffix."""

    @property
    def file(self) -> str:
        return f"{self.name}.md"

    @property
    def path(self) -> tuple[str, ...]:
        """Its place in the menu, ending with itself."""
        return *self.above, self.title.removeprefix(f"{self.above[-1]}: ") if self.above else self.title


def group_screens(ways: Transitions, choices: Sequence[ChosenFeature] = ()) -> list[Feature]:
    """Groups the screens into features, in the menu's order. Every screen is in exactly one."""
    features = [feature for feature in _Outline(ways).features() if feature.screens]
    titles, taken = Counter(feature.title.casefold() for feature in features), set(OWN_PAGES)
    for feature in features:
        if titles[feature.title.casefold()] > 1 and feature.above:
            feature.title = f"{feature.above[-1]}: {feature.title}"
        feature.name = unique(slug(feature.title, "feature"), taken)
    return _with_choices(features, choices, ways)


class _Outline:
    """A forest of the screens. Its roots are the start, the entries of the menu and what none of those leads to."""

    def __init__(self, ways: Transitions) -> None:
        self._ways, self._screens = ways, ways.screens
        self._lists = {r.screens.list: r for r in ways.resources.values() if r.screens.list in ways.screens}
        self._entries = {each.screen_id for top in ways.navigation for each in top.walk() if each.screen_id}
        for entry in (top for top in ways.navigation if top.screen_id and ways.screens[top.screen_id].on_website):
            # The website's toolbar leads back to screens that belong elsewhere.
            self._entries -= {
                e.screen_id for e in entry.walk() if e.screen_id and not ways.screens[e.screen_id].on_website
            }
        self._parents: dict[str, str] = {}
        self._attach_website()
        self._attach_by_kind()
        self._attach_to_records()
        self._attach_by_links()
        self._children: dict[str | None, list[Screen]] = defaultdict(list)
        for screen in sorted(self._screens.values(), key=_rank):
            self._children[self._parents.get(screen.id)].append(screen)
        self._left = {screen.id for screen in self._children[None]}

    def features(self) -> list[Feature]:
        ways = self._ways
        logins = [screen for root in self._children[None] if root.is_login for screen in self._take(root.id)]
        first, last = Feature(FIRST, logins), Feature(LAST, [])
        if ways.start not in self._lists:
            first.screens += self._take(ways.start)
        features: list[Feature] = []
        for entry in self._top_entries():
            lifted = [e for e in entry.walk() if e is not entry and self._lives_elsewhere(e)]
            features += [Feature(self._title_of(e.screen_id or ""), self._take(e.screen_id)) for e in lifted]
            features += self._of_entry(entry, (), first)
        if ways.start in self._left:
            title, screens = self._title_of(ways.start), self._take(ways.start)
            if namesake := next((f for f in features if f.title == title and not f.above), None):
                features.remove(namesake)
            features.insert(0, Feature(title, screens + (namesake.screens if namesake else [])))
        for key in (root.id for root in self._children[None] if root.id in self._left):
            if len(screens := self._take(key)) >= _FEWEST_SCREENS or key in self._lists or screens[0].on_website:
                features.append(Feature(self._title_of(key), screens))
            else:
                last.screens += screens
        return [part for feature in (first, *features, last) for part in self._without_inner_resources(feature)]

    def _top_entries(self) -> Iterator[NavigationEntry]:
        """Yields the menu's top entries. A caption over nearly all of it names the menu, and gives way to its own."""
        for top in self._ways.navigation:
            held = self._entries & {each.screen_id for each in top.walk()}
            if top.screen_id or len(held) < max(_FEWEST_SCREENS, _NEARLY_ALL * len(self._entries)):
                yield top
            else:
                yield from (child for child in top.children if not self._is_landmark(child))

    def _is_landmark(self, entry: NavigationEntry) -> bool:
        """Tells whether a caption is the name by which screen readers know a part of the menu."""
        return not entry.screen_id and any(
            control.id == child.control_id and control.region_name == entry.name
            for child in entry.children
            if child.source_id in self._screens
            for control in self._screens[child.source_id].controls
        )

    def _attach_website(self) -> None:
        """Keeps the website that the app manages together, under its front page."""
        pages = [screen for screen in self._screens.values() if screen.on_website and screen.kind == "page"]
        for page in pages if (front := next(filter(is_front_page, pages), None)) else ():
            if front and page.id not in self._entries:
                self._attach(page.id, front.id)

    def _attach_by_kind(self) -> None:
        """Puts a resource's screens under its list, and a tab or a dialog under its page."""
        for screen in self._screens.values():
            resource = self._ways.resources.get(screen.resource_id or "")
            home = resource.screens.list if resource else None
            page = self._screens.get(screen.parent_id or "")
            if screen.id == self._ways.start and home in self._screens and home:
                self._attach(screen.id, home)
            if (
                screen.tab_name
                and screen.kind == "page"
                and screen.id not in self._entries
                and self._is_at_start(screen)
            ):
                self._attach(screen.id, self._ways.start)
            if screen.role == "other" and home == self._ways.start and screen.id in self._entries and home:
                self._attach(screen.id, home)  # It is a saved search.
            if screen.is_login or (screen.id in self._entries and screen.role not in _ROLES):
                continue
            if page and (page.resource_id == screen.resource_id or home in (None, screen.id)):
                self._attach(screen.id, page.id)
            elif home in self._screens and home and screen.role in _ROLES:
                self._attach(screen.id, home)

    def _is_at_start(self, screen: Screen) -> bool:
        return (
            not screen.route
            and parse_url(screen.url).segments == parse_url(self._screens[self._ways.start].url).segments
        )

    def _attach_to_records(self) -> None:
        """Puts what lies within a record, by its URL, under that record's page, unless its own list lies there too."""
        pages = [screen for screen in self._screens.values() if screen.kind == "page"]
        for page in pages:
            if page.id in self._parents or page.id in self._entries or not (owner := record_above(pages, page)):
                continue
            resource = self._ways.resources.get(page.resource_id or "")
            home = self._screens.get(resource.screens.list or "") if resource else None
            if home and home is not page and record_above(pages, home) is owner:
                continue
            above = [other for other in pages if is_below(page, other) and is_below(other, owner)]
            self._attach(page.id, max(above, key=lambda other: other.url_pattern.count("/"), default=owner).id)

    def _attach_by_links(self) -> None:
        """Puts each other screen under the one that leads to it most easily, and of its own resource if it has one."""
        ways = self._ways
        apart = (key for key, screen in self._screens.items() if screen.is_login or screen.on_website)
        fixed = {ways.start, *self._entries, *apart}

        def follow(starts: list[str], is_allowed: set[str]) -> None:
            def moves(here: str) -> list[tuple[str, float, str]]:
                return [(w.edge.target, ways.effort(w), here) for w in ways.own(here) if w.edge.target in is_allowed]

            for key, route in cheapest_routes(starts, moves, lambda key: self._screens[key].step_id).items():
                if route and key not in fixed and key not in self._parents:
                    self._attach(key, route[-1])

        for home, resource in self._lists.items():
            own = {key for key, screen in self._screens.items() if screen.resource_id == resource.id}
            follow([home or ""], own)
            for key in sorted(own - fixed - self._parents.keys()):
                self._attach(key, home or "")
        # The start screen links to much that belongs elsewhere, so it takes nothing by its links.
        everywhere = set(self._screens) - ({ways.start} - self._lists.keys())
        everywhere -= {key for key, screen in self._screens.items() if screen.on_website}
        follow([key for key in self._screens if key in fixed & everywhere], everywhere)
        for key in self._screens:
            if key not in fixed and key not in self._parents:
                follow([key], everywhere)

    def _attach(self, key: str, parent: str) -> None:
        ancestor: str | None = parent
        while ancestor and ancestor != key:
            ancestor = self._parents.get(ancestor)
        if ancestor is None:
            self._parents[key] = parent

    def _below(self, key: str) -> Iterator[Screen]:
        stack = [self._screens[key]]
        while stack:
            yield (screen := stack.pop())
            stack += reversed(self._children[screen.id])

    def _take(self, key: str | None) -> list[Screen]:
        """Returns a root with all below it, the first time that it is asked for."""
        if key is None or key not in self._left:
            return []
        self._left.remove(key)
        return list(self._below(key))

    def _size(self, entry: NavigationEntry) -> int:
        return sum(len(list(self._below(key))) for key in self._left & {each.screen_id for each in entry.walk()} if key)

    def _of_entry(self, entry: NavigationEntry, above: tuple[str, ...], first: Feature) -> list[Feature]:
        """Returns the entry as one chapter, or as several where it is long or only gathers resources."""
        size, title = self._size(entry), self._entry_title(entry)
        managed = [child for child in entry.children if self._is_managed(child)]
        gathers = len(managed) > 1 and entry.screen_id not in self._lists
        if size == 1 and not above and entry.screen_id not in self._lists and self._is_loose_link(entry):
            first.screens += [screen for each in entry.walk() for screen in self._take(each.screen_id)]
            return []
        own, parts, held = Feature(title, self._take(entry.screen_id), above), [], []
        is_heading = not own.screens
        for child in entry.children:
            if (gathers or size > _MOST_SCREENS) and (child in managed or self._size(child) >= _FEWEST_SCREENS):
                parts += self._of_entry(child, (*above, title), first)
            elif screens := [screen for each in child.walk() for screen in self._take(each.screen_id)]:
                own.screens += screens
                held.append(child)
        if parts and is_heading and len(held) == 1:
            own.title, own.above = self._entry_title(held[0]), (*above, title)
        return [own, *parts]

    def _lives_elsewhere(self, entry: NavigationEntry) -> bool:
        """Tells whether a section only lists records that people work in elsewhere, as an administrator's does."""
        resource = self._lists.get(entry.screen_id or "")
        details = self._screens.get(resource.screens.details or "") if resource else None
        if details is None or entry.screen_id not in self._left or len(list(self._below(details.id))) < _FEWEST_SCREENS:
            return False
        ours, theirs = (parse_url(screen.url).segments for screen in (self._screens[entry.screen_id], details))
        return len(ours) > 1 and ours[:1] != theirs[:1]

    def _is_managed(self, entry: NavigationEntry) -> bool:
        resource = self._lists.get(entry.screen_id or "")
        return bool(resource and resource.screens.create and entry.screen_id in self._left)

    def _is_loose_link(self, entry: NavigationEntry) -> bool:
        """Tells a link beside the menu, such as "Change password" in a header, from an entry of the menu."""

        def is_listed(top: NavigationEntry) -> bool:
            source = self._screens.get(top.source_id)
            return source is None or any(c.id == top.control_id and c.is_menu_entry for c in source.controls)

        return not is_listed(entry) and any(map(is_listed, self._ways.navigation))

    def _entry_title(self, entry: NavigationEntry) -> str:
        if entry.screen_id and self._screens[entry.screen_id].on_website:
            return WEBSITE  # The entry has the site's name.
        screen = self._screens.get(entry.screen_id or "")
        if screen and screen.heading.endswith(f": {entry.name}"):
            return screen.short_name  # The entry shows a value, as "acme" does of "Cluster name: acme".
        is_personal = HIDDEN in entry.name or entry.name.casefold() == (self._ways.username or "").casefold()
        return "Your pages" if is_personal else capitalized(entry.name.replace("_", " "))

    def _title_of(self, key: str) -> str:
        if self._screens[key].on_website:
            return WEBSITE
        screen = self._screens[key]
        if screen.qualifier and key in self._lists and key not in self._entries and key not in self._parents:
            return screen.name  # No entry or chapter above it says which of its namesakes it is.
        return self._lists[key].plural if key in self._lists else screen.short_name

    def _without_inner_resources(self, feature: Feature) -> list[Feature]:
        """Splits from a long chapter each larger resource that the menu does not list, such as a project's tasks."""
        parts: list[Feature] = []
        for screen in reversed(feature.screens if len(feature.screens) > _MOST_SCREENS else []):
            if screen.id in self._lists and screen.id in self._parents:
                ids = {below.id for below in self._below(screen.id)}
                inner = [other for other in feature.screens if other.id in ids]
                if _FEWEST_SCREENS <= len(inner) < len(feature.screens) - 1:
                    parts.insert(0, Feature(self._title_of(screen.id), inner, (*feature.above, feature.title)))
                    feature.screens = [other for other in feature.screens if other.id not in ids]
        return [feature, *parts]


def _rank(screen: Screen) -> tuple[int, bool, int]:
    role = _ROLES.index(screen.role) if screen.role in _ROLES else len(_ROLES) + (screen.role == "list")
    return -1 if screen.kind == "tab" else role, screen.kind == "page", screen.step_id


def _with_choices(features: list[Feature], choices: Sequence[ChosenFeature], ways: Transitions) -> list[Feature]:
    for choice in choices:
        screens = [ways.screens[key] for key in choice.screens if key in ways.screens]
        chosen = next((feature for feature in features if feature.name == choice.name), None)
        if chosen is None:
            features.append(chosen := Feature(choice.title, [], name=choice.name))
        for feature in features:
            feature.screens = [screen for screen in feature.screens if screen.id not in choice.screens]
        chosen.title, chosen.screens = choice.title, screens + chosen.screens
    prose_only = {choice.name for choice in choices if not choice.screens}
    return [feature for feature in features if feature.screens or feature.name in prose_only]
