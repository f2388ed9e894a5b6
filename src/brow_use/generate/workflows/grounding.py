"""Follows a workflow's steps through the map, and turns each into statements."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from brow_use.extract.queries import find_screen
from brow_use.generate.code.chain import NAME, Chain, Param, Regex, StringTemplate, Value, in_frames
from brow_use.generate.code.printer import TypeScript
from brow_use.generate.inventory.login import is_login
from brow_use.generate.inventory.part import Part, is_field, landmarks
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.generate.page_objects.planner import route_steps
from brow_use.generate.page_objects.selectors import OUTCOMES
from brow_use.generate.workflows import lookup
from brow_use.generate.workflows.request import ParameterType, WorkflowStep
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import BrowUseError, RefusedError, UsageError

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_FIELD_ROLES = {
    "fill": ("textbox", "searchbox", "spinbutton", "combobox", "slider"),
    "select": ("combobox", "listbox"),
    "check": ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"),
}
_ERRORS = f"{OUTCOMES['ERROR'][1]}, {OUTCOMES['RED'][1]}"
_OUTCOMES = {
    "message": f":is({OUTCOMES['BOX'][1]}):not({_ERRORS}, :has({_ERRORS}), :has(h1, table))",
    "error": f":is({_ERRORS}, {OUTCOMES['ALERT'][1]}):not(:has(h1, table))",
}


class _Verbatim(TypeScript):
    """A TypeScript printer that keeps the names that the user gave the parameters."""

    def value(self, value: Value) -> str:
        return value.name if isinstance(value, Param) else super().value(value)


@dataclass
class ResolvedWorkflow:
    lines: list[str] = field(default_factory=list)
    """The lines of the function's body. An empty line separates two screens."""
    unverified: list[str] = field(default_factory=list)
    screens: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    options: dict[str, list[str]] = field(default_factory=dict)
    """The values that each `choice` parameter can have."""
    selectors: dict[str, str] = field(default_factory=dict)
    """The constants that the body uses, by their names."""


