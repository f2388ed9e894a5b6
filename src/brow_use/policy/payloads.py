"""What the body of a request says: its fields, and the GraphQL or SQL in them."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from brow_use.policy.addresses import judge_action_name
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import DELETE

Fields = dict[str, Any]

_MUTATION = Verdict(Effect.WRITE, "is a GraphQL mutation")
_UNREADABLE = Verdict(Effect.WRITE, "is a GraphQL request whose text cannot be checked")
_WRITING_SQL = Verdict(Effect.WRITE, "runs SQL that writes")
_PART = re.compile(
    r'(?i)content-disposition:[^\n]{0,40}?\bname="([^"\n]*+)"[^\n]{0,500}+\n(?:[^\r\n]++\r?\n){0,9}\r?\n([^\r\n]*)'
)
_GRAPHQL_START = re.compile(r"(?:\s|#[^\n]*\n)*+(?:\{\s*[A-Za-z_.]|(?:query|mutation|subscription|fragment)\b[^{]*\{)")
_SQL_NOISE = re.compile(r"'[^']*'|\"[^\"]*\"|--[^\n]*|/\*(?!!).*?(?:\*/|\Z)", re.DOTALL)
_STATEMENT = r"(?:^|[;()]|\banalyze\b)\s*"
_SQL_DESTROYS = re.compile(
    rf"\bdelete\s+from\b|\bdetach\s+delete\b|{_STATEMENT}(?:truncate\s+\w|delete\s+(?:data|where)\b)|"
    r"\bdrop\s+(?:table|database|schema|view|index|user|column|graph|measurement)\b",
    re.IGNORECASE,
)
_SQL_WRITES = re.compile(
    r"\b(?:insert|replace|merge|upsert)\s+(?:or\s+\w+\s+|ignore\s+)?(?:into|data)\b|\bupdate\s+(?:\S+\s+){0,3}set\b|"
    r"\b(?:create|alter)\s+(?:\w+\s+){0,3}(?:table|database|schema|view|index|user|role|function|trigger)\b|"
    r"^\s*select\b[^;]*\binto\b|\b(?:create|merge)\s*\(|"
    rf"{_STATEMENT}(?:(?:grant|revoke)\s[^;]*\b(?:to|from)\b|call\s+[\w.]+\s*\(|exec(?:ute)?\s+\w|vacuum\s*(?:;|$))",
    re.IGNORECASE,
)


def records_in(body: str, content_type: str) -> list[Fields] | None:
    """The fields of a form or a JSON object, or of each object in a batch. None where it is none of these."""
    text = body.strip()
    if not text:
        return [{}]
    if "multipart/" in content_type:
        return [_grouped(_PART.findall(text))]
    if text.startswith(("{", "[")):
        for documents in ([text], text.splitlines()):
            try:
                values = [json.loads(document) for document in documents if document.strip()]
            except (ValueError, RecursionError):
                continue
            items = [item for value in values for item in (value if isinstance(value, list) else [value])]
            return [item for item in items if isinstance(item, dict)] or [{}]
        return None
    if "urlencoded" in content_type or re.fullmatch(r"[^\s=]+=\S*", text):
        return [_grouped(parse_qsl(text, keep_blank_values=True))]
    return None


def _grouped(pairs: list[tuple[str, str]]) -> Fields:
    """A repeated name keeps all its values, since servers differ on which one counts."""
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}


def texts_in(fields: Fields, depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each name with each of its texts, down to `depth` objects below this one."""
    for name, value in fields.items():
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str):
                yield name, item
            elif isinstance(item, dict) and depth:
                yield from texts_in(item, depth - 1)


def judge_graphql(fields: Fields) -> Verdict | None:
    """None where the fields are no GraphQL request."""
    text, chosen = fields.get("query"), fields.get("operationName")
    if not isinstance(text, str) or not _GRAPHQL_START.match(text):
        if "persistedQuery" not in str(fields.get("extensions", "")) and not (chosen and "variables" in fields):
            return None
        return gravest((_UNREADABLE, judge_action_name(str(chosen or ""))))
    return _judge_document(text, chosen)


def _judge_document(text: str, chosen: object) -> Verdict:
    from graphql import GraphQLError, OperationType, parse
    from graphql.language import ast

    try:
        definitions = parse(text, no_location=True, max_tokens=50_000).definitions
    except (GraphQLError, RecursionError):
        return _UNREADABLE
    operations = [node for node in definitions if isinstance(node, ast.OperationDefinitionNode)]
    operations = [node for node in operations if node.name and node.name.value == chosen] or operations
    if not operations:
        return _UNREADABLE
    pending = [node.selection_set for node in operations if node.operation is OperationType.MUTATION]
    if not pending:
        return HARMLESS
    fragments = {node.name.value: node for node in definitions if isinstance(node, ast.FragmentDefinitionNode)}
    verdicts = []
    while pending:
        for node in pending.pop().selections:
            if isinstance(node, ast.FieldNode):
                verdicts.append(judge_action_name(node.name.value))
            elif isinstance(node, ast.InlineFragmentNode):
                pending.append(node.selection_set)
            elif isinstance(node, ast.FragmentSpreadNode) and node.name.value in fragments:
                pending.append(fragments.pop(node.name.value).selection_set)
    return gravest((*verdicts, _MUTATION))


def judge_sql(text: str) -> Verdict:
    """Looks for whole statements, so that a search for the word "delete" stays a search."""
    bare = _SQL_NOISE.sub(lambda found: " x " if found[0][0] in "'\"" else " ", text)
    if _SQL_DESTROYS.search(bare):
        return DELETE.verdict
    return _WRITING_SQL if _SQL_WRITES.search(bare) else HARMLESS
