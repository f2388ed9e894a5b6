"""Plans the tests that make a record of their own, from what a sandbox pass did with one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from brow_use.extract.visible import visible_label
from brow_use.generate.code.chain import Chain
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.page_objects.lists import CELL
from brow_use.generate.tests.dialects import TestCase
from brow_use.generate.tests.script import Script, name_beside_number
from brow_use.model.control import Control
from brow_use.model.trial import MARKED, Answer, FieldValue, Move, PageAction, SideTrial, Sighting, Submission, Trial


class RecordTests:
    def __init__(self, trial: Trial, created: Sighting, noun: str, new_script: Callable[[], Script]) -> None:
        """`noun` is what the titles call one record, with its article."""
        self.stem = MARKED.sub("", trial.name)
        self._trial, self._created, self._noun, self._new_script = trial, created, noun, new_script
        self._removal = "disable" if trial.only_disables else "delete"
        self._words = words_of(trial.noun, most=3) or ("record",)

    def helpers(self) -> Iterator[str]:
        for verb, write in (("add", self._add), ("find", self._find), ("delete", self._delete)):
            if verb != "delete" or self._trial.deleted:
                write(script := self._script())
                yield script.code.helper(self._helper(verb), script.subject, script.lines)

    def clean_up(self) -> tuple[str, str, str] | None:
        script = self._script()
        steps = self._call(script, "find"), script.row(self._created.row_key), self._call(script, "delete")
        return steps if self._trial.deleted else None

    def cases(self) -> Iterator[TestCase]:
        trial, noun = self._trial, self._noun
        planned: list[tuple[str, object, Callable[[Script], None]]] = [
            (f"adds {noun}", True, self._adds),
            (f"keeps each field of {noun}", self._created.held or self._created.cells, self._keeps),
            (f"edits {noun}", trial.edit and trial.edited, self._edits),
            (f"{self._removal}s {noun}", trial.deleted, self._deletes),
        ]
        left = "" if trial.deleted else f"It would leave its record behind: {trial.problems.get('delete')}."
        yield from (self._with_record(title, write, left) for title, is_known, write in planned if is_known)
        if trial.required or trial.shows_error:
            yield self._requires(f"refuses {noun} with no values", trial.required, on_server=False)
        if trial.required_by_server or trial.server_shows_error:
            yield self._requires(
                f"refuses {noun} with no values on the server too", trial.required_by_server, on_server=True
            )

        if trial.wrong:
            fields = [value.control for value in trial.wrong]
            yield self._requires(f"refuses {noun} with wrong values", fields, on_server=True, values=trial.wrong)

    def side_cases(self, side: SideTrial) -> Iterator[TestCase]:
        if side.deleted:
            yield self._with_record(f"deletes {self._noun} with the bulk action", partial(self._deletes_ticked, side))
        left = f"It would leave a record behind: {side.left}." if side.left else ""
        for index, action in enumerate(side.actions):
            title = f"uses {action.name} {f'after {side.actions[0].name}' if index else f'on {self._noun}'}"
            yield self._with_record(title, partial(self._uses, side, side.actions[: index + 1]), left)

    def _with_record(self, title: str, write: Callable[[Script], None], skipped: str = "") -> TestCase:
        script = self._script()
        script.add("unique()", "name", is_awaited=False)
        script.add(self._call(script, "add"))
        self._find_saved(script, "name", self._created.row_key)
        write(script)
        return TestCase(title, script.lines, writes=True, skipped=skipped)

    def _find_saved(self, script: Script, name: str, row_key: str) -> None:
        find = self._call(script, "find", name)
        again = script.code.call("untilShown", script.row(row_key), script.code.later(find))
        script.add(again if self._created.searches else find)

    def _add(self, script: Script) -> None:
        self._open_form(script)
        for page in self._trial.pages:
            self._submit(script, page, "name", is_last=page is self._trial.pages[-1])

    def _find(self, script: Script) -> None:
        script.goto(script.listing)
        if self._created.searches:
            script.search("name")
        if pager := self._created.pager:
            onward = script.locator(self._trial.list_id, pager)
            script.add(script.code.call("turnTo", script.row(self._created.row_key), onward))
        else:
            script.add(script.code.call("settled", script.page))

    def _delete(self, script: Script) -> None:
        trial = self._trial
        assert trial.deleted
        script.variables[trial.new_name or trial.name] = "name"
        if trial.only_disables:
            script.lines.append(
                script.code.comment("The app cannot delete such a record, so it stays there, disabled.")
            )
        if trial.also_in:
            script.lines.append(
                script.code.comment(f"Not cleaned up: its name stays under {', '.join(trial.also_in)}.")
            )
        self._follow_deletion(script, trial.deletion, trial.deleted, (trial.edited or self._created).row_key)

    def _follow_deletion(self, script: Script, way: list[Move], answer: Answer, row_key: str) -> None:
        script.follow(way, row_key)
        gone = "" if way[-1].control.row else script.locator(way[-1].screen_id, way[-1].control)
        self._await_answer(script, answer, "name", gone)

    def _adds(self, script: Script) -> None:
        script.expect(script.row(self._created.row_key), "toHaveCount", "1")
        for text in self._created.found_by:
            script.goto(script.listing)
            script.search(script.text(text))
            script.add(script.code.call("settled", script.page))
            script.expect(script.row(self._created.row_key), "toHaveCount", "1")

    def _keeps(self, script: Script) -> None:
        self._expect_values(script, self._created)

    def _edits(self, script: Script) -> None:
        trial, name = self._trial, "name"
        assert trial.edit and trial.edited
        script.follow(self._created.to_form, self._created.row_key)
        if trial.new_name:
            name = script.code.printer.name(("new", "name"))
            script.variables[trial.new_name] = name
            script.add("unique()", name, is_awaited=False)
        self._submit(script, trial.edit, name)
        self._find_saved(script, name, trial.edited.row_key)
        script.expect(script.row(trial.edited.row_key), "toHaveCount", "1")
        self._expect_values(script, trial.edited)
        if trial.new_name:
            script.add(self._call(script, "find"))
            script.expect(script.row(self._created.row_key), "toHaveCount", "0")

    def _deletes(self, script: Script) -> None:
        script.add(self._call(script, "delete"))
        script.add(self._call(script, "find"))
        script.expect(script.row(self._created.row_key), "toHaveCount", "0")

    def _deletes_ticked(self, side: SideTrial, script: Script) -> None:
        assert side.deleted
        script.variables[side.name] = "name"
        self._follow_deletion(script, side.deletion, side.deleted, self._created.row_key)
        script.add(self._call(script, "find"))
        script.expect(script.row(self._created.row_key), "toHaveCount", "0")

    def _uses(self, side: SideTrial, actions: list[PageAction], script: Script) -> None:
        script.variables[side.name] = "name"
        if side.related_name:
            script.add("unique()", "note", is_awaited=False)
            script.variables[side.related_name] = "note"
        for action in actions:
            script.follow(action.way, self._created.row_key)
            answer = action.sent.answer.model_copy(update={"names_record": False})
            self._submit(script, action.sent.model_copy(update={"answer": answer}), "name")
            if answer.in_background and not answer.reloads:
                script.add(f"{script.page}.reload()")
        for text in actions[-1].texts:
            shown = Chain().then("getByText", text).then("filter", visible=True).then("first")
            script.expect(script.on_page(shown), "toBeVisible")
        for label, text in actions[-1].facts.items():
            script.expect(script.code.call("fact", script.page, script.text(label)), "toHaveText", script.text(text))

    def _requires(
        self, title: str, fields: Sequence[Control], *, on_server: bool, values: Sequence[FieldValue] = ()
    ) -> TestCase:
        script, page = self._script(), self._trial.pages[0]
        assert page.button
        self._open_form(script)
        for value in values:
            script.add(f"{script.locator(page.screen_id, value.control)}.fill({script.text(value.value)})")
        if on_server:
            script.add(script.code.call("skipBrowserChecks", script.locator(page.screen_id, page.button)))
        script.click(page.screen_id, page.button)
        script.add(script.code.call("settled", script.page))
        form = script.variable(script.objects.class_of(page.screen_id) or script.listing)
        for field in fields:
            script.expect(script.code.call(f"{form}.errorFor", script.locator(page.screen_id, field)), "toBeVisible")
        if not fields:
            script.expect(f"{form}.error", "toBeVisible")
        return TestCase(title, script.lines, writes=True)

    def _open_form(self, script: Script) -> None:
        trial = self._trial
        form = None if trial.to_create else script.objects.class_of(trial.pages[0].screen_id)
        script.goto(form or script.listing)
        script.follow(trial.to_create)

    def _submit(self, script: Script, page: Submission, name: str, *, is_last: bool = True) -> None:
        script.fill(page.screen_id, page.values)
        script.follow(page.picks)
        if page.button:
            script.click(page.screen_id, page.button)
        if is_last:
            self._await_answer(
                script, page.answer, name, script.locator(page.screen_id, page.button) if page.button else ""
            )

    def _await_answer(self, script: Script, answer: Answer, name: str, button: str) -> None:
        """Makes the last line wait for the app, and expects what the sandbox pass saw follow."""
        if answer.in_background:
            script.lines.append(
                script.code.around("reloaded" if answer.reloads else "written", script.page, script.lines.pop())
            )
        if answer.names_record:
            script.expect(f"{script.subject.variable}.message", "toContainText", name)
        elif answer.closes and button:
            script.expect(button, "toBeHidden")
        elif not answer.in_background:
            script.add(script.code.call("settled", script.page))

    def _expect_values(self, script: Script, seen: Sighting) -> None:
        if name_beside_number(seen.row_key):  # `cell` takes a row's whole text.
            for text in seen.cells.values():
                script.expect(script.row(seen.row_key), "toContainText", script.text(text))
        elif cell := script.member(script.listing, CELL):
            for column, text in seen.cells.items():
                script.expect(
                    f"{cell}({script.text(seen.row_key)}, {script.text(column)})", "toContainText", script.text(text)
                )
        if seen.held:
            script.follow(seen.to_form, seen.row_key)
        for value in seen.held:
            field = script.locator(seen.form_id, value.control)
            if isinstance(value.value, bool):
                negation = "" if value.value else "not." if script.objects.names.lang == "ts" else "not_"
                script.add(f"expect({field}).{negation}{script.code.call('toBeChecked')}")
            elif value.control.input_type == "select":
                script.expect(
                    f"{field}.locator({script.text('option:checked')})", "toHaveText", script.text(value.value)
                )
            else:
                script.expect(field, "toHaveText" if value.is_rich else "toHaveValue", script.text(value.value))
        for value in seen.lost:
            script.lines.append(
                script.code.comment(f"Not proven: {visible_label(value.control)} did not keep its value.")
            )

    def _script(self) -> Script:
        script = self._new_script()
        script.variables[self._trial.name] = "name"
        script.sighting = self._created
        return script

    def _helper(self, verb: str) -> Words:
        return self._removal if verb == "delete" else verb, *self._words

    def _call(self, script: Script, verb: str, name: str = "name") -> str:
        return f"{script.code.printer.name(self._helper(verb))}({script.subject.variable}, {name})"
