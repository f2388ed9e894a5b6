import os
import subprocess
import sys
from pathlib import Path

import pytest

_CONFIG = Path(__file__).resolve().parents[1] / "pyproject.toml"


@pytest.mark.parametrize(
    ("ci", "workers", "summary"),
    [("", "0", "2 skipped"), ("true", "0", "1 failed, 1 error"), ("true", "1", "1 failed, 1 error")],
)
def test_a_skipped_test_or_file_fails_in_ci_only(tmp_path: Path, ci: str, workers: str, summary: str) -> None:
    (tmp_path / "test_one.py").write_text("import pytest\ndef test_it(): pytest.skip('no tool')\n")
    (tmp_path / "test_file.py").write_text("import pytest\npytest.importorskip('no_such_module')\n")
    options = ["-c", _CONFIG, "-n", workers, "-p", "no:cacheprovider", "--continue-on-collection-errors"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, f"--confcutdir={tmp_path}", tmp_path],
        cwd=tmp_path,
        env={**os.environ, "CI": ci},
        capture_output=True,
        text=True,
    )
    assert summary in done.stdout.splitlines()[-1], done.stdout + done.stderr
    assert done.returncode == (1 if ci else 0)
