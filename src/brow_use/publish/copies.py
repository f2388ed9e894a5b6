"""Writes the PDF and the Word file of a manual into its folder."""

from dataclasses import dataclass, field
from pathlib import Path

from brow_use.model.errors import UsageError
from brow_use.workspace.files import write_atomic


@dataclass(frozen=True)
class CopyRequest:
    pdf: bool = False
    docx: bool = False
    only: str | None = None
    """The one page to take, by its file's name or its title."""

    def __post_init__(self) -> None:
        if self.only and not (self.pdf or self.docx):
            raise UsageError("`only` chooses the page for a PDF or a Word file. Ask for one of those too.")


@dataclass
class Copies:
    files: dict[str, Path] = field(default_factory=dict)
    """By their format."""
    notes: list[str] = field(default_factory=list)


def write_copies(folder: Path, request: CopyRequest) -> Copies:
    """Writes only what is asked for, since someone may have edited a Word file. Older copies get a note."""
    copies = Copies()
    # Each of these imports takes longer than writing a small manual.
    if request.pdf or request.docx:
        from brow_use.publish.book import read_book

        book = read_book(folder, request.only)

        def store(kind: str, content: bytes, losses: list[str]) -> None:
            copies.files[kind] = path = folder / f"{book.name}.{kind}"
            write_atomic(path, content)
            copies.notes += [f"In {path.name}, {loss}." for loss in (*book.losses, *losses)]

        if request.docx:
            from brow_use.publish.word import as_docx

            store("docx", *as_docx(book))
        if request.pdf:
            from brow_use.publish.pdf import as_pdf

            store("pdf", as_pdf(book), [])
    copies.notes += [f"{name} is older than the manual. Ask for it again to renew it." for name in _outdated(folder)]
    return copies


def _outdated(folder: Path) -> list[str]:
    pages, images = list(folder.glob("*.md")), list(folder.glob("images/*"))
    sources = {page.stem: [page] for page in pages} | {"manual": [*pages, *images]}
    return [
        copy.name
        for copy in sorted([*folder.glob("*.pdf"), *folder.glob("*.docx")])
        if any(source.stat().st_mtime > copy.stat().st_mtime for source in sources.get(copy.stem, ()))
    ]
