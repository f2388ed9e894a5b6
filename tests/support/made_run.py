"""Runs that are put together from pages, or from another run's steps, with no browser."""

import io
import json
import zipfile

from PIL import Image

from brow_use.extract.extraction import extract
from brow_use.locators.controls import controls_of
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY, Action, AppInfo, Manifest, PageState, Step
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace

ORIGIN = "http://127.0.0.1:1"


def link(name, path):
    return Node(role="link", name=name, url=ORIGIN + path)


def heading(name):
    return Node(role="heading", name=name, level=1)


def made_run(root, pages, menu=(), session_id="explore-made", command="explore"):
    """An exploration that follows the links from the first page. Returns its map.

    `pages` maps a path, in which `7` is a record's id, to its title and its nodes. `menu` has (name, path) pairs.
    """
    picture = io.BytesIO()
    Image.new("RGB", (1280, 800), "white").save(picture, "JPEG")
    steps, queue, seen = [], [(next(iter(pages)), None, None)], {next(iter(pages))}
    for path, control, came_from in queue:
        title, nodes = pages[path]
        navigation = Node(role="navigation", children=[link(*entry) for entry in menu])
        tree = Node(role="document", children=[navigation, Node(role="main", children=list(nodes))])
        page = PageState(url=ORIGIN + path, title=title, tree=tree, controls=controls_of(tree))
        number = len(steps) + 1
        steps.append(
            Step(
                step_id=number,
                action=Action(kind="navigate", url=page.url, control=control),
                from_step_id=came_from,
                page=page,
                screen_id=path,
                url_pattern=path.replace("7", "{id}"),
                screenshot=f"brow-use/screenshots/page-{number}.jpg",
            )
        )
        for found in page.controls:
            if (target := found.url.removeprefix(ORIGIN)) in pages and target not in seen:
                seen.add(target)
                queue.append((target, found, number))
    app = AppInfo(id="made", name="Made", url=ORIGIN + "/")
    manifest = Manifest(session_id=session_id, command=command, app=app, started_at=steps[0].timestamp)
    entries = {MANIFEST_ENTRY: manifest.model_dump_json(), STEPS_ENTRY: "\n".join(s.model_dump_json() for s in steps)}
    return stored_run(root, session_id, entries | {step.screenshot: picture.getvalue() for step in steps})


def later_run(run, change, session_id="explore-later"):
    """A copy of a run, with the steps that `change` makes of its steps, which are dicts. Returns its map."""
    with zipfile.ZipFile(run.root / f"output/trace/{run.session_id}.zip") as old:
        entries = {name: old.read(name) for name in old.namelist() if name.startswith("brow-use/")}
    steps = change([json.loads(line) for line in entries[STEPS_ENTRY].splitlines()])
    return stored_run(run.root, session_id, entries | {STEPS_ENTRY: "\n".join(map(json.dumps, steps))})


def stored_run(root, session_id, entries):
    """A run whose trace zip has these entries. Returns its map."""
    workspace = Workspace(root)
    workspace.trace(session_id).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(workspace.trace(session_id), "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return extract(workspace, session_id)
