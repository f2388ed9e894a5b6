import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from brow_use.results.formats import render
from brow_use.results.readings import Caption, ListSurroundings
from brow_use.results.table import Table
from brow_use.results.totals import claims_in, verdict


def column(*values):
    return Table(["Value"], [[value] for value in values])


def csv_rows(table):
    data = render(table, "csv")
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =cmd|x", "\t1", "＝1", "-1+cmd|' /C calc'!A0"])
def test_a_formula_stays_text(text):
    assert csv_rows(Table([text], [[text]])) == [[f"'{text}"], [f"'{text}"]]
    cell = load_workbook(io.BytesIO(render(column(text), "xlsx"))).active["A2"]
    assert (cell.data_type, cell.value) == ("s", text)


@pytest.mark.parametrize("text", ["-5", "-1,234.50", "+3%", "-", "Привет 你好 مرحبا", 'a,"b"\nc', "007"])
def test_all_else_is_in_the_csv_as_it_was(text):
    assert csv_rows(column(text))[1] == [text]


def test_xlsx_has_numbers_as_numbers_and_ids_as_they_are():
    table = Table(["Sum", "Code", "Id"], [["-5", "007", "12345678901234567890"], ["41.50", "123", "1e5"]])
    sheet = load_workbook(io.BytesIO(render(table, "xlsx"))).active
    assert list(sheet.values)[1:] == [(-5, "007", "12345678901234567890"), (41.5, "123", "1e5")]
    assert sheet["A3"].number_format == "0.00"


@pytest.mark.parametrize(
    ("texts", "stored"),
    [
        (["1.250", "980", "12.000"], ["1.250", "980", "12.000"]),
        (["1.250", "12,5", "3"], ["1.250", "12,5", "3"]),
        (["1,250", "980"], ["1,250", "980"]),
        (["1.250", "0.125", "n/a"], [1.25, 0.125, "n/a"]),
        (["1.250", "3.5"], [1.25, 3.5]),
    ],
)
def test_xlsx_takes_a_dot_for_decimal_only_where_its_column_shows_that(texts, stored):
    sheet = load_workbook(io.BytesIO(render(Table(["Stock"], [[text] for text in texts]), "xlsx"))).active
    assert [value for (value,) in sheet.values][1:] == stored


def test_xlsx_escapes_what_a_spreadsheet_would_take_for_a_character_code():
    with zipfile.ZipFile(io.BytesIO(render(column("a_x0020_b"), "xlsx"))) as book:
        assert any(b"a_x005F_x0020_b" in book.read(name) for name in book.namelist())


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.text("|<>`*_[]()\\!&#\n\r\0 =:/ahtp", max_size=12), min_size=2, max_size=2))
def test_any_text_stays_one_cell_of_plain_text(cells):
    table = Table(["A", "B"], [cells])
    tokens = MarkdownIt("commonmark").enable("table").parse(render(table, "md").decode())
    assert sum(token.type == "td_open" for token in tokens) == 2
    inline = [child for token in tokens for child in token.children or ()]
    assert {(c.type, c.content) for c in inline if c.type != "text"} <= {("html_inline", "<br>")}
    assert json.loads(render(table, "json")) == [{"A": cells[0], "B": cells[1]}]
    assert load_workbook(io.BytesIO(render(table, "xlsx"))).active.max_column == 2


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1–25 of 250", 250),
        ("Showing 1 to 10 of 57 entries (filtered from 100 total entries)", 57),
        ("1-20 von 1.234", 1234),
        ("Showing 20 of 36 issues", 36),
        ("320 rows where genre = 3", 320),
        ("250 orders", 250),
        ("共 88 条", 88),
        ("0 of 25 selected", None),
        ("Page 1 of 10", None),
        ("25 results per page", None),
        ("Updated 3 days ago", None),
        ("$120 orders", None),
    ],
)
def test_a_pages_own_total(text, total):
    claim = verdict(claims_in(ListSurroundings(texts=[Caption(text)]), "Orders"), 7)
    assert (claim and claim.count) == total
