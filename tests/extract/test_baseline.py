import shutil
import subprocess

import pytest

from brow_use.extract.baseline import write_baseline
from brow_use.extract.extraction import extract, load_map
from brow_use.sample_app import PASSWORD
from brow_use.verify.diff_report import diff_runs
from brow_use.workspace.paths import Workspace
from tests.support.shell import Shell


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


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_verify_and_diff_work_in_a_git_clone_with_the_app_on_another_port(
    sample_run, sample_app, cli, tmp_path_factory
):
    for command in ("page-objects", "baseline"):
        cli(command, "latest")
    root = tmp_path_factory.mktemp("clone")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Add page objects"], ["clone", ".", root]):
        subprocess.run(["git", *arguments], cwd=sample_run.root, check=True, capture_output=True)
    assert [path.name for path in root.rglob("*.zip")] == ["baseline.zip"]
    clone, secret = Shell(root, tmp_path_factory.mktemp("home")), {"BROW_USE_SECRET_PASSWORD": PASSWORD}

    clone("verify", "baseline", "--base-url", sample_app.url, "--only", "Machines*", "--junit", "verify.xml", **secret)
    assert "<testcase" in (root / "verify.xml").read_text("utf-8")

    clone("apps", "update", "Sample app", "--set", f"url={sample_app.url}")
    clone("explore", **secret)
    difference = clone.json("diff", "baseline", "latest")
    assert [difference[key] for key in ("from", "added", "removed", "changed")] == ["baseline", [], [], []]
