"""One app's row of the scoreboard, as it is stored beside its recording and as it is printed."""

from pathlib import Path

from pydantic import BaseModel

from benchmarks.apps.catalog.app import HOME
from benchmarks.markdown import table
from brow_use.workspace.files import write_atomic

RECORDINGS = HOME / "recordings"

_COLUMNS = (
    "App", "Known screens found", "Captured", "Actions", "Seconds", "Ended", "Digest", "Gaps",
    "Lists exported exactly", "Locators that resolve after a restart",
)  # fmt: skip


class Share(BaseModel):
    count: int
    of: int

    def __str__(self) -> str:
        return f"{self.count}/{self.of}"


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
    failures: dict[str, str] = {}
    """Why a stage gave no figure, by the stage."""
    notes: list[str] = []

    @classmethod
    def load(cls, folder: Path, app: str) -> "ScoreRow":
        path = folder / f"{app}.json"
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls(app=app, ended="not measured")

    def save(self, folder: Path) -> None:
        write_atomic(folder / f"{self.app}.json", self.model_dump_json(indent=1))

    def cells(self) -> list[object]:
        digest = None if self.changed_tables is None else "CHANGED" if self.changed_tables else "unchanged"
        name = f"{self.app} (FAILED: {', '.join(self.failures)})" if self.failures else self.app
        seconds = None if self.seconds is None else round(self.seconds)
        explored = [self.screens, self.captured, self.actions, seconds, self.ended, digest, self.gaps]
        return [name, *explored, self.lists, self.locators]


def scoreboard(rows: list[ScoreRow]) -> list[str]:
    """Returns the table, and under it what its cells have no room for."""
    remarks = []
    for row in rows:
        remarks += [f"- {row.app}: {stage} failed. {cause}" for stage, cause in row.failures.items()]
        if row.changed_tables:
            remarks.append(f"- {row.app}: exploring changed {', '.join(row.changed_tables)}.")
        remarks += [f"- {row.app}: {note}" for note in row.notes]
    return [*table(_COLUMNS, [row.cells() for row in rows]), "", *remarks]
