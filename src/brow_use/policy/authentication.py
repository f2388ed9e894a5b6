"""Recognises the requests that sign in or refresh a token, which are allowed even where nothing may write.

A path such as `/authorize` proves nothing. The request has to carry a credential, or come from a login form.
"""

import base64
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from brow_use.policy.addresses import is_record_id, routes_of
from brow_use.policy.credentials import is_password_name
from brow_use.policy.lexicon import Lexicon, squeezed, words_of
from brow_use.policy.operations import operations_of
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.payloads import data_of, texts_in
from brow_use.policy.purpose import means_sign_in
from brow_use.policy.requests import judge_request, method_of
from brow_use.policy.sign_in_words import says_sign_up
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SIGN_OUT

_AUTH_WORDS = Lexicon(en="token, auth, oauth, oauth2, session, sessions, jwt, oidc, connect, login")
_OTHER_ACCOUNT_WORK = Lexicon(
    en="register, registration, signup, sign up, join, reset, forgot, lostpassword, resetpass, recover, change,"
    "new password, password1, password2, confirm, confirmation, old password, current password, invite, impersonate,"
    "settings, config, enroll"
)
_SIGN_IN_ENDPOINT = re.compile(
    r"(^|/)(auth|authn|authenticate|authentication|authorize|jsecuritycheck|tokenauth|initiateauth|"
    r"(auth|oauth2?|oidc|saml|sso)(/\w+)?/callback(/\w+)?|(auth|mfa|2fa|otp)/verify|twofactor|2fa|mfa|totp)$"
)
_SIGN_IN_STEP = re.compile(r"/(identifier|identify|email|username|callback|verify|challenge|otp|start|check)$")
_CREDENTIALS_ENDPOINT = re.compile(r"(^|/)(\w*sessions?|tokens?|jwt(/create)?|auth/\w+|\w*auth\w*)$")
_REFRESH_ENDPOINT = re.compile(
    r"(^|/)((oauth2?(/v[\d ]+)?|connect|openidconnect)/token|(refresh|renew)(access|auth|jwt)?(token|session)|"
    r"(token|session|auth)refresh)$"
)
_GRANTS = ("refresh_token", "authorization_code")
# What SAML, OpenID Connect and WS-Federation send beside their assertion.
_ASSERTIONS = frozenset({"samlresponse", "samlrequest", "samlart", "wresult"})
_PROTOCOL_FIELD = re.compile(
    r"saml\w+|relaystate|sigalg|signature|w(a|ctx|result)|code(verifier)?|(session)?state|iss|scope|expiresin|user|"
    r"client\w+|redirectur[il]|granttype|tokentype|\w*token|refresh|credential|\w*[cx]srf\w*|authflow|device\w*"
)
_TOKENS = frozenset({"idtoken", "accesstoken", "code", "credential"})


def is_token_refresh(request: Outgoing) -> bool:
    """Tells whether the request renews the login that the browser already has."""
    fields = _fields(request)
    if not _may_authenticate(request) or _names_a_record(request):
        return False
    if "granttype" in fields:
        return fields["granttype"] in _GRANTS
    if not all(map(_PROTOCOL_FIELD.fullmatch, fields)):
        return False
    path = _path(request)
    is_refresh = bool(re.search(r"(^|/)(refresh|renew)$", path)) and _AUTH_WORDS.occurs_in(words_of(path)[-2:])
    has_token = "refreshtoken" in fields or len(fields.get("refresh", "")) > len("false")
    return is_refresh or bool(_REFRESH_ENDPOINT.search(path)) or (has_token and not _is_other_work(request))


def is_single_sign_on(request: Outgoing) -> bool:
    """Tells whether the request is a message of SAML, OpenID Connect or WS-Federation, to the provider or back."""
    if not _may_authenticate(request):
        return False
    if request.method == "GET":
        asked = {squeezed(name) for name, _ in routes_of(request.url)[0].parameters}
        return bool(asked & _ASSERTIONS) or {"code", "state"} <= asked or {"clientid", "redirecturi"} <= asked
    fields = _fields(request)
    if not all(map(_PROTOCOL_FIELD.fullmatch, fields)):
        return False
    is_posted_back = request.resource_type == "document" and "state" in fields and request.is_drawing
    is_exchange = _is_named_sign_in(request, has_credential=True) and not _names_a_record(request)
    return bool(fields.keys() & _ASSERTIONS or (fields.keys() & _TOKENS and (is_posted_back or is_exchange)))


