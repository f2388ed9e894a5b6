"""Writes a book as a Word file, with Word's own headings, lists, tables and table of contents."""

import base64
import re
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

from docx.shared import Emu, Mm, Twips
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from lxml.html import HtmlElement
from PIL import Image

from brow_use.publish import word_markup as markup
from brow_use.publish.book import Book
from brow_use.publish.word_styles import TEXT_WIDTH, blank_document

_BLOCK_STYLES = {
    **{f"h{level}": f"Heading {level}" for level in range(1, 7)},
    **dict.fromkeys(("caption", "figcaption"), "Caption"),
    "blockquote": "Quote",
    "pre": "Code",
}
_BLOCKS = {*_BLOCK_STYLES, *"article center dd details div dl dt figure hr li p summary".split()}
_FONT_MARKS = {
    **dict.fromkeys(("b", "strong", "th", "dt", "summary"), "bold"),
    **dict.fromkeys(("i", "em", "cite", "var"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    "sub": "subscript",
    "sup": "superscript",
}
_CODE = ("code", "kbd", "samp", "tt")
_EMU_PER_PIXEL = 9525
_TALLEST, _TALLEST_IN_A_STEP = Mm(90), Mm(60)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Place:
    """Where an element stands, and how its text looks there."""

    container: Any
    """The document, or a cell of a table."""
    width: int
    style: str = "Normal"
    depth: int = 0
    """The number of lists around it."""
    marks: frozenset[str] = frozenset()
    is_code: bool = False
    href: str = ""


def as_docx(book: Book) -> tuple[bytes, list[str]]:
    """Returns the file, and what it lacks beyond the book's own losses."""
    writer, file = _Writer(book), BytesIO()
    writer.write()
    writer.document.save(file)
    return file.getvalue(), list(dict.fromkeys(writer.losses))


class _Writer:
    def __init__(self, book: Book) -> None:
        self.document, self._book = blank_document(book.title), book
        self.losses: list[str] = []
        self._open: Paragraph | None = None
        """The paragraph that takes the next text."""
        self._last: Paragraph | None = None
        # These wait for the next paragraph.
        self._bookmarks: list[str] = []
        self._list_id: int | None = None
        self._starts_page = False

    def write(self) -> None:
        self.document.add_paragraph(self._book.title, "Title")
        if self._book.contents:
            self._contents()
        for number, chapter in enumerate(self._book.chapters):
            self._starts_page = number > 0 or (bool(self._book.contents) and len(self._book.chapters) > 1)
            self._element(chapter, _Place(self.document, TEXT_WIDTH))
        if self._bookmarks:
            self._paragraph(_Place(self.document, TEXT_WIDTH))

    def _contents(self) -> None:
        """Only Word knows the page numbers, so it is asked to fill them in."""
        levels = "1-2" if len(self._book.chapters) > 1 else "2-3"
        for number, entry in enumerate(self._book.contents):
            line = self.document.add_paragraph(style=f"toc {entry.level}")
            line._p.extend(markup.field_start(f'TOC \\o "{levels}" \\h \\z') if number == 0 else [])
            link = markup.add_link(line, f"#{entry.target}")
            title = line.add_run(f"{entry.title}\t")._r
            link.extend([title, *markup.field_start(f"PAGEREF {entry.target} \\h"), markup.field_end()])
        line._p.append(markup.field_end())
        markup.update_fields_on_opening(self.document)

    def _element(self, element: HtmlElement, place: _Place) -> None:
        tag = element.tag
        if element.get("id"):
            self._bookmarks.append(element.get("id"))
        if tag in ("ul", "ol"):
            self._list(element, place)
        elif tag == "table":
            self._table(element, place)
        elif tag == "img":
            self._image(element, place)
        elif tag == "br":
            self._run(place).add_break()
        elif tag == "input":
            self._text("☐" if element.get("checked") is None else "☒", place)
        else:
            self._content(element, place)

    def _content(self, element: HtmlElement, outer: _Place) -> None:
        tag, classes = element.tag, element.get("class", "").split()
        mark = "bold" if "markdown-alert-title" in classes else _FONT_MARKS.get(tag)
        place = replace(
            outer,
            style="Quote" if "markdown-alert" in classes else _BLOCK_STYLES.get(tag, outer.style),
            marks=outer.marks | {mark} if mark else outer.marks,
            is_code=outer.is_code or tag in _CODE,
            href=element.get("href", outer.href),
        )
        self._open = None if tag in _BLOCKS else self._open
        self._text(element.text, place)
        for child in element:
            self._element(child, place)
            self._text(child.tail, place)
        self._open = None if tag in _BLOCKS else self._open

    def _list(self, element: HtmlElement, outer: _Place) -> None:
        first = element.get("start", "")
        start = None if element.tag == "ul" else int(first) if first.isdecimal() else 1
        place = replace(outer, depth=outer.depth + 1)
        list_id = markup.new_list(self.document, depth=place.depth, start=start)
        for item in element:
            self._list_id = list_id
            self._element(item, place)
        self._open = self._list_id = None

    def _table(self, element: HtmlElement, place: _Place) -> None:
        for caption in element.findall("caption"):
            self._element(caption, place)
        rows = [cells for row in element.xpath("tr | */tr") if (cells := row.xpath("th | td"))]
        if not rows:
            return
        self._keep_with_next()
        _fill_row_spans(rows)
        widths = _column_widths(rows, place.width)
        table = place.container.add_table(len(rows), len(widths))
        table.style, table.autofit = "Table Grid", False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Emu(width)
        for cells, row in zip(rows, table.rows, strict=True):
            is_header = all(cell.tag == "th" for cell in cells)
            marks = ("cantSplit", "tblHeader") if is_header else ("cantSplit",)
            row._tr.get_or_add_trPr().extend(map(markup.element, marks))
            targets, at = row.cells, 0
            for target, width in zip(targets, widths, strict=True):
                target.width = Emu(width)
            for cell in cells:
                span = _span(cell)
                target = targets[at].merge(targets[at + span - 1]) if span > 1 else targets[at]
                self._cell(cell, _Place(target, sum(widths[at : at + span]), "Table Text"))
                at += span
        self._open = self._last = None
        if place.container is self.document:  # Word sets no space after a table.
            self.document.add_paragraph(style="Table Text")

    def _cell(self, cell: HtmlElement, place: _Place) -> None:
        target, self._open = place.container, None
        self._element(cell, place)
        if len(target.paragraphs) > 1:  # A new cell has an empty paragraph.
            target._tc.remove(target.paragraphs[0]._p)
        if cell.tag == "th":
            target._tc.get_or_add_tcPr().append(markup.element("shd", val="clear", fill="F4F6F9"))
            self._keep_with_next()

    def _image(self, element: HtmlElement, place: _Place) -> None:
        description = element.get("alt", "")
        try:
            picture, (width, height) = _picture(element.get("src", ""))
        except (OSError, ValueError):
            self.losses.append(f"the image {description!r} is missing. Save it as PNG or JPEG")
            self._text(description, place)
            return
        if self._open is None:
            self._keep_with_next()
        given = element.get("width", "")
        wanted = (int(given) if given.isdecimal() else width) * _EMU_PER_PIXEL
        tallest = _TALLEST_IN_A_STEP if place.depth else _TALLEST
        room = place.width - Twips(markup.INDENT_TWIPS * place.depth)
        shape = self._run(place).add_picture(picture, Emu(min(wanted, room, tallest * width // height)))
        shape._inline.docPr.set("descr", description)
        markup.add_border(shape)

    def _text(self, text: str | None, place: _Place) -> None:
        text = _NOT_IN_XML.sub("", text or "")
        text = text.rstrip("\n") if place.style == "Code" else re.sub(r"[ \t\r\n]+", " ", text)
        if text := text if self._open or place.style == "Code" else text.lstrip():
            self._run(place).text = text

    def _run(self, place: _Place) -> Run:
        paragraph = self._open or self._paragraph(place)
        while self._bookmarks:
            markup.add_bookmark(paragraph, self._bookmarks.pop(0))
        run = paragraph.add_run(style="Hyperlink" if place.href else "Inline Code" if place.is_code else None)
        for mark in place.marks:
            setattr(run.font, mark, True)
        if place.href:
            markup.add_link(paragraph, place.href).append(run._r)
        return run

    def _paragraph(self, place: _Place) -> Paragraph:
        paragraph: Paragraph = place.container.add_paragraph(style=place.style)
        if self._list_id is not None:
            markup.put_in_list(paragraph, self._list_id)
        elif place.depth:
            paragraph.paragraph_format.left_indent = Twips(markup.INDENT_TWIPS * place.depth)
        if self._starts_page:
            paragraph.paragraph_format.page_break_before = True
        while self._bookmarks:
            markup.add_bookmark(paragraph, self._bookmarks.pop(0))
        self._open, self._last, self._list_id, self._starts_page = paragraph, paragraph, None, False
        return paragraph

    def _keep_with_next(self) -> None:
        """Keeps the line that introduces a screenshot or a table on its page."""
        if self._last is not None and self._last.text:
            self._last.paragraph_format.keep_with_next = True


def _span(cell: HtmlElement) -> int:
    given = cell.get("colspan", "")
    return min(max(int(given), 1), 20) if given.isdecimal() else 1


def _fill_row_spans(rows: list[list[HtmlElement]]) -> None:
    """Puts empty cells below each cell that spans rows, so that the others stay in their columns."""
    below: dict[int, tuple[int, int]] = {}
    """For a column, the last row that a span from above takes, and that span's width."""
    for number, cells in enumerate(rows):
        index = column = 0
        while index < len(cells):
            last, width = below.get(column, (-1, 1))
            if last >= number:
                cells.insert(index, cells[index].makeelement("td", colspan=str(width)))
            elif (given := cells[index].get("rowspan", "")).isdecimal():
                below[column] = number + int(given) - 1, _span(cells[index])
            index, column = index + 1, column + _span(cells[index])


def _column_widths(rows: list[list[HtmlElement]], width: int) -> list[int]:
    """Shares the width by the longest text of each column, within bounds."""
    lengths = [[len(c.text_content()) // _span(c) for c in cells for _ in range(_span(c))] for cells in rows]
    count = max(map(len, lengths))
    shares = [min(max(row[index] for row in lengths if index < len(row)), 60) + 6 for index in range(count)]
    return [width * share // sum(shares) for share in shares]


def _picture(source: str) -> tuple[BytesIO, tuple[int, int]]:
    """Returns the image of a data URL in a format that Word reads, and its size in pixels."""
    file = BytesIO(base64.b64decode(source.partition(",")[2]))
    with Image.open(file) as image:
        # python-docx knows a JPEG only by its JFIF header.
        if image.format != "PNG" and "jfif" not in image.info:
            image.convert("RGBA").save(file := BytesIO(), "PNG")
        return file, image.size
