"""Plans one file of tests: those of a resource, or the recorded tasks that belong to none."""

from collections.abc import Iterator
from contextlib import contextmanager

from brow_use.generate.code.words import first_free, words_of
from brow_use.generate.tests.dialects import Subject, TestCase
from brow_use.generate.tests.list_tests import list_test
from brow_use.generate.tests.record_tests import RecordTests
from brow_use.generate.tests.role_tests import role_test
from brow_use.generate.tests.roles import Right
from brow_use.generate.tests.script import PageObjects, Script
from brow_use.generate.tests.task_tests import Task, task_test
from brow_use.model.errors import NotFoundError
from brow_use.model.resource import Resource
from brow_use.model.trial import Trial
from brow_use.policy.purpose import means_search
from brow_use.text.language import in_sentence

# The names of the runners' own fixtures, and of the tests' variables.
_TAKEN = "request context browser cache names name note fact unique base column wanted settled written reloaded"


class Suite:
    def __init__(
        self, objects: PageObjects, screen_id: str, title: str, variable: str, *, is_signed_out: bool = False
    ) -> None:
        """Each test gets the page object of that screen, in a fixture that is named after `variable`."""
        self.title, self.cases, self.not_written = title, list[TestCase](), list[str]()
        listing, printer = objects.class_of(screen_id), objects.dialect.printer
        assert listing
        words = words_of(variable, most=3) or ("records",)
        name = first_free([printer.variable(words), printer.name((*words, "list"))], _TAKEN.split())
        self._objects, self._listing = objects, listing
        self._subject = Subject(name, objects.names.classes[listing.key].name, is_signed_out)
        self._head = [objects.dialect.fixtures(self._subject, "", None)]

    def add_trial(self, trial: Trial) -> None:
        self.not_written += [f"{stage}: {problem}" for stage, problem in trial.problems.items()]
        if trial.created:
            noun = _with_article(trial.noun, self._objects.plan.app_map.lang)
            records = RecordTests(trial, trial.created, noun, self._script)
            with self._noting("create"):
                fixtures = self._objects.dialect.fixtures(self._subject, records.stem, records.clean_up())
                self._head = [fixtures, *records.helpers()]
                self.cases += records.cases()
            for side in trial.side_trials if self._head[1:] else ():
                with self._noting("actions"):
                    for case in records.side_cases(side):
                        self._add(case)
        for check in trial.checks:
            with self._noting(check.kind):
                self._add(list_test(self._script(), check))

    def note_untested(self, resource: Resource, trial: Trial) -> None:
        """Says so if the list can be searched or filtered, and no test does either."""
        own = (c for c in self._listing.screen.controls if not (c.shared or c.row))
        can_narrow = bool(resource.search or resource.filters) or any(means_search(c.name) for c in own)
        if can_narrow and not any(check.kind in ("search", "filter") for check in trial.checks):
            self.not_written.append("search and filters: no way to check them was found. Record a search as a task")

    def add_task(self, task: Task, name: str = "") -> None:
        with self._noting(task.title):
            self._add(task_test(self._script(), task, name if self._head[1:] else ""))

    def add_right(self, right: Right) -> None:
        with self._noting(right.user):
            self._add(role_test(self._script(), right))

    def text(self, imports: dict[str, str]) -> str:
        code = self._objects.dialect
        return code.file(f"{self.title}.", [*self._head, *(code.test(c, self._subject) for c in self.cases)], imports)

    def _add(self, case: TestCase) -> None:
        """Adds the test, with a number if its title would give another's function name."""
        title, taken = case.title, [words_of(other.title, most=100) for other in self.cases]
        titles = (title, *(f"{title} {number}" for number in range(2, len(taken) + 2)))
        case.title = next(one for one in titles if words_of(one, most=100) not in taken)
        self.cases.append(case)

    def _script(self) -> Script:
        return Script(self._objects, self._listing, self._subject)

    @contextmanager
    def _noting(self, what: str) -> Iterator[None]:
        try:
            yield
        except NotFoundError as error:
            self.not_written.append(f"{what}: {error}")


def _with_article(noun: str, lang: str) -> str:
    if not lang.startswith("en"):
        return "a record"
    word = in_sentence(noun)
    is_vowel = word[:1].lower() in "aeio" or (word[:1].lower() == "u" and word[2:3] not in "aeiou")
    return f"{'an' if is_vowel else 'a'} {word}"
