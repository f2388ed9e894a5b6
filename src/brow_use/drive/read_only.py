"""The requests that a read-only run lets through although `judge_request` does not find them harmless."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from brow_use.model.app import App
from brow_use.model.step import Blocked
from brow_use.policy.allowances import is_allowed
from brow_use.policy.authentication import (
    carries_password,
    holds_value,
    is_sign_in,
    is_sign_up,
    is_single_sign_on,
    is_step_of_signing_in,
    is_token_refresh,
)
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.requests import UNPROVEN, as_if_viewing, judge_request, likeness_of
from brow_use.policy.verdict import Verdict


@dataclass(eq=False)
class _SignIn:
    username: str
    password: str
    code: str = ""
    is_sent: bool = False
    has_arrived: bool = False
    """Whether a request has taken the password to the app, so that the refusal of others is no failure."""
    refusals: list[Blocked] = field(default_factory=list)


class Exemptions:
    def __init__(self) -> None:
        self._reads: set[tuple[object, ...]] = set()
        self._sign_ins: list[_SignIn] = []

    @property
    def is_signing_in(self) -> bool:
        return bool(self._sign_ins)

    @contextmanager
    def signing_in(self, username: str, password: str) -> Iterator[list[Blocked]]:
        """Exempts the login's requests while a tab fills in and sends a login form. Other tabs may go on working.

        Yields the list of the requests that are refused for holding the password, unless another got it through.
        """
        self._sign_ins.append(under_way := _SignIn(username.lower().partition("@")[0], password))
        try:
            yield under_way.refusals
        finally:
            self._sign_ins.remove(under_way)

    def expect_code(self, code: str) -> None:
        """Exempts the request that sends this one-time code, or else the form that holds its digits."""
        for sign_in in self._sign_ins:
            sign_in.code, sign_in.is_sent = code, False

    def misuse_of_password(self, request: Outgoing, app: App | None) -> Blocked | None:
        """Returns why a request must not carry the password of a sign-in under way, whatever the run may do."""
        for sign_in in self._sign_ins:
            if sign_in.password and holds_value(request, sign_in.password):
                is_foreign = app is not None and not (app.trusts(request.url) or _calls_the_apps_api(request, app))
                if is_foreign or (request.trigger.at_login and is_sign_up(request)):
                    reason = "would take the password out of the app" if is_foreign else "would sign up"
                    refusal = Blocked(
                        method=request.method, url=request.url, reason=reason, is_out_of_bounds=is_foreign
                    )
                    sign_in.refusals += [] if sign_in.has_arrived else [refusal]
                    return refusal
                sign_in.has_arrived = True
                sign_in.refusals.clear()
        return None

    def note_read(self, request: Outgoing) -> None:
        if request.method == "POST":
            self._reads.add(likeness_of(request))

    def cover(self, request: Outgoing, verdict: Verdict, app: App | None) -> bool:
        if self._sends_the_login(request) or is_token_refresh(request) or is_single_sign_on(request):
            return True
        if is_sign_in(request) or (app and self._is_providers_own(request, app)):
            return True
        # A button may load a list again that the page loaded by itself before.
        if verdict == UNPROVEN and likeness_of(request) in self._reads:
            return not judge_request(as_if_viewing(request)).effect
        return app is not None and is_allowed(request, app.allow_requests)

    def _sends_the_login(self, request: Outgoing) -> bool:
        """Whether the request is the login. A form may post anywhere, hash the password or send the name ahead."""
        if any(sign_in.code and holds_value(request, sign_in.code) for sign_in in self._sign_ins):
            return request.trigger.at_login
        if not self._sign_ins or not is_step_of_signing_in(request):
            return False
        if request.method == "GET":
            return request.resource_type == "document"
        for sign_in in self._sign_ins if request.trigger.at_login else ():
            if carries_password(request, sign_in.password):
                sign_in.is_sent = True
                return True
            has_name = sign_in.username in (request.body or "").lower()
            if not sign_in.is_sent and (request.resource_type == "document" or has_name):
                return True
        return False

    def _is_providers_own(self, request: Outgoing, app: App) -> bool:
        """Whether a login provider's page sent the request to its own server. The app's pages get no such trust."""
        is_there = all(app.trusts(url) and not app.owns(url) for url in (request.url, request.trigger.page_url))
        return is_there and (request.is_drawing or request.trigger.at_login) and is_step_of_signing_in(request)


def _calls_the_apps_api(request: Outgoing, app: App) -> bool:
    """Whether a script of the app's own page calls its server on another port, or a login API anywhere."""
    if request.resource_type not in ("fetch", "xhr") or not app.owns(request.trigger.page_url):
        return False
    return urlsplit(request.url).hostname == urlsplit(request.trigger.page_url).hostname or is_sign_in(request)
