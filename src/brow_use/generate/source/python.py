"""Reads Python with its own parser."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate

from brow_use.generate.code.chain import LOCATING, USERNAME, Chain, MethodCall, Param, Regex, StringTemplate, Value
from brow_use.generate.code.printer import PROPERTIES, python_name
from brow_use.generate.code.words import camel, split_name
from brow_use.generate.source.model import (
    PLURAL_USE,
    ClassMember,
    Import,
    LocatorExpression,
    OpaqueError,
    ParsedSource,
    SourceClass,
    SourceError,
    Span,
    digest_of,
    marker_in,
    plain_chain,
    whole_lines,
)

_METHODS = {python_name(method): method for method in LOCATING}
_STRINGS = re.compile(r"""(?s)\"\"\".*?\"\"\"|'''.*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(#[^\n]*)""")

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def parse(data: bytes) -> ParsedSource:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data.decode())
    except (SyntaxError, ValueError) as error:
        raise SourceError(f"it does not parse at line {getattr(error, 'lineno', None) or 1}") from None
    return _PythonReader(data).source(tree)


class _PythonReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._lines = data.splitlines(keepends=True)
        self._starts = [0, *accumulate(map(len, self._lines))]

    def source(self, tree: ast.Module) -> ParsedSource:
        source = ParsedSource(self._data, [], [], 0, {}, frozenset())
        uses: set[str] = set()
        for index, node in enumerate(tree.body):
            lines = whole_lines(self._data, *self._span(node))
            if isinstance(node, ast.Import | ast.ImportFrom):
                source.imports += _imports(node, lines)
                source.imports_end = lines[1]
                continue
            if index == 0 and ast.get_docstring(tree) is not None:
                source.imports_end = lines[1]
            uses |= {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
            if name := getattr(node, "name", None) or getattr(_target(node), "id", None):
                source.declared[name] = self._with_comments(node)
            if isinstance(node, ast.ClassDef):
                source.classes.append(self._class(node))
            elif isinstance(node, _Function):
                source.statements.append(self._member(node.name, node, []))
        source.uses = frozenset(uses)
        return source

    def _class(self, node: ast.ClassDef) -> SourceClass:
        members: dict[str, ClassMember] = {}
        fields_end = None
        for function in (child for child in node.body if isinstance(child, _Function)):
            if function.name != "__init__":
                members.setdefault(function.name, self._member(function.name, function, function.body))
                continue
            if any(argument.arg == "page" for argument in function.args.args):
                fields_end = self._with_comments(function)[1]
            for statement in function.body:
                target, value = _target(statement), getattr(statement, "value", None)
                if isinstance(target, ast.Attribute) and ast.unparse(target.value) == "self" and value:
                    members[target.attr] = self._member(target.attr, statement, [value])
        for statement in node.body:
            if isinstance(target := _target(statement), ast.Name):
                members.setdefault(target.id, self._member(target.id, statement, []))
        span = self._with_comments(node)
        indent = self._lines[node.body[0].lineno - 1][: node.body[0].col_offset].decode()
        marker = marker_in(ast.get_docstring(node) or "")
        return SourceClass(node.name, span, marker, [*members.values()], indent, fields_end, span[1])

    def _member(self, name: str, node: ast.stmt, code: list[ast.stmt] | list[ast.expr]) -> ClassMember:
        # A class's own constant has no `code`. Like a method, it stands in the class and not in __init__.
        lines, is_field = self._with_comments(node), bool(code) and not isinstance(node, _Function)
        text = self._data[lines[0] : lines[1]].decode()
        dumped = ast.dump(node).replace(f"{'attr' if is_field else 'name'}={name!r}", "", 1)
        member = ClassMember(
            name=name,
            span=self._span(node),
            lines=lines,
            line=node.lineno,
            # Python's versions differ in which empty fields they dump.
            digest=digest_of([re.sub(r"(, )?\w+=(\[\]|None|Load\(\))|[, ]", "", dumped)]),
            comments=" ".join(filter(None, _STRINGS.findall(text))),
            is_field=is_field,
            uses=frozenset(n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute)) - {name},
            page="page" if is_field else "self.page",
        )
        if isinstance(node, _Function):
            member.params = [argument.arg for argument in (*node.args.args[1:], *node.args.kwonlyargs)]
        steps = [s for s in code if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
        if steps and isinstance(last := steps[-1], ast.Return) and isinstance(last.value, ast.Call):
            called = ast.unparse(last.value.func).rpartition(".")[2]
            member.returned = "" if called[:1].islower() else called
        only: ast.AST | None = steps[0] if len(steps) == 1 else None
        only = only.value if isinstance(only, ast.Return) else only
        if isinstance(only, ast.Call) and is_field and not any(_locators(only)):
            member.built = ast.unparse(only.func)
        acted = False
        for step in steps:
            for expression in _locators(step):
                chain = plain_chain(_chain, expression, member.params)
                span = self._span(expression)
                found = LocatorExpression(
                    span, expression.lineno, chain, not acted, bool(PLURAL_USE.match(self._data, span[1]))
                )
                member.add(found, alone=expression is only)
            acted = acted or not isinstance(step, ast.Assign | ast.AnnAssign)
        return member

    def _span(self, node: ast.stmt | ast.expr) -> Span:
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
        end = self._starts[(node.end_lineno or first) - 1] + (node.end_col_offset or 0)
        return self._starts[first - 1] + node.col_offset, end

    def _with_comments(self, node: ast.stmt) -> Span:
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))]) - 1
        while first and self._lines[first - 1].lstrip().startswith(b"#"):
            first -= 1
        return self._starts[first], self._starts[node.end_lineno or node.lineno]


