"""No name, id, symlink or zip entry leads outside the workspace."""

import json
import shutil
import zipfile

import pytest

from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY
from brow_use.server.call import State
from brow_use.server.dispatcher import Dispatcher
from brow_use.workspace.paths import Workspace
from tests.support.generated import contents, shop

WRITERS = {
    "apps": {"action": "create", "url": "localhost:1"},
    "log_reasoning": {"kind": "plan", "text": "x", "sessionId": "latest"},
    "extract_trace": {},
    "generate_docs": {"html": True},
    "write_feature_doc": {"name": "notes", "content": "# Notes\n"},
    "generate_page_objects": {},
    "generate_tests": {},
    "write_page_object": {"name": "NewPage", "content": "export class NewPage {}"},
    "write_workflow": {"name": "go", "goal": "Go", "steps": [{"action": "goto", "target": "Orders"}]},
}
PLACES = ("sessionId", "name", "out", "update")


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    return tmp_path / "outside"


@pytest.fixture
def tools(folder):
    shop(folder)
    return Dispatcher(State(Workspace(folder)))


async def call(tools, name, arguments):
    result = await tools.call(name, arguments, lambda *_: None)
    assert "unexpectedly" not in result.reply.text
    return result


def beside(folder):
    """Each file near the workspace and not in it."""
    return {
        path: path.read_bytes() for path in folder.parent.rglob("*") if path.is_file() and folder not in path.parents
    }


async def test_no_argument_of_a_tool_leads_outside(tools, folder, outside):
    before = beside(folder)
    for name, arguments in WRITERS.items():
        assert not (await call(tools, name, arguments)).is_error
        for place in set(PLACES) & tools.tools[name].schema["properties"].keys():
            for way in ("../outside/x", "../../outside/x", "../../../outside/x", str(outside / "x"), "a\0b", "x" * 300):
                await call(tools, name, arguments | {place: way})
    assert beside(folder) == before


@pytest.mark.parametrize(
    "link",
    [
        ".brow-use",
        ".brow-use/apps.json",
        ".brow-use/runs.json",
        "output",
        "output/reasoning",
        "output/exploration",
        "output/exploration/*/map.json",
        "output/docs/*",
        "output/docs/*/images",
        "output/docs/*/README.md",
        "output/page",
        "output/page/*-page.ts",
        "output/workflow",
    ],
)
async def test_nothing_is_written_through_a_symlink(tools, folder, outside, link):
    for name, arguments in WRITERS.items():
        await call(tools, name, arguments)
    path = sorted(folder.glob(link))[0]
    target = shutil.move(path, outside / path.name)
    path.symlink_to(target)
    for picture in outside.rglob("*.jpg"):
        picture.unlink()
    before = beside(folder)
    for name, arguments in WRITERS.items():
        await call(tools, name, arguments)
    assert beside(folder) == before


async def test_a_zip_entry_cannot_lead_outside(tools, cli, folder, outside):
    [trace] = folder.glob("output/trace/*.zip")
    ways = [
        "brow-use/../../../../outside/x.jpg",
        "brow-use/screenshots/../../../outside/x.jpg",
        f"brow-use/{outside}/x",
    ]
    with zipfile.ZipFile(trace) as good:
        entries = {name: good.read(name) for name in good.namelist()}
    steps = [json.loads(line) for line in entries[STEPS_ENTRY].splitlines()]
    for step, way in zip(steps, ways, strict=False):
        entries[way], step["screenshot"], step["screenId"] = entries[step["screenshot"]], way, way
    manifest = json.loads(entries[MANIFEST_ENTRY])
    entries[STEPS_ENTRY] = "\n".join(map(json.dumps, steps))

    def write(**changes):
        with zipfile.ZipFile(folder / "sent.zip", "w") as bad:
            for name, data in (entries | {MANIFEST_ENTRY: json.dumps(manifest | changes)}).items():
                bad.writestr(name, data)

    before = beside(folder)
    write(sessionId="../../outside/x")
    assert "cannot be a run's id" in cli("extract", "latest", "--trace", "sent.zip", status=2).stderr
    write(sessionId="sent", app=manifest["app"] | {"id": "../../../outside"})
    cli("extract", "latest", "--trace", "sent.zip")
    for name, arguments in WRITERS.items():
        await call(tools, name, arguments)
    assert contents(folder / "output/docs/sent")
    assert beside(folder) == before
