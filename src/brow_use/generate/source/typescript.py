"""Reads TypeScript with tree-sitter."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from brow_use.generate.code.chain import LOCATING, USERNAME, Chain, MethodCall, Param, Regex, StringTemplate, Value
from brow_use.generate.source.model import (
    PLURAL_USE,
    ClassMember,
    Import,
    LocatorExpression,
    OpaqueError,
    ParsedSource,
    SourceClass,
    SourceError,
    digest_of,
    marker_in,
    plain_chain,
    whole_lines,
)

_CLASSES = ("class_declaration", "abstract_class_declaration")
_WRAPPERS = ("parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression")
_NAMES = ("identifier", "type_identifier", "property_identifier", "shorthand_property_identifier")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_typescript.language_typescript()))


def parse(data: bytes) -> ParsedSource:
    root = _parser().parse(data).root_node
    if root.has_error:
        faults = (node for node in _walk(root) if node.is_error or node.is_missing)
        raise SourceError(f"it does not parse at line {next(faults, root).start_point.row + 1}")
    source = ParsedSource(data, [], [], 0, {}, frozenset())
    uses: set[str] = set()
    for node in root.named_children:
        if node.type == "import_statement":
            source.imports += _imports(node, data)
            source.imports_end = whole_lines(data, node.start_byte, node.end_byte)[1]
            continue
        uses |= _names(node)
        inner = node.child_by_field_name("declaration") or node
        span = whole_lines(data, _comments_above(node)[0].start_byte, node.end_byte)
        for named in inner.named_children if inner.type == "lexical_declaration" else [inner]:
            if name := _text(named.child_by_field_name("name")):
                source.declared[name] = span
        if inner.type in _CLASSES:
            source.classes.append(_class(inner, node, data))
        elif title := _title(inner):
            called = _string(title) if title.type == "string" else _text(title)
            source.statements.append(_member(called, node, title, None, data, is_field=False))
    source.uses = frozenset(uses)
    return source


def _title(statement: Node) -> Node | None:
    """Returns the name that a statement declares, or the text that it passes first, as `test('adds', …)` does."""
    inner = statement.named_children[0] if statement.named_children else statement
    if statement.type == "expression_statement" and inner.type == "call_expression":
        return next((first for first in _field(inner, "arguments").named_children[:1] if first.type == "string"), None)
    return (inner if statement.type == "lexical_declaration" else statement).child_by_field_name("name")


def _imports(node: Node, data: bytes) -> Iterator[Import]:
    module, lines = _string(_field(node, "source")), whole_lines(data, node.start_byte, node.end_byte)
    clause = next((child for child in node.named_children if child.type == "import_clause"), None)
    items = [n for n in _walk(clause) if n.type == "import_specifier"] if clause else []
    others = [n for n in clause.named_children if n.type != "named_imports"] if clause else []
    kind = "type " * any(child.type == "type" for child in node.children)
    for item in items:
        name = _text(item.child_by_field_name("alias") or item.child_by_field_name("name"))
        text = f"import {kind}{{ {_text(item)} }} from {_text(_field(node, 'source'))};\n"
        yield Import((name,), module, lines, text, len(items) + len(others) == 1)
    for other in others:
        yield Import(tuple(_names(other)), module, lines, _text(node) + "\n", not items)


def _class(node: Node, statement: Node, data: bytes) -> SourceClass:
    body = _field(node, "body")
    members: dict[str, ClassMember] = {}
    declarations = [child for child in body.named_children if child.type != "comment"]
    constructor = next((d for d in declarations if _text(d.child_by_field_name("name")) == "constructor"), None)
    fields_end = data.find(b"\n", body.start_byte, body.end_byte) + 1 or body.start_byte + 1
    for declaration in declarations:
        name = declaration.child_by_field_name("name")
        if name is None or declaration.type not in ("public_field_definition", "method_definition"):
            continue
        is_field = declaration.type == "public_field_definition"
        value = declaration.child_by_field_name("value")
        member = _member(_text(name), declaration, name, value if is_field else declaration, data, is_field=is_field)
        members.setdefault(member.name, member)
        fields_end = member.lines[1] if is_field and not member.params else fields_end
    for assignment in _field(constructor, "body").named_children if constructor else []:
        inner = assignment.named_children[0] if assignment.type == "expression_statement" else assignment
        left = inner.child_by_field_name("left") if inner.type == "assignment_expression" else None
        if left and left.type == "member_expression" and _field(left, "object").type == "this":
            name = _field(left, "property")
            members[_text(name)] = _member(_text(name), assignment, name, _field(inner, "right"), data, is_field=True)
    if constructor:
        members["constructor"].inner = []
    # A field is set before the constructor's own lines run, so only a base class can have given it the page.
    inherits = any(child.type == "class_heritage" and "extends" in _text(child) for child in node.children)
    indent = data[members[next(iter(members))].lines[0] :][:16].decode(errors="ignore") if members else ""
    return SourceClass(
        name=_text(node.child_by_field_name("name")),
        span=whole_lines(data, _comments_above(statement)[0].start_byte, statement.end_byte),
        marker=marker_in(" ".join(_text(comment) for comment in _comments_above(statement)[:-1])),
        members=list(members.values()),
        indent=indent[: len(indent) - len(indent.lstrip(" \t"))] or "  ",
        fields_end=fields_end if inherits and "page" not in members else None,
        methods_end=whole_lines(data, body.end_byte - 1, body.end_byte)[0],
    )


def _member(name: str, node: Node, name_node: Node, code: Node | None, data: bytes, *, is_field: bool) -> ClassMember:
    end, after = node.end_byte, node.next_sibling
    if after and after.type == ";":
        end, after = after.end_byte, after.next_sibling
    above = _comments_above(node)
    beside = [after] if after and after.type == "comment" and after.start_point.row == node.end_point.row else []
    member = ClassMember(
        name=name,
        span=(node.start_byte, end),
        lines=whole_lines(data, above[0].start_byte, beside[0].end_byte if beside else end),
        line=name_node.start_point.row + 1,
        digest=digest_of(_tokens(node, name_node)),
        comments=" ".join(" ".join(_text(comment).split()) for comment in (*above[:-1], *beside)),
        is_field=is_field,
        uses=frozenset(_names(node) - {name}),
        page="this.page" if node.type != "expression_statement" or "this.page" in _text(node) else "page",
    )
    if code is None:
        return member
    if code.type in ("method_definition", "arrow_function"):
        given = code.child_by_field_name("parameters")
        member.params = [
            _text(param.child_by_field_name("pattern") or param)
            for param in (given.named_children if given else [_field(code, "parameter")])
            if param.type != "comment"
        ]
        code = _field(code, "body")
    if code.type == "new_expression":
        member.built = _text(code.child_by_field_name("constructor"))
    steps = [s for s in code.named_children if s.type != "comment"] if code.type == "statement_block" else [code]
    if steps and (made := re.match(r"return\s+new\s+([\w$]+)", _text(steps[-1]))):
        member.returned = made[1]
    only = steps[0] if len(steps) == 1 else None
    only = only.named_children[0] if only and only.type == "return_statement" and only.named_children else only
    acted = False
    for step in steps:
        for expression in _locators(step):
            span, line = (expression.start_byte, expression.end_byte), expression.start_point.row + 1
            chain, is_plural = plain_chain(_chain, expression, member.params), bool(PLURAL_USE.match(data, span[1]))
            found = LocatorExpression(span, line, chain, not acted, is_plural)
            member.add(found, alone=only is not None and _bare(only).id == expression.id)
        acted = acted or any(inner.type == "await_expression" for inner in _walk(step))
    return member


def _locators(node: Node) -> Iterator[Node]:
    """Yields the longest expressions that end in a call which makes a locator."""
    function = node.child_by_field_name("function") if node.type == "call_expression" else None
    if (
        function
        and _text(function.child_by_field_name("property")) in LOCATING
        and re.search(r"\bthis\b|\bpage\b|\.getBy|\.locator\(", _text(node))
        and not _filters_a_list(node, function)
    ):
        yield node
        return
    for child in node.named_children:
        yield from _locators(child)


def _filters_a_list(call: Node, function: Node) -> bool:
    arguments = _field(call, "arguments").named_children
    return _text(_field(function, "property")) == "filter" and any(a.type != "object" for a in arguments[:1])


def _chain(node: Node, params: list[str]) -> Chain:
    node = _bare(node)
    if _text(node) in ("page", "this.page"):
        return Chain()
    called = node.child_by_field_name("function") if node.type == "call_expression" else node
    if called is None or called.type != "member_expression":
        raise OpaqueError
    owner, name = _field(called, "object"), _text(_field(called, "property"))
    given = [a for a in _field(node, "arguments").named_children if a.type != "comment"] if called is not node else []
    options = _options(given.pop(), params) if given and given[-1].type == "object" else ()
    call = MethodCall(name, tuple(_value(argument, params) for argument in given), options)
    if owner.type == "this":
        return Chain(start=call)
    if name not in LOCATING or called is node:
        raise OpaqueError
    before = _chain(owner, params)
    return Chain((*before.calls, call), before.start)


def _options(node: Node, params: list[str]) -> tuple[tuple[str, Value], ...]:
    found = []
    for entry in node.named_children:
        if entry.type == "pair":
            found.append((_text(_field(entry, "key")).strip("'\""), _value(_field(entry, "value"), params)))
        elif entry.type != "comment":
            found.append((_text(entry), _value(entry, params)))
    return tuple(found)


def _value(node: Node, params: list[str]) -> Value:
    node = _bare(node)
    text = _text(node)
    if node.type == "string":
        return _string(node)
    if node.type == "template_string":
        parts = [
            _value(part.named_children[0], params) if part.type == "template_substitution" else _unescaped(part)
            for part in node.named_children
        ]
        if (plain := [part for part in parts if isinstance(part, str | Param)]) and len(plain) == len(parts):
            return StringTemplate(tuple(plain))
        raise OpaqueError
    if node.type == "regex":
        return Regex(_text(node.child_by_field_name("pattern")), _text(node.child_by_field_name("flags")))
    if node.type in ("true", "false"):
        return node.type == "true"
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return Param(text) if text in (*params, USERNAME.name) and text != "page" else _chain(node, params)


def _string(node: Node) -> str:
    return "".join(map(_unescaped, node.named_children)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(node: Node) -> str:
    text = _text(node)
    if node.type != "escape_sequence":
        return text
    return chr(int(text[2:].strip("{}"), 16)) if text[1] in "ux" else _ESCAPES.get(text[1], text[1])


def _tokens(node: Node, without: Node) -> Iterator[str]:
    if node.type == "string":
        yield repr(_string(node))
    elif node.children:
        for child in node.children:
            yield from _tokens(child, without)
    elif node.id != without.id and node.type not in (",", ";") and (node.type != "|" or node.prev_sibling):
        yield " ".join(_text(node).split())


def _comments_above(node: Node) -> list[Node]:
    """Returns the comments and decorators directly above a node, followed by the node itself."""
    found = [node]
    while (before := found[0].prev_sibling) and before.type in ("comment", "decorator"):
        if before.prev_sibling and before.prev_sibling.end_point.row == before.start_point.row:
            break
        found.insert(0, before)
    return found


def _bare(node: Node) -> Node:
    while node.type in _WRAPPERS:
        node = node.named_children[0]
    return node


def _names(node: Node) -> set[str]:
    return {_text(inner) for inner in _walk(node) if inner.type in _NAMES}


def _walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (current := stack.pop())
        stack += reversed(current.children)


def _field(node: Node, name: str) -> Node:
    """Returns a field of the node, or the node itself if an unusual form of it lacks that field."""
    return node.child_by_field_name(name) or node


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""
