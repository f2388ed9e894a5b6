"""Gives each screen the resource that it is about, and its role there."""

from brow_use.extract.survey import Survey
from brow_use.extract.url_words import is_details, last_words
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.resource import Resource, ScreenRole
from brow_use.text.inflection import is_plural

_MAIN_ROLES: tuple[ScreenRole, ...] = ("list", "details", "edit", "create")


def assign_roles(survey: Survey, resources: list[Resource]) -> None:
    """Sets `resource_id` and `role`, and makes the resources agree with them. A screen has one of each."""
    screens = survey.screens
    for screen in screens.values():
        screen.resource_id = screen.role = None
    for role in _MAIN_ROLES:
        for resource in resources:
            key = getattr(resource.screens, role)
            if key and screens[key].resource_id:
                setattr(resource.screens, role, None)
            elif key:
                screens[key].resource_id, screens[key].role = resource.id, role
    for resource in resources:
        for key in resource.screens.others:
            if not screens[key].resource_id:
                screens[key].resource_id, screens[key].role = resource.id, "other"
    anchors = [page for page in survey.pages if page.resource_id]
    for screen in screens.values():
        owner = None if screen.resource_id or screen.is_login or screen.on_website else _owner(survey, screen, anchors)
        if owner and owner.resource_id:
            screen.resource_id, screen.role = owner.resource_id, "other"
    for resource in resources:
        own = [screen for screen in screens.values() if screen.resource_id == resource.id]
        resource.screens.others = [screen.id for screen in own if screen.role == "other"]


def _owner(survey: Survey, screen: Screen, anchors: list[Screen]) -> Screen | None:
    """Returns the screen whose resource this one is about: its page, or the nearest above it by URL or by link."""
    if survey.is_entry(screen):
        return None
    if screen.kind != "page":
        is_global = any(move.control.shared and not move.control.in_menu for move in survey.moves_to[screen.id])
        return None if is_global and screen.kind == "dialog" else survey.screens.get(screen.parent_id or "")
    path = parse_url(screen.url).segments
    views = [page for page in anchors if parse_url(page.url).segments == path] if path and not screen.route else []
    # Another tab of a profile shows other things than the one that lists a resource.
    views = [page for page in views if page.role != "other" or parse_url(page.url).view == parse_url(screen.url).view]
    if above := views or [page for page in anchors if survey.is_within(screen, page)]:
        return max(above, key=lambda page: len(parse_url(page.url).segments))
    opener, source = survey.evidence[screen.id].opener, survey.screens.get(survey.evidence[screen.id].source_id)
    is_other_kind = is_details(screen.url_pattern) and is_plural(last_words(screen.url_pattern))
    if not source or not opener or opener.shared or not screen.shows_record or is_other_kind:
        return None
    theirs = parse_url(source.url).segments
    is_near = len(theirs) > 2 and theirs[:-1] == path[: len(theirs) - 1]
    return source if (opener.row and is_near) or any(is_id(part) and part in theirs for part in path) else None
