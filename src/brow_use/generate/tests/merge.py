"""Merges generated tests into a file that someone may have edited, test by test, as page objects are by member."""

from collections.abc import Container

from brow_use.generate.code.printer import Lang
from brow_use.generate.page_objects.ledger import MemberEntry, comments_digest
from brow_use.generate.page_objects.merge import with_imports
from brow_use.generate.source.files import parse
from brow_use.generate.source.model import Edit, ParsedSource, edited


def entries_of(source: ParsedSource) -> dict[str, MemberEntry]:
    return {s.name: MemberEntry(name=s.name, code=s.digest, comments=comments_digest(s)) for s in source.statements}


def merge_tests(
    old: ParsedSource, new: ParsedSource, entries: dict[str, MemberEntry], file: str, files: Container[str], lang: Lang
) -> tuple[bytes, list[str]]:
    """Returns the merged source, and the names of what was kept as edited. It brings the ledger's `entries` up to date.

    What the ledger has and the file lacks was deleted or renamed, and is not written again.
    """
    present, fresh = {statement.name: statement for statement in old.statements}, entries_of(new)
    gap = "\n" if lang == "ts" else "\n\n"
    edits: list[Edit] = []
    kept = []
    for statement in new.statements:
        there, entry = present.get(statement.name), entries.get(statement.name)
        if there and there.digest != statement.digest:
            if entry is None or not entry.is_unedited(there):
                kept.append(statement.name)
                continue
            edits.append((there.span, new.text(statement.span)))
        elif there is None and entry is None:
            edits.append(((len(old.data), len(old.data)), gap + new.text(statement.lines)))
        entries[statement.name] = fresh[statement.name]
    stale = [s for s in old.statements if s.name not in fresh and s.name in entries and entries[s.name].is_untouched(s)]
    for statement in stale:
        start, end = statement.lines
        if statement.name.encode() not in old.data[:start] + old.data[end:]:  # An edited test may still call a helper.
            edits.append(((len(old.data[:start].rstrip(b"\n")) + 1, end), ""))
            del entries[statement.name]
    return with_imports(parse(edited(old.data, edits), lang), old, new.imports, file, files, lang), kept
