"""Finds the operations in a request, where its protocol names them: GraphQL, RPC, server actions, postbacks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from brow_use.policy.addresses import ACTION_PARAMETERS, Route, judge_action_name, routes_of
from brow_use.policy.lexicon import squeezed
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.payloads import Fields, data_of, members_of, records_in
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest

_MUTATION = Verdict(Effect.WRITE, "is a GraphQL mutation")
_UNREADABLE = Verdict(Effect.WRITE, "is a GraphQL request whose text cannot be checked")
_GRAPHQL_START = re.compile(r"(?:\s|#[^\n]*\n)*+(?:\{\s*[A-Za-z_.]|(?:query|mutation|subscription|fragment)\b[^{]*\{)")
_GRAPHQL_FIELDS = frozenset({"query", "variables", "operationName", "extensions", "id"})
_DOCUMENT_IDS = ("documentId", "doc_id", "queryId", "id")
_NAMING_PARAMETERS = ACTION_PARAMETERS - {"mode", "task"}
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.:/-]{0,119}")
_HTTP_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_JMAP_READS = ("/get", "/changes", "/query", "/queryChanges")  # RFC 8620, section 5


class Naming(Enum):
    """How much an operation's name can be trusted to say."""

    METHOD = auto()
    """The protocol calls a method of this name."""
    PARAMETER = auto()
    """A field such as `action` holds it, which could as well be one of a record's own."""
    PERSISTED = auto()
    """It is a GraphQL document that the server keeps. Queries are often named by a noun, or not at all."""
    OPAQUE = auto()
    """It is a hash, or the id of a control."""


@dataclass(frozen=True)
class Operation:
    name: str
    arguments: Any
    """The operation's arguments, in the form that `data_of` gives."""
    naming: Naming = Naming.METHOD
    verdict: Verdict | None = None
    """The verdict that follows from the protocol itself, whatever the operation's name."""
    root_fields: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Message:
    request: Outgoing
    route: Route
    data: Any

    @property
    def fields(self) -> Fields:
        return self.data if isinstance(self.data, dict) else {}


def operations_of(request: Outgoing) -> list[Operation]:
    """Returns the operations that a request names. A plain request, named only by its method and URL, has none."""
    message = _Message(request, routes_of(request.url)[0], data_of(request))
    return next(filter(None, (list(protocol(message)) for protocol in _PROTOCOLS)), [])


def graphql_operation(fields: Fields) -> Operation | None:
    """Returns the GraphQL operation in the fields, or None if they are no GraphQL request."""
    text, chosen, variables = fields.get("query"), fields.get("operationName"), fields.get("variables") or {}
    if isinstance(text, str) and _GRAPHQL_START.match(text):
        operation = _document(text, chosen, variables)
        # The queries of Prometheus and Loki begin with a brace too.
        return None if operation.verdict == _UNREADABLE and re.match(r"\{\s*\w+\s*[=!]", text) else operation
    hashes = [value for path, value in members_of(fields.get("extensions")) if path[-1] == "sha256Hash"]
    ids = [fields[key] for key in _DOCUMENT_IDS if isinstance(fields.get(key), str) and "variables" in fields]
    name = chosen or fields.get("fb_api_req_friendly_name") or fields.get("queryName")
    if hashes or ids or (chosen and "variables" in fields):
        return Operation(str(name or [*hashes, *ids][0]), variables, Naming.PERSISTED)
    return None


def _document(text: str, chosen: object, variables: Any) -> Operation:
    from graphql import GraphQLError, OperationType, parse
    from graphql.language import ast

    try:
        definitions = parse(text, no_location=True, max_tokens=50_000).definitions
    except (GraphQLError, RecursionError):
        definitions = ()
    operations = [node for node in definitions if isinstance(node, ast.OperationDefinitionNode)]
    operations = [node for node in operations if node.name and node.name.value == chosen] or operations
    pending = [node.selection_set for node in operations if node.operation is OperationType.MUTATION]
    if not pending:
        return Operation(str(chosen or "query"), variables, verdict=HARMLESS if operations else _UNREADABLE)
    fragments = {node.name.value: node for node in definitions if isinstance(node, ast.FragmentDefinitionNode)}
    fields = []
    while pending:
        for node in pending.pop().selections:
            if isinstance(node, ast.FieldNode):
                fields.append(node.name.value)
            elif isinstance(node, ast.InlineFragmentNode):
                pending.append(node.selection_set)
            elif isinstance(node, ast.FragmentSpreadNode) and node.name.value in fragments:
                pending.append(fragments.pop(node.name.value).selection_set)
    # A mutation goes by its fields, since the client may give any name to the whole.
    verdict = gravest((*map(judge_action_name, fields), _MUTATION))
    return Operation("+".join(fields), variables, verdict=verdict, root_fields=tuple(fields))


def _graphql(message: _Message) -> Iterator[Operation]:
    records = [message.fields["operations"]] if "map" in message.fields and "operations" in message.fields else None
    records = records_in(records or message.data)
    found = [graphql_operation(record) for record in records]
    if in_url := graphql_operation(dict(message.route.parameters)):
        yield in_url
    for record, operation in zip(records, found, strict=True) if any(found) else ():
        # With a title beside it, the query is being stored and not run.
        is_stored = operation and operation.verdict == HARMLESS and not record.keys() <= _GRAPHQL_FIELDS
        yield operation if operation and not is_stored else Operation("unnamed", record, Naming.OPAQUE)


