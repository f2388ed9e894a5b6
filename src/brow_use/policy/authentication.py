"""Recognises the requests that sign in or refresh a token, which are allowed even where nothing may write."""

import re

from brow_use.policy.addresses import ACTION_PARAMETERS, routes_of
from brow_use.policy.lexicon import Lexicon, squeezed, words_of
from brow_use.policy.payloads import texts_in
from brow_use.policy.purpose import means_sign_in
from brow_use.policy.requests import OVERRIDE_HEADERS, Outgoing, judge_request, records_of
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SIGN_OUT

_AUTH_WORDS = Lexicon(en="token, tokens, auth, oauth, oauth2, session, sessions, jwt, oidc, connect, login")
_OTHER_ACCOUNT_WORK = Lexicon(
    en="register, registration, signup, sign up, join, reset, forgot, lostpassword, resetpass, recover, change,"
    "new password, password1,"
    "password2, confirm, confirmation, old password, current password, invite, impersonate, settings, config, enroll"
)
_SIGN_IN_ENDPOINT = re.compile(
    r"(^|/)(auth|authn|authenticate|authentication|authorize|jsecuritycheck|saml2?(/acs|/consume)?|acs|"
    r"(auth|oauth2?|oidc|saml|sso)(/\w+)?/callback(/\w+)?|(auth|mfa|2fa|otp)/verify|twofactor|2fa|mfa|totp)$"
)
_SIGN_IN_STEP = re.compile(r"/(identifier|identify|email|username|callback|verify|challenge|otp|start|check)$")
_CREDENTIALS_ENDPOINT = re.compile(r"(^|/)(\w*sessions?|tokens?|jwt(/create)?|auth/\w+|\w*auth\w*)$")
_PASSWORD_FIELD = re.compile(r"(password|passwd|pwd|pass)$")


def is_token_refresh(request: Outgoing) -> bool:
    """It renews the sign-in that the browser already has."""
    if not _may_authenticate(request):
        return False
    path, fields = _path(request), _flat_fields(request)
    if "granttype" in fields:
        return fields["granttype"] in ("refresh_token", "authorization_code")
    tail = words_of(" ".join(routes_of(request.url)[0].segments[-2:]))
    if re.search(r"(^|/)(oauth2?(/v[\d ]+)?|connect|openidconnect)/token$", path):
        return True
    if re.search(r"(^|/)(refresh|renew)$", path):
        return (_AUTH_WORDS.occurs_in(tail) and "tokens" not in tail) or "refreshtoken" in fields or "refresh" in fields
    return bool(re.search(r"(^|/)((refresh|renew)(access|auth)?(token|session)|(token|session)refresh)$", path))


def is_sign_in(request: Outgoing) -> bool:
    if not _may_authenticate(request):
        return False
    path, fields = _path(request), _flat_fields(request)
    names = [name for record in records_of(request) or () for name, _ in texts_in(record, 2)]
    actions = [value for name, value in fields.items() if name in ACTION_PARAMETERS]
    segments = routes_of(request.url)[0].segments
    if any(_OTHER_ACCOUNT_WORK.occurs_in(words_of(text)) for text in (*segments, *names, *actions)):
        return False
    if segments and squeezed(segments[-1]) in ("add", "new", "edit", "update", "password") and "login" not in path:
        return False
    has_password = any(_PASSWORD_FIELD.search(name) for name in fields)
    # `/login/ldap` with a password signs in; `/sso/providers` is a settings page.
    reach = 3 if has_password or _SIGN_IN_STEP.search(path) else 1
    if means_sign_in("/" + "/".join(segments[-reach:])) or _SIGN_IN_ENDPOINT.search(path):
        return not re.search(r"/\d+(/change)?$", path)
    if re.match(
        r"\s*mutation\b[^{]*\{\s*(\w+\s*:\s*)?(log_?in|sign_?in|authenticate|tokenAuth)\b",
        fields.get("query", ""),
        re.I,
    ):
        return _has_one_field(fields["query"])
    names_it = fields.get("granttype") == "password" or any(map(means_sign_in, actions))
    # `/users/ann/tokens` with a name and a password makes an API token.
    makes_a_token = "token" in path and bool({"name", "scopes", "description"} & fields.keys())
    return has_password and (names_it or (bool(_CREDENTIALS_ENDPOINT.search(path)) and not makes_a_token))


def _has_one_field(mutation: str) -> bool:
    from graphql import GraphQLError, parse
    from graphql.language.ast import OperationDefinitionNode

    try:
        nodes = parse(mutation, no_location=True, max_tokens=5000).definitions
    except (GraphQLError, RecursionError):
        return False
    return sum(len(node.selection_set.selections) for node in nodes if isinstance(node, OperationDefinitionNode)) == 1


def _may_authenticate(request: Outgoing) -> bool:
    if request.method.upper() not in ("GET", "POST") or any(name in request.headers for name in OVERRIDE_HEADERS):
        return False
    verdict = judge_request(request)
    return verdict.effect is not Effect.DESTROY and verdict != SIGN_OUT.verdict


def _path(request: Outgoing) -> str:
    return "/".join(map(squeezed, routes_of(request.url)[0].segments))


def _flat_fields(request: Outgoing) -> dict[str, str]:
    pairs = [pair for record in records_of(request) or () for pair in texts_in(record, 2)]
    return {squeezed(name): value for name, value in (*routes_of(request.url)[0].parameters, *pairs)}
