"""A table as a file. What a page wrote stays text in each format."""

import csv
import io
import json
import re
from collections.abc import Sequence

from brow_use.generate.manual.markdown import escape
from brow_use.model.errors import UsageError
from brow_use.results.request import Format
from brow_use.results.table import Table, unique

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-] ?[$€£¥]?(\d[\d,.' ]*|\.\d+)([eE][+-]?\d+)? ?[%$€£¥]?|-+")
# A spreadsheet shows a longer integer with an exponent, and keeps 15 digits of any number.
_PLAIN_NUMBER = re.compile(r"(?!-0$)-?(0|[1-9]\d{0,10})(?:\.(\d{1,9}))?", re.ASCII)
_ANY_NUMBER = re.compile(r"-?\d[\d.,'’\s]*")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN_ADDRESS = re.compile(r"https?://[^\s<>|`\\]+")
_LONGEST_CELL = 32_767


def render(table: Table, kind: Format, warning: str = "") -> bytes:
    """`warning` goes where the format has room for one. CSV and JSON have none."""
    if kind == "xlsx":
        return _xlsx(table, warning)
    if kind == "csv":
        text = _csv(table)
    elif kind == "json":
        text = json.dumps(table.records(), ensure_ascii=False, indent=2) + "\n"
    else:
        text = with_warning(_markdown(table) if kind == "md" else _plain(table), kind, warning)
    return text.encode("utf-8", "replace")


def with_warning(text: str, kind: Format, warning: str) -> str:
    if not warning or kind not in ("md", "txt"):
        return text
    return (f"> **Partial.** {escape(warning)}" if kind == "md" else f"PARTIAL. {warning}") + f"\n\n{text}"


def parse_csv(text: str) -> Table:
    try:
        head, *rows = [row for row in csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")) if row] or [[]]
    except csv.Error as error:
        raise UsageError(f"The content is not CSV: {error}. Give `rows` instead.") from None
    if ragged := next((number for number, row in enumerate(rows, 2) if len(row) != len(head)), None):
        raise UsageError(f"Row {ragged} of the CSV does not have {len(head)} fields. Quote its commas, or give `rows`.")
    return Table(unique(head), rows)


def is_too_long_for_xlsx(table: Table) -> bool:
    return any(len(cell) > _LONGEST_CELL for row in table.rows for cell in row)


def no_formula(cell: str) -> str:
    """A spreadsheet takes what follows an apostrophe for text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def _csv(table: Table) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # Without it, Excel reads UTF-8 as the machine's own code page.
    # Where the list separator is a semicolon, a bare one would begin a new cell, which could be a formula.
    splits = any(re.search(r"[;\t]\s*[=+\-@]", cell) for row in (table.columns, *table.rows) for cell in row)
    writer = csv.writer(out, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL)
    writer.writerows([no_formula(cell) for cell in row] for row in (table.columns, *table.rows))
    return out.getvalue()


def _markdown(table: Table) -> str:
    def cell(text: str) -> str:
        return f"<{text}>" if _PLAIN_ADDRESS.fullmatch(text) else "<br>".join(map(escape, text.split("\n")))

    if not table.columns:
        return "No records.\n"
    lines = [map(cell, table.columns), ["---"] * len(table.columns), *(map(cell, row) for row in table.rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _plain(table: Table) -> str:
    """One block for each record."""
    blocks = (
        "".join(f"{name}: {_indented(value)}\n" for name, value in record.items() if value)
        for record in table.records()
    )
    return "\n".join(blocks) or "No records.\n"


def _indented(value: str) -> str:
    return "\n  ".join(_NOT_IN_XML.sub("", value).splitlines())


def _xlsx(table: Table, warning: str) -> bytes:
    from openpyxl import Workbook  # type: ignore[import-untyped,unused-ignore]
    from openpyxl.cell import WriteOnlyCell  # type: ignore[import-untyped,unused-ignore]
    from openpyxl.styles import Font  # type: ignore[import-untyped,unused-ignore]
    from openpyxl.utils import get_column_letter  # type: ignore[import-untyped,unused-ignore]

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Partial result" if warning else "Result")
    sheet.freeze_panes = "A2"
    columns = [[row[index] for row in table.rows] for index in range(len(table.columns))]
    for number, (name, values) in enumerate(zip(table.columns, columns, strict=True), 1):
        width = max(len(text) for text in (name, *values[:500]))
        sheet.column_dimensions[get_column_letter(number)].width = min(width + 3, 60)
    numeric = [_is_numeric(values) for values in columns]

    def cell(text: str, *, is_numeric: bool = False, font: Font | None = None) -> object:
        number = _plain_number(text) if is_numeric else None
        if number:
            made = WriteOnlyCell(sheet, float(text) if number[2] else int(text))
            made.number_format = f"0.{'0' * len(number[2])}" if number[2] else "0"
            return made
        if not text:
            return None
        # A spreadsheet would read a literal _x0020_ as a space.
        made = WriteOnlyCell(sheet, _XLSX_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("", text))[:_LONGEST_CELL])
        made.data_type, made.number_format = "s", "@"
        if font:
            made.font = font
        return made

    sheet.append([cell(name, font=Font(bold=True)) for name in table.columns])
    for row in table.rows:
        sheet.append([cell(text, is_numeric=kind) for text, kind in zip(row, numeric, strict=True)])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _plain_number(text: str) -> re.Match[str] | None:
    return _PLAIN_NUMBER.fullmatch(text) if len(text) <= 16 else None


def _is_numeric(values: Sequence[str]) -> bool:
    """Tells whether a column's plain numbers may be stored as numbers. A sum would silently skip any that stayed text.

    Beside 007 or a long id, 123 is an id too. 1.250 is 1250 in German, unless its column shows that the dot is decimal.
    """
    numbers = [value for value in values if _ANY_NUMBER.fullmatch(value)]
    dotted = [value for value in numbers if "." in value]
    return all(map(_plain_number, numbers)) and not (dotted and all(map(_MAYBE_THOUSANDS.fullmatch, dotted)))
