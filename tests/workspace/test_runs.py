import subprocess
import sys

import pytest

from brow_use.model.errors import RefusedError, UsageError
from brow_use.model.run import Run
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

WRITER = """
import sys
from brow_use.model.run import Run
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
for number in range(10):
    Runs(Workspace.here()).save(Run(session_id=f"run-{sys.argv[1]}-{number}", command="explore"))
"""


def test_eight_processes_lose_no_row(folder):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, str(number)], cwd=folder) for number in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    assert len({run.session_id for run in Runs(Workspace(folder)).all()}) == 80


def test_latest_passes_over_a_run_that_left_nothing(folder):
    runs = Runs(Workspace(folder))
    runs.save(Run(session_id="good", command="explore", artifacts={"trace": "output/trace/good.zip"}))
    runs.save(Run(session_id="bad", command="explore", status="failed"))
    assert runs.get("latest").session_id == "good"


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "", ".", "..", "c:x"])
def test_a_runs_id_cannot_lead_out_of_its_folder(folder, name):
    with pytest.raises(UsageError):
        Workspace(folder).trace(name)


def test_nor_can_a_symlink(folder, tmp_path):
    (folder / "output").symlink_to(tmp_path)
    with pytest.raises(RefusedError):
        Workspace(folder).trace("run")
