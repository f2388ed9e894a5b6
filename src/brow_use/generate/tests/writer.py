"""Writes an app's tests beside its page objects, and merges them into the existing files."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from brow_use.extract.extraction import load_trace
from brow_use.generate.code.printer import PRINTERS, Lang, python_name
from brow_use.generate.inventory.history import load_history
from brow_use.generate.inventory.login import login_screen
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.folder import PageObjectFolder, folder_for, known_folder
from brow_use.generate.page_objects.generation import generate_page_objects
from brow_use.generate.page_objects.ledger import LOCK, ClassEntry, file_digest
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import screen_key
from brow_use.generate.page_objects.planner import plan_for
from brow_use.generate.source.files import SourceFile, parse
from brow_use.generate.tests.dialects import DIALECTS
from brow_use.generate.tests.list_checks import list_checks
from brow_use.generate.tests.merge import entries_of, merge_tests
from brow_use.generate.tests.report import TestReport
from brow_use.generate.tests.roles import maps_by_user, rights
from brow_use.generate.tests.script import PageObjects
from brow_use.generate.tests.suite import Suite
from brow_use.generate.tests.support import support_files
from brow_use.generate.tests.tables import columns_of
from brow_use.generate.tests.task_tests import tasks_of
from brow_use.model.appmap import AppMap
from brow_use.model.errors import DamagedFileError, NotFoundError, UsageError
from brow_use.model.resource import Resource
from brow_use.model.trial import Trial
from brow_use.workspace.files import locked
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_FOLDERS: dict[Lang, str] = {"ts": "tests", "python": "tests_py"}
_ARTIFACTS: dict[Lang, str] = {"ts": "tests", "python": "testsPython"}
_RIGHTS = "user rights"
"""The ledger's key for the tests of what each user may open."""
_SUPPORT = (
    "Column",
    "Names",
    "PASSWORD",
    "fact",
    "reloaded",
    "sampleFile",
    "settled",
    "signInAs",
    "skipBrowserChecks",
    "tryToOpen",
    "turnTo",
    "untilShown",
    "written",
)


def write_tests(workspace: Workspace, run_key: str, lang: Lang = "ts", out: Path | None = None) -> TestReport:
    """Brings the page objects up to date first, since the tests call them."""
    app_map = load_history(workspace, run_key)
    app_id, session_id = app_map.app.id, app_map.session_id
    known = known_folder(workspace, lang, app_id, session_id) or folder_for(workspace, lang, app_id)
    path = _folder(workspace, lang, app_id, out, known)
    pages = generate_page_objects(workspace, session_id, lang, known)
    if pages.unparsed:
        name, problem = next(iter(pages.unparsed.items()))
        raise UsageError(f"The tests call the page objects, and {name} cannot be read: {problem}. Fix it first.")
    plan, report = plan_for(workspace, app_map), TestReport(session_id, workspace.relative(path), lang)
    report.has_sandbox = bool(app_map.trials)
    with locked(workspace.state / LOCK):
        names = Names(plan, PageObjectFolder(known, lang, app_id))
        objects = PageObjects(plan, names, Records(app_map), DIALECTS[lang](PRINTERS[lang]()))
        writer = _TestWriter(PageObjectFolder(path, lang, app_id), known, objects, report)
        try:
            for key, stem, suite in _suites(workspace, objects):
                writer.write_suite(key, stem, suite)
            writer.write_support(urlsplit(app_map.app.url).hostname or "")
        finally:
            if path.is_dir():
                writer.folder.ledger.write(path)
    Runs(workspace).note_artifacts(session_id, **{_ARTIFACTS[lang]: report.folder})
    return report


def _folder(workspace: Workspace, lang: Lang, app_id: str, out: Path | None, page_objects: Path) -> Path:
    path = folder_for(workspace, lang, app_id, out or workspace.output(_FOLDERS[lang]))
    if path == page_objects.resolve():
        raise UsageError(f"{path} holds the page objects. Give another folder for the tests.")
    return path


def _suites(workspace: Workspace, objects: PageObjects) -> Iterator[tuple[str, str, Suite]]:
    """Yields each file's key in the ledger, its name without a suffix, and its tests."""
    app_map = objects.plan.app_map
    tasks = tasks_of(workspace, app_map)
    for resource, trial in _trials(workspace, app_map):
        suite = Suite(objects, trial.list_id, resource.plural, resource.plural)
        suite.add_trial(trial)
        suite.note_untested(resource, trial)
        for task in [task for task in tasks if task.name_given(trial)]:
            suite.add_task(task, task.name_given(trial))
            tasks.remove(task)
        yield screen_key(trial.list_id), resource.id, suite
    if tasks and app_map.start_screen_id:
        suite = Suite(objects, app_map.start_screen_id, "Recorded tasks", "app")
        for task in tasks:
            suite.add_task(task)
        yield "tasks", "recorded-tasks", suite
    maps = maps_by_user(workspace, app_map.app.id, app_map.session_id) if login_screen(app_map) else {}
    if app_map.start_screen_id and (found := rights(maps)):
        suite = Suite(
            objects, app_map.start_screen_id, "What each user may and may not open", "app", is_signed_out=True
        )
        for right in found:
            suite.add_right(right)
        yield _RIGHTS, "user-rights", suite


