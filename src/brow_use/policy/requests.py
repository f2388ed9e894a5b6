"""The guard on the wire: whether a request could write, whatever the control that sent it was called."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from brow_use.policy.addresses import (
    ACTION_PARAMETERS,
    Route,
    judge_action_name,
    judge_address,
    judge_parameter,
    judge_route,
    routes_of,
)
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import Lexicon, Words, squeezed, words_of
from brow_use.policy.payloads import Fields, judge_graphql, judge_sql, records_in, texts_in
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import CONCEPTS, DELETE, EDIT

_COULD_WRITE = Verdict(Effect.WRITE, "could write")
_BEACON = Verdict(Effect.WRITE, "is a beacon")

_SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "PROPFIND", "REPORT", "SEARCH", "QUERY"})
OVERRIDE_HEADERS = ("x-http-method-override", "x-http-method", "x-method-override")
_STATIC_TYPES = frozenset({"stylesheet", "font", "media", "manifest", "texttrack"})
_READ_VERBS = frozenset(
    "search msearch list query get mget fetch find lookup count read describe retrieve filter autocomplete suggest "
    "typeahead aggregate".split()
)
# At the end of a compound these are still verbs. `/todo-list` and `/mark-read` are not reads.
_TRAILING_READ_VERBS = frozenset("search get lookup autocomplete".split())
_NOT_A_READ = Lexicon(
    en="or, and, saved, new, recent, track, record, store, subscribe, toggle, increment, receipt, receipts, mark"
)
# `/list-items` and `/filter-rules` are collections, to which a POST adds.
_COLLECTIONS = Lexicon(en="item, items, entry, entries, member, members, rule, rules, history, alerts, log, logs")
_CONTENT_FIELDS = frozenset("title name description body content comment note done completed".split())
_SEARCH_FIELDS = frozenset(
    "q query search term keyword keywords filter filters where page pagesize perpage limit offset cursor sort orderby "
    "maxresults".split()
)
_GRAPHQL_FIELDS = frozenset({"query", "variables", "operationName", "extensions", "id"})
_SQL_FIELDS = frozenset("sql rawsql query q statement statements stmt cypher".split())


@dataclass(frozen=True)
class Outgoing:
    method: str
    url: str
    resource_type: str
    """The DevTools protocol's type in lower case: document, xhr, fetch, ping, other…"""
    headers: Mapping[str, str]
    """With lower-case names."""
    body: str | None
    """Empty where there is none; None where there is one that could not be read."""


def judge_request(request: Outgoing) -> Verdict:
    method, route = request.method.upper(), routes_of(request.url)[0]
    overrides = {request.headers[name].strip().upper() for name in OVERRIDE_HEADERS if name in request.headers}
    if "DELETE" in (method, *overrides):
        return DELETE.verdict
    # A preflight only asks whether the real request may follow, and that one is judged in its turn.
    if method == "OPTIONS" and "access-control-request-method" in request.headers:
        return HARMLESS
    found = [_COULD_WRITE] if overrides - _SAFE_METHODS else []
    if method in _SAFE_METHODS:
        found.append(_judge_fetch(request, route))
    else:
        found[:0] = _judge_upload(request, route)
    # The browser reports the prefetch of a file as a ping too.
    is_prefetch = method in _SAFE_METHODS and route.is_asset and not route.parameters
    if request.resource_type in ("ping", "beacon", "cspviolationreport") and not is_prefetch:
        found.append(_BEACON)
    return gravest(found)


def _judge_fetch(request: Outgoing, route: Route) -> Verdict:
    if request.resource_type in _STATIC_TYPES or (route.is_asset and request.resource_type in ("script", "image")):
        return HARMLESS
    parameters = dict(route.parameters)
    found = [judge_address(request.url) if request.resource_type == "document" else judge_route(route)]
    # Servers refuse a persisted mutation over GET, but not all refuse one that is spelt out.
    if re.search(r"\bmutation\b", parameters.get("query", "")):
        found.append(judge_graphql(parameters) or HARMLESS)
    if "sql" in parameters:
        found.append(judge_sql(parameters["sql"]))
    return gravest(found)


def _judge_upload(request: Outgoing, route: Route) -> Iterator[Verdict]:
    yield judge_route(route)
    if route.segments:
        yield _destruction(judge_action_name(route.segments[-1]), only_if=len(words_of(route.segments[-1])) == 1)
    records = records_of(request)
    if records is None:
        yield judge_sql(request.body or "")
        is_sql_query = re.match(r"\s*(select|with)\b", request.body or "", re.IGNORECASE)
        yield HARMLESS if is_sql_query and _is_read_endpoint(route, {}) else _COULD_WRITE
    for fields in records or ():
        yield _judge_record(fields, route)
    if request.method.upper() != "POST":
        yield _COULD_WRITE


