"""Writes a planned class as source text."""

import posixpath
from collections.abc import Iterable

from brow_use.generate.code.chain import Param, Regex
from brow_use.generate.code.printer import WIDTH, Printer
from brow_use.generate.code.words import first_free
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import ClassPlan, FormField, MemberPlan
from brow_use.templating import templates

BASE_FILE = "page-object.ts"


def render_class(planned: ClassPlan, names: Names, *, getters: bool = False) -> str:
    """Returns a class's source. With `getters`, locators are made on use, for a class that gets its page late."""
    named, is_python = names.classes[planned.key], names.lang == "python"
    printer = names.printer(planned.key, "self.page" if is_python else "this.page")
    fields = [m for m in planned.members if m.kind in ("locator", "component") and not m.params]
    methods = sorted((m for m in planned.members if m not in fields), key=lambda m: m.key != "goto")
    steps = [step for member in planned.members for step in member.steps]
    others = {key for member in planned.members for key in (member.returns, *(s.owner for s in member.steps)) if key}
    values = [value for step in steps for value in step.values()]
    template = templates("generate.page_objects").get_template(f"class{printer.suffix}.j2")
    return template.render(
        planned=planned,
        name=named.name,
        names=named.members,
        fields=fields,
        methods=methods,
        getters=getters,
        p=printer,
        early=names.printer(planned.key, "page") if is_python and not getters else printer,
        imports=imports(others, named.file, names),
        base=module_path(named.file, BASE_FILE, names),
        needs_locator=getters or any(member.kind == "locator" for member in methods),
        needs_literal=any(field.radios for member in methods for field in member.fields),
        needs_re=any(isinstance(value, Regex) for value in values),
        needs_quote=any(isinstance(value, Param) and value.encode for value in values),
        signature=lambda member: _signature(member, planned, printer, is_python),
        arguments=lambda member: _arguments(member, printer),
        width=WIDTH,
    )


def imports(keys: Iterable[str], file: str, names: Names) -> list[tuple[str, str]]:
    """Returns the name and the module of each class that `file` has to import."""
    found = {(named.name, named.file) for named in (names.classes[key] for key in keys) if named.file != file}
    return sorted(((name, module_path(file, path, names)) for name, path in found), key=lambda entry: entry[::-1])


def module_path(here: str, there: str, names: Names) -> str:
    relative = posixpath.relpath(f"/{there.rpartition('.')[0]}", f"/{posixpath.dirname(here)}")
    if names.lang == "ts":
        return relative if relative.startswith("../") else f"./{relative}"
    return "." * (relative.count("../") + 1) + relative.replace("../", "").replace("/", ".")


def _signature(member: MemberPlan, planned: ClassPlan, printer: Printer, is_python: bool) -> str:
    text, number = ("str", "int") if is_python else ("string", "number")
    samples = planned.address.samples if planned.address and member.key == "goto" else {}
    params = (
        f"{printer.value(param)}: {text}"
        + f" | {number}" * (samples.get(param, "").isdigit() and param.encode != "path")
        for param in member.params
    )
    return ", ".join([*["self"] * is_python, *params])


def _arguments(member: MemberPlan, printer: Printer) -> list[tuple[str, FormField]]:
    found: dict[str, FormField] = {}
    for field in member.fields:
        words = (*field.words, "value") if printer.name(field.words) in printer.reserved_members else field.words
        found[first_free([printer.name(words)], found)] = field
    return list(found.items())
