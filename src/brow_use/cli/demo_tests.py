"""The end of `demo --tests`: writes the sample app's tests, and runs them while it is still served."""

import os
import subprocess
import sys
from importlib.util import find_spec

from playwright.sync_api import sync_playwright

from brow_use.browser.executable import find_browser
from brow_use.cli.output import note
from brow_use.generate.tests.writer import write_tests
from brow_use.model.errors import UsageError
from brow_use.workspace.paths import Workspace


def require_pytest() -> None:
    if find_spec("pytest_playwright") is None:
        raise UsageError("--tests runs them with pytest-playwright. Install that beside brow-use, or use `make demo`.")


def run_demo_tests(workspace: Workspace, url: str) -> bool:
    """Writes them in both languages and runs the Python ones, which need no Node. Returns whether they passed."""
    reports = [write_tests(workspace, "latest", lang) for lang in ("ts", "python")]
    for report in reports:
        note(report.lines()[0])
    with sync_playwright() as playwright:
        browser = find_browser(playwright.chromium.executable_path)
    # The pytest settings of a project around the workspace are not for these tests.
    folder = workspace.root / reports[-1].folder
    argv = [
        sys.executable,
        "-m",
        "pytest",
        "-v",
        "--no-header",
        "--disable-warnings",
        "-c",
        os.devnull,
        f"--rootdir={folder}",
    ]
    argv += [f"--confcutdir={folder}", "-p", "no:cacheprovider", f"--output={folder / 'test-results'}"]
    env = os.environ | {"BASE_URL": url, "BROW_USE_BROWSER": browser}
    return subprocess.run(argv, cwd=folder, env=env, stdout=sys.stderr, check=False).returncode == 0
