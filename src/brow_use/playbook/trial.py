"""Tries a new playbook once before it is handed over, if it only reads."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from brow_use.aria.quoting import counted
from brow_use.drive.action_log import LoggedAction
from brow_use.drive.driver import Driver
from brow_use.model.app import App
from brow_use.model.errors import BrowUseError
from brow_use.playbook.essentials import essentials, may_write
from brow_use.playbook.outcome import ReplayResult
from brow_use.playbook.replay import ReplayRequest, prepare, replay
from brow_use.results.instruction import report_of
from brow_use.results.report import Report
from brow_use.results.table import Table
from brow_use.workspace.paths import Workspace

_MOST_SECONDS = 60


async def try_playbook(driver: Driver, path: Path, log: Sequence[LoggedAction], report: Report | None) -> str:
    """Replays it in a new browser under the explorer's guards, and returns a line that says how that went.

    `log` holds the actions that it was made of, and `report` their results. The trial leaves no run and no file.
    """
    browser = driver.pool.in_use
    if any(map(may_write, essentials(log, driver.rules.app))):
        return "The playbook was not tried, because it may change something."
    if browser is None or browser.mode != "playwright":
        return "The playbook was not tried, because that takes a browser of brow-use's own."
    with TemporaryDirectory(prefix="brow-use-trial-", ignore_cleanup_errors=True) as folder:
        options = replace(browser.options, profile=None, headless=True)
        if browser.options.profile:
            options = replace(options, storage_state=Path(folder, "state.json"))
            Path(folder, "state.json").write_text(json.dumps(await browser.context.storage_state()), "utf-8")
        trial = Driver(Workspace(Path(folder).resolve()), options, driver.masker)
        try:
            async with asyncio.timeout(_MOST_SECONDS):
                plan = prepare(driver.workspace, ReplayRequest(path, is_signed_in=bool(options.storage_state)))
                app = plan.app or App(id="playbook", name=plan.base_url, url=plan.base_url)
                await trial.start_run("explore", app=app)
                done = await replay(trial, plan)
            return _verdict(done, _records(report_of(trial)), _records(report))
        except TimeoutError:
            return f"The playbook is untried: its trial was stopped after {_MOST_SECONDS} s."
        except BrowUseError as error:
            return f"The playbook could not be tried: {error}"
        finally:
            await trial.close()


def _records(report: Report | None) -> list[list[str]] | None:
    saved = next((saved for saved in reversed(report.saved) if saved.lists), None) if report else None
    return saved.content.rows if saved and isinstance(saved.content, Table) else None


def _verdict(done: ReplayResult, records: list[list[str]] | None, recorded: list[list[str]] | None) -> str:
    if failure := next(iter(done.failures), None):
        if failure.is_refused:
            return f"The playbook is untried from {failure.step} on, because that may change something."
        return f"The playbook FAILED its trial in a new browser. {replace(failure, screenshot='').line()}"
    tried = "The playbook was tried once in a new browser"
    if records is None or recorded is None:
        return f"{tried}, and every step passed."
    if records == recorded:
        return f"{tried}, and gave the same {counted(len(records), 'record')}."
    return (
        f"{tried}, and gave OTHER records ({len(records)}) than the run ({len(recorded)}). "
        "Unless the data has changed, it lacks a step or a setting: check it."
    )
