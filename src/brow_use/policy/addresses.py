"""Judges from its words what opening a URL would do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from brow_use.policy.commands import commands_in, is_question
from brow_use.policy.context_words import LANGUAGE_CODES
from brow_use.policy.credentials import is_placeholder
from brow_use.policy.lexicon import Lexicon, Words, squeezed, words_of
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import CANCEL, CHANGE, DELETE, PAY, SIGN_OUT

SWITCHES_LANGUAGE = Verdict(Effect.WRITE, "switches the language")
LEADS_TO_PAYING = Verdict(Effect.WRITE, PAY.verdict.reason)
_CARRIES_NONCE = Verdict(Effect.WRITE, "carries a one-time token, as actions do")

ACTION_PARAMETERS = frozenset(
    "action act do op oper operation cmd command task method mode func function fn intent handler".split()
)
_ROUTE_PARAMETERS = frozenset("r route q page controller path".split())
_LANGUAGE_PARAMETERS = frozenset("lang language locale lng hl culture uilang uselang langcode".split())
LIST_PARAMETER = re.compile(r"page|offset|limit|perpage|pagesize|sort|order|orderby|from|to|since|until")
_NONCE = re.compile(r"csrf|xsrf|nonce$|^(sesskey|authenticitytoken|requestverificationtoken|formkey|formtoken)$")
# These may also be the session's own, which each link of the app then carries.
_MAYBE_NONCE = re.compile(r"^(security|form|link|action|auth|check)?(token|tk|hash|sig|signature|hmac|checksum|sesc)$")
_SETS_LANGUAGE = re.compile(r"(set|switch|change|select)(ui|user)?(lang|language|locale|culture)|(lang|language)switch")
_SCRIPT_SUFFIX = re.compile(r"\.(php\d?|aspx?|ashx|jsp|do|action|cgi|pl|cfm|html?|json|xml)$", re.IGNORECASE)
_ASSET = re.compile(r"\.(m?js|css|map|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|wasm|mp[34]|webm)$", re.IGNORECASE)
_STATIC_FILE = re.compile(
    r"(^|/)(static|assets|dist|js|css|img|icons|fonts|locales|i18n|node_modules|_next)/[^?]{0,300}"
    r"\.(m?js|css|map|svg|png|jpe?g|gif|webp|ico|woff2?|ejs|hbs|handlebars|mustache|tmpl|tpl|vue)$"
    r"|(^|/)(static|locales|i18n)/[^?]{0,300}\.(json|html)$"
)
_ABOUT = Lexicon(en="settings, config, options, history, status, list, search, methods, stats, logs")
_ID = re.compile(r"(?i)\d+|[0-9a-f-]{16,}|[a-z]{1,5}[-_]\d+|(?=[a-z_]*\d+[a-z]+\d)\w{8,}")
# Below these, a segment of several words is the title of a text or the name of a file.
_TITLE_FOLDERS = frozenset("docs doc help blog wiki faq kb news articles guide guides manual src blob tree".split())
# Loose verbs that, as the last part of a URL, nearly always name a page or a thing.
_PATH_NOUNS = Lexicon(en="post, run, update, commit, submit, invite, purchase, charge, transfer, trash, sync, start")
_PATH_VERBS = {
    "cancel": CANCEL.verdict, "del": DELETE.verdict, "unlink": DELETE.verdict,
    "close": CHANGE.verdict, "toggle": CHANGE.verdict, "complete": CHANGE.verdict,
}  # fmt: skip
_LONGEST_COMMAND = 4
_MOST_SEGMENTS = 100


@dataclass(frozen=True)
class Route:
    """A path and its query, either of a URL itself or of the hash route in its fragment."""

    segments: tuple[str, ...]
    parameters: tuple[tuple[str, str], ...]

    @property
    def is_asset(self) -> bool:
        return bool(self.segments and _ASSET.search(self.segments[-1]))


def is_record_id(text: str) -> bool:
    """Tells whether the text is a number, a UUID, a code such as `INV-7`, or a generated key."""
    return bool(_ID.fullmatch(text))


def routes_of(url: str) -> list[Route]:
    """Returns the URL's own route, and then its hash route if it has one. An invalid URL is read as a bare path."""
    try:
        _, _, path, query, fragment = urlsplit(url.strip())
    except ValueError:
        path, query, fragment = url, "", ""
    routes = [_route(path, query)]
    inner_path, _, inner_query = fragment.partition("?")
    # A bare `#delete-account` is a place on the page, but old routers do sign out at `#logout`.
    if "/" in inner_path or inner_path.startswith("!") or SIGN_OUT.sure.is_all_of(words_of(inner_path)):
        routes.append(_route(inner_path, inner_query))
    return routes


