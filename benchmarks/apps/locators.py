"""Writes a run's page objects, and has `brow-use verify` check them against the app as it runs now."""

import re
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp
from benchmarks.apps.list_data import LIST_DATA
from benchmarks.apps.row import ScoreRow, Share
from benchmarks.apps.shell import brow_use
from benchmarks.evaluation.analysis import analyse
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace

_WITHOUT_A_KNOWN_LIST = {"roundup": {"_issue": "id = 999, _title = 'Added'"}}


def take_in(recording: Path, home: Path, seconds: float) -> None:
    """Makes a stored recording the workspace's latest run, with the map that today's rules give it."""
    session_id = brow_use(home, "extract", "latest", "--trace", recording, seconds=seconds)["sessionId"]
    write_atomic(Workspace(home).app_map(session_id), analyse(recording).app_map.model_dump_json())


def add_records(app: RealApp, *, to_known_lists: bool) -> None:
    """Gives the running app more records than it was explored with. Exporting a known list has added one there."""
    known = [data.copies for (name, _), data in LIST_DATA.items() if name == app.name]
    if not known and app.name in _WITHOUT_A_KNOWN_LIST:
        app.add_record(_WITHOUT_A_KNOWN_LIST[app.name])
    for copies in known if to_known_lists else ():
        app.add_record(copies)


def verify_locators(app: RealApp, row: ScoreRow, home: Path, most_screens: int | None, seconds: float) -> None:
    """Fills in the row's figures for locators and methods, and what each failure says."""
    folder = home / "pages"
    brow_use(home, "page-objects", "latest", "--out", folder, seconds=seconds)
    files = {path.name: path.read_text("utf-8") for path in sorted(folder.rglob("*.ts"))}
    screens = [name for name, text in files.items() if re.search(r"@screen \S", text)]
    count = min(most_screens or len(screens), len(screens))
    sample = [screens[number * len(screens) // count] for number in range(count)]
    shared = [name for name, text in files.items() if re.search(r"@component \S", text)]
    only = [f"--only={name}" for name in (*sample, *shared)] if count < len(screens) else []
    arguments = ["--lang", "ts", "--out", folder, "--base-url", app.origin + app.path, *only]
    done = brow_use(home, "verify", "latest", *arguments, seconds=seconds)
    if done["stopped"]:
        raise RuntimeError(done["stopped"])
    methods = done["methods"]
    row.locators = Share(count=done["passed"], of=done["locators"], unchecked=done["unchecked"])
    row.methods = Share(count=methods["passed"], of=methods["checked"], unchecked=methods["unchecked"])
    row.verified_screens = Share(count=count, of=len(screens))
    row.verify_failures = [
        f"{failure.get('locator') or failure['method']}: {failure['reason']}"
        for failure in (*done["failures"], *methods["failures"])
    ]
