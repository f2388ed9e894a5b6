"""The access rules of a run. They judge each control before it is used, and each request before it is sent."""

import re
from enum import Enum, auto
from urllib.parse import urlsplit

from brow_use.aria.quoting import quoted
from brow_use.drive.read_only import Exemptions
from brow_use.model.address import local_part
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.errors import RefusedError
from brow_use.model.run import Command
from brow_use.model.step import Blocked
from brow_use.policy.addresses import judge_address, routes_of
from brow_use.policy.allowances import allows_link, is_allowed, narrowest_patterns, operation_label
from brow_use.policy.choices import judge_choice
from brow_use.policy.meaning import judge_control
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.ownership import Licence, is_loopback
from brow_use.policy.patterns import matches
from brow_use.policy.requests import judge_request
from brow_use.policy.triggers import is_usable_when_live
from brow_use.policy.verdict import HARMLESS, Effect, Verdict


class AccessLevel(Enum):
    READ_ONLY = auto()
    NO_DESTROYING = auto()
    ASK_FIRST = auto()
    ANYTHING = auto()


ACCESS_LEVELS: dict[Command | None, AccessLevel] = {
    "explore": AccessLevel.READ_ONLY,
    "run-instruction": AccessLevel.NO_DESTROYING,
    "explore-guided": AccessLevel.ASK_FIRST,
    "replay": AccessLevel.ASK_FIRST,
    None: AccessLevel.ASK_FIRST,
}

_REMEDIES = {
    AccessLevel.READ_ONLY: "Exploring changes nothing. To do this, end the run with record_run first.",
    AccessLevel.NO_DESTROYING: "An instruction never destroys anything. Tell the user.",
}
_SCRIPTED_WRITE = Verdict(Effect.DESTROY, "is a write that no control stands for, and so could delete")


