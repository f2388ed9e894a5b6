"""Checks a playbook's variables, secrets and addresses against what it will be run with."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from brow_use.model.address import has_scheme
from brow_use.model.errors import UsageError
from brow_use.playbook import escapes
from brow_use.playbook.model import FetchStep, ForEachStep, NavigateStep, PlaybookStep, SignInStep, all_steps
from brow_use.playbook.reading import PlaybookSource, complaint, suggestion
from brow_use.playbook.template import Slot, list_slot, parse, slots_in
from brow_use.playbook.yaml_nodes import FlawError
from brow_use.workspace.secrets import PLACEHOLDER, reveal

_NEVER_FILLED = ("note", "script", "steps", "was", "then", "output", "var")


def check(
    source: PlaybookSource,
    given: Mapping[str, Any],
    *,
    open_variables: Sequence[str] = (),
    has_base: bool = True,
    with_secrets: bool = True,
) -> None:
    """Raises UsageError for any flaw. `given` overrides the variables, and `open_variables` get values later."""
    playbook = source.playbook
    values = playbook.vars | dict(given)
    checker = _Checker(source, values, has_base, with_secrets)
    checker.text(None, "base_url", playbook.base_url, set(open_variables))
    checker.steps(playbook.steps, set(open_variables))
    if checker.flaws:
        raise complaint(source.name, checker.flaws)
    has_script = any(step.action == "evaluate" for step in all_steps(playbook.steps))
    for name in given:
        if name not in playbook.vars and name not in checker.used and not has_script:
            known = [*playbook.vars, *sorted(checker.used - set(playbook.vars))]
            advice = suggestion(name, known, "variables") if known else "It has none"
            raise UsageError(f"{source.name} has no variable `{name}`. {advice}{'.' * (not advice.endswith('?'))}")


def variables_needed(source: PlaybookSource) -> list[str]:
    """Returns the variables that the playbook uses, and neither defines nor sets."""
    checker = _Checker(source, source.playbook.vars, has_base=True, with_secrets=False)
    checker.text(None, "base_url", source.playbook.base_url, set())
    checker.steps(source.playbook.steps, set())
    return list(checker.missing)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)


class _Checker:
    def __init__(self, source: PlaybookSource, values: Mapping[str, Any], has_base: bool, with_secrets: bool) -> None:
        self._source, self._values, self._has_base, self._with_secrets = source, values, has_base, with_secrets
        self.flaws: list[FlawError] = []
        self.used: set[str] = set()
        self.missing: dict[str, None] = {}

    def steps(self, steps: Sequence[PlaybookStep], later: set[str]) -> None:
        """Checks the steps. `later` holds the variables that earlier steps set, and gains those that these set."""
        for step in steps:
            for name, value in step:
                if name not in _NEVER_FILLED and not (name == "items" and isinstance(value, str)):
                    self.text(step, name, value, later)
            if isinstance(step, NavigateStep | SignInStep | FetchStep):
                self._address(step)
            if isinstance(step, ForEachStep):
                self._items(step, later)
                inner = later | {step.var}
                self.steps(step.steps, inner)
                later |= inner - {step.var}
            if output := getattr(step, "output", None):
                later.add(output)

    def text(self, step: PlaybookStep | None, name: str, value: Any, later: set[str]) -> None:
        for text in _texts(value):
            self._secrets(step, name, text)
            for slot in slots_in(text):
                if not slot.is_secret:
                    self._slot(step, name, slot, later)

    def _slot(self, step: PlaybookStep | None, name: str, slot: Slot, later: set[str]) -> Any:
        if slot.name in later:
            return []
        self.used.add(slot.name)
        if slot.name not in self._values:
            self.missing[slot.name] = None
            close = suggestion(slot.name, [*self._values, *later], "")
            advice = (
                f"Define it under `vars`, give it with --var {slot.name}=…, or write {{{slot}}} for the text itself"
            )
            self._flaw(step, name, f"there is no variable `{slot.name}`. {close + ' ' if '?' in close else ''}{advice}")
            return []
        try:
            value = escapes.part(self._values[slot.name], *slot.keys)
        except ValueError as error:
            self._flaw(step, name, f"{slot} has no value: {error}")
            return []
        for text in _texts(value):
            self._secrets(step, name, text)
        return value

    def _items(self, step: ForEachStep, later: set[str]) -> None:
        slot = list_slot(step.items) if isinstance(step.items, str) else None
        if not isinstance(self._slot(step, "items", slot, later) if slot else step.items, list):
            self._flaw(step, "items", "`items` must be a list, such as [1, 2], or the name of a variable that is one")

    def _address(self, step: NavigateStep | SignInStep | FetchStep) -> None:
        first = next(iter(parse(step.url)), "")
        if isinstance(first, str) and not self._has_base and not has_scheme(first) and first[:1] in "/?#":
            self._flaw(step, "url", f"`{step.url}` is relative. Add `base_url` at the top, or give --base-url")

    def _secrets(self, step: PlaybookStep | None, name: str, text: str) -> None:
        for match in PLACEHOLDER.finditer(text) if self._with_secrets else ():
            try:
                reveal(match[0])
            except UsageError as error:
                self._flaw(step, name, str(error)[0].lower() + str(error)[1:].rstrip("."))

    def _flaw(self, step: PlaybookStep | None, name: str, message: str) -> None:
        self.flaws.append(FlawError(self._source.line_of(step, name), message))
