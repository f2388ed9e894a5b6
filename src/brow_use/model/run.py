"""A run, as runs.json and the reasoning log hold it."""

from typing import Literal

from pydantic import ConfigDict, Field

from brow_use.model.record import Record, now

RUNS_VERSION = 1

Mode = Literal["playwright", "session"]
Command = Literal["explore", "explore-guided", "run-instruction", "replay"]
Status = Literal["running", "completed", "interrupted", "failed", "refused"]
ReasoningKind = Literal["plan", "decision", "observation", "error"]

ENDINGS = {
    "frontier-empty": "nothing was left to try",
    "max-steps": "it reached its limit of screens",
    "max-actions": "it reached its limit of actions",
    "max-minutes": "its time was up",
    "interrupted": "it was interrupted",
    "sign-in-failed": "it could not sign in",
    "login-lost": "it was signed out",
    "no-screen": "the URL shows no screen",
    "app-unreachable": "the app stopped answering",
    "browser-closed": "the browser was closed",
    "destructive-intent": "it was asked to destroy something",
}
"""The codes among termination reasons, in words. Any other reason is words already."""


class Run(Record):
    model_config = ConfigDict(extra="allow")

    session_id: str
    command: Command
    app_id: str | None = None
    mode: Mode = "playwright"
    status: Status = "running"
    started_at: str = Field(default_factory=now)
    ended_at: str | None = None
    pages_visited: int = 0
    termination_reason: str | None = None
    intent: str | None = None
    artifacts: dict[str, str] = {}
    """What the run left, by kind (`trace`, `reasoning`, `map`, `docs`, ...), relative to the workspace."""


class RunsFile(Record):
    version: int = RUNS_VERSION
    runs: list[Run] = []


class Reasoning(Record):
    timestamp: str = Field(default_factory=now)
    kind: ReasoningKind
    text: str
