"""Measures one app: explores it, restarts it, exports its lists and verifies its locators."""

import asyncio
import json
import shutil
import sys
import time
import traceback
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.apps.catalog import APPS
from benchmarks.apps.catalog.app import USER, RealApp
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.known import KnownScreens
from benchmarks.apps.lists import export_lists
from benchmarks.apps.locators import add_records, run_smoke_tests, take_in, verify_locators
from benchmarks.apps.row import ScoreRow, Share
from benchmarks.apps.serve import served
from benchmarks.apps.shell import brow_use
from benchmarks.serving import throwaway_home
from brow_use.extract.trace import Trace
from brow_use.model.appmap import AppMap
from brow_use.workspace.files import replacing
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_LONGEST_STAGE_SECONDS = 3600
_SPARE_SECONDS = 180
"""What a stage may take beyond `--max-minutes` before it is taken for stuck. Packing a trace is part of it."""


def measure(name: str, options: Namespace) -> None:
    """Stores the app's row and its recording. A stage that fails is named in the row, and the others go on."""
    app = APPS[name](options.port + list(APPS).index(name))
    row = ScoreRow.to_measure(options.recordings, name, only_locators=options.only_locators)
    known = KnownScreens.of(name)
    limit = options.max_minutes * 60 + _SPARE_SECONDS if options.max_minutes else _LONGEST_STAGE_SECONDS
    with _stage(row, "install"):
        ensure_installed(app)
    if options.only_locators and "install" not in row.failures:
        with _stage(row, "locators"), throwaway_home() as home:
            take_in(options.recordings / f"{name}.zip", home, limit)
            with served(app):
                add_records(app, to_known_lists=True)
                _check_page_objects(app, known, row, home, options, limit)
    elif not row.failures:
        with _stage(row, "serve"), throwaway_home() as home:
            if not options.only_lists:
                with served(app), _stage(row, "explore"):
                    _explore(app, known, row, home, options, limit)
            if not options.only_screens:
                with served(app):
                    _export_and_verify(app, known, row, home, options, limit)
    row.save(options.recordings)


def _export_and_verify(
    app: RealApp, known: KnownScreens, row: ScoreRow, home: Path, options: Namespace, limit: float
) -> None:
    with _stage(row, "lists"):
        faults = asyncio.run(export_lists(app, known.lists, limit))
        row.lists = Share(count=len(known.lists) - len(faults), of=len(known.lists))
        row.notes += [f"the list at {url} {fault}" for url, fault in faults.items()]
    if row.screens:
        with _stage(row, "locators"):
            add_records(app, to_known_lists=False)
            _check_page_objects(app, known, row, home, options, limit)


def _check_page_objects(
    app: RealApp, known: KnownScreens, row: ScoreRow, home: Path, options: Namespace, limit: float
) -> None:
    verify_locators(app, row, home, options.verify_screens, limit)
    if options.smoke:
        with _stage(row, "smoke"):
            run_smoke_tests(app, row, home, options.verify_screens, limit)
    if options.diff:
        with _stage(row, "diff"):
            first = Runs(Workspace(home)).all()[-1].session_id
            second = _run_explorer(app, known, home, options, limit)
            shutil.copyfile(home / second["artifacts"]["trace"], options.recordings / f"{app.name}-again.zip")
            done = brow_use(home, "diff", first, second["sessionId"], seconds=limit)
            row.changes = [json.dumps(change) for key in ("added", "removed", "changed") for change in done[key]]


def _budget(known: KnownScreens, options: Namespace) -> tuple[int, int]:
    """Returns the most screens and the most actions."""
    return 2 * known.size, options.max_actions or 4 * known.size


def _run_explorer(app: RealApp, known: KnownScreens, home: Path, options: Namespace, limit: float) -> dict[str, Any]:
    most_screens, most_actions = _budget(known, options)
    arguments: list[object] = ["--max-steps", 1000 if options.no_budget else most_screens]
    arguments += [] if options.no_budget else ["--max-actions", most_actions]
    arguments += ["--max-minutes", options.max_minutes] if options.max_minutes else []
    arguments += ["--username", USER] if app.login else []
    return brow_use(home, "explore", app.origin + app.path, *arguments, seconds=limit)


def _explore(app: RealApp, known: KnownScreens, row: ScoreRow, home: Path, options: Namespace, limit: float) -> None:
    most_screens, most_actions = _budget(known, options)
    if options.locale:
        brow_use(home, "apps", "create", app.origin + app.path, "--set", f"browser.locale={options.locale}", seconds=60)
    before, began = app.digest(), time.perf_counter()
    try:
        run = _run_explorer(app, known, home, options, limit)
        row.seconds = time.perf_counter() - began
    finally:  # A run that failed may have changed the app all the same.
        after = app.digest()
        row.changed_tables = sorted(table for table in before | after if before.get(table) != after.get(table))
    with replacing(options.recordings / f"{app.name}.zip") as draft:
        shutil.copyfile(home / run["artifacts"]["trace"], draft)
    app_map = AppMap.model_validate_json((home / run["artifacts"]["map"]).read_bytes())
    # The explorer's order does not depend on its budget, so a longer run begins with the run that the budget allows.
    steps = [step.step_id for step in Trace(home / run["artifacts"]["trace"]).steps() if step.is_action]
    last_step = max(steps[:most_actions], default=sys.maxsize)
    found = known.found_among(s.url for s in app_map.screens[:most_screens] if s.step_id <= last_step)
    row.screens = Share(count=len(found), of=len(known.safe_kinds))
    row.missed_screens = [kind for kind in known.safe_kinds if kind not in found]
    row.captured = len(app_map.screens)
    row.actions, row.ended, row.gaps = run["actions"], run["terminationReason"], len(run["gaps"])


@contextmanager
def _stage(row: ScoreRow, name: str) -> Iterator[None]:
    print(f"{time.strftime('%X')} {row.app}: {name}", file=sys.stderr)
    try:
        yield
    except Exception as error:
        traceback.print_exc()
        row.failures[name] = " ".join(f"{type(error).__name__}: {error}".split())[:300]
