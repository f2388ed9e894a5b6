"""A manual's folder, and the ledger that tells our text in it from what others wrote."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.generate.manual.features import ChosenFeature
from brow_use.generate.manual.links import Links, files_used, relinked
from brow_use.generate.manual.markdown import series, unique
from brow_use.generate.manual.merge import merge
from brow_use.generate.manual.moves import Moves, Subjects, reworded_links
from brow_use.model.errors import DamagedFileError
from brow_use.model.record import Record
from brow_use.workspace.files import read_model, write_atomic, write_model

LEDGER = ".manual.json"
LEDGER_VERSION = 1
_PICTURE = re.compile(r"\]\((images/[^()/]+)\)")


class KnownHowTo(Record):
    """A guided run that has joined the manual."""

    session_id: str
    file: str
    title: str


class ManualLedger(Record):
    version: int = LEDGER_VERSION
    session_id: str = ""
    app_id: str = ""
    choices: list[ChosenFeature] = []
    generated: dict[str, str] = {}
    """Each page as it was last generated: the base against which edits are found."""
    digests: dict[str, str] = {}
    """The hash of each file that is wholly ours, as we wrote it."""
    subjects: Subjects = {}
    reworded: dict[str, str] = {}
    """Where the links to each heading that was reworded lead now."""
    how_tos: list[KnownHowTo] = []


@dataclass
class ManualPlan:
    """The pages that the folder is to hold."""

    generated: dict[str, str]
    subjects: Subjects
    added: dict[str, str] = field(default_factory=dict)
    """The pages that the writer added, with their links following what has moved."""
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
                raise DamagedFileError(f"{path / LEDGER} names {name}, outside its folder. Fix it or move it away.")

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

    def plan(self, generated: dict[str, str], subjects: Subjects) -> ManualPlan:
        plan, base, found = ManualPlan(generated, subjects), self.ledger.generated, self._written_by_others()
        edited = {name: text for name, text in found.items() if name in base and text != generated.get(name)}
        plan.pages = dict(generated)
        if base == generated:
            plan.pages |= edited
            plan.edited, links = set(edited), {}
        else:
            # A page that only shows a retouched picture has an edit to carry too.
            edited |= {name: text for name, text in base.items() if name not in found and self._is_retouched(text)}
            links = (
                self._merge(plan, edited, Moves(base, generated, self.ledger.subjects, subjects))
                if edited or found
                else {}
            )
        for name in sorted(found.keys() - base.keys()):
            text = relinked(found[name], name, links)
            if name not in generated:
                plan.added[name] = text
            elif found[name] != generated[name]:
                plan.pages[name] = text
                plan.edited.add(name)
                plan.notes.append(f"{name} was not written by brow-use, so it stays. --fresh replaces it.")
        return plan

    def _merge(self, plan: ManualPlan, edited: dict[str, str], moves: Moves) -> dict[str, str]:
        """Puts the edits into the plan's pages. Returns the new address of each page and heading."""
        bases, edits, takers = moves.carry(edited, self._is_retouched)
        for name in sorted(bases.keys() | edits.keys()):
            if name not in plan.generated:
                plan.pages[name] = relinked(edited[name], name, moves.links)
                plan.notes.append(f"{name} has no screens any more. It was edited, so it stays: delete it if you like.")
            else:
                merged = merge(bases[name], edits[name], moves.new[name])
                plan.pages[name] = merged.text
                if merged.to_check:
                    places = series([f'"{title}"' for title in merged.to_check], most=5)
                    plan.notes.append(f"Check {name} under {places}: the run differs there, and the edit was kept.")
            if plan.pages[name] != plan.generated.get(name):
                plan.edited.add(name)
        plan.notes += [
            f"Edits in {name} moved to {series(to)} with their screens." for name, to in takers.items() if to
        ]
        return moves.links

    def _written_by_others(self) -> dict[str, str]:
        """Returns the edited and the added pages, with their links to reworded headings as they were generated."""
        back = {new: old for old, new in self.ledger.reworded.items()}
        names = sorted(p.name for p in self.path.glob("*.md") if p.is_file() and not self._is_ours(p.name))
        texts = {name: relinked(self.read(name) or "", name, back) for name in names}
        return {name: text for name, text in texts.items() if text != self.ledger.generated.get(name)}

    def _is_retouched(self, text: str) -> bool:
        """Tells whether generated text shows a picture that the writer has replaced."""
        return any((self.path / name).is_file() and not self._is_ours(name) for name in _PICTURE.findall(text))

    def has_edits(self) -> bool:
        return bool(self._written_by_others()) or any(map(self._is_retouched, self.ledger.generated.values()))

    def pictures(self) -> dict[str, bytes]:
        """Returns the pictures that the generated pages showed, as they are now."""
        names = {name for text in self.ledger.generated.values() for name in _PICTURE.findall(text)}
        return {name: (self.path / name).read_bytes() for name in names if (self.path / name).is_file()}

    def set_edits_aside(self, generated: Mapping[str, str]) -> list[str]:
        """Renames each edited page to NAME.bak. Returns the new names."""
        taken = {path.name.removesuffix(".bak") for path in self.path.glob("*.bak")}
        moved = []
        for name in sorted(self._written_by_others().keys() & {*generated, *self.ledger.generated}):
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
        reworded = reworded_links(plan.generated, {name: plan.pages[name] for name in plan.edited})
        plan.pages = {name: relinked(text, name, reworded) for name, text in plan.pages.items()}
        links, digests = self.links(plan, pictures), {}
        # Generated pages link only to what is there, unless an edit has moved it.
        pages = {name: links.fixed(name) for name in plan.pages} if plan.edited else plan.pages
        for name, text in pages.items():
            if name not in plan.edited:
                digests[name] = _digest(text.encode("utf-8", "replace"))
            elif text != plan.pages[name]:
                plan.notes.append(f"Fixed links in {name}: {'; '.join(links.problems(name, only_own=True)[:3])}.")
            if text != self.read(name):
                write_atomic(self.path / name, text)
        for name, text in plan.added.items():
            if (followed := relinked(text, name, reworded)) != self.read(name) and name not in pages:
                write_atomic(self.path / name, followed)
                plan.notes.append(f"Links in {name} now lead to where their headings are.")
        for name, picture in pictures.items():
            path = self.path / name
            if not path.exists() or self._is_ours(name) or path.read_bytes() == picture:
                digests[name] = _digest(picture)
                if not path.exists() or digests[name] != self.ledger.digests.get(name):
                    write_atomic(path, picture)
            else:
                plan.notes.append(
                    f"{name} is not the screenshot that brow-use made, so it stays. Delete it to get ours."
                )
        used = {file for name, text in (plan.added | pages).items() for file in files_used(name, text)}
        for name in {*self.ledger.digests, *self.ledger.generated} - {*pages, *pictures}:
            if name in used and name not in self.ledger.generated and name in self.ledger.digests:
                digests[name] = self.ledger.digests[name]
            elif name in self.ledger.generated or self._is_ours(name):
                (self.path / name).unlink(missing_ok=True)
        known = self.ledger.generated
        self.ledger.generated = {n: t for n, t in plan.generated.items() if n in known or n not in plan.edited}
        self.ledger.digests, self.ledger.subjects, self.ledger.reworded = digests, plan.subjects, reworded
        write_model(self.path / LEDGER, self.ledger)

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        return (
            name in self.ledger.digests and path.is_file() and _digest(path.read_bytes()) == self.ledger.digests[name]
        )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
