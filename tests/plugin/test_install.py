"""Registering the plugin with the real Claude Code CLI, in a throwaway home."""

import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

import brow_use
from tests.support.claude import CHECKOUT, CLAUDE, SERVER, ClaudeRun, bu, cleared_environment, run_claude
from tests.support.model_server import ModelServer, Turn
from tests.support.stub_server import stub_on_path

pytestmark = pytest.mark.slow

_CALL = """
import sys
from brow_use.cli import plugin_install
from brow_use.model.errors import BrowUseError
try:
    print(*getattr(plugin_install, sys.argv[1])(), sep="\\n")
except BrowUseError as error:
    sys.exit(str(error))
"""


@dataclass
class User:
    home: Path
    environment: dict[str, str]

    def run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self.home, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )

    def call(self, function: str, status: int = 0) -> str:
        done = self.run(sys.executable, "-c", _CALL, function)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    def ask(self, prompt: str, *script: Turn) -> ClaudeRun:
        path = {"PATH": self.environment["PATH"]}
        return run_claude(prompt, script, self.home, path, home=self.home, plugin_dir=None, must_connect=False)

    def plugins(self) -> list[str]:
        listed = json.loads(self.run(CLAUDE, "plugin", "list", "--json").stdout)
        return [plugin["id"] for plugin in listed if plugin["enabled"] and not plugin["id"].endswith("@builtin")]


@pytest.fixture
def user(tmp_path: Path) -> Iterator[User]:
    home = tmp_path / "a home"
    home.mkdir()
    with ModelServer([]) as model:
        yield User(home, cleared_environment(home, model.url) | stub_on_path(home / "bin"))


@pytest.mark.parametrize("folder", [".", "plugin"])
def test_the_manifests_pass_strict_validation(user: User, folder: str) -> None:
    done = user.run(CLAUDE, "plugin", "validate", "--strict", CHECKOUT / folder)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_plugin_has_the_version_of_the_package() -> None:
    manifest = json.loads((CHECKOUT / "plugin" / ".claude-plugin" / "plugin.json").read_bytes())
    assert manifest["version"] == brow_use.__version__


def test_installing_and_removing_can_both_be_repeated(user: User) -> None:
    assert user.call("install_plugin") == user.call("install_plugin")
    assert user.plugins() == ["bu@brow-use"]

    assert "Removed" in user.call("uninstall_plugin")
    assert "not registered" in user.call("uninstall_plugin")
    assert user.plugins() == []


def test_a_wheel_carries_the_plugin_and_a_reinstall_picks_up_an_edited_command(user: User, tmp_path: Path) -> None:
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    site = tmp_path / "site packages"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    user.environment["PYTHONPATH"] = str(site)
    assert str(site) in user.call("install_plugin")

    with (site / "brow_use/marketplace/plugin/commands/health.md").open("a") as command:
        command.write("\nAnswer in Latin.\n")
    user.call("install_plugin")

    run = user.ask("/bu:health", bu("health_check"))
    assert "Answer in Latin." in json.dumps(run.requests[0]["messages"])
    assert [result.text for result in run.tool_results] == ["stub: ready"]


def test_a_reinstall_clears_a_remembered_start_failure_and_no_other(user: User) -> None:
    stub_on_path(user.home / "bin", working=False)
    user.call("install_plugin")
    assert user.ask("Hello").server_status == "failed"
    memory = user.home / ".claude" / "mcp-needs-auth-cache.json"
    failure = json.loads(memory.read_bytes())[SERVER]
    memory.write_text(json.dumps({SERVER: failure, "another": failure}))

    stub_on_path(user.home / "bin")
    assert "failed start" in user.call("install_plugin")

    assert json.loads(memory.read_bytes()) == {"another": failure}
    assert user.ask("Hello").server_status == "connected"


def test_nothing_is_registered_while_brow_use_is_not_on_path(user: User) -> None:
    user.environment["PATH"] = str(CLAUDE.parent)
    [line] = user.call("install_plugin", status=1).splitlines()
    assert line.startswith("brow-use is not on PATH")
    assert user.plugins() == []


def test_a_missing_claude_code_is_named(user: User) -> None:
    user.environment["PATH"] = str(user.home / "bin")
    [line] = user.call("install_plugin", status=1).splitlines()
    assert "claude, is not on PATH" in line


def test_a_failure_of_claude_code_is_passed_on_in_one_line(user: User) -> None:
    claude = Path(shutil.copy(user.home / "bin" / "brow-use", user.home / "bin" / "claude"))
    claude.write_text("#!/bin/sh\nprintf 'Marketplaces are\\nblocked.\\n' >&2; exit 1\n")
    [line] = user.call("install_plugin", status=1).splitlines()
    assert line.endswith("failed: Marketplaces are blocked.")
