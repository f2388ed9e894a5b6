"""What may be done when. The same rules judge a control before it is used, and each request on the wire."""

import re
from enum import Enum, auto

from brow_use.aria.quoting import quoted
from brow_use.model.address import local_part
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.errors import RefusedError
from brow_use.model.run import Command
from brow_use.policy.addresses import judge_address
from brow_use.policy.authentication import is_sign_in, is_token_refresh
from brow_use.policy.meaning import judge_control
from brow_use.policy.patterns import matches
from brow_use.policy.requests import Outgoing, judge_request
from brow_use.policy.verdict import Effect, Verdict


class Stance(Enum):
    READ_ONLY = auto()
    NO_DESTROYING = auto()
    ASK_FIRST = auto()
    ANYTHING = auto()


STANCES: dict[Command | None, Stance] = {
    "explore": Stance.READ_ONLY,
    "run-instruction": Stance.NO_DESTROYING,
    "explore-guided": Stance.ASK_FIRST,
    "replay": Stance.ASK_FIRST,
    None: Stance.ASK_FIRST,
}

_REMEDIES = {
    Stance.READ_ONLY: "Exploring changes nothing. To do this, end the run with record_run first.",
    Stance.NO_DESTROYING: "An instruction never destroys anything. Tell the user.",
}


