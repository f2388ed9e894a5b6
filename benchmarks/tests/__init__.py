"""Measures the sandbox pass and the tests that are written from it, on the sample app and on real ones."""

import json
import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from benchmarks.apps.catalog.app import HOME
from benchmarks.apps.shell import brow_use, suite_environment
from benchmarks.serving import throwaway_home
from benchmarks.tests.likelihood import likely_first
from benchmarks.tests.recordings import move_recording
from benchmarks.tests.subjects import NAMES, Rows, Subject, read_faults, serving
from benchmarks.tests.suites import Ending, first_failure, run_suite
from brow_use.extract.extraction import load_map
from brow_use.sandbox.lifecycle import create_screen
from brow_use.workspace.paths import Workspace

_SECONDS = 3600
_LIFE = ("adds_", "edits_", "deletes_")
"""The first creates a record and finds it. A form that shows a value again also has a test that it keeps each field."""
_HEADER = [
    "| App | Language | Resources made, found, edited and deleted | Passed | Skipped | Failures in all runs | Runs |",
    "|---|---|---|---|---|---|---|",
]


def run(arguments: Sequence[str] = ()) -> list[str]:
    options, table, notes = _parse(arguments), list(_HEADER), []
    for name in options.names or NAMES:
        with _workspace(name, options) as home:
            port = options.port + NAMES.index(name)
            with serving(name, port) as subject:
                before = subject.rows()
                if not (options.again and (home / ".brow-use/runs.json").exists()):
                    notes += _try_forms(name, subject, home, options)
                    notes.append(f"{name}, after the sandbox pass: {_difference(before, subject.rows())}")
                for lang in options.lang if options.runs else ():
                    table.append(_measure(name, subject, home, lang, options, notes))
                notes.append(f"{name}, at the end: {_difference(before, subject.rows())}")
            notes += _seed_faults(name, port, home, options) if options.faults else []
    return [*table, "", *(f"- {note}" for note in notes)]


