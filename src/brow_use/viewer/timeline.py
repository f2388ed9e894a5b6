"""A run's steps for the viewer, each joined with the reasoning that led to it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache

from brow_use.aria.outline import outline
from brow_use.generate.manual.links import parser
from brow_use.generate.manual.markdown import sentence
from brow_use.generate.manual.pictures import box_on
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.wording import word_action
from brow_use.model.address import local_part
from brow_use.model.control import Box
from brow_use.model.record import Record
from brow_use.model.run import Reasoning
from brow_use.model.step import Action, Blocked, PageState, Request, Step
from brow_use.model.tree import Node
from brow_use.viewer.plain_words import PlainWords

_NUMBERED = re.compile(r"Step (\d+)\. ")
_AGENTS_OWN = {
    "scroll": "Scroll",
    "wait_for": "Wait for the page",
    "evaluate": "Run a script",
    "fetch": "Fetch",
    "extract": "Extract data",
}

Words = list[str]
"""Text in which every second part is bold."""


class Entry(Record):
    """What the list of steps needs. It is loaded for all of them at once."""

    id: int
    time: str
    seconds: float | None
    status: int | None
    """The answer to a fetch."""
    words: Words
    reason: str
    notes: list[Reasoning] = []
    url: str
    title: str
    screen: int | None
    """The position of the step's screen in the map."""
    is_new: bool
    came_from: int | None
    picture: str | None
    error: str | None
    problems: int


class Detail(Record):
    """What is loaded when a step is shown."""

    tree: str | None
    box: Box | None
    """The box of the control that was used, on the screenshot of the step before."""
    value: str | None
    dialogs: list[str]
    console_errors: list[str]
    requests: list[Request]
    blocked: list[Blocked]


@lru_cache(maxsize=4096)
def words(phrase: str) -> Words:
    """Splits a Markdown phrase into plain and bold parts, so that the viewer never takes page text for HTML."""
    parts = [""]
    for token in parser().parseInline(sentence(phrase))[0].children or ():
        if token.type in ("strong_open", "strong_close"):
            parts.append("")
        else:
            parts[-1] += token.content
    return parts


def read_steps(source: ManualSource, picture_of: Callable[[int], str | None]) -> Iterator[tuple[Entry, Detail]]:
    positions = {screen.id: index for index, screen in enumerate(source.app_map.screens)}
    firsts = {screen.step_id for screen in source.app_map.screens}
    pictured: dict[int | None, PageState] = {}
    plain = PlainWords(source.app_map)
    for step in source.steps():
        is_playbooks = bool(step.error and step.reason) and step.task is None
        page, control, before = step.page, step.action.control, pictured.get(step.from_step_id)
        if page and step.screenshot:
            pictured[step.step_id] = page.model_copy(update={"tree": Node(role="document")})
        entry = Entry(
            id=step.step_id,
            time=step.timestamp,
            seconds=step.seconds,
            status=step.requests[0].status if step.action.kind == "fetch" and step.requests else None,
            words=["Failed: playbook ", step.reason.lower()] if is_playbooks else _title(step.action),
            reason="" if is_playbooks else plain(step.reason),
            url=page.url if page else step.action.url,
            title=page.title if page else "",
            screen=positions.get(step.screen_id or ""),
            is_new=step.step_id in firsts,
            came_from=step.from_step_id,
            picture=picture_of(step.step_id) if step.screenshot else None,
            error=step.error,
            problems=_problems(step),
        )
        detail = Detail(
            tree=outline(page.tree) if page else None,
            box=box_on(before, control.id, control.row) if before and control else None,
            value=step.action.value if step.action.kind in _AGENTS_OWN else None,
            dialogs=step.dialogs,
            console_errors=step.console_errors,
            requests=step.requests,
            blocked=step.blocked,
        )
        yield entry, detail


def join_reasoning(source: ManualSource, entries: list[Entry], log: list[Reasoning]) -> list[Reasoning]:
    """Attaches each note to the step that it names, or else to the next one. Returns the notes after the last step."""
    by_id = {entry.id: entry for entry in entries}
    times = [entry.time for entry in entries]
    screens, plain = source.app_map.screens, PlainWords(source.app_map)
    closing: list[Reasoning] = []
    for note in log:
        named = _NUMBERED.match(note.text)
        entry = by_id.get(int(named[1])) if named else None
        text = note.text[named.end() :] if named and entry else note.text
        if entry is None and (position := bisect_left(times, note.timestamp)) < len(entries):
            entry = entries[position]
        text = source.redactor.text(plain(text))
        for near in (entry, by_id.get(entry.came_from or 0)) if entry else entries[-1:]:
            if near and near.screen is not None:
                text = source.redactors.get(screens[near.screen].id, source.redactor).text(text)
        (entry.notes if entry else closing).append(note.model_copy(update={"text": text}))
    return closing


def _title(action: Action) -> Words:
    if action.kind == "navigate" and action.url and not action.control:
        return ["Open ", local_part(action.url)]
    if action.kind == "sign_in":
        return ["Sign in as ", action.value] if action.value else ["Sign in"]
    if action.kind in _AGENTS_OWN:
        return [f"{_AGENTS_OWN[action.kind]} ", action.url or (action.control.name if action.control else "")]
    return words(word_action(action))


def _problems(step: Step) -> int:
    failed = sum((request.status or 0) >= 400 and not request.url.endswith("/favicon.ico") for request in step.requests)
    return failed + len(step.console_errors) + len(step.blocked)
