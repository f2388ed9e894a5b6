"""Turns the action log into a playbook: the essential steps, durable selectors, and variables for what was typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, quote_plus

from brow_use.drive.action_log import ACTIONS_KEPT, LoggedAction
from brow_use.generate.code.words import first_free
from brow_use.locators.traits import traits_of
from brow_use.model.address import local_part, origin_of
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.errors import UsageError
from brow_use.playbook import model
from brow_use.playbook.essentials import essentials, opens_hidden_url
from brow_use.playbook.expectation import Expectation, path_of
from brow_use.playbook.generalizing import expectation_of
from brow_use.playbook.model import Playbook, PlaybookStep
from brow_use.playbook.selectors import selector_of
from brow_use.playbook.template import literal, slots_in
from brow_use.policy.credentials import is_password_name, secret_field_name
from brow_use.policy.lexicon import words_of
from brow_use.policy.masking import MASK
from brow_use.policy.purpose import means_search
from brow_use.policy.session_urls import without_session
from brow_use.workspace.secrets import PLACEHOLDER

# Each hidden value of a URL or a body is named after its parameter, so that two do not become one secret.
_MASKED = re.compile(r'(([\w-]{1,60})(?:=|"\s*:\s*"))?' + re.escape(MASK))


@dataclass
class Recording:
    playbook: Playbook
    remarks: list[str] = field(default_factory=list)
    """Warnings for the person who reads the playbook."""


def record(log: Sequence[LoggedAction], app: App | None, name: str, description: str = "") -> Recording:
    kept = essentials(log, app)
    if not kept:
        raise UsageError("The action log has nothing to repeat. Carry out the steps first, or give `content`.")
    remarks = []
    if len(log) == ACTIONS_KEPT:
        remarks.append(f"The log keeps the last {ACTIONS_KEPT:,} actions. Check that no first steps are missing.")
    urls = {entry.action.url for entry in kept}
    for entry in log:
        if opens_hidden_url(entry) and entry.action.url not in urls:
            remarks.append(f"{path_of(entry.action.url)} was left out, since its URL held a token. Check that.")
    return playbook_of(kept, name, description, remarks)


def playbook_of(kept: Sequence[LoggedAction], name: str, description: str, remarks: Sequence[str] = ()) -> Recording:
    """Makes a step of each action."""
    addresses = (url for entry in kept for url in (entry.action.url, str(entry.arguments.get("url", "")), entry.url))
    writer = _PlaybookWriter(next(filter(None, map(origin_of, addresses)), ""))
    steps = [step for before, entry in zip([None, *kept], kept, strict=False) for step in writer.steps(entry, before)]
    playbook = Playbook(name=name, description=description, base_url=writer.base or None, vars=writer.vars, steps=steps)
    return Recording(playbook, list(dict.fromkeys([*remarks, *writer.remarks])))


class _PlaybookWriter:
    def __init__(self, base: str) -> None:
        self.base = base
        self.vars: dict[str, Any] = {}
        self.remarks: list[str] = []
        self._tabs: list[int] = []
        self._taken: set[str] = set()
        self._slugs: list[str] = []
        self._draft: str | None = None

    def steps(self, entry: LoggedAction, before: LoggedAction | None) -> list[PlaybookStep]:
        steps: list[PlaybookStep] = []
        if before and entry.tab != before.tab:
            is_first, is_opened = entry.tab == self._tabs[0], entry.url_before.startswith("http")
            steps.append(model.SwitchTabStep(to="first" if is_first else "newest" if is_opened else "new"))
        self._tabs.append(entry.tab)
        step = self._step(entry)
        if isinstance(step, model.ActingStep) and not isinstance(step, model.ExtractStep):
            step.then = self._expectation(entry, step)
        return [*steps, step]

    def _expectation(self, entry: LoggedAction, step: model.ActingStep) -> Expectation | None:
        control = entry.action.control
        if control and control.url and slots_in(getattr(step, "selector", None) or ""):
            # A variable chooses the link, so what its URL adds to the page's belongs to the record.
            known = path_of(entry.url_before).split("/")
            self._slugs += [part for part in path_of(control.url).split("/") if part not in known]
        then = expectation_of(entry, [*map(str, self.vars.values()), *self._slugs])
        if then and _saves_draft(entry):
            self._draft, then = path_of(entry.url), Expectation(ignore=then.ignore)
        elif then and then.said and path_of(entry.url_before) == self._draft:
            then.sent = []  # With no draft yet, it goes to another URL. The app's message confirms it.
        if then and then.ignore and not entry.is_entry and entry.action.kind not in ("navigate", "sign_in"):
            self.remarks.append(
                f'A step met "{then.ignore[0]}" when it was recorded, so replay ignores that. Check it.'
            )
        return None if then == Expectation() else then

    def _step(self, entry: LoggedAction) -> PlaybookStep:
        action, value, more = (
            entry.action,
            entry.action.value or "",
            {k: v for k, v in entry.arguments.items() if v or k in "xy"},
        )
        on = self._element(entry)
        match action.kind:
            case "navigate":
                return model.NavigateStep(url=self._address(action.url) if action.url else value)
            case "sign_in":
                return model.SignInStep(url=self._address(action.url), username=self._variable("username", value))
            case "click":
                how = value.split("+")
                button = next((word for word in how if word in ("right", "middle")), "left")
                modifiers = [word for word in how if word[:1].isupper()]
                return model.ClickStep.model_validate(
                    on | {"button": button, "double": "double" in how, "modifiers": modifiers} | more
                )
            case "type":
                return model.FillStep(**on, value=self._typed(action.control, value), submit=action.submit)
            case "select":
                return model.SelectStep(**on, value=[self._typed(action.control, v) for v in value.split("\n")])
            case "check":
                return model.CheckStep(**on, checked=value == "true")
            case "press_key":
                return model.KeyStep.model_validate(on | {"key": value} | more)
            case "hover":
                return model.HoverStep(**on)
            case "scroll":
                return model.ScrollStep.model_validate(on | {"direction": action.value} | more)
            case "drag":
                dx, dy = map(float, (value or "0,0").split(","))
                return model.DragStep(**on, to=action.onto and self._selector(action.onto), dx=dx, dy=dy)
            case "upload":
                return model.UploadStep(**on, paths=[self._variable("file", path) for path in value.split("\n")])
            case "wait_for":
                state, _, selector = value.partition(" ")
                fields = {"selector": literal(selector) or None, "state": state or "visible", "url": action.url or None}
                return model.WaitStep.model_validate(fields)
            case "handle_dialog":
                text = value.partition(" ")[2]
                return model.DialogStep(accept=value != "dismiss", text=self._typed(None, text) if text else None)
            case "evaluate":
                if MASK in value:
                    self.remarks.append(f"A script held a secret, which is now {MASK}. Have it read a variable.")
                return model.EvaluateStep(**on, script=value)
            case "extract":
                given = more.pop("selector", None)
                return model.ExtractStep.model_validate(({"selector": literal(str(given))} if given else on) | more)
            case "fetch":
                return self._fetch(value, more)

    def _fetch(self, how: str, more: dict[str, Any]) -> PlaybookStep:
        headers = {name: self._unmasked(name, literal(text)) for name, text in more.get("headers", {}).items()}
        return model.FetchStep(
            url=self._address(more["url"]),
            method=how.split()[0],
            headers=headers,
            body=self._unmasked("body", literal(more["body"])) if "body" in more else None,
            auth="none" if "without" in how else None,
            output=self._free(re.sub(r"\W+", "_", _last_word(more["url"]))),
            expect_status=[more["status"]] if more["status"] >= 400 else [],
        )

    def _element(self, entry: LoggedAction) -> dict[str, Any]:
        control = entry.action.control
        if control is None or entry.action.kind in ("navigate", "sign_in"):
            return {}
        traits = entry.traits or traits_of(control)
        worded = {"name": self._worded(traits.name), "row": self._worded(traits.row)}
        return {"selector": self._selector(control), "was": traits.model_copy(update=worded)}

    def _selector(self, control: Control) -> str:
        selector = selector_of(control, self._worded)
        if selector is None or "nth=" in selector.rpartition(">>")[2]:
            self.remarks.append(f"{control} is found by little more than its position. Check its selector.")
        return selector or f"role={control.role}"

    def _worded(self, text: str) -> str:
        """Returns the variable that holds this text, if any, so that a step picks the record that was searched for."""
        return next((f"{{{name}}}" for name, value in self.vars.items() if text and value == text), literal(text))

    def _typed(self, control: Control | None, value: str) -> str:
        called = (control.label or control.name or control.field_name or control.placeholder) if control else ""
        if MASK in value:
            return self._unmasked(_secret_name(control), literal(value))
        if PLACEHOLDER.search(value) or not value:
            return literal(value)
        is_search = control is not None and (control.role == "searchbox" or means_search(called))
        return self._variable("query" if is_search else "_".join(words_of(called)[:3]), value)

    def _unmasked(self, name: str, text: str) -> str:
        if MASK not in text:
            return text

        def placeholder(found: re.Match[str]) -> str:
            secret = re.sub(r"\W+", "_", "_".join(words_of(found[2] or name)), flags=re.ASCII).strip("_").upper()
            secret = secret or "KEY"
            self.remarks.append(f"A hidden value is now {{secret:{secret}}}: set BROW_USE_SECRET_{secret} to replay.")
            return f"{found[1] or ''}{{secret:{secret}}}"

        return _MASKED.sub(placeholder, text)

    def _variable(self, stem: str, value: str) -> str:
        stem = stem if re.fullmatch(r"[^\W\d]\w*", stem) else "value"
        name = stem if self.vars.get(stem) == value else self._free(stem)
        self.vars[name] = value
        return f"{{{name}}}"

    def _free(self, stem: str) -> str:
        name = first_free([stem], self._taken, "_")
        self._taken.add(name)
        return name

    def _address(self, url: str) -> str:
        text = literal(without_session(local_part(url) if origin_of(url) == self.base else url))
        text = self._unmasked("token", text)
        for name, value in self.vars.items():
            for written in {quote(value, safe=""), quote_plus(value)}:
                text = re.sub(rf"(?<==){re.escape(written)}(?=&|#|$)", f"{{{name}}}", text)
        return text


def _saves_draft(entry: LoggedAction) -> bool:
    """Tells whether the page saved what was typed and took a new URL, which a quicker replay may not wait for.

    Its timer may run out during the typing, or as a menu is opened afterwards.
    """
    effects, action, control = entry.effects, entry.action, entry.action.control
    opens_menu = control is not None and control.popup and "collapsed" in control.states and not control.submits
    if effects is None or not (action.kind == "type" or opens_menu) or action.submit or not effects.may_write:
        return False
    return path_of(entry.url) != path_of(entry.url_before) and not any(request.is_page for request in effects.requests)


def _secret_name(control: Control | None) -> str:
    """Names the secret that was typed into a field. Only a password of the user's is PASSWORD."""
    if control is None:
        return "password"
    names = [name for name in (control.field_name, control.label, control.name, control.placeholder) if name]
    own = secret_field_name(names, MASK)
    if is_password_name(own or "") or (own is None and "password" in control.states):
        return "password"
    return "_".join(words_of(own or next(iter(names), "key"))[-4:])


def _last_word(url: str) -> str:
    words = re.findall(r"(?<=/)[A-Za-z][\w-]*", local_part(url).partition("?")[0])
    return words[-1] if words else "answer"
