"""The scoreboard over real apps.

Each app is installed at a pinned version in REALAPPS_HOME (default ~/.cache/realapps), seeded, and served on loopback
(`catalog/`). `explore` gets the URL, the login and a budget of two screens and four actions for each known screen, and
nothing else. Each row is stored in `recordings/NAME.json` there, beside the run's trace.

- Known screens are those of screens.json, without those that delete or disable. They are a lower bound.
- The digest hashes the app's business tables, without sessions, read flags and view preferences.
- A list is exact if one `extract_data` gives the rows and columns of the database (`list_data.py`), does not call them
  partial, and gives them again on replay after a record was added.
"""

import multiprocessing
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from benchmarks.apps.catalog import APPS
from benchmarks.apps.known import KnownScreens
from benchmarks.apps.options import parse
from benchmarks.apps.row import ScoreRow, scoreboard


def run(arguments: Sequence[str] = ()) -> list[str]:
    options = parse(arguments)
    options.recordings = options.recordings.resolve()
    names = list(dict.fromkeys(options.names or APPS))
    stored = [ScoreRow.load(options.recordings, name) for name in names]
    if not options.stored:
        _measure_all([row.app for row in stored if not options.missing or row.failures or not row.screens], options)
    return scoreboard([ScoreRow.load(options.recordings, name) for name in names])


def _measure_all(names: list[str], options: Namespace) -> None:
    """Gives each app a process of its own, so that not even a crash ends the table."""
    # The longest go first, so that no core is idle at the end.
    waiting = sorted(names, key=lambda name: -KnownScreens.of(name).size)
    running: dict[int, BaseProcess] = {}
    _exit_on(signal.SIGTERM)
    try:
        while waiting or running:
            while waiting and len(running) < options.jobs:
                name = waiting.pop(0)
                # The row says this until the process has stored its own.
                row = ScoreRow.to_measure(options.recordings, name, only_locators=options.only_locators)
                row.failures["measuring"] = "Its process ended early."
                row.save(options.recordings)
                process = multiprocessing.get_context("spawn").Process(target=_measure_one, args=(name, options))
                process.start()
                running[process.sentinel] = process
            for sentinel in wait(running):
                running.pop(sentinel).join()
    finally:
        for process in running.values():
            process.terminate()
        for process in running.values():
            process.join()


def _measure_one(name: str, options: Namespace) -> None:
    from benchmarks.apps.measure import measure

    # Ctrl-C reaches the parent too, which passes it on once. A second signal would cut the clean-up short.
    signal.signal(signal.SIGINT, lambda *_: None)
    _exit_on(signal.SIGTERM)
    measure(name, options)


def _exit_on(number: signal.Signals) -> None:
    """Makes the signal unwind the stack, which stops the servers and the browsers."""
    signal.signal(number, lambda *_: sys.exit(128 + number))