class Rules:
    def __init__(self, stance: Stance, app: App | None) -> None:
        self.stance = stance
        self.app = app
        self.signing_in = 0
        """How many tabs are at a login form just now."""
        self._permitted: str | None = None
        self._licensed = False
        """A permitted action is under way: what it asks of the server goes through."""
        self._unconfirmed = False
        """It has sent nothing yet, so the app may be asking "Are you sure?"."""

    def permit(self, key: str) -> None:
        """Lets one destructive action through: on the control with this key, or a request like this pattern."""
        if self.stance in _REMEDIES:
            raise RefusedError(f"Nothing can be permitted during this run. {_REMEDIES[self.stance]}")
        self._permitted = key

    def begin_action(self, *, may_confirm: bool = False) -> None:
        """A permit covers its action, and the answer to the app's "Are you sure?" if that comes next."""
        self._licensed = self._licensed and self._unconfirmed and may_confirm
        self._unconfirmed = False

    def check_control(self, control: Control, page_url: str, *, is_live: bool = False) -> None:
        """Before a click, or a key that stands for one."""
        if self.stance is Stance.READ_ONLY:
            # A wizard's Next may be a POST that the user has allowed, so a form as such is left to the wire.
            verdict = judge_control(control.model_copy(update={"submits": ""}), page_url)
            if is_live and not verdict.effect and not only_shows(control):
                verdict = Verdict(Effect.WRITE, "could change something over the page's WebSocket")
            if control.url.startswith("http") and not control.scripted and (reason := self.out_of_bounds(control.url)):
                verdict = Verdict(Effect.WRITE, reason)
        else:
            verdict = judge_control(control, page_url)
        self._check(verdict, describe(control), key_of(control))

    def check_entry(self, control: Control, *, is_live: bool) -> None:
        """Before typing or choosing."""
        if is_live and self.stance is Stance.READ_ONLY and not self.signing_in and control.role != "searchbox":
            self._check(Verdict(Effect.WRITE, "could be saved over the page's WebSocket"), describe(control), "")

    def check_address(self, url: str) -> None:
        reason = self.out_of_bounds(url)
        self._check(Verdict(Effect.WRITE, reason) if reason else judge_address(url), url, url)

    def check_confirm(self, question: str) -> None:
        """Before a yes to the browser's own confirm dialog."""
        verdict = judge_control(Control(id="", role="button", name=question[:300]))
        if self.stance is Stance.READ_ONLY:
            verdict = Verdict(Effect.WRITE, "confirms something")
        self._check(verdict, f"a yes to {quoted(question, 80)}", "dialog")

    def check_request(self, request: Outgoing) -> None:
        """For a request of our own, which does not pass the browser's wire."""
        if reason := self.judge(request):
            remedy = self.remedy(f"{request.method} {request.url}")
            raise RefusedError(f"Refused: {request.method} {request.url}, because it {reason}. {remedy}")

    def judge(self, request: Outgoing) -> str | None:
        """The reason to block a request, if there is one."""
        if self.stance is Stance.ANYTHING:
            return None
        verdict = judge_request(request)
        if self._licensed and request.method != "GET" and verdict.effect and request.resource_type != "ping":
            self._unconfirmed = False
        if not self._forbids(verdict) or self._is_allowed(request):
            return None
        if self._permitted and self._permits(request):
            self._permitted = None
            return None
        return verdict.reason or "could write"

    def out_of_bounds(self, url: str) -> str | None:
        """Why an exploration does not go to this address, if it does not."""
        if self.stance is not Stance.READ_ONLY or self.app is None or self.signing_in or not url.startswith("http"):
            return None
        if not self.app.trusts(url):
            return "leads out of the app"
        return next((f"matches the excluded {p}" for p in self.app.exclude if matches(p, url)), None)

    def remedy(self, key: str) -> str:
        return _REMEDIES.get(self.stance) or f'If the user wants this, call permit(target="{key}"), then try again.'

    def _check(self, verdict: Verdict, what: str, key: str) -> None:
        if self.stance is Stance.ASK_FIRST and self._permitted in (
            key,
            f"GET {key}",
            is_request(key) and local_part(key),
        ):
            self._permitted, self._licensed, self._unconfirmed = None, True, True
        elif self._forbids(verdict) and not self.signing_in:
            raise RefusedError(f"Refused: {what}, because it {verdict.reason}. {self.remedy(key)}")

    def _forbids(self, verdict: Verdict) -> bool:
        if self.stance is Stance.ANYTHING or self._licensed:
            return False
        return verdict.effect >= (Effect.WRITE if self.stance is Stance.READ_ONLY else Effect.DESTROY)

    def _is_allowed(self, request: Outgoing) -> bool:
        if is_token_refresh(request) or is_sign_in(request):
            return True
        if self.signing_in and request.method == "POST" and self._carries_credentials(request):
            return True
        if self.app is None or self.stance is not Stance.READ_ONLY:
            return False
        if self.app.trusts(request.url) and not self.app.owns(request.url):
            return judge_request(request).effect < Effect.DESTROY and not judge_address(request.url).effect
        return any(matches(pattern, request.url, request.method) for pattern in self.app.allow_requests)

    def _carries_credentials(self, request: Outgoing) -> bool:
        """A login form may post anywhere, and its script may hash the password. Other tabs may be at work meanwhile."""
        said = f"{request.body or ''} {request.headers.get('authorization', '')}".lower()
        username = (self.app.username or "" if self.app else "").lower().partition("@")[0]
        return (
            request.resource_type == "document"
            or "pass" in said
            or "basic " in said
            or bool(username and username in said)
        )

    def _permits(self, request: Outgoing) -> bool:
        method, _, address = (self._permitted or "").rpartition(" ")
        is_alike = request.url == address or local_part(request.url) == address
        return is_alike and method.upper() in ("", request.method)


def is_request(target: str) -> bool:
    """Whether a permit's target is an address, with or without its method, and no element."""
    return bool(re.fullmatch(r"([A-Za-z]+ )?(https?://|/(?!/))\S*", target))


def only_shows(control: Control) -> bool:
    """Whether the markup promises that the control navigates or discloses, and does nothing else."""
    is_link = control.role == "link" and not control.scripted
    return is_link or control.role == "tab" or control.popup or "collapsed" in control.states


def key_of(control: Control) -> str:
    return control.ref or f"role={control.role}[name={quoted(control.name)}]"


def describe(control: Control) -> str:
    """`@e12 (button "Save")`, safe to show."""
    role = "clickable" if control.role == "generic" else control.role
    called = control.name or control.label or control.hint
    text = f"{role} {quoted(called, 80)}" if called else role
    return f"{control.ref} ({text})" if control.ref else text
