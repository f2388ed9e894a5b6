import shutil

from brow_use.extract.baseline import write_baseline
from brow_use.extract.extraction import extract, load_map
from brow_use.verify.diff_report import diff_runs
from brow_use.workspace.paths import Workspace


def test_a_clean_clone_has_the_baseline_as_its_run(sample_run, tmp_path):
    workspace, clone = Workspace(sample_run.root), Workspace(tmp_path / "clone")
    path = write_baseline(workspace, "latest")
    first = path.read_bytes()
    assert len(first) < 300_000
    assert write_baseline(workspace, "latest").read_bytes() == first
    assert f"/{path.relative_to(workspace.output()).parts[0]}/" not in workspace.output(".gitignore").read_text("utf-8")
    clone.output().mkdir(parents=True)
    shutil.copy(path, clone.output())

    assert [screen.id for screen in load_map(clone, "latest").screens] == [s["id"] for s in sample_run.map["screens"]]
    shutil.copy(workspace.trace(sample_run.session_id), clone.root / "later.zip")
    extract(clone, "later", clone.root / "later.zip")
    assert diff_runs(clone, "baseline", "later").difference.changes == []
