"""Writes the pages of a manual, and says which screenshots they need."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from urllib.parse import urlsplit

from jinja2 import Environment

from brow_use.generate.manual import markdown
from brow_use.generate.manual.contents import Contents, Describer
from brow_use.generate.manual.features import ChosenFeature, Feature, group_screens
from brow_use.generate.manual.howto import Guide, how_to, task_of
from brow_use.generate.manual.markdown import bold, escape, series, slug, unique
from brow_use.generate.manual.moves import Subjects, subject_of
from brow_use.generate.manual.navigation import navigation_of
from brow_use.generate.manual.pictures import Callout, MarkedScreenshot, mark_on
from brow_use.generate.manual.review import ReviewItem
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.model.appmap import AppMap, Screen
from brow_use.templating import templates
from brow_use.text.labels import title_parts

INDEX, TRANSITIONS, HOW_TO = "README.md", "page-transitions.md", "how-to.md"
_DIRECTIONS = "How to get there"
_MOST_MARKS = 20
_MOST_REPEATS = 3
_MOST_CROSS_LINKS = 12


@dataclass
class Draft:
    """A manual as generated from the run, before edits are merged in. The keys are paths within its folder."""

    features: list[Feature]
    pages: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, MarkedScreenshot] = field(default_factory=dict)
    subjects: Subjects = field(default_factory=dict)
    review: list[ReviewItem] = field(default_factory=list)


@dataclass
class _Section:
    screen: Screen
    heading: str
    contents: Contents
    way_in: Transition | None
    picture: str | None
    numbers: dict[Transition, Callout]


def draft_manual(source: ManualSource, choices: Sequence[ChosenFeature] = (), guides: Sequence[Guide] = ()) -> Draft:
    return _Author(source, choices).write(guides)


def app_title(app_map: AppMap) -> str:
    """Returns the app's name. If that is only its host, the name comes from the titles of its pages."""
    if not app_map.app.name.startswith(urlsplit(app_map.app.url).netloc):
        return app_map.app.name
    counts = Counter(part for screen in app_map.screens for part in title_parts(screen.title)[::-1])
    part, count = counts.most_common(1)[0] if counts else ("", 0)
    return part.partition(": ")[0] if count > len(app_map.screens) / 2 else app_map.app.name


def _examples(names: list[str], kind: str) -> str:
    """Lists a few names in full, or many as "`kind` such as" with three examples."""
    labels = [bold(name) for name in names]
    return series(labels) if len(labels) <= 4 else f"{kind} such as {series(labels[:3])}"


def _transitions(feature: Feature, ways: Transitions) -> list[tuple[list[str], Transition]]:
    """Returns each transition with the screens that have it. One that many screens have is listed once."""
    own = [way for screen in feature.screens for way in ways.own(screen.id)]
    having: dict[tuple[str, str], list[str]] = {}
    for way in own:
        having.setdefault((way.phrase, way.edge.target), []).append(way.edge.source)
    rows = []
    for way in own:
        sources = having[way.phrase, way.edge.target]
        if len(sources) <= _MOST_REPEATS:
            rows.append(([way.edge.source], way))
        elif way.edge.source == sources[0]:
            rows.append((sources, way))
    return rows


@cache
def _templates() -> Environment:
    return templates(
        "generate.manual",
        text=escape,
        bold=bold,
        name_in=lambda key, screens: screens[key].name,
        address=markdown.address,
        series=lambda items, *rest: series(list(items), *rest),
        labels=lambda names, *rest: series([bold(name) for name in names], *rest),
        examples=_examples,
        sentence=markdown.sentence,
        mermaid=markdown.mermaid_label,
    )


