"""Generates an app's page objects, unless nothing that they come from has changed since the last time."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import brow_use
from brow_use.generate.page_objects.report import GenerationReport, Lang
from brow_use.generate.source.walking import LEDGER, source_files
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace


def generate_page_objects(
    workspace: Workspace, run_key: str, lang: Lang = "ts", out: Path | None = None, *, prune: bool = False
) -> GenerationReport:
    memo, request = workspace.state_file("cache", f"page-objects-{lang}.json"), f"{run_key} {out} {prune}"
    sources = _sources_stamp(workspace)
    with suppress(OSError, ValueError, KeyError, TypeError):  # A memo that cannot be read is made anew.
        last = json.loads(memo.read_bytes())
        report = GenerationReport(**last["report"])
        if last["stamps"] == [request, sources, _folder_stamp(workspace.root / report.folder)]:
            return report
    # Most of the time of a run that changes nothing would go to these imports.
    from brow_use.generate.page_objects.writer import write_page_objects

    report = write_page_objects(workspace, run_key, lang, out, prune=prune)
    stamps = [request, sources, _folder_stamp(workspace.root / report.folder)]
    write_atomic(memo, json.dumps({"stamps": stamps, "report": asdict(report.repeated())}))
    return report


def _sources_stamp(workspace: Workspace) -> str:
    """Returns a digest of the runs, the apps' settings and the generator itself."""
    package, maps = Path(brow_use.__file__).parent, workspace.output("exploration")
    files = [*workspace.output("trace").glob("*.zip"), *maps.glob("*.jsonl"), *maps.glob("*/map.json")]
    files += [workspace.state / "apps.json", *(p for p in package.rglob("*.*") if p.suffix in (".py", ".j2", ".js"))]
    facts = [f"{path} {(stat := path.stat()).st_size} {stat.st_mtime_ns}" for path in sorted(files) if path.exists()]
    with suppress(OSError, ValueError, KeyError, TypeError):
        runs = json.loads((workspace.state / "runs.json").read_bytes())["runs"]
        facts += [f"{run['sessionId']} {run.get('appId')} {run.get('status')}" for run in runs]
    return _digest(fact.encode("utf-8", "replace") for fact in facts)


def _folder_stamp(folder: Path) -> str:
    paths = [folder / LEDGER, *source_files(folder, ".ts"), *source_files(folder, ".py")]
    return _digest(bytes(path) + b"\0" + path.read_bytes() for path in paths)


def _digest(pieces: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(pieces)).hexdigest()
