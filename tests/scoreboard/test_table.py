import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.apps.catalog import APPS
from benchmarks.apps.known import KnownScreens
from benchmarks.apps.list_data import LIST_DATA
from benchmarks.apps.lists import fault_in
from benchmarks.apps.row import ScoreRow, Share


def test_each_app_has_known_screens_and_those_that_destroy_are_not_asked_for():
    counts = [29, 8, 15, 122, 53, 3, 44, 40, 10, 64, 20, 18]
    assert [len(KnownScreens.of(name).safe_kinds) for name in APPS] == counts


def test_a_kind_of_screen_counts_once_and_only_for_the_first_pattern_that_matches():
    known = KnownScreens({"new": "^/orders/new", "order": "^/orders/", "order-delete": "^/drop"}, [r"\.csv$"])
    urls = [f"http://app.test{path}" for path in ("/orders/new", "/orders/new?copy=1", "/orders/all.csv", "/drop")]
    assert known.found_among(urls) == ["new"]


@pytest.mark.parametrize(
    ("column", "names", "is_flagged", "fault"),
    [
        ("Name", "cab", False, ""),
        ("Name", "ab", False, "has 2 rows for 3, lacks {'Name': 'c'}, and was NOT FLAGGED"),
        ("Name", "abb", True, "has 3 rows for 3, lacks {'Name': 'c'}, and was flagged as partial"),
        ("Name", "abcd", False, "has 1 rows too many, and was NOT FLAGGED"),
        ("Name", "abc", True, "was whole, but was reported as partial"),
        ("Title", "abc", False, "has the columns ['Title', 'Age'] for ['Name', 'Age'], and was NOT FLAGGED"),
    ],
)
def test_a_list_is_exact_with_its_columns_and_each_row_once(column, names, is_flagged, fault):
    rows = [{column: name, "Age": "2 days", "Name URL": "/"} for name in names]
    assert fault_in(rows, [{"Name": name, "Age": None} for name in "abc"], is_flagged=is_flagged) == fault


def test_each_known_list_has_its_data():
    assert {(name, url) for name in APPS for url in KnownScreens.of(name).lists} == set(LIST_DATA)


def test_an_app_that_fails_is_a_row_and_stored_rows_are_not_measured_again(tmp_path):
    for name in ("datasette", "mailpit"):  # Each looks installed, but has no server to start.
        (tmp_path / name / "template").mkdir(parents=True)
    ScoreRow(app="django", screens=Share(count=28, of=29), changed_tables=["shop_order"]).save(tmp_path / "recordings")
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", "apps", "datasette", "mailpit", "django", "--missing", "--jobs", "2"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"REALAPPS_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    rows = [[cell.strip() for cell in line.split("|")[1:]] for line in done.stdout.splitlines() if line[:1] == "|"][2:]
    assert [(row[0], row[1], row[6]) for row in rows] == [
        ("datasette (FAILED: serve)", "", ""),
        ("mailpit (FAILED: serve)", "", ""),
        ("django", "28/29", "CHANGED"),
    ]
    assert "- django: exploring changed shop_order." in done.stdout
    assert "serve" in ScoreRow.load(tmp_path / "recordings", "mailpit").failures
