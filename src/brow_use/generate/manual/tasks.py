"""Words the tasks of a resource, such as "Find a user" and "Add a user", from the screens that the run saw."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from brow_use.extract.names import is_form_of
from brow_use.generate.manual.contents import Contents
from brow_use.generate.manual.forms import Form
from brow_use.generate.manual.lists import button_of
from brow_use.generate.manual.markdown import bold, escape, sentence, series
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import is_quoted_in_its_row, name_of, word_control
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Row
from brow_use.model.resource import Resource
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.words import DELETE
from brow_use.text.labels import label
from brow_use.text.language import in_sentence, mentions

Verb = Literal["find", "add", "edit", "delete"]

_SOUNDS_A_VOWEL = re.compile(r"(?i:[aio]|e(?!u)|u(?!ni|s[aeu]|r[il]|ti)|hour|hon)|[FHLMNRSX](?![a-z])")
_MOST_NAMED = 6


@dataclass(frozen=True)
class TaskStep:
    text: str
    """One instruction, in Markdown."""
    screen_id: str = ""
    control_id: str = ""
    """The control to mark on that screen's screenshot."""
    row: Row | None = None


@dataclass
class Task:
    verb: Verb
    resource: Resource
    title: str
    steps: list[TaskStep] = field(default_factory=list)


def tasks_of(
    resource: Resource, ways: Transitions, contents: Mapping[str, Contents], link: Callable[[str], str], lang: str
) -> list[Task]:
    """Returns only the tasks whose every step the run saw. `link` gives the link to a screen's section."""
    if resource.screens.list not in ways.screens:
        return []
    writer = _TaskWriter(resource, ways, contents, link, is_english=lang in ("", "en"))
    found: dict[Verb, list[TaskStep]] = {
        "find": writer.find(),
        "add": writer.add(),
        "edit": writer.edit(),
        "delete": writer.delete(),
    }
    return [Task(verb, resource, writer.title(verb), steps) for verb, steps in found.items() if steps]


