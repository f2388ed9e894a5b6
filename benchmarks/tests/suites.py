"""Runs a generated suite with its real runner, and says how each test ended."""

import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

_NODE_MODULES = Path(__file__).parents[2] / "node_modules"
_LONGEST_SECONDS = 1800
_REPORT = "junit.xml"


@dataclass(frozen=True)
class Ending:
    file: str
    """The resource's id, in snake case."""
    title: str
    """The test's title, in snake case."""
    status: str
    message: str = ""
    seconds: float = 0


def run_suite(home: Path, lang: str, env: dict[str, str], *, workers: int, only: Sequence[str] = ()) -> list[Ending]:
    """`only` has words of which a test's title must have one."""
    if lang == "ts":
        if not (home / "node_modules").exists():
            (home / "node_modules").symlink_to(_NODE_MODULES)
        argv = [str(_NODE_MODULES / ".bin/playwright"), "test", "output/tests/", "--fully-parallel", "--reporter=junit"]
        argv += [f"--workers={workers}", f"--grep={'|'.join(only) or '.'}"]
    else:
        argv = [sys.executable, "-m", "pytest", "output/tests_py", "-q", f"--junitxml={_REPORT}"]
        argv += ["-k", " or ".join(only)] if only else []
        argv += ["-n", str(workers)] if workers > 1 else []
    return _run(argv, home, env)


def first_failure(home: Path, tests: Sequence[Ending], env: dict[str, str]) -> Ending | None:
    """Runs these Python tests in their order, which Playwright's own runner cannot do."""
    ids = [f"output/tests_py/test_{test.file}.py::test_{test.title.removesuffix('_chromium_')}" for test in tests]
    endings = _run([sys.executable, "-m", "pytest", "-qx", f"--junitxml={_REPORT}", *ids], home, env)
    return next((ending for ending in endings if ending.status == "failed"), None)


def _run(argv: list[str], home: Path, env: dict[str, str]) -> list[Ending]:
    report = home / _REPORT
    report.unlink(missing_ok=True)
    env = env | {"PLAYWRIGHT_JUNIT_OUTPUT_FILE": str(report)}
    done = subprocess.run(
        argv, cwd=home, env=env, capture_output=True, text=True, timeout=_LONGEST_SECONDS, check=False
    )
    cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    if not cases:
        raise RuntimeError(f"No test ran: {(done.stdout + done.stderr)[-1500:]}")
    return list(map(_ending, cases))


def _ending(case: ElementTree.Element) -> Ending:
    file = re.split(r"[/.]", case.get("classname", "").removesuffix(".spec.ts"))[-1].removeprefix("test_")
    title = re.sub(r"\W+", "_", case.get("name", "").lower()).removeprefix("test_")
    failure = next((child for child in case if child.tag in ("failure", "error")), None)
    status = "failed" if failure is not None else "passed" if case.find("skipped") is None else "skipped"
    message = "" if failure is None else f"{failure.get('message')} {failure.text}"
    return Ending(file.replace("-", "_"), title, status, " ".join(message.split())[:700], float(case.get("time", 0)))
