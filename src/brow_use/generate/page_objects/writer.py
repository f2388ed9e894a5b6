"""Writes the planned page objects, and merges them into the existing files."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.generate.code.printer import PRINTERS, Lang, TypeScript
from brow_use.generate.inventory.history import load_history
from brow_use.generate.inventory.part import is_field
from brow_use.generate.page_objects.access import access_of
from brow_use.generate.page_objects.folder import ARTIFACTS, PageObjectFolder, folder_for
from brow_use.generate.page_objects.ledger import LOCK, ClassEntry, MemberEntry, comments_digest, file_digest
from brow_use.generate.page_objects.merge import SourceEditor, with_imports
from brow_use.generate.page_objects.naming import BASE_CLASS, OUTCOMES, NamedClass, Names
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan
from brow_use.generate.page_objects.planner import plan_for
from brow_use.generate.page_objects.render import BASE_FILES, render_class, written_members
from brow_use.generate.page_objects.report import GenerationReport
from brow_use.generate.page_objects.smoke import FIXTURE_FILES, SMOKE_FILES, SmokeTestWriter
from brow_use.generate.page_objects.support import support_files
from brow_use.generate.source.files import SourceFile, parse
from brow_use.generate.source.model import ClassMember, SourceClass
from brow_use.model.app import App, BrowserSettings
from brow_use.model.appmap import AppMap
from brow_use.model.errors import NotFoundError
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import locked
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


def write_page_objects(
    workspace: Workspace, run_key: str, lang: Lang, out: Path | None, *, prune: bool
) -> GenerationReport:
    app_map = load_history(workspace, run_key)
    if not app_map.screens:
        raise NotFoundError(f"The run {app_map.session_id} saw no screen. Explore the app first.")
    plan = plan_for(workspace, app_map)
    known = (app for app in Apps(workspace).read().apps if app.id == app_map.app.id)
    app = next(known, None) or App(id="app", name="", url=app_map.app.url, browser=_seen_settings(app_map))
    with locked(workspace.state / LOCK):
        folder = PageObjectFolder(folder_for(workspace, lang, app_map.app.id, out), lang, app_map.app.id)
        report = GenerationReport(app_map.session_id, workspace.relative(folder.path), lang)
        writer = _PageObjectWriter(plan, folder, report, prune, app)
        try:
            writer.write()
        finally:
            if folder.path.is_dir():
                folder.ledger.write(folder.path)
    Runs(workspace).note_artifacts(app_map.session_id, **{ARTIFACTS[lang]: writer.report.folder})
    return writer.report


def _seen_settings(app_map: AppMap) -> BrowserSettings:
    """Returns the settings that a run from another workspace shows."""
    return BrowserSettings(viewport=app_map.screens[0].viewport)


@dataclass
class _PageObjectWriter:
    plan: PageObjectPlan
    folder: PageObjectFolder
    report: GenerationReport
    prune: bool
    app: App
    names: Names = field(init=False)

    def write(self) -> None:
        self.names = Names(self.plan, self.folder)
        for planned in self.plan.classes.values():
            if planned.key in self.names.classes:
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
        members = written_members(planned, self.names)
        self._note_class(planned, named, members)
        if named.placed and (target is None or named.placed.file.source is None):
            return
        text = render_class(planned, self.plan, self.names, getters=target is not None and target.fields_end is None)
        donor = parse(text, self.folder.lang)
        splice = None
        if named.placed and named.placed.file.source and target:
            splice = SourceEditor(named.placed.file.source, target, donor, donor.classes[0], self.folder.lang)
            if BASE_FILES[self.folder.lang] not in self.folder.files and planned.key in self.folder.ledger.classes:
                splice.inherit(BASE_CLASS)
        for key, name in ((member.key, named.members[member.key]) for member in members):
            new, entry = donor.classes[0].member(name), named.entries.get(key)
            old = target.member(name) if target else None
            assert new
            if splice and old is None:
                splice.add(new)
                self.report.added.append(f"{named.name}.{name}")
            elif splice and old and old.digest != new.digest:
                if entry and entry.code and entry.code != new.digest:
                    self._note_target(named, old, new, is_kept=not entry.is_unedited(old))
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

    def _note_class(self, planned: ClassPlan, named: NamedClass, members: list[MemberPlan]) -> None:
        report, screen = self.report, "" if planned.is_component else planned.screen.id
        report.classes.append({"class": named.name, "file": named.file, "screenId": screen})
        report.locators += sum(member.kind in ("locator", "rows") for member in members)
        # A filter may press a button that is no member.
        report.locators += sum(step.start is None for form in members if form.kind == "form" for step in form.steps)
        report.fragile += sum(bool(member.note) for member in members)
        report.deleted += [f"{named.name}.{name}" for key, name in named.members.items() if key in named.deleted]

    def _note_target(self, named: NamedClass, old: ClassMember, new: ClassMember, *, is_kept: bool) -> None:
        if old.returned != new.returned and (old.returned or not is_kept):
            now = f"now leads to {new.returned}" if new.returned else "no longer leads to one known screen"
            before = f"{'as edited, it returns' if is_kept else 'it returned'} {old.returned or 'nothing'}"
            self.report.redirected.append(f"{named.name}.{old.name} {now}; {before}.")

    def _write_support(self) -> None:
        lang, ledger = self.folder.lang, self.folder.ledger
        access = access_of(self.app, PRINTERS[lang]())
        smoke, base = SmokeTestWriter(self.plan, self.names, access), self.folder.files.get(BASE_FILES[lang])
        texts = support_files(lang, self.plan.app_map.app, self._taken_outcomes())
        texts |= {FIXTURE_FILES[lang]: smoke.fixtures(), SMOKE_FILES[lang]: smoke.tests(smoke.screens)}
        if base and not self._is_pristine(BASE_FILES[lang]) and not any("/outcomes." in n for n in self.folder.files):
            self._add_outcomes(base, texts[BASE_FILES[lang]])
        if access.variables:
            self.report.notes.append(f"The tests need {', '.join(access.variables)} to reach the app.")
        for name, text in texts.items():
            file = self.folder.files.get(name)
            if file is None or self._is_pristine(name) or file.data == text.encode():
                self._save(name, text.encode())
                ledger.files[name] = file_digest(text.encode())
            elif file.source and name in (FIXTURE_FILES[lang], SMOKE_FILES[lang]):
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

    def _taken_outcomes(self) -> set[str]:
        """Returns the names that the base class cannot get, since TypeScript forbids a subclass to have them then."""
        classes = [c for file in self.folder.files.values() if file.source for c in file.source.classes]
        inherited = {member.name for c in classes if c.name == BASE_CLASS for member in c.members}
        wanted = {TypeScript.name(words) for words in OUTCOMES} - inherited if self.folder.lang == "ts" else set()
        clashes = {member.name: c.name for c in classes for member in c.members if member.name in wanted}
        self.report.notes += [
            f"{BASE_CLASS} has no `{name}`, as {owner} has its own. Rename that, and generate again."
            for name, owner in clashes.items()
        ]
        return set(clashes)

    def _add_outcomes(self, base: SourceFile, text: str) -> None:
        """Gives a base class that someone edited the members that came after it was first written."""
        donor, lang = parse(text, self.folder.lang), self.folder.lang
        target = next((c for c in base.source.classes if c.name == BASE_CLASS), None) if base.source else None
        if base.source and target:
            splice = SourceEditor(base.source, target, donor, donor.classes[0], lang)
            for member in donor.classes[0].members:
                if not target.member(member.name) and not member.is_field:
                    splice.add(member)
            self._save(BASE_FILES[lang], splice.result(BASE_FILES[lang], self.folder.files))

    def _drop_stale(self, planned: ClassPlan, named: NamedClass) -> None:
        """Reports the generated members whose elements the app no longer has, and removes them if `prune` is set."""
        file = self.folder.files[named.file]
        target = next((c for c in file.source.classes if c.name == named.name), None) if file.source else None
        if file.source is None or target is None:
            return
        shown = [part for screen in planned.screens for part in self.plan.parts[screen.id]]
        # What is no longer generated, or has moved to a component, is still in the app.
        present = {part.key for part in shown}
        present |= {"fill", "filter"} if any(is_field(part.control) for part in shown) else set()
        present |= {key for key in self.names.classes if key in named.entries and self._is_in_use(key)}
        entries = self.folder.ledger.classes[planned.key].members
        stale = {
            entry.name: key
            for key, entry in entries.items()
            if key not in named.members and re.sub("^(do|search|fill) ", "", key) not in present and entry.code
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

    def _is_in_use(self, key: str) -> bool:
        """Tells whether a class is planned, or is an earlier component whose elements the app still has."""
        if key in self.plan.classes or not key.startswith("component"):
            return key in self.plan.classes
        entries = self.names.classes[key].entries
        return any(part.key in entries for parts in self.plan.parts.values() for part in parts)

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
        gone = {key: named for key, named in self.names.classes.items() if not self._is_in_use(key)}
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
