"""Writes a run's page objects, and checks them against the app as it runs now: by `verify` and the smoke tests."""

import json
import re
import subprocess
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp
from benchmarks.apps.list_data import LIST_DATA
from benchmarks.apps.row import ScoreRow, Share
from benchmarks.apps.shell import brow_use, suite_environment
from benchmarks.evaluation.analysis import analyse
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace

_WITHOUT_A_KNOWN_LIST = {"roundup": {"_issue": "id = 999, _title = 'Added'"}}
_NODE_MODULES = Path(__file__).parents[2] / "node_modules"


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
    screens = _classes(folder, "screen")
    sample = _spaced(screens, most_screens)
    only = [f"--only={name}" for name in (*sample, *_classes(folder, "component"))] if sample != screens else []
    arguments = ["--lang", "ts", "--out", folder, "--base-url", app.origin + app.path, *only]
    done = brow_use(home, "verify", "latest", *arguments, seconds=seconds)
    if done["stopped"]:
        raise RuntimeError(done["stopped"])
    methods = done["methods"]
    row.locators = Share(count=done["passed"], of=done["locators"], unchecked=done["unchecked"])
    row.methods = Share(count=methods["passed"], of=methods["checked"], unchecked=methods["unchecked"])
    row.verified_screens = Share(count=len(sample), of=len(screens))
    row.verify_failures = [
        f"{failure.get('locator') or failure['method']}: {failure['reason']}"
        for failure in (*done["failures"], *methods["failures"])
    ]


def run_smoke_tests(app: RealApp, row: ScoreRow, home: Path, most_screens: int | None, seconds: float) -> None:
    """Runs the tests that `verify_locators` wrote twice in a row, and counts those that passed both times."""
    (home / "node_modules").symlink_to(_NODE_MODULES)
    sample = "|".join(_spaced(_classes(home / "pages", "screen"), most_screens))
    argv = [_NODE_MODULES / ".bin/playwright", "test", "--workers=1", "--reporter=json", f"--grep= ({sample}) opens"]
    env = suite_environment(home, app.origin)
    faults: dict[str, str] = {}
    for _ in range(2):
        done = subprocess.run(argv, cwd=home / "pages", env=env, capture_output=True, timeout=seconds, check=False)
        [file] = json.loads(done.stdout)["suites"]
        specs = [spec for suite in (file, *file.get("suites", [])) for spec in suite["specs"]]
        for spec in (spec for spec in specs if not spec["ok"]):
            message = " ".join(error["message"] for error in spec["tests"][0]["results"][0]["errors"])
            faults.setdefault(spec["title"], " ".join(re.sub(r"\x1b\[\d+m", "", message).split())[:400])
    row.smoke_tests = Share(count=len(specs) - len(faults), of=len(specs))
    row.verify_failures += [f"{title}: {fault}" for title, fault in faults.items()]


def _classes(folder: Path, tag: str) -> list[str]:
    texts = (path.read_text("utf-8") for path in sorted(folder.glob("*.ts")))
    return [name for text in texts for name in re.findall(rf"@{tag} \S.*\n \*/\nexport class (\S+)", text)]


def _spaced(names: list[str], most: int | None) -> list[str]:
    count = min(most or len(names), len(names))
    return [names[number * len(names) // count] for number in range(count)]
