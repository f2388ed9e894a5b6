"""What is known of a run's result files that their formats have no place for."""

from brow_use.model.record import Record

RESULTS_VERSION = 1
RESULTS_FILE = ".results.json"


class ResultFacts(Record):
    rows: int | None = None
    """It is None for a text, and for a file that the app made."""
    partial: str = ""
    """Why records are missing, if some are."""


class ResultsFile(Record):
    version: int = RESULTS_VERSION
    files: dict[str, ResultFacts] = {}
