"""Finds the current app's resources, and the one that a user names."""

from brow_use.aria.quoting import plain
from brow_use.data.criteria import is_called
from brow_use.data.filter_dialogs import add_dialog_filters
from brow_use.extract.extraction import load_map
from brow_use.model.appmap import AppMap
from brow_use.model.errors import NotFoundError, UsageError
from brow_use.model.resource import Resource
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_MOST_VALUES_LISTED = 6


def explored_map(workspace: Workspace) -> AppMap:
    """Returns the map of the current app's latest exploration that found a list."""
    app = Apps(workspace).require_current()
    runs = [r for r in Runs(workspace).all() if (r.app_id, r.command) == (app.id, "explore") and "trace" in r.artifacts]
    for run in reversed(runs):
        if listed(app_map := load_map(workspace, run.session_id)):
            add_dialog_filters(app_map)
            return app_map
    cause = "No exploration of it found a list of records" if runs else "It has not been explored"
    raise NotFoundError(f"The app {app.name} has no known resources. {cause}. Run `brow-use explore`.")


def listed(app_map: AppMap) -> list[Resource]:
    return [resource for resource in app_map.resources if resource.screens.list]


def resource_named(app_map: AppMap, name: str) -> Resource:
    """Takes an id, or a name in the singular or the plural."""
    resources = listed(app_map)
    found = [one for one in resources if one.id == name.casefold()] or [
        one for one in resources if any(is_called(own, name) for own in (one.name, one.plural))
    ]
    if len(found) == 1:
        return found[0]
    problem = f"Several resources are called {name}" if found else f"There is no resource {name}"
    raise UsageError(f"{problem}. Name one of: {', '.join(one.id for one in found or resources)}.")


def describe(resource: Resource) -> list[str]:
    def choices(values: list[str]) -> str:
        shown = ", ".join(values[:_MOST_VALUES_LISTED]) + (", …" if len(values) > _MOST_VALUES_LISTED else "")
        return f" ({shown})" if values else ""

    filters = (f"  filter {plain(one.name + choices(one.values))}" for one in resource.filters)
    return [plain(f"{resource.id}: {', '.join(resource.columns)}".rstrip(": ")), *filters]


def as_json(resource: Resource) -> dict[str, object]:
    filters = [{"name": one.name, "values": one.values} for one in resource.filters]
    return {"id": resource.id, "name": resource.plural, "columns": resource.columns, "filters": filters}
