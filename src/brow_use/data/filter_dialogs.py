"""Gives a list the filters that it keeps in a dialog, which the map has as a screen of its own. No I/O."""

from brow_use.extract.filters import narrows
from brow_use.extract.forms import choice_groups, options_of
from brow_use.extract.visible import visible_label
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter
from brow_use.policy.purpose import means_search
from brow_use.text.labels import is_label
from brow_use.text.language import capitalized


def add_dialog_filters(app_map: AppMap) -> None:
    """Makes each such dialog a panel of its list. Only a GET form with a button counts, since it can be sent."""
    screens = {screen.id: screen for screen in app_map.screens}
    resources = {resource.screens.list: resource for resource in app_map.resources}
    for dialog in (screen for screen in app_map.screens if screen.kind == "dialog" and screen.route):
        resource, opener = resources.get(dialog.parent_id or ""), dialog.route[-1].control
        if not (resource and opener and not opener.shared and means_search(visible_label(opener) or opener.hint)):
            continue
        screen = screens[dialog.parent_id or ""]
        known = {control.id: control for control in screen.controls}
        if opener.id not in known or not (filters := _filters_in(dialog)):
            continue
        way = [*known[opener.id].via, opener.id]
        screen.controls += [c.model_copy(update={"via": [*way, *c.via]}) for c in dialog.controls if c.id not in known]
        names = {one.name for one in resource.filters}
        resource.filters += [one for one in filters if one.name not in names]


def _filters_in(dialog: Screen) -> list[Filter]:
    sendable = {c.form for c in dialog.controls if c.role == "button" and c.submits == "get"}
    fields = [c for c in dialog.controls if c.is_lookup and c.form in sendable and narrows(c)]
    found = (
        Filter(name=_name_of(group, dialog), control_ids=[c.id for c in group], values=options_of(group))
        for group in choice_groups(fields)
    )
    return [one for one in found if is_label(one.name)]


def _name_of(group: list[Control], dialog: Screen) -> str:
    """Several boxes go by what unfolds them, or else by the parameter that they set."""
    first = group[0]
    if len(group) == 1:
        return visible_label(first)
    toggle = next((control for control in dialog.controls if [control.id] == first.via[-1:]), None)
    return visible_label(toggle) if toggle else capitalized(first.field_name.removesuffix("[]").replace("_", " "))