def _target(node: ast.stmt) -> ast.expr | None:
    return node.targets[0] if isinstance(node, ast.Assign) else node.target if isinstance(node, ast.AnnAssign) else None


def _imports(node: ast.Import | ast.ImportFrom, lines: Span) -> Iterator[Import]:
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.Import):
            module, text = alias.name, ast.unparse(ast.Import([alias]))
        else:
            package, text = (
                "." * node.level + (node.module or ""),
                ast.unparse(ast.ImportFrom(node.module, [alias], node.level)),
            )
            module = package if node.module else package + alias.name
        yield Import((name,), module, lines, text + "\n", len(node.names) == 1)


def _locators(node: ast.AST) -> Iterator[ast.expr]:
    """Yields the longest expressions that end in a call which makes a locator."""
    called = node.func if isinstance(node, ast.Call) else node
    is_locator = (
        isinstance(called, ast.Attribute)
        and called.attr in _METHODS
        and (_METHODS[called.attr] in PROPERTIES) == (called is node)
        and ast.unparse(called.value) != "self"
    )
    if is_locator and isinstance(node, ast.expr):
        yield node
        return
    for child in ast.iter_child_nodes(node):
        yield from _locators(child)


def _chain(node: ast.expr, params: list[str]) -> Chain:
    if ast.unparse(node) in ("page", "self.page"):
        return Chain()
    called = node.func if isinstance(node, ast.Call) else node
    if not isinstance(called, ast.Attribute):
        raise OpaqueError
    args = tuple(_value(argument, params) for argument in node.args) if isinstance(node, ast.Call) else ()
    keywords = node.keywords if isinstance(node, ast.Call) else []
    options = tuple((camel(split_name(word.arg or "options")), _value(word.value, params)) for word in keywords)
    if ast.unparse(called.value) == "self":
        return Chain(start=MethodCall(called.attr, args, options))
    if called.attr not in _METHODS:
        raise OpaqueError
    before = _chain(called.value, params)
    return Chain((*before.calls, MethodCall(_METHODS[called.attr], args, options)), before.start)


def _value(node: ast.expr, params: list[str]) -> Value:
    match node:
        case ast.Constant(value=str() | int() as value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
            return -number
        case ast.Name(id=name) if name in (*params, USERNAME.name) and name != "page":
            return Param(name)
        case ast.JoinedStr(values=values):
            parts = [_value(v.value if isinstance(v, ast.FormattedValue) else v, params) for v in values]
            plain = tuple(part for part in parts if isinstance(part, str | Param))
            if len(plain) < len(parts):
                raise OpaqueError
            return StringTemplate(plain)
        case ast.Call(args=[ast.Constant(value=str() as pattern), *_]) if ast.unparse(node.func) == "re.compile":
            flags = " ".join(map(ast.unparse, [*node.args[1:], *node.keywords]))
            return Regex(pattern, "i" if re.search(r"\bI(GNORECASE)?\b", flags) else "")
    return _chain(node, params)
