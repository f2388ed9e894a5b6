"""The request guard: judges a request by its operation, its cause and its body's shape. Words only refuse."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from brow_use.model.address import origin_of
from brow_use.policy.addresses import (
    LEADS_TO_PAYING,
    Route,
    is_record_id,
    judge_action_name,
    judge_address,
    judge_route,
    routes_of,
)
from brow_use.policy.body_commands import judge_body
from brow_use.policy.lexicon import squeezed, words_of
from brow_use.policy.links import judge_requested_url
from brow_use.policy.operation_names import (
    can_only_command,
    endpoint_agrees,
    judge_name,
    keeps_queries,
    may_name_a_read,
    method_words,
    names_a_fact,
    names_a_read,
)
from brow_use.policy.operations import Naming, Operation, graphql_operation, operations_of
from brow_use.policy.outgoing import Cause, Outgoing
from brow_use.policy.payloads import batched_requests, data_of, members_of, texts_in
from brow_use.policy.shapes import BodyShape, shape_of
from brow_use.policy.sql import is_select, judge_sql
from brow_use.policy.verbs import WordClass, class_of
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import CHANGE, DELETE, PAY

UNPROVEN = Verdict(Effect.WRITE, "could write")
"""The verdict on a request where nothing shows that it reads, and nothing that it writes."""
_BEACON = Verdict(Effect.WRITE, "is a beacon")

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "PROPFIND", "REPORT", "SEARCH", "QUERY"})
_OVERRIDE_HEADERS = ("x-http-method-override", "x-http-method", "x-method-override")
_FILE_TYPES = frozenset({"stylesheet", "font", "media", "manifest", "texttrack", "script", "image"})
_SQL_FIELD = re.compile(r"\w*(sql|query|statements?)\w*|q|stmt|cypher")
_DEEPEST_BATCH = 3


def judge_request(request: Outgoing, depth: int = 0) -> Verdict:
    method, route = method_of(request), routes_of(request.url)[0]
    if method == "DELETE":
        return DELETE.verdict
    # A preflight only asks whether the real request may follow, and that one is judged in its turn.
    if method == "OPTIONS" and "access-control-request-method" in request.headers:
        return HARMLESS
    if method in SAFE_METHODS and request.method.upper() in SAFE_METHODS:
        found = [_judge_fetch(request, route)]
    elif depth < _DEEPEST_BATCH and (batch := batched_requests(request)):
        found = [
            judge_route(route),
            judge_body(data_of(request)),
            *(judge_request(inner, depth + 1) for inner in batch),
        ]
    else:
        found = [*_refusals(request, route), _judge_upload(request, route) if method == "POST" else CHANGE.verdict]
    # The browser reports the prefetch of a file as a ping too.
    is_prefetch = method in SAFE_METHODS and route.is_asset and not route.parameters
    if request.resource_type in ("ping", "beacon", "cspviolationreport") and not is_prefetch:
        found.append(_BEACON)
    return _gravest_proven_first(found)


def _gravest_proven_first(verdicts: list[Verdict]) -> Verdict:
    """Returns the gravest verdict. In a tie, one that names the change wins over `UNPROVEN`."""
    return gravest(sorted(verdicts, key=lambda verdict: verdict == UNPROVEN))


def method_of(request: Outgoing) -> str:
    """Returns the method that the server will see, following a header or a `_method` field that asks for a write."""
    data = data_of(request)
    asked = [request.headers.get(name, "") for name in _OVERRIDE_HEADERS]
    asked += [value for name, value in routes_of(request.url)[0].parameters if name == "_method"]
    asked += [str(data.get("_method", ""))] if isinstance(data, dict) else []
    methods = [request.method.upper(), *(text.strip().upper() for text in asked)]
    return next((method for method in ("DELETE", "PUT", "PATCH", "MERGE", "POST") if method in methods), methods[0])


def likeness_of(request: Outgoing) -> tuple[object, ...]:
    """Returns a key that is equal for requests which ask the same of the server, for whichever records and pages."""
    path = tuple("" if is_record_id(segment) else segment for segment in routes_of(request.url)[0].segments)
    data = data_of(request)
    fields = None if shape_of(data).asks else frozenset(names for names, _ in members_of(data))
    return origin_of(request.url), path, tuple(op.name for op in operations_of(request)), fields


def as_if_viewing(request: Outgoing) -> Outgoing:
    return replace(request, trigger=replace(request.trigger, cause=Cause.VIEWING))


def _judge_fetch(request: Outgoing, route: Route) -> Verdict:
    if request.resource_type in _FILE_TYPES and route.is_asset:
        return HARMLESS
    parameters = dict(route.parameters)
    by_words = judge_address(request.url) if request.resource_type == "document" else judge_route(route)
    # No app takes money because a page asks for its data.
    is_data = request.is_drawing and request.resource_type in ("xhr", "fetch")
    is_payment = by_words in (PAY.verdict, LEADS_TO_PAYING)
    found = [HARMLESS if is_data and is_payment else by_words, judge_requested_url(request)]
    # Servers refuse a persisted mutation over GET, but not all refuse one that is spelt out.
    if re.search(r"\bmutation\b", parameters.get("query", "")) and (operation := graphql_operation(parameters)):
        found.append(operation.verdict or HARMLESS)
    if "sql" in parameters:
        found.append(judge_sql(parameters["sql"]))
    return gravest(found)


def _refusals(request: Outgoing, route: Route) -> Iterator[Verdict]:
    """Yields a verdict on each part of a request with a body, from its words: the path, the fields and any SQL."""
    data, last = data_of(request), "".join(route.segments[-1:])
    if not names_a_read(method_words(last)):
        yield judge_route(route)
        # A POST to `/purchase`, `/refund`, `/trash` or `/pay-invoice` does what it says.
        by_name = judge_action_name(last)
        is_plain = len(words_of(last)) == 1 or by_name == PAY.verdict
        yield by_name if by_name.effect is Effect.DESTROY and is_plain else HARMLESS
    else:
        yield judge_route(Route((), route.parameters))
    yield judge_body(data)
    yield judge_body(dict(route.parameters))
    yield judge_sql(request.body or "") if data is None else HARMLESS
    texts = (*route.parameters, *texts_in(data))
    yield from (judge_sql(value) for name, value in texts if _SQL_FIELD.fullmatch(squeezed(name)))


def _judge_upload(request: Outgoing, route: Route) -> Verdict:
    if operations := operations_of(request):
        verdicts = [judge_operation(operation, request) for operation in operations]
        if any(operation.naming is Naming.PARAMETER for operation in operations):
            verdicts.append(judge_name("".join(route.segments[-1:]), BodyShape.VALUES))
        return _gravest_proven_first(verdicts)
    return _judge_plain_post(request, route)


def judge_operation(operation: Operation, request: Outgoing) -> Verdict:
    if operation.verdict:
        return operation.verdict
    words, arguments, naming = method_words(operation.name), operation.arguments, operation.naming
    shape = BodyShape.VALUES if arguments is None else shape_of(arguments)
    if naming is Naming.OPAQUE:
        by_name = judge_action_name(operation.name)
        if by_name.effect is Effect.DESTROY:
            return by_name
        return HARMLESS if shape.asks and request.is_drawing else UNPROVEN
    if naming is Naming.PERSISTED and len(words) > 1 and words[-1] == "query":  # Relay insists on this ending.
        return HARMLESS if request.is_drawing else UNPROVEN
    if (by_name := judge_name(operation.name, shape)).effect:
        return by_name
    # `read` and `read_all` may mark records as read. One that fetches says which fields or rows it wants.
    says_read = naming is Naming.METHOD and "read" in words
    fetches = says_read and (_lists_fields(arguments) or (shape.asks and words[-1] != "read"))
    if (names_a_read(words) or fetches) and (shape is not BodyShape.RECORD or naming is not Naming.PARAMETER):
        return HARMLESS
    is_noun = naming is Naming.PERSISTED and _is_a_querys_name(operation, shape)
    # `resources(7)` asks for them. A method that changes something is named by a verb.
    is_plural = bool(words) and words[-1].endswith("s") and all(class_of(word) is WordClass.NO_VERB for word in words)
    is_noun = is_noun or (naming is Naming.METHOD and is_plural and _takes_one_id(arguments))
    is_fact = naming is Naming.METHOD and shape is BodyShape.EMPTY and names_a_fact(words)
    may_read = may_name_a_read(words) or (says_read and words[-1] not in ("read", "all"))
    is_read = shape.asks or is_noun or is_fact or (may_read and shape is not BodyShape.RECORD)
    return HARMLESS if is_read and request.is_drawing else UNPROVEN


def _is_a_querys_name(operation: Operation, shape: BodyShape) -> bool:
    """Tells whether a persisted GraphQL operation looks like a query. A mutation has a verb and an `input`."""
    if shape > BodyShape.VALUES or (isinstance(operation.arguments, dict) and "input" in operation.arguments):
        return False
    if is_record_id(operation.name):
        return shape is BodyShape.EMPTY
    kinds = [class_of(word) for word in method_words(operation.name)] or [WordClass.VERB]
    is_plural = operation.name.endswith("s") and kinds[-1] is WordClass.NO_VERB
    return kinds[0] is WordClass.NO_VERB or is_plural or (kinds[0] is WordClass.UNKNOWN and shape is BodyShape.EMPTY)


def _takes_one_id(arguments: Any) -> bool:
    """Tells whether a call's first argument is an id, with nothing after it but the context of the session."""
    first = arguments[0] if isinstance(arguments, list) and 0 < len(arguments) <= 2 else None
    return isinstance(first, int) and all(isinstance(other, dict) for other in arguments[1:])


