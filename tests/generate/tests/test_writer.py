import re

import pytest

from brow_use.generate.tests.list_checks import orders_of
from brow_use.generate.tests.writer import write_tests
from brow_use.model.errors import UsageError
from brow_use.workspace.paths import Workspace
from tests.support.generated import contents, edit

FILES = {"ts": "output/tests/machines.spec.ts", "python": "output/tests_py/test_machines.py"}


def generate(run, lang="ts", out=None):
    return write_tests(Workspace(run.root), "latest", lang, out)


def test_a_plain_exploration_gives_tests_that_only_read_and_are_marked_as_unproven(sample_run):
    report = generate(sample_run)
    text = (sample_run.root / FILES["ts"]).read_text("utf-8")
    titles = re.findall(r"(?m)^test\('(.*)', \{\n  tag: '@unproven'", text)
    assert {"searches by Name", "filters by Type", "sorts by Hours", "turns to the next page"} <= set(titles)
    assert len(titles) == text.count("\ntest(") == report.files["machines.spec.ts"]
    assert "await machines.filterBy({ type: " in text
    assert "unique" not in text
    before = contents(sample_run.root / "output/tests")
    assert generate(sample_run).changed == []
    assert contents(sample_run.root / "output/tests") == before


@pytest.mark.parametrize("lang", FILES)
def test_edited_renamed_and_added_tests_stay_while_the_others_follow_the_page_objects(sample_run, lang):
    generate(sample_run, lang)
    first = sample_run.root / FILES[lang]
    path = first.rename(first.with_name(first.name.replace("machines", "fleet")))
    edit(path, "xqzjvwk", "no such machine")
    edit(path, *(("turns to the next page", "pages") if lang == "ts" else ("turns_to_the_next_page", "pages")))
    own = "\ntest('mine', () => {});\n" if lang == "ts" else "\n\ndef test_mine():\n    assert True\n"
    path.write_text(path.read_text("utf-8") + own, "utf-8")
    method, page = ("sortBy", "page/machines-page.ts") if lang == "ts" else ("sort_by", "page_py/machines_page.py")
    edit(sample_run.root / "output" / page, f" {method}(", " order(")
    expected = path.read_text("utf-8").replace(f".{method}(", ".order(")
    assert expected != path.read_text("utf-8")

    report = generate(sample_run, lang)

    assert path.read_text("utf-8") == expected
    assert not first.exists()
    assert [entry.lower().replace("_", " ").endswith("searches by name") for entry in report.kept] == [True]


def test_a_file_that_does_not_parse_is_left_alone(sample_run, cli):
    generate(sample_run)
    (sample_run.root / FILES["ts"]).write_text("test('half", "utf-8")
    assert list(cli.json("tests", "latest", status=1)["unparsed"]) == ["machines.spec.ts"]
    assert (sample_run.root / FILES["ts"]).read_text("utf-8") == "test('half"


def test_tests_do_not_go_into_the_folder_of_the_page_objects(sample_run):
    with pytest.raises(UsageError, match="holds the page objects"):
        generate(sample_run, out=sample_run.root / "output/page")


@pytest.mark.parametrize(
    ("first", "second", "orders"),
    [
        ("2 10 30", "90 9 8", ["ascending", "descending"]),
        ("b B a", "a A b", ["descending", "ascending"]),
        ("Done Done", "Open Open", ["ascending", "descending"]),
        ("a b", "a b", ["ascending"]),
        ("Done Done", "Done Done", []),
        ("b a c", "c a b", []),
    ],
)
def test_the_order_of_a_column_is_read_from_two_clicks(first, second, orders):
    assert orders_of(first.split(), second.split()) == orders