def _trials(workspace: Workspace, app_map: AppMap) -> list[tuple[Resource, Trial]]:
    """Returns each resource with its trial. One that no sandbox pass tried gets the checks that its list suggests."""
    tried, screens = {trial.list_id: trial for trial in app_map.trials}, {s.id: s for s in app_map.screens}
    listed = {resource.screens.list: resource for resource in app_map.resources if resource.screens.list in screens}
    untried = {key: resource for key, resource in listed.items() if key and key not in tried}
    explored = [r.session_id for r in Runs(workspace).all() if (r.app_id, r.command) == (app_map.app.id, "explore")]
    for session_id in dict.fromkeys([*(key for key in explored if key == app_map.session_id), *explored[::-1]]):
        with suppress(NotFoundError, DamagedFileError):  # A map may have outlived its trace.
            for step in load_trace(workspace, session_id).steps() if untried else ():
                if step.page and step.screen_id and (resource := untried.pop(step.screen_id, None)):
                    checks = list_checks(resource, screens[step.screen_id], columns_of(step.page.tree))
                    tried[step.screen_id] = Trial(list_id=step.screen_id, noun=resource.name, checks=checks)
    return [(resource, tried[key]) for key, resource in listed.items() if key in tried]


class _TestWriter:
    def __init__(self, folder: PageObjectFolder, page_objects: Path, objects: PageObjects, report: TestReport) -> None:
        self.folder, self._objects, self._report, self._lang = folder, objects, report, folder.lang
        root = page_objects
        while self._lang == "python" and (root / "__init__.py").exists():
            root = root.parent
        self._root = Path(os.path.relpath(root, folder.path)).as_posix()
        relative = self._root if self._root.startswith("..") else f"./{self._root}"
        self._module = relative if self._lang == "ts" else ".".join(page_objects.relative_to(root).parts)

    def write_suite(self, key: str, stem: str, suite: Suite) -> None:
        report, ledger = self._report, self.folder.ledger
        report.not_written += [f"{suite.title}, {problem}" for problem in dict.fromkeys(suite.not_written)]
        if not suite.cases:
            return
        default = f"{stem}.spec.ts" if self._lang == "ts" else f"test_{stem.replace('-', '_')}.py"
        entry = ledger.classes.setdefault(key, ClassEntry(file=default, name=stem))
        new = parse(suite.text(self._imports()), self._lang)
        name = entry.file = self._moved_to(entry) or entry.file
        report.files[name] = len(suite.cases)
        report.unproven += [f"{name}: {case.title}" for case in suite.cases if case.unproven]
        report.skipped += [f"{name}: {case.title}. {case.skipped}" for case in suite.cases if case.skipped]
        file = self.folder.files.get(name)
        if file is None or self._is_pristine(name):
            entry.members = entries_of(new)
            self._save(name, new.data, is_pristine=True)
        elif file.source is None:
            report.unparsed[name] = file.problem
        else:
            data, kept = merge_tests(file.source, new, entry.members, name, self.folder.files, self._lang)
            report.kept += [f"{name}: {title}" for title in kept]
            self._save(name, data, is_pristine=False)

    def write_support(self, host: str) -> None:
        has_users = _RIGHTS in self.folder.ledger.classes
        for name, text in support_files(self._lang, host, self._module, self._root, has_users).items():
            file = self.folder.files.get(name)
            if file is None or self._is_pristine(name) or file.data == text.encode():
                self._save(name, text.encode(), is_pristine=True)
            else:
                self._report.kept.append(name)

    def _moved_to(self, entry: ClassEntry) -> str | None:
        """Returns the file that now has most of the tests of one that is gone."""
        codes, taken = {member.code for member in entry.members.values()}, self.folder.ledger.classes.values()
        for name, file in self.folder.files.items() if entry.file not in self.folder.files else ():
            shared = codes & {statement.digest for statement in file.source.statements} if file.source else set()
            if len(shared) * 2 > len(codes) and "/" not in name and all(other.file != name for other in taken):
                return name
        return None

    def _imports(self) -> dict[str, str]:
        def module(file: str) -> str:
            path = f"{self._module}/{file.rpartition('.')[0]}"
            return path if self._lang == "ts" else path.replace("/", ".")

        classes = {named.name: module(named.file) for named in self._objects.names.classes.values()}
        if self._lang == "ts":
            return classes | {"setField": module("support/fields.ts")} | dict.fromkeys(_SUPPORT, "./support")
        own = {name if name[0].isupper() else python_name(name): ".support" for name in _SUPPORT}
        return classes | {"set_field": module("support/fields.py")} | own

    def _is_pristine(self, name: str) -> bool:
        return self.folder.ledger.files.get(name) == file_digest(self.folder.files[name].data)

    def _save(self, name: str, data: bytes, *, is_pristine: bool) -> None:
        file = self.folder.files.setdefault(name, SourceFile(self.folder.path / name, self._lang, b"", None))
        if file.write(data):
            self._report.changed.append(name)
        if is_pristine:
            self.folder.ledger.files[name] = file_digest(data)