def _parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser(prog='make bench ARGS="tests ..."', description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {' '.join(NAMES)}")
    parser.add_argument("--lang", nargs="+", choices=("ts", "python"), default=["ts", "python"])
    parser.add_argument("--runs", type=int, default=1, help="how often each suite runs in a row")
    parser.add_argument("--workers", type=int, default=1, help="tests that run at once")
    parser.add_argument("--only", nargs="+", default=(), metavar="WORD", help="run the tests with one in their title")
    parser.add_argument("--port", type=int, default=8600, help="the first of the apps' ports")
    parser.add_argument("--recordings", type=Path, default=HOME / "recordings", help="an app with none is explored")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each app's workspace in this folder")
    parser.add_argument("--again", action="store_true", help="with --keep: use the sandbox run that is there")
    faults = {"nargs": "?", "const": Path(__file__).with_name("faults.json"), "type": Path, "metavar": "JSON"}
    parser.add_argument("--faults", **faults, help="seed these, or the model-written set, after a Python run")
    parser.add_argument("--only-faults", nargs="+", default=[""], metavar="TEXT", help="those with one in their name")
    parser.add_argument(
        "--most-tests", type=int, metavar="N", help="a fault is missed once its N likeliest have passed"
    )
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no app {unknown.pop()}")
    return options


@contextmanager
def _workspace(name: str, options: Namespace) -> Iterator[Path]:
    with throwaway_home() as home:
        if not options.keep:
            yield home
            return
        kept = options.keep.resolve() / name
        if not options.again:
            shutil.rmtree(kept, ignore_errors=True)
        yield shutil.copytree(home, kept, dirs_exist_ok=True)


def _try_forms(name: str, subject: Subject, home: Path, options: Namespace) -> list[str]:
    url, recording, began = subject.origin + subject.path, options.recordings / f"{name}.zip", time.monotonic()
    arguments: list[object] = [url]
    if recording.exists():
        brow_use(home, "apps", "create", url, "--name", name, seconds=_SECONDS)
        move_recording(recording, home / "moved.zip", subject.origin, name)
        brow_use(home, "extract", "latest", "--trace", home / "moved.zip", seconds=_SECONDS)
        arguments = ["--resume", "latest", "--max-actions", 1]
    arguments += ["--sandbox", "--username", subject.username]
    brow_use(home, "explore", *arguments, seconds=_SECONDS, password=subject.password)
    trials = load_map(Workspace(home), "latest").trials
    notes = [f"{name}: the run with its sandbox pass took {time.monotonic() - began:.0f} s"]
    notes += [f"{name}, {t.noun}, {stage}: {why}" for t in trials for stage, why in t.problems.items()]
    notes += [f"{name}, {t.noun}, {c.kind}: {c.problem}" for t in trials for c in t.checks if c.problem]
    return notes + [f"{name}, {trial.noun}: left {left}" for trial in trials for left in trial.leftovers]


def _measure(name: str, subject: Subject, home: Path, lang: str, options: Namespace, notes: list[str]) -> str:
    brow_use(home, "tests", "latest", "--lang", lang, seconds=_SECONDS)
    runs: list[list[Ending]] = []
    for number in range(options.runs):
        print(f"{time.strftime('%X')} {name}: {lang}, run {number + 1}", file=sys.stderr)
        runs.append(run_suite(home, lang, _environment(home, subject), workers=options.workers, only=options.only))
        print(dict(Counter(ending.status for ending in runs[-1])), file=sys.stderr)
    failed = [ending for endings in runs for ending in endings if ending.status == "failed"]
    notes += [f"{name}, {lang}, {ending.file}: {ending.title} failed. {ending.message}" for ending in failed]
    good = [e for e in runs[0] if e.status == "passed" and all((e.file, e.title) != (f.file, f.title) for f in failed)]
    (home / f"{lang}.json").write_text(json.dumps(list(map(asdict, good))), "utf-8")
    app_map = load_map(Workspace(home), "latest")
    wanted = [resource.id.replace("-", "_") for resource in app_map.resources if create_screen(app_map, resource)]
    whole = [key for key in wanted if all(any(e.file == key and e.title.startswith(s) for e in good) for s in _LIFE)]
    whole = [key for key in whole if not any(e.file == key and e.title.startswith("keeps_") for e in failed)]
    notes.append(f"{name}, {lang}: not all four for {', '.join(key for key in wanted if key not in whole) or 'none'}")
    disabled = [key for key in wanted if any(e.file == key and e.title.startswith("disables_") for e in good)]
    notes += [f"{name}, {lang}: only disabled, since the app cannot delete: {', '.join(disabled)}"] * bool(disabled)
    skipped = Counter(ending.status for ending in runs[0])["skipped"]
    return (
        f"| {name} | {lang} | {len(whole)} of {len(wanted)} | {len(good)} | {skipped} | {len(failed)} | {len(runs)} |"
    )


def _seed_faults(name: str, port: int, home: Path, options: Namespace) -> list[str]:
    """Runs the Python tests that passed on the sound app against each faulty one, until the first failure."""
    faults, notes, caught = [f for f in read_faults(options.faults) if f.app == name], [], 0
    faults = [fault for fault in faults if any(word in fault.name for word in options.only_faults)]
    sound = [Ending(**entry) for entry in json.loads((home / "python.json").read_text("utf-8"))] if faults else []
    for fault in faults:
        tests = likely_first(sound, fault)[: options.most_tests]
        with serving(name, port, fault) as subject:
            catcher = first_failure(home, tests, _environment(home, subject))
        caught += catcher is not None
        outcome = f"caught by {catcher.file}: {catcher.title}" if catcher else f"MISSED by {len(tests)} tests"
        notes.append(f"{name}, {fault.name}: {outcome}")
        print(time.strftime("%X"), notes[-1], catcher.message[:200] if catcher else "", file=sys.stderr)
    return [*notes, f"{name}: {caught} of {len(faults)} seeded faults were caught"]


def _environment(home: Path, subject: Subject) -> dict[str, str]:
    return suite_environment(home, subject.origin, subject.password)


def _difference(before: Rows, after: Rows) -> str:
    """Tells of the rows that were there before and are not the same now, and counts the new ones."""
    lost = {table: len(set(rows) - set(after.get(table, []))) for table, rows in before.items()}
    added = {table: len(set(rows) - set(before.get(table, []))) for table, rows in after.items()}
    told = [", ".join(f"{count} in {table}" for table, count in counts.items() if count) for counts in (lost, added)]
    return f"earlier rows changed or gone: {told[0] or 'none'}; new rows: {told[1] or 'none'}"
