"""Spells a test's statements in TypeScript or Python, so that each test is planned once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from brow_use.generate.code.printer import WIDTH, Lang, Printer, one_line, python_name
from brow_use.generate.code.words import Words, words_of

_SIGNED_OUT = 'pytestmark = pytest.mark.browser_context_args(storage_state={"cookies": [], "origins": []})\n\n\n'


@dataclass
class Line:
    code: str
    variable: str = ""
    """What it binds. The binding is left out if no later line uses it."""
    is_awaited: bool = True


@dataclass
class TestCase:
    title: str
    lines: list[Line] = field(default_factory=list)
    writes: bool = False
    unproven: str = ""
    """Why it is not known to pass."""
    skipped: str = ""
    """Why it must not run yet."""


@dataclass(frozen=True)
class Subject:
    """The fixture that holds the page object of a file's list."""

    variable: str
    class_name: str
    is_signed_out: bool = False
    """Whether each test signs in by itself."""


class Dialect(ABC):
    def __init__(self, printer: Printer) -> None:
        self.printer = printer

    def call(self, function: str, *arguments: str) -> str:
        """`function` is spelt as in TypeScript. What stands before its last dot is code already."""
        owner, dot, name = function.rpartition(".")
        return f"{owner}{dot}{self.name(name)}({', '.join(arguments)})"

    def expect(self, subject: str, matcher: str, *arguments: str) -> Line:
        return Line(self.call(f"expect({subject}).{matcher}", *arguments))

    def _body(self, lines: Sequence[Line], indent: str) -> str:
        written = []
        for index, line in enumerate(lines):
            is_used = line.variable and uses(lines[index + 1 :], line.variable)
            if is_used or line.is_awaited or not line.variable:
                written += self._statement(line, line.variable if is_used else "").split("\n")
        return "".join(f"{indent}{text}\n" for text in written)

    @abstractmethod
    def name(self, name: str) -> str: ...

    @abstractmethod
    def new(self, class_name: str, *arguments: str) -> str: ...

    @abstractmethod
    def with_values(self, method: str, values: dict[str, str]) -> str: ...

    @abstractmethod
    def awaited(self, code: str) -> str: ...

    @abstractmethod
    def later(self, code: str) -> str:
        """Returns a function that runs the code."""

    @abstractmethod
    def around(self, function: str, page: str, line: Line) -> Line:
        """Returns the line inside a function of the support file that waits for its effect."""

    @abstractmethod
    def accept_dialog(self, page: str) -> Line: ...

    @abstractmethod
    def comment(self, text: str) -> Line: ...

    @abstractmethod
    def helper(self, words: Words, subject: Subject, lines: Sequence[Line]) -> str: ...

    @abstractmethod
    def fixtures(self, subject: Subject, stem: str, clean_up: tuple[str, str, str] | None) -> str:
        """`clean_up` has the code that finds a record, that of its row, and that which deletes it."""

    @abstractmethod
    def test(self, case: TestCase, subject: Subject) -> str: ...

    @abstractmethod
    def file(self, title: str, blocks: list[str], imports: dict[str, str]) -> str:
        """`imports` has the module of each name that the blocks may use, beyond Playwright's."""

    @abstractmethod
    def _statement(self, line: Line, variable: str) -> str: ...


