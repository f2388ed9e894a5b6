"""What the layers after an exploration cost, and how soon the viewer of a 1,000-step run can be used."""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.serving import chromium
from brow_use.extract.extraction import extract
from brow_use.model.step import STEPS_ENTRY
from brow_use.sample_app import DESCRIPTION, PASSWORD, USERNAME, SampleApp
from brow_use.viewer.site import entrance, write_viewer
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

STEPS = 1000
TURNS = 5
LARGEST_SHARE = 0.2
_LONG_RUN = "explore-long"

# In a new process and from the trace alone, imports included, as `map` does them after exploring.
_LATER_LAYERS = """
import json, shutil, time
for made in ("exploration", "docs", "viewer"):
    shutil.rmtree(f"output/{made}", ignore_errors=True)
times = [time.perf_counter()]
from brow_use.extract.extraction import extract
from brow_use.workspace.paths import Workspace
extract(Workspace.here(), "latest")
times.append(time.perf_counter())
from brow_use.generate.manual.writer import write_manual
write_manual(Workspace.here(), "latest")
times.append(time.perf_counter())
from brow_use.viewer.site import write_viewer
write_viewer(Workspace.here())
times.append(time.perf_counter())
print(json.dumps([end - start for start, end in zip(times, times[1:])]))
"""
_USABLE = """(steps) => {
  const picture = document.querySelector(".step img");
  const isUsable = document.querySelectorAll(".steps .entry").length === steps && picture?.complete;
  return isUsable && new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
}"""


def run() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder).resolve())
        explored = _explore(workspace)
        exploring = datetime.fromisoformat(explored["endedAt"]) - datetime.fromisoformat(explored["startedAt"])
        turns = [json.loads(_python(workspace, "-c", _LATER_LAYERS)) for _ in range(TURNS)]
        parts = [median(turn[index] for turn in turns) for index in range(3)]
        share = sum(parts) / exploring.total_seconds()
        steps = _lengthen(workspace, explored["sessionId"])
        began = time.perf_counter()
        write_viewer(workspace)
        writing = time.perf_counter() - began
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-background-networking"])
            runs = ((explored["sessionId"], steps), (_LONG_RUN, STEPS))
            opened = [[_open(browser, workspace, *run) for run in runs] for _ in range(TURNS)]
        short, long = (median(turn[index] for turn in opened) for index in range(2))
    return [
        "| The sample app, seconds | exploration | extract | manual | viewer | the three, as a share | target |",
        "|---" * 7 + "|",
        f"| {explored['pagesVisited']} screens | {exploring.total_seconds():.1f} | "
        + " | ".join(f"{part:.2f}" for part in parts)
        + f" | {share:.0%} | under {LARGEST_SHARE:.0%}: {'yes' if share < LARGEST_SHARE else '**no**'} |",
        "",
        "| The viewer | usable after, ms | target |",
        "|---" * 3 + "|",
        f"| the sample app's run, {steps} steps | {short:.0f} | |",
        f"| {STEPS:,} steps | {long:.0f} | about a second: {'yes' if long <= 1000 else '**no**'} |",
        "",
        f"Medians of {TURNS}. Usable: from opening the link to the last step, in a new context, until all steps "
        "are listed and that one is painted with its picture. The long run repeats the sample run's steps; writing "
        f"its viewer took {writing:.1f} s.",
    ]


def _python(workspace: Workspace, *arguments: str) -> str:
    settings = {"BROW_USE_HOME": str(workspace.root / "home"), "BROW_USE_SECRET_PASSWORD": PASSWORD}
    command = [sys.executable, *arguments]
    return subprocess.check_output(
        command, cwd=workspace.root, env=os.environ | settings, text=True, stderr=subprocess.DEVNULL
    )


def _explore(workspace: Workspace) -> Any:
    with SampleApp() as app:
        options = ("--username", USERNAME, "--description", DESCRIPTION, "--headless", "--json")
        return json.loads(_python(workspace, "-m", "brow_use", "explore", app.url, *options))


def _lengthen(workspace: Workspace, session_id: str) -> int:
    """Adds a run that goes through this one's steps again and again. Returns how many this one has."""
    with zipfile.ZipFile(workspace.trace(session_id)) as old, zipfile.ZipFile(workspace.trace(_LONG_RUN), "w") as new:
        for name in old.namelist():
            if name.startswith("brow-use/") and name != STEPS_ENTRY:
                new.writestr(name, old.read(name))
        steps = [json.loads(line) for line in old.read(STEPS_ENTRY).splitlines()]
        start, lines = datetime.fromisoformat(steps[0]["timestamp"]), []
        for number in range(1, STEPS + 1):
            step = steps[(number - 1) % len(steps)] | {"stepId": number, "fromStepId": number - 1 or None}
            step["timestamp"] = (start + timedelta(seconds=number)).isoformat()
            if number > len(steps):
                step["screenshot"] = None
            lines.append(json.dumps(step))
            Runs(workspace).log_reasoning(_LONG_RUN, "decision", f"Step {number}. {step.get('reason', '')}")
        new.writestr(STEPS_ENTRY, "\n".join(lines))
    extract(workspace, _LONG_RUN)
    return len(steps)


def _open(browser: Browser, workspace: Workspace, session_id: str, steps: int) -> float:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.goto(f"{entrance(workspace, None).as_uri()}#/{session_id}/steps/{steps}", wait_until="commit")
        return float(page.wait_for_function(_USABLE, arg=steps).json_value())