class Rules:
    def __init__(self, access: AccessLevel, app: App | None) -> None:
        self.access = access
        self.app = app
        self.exemptions = Exemptions()
        self.licence: Licence | None = None
        """What a sandbox pass may write for the moment, in a run that is otherwise read-only."""
        self.sandbox_host: str | None = None
        """If it is set, a run that may do anything writes only to this host, to those below it and to this machine."""
        self._permitted: str | None = None
        self._licensed = False
        """A permitted action is under way: what it asks of the server goes through."""
        self._unconfirmed = False
        """It has sent nothing yet, so the app may be asking "Are you sure?"."""

    @property
    def signing_in(self) -> bool:
        return self.exemptions.is_signing_in

    def permit(self, key: str) -> None:
        """Lets one destructive action through: on the control with this key, or a request like this pattern."""
        if self.access in _REMEDIES:
            raise RefusedError(f"Nothing can be permitted during this run. {_REMEDIES[self.access]}")
        self._permitted = key

    def begin_action(self, *, may_confirm: bool = False) -> None:
        """Ends the last action's permit, unless this action may answer the app's "Are you sure?"."""
        self._licensed = self._licensed and self._unconfirmed and may_confirm
        self._unconfirmed = False

    def check_control(self, control: Control, page_url: str, *, is_live: bool = False) -> None:
        """Refuses a click, or a key that stands for one, if the run may not use the control."""
        if self.access is AccessLevel.READ_ONLY:
            # A wizard's Next may be a POST that the user has allowed, so a form is left to the request guard.
            verdict = judge_control(control.model_copy(update={"submits": ""}), page_url)
            if verdict.effect is Effect.WRITE and self._allows(control.url):
                verdict = HARMLESS
            if is_live and not verdict.effect and not is_usable_when_live(control):
                verdict = Verdict(Effect.WRITE, "could change something over the page's WebSocket")
            if control.url.startswith("http") and not control.scripted and (reason := self.out_of_bounds(control.url)):
                verdict = Verdict(Effect.WRITE, reason)
        else:
            verdict = judge_control(control, page_url)
        self._check(verdict, describe(control), key_of(control))

    def check_choice(self, control: Control, choice: str) -> None:
        """Refuses an option that the run may not choose, or may not send with a form."""
        verdict = judge_choice(choice, f"{control.name or control.label} {control.field_name}")
        if verdict.effect:  # A permit for the list is not used up by a harmless choice.
            self._check(verdict, f"{quoted(choice, 80)} in {describe(control)}", key_of(control))

    def check_answer(self, control: Control, verdict: Verdict) -> None:
        """Refuses a button that says yes to a question, if the verdict on that question forbids it."""
        if verdict.effect:
            self._check(verdict, describe(control), key_of(control))

    def check_entry(self, control: Control, *, is_live: bool) -> None:
        """Refuses typing or choosing in a read-only run, if the page could save it over its WebSocket."""
        if is_live and self.access is AccessLevel.READ_ONLY and not self.signing_in and control.role != "searchbox":
            self._check(Verdict(Effect.WRITE, "could be saved over the page's WebSocket"), describe(control), "")

    def check_address(self, url: str, page_url: str = "", link: Control | None = None) -> None:
        """Refuses a URL that the run may not open. If `link` on the page has this URL, the link is judged."""
        verdict = judge_control(link, page_url) if link else judge_address(url)
        if verdict.effect is Effect.WRITE and self._allows(url):
            verdict = HARMLESS
        reason = self.out_of_bounds(url)
        self._check(Verdict(Effect.WRITE, reason) if reason else verdict, url, url)

    def check_confirm(self, question: str) -> None:
        """Refuses a yes to the browser's own confirm dialog, if the run may not do what it asks."""
        verdict = judge_control(Control(id="", role="button", name=question[:300]))
        if self.access is AccessLevel.READ_ONLY:
            verdict = Verdict(Effect.WRITE, "confirms something")
        self._check(verdict, f"a yes to {quoted(question, 80)}", "dialog")

    def check_request(self, request: Outgoing) -> None:
        """Refuses a request of our own, which the browser does not send, if the run may not make it."""
        if blocked := self.judge(request):
            remedy = self.remedy(f"{request.method} {request.url}")
            raise RefusedError(f"Refused: {request.method} {request.url}, because it {blocked.reason}. {remedy}")

    def judge(self, request: Outgoing) -> Blocked | None:
        """Returns why the request must be blocked, or None if it may be sent."""
        if misuse := self.exemptions.misuse_of_password(request, self.app):
            return misuse
        if self.access is AccessLevel.READ_ONLY:
            return self._judge_read_only(request)
        if self.access is AccessLevel.ANYTHING:
            if request.resource_type == "document" and self._writes_elsewhere(request):
                return Blocked(method=request.method, url=request.url, reason=f"writes outside {self.sandbox_host}")
            return None
        verdict = judge_request(request)
        if request.trigger.by_script and verdict.effect is Effect.WRITE and not self._is_known_to_read(request):
            verdict = _SCRIPTED_WRITE
        if self._licensed and request.method != "GET" and verdict.effect and request.resource_type != "ping":
            self._unconfirmed = False
        if not self._forbids(verdict):
            return None
        if self._permitted and self._permits(request):
            self._permitted = None
            return None
        return Blocked(method=request.method, url=request.url, reason=verdict.reason)

    def is_needless(self, request: Outgoing) -> bool:
        """Whether the request prefetches a page that the run may not open, or is a write outside the sandbox."""
        if self._writes_elsewhere(request):  # Most are a tracker's. A step that needed one fails by its `then`.
            return True
        is_ahead = any(name.endswith("purpose") and "prefetch" in value for name, value in request.headers.items())
        return is_ahead and self.access in _REMEDIES and not routes_of(request.url)[0].is_asset

    def out_of_bounds(self, url: str) -> str | None:
        """Returns why an exploration may not open this URL, or None if it may."""
        if (
            self.access is not AccessLevel.READ_ONLY
            or self.app is None
            or self.signing_in
            or not url.startswith("http")
        ):
            return None
        if not self.app.trusts(url):
            return "leads out of the app"
        return next((f"matches the excluded {p}" for p in self.app.exclude if matches(p, url)), None)

    def remedy(self, key: str, *, may_be_permitted: bool = True) -> str:
        if not may_be_permitted and self.access not in _REMEDIES:
            return "Use the page's own control instead."
        return _REMEDIES.get(self.access) or f'If the user wants this, call permit(target="{key}"), then try again.'

    def _check(self, verdict: Verdict, what: str, key: str) -> None:
        if self.access is AccessLevel.ASK_FIRST and self._permitted in (
            key,
            f"GET {key}",
            is_request(key) and local_part(key),
        ):
            self._permitted, self._licensed, self._unconfirmed = None, True, True
        elif self._forbids(verdict) and not self.signing_in:
            raise RefusedError(f"Refused: {what}, because it {verdict.reason}. {self.remedy(key)}")

    def _forbids(self, verdict: Verdict) -> bool:
        if self.access is AccessLevel.ANYTHING or self._licensed or (self.licence and self.licence.admits(verdict)):
            return False
        return verdict.effect >= (Effect.WRITE if self.access is AccessLevel.READ_ONLY else Effect.DESTROY)

    def _judge_read_only(self, request: Outgoing) -> Blocked | None:
        verdict = judge_request(request)
        if not verdict.effect:
            self.exemptions.note_read(request)
            return None
        if self.exemptions.cover(request, verdict, self.app):
            return None
        if self.licence and not self.out_of_bounds(request.url) and self.licence.covers(request, verdict):
            return None
        return Blocked(
            method=request.method,
            url=request.url,
            reason=verdict.reason,
            operation=operation_label(request),
            allow=narrowest_patterns(request),
        )

    def _writes_elsewhere(self, request: Outgoing) -> bool:
        host = urlsplit(request.url).hostname or ""
        if (
            not self.sandbox_host
            or self.signing_in
            or is_loopback(host)
            or f".{host}".endswith(f".{self.sandbox_host}")
        ):
            return False
        return bool(judge_request(request).effect)

    def _allows(self, url: str) -> bool:
        return self.app is not None and bool(url) and allows_link(url, self.app.allow_requests)

    def _is_known_to_read(self, request: Outgoing) -> bool:
        return self.app is not None and is_allowed(request, self.app.allow_requests)

    def _permits(self, request: Outgoing) -> bool:
        method, _, address = (self._permitted or "").rpartition(" ")
        is_alike = request.url == address or local_part(request.url) == address
        return is_alike and method.upper() in ("", request.method)


def is_request(target: str) -> bool:
    """Whether a permit's target is a URL, with or without its method, and no element."""
    return bool(re.fullmatch(r"([A-Za-z]+ )?(https?://|/(?!/))\S*", target))


def key_of(control: Control) -> str:
    return control.ref or f"role={control.role}[name={quoted(control.name)}]"


def describe(control: Control) -> str:
    """Names a control for a message, as in `@e12 (button "Save")`."""
    role = "clickable" if control.role == "generic" else control.role
    called = control.name or control.label or control.hint
    text = f"{role} {quoted(called, 80)}" if called else role
    return f"{control.ref} ({text})" if control.ref else text
