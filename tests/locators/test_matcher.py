"""What a replay may act on, and what a report may suggest, when a recorded control has changed."""

import pytest

from brow_use.locators.matcher import the_same
from brow_use.locators.renames import likely_replacement, pair_up
from brow_use.locators.traits import traits_of
from brow_use.model.control import Box, Control, Locator, Query, Row


def control(name, role="button", y=0, **facts):
    return Control(id=name, role=role, name=name, box=Box(x=0, y=y, width=50, height=20), **facts)


def link(name, path, **facts):
    return control(name, "link", url=f"http://shop.test{path}", **facts)


def in_row(name, key, **facts):
    return control(name, row=Row(group="people", index=0, key=key, column="Actions"), **facts)


ID = [Locator(queries=[Query(by="css", value="#go")], matches=1)]
FORM = {"form": "order", "submits": "post"}
CERTAIN = {
    "case and punctuation": (control("Export CSV"), control("EXPORT CSV…", y=400)),
    "a word more": (control("Save"), control("Save changes", y=400)),
    "a count": (link("Orders", "/orders"), link("Orders (3)", "/sales", y=400)),
    "another count": (control("Drafts (15)"), control("Drafts (2)", y=400)),
    "another badge": (control("Inbox 3"), control("Inbox 12", y=400, badge="12")),
    "a button becomes a link": (control("Export"), control("Export", "link", y=400)),
    "the test id": (control("Filter", test_id="f"), control("Narrow", y=400, test_id="f")),
    "the id": (control("Export", locators=ID), control("Download", y=400, locators=ID)),
    "the URL": (link("Orders", "/orders"), link("Bestellungen", "/orders", y=400)),
    "the field's name": (control("Email", "textbox", field_name="e"), control("To", "textbox", 400, field_name="e")),
    "the placeholder": (
        control("Zip", "textbox", placeholder="P"),
        control("Code", "textbox", 400, placeholder="P"),
    ),
    "the form that it sends": (control("Save", **FORM), control("Store", **FORM)),
    "a checkbox becomes a switch": (control("Gift", "checkbox"), control("Gift", "switch")),
}
ONLY_LIKELY = {
    "a like spelling": (control("Colour"), control("Color", y=400)),
    "a field with a word more": (control("Name", "textbox"), control("Last name", "textbox")),
    "its opposite under one id": (control("Enable", locators=ID), control("Disable", locators=ID)),
    "its opposite in German": (control("Aktivieren", **FORM), control("Deaktivieren", **FORM)),
    "its opposite in Japanese": (control("有効化", **FORM), control("無効化", **FORM)),
    "the other direction": (control("Export", **FORM), control("Import", **FORM)),
    "a like title": (link("Attachment Details", "/a"), control("Attaching Files", "link")),
    "another number": (control("Order 12", test_id="o"), control("Order 17", test_id="o")),
    "another record's link": (link("Acme", "/c/1", test_id="top"), link("Birch", "/c/2", test_id="top")),
    "a longer name of a person": (control("Share with Anna"), control("Share with Anna Berg")),
    "another box of its group": (
        control("Bo", "checkbox", field_name="member", choice="7"),
        control("Zed", "checkbox", field_name="member", choice="7"),
    ),
    "its opposite": (control("Select"), control("Select none")),
    "another test id": (control("Save", test_id="a"), control("Save", test_id="b")),
    "another row": (in_row("Open", "Alan"), in_row("Open", "Ada")),
    "the same column": (in_row("Open", "Alan"), in_row("View", "Alan", y=40)),
    "a field in its place": (control("Town", "textbox", **FORM), control("City", "textbox", **FORM)),
}
UNRELATED = {
    "a stranger in its place": (control("Save"), control("Delete")),
    "the next field of its form": (control("Town", "textbox", **FORM), control("Zip", "textbox", 60, **FORM)),
    "a field of its name": (control("Save"), control("Save", "textbox")),
    "a text field becomes a checkbox": (control("Gift", "textbox"), control("Gift", "checkbox")),
    "a password field": (control("Key", "textbox"), control("Key", "textbox", input_type="password")),
    "a like link to elsewhere": (link("Order", "/order"), link("Borders", "/borders", y=400)),
}
CASES = [
    pytest.param(*pair, *verdicts, id=name)
    for table, verdicts in ((CERTAIN, (True, True)), (ONLY_LIKELY, (False, True)), (UNRELATED, (False, False)))
    for name, pair in table.items()
]


@pytest.mark.parametrize(("old", "new", "is_certain", "is_likely"), CASES)
def test_a_changed_control_is_certain_only_likely_or_unrelated(old, new, is_certain, is_likely):
    page = [control("Print", y=300), control("Note", "textbox", 300, **FORM), new]
    assert the_same(traits_of(old), page) is (new if is_certain else None)
    assert likely_replacement(old, page) is (new if is_likely else None)


def test_a_form_with_no_fields_is_known_by_its_button_alone():
    assert the_same(traits_of(control("Genehmigen", **FORM)), [control("Ablehnen", **FORM)]) is None


@pytest.mark.parametrize(
    ("name", "beside", "is_it"),
    [
        ("Submit ticket", "preview", True),
        ("Submit ticket", "go", False),
        ("Create task", "preview", False),
        ("PDF ticket", "preview", False),
    ],
)
def test_a_forms_button_is_known_by_a_field_name_that_no_other_has(name, beside, is_it):
    rest = [control("Title", "textbox", **FORM), control("Preview", field_name=beside, **FORM)]
    old, new = (control(text, field_name="go", **FORM) for text in ("Create ticket", name))
    assert the_same(traits_of(old, others=["Preview"]), [*rest, new]) is (new if is_it else None)


def test_a_tie_is_no_match():
    page = [control("Save A"), control("Save B")]
    assert the_same(traits_of(control("Save")), page) is None
    assert likely_replacement(control("Save"), page) is None


def test_position_breaks_a_tie_only_for_a_suggestion():
    page = [control("Save X", y=400), control("Save Y")]
    assert the_same(traits_of(control("Save")), page) is None
    assert likely_replacement(control("Save"), page) is page[1]


def test_two_links_to_one_url_are_no_tie():
    page = [link("Sales", "/orders"), link("Purchases", "/orders")]
    assert the_same(traits_of(link("Orders", "/orders")), page) is page[0]


def test_a_control_that_stood_beside_it_is_not_it():
    assert the_same(traits_of(control("Export"), others=["Export PDF"]), [control("Export PDF")]) is None


def test_the_surest_pair_is_made_first_and_no_control_is_used_twice():
    lost, new = [control("Export all", y=400), control("Export")], [control("Export data")]
    assert pair_up(lost, new) == [(lost[1], new[0])]
