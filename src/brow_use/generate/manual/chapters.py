"""Puts each chapter together: how to get there, its tasks, and a section of reference for each screen."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from brow_use.generate.manual.contents import Contents, Describer
from brow_use.generate.manual.features import Feature
from brow_use.generate.manual.forms import Field
from brow_use.generate.manual.illustrations import Illustrations
from brow_use.generate.manual.markdown import anchors, bold, escape, sentence
from brow_use.generate.manual.moves import Subjects, subject_of
from brow_use.generate.manual.pictures import Callout
from brow_use.generate.manual.purposes import purpose_of
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.tasks import Task, TaskStep, tasks_of
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import name_of, opener_name
from brow_use.model.appmap import Screen
from brow_use.text.labels import one_line

DIRECTIONS, REFERENCE = "How to get there", "Reference"


@dataclass
class TaskSection:
    title: str
    link: str
    steps: list[TaskStep]
    pictures: dict[int, str]


@dataclass
class ScreenSection:
    screen: Screen
    heading: str
    way_in: str
    contents: Contents
    same_form: str | None
    """An earlier screen of the chapter with the same fields."""
    filters: list[Field]
    commands: dict[str, list[str]]
    """The labels of its commands, by the words that say where they are."""
    onward: list[Transition]
    picture: str | None
    numbers: dict[Transition, Callout]


@dataclass
class Chapter:
    purpose: str
    directions: list[tuple[str, str | None]]
    """Each step, with its screenshot."""
    tasks: list[TaskSection]
    sections: list[ScreenSection]


class Chapters:
    def __init__(self, source: ManualSource, ways: Transitions, features: list[Feature], art: Illustrations) -> None:
        self.subjects: Subjects = {}
        self._ways, self._art, self._lang = ways, art, source.app_map.lang
        pages = {key: page for key, screen in ways.screens.items() if (page := source.pictured[screen.step_id].page)}
        self._features, describer = features, Describer(ways.app_map, ways, pages)
        self._files = {screen.id: feature.file for feature in features for screen in feature.screens}
        self._contents = {screen.id: describer.describe(screen) for feature in features for screen in feature.screens}
        self._ways_in = {key: way for feature in features for key, way in self._find_ways_in(feature).items()}
        self._anchors: dict[str, str] = {}
        for feature in features:
            self._note_anchors(feature)

    def file_of(self, screen_id: str) -> str:
        return self._files[screen_id]

    def link(self, screen_id: str, page: str) -> str:
        """Returns the link from a page to a screen's section."""
        file, name = self._files[screen_id], escape(self._ways.screens[screen_id].name)
        return f"[{name}]({'' if file == page else file}#{self._anchors[subject_of(screen_id)]})"

    def chapter(self, feature: Feature) -> Chapter:
        tasks = self._tasks(feature, is_linked=True)
        # The screens go first, so that their screenshots get the plain names.
        sections = [self._section(screen, feature) for screen in feature.screens]
        told = [
            TaskSection(
                task.title,
                f"[{escape(task.title)}](#{self._anchors[_subject(task)]})",
                task.steps,
                self._art.of_steps(task.steps, task.title),
            )
            for task in tasks
        ]
        parts = [other for other in self._features if other.above == feature.path]
        purpose = purpose_of(feature, tasks, parts, self._contents, self._ways.menu_paths, self._lang)
        return Chapter(purpose, self._directions(feature), told, sections)

    def _tasks(self, feature: Feature, *, is_linked: bool) -> list[Task]:
        link = partial(self.link, page=feature.file) if is_linked else str
        resources = (self._ways.resources.get(s.resource_id or "") for s in feature.screens if s.role == "list")
        return [t for r in resources if r for t in tasks_of(r, self._ways, self._contents, link, self._lang)]

    def _note_anchors(self, feature: Feature) -> None:
        tasks = self._tasks(feature, is_linked=False)
        headings = [
            ("", feature.title),
            ("", DIRECTIONS),
            *((_subject(task), task.title) for task in tasks),
            *([("", REFERENCE)] if tasks else []),
            *((subject_of(screen.id), _heading(screen, feature)) for screen in feature.screens),
        ]
        for (subject, _), anchor in zip(headings, anchors(one_line(text) for _, text in headings), strict=True):
            if subject:
                self._anchors[subject], self.subjects[f"{feature.file}#{anchor}"] = anchor, subject

    def _find_ways_in(self, feature: Feature) -> dict[str, Transition]:
        """Returns the way to each screen that is not opened from the menu: from its own chapter, if there is one."""
        ways, ids = self._ways, [screen.id for screen in feature.screens if not screen.is_login]
        roots = [key for key in ids if key in ways.menu_paths and ways.screens[key].role != "create"]
        inside = ways.tree([*roots, *ids[:1]], ids)
        found = {key: inside.get(key) or ways.from_start.get(key) for key in ids if key not in roots}
        for key, way in found.items():
            screen = ways.screens[key]
            resource = (
                ways.resources.get(screen.resource_id or "") if screen.role in ("details", "create", "edit") else None
            )
            if way and screen.kind == "tab":  # Other controls lead to it only because the page remembers its tab.
                found[key] = next((w for w in ways.arriving[key] if w.edge.step_id == screen.step_id), way)
            elif resource and (home := resource.screens.list) and (route := ways.route_between(home, key, {key})):
                found[key] = route[-1]  # A dashboard may link to a record too, but its list always does.
            elif way and way.is_shared:  # The page's own button is easier to find than one in a toolbar.
                own = ways.route_between(way.edge.source, key, {key})
                found[key] = own[0] if own else None if key in ways.menu_paths else way
        return {key: way for key, way in found.items() if way}

    def _directions(self, feature: Feature) -> list[tuple[str, str | None]]:
        ways, link = self._ways, partial(self.link, page=feature.file)
        entry = next((screen for screen in feature.screens if not screen.is_login), None)
        key = (
            entry.id
            if entry and not (feature.screens[0].is_login and ways.screens[ways.start] in feature.screens)
            else ways.start
        )
        route, name = ways.route(key), f"to {feature.title}"
        if key in ways.menu_paths or not route:
            return [(ways.directions(key, link), self._art.of_way(route[0], name) if len(route) == 1 else None)]
        texts = [f"On {link(route[0].edge.source)}, {route[0].phrase}", *(sentence(way.phrase) for way in route[1:])]
        return [(f"{text}.", self._art.of_way(way, name)) for text, way in zip(texts, route, strict=True)]

    def _section(self, screen: Screen, feature: Feature) -> ScreenSection:
        ways, link, contents = self._ways, partial(self.link, page=feature.file), self._contents[screen.id]
        entry = next((other for other in feature.screens if not other.is_login), None)
        if screen.id == ways.start:
            way_in = "This is where you start."
        elif screen.is_login or (screen is entry and not feature.screens[0].is_login):
            way_in = ""
        elif way := self._ways_in.get(screen.id):
            way_in = f"On {link(way.edge.source)}, {way.phrase}."
        else:
            way_in = ways.directions(screen.id, link)
        position = {control.id: index for index, control in enumerate(screen.controls)}
        onward = [way for way in self._ways_in.values() if way.edge.source == screen.id and not way.is_shared]
        onward.sort(key=lambda way: position.get(way.edge.control_id, len(position)))
        picture, numbers = self._art.of_screen(screen.id, onward, screen.name)
        filters, commands = [found for found, _ in contents.listing.filters], _commands(screen, contents)
        earlier = (other.id for other in feature.screens[: feature.screens.index(screen)])
        same = next((key for key in earlier if _fields(self._contents[key]) == _fields(contents) != []), None)
        heading = _heading(screen, feature)
        return ScreenSection(screen, heading, way_in, contents, same, filters, commands, onward, picture, numbers)


def _subject(task: Task) -> str:
    return subject_of(task.resource.screens.list or "", task.verb)


def _fields(contents: Contents) -> list[Field]:
    return [field for form in contents.forms for field in form.fields] if len(contents.forms) == 1 else []


def _heading(screen: Screen, feature: Feature) -> str:
    return f"The {screen.name} {screen.kind}" if screen.name.casefold() == feature.title.casefold() else screen.name


def _commands(screen: Screen, contents: Contents) -> dict[str, list[str]]:
    openers = {control.id: opener_name(control) for control in screen.controls}
    places: dict[str, list[str]] = defaultdict(list)
    for control in contents.commands:
        if control.row:
            places["Each row offers"].append(name_of(control))
        elif not control.via:
            places[f"This {'window' if screen.kind == 'dialog' else screen.kind} also offers"].append(name_of(control))
        elif opener := openers.get(control.via[-1]):
            places[f"Under {bold(opener)} you find"].append(name_of(control))
    return places
