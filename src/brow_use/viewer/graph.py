"""A run's map for the viewer: screens with thumbnails, grouped as in the manual."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

from brow_use.generate.manual.features import ChosenFeature, group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.model.appmap import AppMap, Gap
from brow_use.model.record import Record
from brow_use.viewer.plain_words import PlainWords
from brow_use.viewer.timeline import Words, words

_THUMBNAIL = (320, 200)


class GraphNode(Record):
    """A screen. Here and below, a screen is named by its position in the map: its id may hold private data."""

    name: str
    kind: str
    pattern: str
    summary: str
    step: int
    picture: str | None
    thumbnail: str | None
    width: int
    height: int
    parent: int | None
    """The screen of the same feature from which it is most easily reached."""


class ScreenGroup(Record):
    title: str
    file: str
    screens: list[int]
    way_in: int | None
    """The position of the link that leads into the feature."""


class GraphEdge(Record):
    source: int
    target: int
    words: Words
    shared: bool


class Remark(Record):
    """Something that was skipped, blocked, left for later or found broken."""

    kind: str
    screens: list[int]
    what: str
    why: str
    count: int = 1
    step: int | None = None


class Graph(Record):
    screens: list[GraphNode] = []
    features: list[ScreenGroup] = []
    links: list[GraphEdge] = []
    skipped: list[Remark] = []
    findings: list[Remark] = []


def graph_of(
    app_map: AppMap,
    choices: Sequence[ChosenFeature],
    picture_of: Callable[[int], str | None],
    thumbnail_of: Callable[[int], str | None],
) -> Graph:
    ways, graph = Transitions(app_map, with_copies=True), Graph()
    at: dict[str | None, int] = {screen.id: index for index, screen in enumerate(app_map.screens)}
    listed = {way: index for index, way in enumerate(way for leaving in ways.leaving.values() for way in leaving)}
    graph.links = [
        GraphEdge(source=at[way.edge.source], target=at[way.edge.target], words=words(way.phrase), shared=way.is_shared)
        for way in listed
    ]
    parents: dict[str, int] = {}
    for feature in group_screens(ways, choices):
        left = [screen.id for screen in feature.screens]
        if not left:
            continue
        way_in = ways.from_start.get(left[0])
        file, screens = f"{feature.name}.md", [at[key] for key in left]
        graph.features.append(
            ScreenGroup(title=feature.title, file=file, screens=screens, way_in=way_in and listed[way_in])
        )
        while left:
            tree = ways.tree(left[:1], left)
            parents |= {key: at[way.edge.source] for key, way in tree.items()}
            left = [key for key in left[1:] if key not in tree]
    graph.screens = [
        GraphNode(
            name=screen.name,
            kind=screen.kind,
            pattern=screen.url_pattern,
            summary=screen.summary,
            step=screen.step_id,
            picture=picture_of(screen.step_id) if screen.screenshot else None,
            thumbnail=thumbnail_of(screen.step_id) if screen.screenshot else None,
            width=screen.viewport.width,
            height=screen.viewport.height,
            parent=parents.get(screen.id),
        )
        for screen in app_map.screens
    ]
    graph.skipped, graph.findings = _remarks(app_map)
    return graph


def _remarks(app_map: AppMap) -> tuple[list[Remark], list[Remark]]:
    """Returns what was skipped, and what was found broken."""
    at, plain = {screen.id: index for index, screen in enumerate(app_map.screens)}, PlainWords(app_map)

    def on(*ids: str | None) -> list[int]:
        return [at[key] for key in ids if key in at]

    skipped = [
        Remark(kind="gap", screens=on(g.screen_id), what=_gap_name(g), why=f"{plain(g.detail)}. {g.remedy}".strip())
        for g in app_map.gaps
    ]
    skipped += [
        Remark(kind="blocked", screens=on(b.screen_id), what=f"{b.method} {b.url}", why=f"it {b.reason}")
        for b in app_map.blocked
    ]
    for entries, is_left in ((app_map.skipped, False), (app_map.frontier, True)):
        skipped += [
            Remark(
                kind="frontier" if is_left else entry.kind,
                screens=on(entry.screen_id, *entry.also_on),
                what=entry.name or entry.url or f"A {entry.role} with no name",
                why=plain(entry.reason),
                count=entry.count,
            )
            for entry in entries
        ]
    findings = [
        Remark(
            kind=f.kind, screens=on(f.screen_id, *f.also_on), what=f.detail, why=f.url, count=f.count, step=f.step_id
        )
        for f in app_map.findings
    ]
    return skipped, findings


def _gap_name(gap: Gap) -> str:
    return gap.name if gap.kind == "navigation" else f"{gap.name} {gap.url}"


def thumbnail(picture: Path) -> bytes:
    """Shrinks a screenshot, since a map of a hundred full ones would take a browser half a gigabyte to draw."""
    with Image.open(picture) as image:
        image.draft("RGB", _THUMBNAIL)
        image.thumbnail((_THUMBNAIL[0], 4 * _THUMBNAIL[1]))
        output = io.BytesIO()
        image.save(output, "JPEG", quality=80)
    return output.getvalue()
