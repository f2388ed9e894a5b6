"""What `page-objects` costs on 300 screens: the first time, and again with nothing to change."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from brow_use.model.control import Facts
from brow_use.model.tree import Node
from tests.support.made_run import heading, link, made_run

RESOURCES = 100
TURNS = 3
LARGEST_SHARE = 0.2


def run() -> list[str]:
    lines = ["| Language | Screens | First, s | Nothing to change, s | Ratio | Target |", "|---" * 6 + "|"]
    with tempfile.TemporaryDirectory() as name:
        folder, words = Path(name).resolve(), [_word(number) for number in range(RESOURCES)]
        pages = {path: page for word in words for path, page in _screens(word).items()}
        menu = [(word, f"/{word}") for word in words]
        pages[f"/{words[0]}"][1].extend(link(*entry) for entry in menu[20:])
        screens = len(made_run(folder, pages, menu[:20]).screens)
        for lang in ("ts", "python"):
            turns = [_first_and_second(folder, lang) for _ in range(TURNS)]
            first, second = (median(turn[index] for turn in turns) for index in range(2))
            cells = (lang, screens, f"{first:.1f}", f"{second:.2f}", f"{second / first:.2f}", LARGEST_SHARE)
            lines.append(f"| {' | '.join(map(str, cells))} |")
    return lines


def _word(number: int) -> str:
    """A name without digits, which would be taken for an id."""
    return "".join("bdgklmnprt"[int(digit)] + "aeiou"[int(digit) % 5] for digit in f"{number:03}")


def _screens(word: str) -> dict[str, tuple[str, list[Node]]]:
    """A resource's list of ten records, and its two forms of eight fields."""

    def row(*cells: Node | str, role: str = "cell") -> Node:
        return Node(role="row", repeated=True, children=[Node(role=role, children=[cell]) for cell in cells])

    saving = Facts(form="form", submits="post")
    fields = [Node(role="textbox", name=f"{word} {_word(number)}", facts=saving) for number in range(8)]
    form = [*fields, Node(role="button", name="Save", facts=saving), link("Cancel", f"/{word}")]
    rows = [row(link(_word(number), f"/{word}/7"), "Open") for number in range(900, 910)]
    table = Node(role="table", children=[row("Name", "State", role="columnheader"), *rows])
    listing = [link(f"Add {word}", f"/{word}/new"), Node(role="searchbox", name="Search"), table]
    titles = {"": word, "/new": f"Add {word}", "/7": f"Edit {word}"}
    return {f"/{word}{at}": (title, [heading(title), *(form if at else listing)]) for at, title in titles.items()}


def _first_and_second(folder: Path, lang: str) -> tuple[float, float]:
    for made in (".brow-use/cache", "output/page", "output/page_py"):
        shutil.rmtree(folder / made, ignore_errors=True)
    command = [sys.executable, "-m", "brow_use", "page-objects", "latest", "--lang", lang]
    times = [time.perf_counter()]
    for _ in range(2):
        env = os.environ | {"BROW_USE_HOME": f"{folder}/home"}
        subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)
        times.append(time.perf_counter())
    return times[1] - times[0], times[2] - times[1]
