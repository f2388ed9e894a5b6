"""Chooses a manual's screenshots and their marks, and names their files."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from brow_use.generate.manual.markdown import slug, unique
from brow_use.generate.manual.pictures import Callout, MarkedScreenshot, mark_on
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.tasks import TaskStep
from brow_use.generate.manual.transitions import Transition
from brow_use.model.control import Row

_MOST_MARKS = 20


class Illustrations:
    def __init__(self, source: ManualSource) -> None:
        self.pictures: dict[str, MarkedScreenshot] = {}
        """The keys are paths within the manual's folder."""
        self._source = source
        self._steps = {screen.id: source.pictured[screen.step_id] for screen in source.app_map.screens}
        self._names: set[str] = set()

    def add(self, name: str, picture: MarkedScreenshot) -> str:
        path = next((path for path, known in self.pictures.items() if known == picture), None)
        path = path or f"images/{unique(slug(name, 'screen'), self._names)}.jpg"
        self.pictures[path] = picture
        return path

    def of_screen(
        self, key: str, ways: Sequence[Transition], name: str
    ) -> tuple[str | None, dict[Transition, Callout]]:
        """Returns the path of the screen's screenshot, and the numbered mark that each transition has on it."""
        marks: list[Callout] = []
        numbers = {}
        for way in ways:
            if mark := self._mark(key, way.shown_control, way.edge.row):
                same = next((known for known in marks if known.box == mark.box), None)
                if same is None and len(marks) < _MOST_MARKS:
                    marks.append(same := replace(mark, number=len(marks) + 1))
                if same:
                    numbers[way] = same
        return self._add(name, key, marks, is_cropped=False), numbers

    def of_way(self, way: Transition, name: str) -> str | None:
        mark = self._mark(way.edge.source, way.shown_control, way.edge.row)
        return self._add(name, way.edge.source, [mark], is_cropped=True) if mark else None

    def of_steps(self, steps: Sequence[TaskStep], name: str) -> dict[int, str]:
        """Returns a screenshot for each run of steps on one screen, by the number of the last step that it marks."""
        pictures = {}
        for key, group in groupby(enumerate(steps, 1), key=lambda numbered: numbered[1].screen_id):
            found = ((number, key and self._mark(key, step.control_id, step.row)) for number, step in group)
            marks = [replace(mark, number=number) for number, mark in found if mark and not mark.is_below]
            if marks and (path := self._add(name, key, marks, is_cropped=True)):
                pictures[marks[-1].number or 0] = path
        return pictures

    def _mark(self, key: str, control_id: str, row: Row | None) -> Callout | None:
        page = self._steps[key].page
        return mark_on(page, control_id, row) if page and control_id else None

    def _add(self, name: str, key: str, marks: list[Callout], *, is_cropped: bool) -> str | None:
        run, entry = self._source.app_map.session_id, self._steps[key].screenshot
        return self.add(name, MarkedScreenshot(run, entry, tuple(marks), is_cropped)) if entry else None
