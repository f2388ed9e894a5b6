"""A run's resources for the viewer."""

from brow_use.model.appmap import AppMap
from brow_use.model.record import Record
from brow_use.model.resource import FormField, Resource


class ResourceCard(Record):
    title: str
    screens: list[tuple[str, int]]
    """The role of each screen, and its position in the map."""
    columns: list[str]
    is_searchable: bool
    filters: list[str]
    fields: list[str]


def resource_cards(app_map: AppMap) -> list[ResourceCard]:
    at = {screen.id: index for index, screen in enumerate(app_map.screens)}
    return [
        ResourceCard(
            title=resource.plural,
            screens=[(role, at[key]) for role, key in _screens_of(resource) if key in at],
            columns=resource.columns,
            is_searchable=bool(resource.search),
            filters=[found.name for found in resource.filters],
            fields=list(map(_described, resource.fields)),
        )
        for resource in app_map.resources
    ]


def _screens_of(resource: Resource) -> list[tuple[str, str]]:
    own = resource.screens
    main = {"List": own.list, "Details": own.details, "Create": own.create, "Edit": own.edit}
    return [*((role, key) for role, key in main.items() if key), *(("Other screens", key) for key in own.others)]


def _described(field: FormField) -> str:
    return f"{field.name} (required)" if field.required else field.name
