import pytest

from brow_use.data.criteria import RowTest, filter_named, value_named
from brow_use.model.errors import UsageError
from brow_use.model.resource import Filter
from brow_use.results.readings import Cell, Column, RawRow
from brow_use.results.shaping import shape
from brow_use.results.table import listed_names

NAMES = ("By staff status", "By superuser status", "Filter by category")
FILTERS = [Filter(name=name, control_ids=["x"]) for name in NAMES]


@pytest.mark.parametrize(
    ("name", "columns", "found"),
    [
        ("staff status", ["Name"], "By staff status"),
        ("Categories", ["Name"], "Filter by category"),
        ("by superuser STATUS", ["Name"], "By superuser status"),
        ("name", ["Name"], None),
        ("Status", ["Status", "Staff status", "Superuser status"], None),
        ("Colour", [], None),
    ],
)
def test_a_name_finds_the_apps_filter_or_else_stands_for_a_column(name, columns, found):
    own = filter_named(name, FILTERS, columns)
    assert (own and own.name) == found


@pytest.mark.parametrize(
    ("column", "other"),
    [("Status", "By payment status"), ("State", "Status"), ("Address 2", "Address 1"), ("Price", "Max price")],
)
def test_a_filter_with_a_like_name_does_not_stand_for_a_column(column, other):
    assert filter_named(column, [Filter(name=other, control_ids=["x"])], [column]) is None


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("status", 'Several filters fit "status". Name one of: "By staff status", "By superuser status".'),
        ("category!", '"category!=" compares. A filter takes only NAME=VALUE'),
        ("Name>", '"Name>=" compares'),
        ("Colour", 'There is no filter or column "Colour". Name one of: "By staff status", .*"Name".'),
    ],
)
def test_an_unclear_name_is_answered_with_the_known_ones(name, message):
    with pytest.raises(UsageError, match=message):
        filter_named(name, FILTERS, ["Name"])


@pytest.mark.parametrize(
    ("wanted", "index"), [("open", 0), ("Product 02", 2), ("product", None), ("Ope", None), ("a", 3), ("A", 4)]
)
def test_a_value_is_found_whole_in_any_case_and_without_its_count(wanted, index):
    assert value_named(wanted, ["Open (12)", "Product 01", "Product 02", "a", "A"]) == index


def listed(columns, *rows):
    cells = [{i: Cell(cell) if isinstance(cell, str) else cell for i, cell in enumerate(row)} for row in rows]
    return shape({i: Column([name]) for i, name in enumerate(columns)}, [RawRow(each) for each in cells])


TABLE = listed(["Name", "Tags"], [Cell("Anna", "/ben"), "vip, new"], ["Ben", "renewed"], ["Bent", "new"])


@pytest.mark.parametrize(
    ("test", "rows"),
    [
        (RowTest({"tags": "NEW"}), [0, 2]),
        (RowTest({"Name": "ben"}), [1]),
        (RowTest(text="ben"), [1, 2]),
        (RowTest({"Name": "Anna", "Tags": "renewed"}), []),
    ],
)
def test_rows_are_tested_by_whole_values_and_searched_in_what_they_show(test, rows):
    assert test.passing(TABLE) == rows


def test_a_value_that_no_row_has_is_answered_with_theirs():
    with pytest.raises(UsageError, match='They have: "Anna", "Ben", "Bent"'):
        RowTest({"Name": "Ann"}).passing(TABLE)
    assert RowTest({"Name": "Ann"}).passing(TABLE, is_whole=False) == []


def test_a_comma_separates_columns_unless_it_is_in_a_known_name():
    assert listed_names(["Name, City", "Net, EUR"], ["Net, EUR"]) == ["Name", "City", "Net, EUR"]


@pytest.mark.parametrize(
    ("cells", "value", "rows", "remark"),
    [
        (["Smith, John", "Smith", "Meier, Anna"], "Smith", [1], '"Smith, John" was taken for one value'),
        (["Smith, John", "Smith", "Meier, Anna"], "smith, john", [0], ""),
        (["Martin, Jo", "Smith, Martin", "Meier, Anna", "Martin"], "Martin", [3], "one value, and left out"),
        (["rot, blau", "blau", "grün, rot", "grün"], "rot", [0, 2], '"rot, blau" was taken for several values'),
        ([Cell("a, b", items=["a", "b"]), "c"], "b", [0], ""),
        ([Cell("Smith, Jo, Meier", items=["Smith, Jo", "Meier"]), "Smith"], "Smith", [1], ""),
    ],
)
def test_commas_part_a_cell_only_where_its_markup_or_its_column_shows_a_list(cells, value, rows, remark):
    test = RowTest({"Name": value})
    assert test.passing(listed(["Name"], *([cell] for cell in cells))) == rows
    assert remark in test.remarks["Name"] if remark else not test.remarks


def test_an_unknown_column_is_answered_with_those_that_hold_data():
    rows = [RawRow(cells={0: Cell(text=name), 1: Cell(text="Edit", kind="action")}) for name in ("Ann", "Bo")]
    with pytest.raises(UsageError, match=r'The columns are: "Name"\.'):
        shape({0: Column(["Name"]), 1: Column()}, rows).require(["Age"])