class TypeScriptDialect(Dialect):
    def name(self, name: str) -> str:
        return name

    def new(self, class_name: str, *arguments: str) -> str:
        return f"new {class_name}({', '.join(arguments)})"

    def with_values(self, method: str, values: dict[str, str]) -> str:
        entries = [key if key == value else f"{key}: {value}" for key, value in values.items()]
        short = f"{method}({{ {', '.join(entries)} }})"
        return short if len(short) < WIDTH - 20 else f"{method}({{\n" + "".join(f"  {e},\n" for e in entries) + "})"

    def awaited(self, code: str) -> str:
        return f"await {code}"

    def later(self, code: str) -> str:
        return f"() => {code}"

    def around(self, function: str, page: str, line: Line) -> Line:
        code = f"async () => {line.code}" if "await " in line.code else self.later(line.code)
        return Line(f"{function}({page}, {code})")

    def accept_dialog(self, page: str) -> Line:
        return Line(f"{page}.once('dialog', (dialog) => dialog.accept())", is_awaited=False)

    def comment(self, text: str) -> Line:
        return Line(f"// {one_line(text)}", is_awaited=False)

    def helper(self, words: Words, subject: Subject, lines: Sequence[Line]) -> str:
        name = "name" if uses(lines, "name") else "_name"
        parameters = f"{subject.variable}: {subject.class_name}, {name}: string"
        return (
            f"async function {self.printer.name(words)}({parameters}): Promise<void> {{\n{self._body(lines, '  ')}}}\n"
        )

    def fixtures(self, subject: Subject, stem: str, clean_up: tuple[str, str, str] | None) -> str:
        variable, types = subject.variable, f"{subject.variable}: {subject.class_name}"
        lines = [
            f"  {variable}: async ({{ page }}, use) => {{",
            f"    await use(new {subject.class_name}(page));",
            "  },",
        ]
        if subject.is_signed_out:
            lines.insert(0, "  storageState: { cookies: [], origins: [] },")
        if stem:
            types += "; unique: () => string"
            lines += [f"  unique: async ({{ {f'{variable}, ' * bool(clean_up)}names }}, use) => {{"]
            lines += [f"    await use(() => names.next({self.printer.string(stem)}));"]
            if clean_up:
                find, row, delete = clean_up
                lines += ["    for (const name of names.given) {", f"      await {find};"]
                lines += [f"      if (await {row}.count()) await {delete};", "    }"]
            lines += ["  },"]
        return "\n".join([f"const test = base.extend<{{ {types} }}>({{", *lines, "});\n"])

    def test(self, case: TestCase, subject: Subject) -> str:
        string, reason = self.printer.string, case.skipped or case.unproven
        wanted = [subject.variable, *(["unique"] if uses(case.lines, "unique") else ["mayWrite: _"] * case.writes)]
        arguments = [string(case.title), f"async ({{ {', '.join(wanted)} }}) => {{\n{self._body(case.lines, '  ')}}}"]
        if reason:
            note = f"annotation: {{ type: 'unproven', description: {string(reason)} }}"
            arguments.insert(1, f"{{\n  tag: '@unproven',\n  {note},\n}}")
        return f"test{'.fixme' * bool(case.skipped)}({', '.join(arguments)});\n"

    def file(self, title: str, blocks: list[str], imports: dict[str, str]) -> str:
        modules = _by_module({"expect": "@playwright/test"} | imports, blocks) | {"./fixtures": ["test as base"]}
        order = sorted(modules, key=lambda module: (module.startswith("."), module))
        head = "".join(f"import {{ {', '.join(modules[m])} }} from {self.printer.string(m)};\n" for m in order)
        return "\n".join([head, *blocks])

    def _statement(self, line: Line, variable: str) -> str:
        if line.code.startswith("//"):
            return line.code
        return f"{f'const {variable} = ' * bool(variable)}{'await ' * line.is_awaited}{line.code};"


