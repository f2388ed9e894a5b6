import json

import pytest
from ruamel.yaml import YAML

from brow_use.generate.project.setup import set_up_project
from brow_use.model.errors import DamagedFileError
from brow_use.workspace.paths import Workspace
from tests.support.generated import contents, node_tool


def test_an_empty_folder_becomes_a_project_and_a_second_time_changes_nothing(folder):
    set_up_project(Workspace(folder), "localhost:8000")
    assert "'http://localhost:8000'" in (folder / "playwright.config.ts").read_text("utf-8")
    before = contents(folder)
    again = set_up_project(Workspace(folder))
    assert (again.created, again.completed, contents(folder)) == ([], [], before)
    node_tool(folder, "tsc")


def test_what_is_there_stays(folder):
    package = {"name": "shop", "scripts": {"test": "vitest"}, "dependencies": {"typescript": "5.5.0"}}
    mine = {"playwright.config.js": "module.exports = {};", "tsconfig.json": "{ /* mine */ }"}
    for name, text in (mine | {"package.json": json.dumps(package, indent="\t"), ".gitignore": "dist"}).items():
        (folder / name).write_text(text)
    project = set_up_project(Workspace(folder))
    text = (folder / "package.json").read_text()
    assert json.loads(text)["scripts"] == {"test": "vitest", "typecheck": "tsc --noEmit", "test:e2e": "playwright test"}
    assert json.loads(text)["devDependencies"].keys() == {"@playwright/test", "@types/node"}
    assert '\n\t"name": "shop"' in text
    assert {name: (folder / name).read_text() for name in mine} == mine
    assert (folder / ".gitignore").read_text().startswith("dist\nnode_modules/\n")
    assert not (folder / "playwright.config.ts").exists()
    assert "sets no baseURL" in project.notes[0]


@pytest.mark.parametrize("text", ["{", "[]", '{"scripts": 3}'])
def test_a_damaged_package_file_stops_everything(folder, text):
    (folder / "package.json").write_text(text)
    with pytest.raises(DamagedFileError, match="Nothing was changed"):
        set_up_project(Workspace(folder))
    assert contents(folder) == {folder / "package.json": text.encode()}


def test_a_workflow_for_github_is_offered_and_written_on_request(sample_run):
    workspace, path = Workspace(sample_run.root), sample_run.root / ".github/workflows/playwright.yml"
    assert any("--github" in line for line in set_up_project(workspace).lines())
    assert not path.exists()
    set_up_project(workspace, github=True)
    job = YAML(typ="safe").load(path)["jobs"]["test"]
    assert job["env"] == {
        "BASE_URL": f"${{{{ vars.BASE_URL || '{sample_run.url.rstrip('/')}' }}}}",
        "BROW_USE_SECRET_PASSWORD": "${{ secrets.BROW_USE_SECRET_PASSWORD }}",
    }
    assert "test-results/junit.xml" in job["steps"][-1]["with"]["path"]
    assert "'test-results/junit.xml'" in (sample_run.root / "playwright.config.ts").read_text("utf-8")