class _Author:
    def __init__(self, source: ManualSource, choices: Sequence[ChosenFeature]) -> None:
        self._source, self._map = source, source.app_map
        self._ways = Transitions(self._map)
        self._draft = Draft(group_screens(self._ways, choices))
        self._describer = Describer(self._map, self._ways)
        self._feature_of = {screen.id: feature for feature in self._draft.features for screen in feature.screens}
        self._picture_names: set[str] = set()
        self._headings: dict[str, str] = {}
        self._anchors: dict[str, str] = {}
        for feature in self._draft.features:
            for screen in feature.screens:
                is_namesake = screen.name.casefold() == feature.title.casefold()
                self._headings[screen.id] = f"The {screen.name} {screen.kind}" if is_namesake else screen.name
            ids = [screen.id for screen in feature.screens]
            anchors = markdown.anchors([feature.title, _DIRECTIONS, *(self._headings[key] for key in ids)])
            self._anchors.update(zip(ids, anchors[2:], strict=True))
            self._draft.subjects |= {f"{feature.name}.md#{self._anchors[key]}": subject_of(key) for key in ids}

    def write(self, guides: Sequence[Guide]) -> Draft:
        purposes = {feature.name: self._write_feature(feature) for feature in self._draft.features}
        rows = {feature.name: _transitions(feature, self._ways) for feature in self._draft.features}
        self._render(TRANSITIONS, "transitions", features=self._draft.features, ways=self._ways, transitions=rows)
        if is_task := self._map.command != "explore":
            guides = [Guide(HOW_TO, task_of(self._map), self._source)]
        for guide in guides:
            self._write_how_to(guide)
        navigation = navigation_of(self._ways)
        picture, numbers = self._marked(navigation.screen, navigation.ways, "navigation") if navigation else (None, {})
        self._render(
            INDEX,
            "index",
            app=self._map.app,
            features=self._draft.features,
            purposes=purposes,
            arrows=self._arrows(),
            navigation=navigation,
            picture=picture,
            numbers=numbers,
            guides=guides,
            is_partial=bool(self._map.frontier) or is_task,
            date=self._map.started_at[:10],
        )
        return self._draft

    def _write_feature(self, feature: Feature) -> str:
        """Writes a feature's page, and returns the index's sentence on what the feature is for."""
        self._describer.begin_feature()
        entry = next((screen for screen in feature.screens if not screen.is_login), None)
        inside = self._ways.tree(entry.id, {screen.id for screen in feature.screens}) if entry else {}
        sections = []
        for screen in feature.screens:
            page = self._source.pictured[screen.step_id].page
            assert page
            contents = self._describer.describe(screen, page)
            way_in = None if screen is entry else inside.get(screen.id) or self._ways.from_start.get(screen.id)
            picture, numbers = self._marked(screen, [*contents.menu, *contents.onward], screen.name)
            sections.append(_Section(screen, self._headings[screen.id], contents, way_in, picture, numbers))
        route = self._ways.route(entry.id) if entry else []
        directions = [(way, self._pointing_at(way, f"to {feature.title}")) for way in route]
        purpose = (
            _templates()
            .get_template("purpose.md.j2")
            .render(sections=sections, start=self._ways.start, screens=self._ways.screens)
            .strip()
        )
        self._render(
            f"{feature.name}.md",
            "feature",
            feature=feature,
            purpose=purpose,
            entry=entry,
            directions_heading=_DIRECTIONS,
            directions=directions,
            sections=sections,
        )
        intro = sections[0].contents.intro if sections and sections[0].screen is entry else ""
        uses = markdown.sentence(purpose.removeprefix("Here you can "))
        return f"{escape(intro)} {uses}" if 0 < len(intro) <= 100 else uses

    def _write_how_to(self, guide: Guide) -> None:
        if isinstance(guide.source, str):
            self._draft.pages[guide.file] = guide.source
            return
        screens = {screen.id: screen for screen in guide.source.app_map.screens} | self._ways.screens
        steps = how_to(guide.source, screens, tells_login=guide.file == HOW_TO)
        stem = "" if guide.file == HOW_TO else guide.file.removesuffix(".md")[:45]
        pictures = {i.number: self._add(f"{stem} step {i.number}", i.picture) for i in steps.instructions if i.picture}
        result = self._add(f"{stem} result", steps.result) if steps.result else None
        last = steps.last_screen if steps.last_screen in self._ways.screens else None
        self._render(
            guide.file, "howto", task=guide.title, guide=steps, pictures=pictures, result=result, last_screen=last
        )

    def _render(self, path: str, template: str, **values: object) -> None:
        def link(screen_id: str) -> str:
            file = f"{self._feature_of[screen_id].name}.md"
            name = escape(self._ways.screens[screen_id].name)
            return f"[{name}]({'' if file == path else file}#{self._anchors[screen_id]})"

        shared = {"link": link, "title": app_title(self._map), "start": self._ways.start, "app_url": self._map.app.url}
        text = _templates().get_template(f"{template}.md.j2").render(shared | values)
        self._draft.pages[path] = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip() + "\n"

    def _marked(
        self, screen: Screen, ways: list[Transition], name: str
    ) -> tuple[str | None, dict[Transition, Callout]]:
        """Returns the path of the screen's screenshot, and the numbered mark that each transition has on it."""
        step = self._source.pictured[screen.step_id]
        if not step.screenshot:
            return None, {}
        marks: list[Callout] = []
        numbers = {}
        for way in ways:
            if mark := self._mark(screen, way):
                same = next((known for known in marks if known.box == mark.box), None)
                if same is None and len(marks) < _MOST_MARKS:
                    marks.append(same := replace(mark, number=len(marks) + 1))
                if same:
                    numbers[way] = same
        return self._add(name, MarkedScreenshot(self._map.session_id, step.screenshot, tuple(marks))), numbers

    def _pointing_at(self, way: Transition, name: str) -> str | None:
        screen = self._ways.screens[way.edge.source]
        entry, mark = self._source.pictured[screen.step_id].screenshot, self._mark(screen, way)
        return self._add(name, MarkedScreenshot(self._map.session_id, entry, (mark,))) if entry and mark else None

    def _mark(self, screen: Screen, way: Transition) -> Callout | None:
        """Returns the mark for a transition's control, or for the button of the closed menu that holds it."""
        page = self._source.pictured[screen.step_id].page
        if page is None or way.control is None:
            return None
        return mark_on(page, way.control.via[0] if way.control.via else way.control.id, way.edge.row)

    def _add(self, name: str, picture: MarkedScreenshot) -> str:
        path = next((path for path, known in self._draft.pictures.items() if known == picture), None)
        path = path or f"images/{unique(slug(name, 'screen'), self._picture_names)}.jpg"
        self._draft.pictures[path] = picture
        return path

    def _arrows(self) -> list[tuple[int, int, bool]]:
        """Returns the arrows between features, by index: the route to each, and other links if they are few."""
        position = {screen.id: i for i, feature in enumerate(self._draft.features) for screen in feature.screens}
        main: dict[int, int] = {}
        for index, feature in enumerate(self._draft.features):
            route = self._ways.route(feature.screens[0].id) if feature.screens else []
            if sources := [position[way.edge.source] for way in route if position[way.edge.source] != index]:
                main[index] = sources[-1]
        links = {
            (position[key], position[way.edge.target])
            for key in position
            for way in self._ways.own(key)
            if not way.in_menu and key != self._ways.start
        }
        cross = sorted((a, b) for a, b in links if a != b and main.get(b) != a and main.get(a) != b)
        cross = cross if len(cross) <= _MOST_CROSS_LINKS else []
        return [(source, target, True) for target, source in main.items()] + [(a, b, False) for a, b in cross]
