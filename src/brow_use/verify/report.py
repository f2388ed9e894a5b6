"""The result of a verification, as text and as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from brow_use.verify.checks import Check, LocatorCheck
from brow_use.workspace.paths import Workspace

_LISTED = 5


# asyncio takes the repr of a task's result, and this one would spell out the whole map many times.
@dataclass(repr=False)
class VerifyReport:
    workspace: Workspace
    session_id: str
    base_url: str
    checks: list[Check]
    unparsed: dict[str, str]
    stopped: str = ""
    """Why the verification ended before all was checked."""

    @property
    def locators(self) -> list[LocatorCheck]:
        return [check for check in self.checks if isinstance(check, LocatorCheck)]

    @property
    def methods(self) -> list[Check]:
        return [check for check in self.checks if not isinstance(check, LocatorCheck)]

    @property
    def is_clean(self) -> bool:
        is_whole = not self.unparsed and not self.stopped
        return is_whole and not _having(self.checks, "failed") and bool(_having(self.checks, "passed", "fixed"))

    def as_json(self) -> dict[str, object]:
        locators = self._tally(self.locators, "locator")
        return {
            "sessionId": self.session_id,
            "baseUrl": self.base_url,
            "locators": locators.pop("checked"),
            "fixed": len(_having(self.locators, "fixed")),
            **locators,
            "methods": self._tally(self.methods, "method"),
            "unparsed": self.unparsed,
            "stopped": self.stopped or None,
        }

    def lines(self) -> list[str]:
        lines = [f"{file}: not checked, because {problem}." for file, problem in self.unparsed.items()]
        told = set()
        for check in _having(self.checks, "failed", "fixed"):
            # A screen that is gone is one fault, not one for each of its locators.
            if not isinstance(check, LocatorCheck) or check.matches is not None:
                lines += self.lines_of(check)
            elif (cause := (id(check.source_class), check.reason)) not in told:
                lines.append(f"{self._place(check)}: {check.class_name}: {check.reason}")
                told.add(cause)
        reasons: dict[str, list[Check]] = {}
        for check in _having(self.checks, "unchecked"):
            reasons.setdefault(check.reason, []).append(check)
        for reason, checks in reasons.items():
            more = f" and {len(checks) - _LISTED} more" if len(checks) > _LISTED else ""
            lines.append(f"Not checked, because {reason}: {', '.join(c.title for c in checks[:_LISTED])}{more}")
        if self.locators or not self.methods:
            lines.append(_summary(self.locators, "locators find one element"))
        if self.methods:
            lines.append(_summary(self.methods, "methods lead to the class that they return"))
        if any(check.status == "failed" and check.replacement for check in self.locators):
            lines.append("To write the likely replacements, run this again with --fix.")
        return [*lines, f"This result is incomplete. {self.stopped}"] if self.stopped else lines

    def lines_of(self, check: Check) -> list[str]:
        """Returns the place and the reason of a failure, and what to write instead."""
        lines = [f"{self._place(check)}: {check.title}: {check.reason}"]
        if isinstance(check, LocatorCheck) and check.replacement:
            lines.append(f"    {'now' if check.status == 'fixed' else 'likely'}: {check.replacement}")
        return lines

    def _place(self, check: Check) -> str:
        return f"{self.workspace.relative(check.file.path)}:{check.line}"

    def _tally(self, checks: Sequence[Check], kind: str) -> dict[str, object]:
        counts = Counter(check.status for check in checks)
        return {
            "checked": len(checks) - counts["unchecked"],
            "passed": counts["passed"],
            "failed": counts["failed"],
            "unchecked": counts["unchecked"],
            "failures": [self._entry(check, kind) for check in _having(checks, "failed", "fixed")],
            "notChecked": [self._entry(check, kind) for check in _having(checks, "unchecked")],
        }

    def _entry(self, check: Check, kind: str) -> dict[str, object]:
        entry: dict[str, object] = {
            "file": self.workspace.relative(check.file.path),
            "line": check.line,
            kind: check.title,
            "screenId": check.screen_id or None,
            "reason": check.reason,
        }
        if isinstance(check, LocatorCheck):
            entry.update(matches=check.matches, replacement=check.replacement or None, fixed=check.status == "fixed")
        return entry


def _having(checks: Sequence[Check], *statuses: str) -> list[Check]:
    return [check for status in statuses for check in checks if check.status == status]


def _summary(checks: Sequence[Check], claim: str) -> str:
    counts = Counter[str](check.status for check in checks)
    others = "".join(f", {counts[status]} {status}" for status in ("failed", "fixed") if counts[status])
    rest = f" {counts['unchecked']} more could not be checked." if counts["unchecked"] else ""
    return f"{counts['passed']} of {len(checks) - counts['unchecked']} {claim}{others}.{rest}"
