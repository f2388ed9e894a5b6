from brow_use.aria.likeness import likely_replacement
from brow_use.model.control import Box, Control


def control(name, role="button", y=0, **facts):
    return Control(id=name, role=role, name=name, box=Box(x=0, y=y, width=50, height=20), **facts)


def test_a_like_name_or_the_same_job_in_the_same_place_is_enough():
    save = control("Save", form="order", submits="post")
    for heir in (control("Save changes", y=400), control("Store", form="order", submits="post")):
        assert likely_replacement(save, [control("Export", y=300), heir]) is heir


def test_a_stranger_in_its_place_a_field_and_a_tie_are_no_replacement():
    save = control("Save")
    assert likely_replacement(save, [control("Delete")]) is None
    assert likely_replacement(save, [control("Save", "textbox")]) is None
    assert likely_replacement(save, [control("Save A"), control("Save B")]) is None
