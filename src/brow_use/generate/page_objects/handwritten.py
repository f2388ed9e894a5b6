"""Merges a class that a model or a person wrote into the existing page objects."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.generate.code.printer import PRINTERS, Lang
from brow_use.generate.code.words import split_name
from brow_use.generate.page_objects.folder import PageObjectFolder, folder_for, known_folder
from brow_use.generate.page_objects.ledger import LOCK
from brow_use.generate.page_objects.merge import SourceEditor
from brow_use.generate.source.files import SourceFile, parse
from brow_use.generate.source.model import ClassMember, ParsedSource, SourceClass, SourceError
from brow_use.model.errors import DamagedFileError, UsageError
from brow_use.templating import templates
from brow_use.workspace.files import locked
from brow_use.workspace.paths import Workspace, safe_name

# The constructor's parameter. Strings are matched only to pass over them.
_PAGE = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<![.\w])page\b""")


@dataclass
class MergedClass:
    path: Path
    is_new: bool = False
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Members that someone has edited, and that the new text would have changed."""


def write_page_object(workspace: Workspace, app_id: str | None, name: str, content: str, lang: Lang) -> MergedClass:
    """Merges the class in `content` into the page object that `name` names: a class, a file or a screen's id."""
    try:
        donor = parse(content.replace("\r\n", "\n").rstrip() + "\n", lang)
    except SourceError as error:
        raise UsageError(
            f"Nothing was written: the content is no {lang}, as {error}. Fix it and send it again."
        ) from None
    if not donor.classes:
        raise UsageError("The content holds no class. Send a whole class; it needs only the members to add or change.")
    spelling = PRINTERS[lang]
    words = split_name(safe_name(name, "a page object's name").removesuffix(spelling.suffix))
    if not words:
        raise UsageError(f"{name!r} cannot be a page object's name. Give its class, such as OrdersPage.")
    stem = spelling.stem(words if words[-1] in ("page", "dialog", "component") else (*words, "page"))
    with locked(workspace.state / LOCK):
        path = known_folder(workspace, lang, app_id) or folder_for(workspace, lang, app_id)
        folder = PageObjectFolder(path, lang, app_id)
        given = next((c for c in donor.classes if c.name == name), donor.classes[-1])
        file, class_name = _target(folder, name, given, stem + spelling.suffix)
        if file is None:
            file = SourceFile(path / (stem + spelling.suffix), lang, b"", None)
            file.write(donor.data)
            merged, class_name = MergedClass(file.path, is_new=True, added=[m.name for m in given.members]), given.name
        else:
            merged = _merge(folder, file, class_name, donor, given)
        assert file.source
        for member in next(c for c in file.source.classes if c.name == class_name).members:
            if member.name in (*merged.added, *merged.replaced):
                folder.ledger.written[f"{class_name}.{member.name}"] = member.digest
        folder.ledger.write(path)
    return merged


def _target(folder: PageObjectFolder, name: str, given: SourceClass, file_name: str) -> tuple[SourceFile | None, str]:
    placed, entries = folder.placed(), folder.ledger.classes
    for key, found in placed.items():
        former = (entries[key].name, entries[key].file) if key in entries else ()
        known = {key.partition(" ")[2], found.name, found.file.path.name, *former}
        if {name, file_name} & known or key == given.marker:
            return found.file, found.name
    for wanted in (name, given.name):
        for file in folder.files.values():
            if file.source and any(source_class.name == wanted for source_class in file.source.classes):
                return file, wanted
    if named := folder.files.get(file_name):
        return named, named.source.classes[-1].name if named.source and named.source.classes else ""
    return None, ""


def _merge(
    folder: PageObjectFolder, file: SourceFile, class_name: str, donor: ParsedSource, given: SourceClass
) -> MergedClass:
    target = next((c for c in file.source.classes if c.name == class_name), None) if file.source else None
    if file.source is None or target is None:
        raise DamagedFileError(
            f"{file.path} was left alone, because {file.problem or 'it holds no class'}. Fix it first."
        )
    ledger, merged = folder.ledger, MergedClass(file.path)
    keys = [key for key, found in folder.placed().items() if found.name == class_name and key in ledger.classes]
    generated = {(entry.name, entry.code) for key in keys for entry in ledger.classes[key].members.values()}
    donor = parse(_fitted(donor, given, target, folder.lang), folder.lang)
    given = next(c for c in donor.classes if c.name == class_name)
    splice = SourceEditor(file.source, target, donor, given, folder.lang)
    for member in given.members:
        old = target.member(member.name)
        if member.name in ("constructor", "page") or (old and _is_same(old, member)):
            continue
        if old is None:
            splice.add(member)
            merged.added.append(member.name)
        elif (old.name, old.digest) not in generated and ledger.written.get(f"{class_name}.{old.name}") != old.digest:
            merged.kept.append(member.name)
        elif old.is_field == member.is_field or folder.lang == "ts":
            splice.replace(old, member)
            merged.replaced.append(member.name)
        else:
            splice.remove(old)
            splice.add(member)
            merged.replaced.append(member.name)
    for name in donor.declared:
        if name != class_name and name not in file.source.declared:
            splice.declare(name)
    file.write(splice.result(folder.relative(file.path), folder.files))
    return merged


def _is_same(old: ClassMember, new: ClassMember) -> bool:
    chains = [member.value and member.value.chain for member in (old, new)]
    return old.digest == new.digest or (chains[0] is not None and chains[0] == chains[1])


def _fitted(donor: ParsedSource, given: SourceClass, target: SourceClass, lang: Lang) -> str:
    """Rewrites the given class under the target's name, with its fields in the form that the target can take."""
    members = []
    for member in given.members:
        text = donor.text(member.lines)
        is_assigned = member.is_field and lang == "ts" and donor.text(member.span).startswith("this.")
        if member.name == "constructor" or (member.name == "page" and member.is_field):
            continue
        if member.is_field and not member.params and (is_assigned or target.fields_end is None):
            code = donor.text(member.span).partition("=")[2].strip().removesuffix(";")
            code = _PAGE.sub(lambda found: found[1] or ("this.page" if lang == "ts" else "self.page"), code)
            members.append((member, "getter" if target.fields_end is None else "field", code))
        else:
            members.append((member, "text", text))
    template = templates("generate.page_objects").get_template(f"donor{PRINTERS[lang].suffix}.j2")
    code = template.render(name=target.name, members=members, indent=given.indent)
    text = donor.text((0, given.span[0])) + code + donor.text((given.span[1], len(donor.data)))
    return re.sub(rf"(?<![\w'\"]){re.escape(given.name)}(?![\w'\"])", target.name, text)
