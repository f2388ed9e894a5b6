"""`brow-use data` on the scoreboard's apps, from their stored recordings, against each app's own database."""

import json
import os
import shlex
import subprocess
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchmarks.apps.catalog import APPS
from benchmarks.apps.catalog.app import HOME, RealApp
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.locators import take_in
from benchmarks.apps.serve import served
from benchmarks.apps.shell import settings_in
from benchmarks.data.requests import REQUESTS, DataRequest
from benchmarks.serving import throwaway_home
from brow_use.extract.extraction import load_map
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_model
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_PORT = 8260
_SECONDS = 300
_EXACT, _FLAGGED, _WRONG = "exact", "failed, and says so", "WRONG"


def run(requests: list[DataRequest] = REQUESTS) -> list[str]:
    lines, counts = ["| App | `brow-use data` | Result |", "|---|---|---|"], Counter[str]()
    for name, group in groupby(requests, key=lambda request: request.app):
        recording, app = HOME / "recordings" / f"{name}.zip", APPS[name](_PORT)
        if not recording.exists():
            sys.exit(f'There is no recording of {name}. Make it with: make bench ARGS="apps {name} --only-screens"')
        ensure_installed(app)
        with served(app), throwaway_home() as home:
            _prepare(app, recording, home)
            before = app.digest()
            for request in group:
                verdict, detail = _judge(app, request, home)
                counts[verdict] += 1
                lines.append(f"| {name} | `{request.arguments}` | {verdict}{f': {detail}' if detail else ''} |")
                print(lines[-1], file=sys.stderr, flush=True)
            if app.digest() != before:
                lines.append(f"| {name} | | ITS DATA CHANGED |")
    return [
        *lines,
        "",
        f"Of {len(requests)}: " + "; ".join(f"{counts[one]} {one}" for one in (_EXACT, _FLAGGED, _WRONG)),
    ]


def _prepare(app: RealApp, recording: Path, home: Path) -> None:
    """Makes the recording an exploration of the current app, which is the running one."""
    take_in(recording, home, _SECONDS)
    made = Apps(Workspace(home)).create(app.origin + app.path, None, {})
    runs = Runs(Workspace(home))
    runs.save(runs.get("latest").model_copy(update={"app_id": made.id}))
    app_map = load_map(Workspace(home), "latest")
    app_map.app.id = made.id
    write_model(Workspace(home).app_map(app_map.session_id), app_map)


def _judge(app: RealApp, request: DataRequest, home: Path) -> tuple[str, str]:
    command = [sys.executable, "-m", "brow_use", "data", *shlex.split(request.arguments), "--json"]
    done = subprocess.run(
        command, cwd=home, env=os.environ | settings_in(home), capture_output=True, text=True, timeout=_SECONDS
    )
    said = " ".join(done.stderr.split())[:400]
    if done.returncode:
        return _FLAGGED, said
    true = app.query(request.answer)
    wanted = Counter(tuple(map(str, row.values())) for row in true)
    found = Counter(tuple(row.get(name) for name in (true[0] if true else row)) for row in json.loads(done.stdout))
    if found == wanted:
        return _EXACT, ""
    return _WRONG, f"lacks {list(wanted - found)[:2]}, has {list(found - wanted)[:2]} too many. {said}"
