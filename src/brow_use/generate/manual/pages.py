"""Writes the pages of a manual, and says which screenshots they need."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from urllib.parse import urlsplit

from jinja2 import Environment

from brow_use.generate.manual import markdown
from brow_use.generate.manual.chapters import DIRECTIONS, REFERENCE, Chapters
from brow_use.generate.manual.features import ChosenFeature, Feature, group_screens
from brow_use.generate.manual.howto import Guide, how_to, task_of
from brow_use.generate.manual.illustrations import Illustrations
from brow_use.generate.manual.markdown import bold, escape, series
from brow_use.generate.manual.moves import Subjects
from brow_use.generate.manual.navigation import navigation_of
from brow_use.generate.manual.pictures import MarkedScreenshot
from brow_use.generate.manual.review import ReviewItem
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import name_of
from brow_use.model.appmap import AppMap
from brow_use.templating import templates
from brow_use.text.labels import title_parts

INDEX, TRANSITIONS, HOW_TO = "README.md", "page-transitions.md", "how-to.md"
_MOST_REPEATS = 3


@dataclass
class Draft:
    """A manual as generated from the run, before edits are merged in. The keys are paths within its folder."""

    features: list[Feature]
    pictures: dict[str, MarkedScreenshot]
    subjects: Subjects
    pages: dict[str, str] = field(default_factory=dict)
    review: list[ReviewItem] = field(default_factory=list)


def draft_manual(source: ManualSource, choices: Sequence[ChosenFeature] = (), guides: Sequence[Guide] = ()) -> Draft:
    if source.app_map.command != "explore":
        guides = [Guide(HOW_TO, task_of(source.app_map), source)]
    return _Author(source, choices).write(guides)


def app_title(app_map: AppMap) -> str:
    """Returns the app's name. If that is only its host, the name comes from the titles of its pages."""
    if not app_map.app.name.startswith(urlsplit(app_map.app.url).netloc):
        return app_map.app.name
    host = urlsplit(app_map.app.url).hostname or ""
    parts = [[part for part in title_parts(s.title) if part and not part.startswith(host)] for s in app_map.screens]
    counts = Counter(part.partition(": ")[0] for own in parts for part in own[::-1])
    part, count = counts.most_common(1)[0] if counts else ("", 0)
    return part if count > len(app_map.screens) / 2 else app_map.app.name


def _transitions(feature: Feature, ways: Transitions) -> list[tuple[list[str], Transition]]:
    """Returns each transition with the screens that have it. One that many screens have is listed once."""
    own: list[Transition] = []
    for screen in feature.screens:
        leaving = ways.own(screen.id)
        # One record is example enough.
        examples = {way.edge.target: way for way in reversed(leaving) if way.names_record}
        own += [way for way in leaving if not way.names_record or examples[way.edge.target] is way]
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


def _menu_tree(features: list[Feature]) -> tuple[list[str], list[tuple[int, int]]]:
    """Returns the boxes and arrows of the map: the chapters, and the entries of the menu that only hold chapters."""
    boxes: dict[tuple[str, ...], int] = {(): 0}
    labels, arrows = [""], []
    for feature in features:
        for depth in range(1, len(feature.path) + 1):
            if (path := feature.path[:depth]) not in boxes:
                boxes[path] = len(labels)
                labels.append(path[-1])
                arrows.append((boxes[path[:-1]], boxes[path]))
    return labels, arrows


@cache
def _templates() -> Environment:
    return templates(
        "generate.manual",
        text=escape,
        bold=bold,
        name_of=name_of,
        labels=lambda names, *rest: series([bold(name) for name in names], *rest),
        sentence=markdown.sentence,
        mermaid=markdown.mermaid_label,
    )


class _Author:
    def __init__(self, source: ManualSource, choices: Sequence[ChosenFeature]) -> None:
        self._map = source.app_map
        self._ways = Transitions(self._map)
        self._art = Illustrations(source)
        features = group_screens(self._ways, choices)
        self._chapters = Chapters(source, self._ways, features, self._art)
        self._draft = Draft(features, self._art.pictures, self._chapters.subjects)

    def write(self, guides: Sequence[Guide]) -> Draft:
        features, purposes = self._draft.features, {}
        homes: dict[str | None, list[Guide]] = defaultdict(list)
        for guide in guides:
            homes[self._write_how_to(guide)].append(guide)
        for feature in features:
            chapter = self._chapters.chapter(feature)
            purposes[feature.name] = chapter.purpose
            headings = {"directions_heading": DIRECTIONS, "reference_heading": REFERENCE}
            self._render(
                feature.file, "feature", feature=feature, guides=homes[feature.file], **vars(chapter), **headings
            )
        rows = {feature.name: _transitions(feature, self._ways) for feature in features}
        self._render(TRANSITIONS, "transitions", features=features, ways=self._ways, transitions=rows)
        navigation = navigation_of(self._ways)
        picture, numbers = (
            self._art.of_screen(navigation.screen_id, navigation.ways, "navigation") if navigation else (None, {})
        )
        labels, arrows = _menu_tree(features)
        self._render(
            INDEX,
            "index",
            app=self._map.app,
            features=features,
            purposes=purposes,
            boxes=[app_title(self._map), *labels[1:]],
            arrows=arrows,
            navigation=navigation,
            picture=picture,
            numbers=numbers,
            guides=guides,
            is_partial=bool(self._map.frontier) or self._map.command != "explore",
            date=self._map.started_at[:10],
        )
        return self._draft

    def _write_how_to(self, guide: Guide) -> str | None:
        """Returns the file of the chapter in which most of it takes place."""
        if isinstance(guide.source, str):
            self._draft.pages[guide.file] = guide.source
            return next(iter(re.findall(r"\]\(([^()#/]+\.md)#", guide.source)), None)
        screens = {screen.id: screen for screen in guide.source.app_map.screens} | self._ways.screens
        steps = how_to(guide.source, screens, tells_login=guide.file == HOW_TO)
        stem = "" if guide.file == HOW_TO else guide.file.removesuffix(".md")[:45]
        pictures = {
            i.number: self._art.add(f"{stem} step {i.number}", i.picture) for i in steps.instructions if i.picture
        }
        result = self._art.add(f"{stem} result", steps.result) if steps.result else None
        last = steps.last_screen if steps.last_screen in self._ways.screens else None
        self._render(
            guide.file, "howto", task=guide.title, guide=steps, pictures=pictures, result=result, last_screen=last
        )
        files = Counter(self._chapters.file_of(key) for key in reversed(steps.screens) if key in self._ways.screens)
        return next((file for file, _ in files.most_common(1)), None)

    def _render(self, path: str, template: str, **values: object) -> None:
        shared = {"link": partial(self._chapters.link, page=path), "title": app_title(self._map)}
        text = _templates().get_template(f"{template}.md.j2").render(shared | values)
        self._draft.pages[path] = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip() + "\n"
