"""Classifies an action as loading, viewing or anything else, for judging the requests that follow it."""

from brow_use.model.control import Control
from brow_use.model.step import Action, PageState
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.policy.links import judge_link
from brow_use.policy.login_forms import asks_for_code, login_form
from brow_use.policy.outgoing import Cause, Trigger
from brow_use.policy.purpose import means_continue, means_search

_MENU_ICONS = Lexicon(en="account, person, user, avatar, menu, bars, more, dots, ellipsis, apps")
_ONLY_LOOKING = ("hover", "scroll", "extract", "sign_in")


def trigger_of(action: Action, page: PageState | None) -> Trigger:
    """Returns the cause to put on the requests that follow an action. `page` is the one that it is done on."""
    if action.kind == "navigate":
        return Trigger(Cause.LOADING)
    control = action.control
    views = action.kind in _ONLY_LOOKING or (action.kind != "evaluate" and control is not None and only_views(control))
    at_login = action.kind == "sign_in" or (page is not None and bool(login_form(page) or asks_for_code(page)))
    name = (control.name or control.hint) if control else ""
    return Trigger(Cause.VIEWING if views else Cause.PRESS, control_name=name, at_login=at_login)


def only_shows(control: Control) -> bool:
    """Tells whether the markup promises that the control navigates or discloses, and does nothing else."""
    is_link = control.role == "link" and not control.scripted
    return is_link or control.role == "tab" or control.popup or "collapsed" in control.states


def may_use_socket(control: Control, *, is_live: bool) -> bool:
    """Tells whether a click may send messages over a socket, where no guard can judge them."""
    if only_shows(control):
        return True
    is_entry = control.is_menu_entry and control.among_places
    # Its place says that it leads somewhere. Its name may still show it to be a command.
    if is_entry and not judge_link(control.model_copy(update={"among_places": False, "url": ""})).effect:
        return True
    # Elsewhere these must not open a socket and use that.
    opens_menu = _is_header_icon(control) and _MENU_ICONS.occurs_in(words_of(control.hint))
    return is_live and (control.role == "row" or opens_menu)


def is_usable_when_live(control: Control) -> bool:
    """Any other icon in the header is clicked with its messages held back: it may open a menu by itself."""
    return _is_header_icon(control) or may_use_socket(control, is_live=True)


def _is_header_icon(control: Control) -> bool:
    return control.region == "banner" and control.role == "button" and not control.name


def only_views(control: Control) -> bool:
    """Tells whether the control opens, sorts, pages, searches or filters. Its requests must still look like queries."""
    if (
        may_use_socket(control, is_live=True)
        or control.shapes_view
        or control.role in ("searchbox", "columnheader", "row", "treeitem")
    ):
        return True
    name = control.name.strip()
    is_page_number = name.isdecimal() and not control.row
    words = f"{name or control.hint} {control.label} {control.placeholder}"
    return is_page_number or means_continue(name) or means_search(words) or control.field_name == "q"
