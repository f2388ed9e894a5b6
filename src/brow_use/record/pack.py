"""Packs a run's raw files into the trace zip, with the secrets taken out."""

import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from brow_use.model.errors import DamagedFileError
from brow_use.model.step import STEPS_ENTRY
from brow_use.policy.masking import Masker
from brow_use.record.raw_trace import FORMAT_VERSION, OWN_FOLDER, Log, RawTrace, TraceFiles, live_traces, packed_traces
from brow_use.record.scrub import Scrubber
from brow_use.record.secret_scan import SecretScan
from brow_use.record.trace_format import parse
from brow_use.workspace.files import replacing

Mask = Callable[[str], str]

# The viewer refuses a zip with no trace in it.
_EMPTY_TRACE = (
    f'{{"version":{FORMAT_VERSION},"type":"context-options","origin":"library","browserName":"chromium","options":{{}},'
    '"platform":"","wallTime":0,"monotonicTime":0,"sdkLanguage":"python"}'
)
_PICTURES = (".jpg", ".jpeg", ".png", ".webp")


def pack_trace(raw: Path, target: Path, masker: Masker, earlier: Path | None = None) -> Mask:
    """Writes `target` whole or not at all, for the user alone to read. `raw` and `masker` are left as they are.

    `raw` holds our files in `brow-use/`, and Playwright's either in `playwright/` or in the folder that
    `traces-dir.txt` names, as `<raw.name>*.trace`. They may be cut short or still growing. The traces in `earlier`,
    the run's zip from before it was resumed, are kept; it may be `target` itself. A trace in a format that the scrubber
    does not know is left out.

    Returns a function that masks text as the zip was masked, with all the secrets that only the trace showed.
    """
    # `earlier` is closed first, since Windows cannot replace a file that is open.
    with replacing(target, private=True) as draft, ExitStack() as stack:
        try:
            traces = live_traces(raw)
            if earlier is not None and earlier.exists():
                # After a checkpoint, `earlier` holds the start of the live traces too.
                present = {_moment(_EMPTY_TRACE), *(_moment(trace.header) for trace in traces)}
                packed = packed_traces(stack.enter_context(zipfile.ZipFile(earlier)))
                traces += [trace for trace in packed if _moment(trace.header) not in present]
            traces = [trace for trace in traces if trace.can_be_scrubbed]
            archive = stack.enter_context(zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1))
            scrubber = Scrubber(SecretScan(traces, Log(TraceFiles(raw), STEPS_ENTRY)), masker)
            _Packer(archive, scrubber).pack(raw / OWN_FOLDER, traces)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise DamagedFileError(f"Cannot read the earlier trace {earlier}: {error}. Move it away.") from error
    return scrubber.text


def _moment(header: str) -> tuple[object, object]:
    event = parse(header) or {}
    return event.get("wallTime"), event.get("monotonicTime")


class _Packer:
    def __init__(self, archive: zipfile.ZipFile, scrubber: Scrubber) -> None:
        self._archive, self._scrubber = archive, scrubber
        self._stored: set[str] = set()

    def pack(self, own: Path, traces: list[RawTrace]) -> None:
        self._own_files(own)
        for number, trace in enumerate(traces):
            stem = f"{number}-trace" if number else "trace"
            self._lines(f"{stem}.trace", map(self._scrubber.event, trace.events))
            self._lines(f"{stem}.network", map(self._scrubber.exchange, trace.network))
            self._resources(trace.store)
        if not traces:
            self._lines("trace.trace", [_EMPTY_TRACE])

    def _own_files(self, folder: Path) -> None:
        # Measured before the folder is listed, so that no step names a screenshot that came too late.
        steps = {path: Log(TraceFiles(folder), path.name) for path in folder.glob("*.jsonl")}
        for path in sorted(folder.rglob("*")):
            # A name with a leading dot is the draft of an atomic write.
            if path.name.startswith(".") or path.suffix == ".trace" or path.is_symlink() or not path.is_file():
                continue
            name = f"{OWN_FOLDER}/{path.relative_to(folder).as_posix()}"
            if path in steps:
                self._lines(name, map(self._scrubber.step, steps[path]))
            elif path.suffix in _PICTURES:
                self._archive.writestr(name, path.read_bytes(), zipfile.ZIP_STORED)
            else:
                self._archive.writestr(name, self._scrubber.text(path.read_bytes().decode("utf-8", "replace")))

    def _lines(self, name: str, lines: Iterable[str | None]) -> None:
        with self._archive.open(name, "w", force_zip64=True) as entry:
            for line in lines:
                if line:
                    entry.write(line.encode("utf-8", "replace") + b"\n")

    def _resources(self, store: TraceFiles) -> None:
        for name, body in self._scrubber.wanted.items():
            if name in self._stored:
                continue
            if body.is_picture and (data := store.resource(body.name)) is not None:
                self._archive.writestr(name, data, zipfile.ZIP_STORED)
            elif not body.is_picture and (text := body.text(store)) is not None:
                self._archive.writestr(name, self._scrubber.body(body, text).encode("utf-8", "surrogateescape"))
            else:
                continue
            self._stored.add(name)
        self._scrubber.wanted.clear()
