"""MiniWoB tasks, solved through the MCP tools.

The solvers are scripts, not a model. So this shows that the replies hold what a task needs and that the actions work
on its widgets, not how well a model would use them. `evaluate` only starts a task and reads its score.
"""

import asyncio
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler
from importlib import import_module
from pathlib import Path

from benchmarks.miniwob.episode import SOLVERS, Episode
from benchmarks.serving import DOWNLOADS, ToolFailedError, brow_use_server, web_server

PACKAGE = "miniwob==1.1.0"
SEEDS = (1, 2, 3)
KINDS = {
    "clicking": "Buttons, links, dialogs and SVG",
    "forms": "Text fields, selects and forms",
    "widgets": "Date pickers, sliders, autocompletes, menus, tabs and trees",
    "dragging": "Dragging",
    "apps": "Small apps: mail, feeds, search and booking",
}


class _Pages(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def run(only: Sequence[str] = ()) -> list[str]:
    """A task counts as solved when it gives the full reward with every seed."""
    for kind in KINDS:
        import_module(f"{__name__}.{kind}")
    tasks = [task for task in SOLVERS if not only or task in only]
    with web_server(partial(_Pages, directory=str(_pages()))) as site:
        failures = asyncio.run(_play(site, tasks))
    lines = ["| kind | solved | tasks |", "|---|---|---|"]
    for kind, title in KINDS.items():
        own = [task for task in tasks if SOLVERS[task].__module__.endswith(kind)]
        lines.append(f"| {title} | {sum(task not in failures for task in own)} of {len(own)} | {', '.join(own)} |")
    summary = (
        f"{len(tasks) - len(failures)} of the {len(tasks)} tasks that have a solver gave the full reward with each of "
        f"{len(SEEDS)} seeds ({PACKAGE} has 130). The solvers are scripts, not a model: they read snapshots and act "
        "on refs, with no selector and no JavaScript."
    )
    return [*lines, "", summary, *(f"- {task} failed: {why}" for task, why in failures.items())]


async def _play(site: str, tasks: list[str]) -> dict[str, str]:
    """Why each task failed that did."""
    failures: dict[str, str] = {}
    async with brow_use_server() as client:
        for task in tasks:
            for seed in SEEDS:
                episode = Episode(client)
                try:
                    await episode.start(f"{site}/miniwob/{task}.html", seed)
                    await SOLVERS[task](episode)
                    if (reward := await episode.score()) < 1:
                        failures[task] = f"seed {seed}, reward {reward:g}"
                except (ToolFailedError, LookupError, ValueError) as error:
                    failures[task] = f"seed {seed}, {' '.join(str(error).split())[:200]}"
    return failures


def _pages() -> Path:
    """Only the package's static pages are used, none of its code."""
    folder = DOWNLOADS / "miniwob"
    if not (folder / "miniwob/html").is_dir():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*pip, "--target", folder, PACKAGE], check=True, stdout=subprocess.DEVNULL)
    return folder / "miniwob/html"