def _route(path: str, query: str) -> Route:
    # Nothing that is served from such a folder acts, whatever it is called.
    if _STATIC_FILE.search(path):
        path = "/"
    segments = (_SCRIPT_SUFFIX.sub("", unquote(part.partition(";")[0])) for part in path.split("/")[-_MOST_SEGMENTS:])
    return Route(tuple(filter(None, segments)), tuple(parse_qsl(query, keep_blank_values=True)))


@lru_cache(maxsize=4096)
def judge_address(url: str, page_url: str = "") -> Verdict:
    """Judges opening a URL. `page_url` links to it, and repeating that page's `?lang=` or `?token=` is harmless."""
    scheme = url.partition(":")[0].strip().lower()
    if scheme == "javascript":
        names = re.findall(r"[\w$]{1,80}", unquote(url[:500]))
        return gravest(judge_action_name(name) for name in names if name != "void")
    if scheme in ("mailto", "tel", "sms", "data", "blob", "about"):
        return HARMLESS
    carried = {pair for route in routes_of(page_url) for pair in route.parameters} if page_url else None
    return gravest(v for route in routes_of(url) for v in (judge_route(route), *_side_effects(route, carried)))


def judge_route(route: Route) -> Verdict:
    """Judges a route by its verbs alone, since a language or a token means nothing in a request for data."""
    by_parameters = gravest(judge_parameter(name, value) for name, value in route.parameters)
    # `/audit?action=delete&page=1` pages through a log: it names nothing to delete.
    others = [squeezed(name) for name, _ in route.parameters if squeezed(name) not in ACTION_PARAMETERS]
    if (
        by_parameters.effect
        and others
        and all(map(LIST_PARAMETER.fullmatch, others))
        and not any(map(is_record_id, route.segments))
    ):
        by_parameters = Verdict(Effect.WRITE, by_parameters.reason)
    return gravest((*_path_verdicts(route), by_parameters))


def judge_action_name(name: str) -> Verdict:
    """Judges a text that can only be the name of an action, such as `delete_selected` or `archiveIssue`."""
    words = words_of(name)
    if len(words) == 1 and words[0] in _PATH_VERBS:
        return _PATH_VERBS[words[0]]
    return gravest(
        command.concept.verdict
        for command in commands_in(words)
        if command.is_sure or (command.leads and not (command.concept is CHANGE and command.hit.phrase == "start"))
    )


def judge_parameter(name: str, value: str) -> Verdict:
    key = squeezed(name)
    if (key in ACTION_PARAMETERS or re.fullmatch(r"(bulk|batch|mass)?action\d?", key)) and len(value) < 80:
        if key == "method" and value.upper() in ("POST", "PUT", "PATCH"):
            return CHANGE.verdict if name.startswith("_") else HARMLESS
        # `?mode=` chooses a view as often as an action.
        return _judge_segment(words_of(value)) if key == "mode" else judge_action_name(value.rpartition(".")[2])
    if key in _ROUTE_PARAMETERS and "/" in value and " " not in value:
        return gravest(_path_verdicts(_route(value, "")))
    # A submit button sends its label, as in `delete=Delete`.
    if value.lower() in ("", "1", "true", "yes", "on", key) or _ID.fullmatch(value):
        words = words_of(name)
        if words == ("del",) and value:
            return DELETE.verdict
        # `?delete=7` and `?logout`, but not the filter `?can_delete=1`.
        return gravest(
            command.concept.verdict
            for command in commands_in(words)
            if command.is_sure and command.leads and command.hit.after in ((), ("id",), ("all",), ("item",))
        )
    return HARMLESS