class _TaskWriter:
    def __init__(
        self,
        resource: Resource,
        ways: Transitions,
        contents: Mapping[str, Contents],
        link: Callable[[str], str],
        *,
        is_english: bool,
    ) -> None:
        self._resource, self._ways, self._contents, self._link = resource, ways, contents, link
        self._list = ways.screens[resource.screens.list or ""]
        self._is_english = is_english
        self._is_countable = is_english and resource.name != resource.plural
        self._noun = escape(in_sentence(resource.name)) if self._is_countable else "entry"

    def title(self, verb: Verb) -> str:
        name = in_sentence(self._resource.name)
        if not self._is_english:
            return f"{sentence(verb)}: {self._resource.name}"
        if not self._is_countable:
            return f"{sentence(verb)} an entry in {self._resource.plural}"
        return f"{sentence(verb)} {'an' if _SOUNDS_A_VOWEL.match(name) else 'a'} {name}"

    def find(self) -> list[TaskStep]:
        listing, steps = self._contents[self._list.id].listing, []
        if search := listing.search:
            button = button_of(search, self._list)
            name = (
                bold(words)
                if (words := label(search.placeholder).rstrip(".…") or name_of(search))
                else "the search field"
            )
            sending = f", then select {bold(name_of(button))}" if button else ", then press **Enter**"
            text = f"in {name}, type what you are looking for{sending if search.submits or button else ''}"
            steps.append(self._on(self._list, search, self._opening(search) + text))
        if listing.filters:
            first = listing.filters[0][1][0]
            names = series([bold(found.name) for found, _ in listing.filters], "or", _MOST_NAMED)
            button = button_of(listing.filters[-1][1][-1], self._list) if not first.url else None
            sending = f", then select {bold(name_of(button))}" if button else ""
            steps.append(self._on(self._list, first, f"to narrow the list, {self._opening(first)}use {names}{sending}"))
        screens = self._resource.screens
        opening = self._route(screens.details)[:1] or self._route(screens.edit)[:1]
        return [self._go(), *steps, *map(self._follow, opening)] if steps else []

    def add(self) -> list[TaskStep]:
        key, forms, start = self._resource.screens.create, self._inline_forms(), [self._go()]
        if key and self._is_english and not is_form_of(self._resource, self._ways.screens[key]):
            return []
        if key and key != self._list.id:
            forms, route = self._contents[key].forms, self._route(key)
            paths = self._ways.menu_paths
            if key in paths and len(paths[key]) < len(paths.get(self._list.id, ())):
                route = []  # The form has a shorter way of its own than that to the list.
            start = [*start, *map(self._follow, route)] if route else [TaskStep(self._ways.directions(key, self._link))]
            text = f"Fill in the form {self._link(key)}."
        elif forms:
            key, opening = self._list.id, self._opening(forms[0].buttons[0])
            text = sentence(f"{opening}fill in the form that is described under {self._link(key)}.")
        else:
            return []
        required = [bold(found.name) for form in forms for found in form.fields if found.required]
        if required:
            text += f" {series(required, most=_MOST_NAMED)} {'is' if len(required) == 1 else 'are'} required."
        return [*start, TaskStep(text + self._tabs(key)), *_saving(forms)]

    def edit(self) -> list[TaskStep]:
        if not (key := self._resource.screens.edit) or not (route := self._route(key)):
            return []
        change = TaskStep(f"Make your changes in the form {self._link(key)}.{self._tabs(key)}")
        return [self._go(), *map(self._follow, route), change, *_saving(self._contents[key].forms)]

    def delete(self) -> list[TaskStep]:
        """Ends with the click, since an exploration never sees what follows it."""
        for key in filter(None, (self._resource.screens.details, self._resource.screens.edit)):
            found = [c for c in self._contents[key].commands if not c.row and self._deletes(name_of(c))]
            screen = self._ways.screens[key]
            if len(found) == 1 and not self._may_delete_a_part(found[0], screen) and (route := self._route(key)):
                return [
                    self._go(),
                    *map(self._follow, route),
                    self._on(screen, found[0], word_control(found[0], screen)),
                ]
        contents = self._contents[self._list.id]
        if control := next((c for c in contents.commands if c.row and self._deletes(name_of(c))), None):
            text = f"in the row of the {self._noun}, {word_control(control, self._list)}"
            return [self._go(), self._on(self._list, control, text)]
        bulk = contents.listing.bulk
        if bulk and bulk.button and (option := next(filter(self._deletes, bulk.choice.options), None)):
            return [
                self._go(),
                TaskStep(f"Tick the row of each {self._noun} to delete."),
                self._on(self._list, bulk.choice, f"in {bold(name_of(bulk.choice))}, choose {bold(option)}"),
                self._on(self._list, bulk.button, f"select {bold(name_of(bulk.button))}"),
            ]
        return []

    def _deletes(self, name: str) -> bool:
        """Tells whether a label says to delete the record itself, and not one of its parts."""
        noun = self._resource.name
        for command in commands_in(words_of(name), (DELETE,)):
            rest, size = (*command.hit.before, *command.hit.after), len(noun.split())
            # One word may come before the noun, as in "Delete this user".
            if command.is_sure and (not rest or (len(rest) <= size + 1 and mentions(" ".join(rest[-size:]), noun))):
                return True
        return False

    def _may_delete_a_part(self, control: Control, screen: Screen) -> bool:
        """A bare "Remove" button that has a twin, or a list near it, may be for an item of that record."""
        if control.url or mentions(name_of(control), self._resource.name):
            return False
        return any(other.row or (other.id != control.id and self._deletes(name_of(other))) for other in screen.controls)

    def _route(self, key: str | None) -> list[Transition]:
        """Returns the way from the list through the resource's own screens."""
        screens = self._resource.screens
        within = {key, screens.list, screens.details} if key != screens.create else {key, screens.list}
        return self._ways.route_between(self._list.id, key, set(filter(None, within))) if key else []

    def _go(self) -> TaskStep:
        return TaskStep(self._ways.directions(self._list.id, self._link))

    def _follow(self, way: Transition) -> TaskStep:
        text, row = way.phrase, way.edge.row
        opens_record = (way.edge.source, way.edge.target) == (self._list.id, self._resource.screens.details)
        if way.names_record or (opens_record and not row) or is_quoted_in_its_row(way.edge, self._list):
            column = row.column if row and row.column in self._resource.columns else ""
            verb = "double-click" if way.edge.gesture == "double" else "select"
            text = f"{verb} the {self._noun} in the {f'{bold(column)} column' if column else 'list'}"
        elif row:
            text = f"in the row of the {self._noun}, {text.removesuffix(' in the row that you want')}"
        return TaskStep(f"{sentence(text)}.", way.edge.source, way.shown_control, row)

    def _tabs(self, key: str) -> str:
        tabs = (screen for screen in self._ways.screens.values() if screen.kind == "tab" and screen.parent_id == key)
        names = [bold(tab.tab_name) for tab in tabs if tab.tab_name and self._contents[tab.id].forms]
        return f" More fields are on the {'tabs' if names[1:] else 'tab'} {series(names)}." if names else ""

    def _inline_forms(self) -> list[Form]:
        """Returns the form for a new record where that is on the list's own page."""
        names = {found.name for found in self._resource.fields if self._list.id in found.control_ids}
        forms = self._contents[self._list.id].forms
        return [form for form in forms if form.buttons and names & {found.name for found in form.fields}][:1]

    def _opening(self, control: Control) -> str:
        """Words how to get at a control of the list that is in a closed panel."""
        openers = [other for other in self._list.controls if other.id in control.via and name_of(other)]
        return "".join(f"select {bold(name_of(opener))}, then " for opener in openers)

    @staticmethod
    def _on(screen: Screen, control: Control, text: str) -> TaskStep:
        return TaskStep(f"{sentence(text)}.", screen.id, (control.via or [control.id])[0], control.row)


def _saving(forms: list[Form]) -> list[TaskStep]:
    main = max(forms, key=lambda form: len(form.fields), default=None)
    return [TaskStep(f"Select {bold(name_of(main.buttons[0]))}.")] if main and main.buttons else []
