"""A manual's folder, and the ledger that tells our text in it from what others wrote."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.generate.manual.features import ChosenFeature
from brow_use.generate.manual.links import Links, files_used
from brow_use.generate.manual.markdown import series, unique
from brow_use.generate.manual.merge import merge
from brow_use.model.errors import DamagedFileError
from brow_use.model.record import Record
from brow_use.workspace.files import read_model, write_atomic, write_model

LEDGER = ".manual.json"
LEDGER_VERSION = 1


class ManualLedger(Record):
    version: int = LEDGER_VERSION
    session_id: str = ""
    app_id: str = ""
    choices: list[ChosenFeature] = []
    generated: dict[str, str] = {}
    """Each page as it was last generated: the base against which edits are found."""
    digests: dict[str, str] = {}
    """The hash of each file that is wholly ours, as we wrote it."""


@dataclass
class ManualPlan:
    """The pages that the folder is to hold."""

    generated: dict[str, str]
    pages: dict[str, str] = field(default_factory=dict)
    edited: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


class ManualFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = (
            read_model(path / LEDGER, ManualLedger, LEDGER_VERSION) if (path / LEDGER).exists() else ManualLedger()
        )
        for name in (*self.ledger.generated, *self.ledger.digests):
            if not self.holds(name):
                raise DamagedFileError(f"{path / LEDGER} names {name}, outside its folder. Mend it or move it away.")

    def holds(self, name: str) -> bool:
        """Tells whether the path stays inside the folder when symlinks are followed."""
        return "\0" not in name and (self.path / name).resolve().is_relative_to(self.path.resolve())

    def read(self, name: str) -> str | None:
        try:
            return (self.path / name).read_text("utf-8-sig")
        except FileNotFoundError:
            return None
        except UnicodeDecodeError:
            raise DamagedFileError(f"{self.path / name} is not saved as UTF-8. Save it so and try again.") from None

    def plan(self, generated: dict[str, str]) -> ManualPlan:
        plan = ManualPlan(generated)
        for name in generated | self.ledger.generated:
            fresh, base, found = generated.get(name), self.ledger.generated.get(name), self.read(name)
            if found is None or found in (base, fresh) or self._is_ours(name):
                plan.pages |= {name: fresh} if fresh else {}
                continue
            plan.edited.add(name)
            if fresh is None:
                plan.pages[name] = found
                plan.notes.append(f"{name} has no screens any more. It was edited, so it stays: delete it if you like.")
            elif base is None:
                plan.pages[name] = found
                plan.notes.append(f"{name} was not written by brow-use, so it stays. --fresh replaces it.")
            elif base == fresh:
                plan.pages[name] = found
            else:
                merged = merge(base, found, fresh)
                plan.pages[name] = merged.text
                if merged.to_check:
                    places = series([f'"{title}"' for title in merged.to_check], most=5)
                    plan.notes.append(f"Check {name} under {places}: the run differs there, and the edit was kept.")
        return plan

    def set_edits_aside(self, generated: Mapping[str, str]) -> list[str]:
        """Renames each edited page to NAME.bak. Returns the new names."""
        taken = {path.name.removesuffix(".bak") for path in self.path.glob("*.bak")}
        moved = []
        for name in sorted(self.plan(dict(generated)).edited):
            moved.append(f"{unique(name, taken)}.bak")
            (self.path / name).rename(self.path / moved[-1])
        return moved

    def links(self, plan: ManualPlan, pictures: Mapping[str, object]) -> Links:
        """Returns the manual's links as they will be once the plan is carried out."""

        def exists(name: str) -> bool:
            return name in pictures or (name not in self.ledger.generated and (self.path / name).is_file())

        return Links(plan.pages, exists, {*self.ledger.generated, *self.ledger.digests})

    def write(self, plan: ManualPlan, pictures: Mapping[str, bytes]) -> None:
        """Writes the plan. The ledger comes last, so that after a crash no foreign file is taken for ours."""
        links, digests = self.links(plan, pictures), {}
        # Generated pages link only to what is there, unless an edit has moved it.
        pages = {name: links.fixed(name) for name in plan.pages} if plan.edited else plan.pages
        for name, text in pages.items():
            if name not in plan.edited:
                digests[name] = _digest(text.encode("utf-8", "replace"))
            elif text != plan.pages[name]:
                plan.notes.append(f"Mended links in {name}: {'; '.join(links.problems(name, only_own=True)[:3])}.")
            if text != self.read(name):
                write_atomic(self.path / name, text)
        for name, picture in pictures.items():
            path = self.path / name
            if not path.exists() or self._is_ours(name) or path.read_bytes() == picture:
                digests[name] = _digest(picture)
                if not path.exists() or digests[name] != self.ledger.digests.get(name):
                    write_atomic(path, picture)
            else:
                plan.notes.append(f"{name} is not the picture that brow-use made, so it stays. Delete it to get ours.")
        theirs = {p.name for p in self.path.glob("*.md") if p.name not in digests and not self._is_ours(p.name)}
        used = {file for name in theirs for file in files_used(name, self.read(name) or "")}
        for name in {*self.ledger.digests, *self.ledger.generated} - {*pages, *pictures}:
            if name in used and name not in self.ledger.generated and name in self.ledger.digests:
                digests[name] = self.ledger.digests[name]
            elif name in self.ledger.generated or self._is_ours(name):
                (self.path / name).unlink(missing_ok=True)
        known = self.ledger.generated
        self.ledger.generated = {n: t for n, t in plan.generated.items() if n in known or n not in plan.edited}
        self.ledger.digests = digests
        write_model(self.path / LEDGER, self.ledger)

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        return (
            name in self.ledger.digests and path.is_file() and _digest(path.read_bytes()) == self.ledger.digests[name]
        )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