class WorkflowResolver:
    def __init__(self, plan: PageObjectPlan, parameters: dict[str, ParameterType]) -> None:
        self._plan, self._records, self._parameters = plan, Records(plan.app_map), parameters
        self._printer, self._done = _Verbatim(), ResolvedWorkflow()
        self._screen: Screen | None = None
        self._is_sure = True
        self._open_menus: list[str] = []

    def ground(self, steps: list[WorkflowStep]) -> ResolvedWorkflow:
        for number, step in enumerate(steps, 1):
            try:
                self._step(step, number)
            except BrowUseError as error:
                raise type(error)(f"Step {number}: {error} Nothing was written.") from None
        while self._done.lines and not self._done.lines[-1]:
            self._done.lines.pop()
        return self._done

    def _step(self, step: WorkflowStep, number: int) -> None:
        if step.action == "goto":
            return self._goto(find_screen(self._plan.app_map, step.target or step.screen or ""), step.value)
        if not step.target.strip() and step.row is None:
            return self._without_target(step, number)
        if step.action == "expect" and step.target in _OUTCOMES and self._screen:
            return self._expect_outcome(step, number)
        screen = self._screen_for(step, number)
        if step.action == "select" and (choices := lookup.choices_of(step, screen, self._plan)):
            return self._choose(step, number, screen, choices)
        part, control = lookup.only_match(step, screen, self._plan)
        name: Value | None = None if step.row is None else self._value(step.row)
        if part.sample is None and name is not None:
            raise UsageError(f"{lookup.describe(control)} is in no row. Leave out `row`.")
        if part.sample is not None and name is None:
            if part.kind != "family":
                raise UsageError(f"Each row has {lookup.describe(control)}. Say which with `row`, such as {{name}}.")
            name = control.name
        self._open_menu(control, screen, name)
        chain = self._inlined(part.chain, screen).given(name or "")
        if step.action == "expect":
            check = (
                "toBeVisible()"
                if step.value is None
                else f"{'toHaveValue' if is_field(control) else 'toContainText'}({self._code(step.value)})"
            )
            return self._done.lines.append(f"await expect({self._printer.value(chain)}).{check};")
        if step.action in ("click", "press"):
            return self._press(step, number, screen, control, chain)
        self._open_menus += [control.id] * (step.action == "hover")
        return self._enter(step, control, chain)

    def _without_target(self, step: WorkflowStep, number: int) -> None:
        if step.action not in ("expect", "press") or step.value is None or self._screen is None:
            raise UsageError("Give its `target`. Only `press` and `expect`, with a `value`, do without, after a goto.")
        if step.action == "press":
            self._unverified(number, f"what the key {step.value} does here")
            return self._done.lines.append(f"await page.keyboard.press({self._code(step.value)});")
        self._unverified(number, "this text here")
        return self._done.lines.append(f"await expect(page.getByText({self._code(step.value)}).first()).toBeVisible();")

    def _expect_outcome(self, step: WorkflowStep, number: int) -> None:
        if not step.value:
            raise UsageError(f"Give as `value` a part of the {step.target}'s text.")
        constant = step.target.upper()
        self._done.selectors[constant] = _OUTCOMES[step.target]
        self._unverified(number, f"this {step.target} here")
        found = Chain().then("locator", Param(constant)).then("filter", hasText=self._value(step.value), visible=True)
        self._done.lines.append(f"await expect({self._printer.value(found.then('first'))}).toBeVisible();")

    def _choose(self, step: WorkflowStep, number: int, screen: Screen, choices: list[lookup.Match]) -> None:
        """Ticks or clicks the one of several controls that has the value as its name."""
        value = self._option(step, [control.name for _, control in choices], lookup.describe(choices[0][1]))
        part, control = next((match for match in choices if match[1].name == value), choices[0])
        self._open_menu(control, screen, None)
        chain = self._inlined(part.chain, screen).given(control.name)
        if control.name not in chain.values():
            chain = in_frames(control.frame).then("getByRole", control.role, name=control.name, exact=True)
        chain = chain.mapped(lambda old: value if old == control.name else old)
        if control.role in ("radio", "checkbox"):
            return self._await(chain.then("check"))
        ends = {target.id for _, one in choices for target in self._records.targets(screen, one)}
        if isinstance(value, str) or len(ends) < 2:
            return self._press(WorkflowStep("click"), number, screen, control, chain)
        self._unverified(number, "one screen follow all of these choices")
        self._is_sure = False
        return self._await(chain.then("click"))

    def _option(self, step: WorkflowStep, options: Sequence[str], what: str) -> Value:
        if step.value is None:
            raise UsageError(f"Give the `value` for {what}.")
        value = self._value(step.value)
        if isinstance(value, str) and options and value not in options:
            raise UsageError(f"{what} had no option {value!r}. It had: {', '.join(options[:12])}.")
        if isinstance(value, Param) and self._parameters[value.name] == "choice" and options:
            earlier = self._done.options.get(value.name, options)
            self._done.options[value.name] = [text for text in dict.fromkeys(options) if text and text in earlier]
        return value

    def _screen_for(self, step: WorkflowStep, number: int) -> Screen:
        here, app_map = self._screen, self._plan.app_map
        said = find_screen(app_map, step.screen) if step.screen else None
        if said is None and (here is None or (not self._is_sure and not lookup.matches(step, self._parts(here)))):
            found = lookup.screens_with(step, self._plan)
            if not found:
                raise lookup.never_captured(step, here, self._plan)
            first = [
                screen
                for screen in found
                if here is None and (is_login(screen) or screen.id == app_map.start_screen_id)
            ]
            if len(found) > 1 and not first:
                raise UsageError(f"Say with `screen` where it takes place: {', '.join(s.id for s in found[:8])}.")
            said = (first or found)[0]
        if here is None:
            assert said
            self._goto(said, None)
        elif said and said.id != here.id:
            if self._is_sure:
                raise UsageError(
                    f"The steps before it lead to {here.id}, not to {said.id}. Add the steps that go there."
                )
            self._unverified(number, f"the step above lead to {said.name}")
            self._arrive(said)
        assert self._screen
        return self._screen

    def _goto(self, screen: Screen, value: str | None) -> None:
        planned = self._plan.of_screen(screen.id)
        assert planned.address
        steps = route_steps(planned, self._plan, self._records)
        wanted = [param for param in planned.address.samples if param != NAME or param in planned.address.text.parts]
        names = [param.name for param in wanted] + ["row"] * any(sample for _, sample in steps)
        given = [piece.strip() for piece in value.split(",", len(names) - 1)] if value else []
        if len(given) != len(names):
            needs = f"needs a `value` of {', '.join(f'{{{name}}}' for name in names)}" if names else "takes no `value`"
            raise UsageError(f"The URL of {screen.id}, {screen.url_pattern}, {needs}.")
        values = dict(zip(wanted, given, strict=False))
        parts: list[str | Param] = []
        for part in planned.address.text.parts:
            pieces = self._pieces(values[part]) if isinstance(part, Param) else [part]
            encode = part.encode if isinstance(part, Param) else ""
            parts += [Param(piece.name, encode) if isinstance(piece, Param) else piece for piece in pieces]
        self._break()
        self._await(Chain().then("goto", StringTemplate(tuple(parts))))
        for chain, sample in steps:
            owner = self._plan.classes[chain.owner] if chain.owner else planned
            self._await(self._inlined(chain, owner.screen, owner.parts).given(self._value(given[-1]) if sample else ""))
        self._arrive(screen)

    def _press(self, step: WorkflowStep, number: int, screen: Screen, control: Control, chain: Chain) -> None:
        key = step.value or "Enter"
        kin = [control] if step.action == "click" or key == "Enter" else []
        if kin and control.submits and (step.action == "press" or not is_field(control)):
            # Enter in a field and the form's first button do the same.
            form = [c for c in screen.controls if c.submits and (c.form, c.frame) == (control.form, control.frame)]
            default = next((c for c in form if not is_field(c)), None)
            if step.action == "press" or control is default:
                kin += [c for c in form if c is default or c.role in ("textbox", "searchbox")]
        targets = next(filter(None, (self._records.targets(screen, one) for one in kin)), [])
        targets = targets or next((p.targets for p in self._parts(screen) if control in p.controls and kin), [])
        opens_menu = any(control.id in other.via for other in screen.controls)
        is_seen = len(targets) == 1 or (not targets and (opens_menu or any(one.stays for one in kin)))
        if not is_seen and not (step.action == "click" and is_field(control)):
            self._unverified(
                number,
                f"where {lookup.describe(control)} leads" if targets else f"what {lookup.describe(control)} does",
            )
        use = chain.then("click") if step.action == "click" else chain.then("press", self._value(key))
        if control.new_tab:
            self._done.lines.append(f"const popup{number} = page.waitForEvent('popup');")
            self._await(use)
            self._done.lines.append(f"page = await popup{number};")
        else:
            self._await(use)
        self._open_menus = [*control.via, control.id] if opens_menu else []
        self._is_sure = self._is_sure and (is_seen or (is_field(control) and step.action == "click"))
        if len(targets) == 1 and targets[0].id != screen.id:
            self._wait_for(targets[0], screen)
            self._arrive(targets[0])
            self._break()

    def _enter(self, step: WorkflowStep, control: Control, chain: Chain) -> None:
        action, what = step.action, lookup.describe(control)
        is_select = control.input_type.startswith("select")
        fits = (
            control.input_type == "file"
            if action == "upload"
            else control.role in _FIELD_ROLES.get(action, (control.role,))
        )
        if not fits or (action == "fill" and is_select):
            use = (
                "select"
                if is_select
                else next((a for a, roles in _FIELD_ROLES.items() if control.role in roles), "click")
            )
            raise UsageError(f"{what} cannot take `{action}`. Use `{use}`.")
        if action == "hover":
            return self._await(chain.then("hover"))
        if action == "check":
            return self._await(chain.then("setChecked", self._flag(step.value)))
        if step.value is None:
            raise UsageError(f"Give the `value` for {what}.")
        value = self._option(step, control.options, what) if action == "select" else self._value(step.value)
        if "password" in control.states and not isinstance(value, Param):
            raise RefusedError(f"{what} takes a password, which must be a parameter: give a value like {{password}}.")
        if action == "select" and not is_select:
            self._await(chain.then("click"))
            return self._await(Chain().then("getByRole", "option", name=value, exact=True).then("click"))
        return self._await(chain.then({"select": "selectOption", "upload": "setInputFiles"}.get(action, action), value))

    def _open_menu(self, control: Control, screen: Screen, name: Value | None) -> None:
        by_id = {c.id: (part, c) for part in self._parts(screen) if part.is_control for c in part.controls}
        hovers = [*(by_id[shown][1].via_hover for shown in control.via[1:] if shown in by_id), control.via_hover]
        for opener, is_hover in zip(control.via, hovers, strict=False):
            if opener not in by_id:
                raise UsageError(f"{lookup.describe(control)} is in a menu whose button has no lasting locator.")
            if opener not in self._open_menus:
                part, used = by_id[opener]
                chain = self._inlined(part.chain, screen).given(name if part.kind == "in-row" and name else used.name)
                self._await(chain.then("hover" if is_hover else "click"))
                self._open_menus.append(opener)

    def _wait_for(self, target: Screen, source: Screen) -> None:
        """Adds a wait for something that the target screen has and the source screen does not."""
        heading, before = self._plan.of_screen(target.id).heading, {part.key for part in self._parts(source)}
        new = [
            p
            for p in landmarks(self._parts(target))
            if p.key not in before and not (p.is_fragile or p.control.volatile)
        ]
        if heading and heading != source.heading:
            sign = Chain().then("getByRole", "heading", name=heading, exact=True, level=1)
        elif new:
            sign = self._inlined(new[0].chain, target)
        elif target.url_pattern != source.url_pattern:
            return self._await(Chain().then("waitForURL", _url_regex(target.url_pattern)))
        elif gone := [p for p in self._parts(source) if p.kind == "root"]:
            return self._done.lines.append(f"await expect({self._printer.value(gone[0].chain)}).toBeHidden();")
        else:
            return None
        return self._await(sign.then("waitFor"))

    def _arrive(self, screen: Screen) -> None:
        self._screen, self._is_sure, self._open_menus = screen, True, []
        self._done.screens += [screen.name] * (self._done.screens[-1:] != [screen.name])

    def _parts(self, screen: Screen) -> list[Part]:
        return self._plan.parts[screen.id]

    def _inlined(self, chain: Chain, screen: Screen, parts: list[Part] | None = None) -> Chain:
        """Inlines the row or dialog that a chain starts from, since a workflow uses no page object."""
        if chain.start is None:
            return chain
        first = next(part for part in parts or self._parts(screen) if part.key == chain.start.method)
        return Chain((*self._inlined(first.chain, screen, parts).calls, *chain.calls))

    def _pieces(self, text: str) -> list[str | Param]:
        if "{secret:" in text:
            raise RefusedError("A secret cannot stand in generated code. Make it a parameter.")
        pieces = _PLACEHOLDER.split(text)
        if unknown := [name for name in pieces[1::2] if name not in self._parameters]:
            raise UsageError(
                f"{{{unknown[0]}}} is not a parameter. There are: {', '.join(self._parameters) or 'none'}."
            )
        self._done.used.update(pieces[1::2])
        return [Param(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]

    def _value(self, text: str) -> Value:
        match self._pieces(text):
            case [Param(name) as param] if self._parameters[name] in ("string", "choice"):
                return param
            case pieces if any(isinstance(piece, Param) for piece in pieces):
                return StringTemplate(tuple(pieces))
        return text

    def _flag(self, text: str | None) -> Value:
        match self._pieces(text or "true"):
            case [Param(name) as param] if self._parameters[name] == "boolean":
                return param
            case ["true" | "false" as word]:
                return word == "true"
        raise UsageError("The value of `check` is true, false or a boolean parameter.")

    def _code(self, text: str) -> str:
        return self._printer.value(self._value(text))

    def _await(self, chain: Chain) -> None:
        self._done.lines.append(self._printer.statement("await ", chain, 2))

    def _break(self) -> None:
        self._done.lines += [""] * bool(self._done.lines and self._done.lines[-1])

    def _unverified(self, number: int, what: str) -> None:
        self._done.unverified.append(f"step {number}: no run saw {what}")
        self._done.lines.append(f"// Unverified: no run saw {self._printer.comment(what)}.")


def _url_regex(pattern: str) -> Regex:
    path = re.sub(r"[\\^$.*+?()[\]|/]", r"\\\g<0>", pattern.partition("?")[0].rstrip("/"))
    path = re.sub(r"\{\w+\}", r"[^\\/]+", re.sub(r"\{\w+\\\*\}", ".+", path))
    return Regex(rf"^https?:\/\/[^\/]+{path}\/?(?:[?#]|$)")
