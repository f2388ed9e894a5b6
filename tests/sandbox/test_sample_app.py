"""From the sample app's URL to a suite that passes, cleans up and catches faults."""

import json
import os
import subprocess
import sys

import pytest

from brow_use.sample_app import PASSWORD
from brow_use.sample_app.register import Register
from brow_use.sample_app.views import machines
from tests.support.generated import compile_typescript, live_environment, node_tool
from tests.support.shell import Shell

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    cli = Shell(tmp_path_factory.mktemp("demo"), tmp_path_factory.mktemp("home"))
    return cli, cli("demo", "--tests", "--json")


def failing(root, url, *arguments, **env):
    argv = [sys.executable, "-m", "pytest", "output/tests_py", "-q", "--tb=line", *arguments]
    env = os.environ | live_environment(url, PASSWORD) | env
    done = subprocess.run(argv, cwd=root, env=env, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout
    return done.stdout


def test_the_demo_ends_with_a_suite_that_passes(demo):
    _, done = demo
    assert json.loads(done.stdout)["leftovers"] == []
    assert "test_edits_a_machine[chromium] PASSED" in done.stderr
    assert " passed" in done.stderr.splitlines()[-1]
    assert "skipped" not in done.stderr.splitlines()[-1]


def test_the_typescript_tests_pass_in_parallel_under_the_projects_config_and_leave_the_data_as_it_was(demo, sample_app):
    cli, before = demo[0], sample_app.digest()
    cli("setup-project")
    compile_typescript(cli.cwd)
    env = live_environment(sample_app.url, PASSWORD)
    output = node_tool(
        cli.cwd, "playwright", "test", "--project=generated", "--workers=2", "--grep-invert=sorts by [ST]", **env
    )
    assert "deletes a machine" in output
    assert sample_app.digest() == before


def test_a_field_that_is_not_saved_and_a_delete_that_does_nothing_are_caught(demo, sample_app, monkeypatch):
    saved = machines._machine
    monkeypatch.setattr(machines, "_machine", lambda key, values: saved(key, {**values, "notes": ""}))
    monkeypatch.setattr(Register, "remove_machine", lambda *_: None)
    output = failing(demo[0].cwd, sample_app.url, "-k", "adds or keeps or deletes")
    assert "2 failed, 1 passed" in output
    assert output.startswith(".FF")


def test_a_test_that_writes_refuses_another_host_than_the_sandbox(demo, sample_app):
    output = failing(demo[0].cwd, sample_app.url, "-k", "adds or no_values or searches", SANDBOX_HOST="copy.example")
    assert "This test writes, and 127.0.0.1 is not copy.example" in output
    assert "1 passed" in output
    assert [target for method, target in sample_app.requests if method == "POST" and "login" not in target] == []
