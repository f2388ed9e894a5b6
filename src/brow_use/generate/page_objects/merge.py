"""Merges members of one class into another and updates the imports. All else stays byte for byte."""

import posixpath
import re
from collections.abc import Container, Iterable

from brow_use.generate.code.printer import Lang
from brow_use.generate.source.files import parse
from brow_use.generate.source.model import ClassMember, Edit, Import, ParsedSource, SourceClass, edited


class SourceEditor:
    def __init__(
        self, source: ParsedSource, target: SourceClass, donor: ParsedSource, given: SourceClass, lang: Lang
    ) -> None:
        self._source, self._target, self._donor, self._given, self._lang = source, target, donor, given, lang
        self._edits: list[Edit] = []

    def add(self, member: ClassMember) -> None:
        target, text = self._target, self._indented(self._donor.text(member.lines)).rstrip("\n") + "\n"
        is_field = member.is_field and target.fields_end is not None
        at = target.fields_end if is_field and target.fields_end is not None else target.methods_end
        starts_line = self._source.data[at - 1 : at] == b"\n"
        self._edits.append(((at, at), "\n" * (not starts_line) + "\n" * (not is_field) + text))

    def replace(self, old: ClassMember, new: ClassMember) -> None:
        """Replaces a member's code, and keeps the comments around it."""
        self._edits.append((old.span, self._indented(self._donor.text(new.span), first=False)))

    def remove(self, member: ClassMember) -> None:
        start, end = member.lines
        is_spaced = not member.is_field and self._source.data[start - 2 : start] == b"\n\n"
        self._edits.append(((start - is_spaced, end), ""))

    def inherit(self, base: str) -> None:
        """Gives a Python class that has no base class this one."""
        header = re.compile(rb"(?m)^class " + re.escape(self._target.name.encode()) + b"(?=:)")
        if self._lang == "python" and (found := header.search(self._source.data, *self._target.span)):
            self._edits.append(((found.end(), found.end()), f"({base})"))

    def declare(self, name: str) -> None:
        """Copies a top-level declaration from the donor's file."""
        at = self._target.span[0]
        gap = "\n" if self._lang == "ts" else "\n\n"
        self._edits.append(((at, at), self._donor.text(self._donor.declared[name]).rstrip("\n") + "\n" + gap))

    def result(self, file: str, files: Container[str]) -> bytes:
        """Returns the merged source. The folder's `files` show whether an imported file was renamed."""
        merged = parse(edited(self._source.data, self._edits), self._lang)
        return with_imports(merged, self._source, self._donor.imports, file, files, self._lang)

    def _indented(self, text: str, *, first: bool = True) -> str:
        old, new = self._given.indent, self._target.indent

        def shifted(line: str) -> str:
            depth = 0
            while old and line.startswith(old, depth * len(old)):
                depth += 1
            return new * depth + line[depth * len(old) :]

        lines = text.split("\n")
        return "\n".join(shifted(line) if index or first else line for index, line in enumerate(lines))


def with_imports(
    merged: ParsedSource, before: ParsedSource, offered: Iterable[Import], file: str, files: Container[str], lang: Lang
) -> bytes:
    """Adds the imports that the code now needs, and drops those that only the removed code needed."""
    needed = {name: item for item in offered for name in item.names if name in merged.uses or name == "annotations"}
    edits: list[Edit] = []
    present = set(merged.declared)
    for item in merged.imports:
        name = item.names[0] if item.names else ""
        is_unused = name in before.uses and name not in merged.uses
        is_moved = name in needed and needed[name].module != item.module and _is_missing(item, file, files, lang)
        if item.is_alone and is_moved:
            edits.append((item.lines, needed[name].text))
        elif item.is_alone and is_unused:
            edits.append((item.lines, ""))
        present |= set(item.names)
    for name, item in needed.items():
        if name in present or (name == "annotations" and merged.data == before.data):
            continue
        kin = [other for other in merged.imports if other.module.startswith(".") == item.module.startswith(".")]
        kin = [other for other in kin if other.module != "__future__"]
        after = next((other.lines[0] for other in kin if other.module > item.module), None)
        at = after if after is not None else kin[-1].lines[1] if kin else merged.imports_end
        if name == "annotations":
            at = merged.imports[0].lines[0] if merged.imports else merged.imports_end
        edits.insert(0 if name == "annotations" else len(edits), ((at, at), item.text))
    return edited(merged.data, edits)


def _is_missing(item: Import, file: str, files: Container[str], lang: Lang) -> bool:
    if lang != "ts" or not item.module.startswith("."):
        return False
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file), item.module.removesuffix(".js")))
    return not any(candidate in files for candidate in (f"{path}.ts", path, f"{path}/index.ts"))