def _json_rpc(message: _Message) -> Iterator[Operation]:
    records = records_in(message.data)
    if not any(isinstance(r.get("method"), str) and ("jsonrpc" in r or {"params", "id"} <= r.keys()) for r in records):
        return
    for record in records:
        name, arguments = str(record.get("method")), record.get("params", {})
        # Some APIs have one method, `call`, and name the real one among its parameters or in the path.
        if name == "call" and isinstance(arguments, dict):
            name = str(arguments.get("method") or "".join(message.route.segments[-1:]))
            name = f"{arguments['model']}.{name}" if "model" in arguments else name
        yield Operation(name, arguments)


def _jmap(message: _Message) -> Iterator[Operation]:
    calls = message.fields.get("methodCalls")
    for call in calls if isinstance(calls, list) else ():
        name, arguments = (str(call[0]), call[1:2]) if isinstance(call, list) and call else ("unnamed", None)
        yield Operation(name, arguments, verdict=HARMLESS if name.endswith(_JMAP_READS) else None)


def _server_action(message: _Message) -> Iterator[Operation]:
    in_form = (name.removeprefix("$ACTION_ID_") for name in message.fields if name.startswith("$ACTION_ID_"))
    if action := message.request.headers.get("next-action") or next(in_form, ""):
        yield Operation(action, message.data, Naming.OPAQUE)
    # SvelteKit names a form's action as `?/update`.
    yield from (Operation(name[1:], message.data) for name, _ in message.route.parameters if name.startswith("/"))


def _trpc(message: _Message) -> Iterator[Operation]:
    if "trpc" in message.route.segments[:-1] or "trpc-accept" in message.request.headers:
        is_batch = ("batch", "1") in message.route.parameters
        for index, name in enumerate("".join(message.route.segments[-1:]).split(",")):
            yield Operation(name, message.fields.get(str(index), {}) if is_batch else message.data)


def _remote_method(message: _Message) -> Iterator[Operation]:
    """Finds the method of gRPC-web, Connect, Twirp, ASP.NET, AWS's JSON protocol, Frappe, SOAP or XML-RPC."""
    request, path = message.request, "/".join(message.route.segments[-2:])
    xml = request.body if request.body and request.body.lstrip().startswith("<") else ""
    in_xml = re.search(r"<methodName>\s*([^<\s]+)|<(?:\w+:)?Body[^>]*>\s*<(?:\w+:)?(\w+)", xml)
    is_typed = any(kind in request.content_type for kind in ("grpc", "connect+")) or "x-grpc-web" in request.headers
    is_service = re.fullmatch(r"(\w+\.)+[A-Z]\w*/[A-Z]\w*|\w+\.(asmx|svc)/\w+|method/\w+(\.\w+)+", path)
    if in_xml:
        yield Operation(in_xml[1] or in_xml[2], message.data)
    elif target := request.headers.get("x-amz-target"):
        yield Operation(target, message.data)
    elif is_typed or is_service or "connect-protocol-version" in request.headers:
        yield Operation(path, message.data)


def _livewire(message: _Message) -> Iterator[Operation]:
    for component in records_in(message.fields.get("components")):
        if "snapshot" not in component:
            continue
        calls, updates = records_in(component.get("calls")), component.get("updates")
        yield from (Operation(str(call.get("method")), call.get("params")) for call in calls)
        if updates:
            yield Operation("$set", updates, Naming.OPAQUE)
        elif not calls:
            yield Operation("$refresh", {})


def _postback(message: _Message) -> Iterator[Operation]:
    """Finds the event of an ASP.NET WebForms or JSF postback. The rest of the form is sent with every event."""
    fields = message.fields
    if "__VIEWSTATE" in fields or "__EVENTTARGET" in fields:
        event = re.match(r"([A-Za-z]+)\$", str(fields.get("__EVENTARGUMENT")))
        source = str(fields.get("__EVENTTARGET") or "submit")
        yield Operation(event[1], None) if event else Operation(source, None, Naming.OPAQUE)
    faces = {name.partition(".faces.")[2]: str(value) for name, value in fields.items() if ".faces." in name}
    if faces:
        source, flags = faces.get("source", "submit"), {"pagination": "page", "sorting": "sort", "filtering": "filter"}
        flagged = (name for flag, name in flags.items() if fields.get(f"{source}_{flag}") == "true")
        named = faces.get("behavior.event") or next(flagged, "")
        is_view = named in (*flags.values(), "tabChange")
        yield Operation(named, None) if is_view else Operation(source, None, Naming.OPAQUE)


def _aura(message: _Message) -> Iterator[Operation]:
    for action in records_in(next((m.get("actions") for m in records_in(message.fields.get("message"))), None)):
        arguments = action.get("params")
        method = arguments.get("method") if isinstance(arguments, dict) else None
        yield Operation(str(method or action.get("descriptor")).rpartition("$")[2], arguments)


def _named_by_parameter(message: _Message) -> Iterator[Operation]:
    """Finds an operation in a parameter, such as WordPress's `action`, Remix's `intent` or Razor's `handler`."""
    for fields in (dict(message.route.parameters), *records_in(message.data)):
        arguments = fields if fields in records_in(message.data) else message.data
        for name, given in fields.items():
            for value in given if isinstance(given, list) else [given]:
                # `"method": "GET"` describes a webhook, and `"action": "Get milk"` a chore.
                is_name = isinstance(value, str) and _IDENTIFIER.fullmatch(value) and value not in _HTTP_METHODS
                if is_name and squeezed(name) in _NAMING_PARAMETERS:
                    rest = (
                        {k: v for k, v in arguments.items() if k != name} if isinstance(arguments, dict) else arguments
                    )
                    yield Operation(value, rest, Naming.PARAMETER)


_PROTOCOLS: tuple[Callable[[_Message], Iterator[Operation]], ...] = (
    _server_action,
    _graphql,
    _json_rpc,
    _jmap,
    _trpc,
    _remote_method,
    _livewire,
    _postback,
    _aura,
    _named_by_parameter,
)
