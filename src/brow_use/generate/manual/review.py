"""Lists what someone should look at before a manual is shipped."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from brow_use.aria.quoting import counted
from brow_use.extract.copies import without_copies
from brow_use.generate.manual.markdown import series
from brow_use.generate.manual.moves import Subjects, subject_of
from brow_use.generate.manual.source import ManualSource
from brow_use.model.appmap import AppMap, Gap, Screen
from brow_use.model.control import Control
from brow_use.policy.meaning import judge_control
from brow_use.policy.words import SIGN_OUT
from brow_use.text.labels import label, one_line

_NO_SCREEN_BEHIND = ("outside", "file", "excluded")


@dataclass(frozen=True)
class ReviewItem:
    kind: Literal["unfinished-run", "broken-screen", "gap", "how-to"]
    text: str
    section: str = ""
    """The link to the section that it is about."""

    def __str__(self) -> str:
        return f"{self.section}: {self.text}" if self.section else self.text


def review(source: ManualSource, subjects: Subjects, advice: str) -> list[ReviewItem]:
    """`advice` is for a user whose run recorded one task, and not the app."""
    sections = {subject: link for link, subject in subjects.items()}
    items = [ReviewItem("unfinished-run", text) for text in _endings(source.app_map, advice)]
    for screen in without_copies(source.app_map).screens:
        if faults := list(_faults(source, screen)):
            text = f'"{screen.name}" may be shown broken: {series(faults, most=2)}.'
            items.append(ReviewItem("broken-screen", text, sections.get(subject_of(screen.id), "")))
    return [*items, *_gaps(source.app_map)]


def _endings(app_map: AppMap, advice: str) -> Iterator[str]:
    ending, left = app_map.termination_reason or "interrupted", sum(entry.count for entry in app_map.frontier)
    if app_map.command != "explore":
        yield f"This run recorded one task, so the manual has only the screens on its way. {advice}"
        if ending != "completed":
            yield f"The task did not finish ({one_line(ending)}), so its how-to stops early."
    elif left or ending not in ("frontier-empty", "completed"):
        why = "reached its limit" if ending.startswith("max-") else f"ended early ({one_line(ending)})"
        untried = f" with {counted(left, 'control')} left to try" if left else ""
        resume = f"brow-use explore --resume {app_map.session_id}"
        yield f"The run {why}{untried}, so screens may be missing. To go on: {resume}"
    if all(screen.is_login for screen in app_map.screens):
        yield "The run saw nothing behind the login. Explore with --username, --profile or --session."


def _faults(source: ManualSource, screen: Screen) -> Iterator[str]:
    step = source.pictured[screen.step_id]
    if not step.screenshot:
        yield "it has no screenshot"
    if step.page and not any(node.is_control or node.text().strip() for node in step.page.tree.elements()):
        yield "its page is blank"
    for gap in source.app_map.gaps:
        if gap.kind != "navigation" and gap.screen_id == screen.id:
            yield f"{gap.name} {one_line(urlsplit(gap.url).path, 80)} {gap.detail}"


def _gaps(app_map: AppMap) -> Iterator[ReviewItem]:
    entries: dict[tuple[str, str], list[str]] = defaultdict(list)
    for gap in app_map.gaps:
        if gap.kind == "navigation" and gap.reason not in _NO_SCREEN_BEHIND and not _signs_out(gap):
            name = one_line(label(gap.name), 40)
            entries[gap.reason, gap.remedy].append(f'"{name}"' if name else "an icon")
    for (_, remedy), names in entries.items():
        listed = series(list(dict.fromkeys(names)), most=8)
        yield ReviewItem("gap", f"The manual has no screen for {listed} in the app's menu. {remedy}")


def _signs_out(gap: Gap) -> bool:
    return judge_control(Control(id="", role="link", name=gap.name, url=gap.url)) == SIGN_OUT.verdict
