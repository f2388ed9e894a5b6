"""The result of a replay, as text and as JSON."""

from dataclasses import dataclass, field
from typing import Any

from brow_use.aria.quoting import counted
from brow_use.playbook.model import PlaybookStep
from brow_use.playbook.repair import Repair

_FAILURES_SHOWN = 10


@dataclass
class StepResult:
    step: PlaybookStep
    within: str = ""
    """The round of the loop in which the step ran, such as "item 2 of 5"."""
    remark: str = ""
    error: str = ""
    screenshot: str = ""
    is_in_doubt: bool = False
    """The remark tells of something that may be a failure."""
    is_refused: bool = False
    """The error is a refusal by the run's rules."""

    @property
    def title(self) -> str:
        return str(self.step).capitalize() + (f", {self.within}" if self.within else "")

    def line(self) -> str:
        what = f"{self.title}," if self.within else self.title
        if self.error:
            return f"{what} failed: {self.error}" + (f"\nScreenshot: {self.screenshot}" if self.screenshot else "")
        return f"{what} done: {self.remark}" if self.remark else f"{what} done"


@dataclass
class ReplayResult:
    file: str
    session_id: str
    steps: list[StepResult] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    has_saved_repairs: bool = False
    outputs: dict[str, Any] = field(default_factory=dict)
    results: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[StepResult]:
        return [done for done in self.steps if done.error]

    def lines(self, how_to_save: str) -> list[str]:
        failures, passed = self.failures, counted(len(self.steps) - len(self.failures), "step")
        verdict = f"{self.file} failed, with {passed} done" if failures else f"{self.file}: {passed} done"
        saving = (
            "The repairs are saved in the file." if self.has_saved_repairs else f"To keep the repairs, {how_to_save}."
        )
        extracted = [done.line() for done in self.steps if done.step.action == "extract" and not done.error]
        return [
            f"{verdict}. The run is {self.session_id}.",
            *(done.line() for done in failures[:_FAILURES_SHOWN]),
            *[f"And {len(failures) - _FAILURES_SHOWN} more failures."] * (len(failures) > _FAILURES_SHOWN),
            *map(str, self.repairs),
            *[saving] * bool(self.repairs and not failures),
            *[done.line() for done in self.steps if done.is_in_doubt][:_FAILURES_SHOWN],
            *extracted[-3:],
            *["In the outputs, *** stands for what is named like a secret."] * ("'***'" in str(self.outputs)),
            *(f"Result: {path}" for path in self.results),
        ]

    def as_json(self) -> dict[str, object]:
        def place(step: PlaybookStep) -> dict[str, object]:
            return {"step": step.number, "line": step.line, "action": step.action}

        def told(done: StepResult) -> dict[str, object]:
            more = {"item": done.within, "remark": done.remark, "error": done.error, "screenshot": done.screenshot}
            return place(done.step) | {"ok": not done.error} | {name: text for name, text in more.items() if text}

        return {
            "ok": not self.failures,
            "unconfirmed": [done.step.number for done in self.steps if done.is_in_doubt],
            "sessionId": self.session_id,
            "steps": list(map(told, self.steps)),
            "repairs": [place(r.step) | {"old": r.step.selector, "new": r.selector} for r in self.repairs],
            "repairsSaved": self.has_saved_repairs,
            "outputs": self.outputs,
            "results": self.results,
        }
