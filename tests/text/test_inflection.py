import subprocess
import sys

import pytest

from brow_use.text.inflection import is_plural, singular
from brow_use.text.language import mentions


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("movies", "movie"),
        ("cookies", "cookie"),
        ("categories", "category"),
        ("statuses", "status"),
        ("caches", "cache"),
        ("branches", "branch"),
        ("analyses", "analysis"),
        ("children", "child"),
        ("Work orders", "Work order"),
        ("Categories", "Category"),
        ("work-orders", "work-order"),
        ("lineItems", "lineItem"),
        ("URLs", "URL"),
        ("APIs", "API"),
        ("webhooks", "webhook"),
        ("subcategories", "subcategory"),
        ("sandboxes", "sandbox"),
        ("ipaddresses", "ipaddress"),
    ],
)
def test_a_plural_has_its_singular(plural, one):
    assert (singular(plural), is_plural(plural)) == (one, True)


@pytest.mark.parametrize(
    "word",
    [
        "status",
        "news",
        "series",
        "alias",
        "canvas",
        "media",
        "data",
        "access",
        "dns",
        "HTTPS",
        "Kunden",
        "Strömen",
        "*",
        "",
    ],
)
def test_other_words_stay(word):
    assert (singular(word), is_plural(word)) == (word, False)


def test_a_list_and_its_form_share_a_stem():
    assert mentions("Edit category", "Categories")
    assert mentions("Neuer Auftrag", "Aufträge")
    assert not mentions("Edit catalog", "Categories")


def test_the_dictionaries_are_loaded_only_when_they_are_needed():
    code = "import sys, brow_use.text.labels; print(sorted({'babel', 'lemminflect', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
