"""What `map` makes from a run, after exploring."""

from brow_use.model.appmap import AppMap
from brow_use.workspace.paths import Workspace


def generate_all(workspace: Workspace, app_map: AppMap) -> None:
    """Each part notes its files in the run's row."""
