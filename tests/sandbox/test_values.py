import re

import pytest

from brow_use.model.control import Control
from brow_use.model.trial import Answer, Move
from brow_use.sandbox.deleting import Deletion
from brow_use.sandbox.values import Constraints, options_for, texts_for, unique_name

NAME = "orderzqabcdef"


def first(limits=None, samples=(), **facts):
    field = Control(**{"id": "", "role": "textbox", "name": "Feld"} | facts)
    return texts_for(field, limits or Constraints(), NAME, is_key=False, samples=samples)[0].value


def test_a_value_follows_the_type_the_limits_and_the_other_rows():
    assert first() == f"feld-{NAME}"
    assert first(input_type="email") == f"{NAME}@example.test"
    assert first(samples=["3. März 2026", "4. März 2026"]) == "2031-03-14"
    assert first(samples=["a@b.de"]) == f"{NAME}@example.test"
    assert first(Constraints(least="100", most="200"), role="spinbutton") == "100"
    assert first(Constraints(pattern="[A-Z]{2}")) == "AB"
    assert len(first(max_length=3)) <= 3


def test_no_choice_is_a_prompt_a_deletion_or_another_tests_record():
    field = Control(id="", role="combobox", options=("Choose", "Delete selected", NAME, "Open", "Done"))
    assert [choice.value for choice in options_for(field, "Choose")] == ["Open", "Done"]


@pytest.mark.parametrize(("noun", "stem"), [("Work order", "order"), ("Gebäude", "gebaude"), ("注文", "record")])
def test_a_name_is_a_slug_in_any_language(noun, stem):
    assert re.fullmatch(f"{stem}zq[a-z]{{6}}", unique_name(noun))


@pytest.mark.parametrize(
    ("name", "is_kept"), [("Move to trash", True), ("In den Papierkorb", True), ("Delete folder", False)]
)
def test_a_record_in_the_trash_is_still_there(name, is_kept):
    way = [Move(control=Control(id="delete", role="button", name=name))]
    assert Deletion(way, Answer(), only_disables=False).is_to_trash == is_kept
