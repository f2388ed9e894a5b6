import pytest

from brow_use.generate.page_objects.folder import folders_of
from brow_use.model.errors import UsageError
from brow_use.verify.selection import selected
from brow_use.workspace.paths import Workspace
from tests.support.generated import generate, shop


def test_a_class_may_be_named_though_it_has_nothing_to_check(folder):
    run = shop(folder)
    generate(folder)
    [pages] = folders_of(Workspace(folder), run, ["ts"])
    assert selected([], ["HelpPage"], list(pages.files.values())) == []
    with pytest.raises(UsageError, match="HelpPages names no locator"):
        selected([], ["HelpPages"], list(pages.files.values()))
