"""Which control of a list the generated tests use."""

import pytest

from brow_use.generate.tests.list_checks import next_page
from brow_use.model.control import Control


@pytest.mark.parametrize("far", ["double-chevron-right", "chevron-right-last", "jump-next"])
def test_an_icon_that_jumps_is_not_the_next_page(far):
    pager = [Control(id=hint, role="button", hint=hint, shapes_view=True) for hint in (far, "chevron-right")]
    assert next_page(pager).hint == "chevron-right"
