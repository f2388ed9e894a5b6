import pytest

from brow_use.playbook import library
from brow_use.workspace.paths import Workspace


@pytest.mark.parametrize("file", ["stock.yaml", "stock.yml", "weekly stock.yaml"])
def test_a_playbook_is_found_by_the_name_under_which_it_is_listed(folder, file):
    workspace, path = Workspace(folder), folder / "output/playbook" / file
    path.parent.mkdir(parents=True)
    path.write_text("steps: [{action: wait, ms: 1}]")
    [name] = library.listing(workspace)
    assert library.find(workspace, name) == library.find(workspace, file) == path