def is_sign_in(request: Outgoing) -> bool:
    """Tells whether the request sends a password, or a step of a login form, to an endpoint named as a sign-in."""
    if not is_step_of_signing_in(request):
        return False
    has_password = carries_password(request)
    is_credible = request.trigger.at_login or (has_password and not _names_a_record(request))
    return is_credible and _is_named_sign_in(request, has_credential=has_password)


def is_step_of_signing_in(request: Outgoing) -> bool:
    """Tells whether a login page's request does nothing but sign in, as opposed to signing up or out."""
    return _may_authenticate(request) and not _is_other_work(request)


def carries_password(request: Outgoing, password: str = "") -> bool:
    """Tells whether the request has a password field or basic authentication, or holds `password` anywhere."""
    data = data_of(request)
    is_named = any(value and is_password_name(name) for name, value in texts_in(data))
    is_basic = request.headers.get("authorization", "").lower().startswith("basic ")
    return is_named or is_basic or bool(password and any(password in text for text in (str(data), request.body or "")))


def holds_value(request: Outgoing, value: str) -> bool:
    """Tells whether the value is a whole member of the request's body or query, or its basic authentication."""
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    with suppress(ValueError):
        if scheme.lower() == "basic" and base64.b64decode(credentials).decode().partition(":")[2] == value:
            return True
    asked = [text for _, text in parse_qsl(urlsplit(request.url).query)]
    return value in asked or repr(value) in repr(data_of(request))


def is_sign_up(request: Outgoing) -> bool:
    """Tells whether the request's path or operation is named for making an account."""
    names = (*routes_of(request.url)[0].segments[-2:], *(operation.name for operation in operations_of(request)))
    return says_sign_up(words_of(" ".join(names)))


def _is_named_sign_in(request: Outgoing, *, has_credential: bool) -> bool:
    path, fields = _path(request), _fields(request)
    segments = path.split("/")
    if segments[-1] in ("add", "new", "edit", "update", "password") and "login" not in path:
        return False
    # `/login/ldap` with a password signs in; `/sso/providers` is a settings page.
    reach = 3 if has_credential or _SIGN_IN_STEP.search(path) else 1
    if means_sign_in("/" + "/".join(segments[-reach:])) or _SIGN_IN_ENDPOINT.search(path):
        return True
    # `/users/ann/tokens` with a name and a password makes an API token.
    makes_a_token = "token" in path and bool({"name", "scopes", "description"} & fields.keys())
    is_named = fields.get("granttype") == "password" or bool(_CREDENTIALS_ENDPOINT.search(path))
    return has_credential and is_named and not makes_a_token


def _is_other_work(request: Outgoing) -> bool:
    names = [name for name, _ in texts_in(data_of(request))]
    said = (*routes_of(request.url)[0].segments, *names, *(operation.name for operation in operations_of(request)))
    return any(_OTHER_ACCOUNT_WORK.occurs_in(words_of(text)) for text in said)


def _may_authenticate(request: Outgoing) -> bool:
    operations = operations_of(request)
    if method_of(request) not in ("GET", "POST") or len(operations) > 1:
        return False
    verdict = judge_request(request)
    is_single = all(len(operation.root_fields) <= 1 for operation in operations)
    return is_single and verdict.effect is not Effect.DESTROY and verdict != SIGN_OUT.verdict


def _names_a_record(request: Outgoing) -> bool:
    """Tells whether the path ends near an id, as `/payments/7/authorize` does. A tenant's id comes earlier."""
    return any(map(is_record_id, routes_of(request.url)[0].segments[-3:]))


def _path(request: Outgoing) -> str:
    """Returns the request's squeezed path segments, followed by the names of its operations."""
    names = [re.split(r"[./]", operation.name)[-1] for operation in operations_of(request)]
    return "/".join(map(squeezed, (*routes_of(request.url)[0].segments, *names)))


def _fields(request: Outgoing) -> dict[str, str]:
    """Returns the texts of the body, or of the operation's arguments, by their squeezed names."""
    data = [operation.arguments for operation in operations_of(request)] or data_of(request)
    grant = [pair for pair in routes_of(request.url)[0].parameters if pair[0] == "grant_type"]
    return {squeezed(name): value for name, value in (*grant, *texts_in(data))}
