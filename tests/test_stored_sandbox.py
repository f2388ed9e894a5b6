"""What release 0.2 added to a workspace: a sandbox pass, tests, a baseline and a recorded task.

Profiles and chats are stored as in 0.1.
"""

import shutil
from pathlib import Path

import pytest

from brow_use.extract.extraction import load_map
from brow_use.generate.manual.writer import write_manual
from brow_use.generate.tests.writer import write_tests
from brow_use.playbook.reading import read_playbook
from brow_use.playbook.writing import yaml_of
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.generated import edit
from tests.support.manuals import broken_links


@pytest.fixture
def workspace(folder):
    shutil.copytree(Path(__file__).parent / "stored/0.2.0/project", folder, dirs_exist_ok=True)
    return Workspace(folder)


@pytest.fixture
def explored(workspace):
    return Runs(workspace).all()[0].session_id


@pytest.mark.parametrize("has_map", [True, False])
def test_the_resources_and_the_trials_are_read_from_the_map_or_from_the_trace(workspace, explored, has_map):
    if has_map:
        workspace.app_map(explored).touch()
    else:
        shutil.rmtree(workspace.output("exploration"))
    app_map = load_map(workspace, explored)
    [resource], [trial] = app_map.resources, app_map.trials
    assert (Apps(workspace).current().blur, resource.plural, trial.problems) == (["email"], "Tickets", {})
    assert trial.created and trial.edited and trial.deleted
    assert len(trial.side_trials) == 3


def test_the_baseline_is_compared_with_its_run(workspace, explored, cli):
    assert cli("diff", "baseline", explored).stdout.startswith("No change")


def test_the_tests_are_written_again_with_their_edits(workspace, explored):
    path = workspace.output("tests", "tickets.spec.ts")
    edit(path, "test('deletes a ticket', ", "test('removes a ticket', ")
    assert not write_tests(workspace, explored).unparsed
    text = path.read_text("utf-8")
    assert ("'removes a ticket'" in text, "'deletes a ticket'" in text, text.count("\ntest(")) == (True, False, 10)
    assert "test('Add a ticket'" in text  # The tenth is of the task, which was recorded later.


def test_the_recorded_task_keeps_its_playbook_and_its_edited_guide(workspace, explored):
    playbook = workspace.output("playbook", "add-a-ticket.yaml")
    assert yaml_of(read_playbook(playbook).playbook) == playbook.read_text("utf-8")
    guide = workspace.docs(explored) / "how-to-add-a-ticket.md"
    edit(guide, "## The result", "Ask the desk first.\n\n## The result")
    assert write_manual(workspace, explored).edited == [guide.name]
    assert all(text in guide.read_text("utf-8") for text in ("Ask the desk first.", "enter **Printer**"))
    assert broken_links(guide.parent) == []
