"""One app's row of the scoreboard, as it is stored beside its recording and as it is printed."""

from pathlib import Path

from pydantic import BaseModel

from benchmarks.apps.catalog.app import HOME
from benchmarks.markdown import table
from brow_use.workspace.files import write_atomic

RECORDINGS = HOME / "recordings"

_COLUMNS = (
    "App", "Known screens found", "Captured", "Actions", "Seconds", "Ended", "Digest", "Gaps",
    "Lists exported exactly", "Locators that resolve after a restart", "Methods that land on their class",
    "Smoke tests green twice", "Changes in a second run",
)  # fmt: skip


class Share(BaseModel):
    count: int
    of: int
    unchecked: int = 0

    def __str__(self) -> str:
        return f"{self.count}/{self.of}" + (f", {self.unchecked} unchecked" if self.unchecked else "")


class ScoreRow(BaseModel):
    """A figure is None where its stage failed or never ran."""

    app: str
    screens: Share | None = None
    missed_screens: list[str] = []
    captured: int | None = None
    actions: int | None = None
    seconds: float | None = None
    ended: str | None = None
    changed_tables: list[str] | None = None
    gaps: int | None = None
    lists: Share | None = None
    locators: Share | None = None
    methods: Share | None = None
    verified_screens: Share | None = None
    verify_failures: list[str] = []
    smoke_tests: Share | None = None
    changes: list[str] | None = None
    """What `diff` reports between the recording and a second exploration, with one more record."""
    failures: dict[str, str] = {}
    """Why a stage gave no figure, by the stage."""
    notes: list[str] = []

    @classmethod
    def load(cls, folder: Path, app: str) -> "ScoreRow":
        path = folder / f"{app}.json"
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls(app=app, ended="not measured")

    @classmethod
    def to_measure(cls, folder: Path, app: str, *, only_locators: bool) -> "ScoreRow":
        """Returns an empty row, or the stored one without the figures that are measured anew."""
        if not only_locators:
            return cls(app=app)
        anew = {"locators", "methods", "verified_screens", "verify_failures", "smoke_tests", "changes"}
        kept = cls.load(folder, app).model_dump(exclude=anew)
        failures = {stage: cause for stage, cause in kept["failures"].items() if stage in ("explore", "lists")}
        return cls.model_validate(kept | {"failures": failures})

    def save(self, folder: Path) -> None:
        write_atomic(folder / f"{self.app}.json", self.model_dump_json(indent=1))

    def cells(self) -> list[object]:
        digest = None if self.changed_tables is None else "CHANGED" if self.changed_tables else "unchanged"
        name = f"{self.app} (FAILED: {', '.join(self.failures)})" if self.failures else self.app
        seconds = None if self.seconds is None else round(self.seconds)
        explored = [self.screens, self.captured, self.actions, seconds, self.ended, digest, self.gaps]
        changes = None if self.changes is None else len(self.changes)
        return [name, *explored, self.lists, self.locators, self.methods, self.smoke_tests, changes]


def scoreboard(rows: list[ScoreRow]) -> list[str]:
    """Returns the table, and under it what its cells have no room for."""
    remarks = []
    for row in rows:
        remarks += [f"- {row.app}: {stage} failed. {cause}" for stage, cause in row.failures.items()]
        if row.changed_tables:
            remarks.append(f"- {row.app}: exploring changed {', '.join(row.changed_tables)}.")
        if (sample := row.verified_screens) and sample.count < sample.of:
            remarks.append(f"- {row.app}: {sample.count} of {sample.of} screens were verified, and the shared parts.")
        remarks += [f"- {row.app}: {note}" for note in row.notes]
    return [*table(_COLUMNS, [row.cells() for row in rows]), "", *remarks]
