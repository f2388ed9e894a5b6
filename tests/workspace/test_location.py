"""Which folder is the workspace, from the shell and for a server."""

import json
import re
from pathlib import Path

import pytest
from typer.main import get_command

from brow_use.cli.commands import app
from brow_use.drive.uploads import allowed_file
from brow_use.model.errors import RefusedError
from brow_use.workspace.apps import Apps
from brow_use.workspace.location import find_root
from brow_use.workspace.paths import Workspace
from tests.support.shell import Shell
from tests.support.tools import serving


def with_app(root, name="shop"):
    root.mkdir(parents=True, exist_ok=True)
    Apps(Workspace(root)).create(f"http://{name}.test", name)
    return root


def below(root, path="tests/e2e"):
    (root / path).mkdir(parents=True)
    return root / path


def test_a_subfolder_uses_the_nearest_workspace_above_and_says_so_once(folder, home):
    inner = below(with_app(with_app(folder, "outer") / "inner"))
    done = Shell(inner, home)("apps", "list")
    assert "shop.test" in done.stdout
    assert done.stderr.count(f"The workspace is {folder / 'inner'},") == 1
    assert list(inner.iterdir()) == []


def test_the_option_goes_before_or_after_the_command_and_beats_the_variable(cli, folder):
    with_app(folder, "here"), with_app(folder / "one", "one"), with_app(folder / "two", "two")
    assert "two.test" in cli("apps", "list", BROW_USE_WORKSPACE="two").stdout
    assert "one.test" in cli("--workspace", "one", "apps", "list", BROW_USE_WORKSPACE="two").stdout
    assert "one.test" in cli("apps", "list", "--workspace", "one", BROW_USE_WORKSPACE="two").stdout
    assert "is no folder" in cli("apps", "list", "--workspace", "mistyped", status=2).stderr


def test_every_command_takes_the_option():
    def lacking(command):
        inner = getattr(command, "commands", {}).values()
        has_it = any("--workspace" in parameter.opts for parameter in command.params)
        return [name for each in inner for name in lacking(each)] if inner else [] if has_it else [command.name]

    assert lacking(get_command(app)) == []


@pytest.mark.parametrize("kind", ["home", "above home", "shared"])
def test_apps_left_in_a_general_folder_do_not_capture_the_projects_below(kind, folder, monkeypatch, caplog):
    project = below(with_app(folder))
    if kind == "shared":
        folder.chmod(0o1777)
    else:
        monkeypatch.setattr(Path, "home", lambda: folder if kind == "home" else folder / "anna")
    monkeypatch.chdir(project)
    assert find_root() == project
    assert "is ignored" in caplog.text
    monkeypatch.setenv("BROW_USE_WORKSPACE", str(folder))
    assert find_root() == folder


def test_paths_typed_in_a_subfolder_start_there(sample_run, folder, home):
    inner = below(folder)
    (folder / "output/playbook").mkdir()
    (folder / "output/playbook/open.yaml").write_text("steps:\n  - {action: navigate, url: 'http://shop.test/'}\n")
    cli = Shell(inner, home)
    cli("page-objects", "latest", "--out", "pages")
    (folder / cli.json("document", "latest")["docs"]).rename(inner / "manual")
    assert cli.json("document", "latest", "--update", "manual")["docs"] == "tests/e2e/manual"
    cli("script", "open", "-o", "open.py")
    assert "shop.test" in cli("script", "output/playbook/open.yaml").stdout
    assert {path.name for path in inner.iterdir()} == {"pages", "manual", "open.py"}


def test_an_upload_starts_at_the_workspace_or_else_at_the_current_folder(folder, monkeypatch):
    monkeypatch.chdir(inner := below(folder))
    for path in (folder / "both.txt", inner / "both.txt", inner / "own.txt"):
        path.write_text("x")
    assert allowed_file(Workspace(folder), "both.txt") == folder / "both.txt"
    assert allowed_file(Workspace(folder), "own.txt") == inner / "own.txt"


def test_the_home_folder_and_the_root_are_not_uploadable(folder, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: folder)
    private, saved = below(folder, "letters") / "bank.txt", below(folder, "output/downloads") / "report.csv"
    private.write_text("x"), saved.write_text("x")
    for root in (folder, Path(folder.anchor)):
        with pytest.raises(RefusedError, match=r"--workspace DIR.*BROW_USE_WORKSPACE"):
            allowed_file(Workspace(root), str(private))
    assert allowed_file(Workspace(folder), "output/downloads/report.csv") == saved
    monkeypatch.setenv("BROW_USE_UPLOAD_DIRS", str(private.parent))
    assert allowed_file(Workspace(folder), str(private)) == private


async def test_a_server_tells_the_agent_where_its_workspace_is(folder, home):
    async with serving(folder, home, HOME=str(folder)) as tools:
        assert "BROW_USE_WORKSPACE" in tools.client.instructions
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    [variable] = json.loads(re.search(r"```json\n(.*?)```", readme, re.DOTALL)[1])["mcpServers"]["bu"]["env"]
    project = with_app(folder / "project")
    async with serving(folder, home, HOME=str(folder), **{variable: str(project)}) as tools:
        assert f"relative to the workspace, {project}." in tools.client.instructions
        assert "shop.test" in await tools.apps()
