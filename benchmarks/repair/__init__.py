"""Records each control on an old release of a real app, and asks the matcher for it on a new release.

The right answer is the control that asks the same of the server: the same URL, or the same form field. The matcher
is shown neither, nor the ids, which some apps derive from them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from benchmarks.markdown import table
from benchmarks.repair.capture import CapturedPage, pages_of
from benchmarks.repair.releases import UPGRADES
from brow_use.locators.matcher import is_another, the_same
from brow_use.locators.traits import recorded_traits
from brow_use.model.control import Control

Case = Literal["selector holds", "selector broke", "removed by the release", "removed by us"]
Answer = Literal["found", "refused", "wrong"]
CASES: tuple[Case, ...] = ("selector holds", "selector broke", "removed by the release", "removed by us")


@dataclass(frozen=True)
class Trial:
    case: Case
    answer: Answer
    old: Control
    taken: Control | None


def run() -> list[str]:
    rows = []
    for name, upgrade in UPGRADES.items():
        pages = pages_of(upgrade)
        blind, sighted = (Counter((t.case, t.answer) for t in trials(pages, blind=b)) for b in (True, False))
        for case in CASES:
            counts = [c[case, answer] for c in (blind, sighted) for answer in ("found", "refused", "wrong")]
            rows.append([name, case, sum(counts[:3]), *counts[:3], " / ".join(map(str, counts[3:]))])
    return table(["App", "Case", "Controls", "Found", "Refused", "Wrong", "With the key shown"], rows)


def trials(pages: list[tuple[CapturedPage, CapturedPage]], *, blind: bool) -> Iterator[Trial]:
    """A control of the navigation counts once, and so does a column of a list, by its first row."""
    seen = set()
    for old, new in pages:
        for control in old.page.controls:
            effect = old.effects.get(control.ref)
            identity = (old.page.url, control.id) if control.row else (control.role, control.name, effect)
            if effect and identity not in seen:
                seen.add(identity)
                yield from _trials_of(control, old, new, blind)


def _trials_of(control: Control, old: CapturedPage, new: CapturedPage, blind: bool) -> Iterator[Trial]:
    was = recorded_traits(control, old.page)
    if blind:
        was = recorded_traits(_without_key(control, ""), None).model_copy(
            update={"others": was.others, "twin": was.twin}
        )
    # Links to one URL stay links to one URL, under a name that says nothing about the old release.
    urls = {other.url: f"http://app/{index}" for index, other in enumerate(new.page.controls) if other.url}
    candidates = [_without_key(other, urls.get(other.url, "")) if blind else other for other in new.page.controls]
    right = {ref for ref, effect in new.effects.items() if effect == old.effects[control.ref]}
    by_selector = next((other for other in candidates if other.ref == new.found.get(control.ref)), None)

    def trial(case: Case, taken: Control | None) -> Trial:
        return Trial(case, "refused" if taken is None else "found" if taken.ref in right else "wrong", control, taken)

    taken = by_selector if by_selector and not is_another(was, by_selector) else the_same(was, candidates)
    if not right:
        yield trial("removed by the release", taken)
        return
    yield trial("selector holds" if by_selector and by_selector.ref in right else "selector broke", taken)
    yield trial("removed by us", the_same(was, [other for other in candidates if other.ref not in right]))


def _without_key(control: Control, url: str) -> Control:
    locators = [locator for locator in control.locators if all(query.by != "css" for query in locator.queries)]
    hint = "" if control.field_name else control.hint  # A field without a label is called by its name attribute.
    return control.model_copy(update={"url": url, "field_name": "", "choice": "", "hint": hint, "locators": locators})