def _path_verdicts(route: Route) -> Iterator[Verdict]:
    segments = route.segments
    if route.is_asset:
        segments = segments[:-1]
    # `/checkout/settings` and `/publish/history` are about the action.
    last = words_of(segments[-1]) if segments else ()
    if len(segments) > 1 and _ABOUT.is_all_of(last) and _judge_segment(words_of(segments[-2])) != DELETE.verdict:
        segments = segments[:-2]
    among_titles = False
    for index, segment in enumerate(segments):
        # `/v1/orders/7:cancel` names its verb after a colon.
        subject, _, verb = segment.rpartition(":")
        words = words_of(verb)
        after_id = bool(_ID.fullmatch(subject or (segments[index - 1] if index else "")))
        before_id = index + 1 < len(segments) and bool(_ID.fullmatch(segments[index + 1]))
        is_last = index == len(segments) - 1
        verdict = _judge_segment(words) if len(words) == 1 or before_id or not among_titles else HARMLESS
        if verdict != PAY.verdict:
            yield verdict
        elif PAY.sure.is_all_of(words) or (PAY.sure.starts(words) and (after_id or before_id)):
            # `/vendors/best-buy` and `/checkout/sessions` are pages. So is `/checkout`, but it may begin an order.
            names_a_record = after_id or before_id or any(_ID.fullmatch(value) for _, value in route.parameters)
            yield verdict if names_a_record and (is_last or before_id) else LEADS_TO_PAYING if is_last else HARMLESS
        if len(words) == 1 and ((after_id and is_last) or (before_id and words[0] in _PATH_VERBS)):
            yield HARMLESS if _PATH_NOUNS.is_all_of(words) else judge_action_name(verb)
        if words == ("cancel",) and CANCEL.objects and CANCEL.objects.occurs_in(words_of(" ".join(segments))):
            yield CANCEL.verdict
        among_titles = among_titles or segment.lower() in _TITLE_FOLDERS


@lru_cache(maxsize=4096)
def _judge_segment(words: Words) -> Verdict:
    if len(words) > _LONGEST_COMMAND or is_question(words):
        return HARMLESS
    if len(words) == 1 and (glued := re.fullmatch(r"(?:do|user)?(delete|remove|logout)(?![dr]$|rs$)[a-z]*", words[0])):
        words = (glued[1],)
    if _SETS_LANGUAGE.fullmatch("".join(words)):
        return SWITCHES_LANGUAGE
    return gravest(
        command.concept.verdict
        for command in commands_in(words)
        if command.is_sure and (command.leads or not command.hit.after or command.concept is DELETE)
    )


def _side_effects(route: Route, carried: set[tuple[str, str]] | None) -> Iterator[Verdict]:
    """Yields verdicts for a language switch or a one-time token. `carried` has the linking page's parameters."""
    names = [squeezed(name) for name, _ in route.parameters]
    for key, (name, value) in zip(names, route.parameters, strict=True):
        names_language = key in _LANGUAGE_PARAMETERS or _SETS_LANGUAGE.fullmatch(key)
        if names_language and _is_language(value) and (name, value) not in (carried or ()):
            yield SWITCHES_LANGUAGE
        # OpenID Connect has a `nonce` too, on the way to a sign-in page.
        is_nonce = _NONCE.search(key) or name == "_token" or (re.fullmatch(r"[0-9a-f]{32}", name) and value == "1")
        is_fresh = carried is not None and name not in dict(carried)
        is_token = _is_generated(value) or (key.endswith("token") and not ACTION_PARAMETERS.isdisjoint(names))
        is_signed = _MAYBE_NONCE.search(key) and len(names) > 1 and is_fresh and is_token
        if value and (is_nonce or is_signed) and "clientid" not in names:
            yield _CARRIES_NONCE
    if len(route.segments) > 1 and route.segments[-2].lower() in _LANGUAGE_PARAMETERS:
        yield SWITCHES_LANGUAGE if _is_language(route.segments[-1]) else HARMLESS


def without_nonces(url: str) -> str:
    """Returns the URL without its one-time tokens. An app that needs one for an action then refuses that action."""
    parts = urlsplit(url)
    kept = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not _NONCE.search(squeezed(pair[0]))]
    return parts._replace(query=urlencode(kept)).geturl()


def _is_generated(value: str) -> bool:
    return is_placeholder(value) or bool(re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=.-]{8,}", value))


def _is_language(value: str) -> bool:
    """Tells whether the value names a human language, unlike that of `?language=Python`, which filters a list."""
    code = re.fullmatch(r"([a-z]+)(?:[-_][a-z0-9]{2,4}){0,2}", value.lower())
    return code is not None and code[1] in LANGUAGE_CODES