class PythonDialect(Dialect):
    def name(self, name: str) -> str:
        return python_name(name)

    def new(self, class_name: str, *arguments: str) -> str:
        return f"{class_name}({', '.join(arguments)})"

    def with_values(self, method: str, values: dict[str, str]) -> str:
        entries = [f"{key}={value}" for key, value in values.items()]
        short = f"{method}({', '.join(entries)})"
        return short if len(short) < WIDTH - 20 else f"{method}(\n" + "".join(f"    {e},\n" for e in entries) + ")"

    def awaited(self, code: str) -> str:
        return code

    def later(self, code: str) -> str:
        return code.removesuffix("()") if code.endswith("()") else f"lambda: {code}"

    def around(self, function: str, page: str, line: Line) -> Line:
        return Line(f"with {function}({page}):\n    " + line.code.replace("\n", "\n    "))

    def accept_dialog(self, page: str) -> Line:
        return Line(f'{page}.once("dialog", lambda dialog: dialog.accept())')

    def comment(self, text: str) -> Line:
        return Line(f"# {one_line(text)}")

    def helper(self, words: Words, subject: Subject, lines: Sequence[Line]) -> str:
        parameters = f"{subject.variable}: {subject.class_name}, name: str"
        return f"def {self.printer.name(words)}({parameters}) -> None:\n{self._body(lines, '    ')}"

    def fixtures(self, subject: Subject, stem: str, clean_up: tuple[str, str, str] | None) -> str:
        variable, class_name = subject.variable, subject.class_name
        text = _SIGNED_OUT if subject.is_signed_out else ""
        text += f"@pytest.fixture\ndef {variable}(page: Page) -> {class_name}:\n    return {class_name}(page)\n"
        if stem:
            parameters = f"{variable}: {class_name}, names: Names"
            text += f"\n\n@pytest.fixture\ndef unique({parameters}) -> Iterator[Callable[[], str]]:\n"
            text += f"    yield lambda: names.next({self.printer.string(stem)})\n"
        if clean_up:
            text += "    for name in names.given:\n        {}\n        if {}.count():\n            {}\n".format(
                *clean_up
            )
        return text

    def test(self, case: TestCase, subject: Subject) -> str:
        string, has_names = self.printer.string, uses(case.lines, "unique")
        marks = [f"skip(reason={string(case.skipped)})"] if case.skipped else []
        marks += [f"unproven({string(case.unproven)})"] if case.unproven else []
        marks += ['usefixtures("may_write")'] if case.writes and not has_names else []
        parameters = f"{subject.variable}: {subject.class_name}{', unique: Callable[[], str]' * has_names}"
        head = f"def {self.printer.name(('test', *words_of(case.title, most=100)))}({parameters}) -> None:\n"
        return "".join(f"@pytest.mark.{mark}\n" for mark in marks) + head + self._body(case.lines, "    ")

    def file(self, title: str, blocks: list[str], imports: dict[str, str]) -> str:
        def lines(known: dict[str, str]) -> str:
            modules = sorted(_by_module(known, blocks).items(), key=lambda entry: (entry[0].startswith("."), entry[0]))
            return "".join(f"from {module} import {', '.join(names)}\n" for module, names in modules)

        groups = [
            f'"""{self.printer.comment(title)}"""\n',
            "import re\n" * _has_name("".join(blocks), "re")
            + lines(dict.fromkeys(("Callable", "Iterator"), "collections.abc")),
            "import pytest\n" + lines(dict.fromkeys(("Page", "expect"), "playwright.sync_api")),
            lines(imports),
        ]
        return "\n\n".join(["\n".join(filter(None, groups)), *blocks])

    def _statement(self, line: Line, variable: str) -> str:
        return f"{variable} = {line.code}" if variable else line.code


DIALECTS: dict[Lang, type[TypeScriptDialect] | type[PythonDialect]] = {"ts": TypeScriptDialect, "python": PythonDialect}
_QUOTED = re.compile(r"""(?<!f)"(?:[^"\\\n]|\\.)*"|f"((?:[^"\\\n]|\\.)*)"|'(?:[^'\\\n]|\\.)*'|(?://|#) .*""")


def uses(lines: Sequence[Line], name: str) -> bool:
    return _has_name("\n".join(line.code for line in lines), name)


def _has_name(code: str, name: str) -> bool:
    return re.search(rf"(?<![\w.]){re.escape(name)}(?!\w)", _QUOTED.sub(lambda found: found[1] or "", code)) is not None


def _by_module(modules: dict[str, str], blocks: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in sorted(name for name in modules if _has_name("\n".join(blocks), name)):
        found.setdefault(modules[name], []).append(name)
    return found
