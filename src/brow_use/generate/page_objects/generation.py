"""Generates an app's page objects, and merges them into the existing files."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.generate.code.printer import Lang
from brow_use.generate.inventory.history import load_history
from brow_use.generate.page_objects.folder import ARTIFACTS, PageObjectFolder, folder_for
from brow_use.generate.page_objects.ledger import LOCK, ClassEntry, MemberEntry, comments_digest, file_digest
from brow_use.generate.page_objects.merge import SourceEditor, with_imports
from brow_use.generate.page_objects.naming import NamedClass, Names
from brow_use.generate.page_objects.plan import ClassPlan, PageObjectPlan
from brow_use.generate.page_objects.planner import plan_for
from brow_use.generate.page_objects.render import BASE_FILE, render_class
from brow_use.generate.page_objects.report import GenerationReport
from brow_use.generate.page_objects.smoke import FIXTURE_FILES, SMOKE_FILES, SmokeTestWriter
from brow_use.generate.source.files import SourceFile, parse
from brow_use.generate.source.model import SourceClass
from brow_use.model.errors import NotFoundError
from brow_use.templating import templates
from brow_use.workspace.files import locked
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


def generate_page_objects(
    workspace: Workspace, run_key: str, lang: Lang = "ts", out: Path | None = None, *, prune: bool = False
) -> GenerationReport:
    app_map = load_history(workspace, run_key)
    if not app_map.screens:
        raise NotFoundError(f"The run {app_map.session_id} saw no screen. Explore the app first.")
    plan = plan_for(workspace, app_map)
    with locked(workspace.state / LOCK):
        folder = PageObjectFolder(folder_for(workspace, lang, app_map.app.id, out), lang, app_map.app.id)
        writer = _PageObjectWriter(
            plan, folder, GenerationReport(app_map.session_id, workspace.relative(folder.path), lang), prune
        )
        try:
            writer.write()
        finally:
            if folder.path.is_dir():
                folder.ledger.write(folder.path)
    Runs(workspace).note_artifacts(app_map.session_id, **{ARTIFACTS[lang]: writer.report.folder})
    return writer.report


@dataclass
class _PageObjectWriter:
    plan: PageObjectPlan
    folder: PageObjectFolder
    report: GenerationReport
    prune: bool
    names: Names = field(init=False)

    def write(self) -> None:
        self.names = Names(self.plan, self.folder)
        for planned in self.plan.classes.values():
            self._write_class(planned, self.names.classes[planned.key])
        self._write_support()
        for key, named in self.names.classes.items():
            if key in self.plan.classes:
                self._drop_stale(self.plan.classes[key], named)
        self._drop_classes()
        ledger = self.folder.ledger
        ledger.files = {name: digest for name, digest in ledger.files.items() if name in self.folder.files}
        self.report.unparsed = {name: file.problem for name, file in self.folder.files.items() if file.problem}

    def _write_class(self, planned: ClassPlan, named: NamedClass) -> None:
        target = named.placed.source_class if named.placed else None
        self.report.note_class(planned, named)
        if named.placed and (target is None or named.placed.file.source is None):
            return
        text = render_class(planned, self.names, getters=target is not None and target.fields_end is None)
        donor = parse(text, self.folder.lang)
        splice = None
        if named.placed and named.placed.file.source and target:
            splice = SourceEditor(named.placed.file.source, target, donor, donor.classes[0], self.folder.lang)
        for key, name in named.members.items():
            new, entry = donor.classes[0].member(name), named.entries.get(key)
            old = target.member(name) if target else None
            assert new
            if splice and old is None:
                splice.add(new)
                self.report.added.append(f"{named.name}.{name}")
            elif splice and old and old.digest != new.digest:
                if entry is None or not entry.is_unedited(old):
                    named.entries.setdefault(key, MemberEntry(name=name))
                    self.report.kept.append(f"{named.name}.{name}")
                    continue
                splice.replace(old, new)
                self.report.updated.append(f"{named.name}.{name}")
            comments = entry.comments if entry and old else comments_digest(new)
            named.entries[key] = MemberEntry(name=name, code=new.digest, comments=comments)
        files = {*self.folder.files, *(other.file for other in self.names.classes.values())}
        self._save(named.file, splice.result(named.file, files) if splice else text.encode())
        self.folder.ledger.classes[planned.key] = ClassEntry(file=named.file, name=named.name, members=named.entries)

    def _write_support(self) -> None:
        lang, smoke, ledger = self.folder.lang, SmokeTestWriter(self.plan, self.names), self.folder.ledger
        base = BASE_FILE if lang == "ts" else "__init__.py"
        template = templates("generate.page_objects").get_template(f"{base}.j2")
        texts = {
            base: template.render(p=self.names.printer(None, "page"), app=self.plan.app_map.app),
            FIXTURE_FILES[lang]: smoke.fixtures(),
            SMOKE_FILES[lang]: smoke.tests(smoke.screens),
        }
        for name, text in texts.items():
            file = self.folder.files.get(name)
            if file is None or self._is_pristine(name) or file.data == text.encode():
                self._save(name, text.encode())
                ledger.files[name] = file_digest(text.encode())
            elif file.source and name != base:
                untested = [
                    planned
                    for planned in (smoke.screens if name == SMOKE_FILES[lang] else [])
                    if planned.key not in ledger.tested and self.names.classes[planned.key].name not in file.source.uses
                ]
                more = parse(smoke.tests(untested), lang)
                data = file.data.rstrip(b"\n") + b"\n" + more.data[more.imports_end :] if untested else file.data
                offered = parse(text, lang).imports
                self._save(name, with_imports(parse(data, lang), file.source, offered, name, self.folder.files, lang))
        if self.folder.files[SMOKE_FILES[lang]].source:
            ledger.tested = sorted({*ledger.tested, *(planned.key for planned in smoke.screens)})
        self.report.smoke_test = SMOKE_FILES[lang]

    def _drop_stale(self, planned: ClassPlan, named: NamedClass) -> None:
        """Reports the generated members whose elements the app no longer has, and removes them if `prune` is set."""
        file = self.folder.files[named.file]
        target = next((c for c in file.source.classes if c.name == named.name), None) if file.source else None
        if file.source is None or target is None:
            return
        own = {part.key for part in planned.parts}
        moved = {part.key for screen in planned.screens for part in self.plan.parts[screen.id]} - own
        entries = self.folder.ledger.classes[planned.key].members
        stale = {
            entry.name: key
            for key, entry in entries.items()
            if key not in named.members and key.removeprefix("do ") not in moved and entry.code
            if target.member(entry.name)
        }
        doomed = self._removable(target, {name: entries[key] for name, key in stale.items()}, named.file)
        doomed = doomed if self.prune else set()
        self.report.stale += [f"{named.name}.{name}" for name in stale if name not in doomed]
        if not doomed:
            return
        splice = SourceEditor(file.source, target, file.source, target, self.folder.lang)
        for member in target.members:
            if member.name in doomed:
                splice.remove(member)
                del entries[stale[member.name]]
                self.report.pruned.append(f"{named.name}.{member.name}")
        self._save(named.file, splice.result(named.file, self.folder.files))

    def _removable(self, target: SourceClass, stale: dict[str, MemberEntry], file: str) -> set[str]:
        """Returns the stale members that nobody has edited and that no remaining code uses."""
        elsewhere = b"\n".join(
            other.data for name, other in self.folder.files.items() if name != file and not self._is_pristine(name)
        )
        doomed = {
            member.name
            for member in target.members
            if member.name in stale and stale[member.name].is_untouched(member)
            if not re.search(rb"(?<!this)(?<!self)\." + re.escape(member.name.encode()) + rb"\b", elsewhere)
        }
        while used := doomed & {name for m in target.members if m.name not in doomed for name in m.uses}:
            doomed -= used
        return doomed

    def _drop_classes(self) -> None:
        gone = {key: named for key, named in self.names.classes.items() if key not in self.plan.classes}
        doomed = {key for key, named in gone.items() if self.prune and self._is_pristine(named.file)}
        while True:
            leaving = {gone[key].file for key in doomed}
            staying = b"\n".join(file.data for name, file in self.folder.files.items() if name not in leaving)
            used = {key for key in doomed if re.search(rb"\b" + re.escape(gone[key].name.encode()) + rb"\b", staying)}
            if not used:
                break
            doomed -= used
        ledger = self.folder.ledger
        for key, named in gone.items():
            (self.report.pruned if key in doomed else self.report.stale).append(named.name)
            if key in doomed:
                self.folder.files.pop(named.file).path.unlink()
                self.report.removed.append(named.file)
        for key in doomed | (set(ledger.classes) - set(self.names.classes)):
            ledger.classes.pop(key, None)
            ledger.tested = [tested for tested in ledger.tested if tested != key]

    def _is_pristine(self, name: str) -> bool:
        return self.folder.ledger.files.get(name) == file_digest(self.folder.files[name].data)

    def _save(self, name: str, data: bytes) -> None:
        is_new = name not in self.folder.files
        is_pristine = is_new or self._is_pristine(name)
        file = self.folder.files.setdefault(name, SourceFile(self.folder.path / name, self.folder.lang, b"", None))
        if file.write(data) and name not in (*self.report.created, *self.report.changed):
            (self.report.created if is_new else self.report.changed).append(name)
        if is_pristine:
            self.folder.ledger.files[name] = file_digest(data)