def _destruction(verdict: Verdict, *, only_if: bool) -> Verdict:
    """A POST to `/purchase`, `/refund` or `/trash` does what the word says."""
    return verdict if only_if and verdict.effect is Effect.DESTROY else HARMLESS


def records_of(request: Outgoing) -> list[Fields] | None:
    """The fields of its body; None where that cannot be read as fields."""
    content_type = request.headers.get("content-type", "").lower()
    if request.body is None:
        return None
    if content_type.startswith("application/graphql") and "json" not in content_type:
        return [{"query": request.body}]
    return records_in(request.body, content_type)


def _judge_record(fields: Fields, route: Route) -> Verdict:
    texts = [*route.parameters, *texts_in(fields)]
    found = [judge_parameter(name, value) for name, value in texts_in(fields) if _is_action_field(name, value)]
    for source in (dict(route.parameters), fields):
        if (graphql := judge_graphql(source)) is not None:
            found.append(graphql)
    if graphql is not None:
        # With a name beside it, the query is being stored and not run.
        return gravest((*found, HARMLESS if fields.keys() <= _GRAPHQL_FIELDS else _COULD_WRITE))
    statements = (value for name, value in (*route.parameters, *texts_in(fields, 3)) if squeezed(name) in _SQL_FIELDS)
    found += map(judge_sql, statements)
    actions = [value for name, value in texts if squeezed(name) in ACTION_PARAMETERS - {"mode", "task"} and value]
    # `"method": "GET"` describes a webhook, and `"action": "Get milk"` a chore.
    if "jsonrpc" not in fields and any(" " in action or action.isupper() for action in actions):
        found.append(_COULD_WRITE)
    if "jsonrpc" in fields and isinstance(fields.get("method"), str):
        # Some APIs have one method, `call`, and name the real one among its parameters.
        inner = fields["params"].get("method") if isinstance(fields.get("params"), dict) else None
        actions = [inner if fields["method"] == "call" and isinstance(inner, str) else fields["method"]]
        found.append(judge_action_name(actions[0]))
    if actions:
        is_read = all(_names_a_read(words_of(re.split(r"[./:]", action)[-1]), is_method=True) for action in actions)
        is_read = is_read and not (route.segments and _has_writing_verb(words_of(route.segments[-1])))
    else:
        is_read = _is_read_endpoint(route, fields)
    return gravest((*found, HARMLESS if is_read else _COULD_WRITE))


def _is_action_field(name: str, value: str) -> bool:
    """Also a submit button's own name, as in `delete=Delete`. An empty `delete=` is an unused field."""
    return squeezed(name) in ACTION_PARAMETERS or bool(value)


def _is_read_endpoint(route: Route, fields: Fields) -> bool:
    segments = [words_of(re.split(r"[.:]", segment)[-1]) for segment in route.segments]
    if not segments or any(_has_writing_verb(words) and not _is_plain_noun(words) for words in segments[-3:-1]):
        return False
    last, names = segments[-1], {squeezed(name) for name in fields}
    # `/search/users` searches, where its body says so too.
    if segments[-2:-1] == [("search",)] and names & _SEARCH_FIELDS and not names & _CONTENT_FIELDS:
        return not _has_writing_verb(last) and not _COLLECTIONS.occurs_in(last)
    # A persisted GraphQL operation, known by its id alone, may be a mutation.
    if "variables" in names and not names & _SEARCH_FIELDS:
        return False
    # `/messages/7/read` marks it as read.
    if last == ("read",) or not _names_a_read(last, is_method=route.segments[-1][:1].isupper()):
        return False
    # These are nouns too: a POST of a title to `/list` makes one.
    if last[0] in ("list", "filter", "query", "count") and names & _CONTENT_FIELDS:
        return last[0] != "query" and bool(names & {"page", "pagesize", "perpage", "limit", "offset", "cursor"})
    return True


def _is_plain_noun(words: Words) -> bool:
    """`/post/list` and `/run/search` name a kind of thing first."""
    return len(words) == 1 and words[0] in ("post", "run", "commit", "comment", "book", "purchase", "archive", "block")


def _names_a_read(words: Words, *, is_method: bool) -> bool:
    if not words or _NOT_A_READ.occurs_in(words) or _has_writing_verb(words):
        return False
    if len(words) == 2 and words[0] in ("list", "filter", "search", "query") and _COLLECTIONS.ends(words):
        return is_method
    first = words[1] if len(words) > 1 and words[0] in ("batch", "bulk", "multi", "web") else words[0]
    if is_method and len(words) > 1 and (words[1] == "get" or words[-1] == "list"):
        return True
    return first in _READ_VERBS or words[-1] in _TRAILING_READ_VERBS


def _has_writing_verb(words: Words) -> bool:
    """In `getPost` and `searchRun` the second word is a noun; in `list-add` it is not."""
    return any(
        command.is_sure or command.leads or not _is_plain_noun((command.hit.phrase,))
        for command in commands_in(words, (*CONCEPTS, EDIT))
    )
