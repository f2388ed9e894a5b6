"""Writes a planned class as source text."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace

from brow_use.generate.code.chain import USERNAME, Param, Regex
from brow_use.generate.code.printer import WIDTH, Printer, python_name
from brow_use.generate.code.words import first_free
from brow_use.generate.page_objects.forms import field_of
from brow_use.generate.page_objects.lists import ROWS
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import ClassPlan, FormField, MemberPlan, PageObjectPlan
from brow_use.templating import templates

BASE_FILES = {"ts": "page-object.ts", "python": "page_object.py"}

_COMPONENTS = {
    "component navigation": "The header and menus that most screens have.",
    "component breadcrumbs": "The trail of links above a screen.",
    "component list": "What lists have in common.",
}
_SUPPORT = {
    "form": ("fields", "setField"),
    "rows": ("tables", "rowsOf"),
    "cell": ("tables", "cellOf"),
    "value": ("tables", "valueAfter"),
}
_ARGUMENT = re.compile(
    r"set_?[Ff]ield\(\s*(?:this|self)\.(?P<locator>\w+),\s*(?:values\.)?(?P<key>\w+)"
    r"|\bif \(?(?:values\.)?(?P<old_key>\w+) (?:[!=]==?|is not) (?s:.*?)(?:this|self)\.(?P<old_locator>\w+)"
)


def written_members(planned: ClassPlan, names: Names) -> list[MemberPlan]:
    """Returns the members without those that someone deleted, and those that cannot do without one of these."""

    def is_written(member: MemberPlan) -> bool:
        needs = [(s.owner or planned.key, s.start.method) for s in member.steps if s.start]
        needs = needs if member.kind in ("delegate", "cell") else []
        return all(names.has(*need) for need in [(planned.key, member.key), *needs])

    return list(filter(is_written, planned.members))


def render_class(planned: ClassPlan, plan: PageObjectPlan, names: Names, *, getters: bool = False) -> str:
    """Returns a class's source. With `getters`, locators are made on use, for a class that gets its page late."""
    named, is_python = names.classes[planned.key], names.lang == "python"
    printer = names.printer(planned.key, "self.page" if is_python else "this.page")
    members = [_without_own_class(member, planned, names) for member in written_members(planned, names)]
    fields = [m for m in members if m.kind in ("locator", "component", "rows") and not m.params]
    methods = sorted((m for m in members if m not in fields), key=lambda m: m.key != "goto")
    steps = [names.inlined(step, planned.key) for m in members if m.kind != "delegate" for step in m.steps]
    others = {key for key in (*(m.returns for m in members), *(step.owner for step in steps)) if key}
    values = [value for step in steps for value in step.values()]
    support: dict[str, list[str]] = {}
    used = {_SUPPORT[member.kind] for member in members if member.kind in _SUPPORT}
    used |= {("redrawing", "redrawn") for member in members if member.redraws}
    for module, function in sorted(used | ({("user", USERNAME.name)} if USERNAME in values else set())):
        support.setdefault(module_path(named.file, f"support/{module}.", names), []).append(
            python_name(function) if is_python and not function.isupper() else function
        )
    template = templates("generate.page_objects").get_template(f"class{printer.suffix}.j2")
    return template.render(
        planned=planned,
        purpose=_COMPONENTS.get(planned.key, "A menu that several screens share."),
        name=named.name,
        names=named.members,
        fields=fields,
        methods=methods,
        getters=getters,
        p=printer,
        early=names.printer(planned.key, "page") if is_python and not getters else printer,
        imports=imports(others, named.file, names),
        support=support,
        base=module_path(named.file, BASE_FILES[names.lang], names),
        rows=ROWS,
        needs_locator=getters or any(member.kind in ("locator", "cell", "value") for member in methods),
        needs_download=any(member.downloads for member in methods),
        needs_literal=any(field.options for member in methods for field in member.fields),
        needs_re=any(isinstance(value, Regex) for value in values),
        needs_quote=any(isinstance(value, Param) and value.encode for value in values),
        signature=lambda member: _signature(member, planned, printer, is_python),
        arguments=lambda member: form_arguments(member, planned, plan, names, printer),
        width=WIDTH,
    )


def _without_own_class(member: MemberPlan, planned: ClassPlan, names: Names) -> MemberPlan:
    """A method that opens another tab of the same form returns nothing."""
    is_own = member.returns and member.returns != planned.key and names.written_as(member.returns) == planned.key
    return replace(member, returns=None) if is_own else member


def imports(keys: Iterable[str], file: str, names: Names) -> list[tuple[str, str]]:
    """Returns the name and the module of each class that `file` has to import."""
    classes = (names.classes[names.written_as(key)] for key in keys)
    found = {(named.name, named.file) for named in classes if named.file != file}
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


def form_arguments(
    member: MemberPlan, planned: ClassPlan, plan: PageObjectPlan, names: Names, printer: Printer
) -> list[tuple[str, FormField]]:
    """Returns a form's fields with their keys. The keys that the file has now go on to work."""
    kept = _kept_arguments(member, planned, plan, names)
    found: dict[str, FormField] = {}
    for field in member.fields:
        words = (*field.words, "value") if printer.name(field.words) in printer.reserved_members else field.words
        key = next((key for key, old in kept.items() if old is field), None)
        found[key or first_free([printer.name(words)], {*found, *kept})] = field
    return [*(found | kept).items()]


def _kept_arguments(member: MemberPlan, planned: ClassPlan, plan: PageObjectPlan, names: Names) -> dict[str, FormField]:
    named = names.classes[planned.key]
    source = named.placed.source_class if named.placed else None
    old = source.member(named.members[member.key]) if source else None
    if old is None or named.placed is None or named.placed.file.source is None:
        return {}
    keys = {entry.name: key for key, entry in named.entries.items() if key in named.members or key not in named.deleted}
    parts = {part.key: part for part in (*plan.parts[planned.screen.id], *planned.parts)}
    kept: dict[str, FormField] = {}
    for found in _ARGUMENT.finditer(named.placed.file.source.text(old.span)):
        if part := parts.get(keys.get(found["locator"] or found["old_locator"], "")):
            radios = (f for f in member.fields if f.type == "radio" and part.control in f.part.controls)
            same = next((f for f in member.fields if f.part.key == part.key), None) or next(radios, None)
            kept.setdefault(found["key"] or found["old_key"], same or field_of(part, planned))
    return kept
