"""Each way to install brow-use, into a throwaway home and away from the checkout. These reach the package index."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.claude import CHECKOUT, CLAUDE, bu, cleared_environment, run_claude
from tests.support.model_server import ModelServer

pytestmark = pytest.mark.timeout(900)

PYTHON = Path(sys.executable).resolve()


@dataclass
class User:
    home: Path
    environment: dict[str, str]

    def run(self, *command, cwd=None):
        done = subprocess.run(
            command,
            cwd=cwd or self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def ask(self, prompt, call):
        """Claude Code, with the plugin as it is installed."""
        passed = {name: value for name, value in self.environment.items() if name in ("PATH", "PYTHONPATH")}
        return run_claude(prompt, [call], self.home, passed, home=self.home, plugin_dir=None)

    def borrow_dependencies(self):
        """Those of the tests' own environment. The wheel's test alone installs them, which is most of its time."""
        folder = self.home / "dependencies"
        folder.mkdir()
        for entry in Path(sysconfig.get_path("purelib")).iterdir():
            if "brow_use" not in entry.name and not re.match(r"(pip|setuptools)\b", entry.name):
                (folder / entry.name).symlink_to(entry)
        self.environment["PYTHONPATH"] = str(folder)

    def check_health(self):
        """What the model is sent for /bu:health, and the tool's reply."""
        run = self.ask("/bu:health", bu("health_check"))
        [result] = run.tool_results
        assert (run.denials, result.is_error) == ([], False)
        assert "BROKEN" not in result.text
        return json.dumps(run.requests[0]["messages"]), result.text


def pip_settings():
    """Where this machine's pip finds packages, as variables: the throwaway home has no pip.conf."""

    def ask(*question):
        done = subprocess.run([sys.executable, "-m", "pip", *question], capture_output=True, text=True)
        return done.stdout.strip()

    found = {"PIP_CACHE_DIR": ask("cache", "dir")}
    for line in ask("config", "list").splitlines():
        key, _, value = line.partition("=")
        found["PIP_" + key.partition(".")[2].upper().replace("-", "_")] = value.strip("'").replace("\\n", " ")
    network = ("HTTP_PROXY", "HTTPS_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR")
    found |= {name: value for name, value in os.environ.items() if name.upper() in network}
    # Compiling all of SciPy takes longer than installing it.
    return found | {"PIP_COMPILE": "0", "NO_PROXY": "127.0.0.1,localhost"}


@pytest.fixture
def user(tmp_path):
    home = tmp_path / "a user"
    home.mkdir()
    others = [part for part in os.environ["PATH"].split(os.pathsep) if part != sysconfig.get_path("scripts")]
    path = os.pathsep.join([str(home / ".local/bin"), str(CLAUDE.parent), *others])
    with ModelServer([]) as model:
        yield User(home, cleared_environment(home, model.url) | pip_settings() | {"PATH": path})


@pytest.fixture
def clone(tmp_path, user):
    """A repository of the checkout's files as they now stand."""
    source = tmp_path / "clone"
    ignored = shutil.ignore_patterns("__pycache__")
    for name in ("src", "plugin", ".claude-plugin", "extension", "scripts"):
        shutil.copytree(CHECKOUT / name, source / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", "Makefile", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    user.run("git", "init", "--quiet", cwd=source)
    user.run("git", "add", ".", cwd=source)
    user.run("git", "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "All", cwd=source)
    return source


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_installed_package_runs_the_demo_and_registers_the_plugin(user, clone, tmp_path, way):
    package = f"git+{clone.as_uri()}"
    if way == "wheel":
        user.run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", clone)
        [package] = tmp_path.glob("dist/*.whl")
    else:
        user.borrow_dependencies()
    user.run(PYTHON, "-m", "venv", ".local")
    user.run("pip", "install", "--quiet", package)
    shutil.rmtree(clone)

    run = json.loads(user.run("brow-use", "demo", "--json", *["--max-steps", "5"] * (way == "git")))
    assert run["status"] == "completed"
    assert run["pagesVisited"] >= 5
    assert {"trace", "map", "docs", "pageObjects"} <= run["artifacts"].keys()
    assert all((user.home / path).exists() for path in [*run["artifacts"].values(), "output/viewer/index.html"])
    assert Path(json.loads(user.run("brow-use", "pair", "--json"))["folder"], "manifest.json").is_file()

    assert f"Its server is {user.home}" in user.run("brow-use", "install-plugin")
    user.run("brow-use", "apps", "delete", "Sample app")  # It ran for the demo only, which the check would notice.
    user.check_health()


def test_make_reinstall_picks_up_an_edited_command_and_an_edited_tool(user, clone):
    user.borrow_dependencies()
    user.run("make", "install", f"PYTHON={PYTHON}", cwd=clone)
    assert "Latin" not in "".join(user.check_health())

    with (clone / "plugin/commands/health.md").open("a") as command:
        command.write("\nAnswer in Latin.\n")
    with (clone / "src/brow_use/server/tools/managing.py").open("a") as tools:
        tools.write('\n@tool("pure")\ndef greet(_call: Call) -> str:\n    """Greets."""\n    return "Salve"\n')
    user.run("make", "reinstall", f"PYTHON={PYTHON}", cwd=clone)

    assert "Answer in Latin." in user.check_health()[0]
    allowed = {"permissions": {"allow": [bu("greet").name]}}
    (user.home / ".claude/settings.local.json").write_text(json.dumps(allowed))
    run = user.ask("Greet me", bu("greet"))
    assert [result.text for result in run.tool_results] == ["Salve"]
