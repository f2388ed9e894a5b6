"""Makes a recording of the scoreboard a run that can be resumed, so that the app need not be explored again."""

import json
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.evaluation.analysis import analyse
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY


def move_recording(recording: Path, target: Path, origin: str, app_id: str) -> None:
    """Writes its steps as if they had been taken at this origin, with the screens that today's rules give them."""
    analysis = analyse(recording)
    old, new = urlsplit(analysis.app.url).netloc, urlsplit(origin).netloc
    with zipfile.ZipFile(recording) as source, zipfile.ZipFile(target, "w") as moved:
        manifest = json.loads(source.read(MANIFEST_ENTRY).decode().replace(old, new))
        manifest["app"]["id"] = app_id
        moved.writestr(MANIFEST_ENTRY, json.dumps(manifest))
        lines = source.read(STEPS_ENTRY).decode().replace(old, new).rstrip("\n").split("\n")
        placed = ({"screenId": step.screen_id, "urlPattern": step.url_pattern} for step in analysis.steps)
        steps = (json.loads(line) | place for line, place in zip(lines, placed, strict=True))
        moved.writestr(STEPS_ENTRY, "".join(json.dumps(step) + "\n" for step in steps))
        for step in (step for step in analysis.steps if step.screenshot):
            moved.writestr(step.screenshot, source.read(step.screenshot))
