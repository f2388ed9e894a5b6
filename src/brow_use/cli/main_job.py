"""Generates the files that `map` writes after exploring."""

from brow_use.generate.manual.writer import write_manual
from brow_use.generate.page_objects.generation import generate_page_objects
from brow_use.model.appmap import AppMap
from brow_use.viewer.site import write_viewer
from brow_use.workspace.paths import Workspace


def generate_all(workspace: Workspace, app_map: AppMap) -> None:
    """Writes the manual, the page objects and the viewer. Each notes its files in `runs.json`."""
    write_manual(workspace, app_map.session_id)
    generate_page_objects(workspace, app_map.session_id)
    write_viewer(workspace)
