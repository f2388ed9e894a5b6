"""The result of a verification, as text and as JSON."""

from collections import Counter
from dataclasses import dataclass

from brow_use.verify.checks import LocatorCheck
from brow_use.workspace.paths import Workspace

_LISTED = 5


# asyncio takes the repr of a task's result, and this one would spell out the whole map many times.
@dataclass(repr=False)
class VerifyReport:
    workspace: Workspace
    session_id: str
    base_url: str
    checks: list[LocatorCheck]
    unparsed: dict[str, str]

    def having(self, status: str) -> list[LocatorCheck]:
        return [check for check in self.checks if check.status == status]

    @property
    def is_clean(self) -> bool:
        return not self.having("failed") and not self.unparsed and bool(self.having("passed") or self.having("fixed"))

    def as_json(self) -> dict[str, object]:
        counts = Counter(check.status for check in self.checks)
        return {
            "sessionId": self.session_id,
            "baseUrl": self.base_url,
            "locators": len(self.checks) - counts["unchecked"],
            "passed": counts["passed"],
            "failed": counts["failed"],
            "fixed": counts["fixed"],
            "unchecked": counts["unchecked"],
            "failures": [self._entry(check) for check in (*self.having("failed"), *self.having("fixed"))],
            "notChecked": [self._entry(check) for check in self.having("unchecked")],
            "unparsed": self.unparsed,
        }

    def lines(self) -> list[str]:
        lines = [f"{file}: not checked, because {problem}." for file, problem in self.unparsed.items()]
        told = set()
        for check in (*self.having("failed"), *self.having("fixed")):
            # A screen that is gone is one fault, not one for each of its locators.
            cause = (id(check.source_class), check.reason) if check.matches is None else None
            if cause is None or cause not in told:
                lines.append(
                    f"{self._place(check)}: {check.title if cause is None else check.source_class.name}: {check.reason}"
                )
                told.add(cause)
            if check.replacement:
                lines.append(f"    {'now' if check.status == 'fixed' else 'likely'}: {check.replacement}")
        reasons: dict[str, list[LocatorCheck]] = {}
        for check in self.having("unchecked"):
            reasons.setdefault(check.reason, []).append(check)
        for reason, checks in reasons.items():
            more = f" and {len(checks) - _LISTED} more" * (len(checks) > _LISTED)
            lines.append(f"Not checked, because {reason}: {', '.join(c.title for c in checks[:_LISTED])}{more}")
        counts = Counter(check.status for check in self.checks)
        others = "".join(f", {counts[status]} {status}" for status in ("failed", "fixed") if counts[status])
        lines.append(
            f"{counts['passed']} of {len(self.checks) - counts['unchecked']} locators find one element{others}."
            + f" {counts['unchecked']} more could not be checked." * bool(counts["unchecked"])
        )
        if any(check.replacement for check in self.having("failed")):
            lines.append("To write the likely replacements, run this again with --fix.")
        return lines

    def _place(self, check: LocatorCheck) -> str:
        return f"{self.workspace.relative(check.file.path)}:{check.found.line}"

    def _entry(self, check: LocatorCheck) -> dict[str, object]:
        return {
            "file": self.workspace.relative(check.file.path),
            "line": check.found.line,
            "locator": check.title,
            "screenId": check.screen_id or None,
            "matches": check.matches,
            "reason": check.reason,
            "replacement": check.replacement or None,
            "fixed": check.status == "fixed",
        }
