"""What a process that died leaves in the private folder, at the moments that are too brief for a signal to hit."""

import subprocess
import sys
import zipfile

import pytest

from brow_use.model.errors import BrowUseError
from brow_use.model.run import Run
from brow_use.model.step import STEPS_ENTRY, Action, Step
from brow_use.policy.masking import Masker
from brow_use.record.raw import RawRun, raw_root
from brow_use.record.recovery import recover
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

STOPS_WHILE_WRITING = """
import sys
from pathlib import Path
from brow_use.workspace.files import replacing
with replacing(Path("output/trace/run.zip")):
    print(flush=True)
    sys.stdin.read()
"""
FILLS_THE_DISK = """
import resource, sys
from pathlib import Path
from brow_use.model.errors import BrowUseError
from brow_use.workspace.files import append_line
append_line(Path("log"), "first")
resource.setrlimit(resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))
try:
    append_line(Path("log"), "does not fit")
except BrowUseError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
append_line(Path("log"), "third")
"""


@pytest.fixture
def workspace(folder):
    return Workspace(folder)


def begun(workspace, home, steps=0):
    raw = RawRun(workspace, "run-1")
    assert raw.claim()
    raw.begin(home / "scratch/gone")
    raw.save_secrets(Masker({"PASSWORD": "hunter2-hunter2"}))
    for number in range(steps):
        raw.append(Step(step_id=number + 1, action=Action(kind="navigate")), None)
    return raw


def steps_packed(workspace):
    with zipfile.ZipFile(workspace.trace("run-1")) as trace:
        return len(trace.read(STEPS_ENTRY).splitlines())


def test_a_run_that_died_before_it_had_a_row_leaves_no_secret(workspace, home):
    raw = begun(workspace, home)
    recover(workspace)
    assert raw.path.exists()
    raw.release()
    assert recover(workspace) == []
    assert list(raw_root(workspace).iterdir()) == []


def test_steps_are_packed_though_their_row_is_gone(workspace, home):
    begun(workspace, home, steps=2).release()
    recover(workspace)
    assert steps_packed(workspace) == 2


def test_a_resumption_that_fails_half_way_keeps_the_whole_trace(workspace, home):
    Runs(workspace).save(Run(session_id="run-1", command="explore"))
    begun(workspace, home, steps=2000).release()
    recover(workspace)
    whole = workspace.trace("run-1").read_bytes()
    workspace.trace("run-1").write_bytes(damaged := whole[:3000] + b"\xff" * 40 + whole[3040:])
    raw = begun(workspace, home)
    with pytest.raises(BrowUseError, match="damaged"):
        raw.take_over()
    raw.release()
    recover(workspace)
    assert workspace.trace("run-1").read_bytes() == damaged


def test_a_half_written_file_goes_once_its_writer_is_dead(workspace, folder):
    command = [sys.executable, "-c", STOPS_WHILE_WRITING]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        recover(workspace)
        assert len(list(folder.glob("output/trace/*"))) == 1
        writer.kill()
    recover(workspace)
    assert list(folder.glob("output/trace/*")) == []


def test_a_line_that_does_not_fit_on_the_disk_spoils_no_other(folder):
    said = subprocess.check_output([sys.executable, "-c", FILLS_THE_DISK], cwd=folder, text=True)
    assert said.startswith("Cannot write log")
    assert (folder / "log").read_text() == "first\nthird\n"
