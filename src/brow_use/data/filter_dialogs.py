"""Gives a list the filters that it keeps behind a Filters button. No I/O."""

from collections.abc import Sequence

from brow_use.data.criteria import is_called
from brow_use.extract.filters import may_narrow
from brow_use.extract.forms import choice_groups, options_of
from brow_use.extract.operators import without_operators
from brow_use.extract.visible import visible_label
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter, Resource
from brow_use.model.tree import FIELD_ROLES
from brow_use.policy.purpose import means_search
from brow_use.text.labels import is_label
from brow_use.text.language import capitalized


def add_dialog_filters(app_map: AppMap) -> None:
    """Makes a panel of each such dialog, which the map has as a screen of its own."""
    screens = {screen.id: screen for screen in app_map.screens}
    resources = {resource.screens.list: resource for resource in app_map.resources}
    for dialog in (screen for screen in app_map.screens if screen.kind == "dialog" and screen.route):
        resource, opener = resources.get(dialog.parent_id or ""), dialog.route[-1].control
        if resource and opener and not opener.shared and means_search(visible_label(opener) or opener.hint):
            screen = screens[dialog.parent_id or ""]
            if known := next((control for control in screen.controls if control.id == opener.id), None):
                add_panel(screen, resource, known, dialog.controls)


def add_panel(screen: Screen, resource: Resource, opener: Control, controls: Sequence[Control]) -> None:
    """What was known of the panel's controls is replaced, since they may now be set in another way."""
    # The fields of a POST form cannot be sent.
    fields = [field for field in filter_fields(controls, resource.columns) if field.submits != "post"]
    found = (
        Filter(name=_name_of(group, controls), control_ids=[c.id for c in group], values=options_of(group))
        for group in choice_groups(fields)
    )
    if not (filters := [one for one in found if is_label(one.name)]):
        return
    own = {control.id for control in screen.controls if opener.id not in control.via}
    added = {c.id: c.model_copy(update={"via": [*opener.via, opener.id, *c.via]}) for c in controls if c.id not in own}
    screen.controls = [*(control for control in screen.controls if control.id not in added), *added.values()]
    names = {one.name for one in resource.filters}
    ids = {key for one in resource.filters for key in one.control_ids}
    new = (one for one in filters if one.name not in names and ids.isdisjoint(one.control_ids))
    resource.filters = [*resource.filters, *new]


def filter_fields(controls: Sequence[Control], columns: Sequence[str]) -> list[Control]:
    """Returns a panel's fields, but for sliders and those that page or sort. A choice among columns is a sort order."""

    def sorts(field: Control) -> bool:
        return sum(any(is_called(column, option) for column in columns) for option in field.options) > 1

    fields = (c for c in without_operators(controls) if c.role in FIELD_ROLES and c.role != "slider" and not c.row)
    return [field for field in fields if may_narrow(field) and not sorts(field)]


def _name_of(group: list[Control], controls: Sequence[Control]) -> str:
    """Several boxes go by what unfolds them, or else by the parameter that they set."""
    first = group[0]
    if len(group) == 1:
        return visible_label(first)
    toggle = next((control for control in controls if [control.id] == first.via[-1:]), None)
    return visible_label(toggle) if toggle else capitalized(first.field_name.removesuffix("[]").replace("_", " "))
