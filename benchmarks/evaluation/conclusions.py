"""Words what the rules conclude from a recording as lines, each of which makes sense alone in a diff."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.apps.known import KnownScreens
from benchmarks.evaluation.analysis import Analysis, analyse
from benchmarks.evaluation.verdicts import Judged, judge_requests
from brow_use.extract.trace import collector_paused
from brow_use.generate.code.printer import TypeScript
from brow_use.generate.code.words import pascal
from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.manual.features import group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.page_objects.class_names import class_words
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.appmap import AppMap
from brow_use.model.resource import NavigationEntry
from brow_use.policy.operations import operations_of

COLUMNS = (
    "Known screens found", "Visited, but merged", "Screens", "With a name of their own", "Known resources found",
    "False resources", "Chapters", "POSTs let out", "Blocked that may read", "Locators that last", "Gaps",
)  # fmt: skip

_PRINTER = TypeScript()
_PORT = re.compile(r"(?<=127\.0\.0\.1)(:|%3A|-)\d+|(?<=localhost):\d+")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:[\d.]+)?Z?)?|\d\d?:\d\d(:\d\d)?")
_RANDOM = re.compile(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b(?=[a-f]*\d)[0-9a-f]{7,}\b")


@dataclass(frozen=True)
class Evaluation:
    scores: dict[str, str]
    """By the names in `COLUMNS`."""
    lines: list[str]


@collector_paused()
def evaluate(path: Path, known: KnownScreens) -> Evaluation:
    analysis = analyse(path)
    app_map = analysis.app_map
    judged = list(judge_requests(path, analysis.app, analysis.steps))
    records = Records(app_map)
    parts = {screen.id: parts_of(screen, records) for screen in app_map.screens}
    chapters = {
        feature.title: [screen.id for screen in feature.screens] for feature in group_screens(Transitions(app_map))
    }
    scores = _scores(analysis, known, judged, [part for own in parts.values() for part in own], len(chapters))
    sections: list[Iterable[str]] = [
        [f"recording: {app_map.actions} actions, {app_map.termination_reason}"],
        (f"score {name}: {value}" for name, value in scores.items()),
        (f"page {_general(s.page.url)}: {s.screen_id or 'no screen'}" for s in analysis.steps if s.page),
        _screens(app_map),
        _resources(app_map),
        _menu(app_map.navigation, ""),
        (f"chapter {screen_id}: {title}" for title, screen_ids in chapters.items() for screen_id in screen_ids),
        (_request(one) for one in judged if one.blocked or one.request.method != "GET"),
        (f"gap {gap.screen_id}: {gap.kind} {gap.name!r} {_general(gap.url)}, {gap.reason}" for gap in app_map.gaps),
        (f"rows {s.id}: {c.row.group}" for s in app_map.screens for c in s.controls if c.row),
        (_locator(screen_id, part) for screen_id, own in parts.items() for part in own),
    ]
    return Evaluation(scores, [line for section in sections for line in sorted(set(map(steady, section)))])


def steady(line: str) -> str:
    """Returns the line without what differs between two recordings of one app: ports, times and random ids."""
    return " ".join(_RANDOM.sub("<id>", _MOMENT.sub("<time>", _PORT.sub("", line))).split())


def _scores(
    analysis: Analysis, known: KnownScreens, judged: list[Judged], parts: list[Part], chapters: int
) -> dict[str, str]:
    screens = analysis.app_map.screens
    found = known.found_among(screen.url for screen in screens)
    visited = known.found_among(step.page.url for step in analysis.steps if step.page and step.screen_id)
    names = [screen.name for screen in screens]
    resources, false = known.resources.judge(screen.url for screen in screens if screen.role == "list")
    posts = {_request(one): not one.blocked for one in judged if one.request.method == "POST"}
    values = (
        f"{len(found)}/{len(known.safe_kinds)}",
        len(visited) - len(found),
        len(screens),
        sum(names.count(name) == 1 for name in names),
        f"{len(resources)}/{len(known.resources.patterns)}",
        len(false),
        chapters,
        f"{sum(posts.values())}/{len(posts)}",
        len({_request(one) for one in judged if one.blocked and one.blocked.allow}),
        f"{sum(not part.is_fragile for part in parts)}/{len(parts)}",
        len(analysis.app_map.gaps),
    )
    return dict(zip(COLUMNS, map(str, values), strict=True))


def _screens(app_map: AppMap) -> Iterator[str]:
    classes = class_words(app_map)
    for screen in app_map.screens:
        yield f"screen {screen.id}: {screen.kind} at {screen.url_pattern}"
        yield f"screen {screen.id}: named {screen.name!r}, class {pascal(classes[screen.id])}"


def _resources(app_map: AppMap) -> Iterator[str]:
    for resource in app_map.resources:
        yield f"resource {resource.id}: {resource.name!r}, {resource.plural!r}"
        yield f"resource {resource.id}: columns {resource.columns}, key {resource.key_column!r}"
        yield f"resource {resource.id}: search {resource.search!r}, filters {[f.name for f in resource.filters]}"
        yield f"resource {resource.id}: fields {[field.name + '*' * field.required for field in resource.fields]}"
    yield from (f"resource {s.resource_id}: {s.role} {s.id}" for s in app_map.screens if s.resource_id)


def _menu(entries: list[NavigationEntry], above: str) -> Iterator[str]:
    for entry in entries:
        yield f"menu {above}{entry.name}: {entry.screen_id or 'no screen'}"
        yield from _menu(entry.children, f"{above}{entry.name} > ")


def _request(judged: Judged) -> str:
    request = judged.request
    operations = " ".join(sorted({operation.name for operation in operations_of(request)}))
    verdict = f"blocked, it {judged.blocked.reason}" if judged.blocked else "let out"
    cause = request.trigger.cause.name.lower()
    return f"request {request.method} {_general(request.url)} {operations} on {cause}: {verdict}"


def _locator(screen_id: str, part: Part) -> str:
    owner = "(shared)" if part.control.shared else screen_id
    name = TypeScript.name((*part.words, *part.suffix))
    return f"locator {owner} {name}: {_PRINTER.value(part.chain)}"


def _general(url: str) -> str:
    """Returns the URL without its origin, its ids, and the values of the parameters that choose no view."""
    place = parse_url(url)
    path = "/".join("*" if is_id(segment) else segment for segment in place.segments)
    query = sorted({*(f"{key}={value}" for key, value in place.view), *(key for key, _ in place.query)})
    return f"/{path}?{'&'.join(query)}".removesuffix("?") if url else ""