def _lists_fields(arguments: Any) -> bool:
    values = arguments if isinstance(arguments, list) else [value for _, value in members_of(arguments)]
    lists = [
        inner for value in values if isinstance(value, list) for inner in (value, *value) if isinstance(inner, list)
    ]
    return any(found and all(isinstance(item, str) and not is_record_id(item) for item in found) for found in lists)


def _judge_plain_post(request: Outgoing, route: Route) -> Verdict:
    data, segments = data_of(request), route.segments
    has_select = any(_SQL_FIELD.fullmatch(squeezed(name)) and is_select(text) for name, text in texts_in(data))
    shape = (
        shape_of(data) if data is not None else BodyShape.QUERY if is_select(request.body or "") else BodyShape.RECORD
    )
    shape = BodyShape.QUERY if has_select and shape is not BodyShape.RECORD else shape
    # `/list_folder/continue` with a cursor asks for more of what the segment before it names.
    if segments[-1:] in (("continue",), ("next",)) and names_a_read(method_words("".join(segments[-2:-1]))):
        segments = segments[:-1] if shape.asks else segments
    # A form, and a page that posts to itself, have a URL that names the page and not what is asked of it.
    is_own_page = routes_of(request.trigger.page_url)[0].segments == segments and bool(request.trigger.page_url)
    last, folders = "".join(segments[-1:]), [method_words(segment) for segment in segments[-3:-1]]
    if not is_own_page:
        with_folder = " ".join(segments[-2:])
        by_name = judge_name(with_folder if keeps_queries(words_of(with_folder)) else last, shape)
        if by_name.effect or any(map(can_only_command, folders)):
            return by_name if by_name.effect is Effect.WRITE else CHANGE.verdict
    if not request.is_drawing or shape is BodyShape.RECORD:
        return UNPROVEN
    if is_own_page:
        return HARMLESS if shape.asks else UNPROVEN
    # REST changes a record by a POST to its own URL, and `/posts/7/count` counts a visit.
    if is_record_id(last) or (last == "count" and not shape.asks and any(map(is_record_id, segments[-2:-1]))):
        return UNPROVEN
    # With few criteria or none, as for a count, the endpoint's name has to agree with the cause.
    return HARMLESS if shape >= BodyShape.QUERY or endpoint_agrees(last, shape) else UNPROVEN
