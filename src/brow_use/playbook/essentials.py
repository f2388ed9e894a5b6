"""Picks the logged actions that a playbook needs to get the same result again."""

from collections.abc import Sequence
from dataclasses import replace

from brow_use.drive.action_log import LoggedAction
from brow_use.model.address import origin_of
from brow_use.model.app import App
from brow_use.model.step import Action
from brow_use.playbook.expectation import path_of
from brow_use.policy.addresses import judge_address
from brow_use.policy.login_forms import has_one_password
from brow_use.policy.masking import MASK
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import means_sign_in, means_username

_PASSWORDS = (MASK, "{secret:PASSWORD}")
_ENTRIES = ("type", "select", "check")


def essentials(log: Sequence[LoggedAction], app: App | None) -> list[LoggedAction]:
    kept: list[LoggedAction] = []
    for entry in _with_one_sign_in(_from_an_address(log), app):
        action = entry.action
        if _opens_address(entry):
            _drop_looking(kept, entry)
        elif action.kind == "navigate" and action.value == "back" and _is_detour(kept, entry):
            kept.pop()
            continue
        elif action.kind == "extract":
            _drop_superseded(kept, entry)
        elif kept and _replaces(entry, kept[-1]):
            kept.pop()
        if not (action.kind == "wait_for" and " @e" in (action.value or "")):
            kept.append(entry)
    return _with_start_folded(kept)


def with_sign_in(log: Sequence[LoggedAction], app: App | None) -> list[LoggedAction]:
    """Makes a log that needs no other change begin with its sign-in, which opens the app by itself."""
    if any(entry.action.kind == "sign_in" for entry in log):
        return list(log[log[1].action.kind == "sign_in" :])
    return _signed_in_first(list(log), app)


def may_write(entry: LoggedAction) -> bool:
    """Tells whether repeating the action could change something in the app."""
    action = entry.action
    if action.kind == "sign_in":
        return False
    if action.kind in ("evaluate", "upload", "drag", "handle_dialog") or (entry.effects and entry.effects.may_write):
        return True
    if action.kind == "fetch" and not (action.value or "").startswith("GET"):
        return True
    is_pressed = action.kind in ("click", "press_key") and action.control is not None
    verdict = (
        judge_control(action.control, entry.url_before) if is_pressed and action.control else judge_address(action.url)
    )
    return bool(verdict.effect)


def opens_hidden_url(entry: LoggedAction) -> bool:
    """Tells whether the action opened a URL with a masked token in it, which a later session cannot open again."""
    return _opens_address(entry) and MASK in entry.action.url


def _opens_address(entry: LoggedAction) -> bool:
    return entry.action.kind == "navigate" and bool(entry.action.url)


def _from_an_address(log: Sequence[LoggedAction]) -> list[LoggedAction]:
    """Adds a step that opens the first page, if that was already open when the log began."""
    entries = [_absolute(entry) for entry in log if entry.action.url != "about:blank"]
    first = next((entry for entry in entries if entry.action.kind != "fetch"), None)
    if first and not _opens_address(first) and first.url_before.startswith("http"):
        entries.insert(0, LoggedAction(Action(kind="navigate", url=first.url_before), first.url_before, tab=first.tab))
    return entries


def _absolute(entry: LoggedAction) -> LoggedAction:
    if entry.action.kind != "fetch":
        return entry
    return replace(entry, action=entry.action.model_copy(update={"url": str(entry.arguments["url"])}))


def _with_one_sign_in(entries: list[LoggedAction], app: App | None) -> list[LoggedAction]:
    """Replaces a login's actions by one step, which also works in a browser that is signed in already."""
    typed = next((i for i, entry in enumerate(entries) if _is_login_password(entries, i)), None)
    if typed is None:
        return _signed_in_first(entries, app)
    page = entries[typed].url_before
    start = next(
        i for i in range(typed, -1, -1) if i == 0 or entries[i - 1].url_before != page or _opens_address(entries[i - 1])
    )
    end = next((i for i in range(typed, len(entries)) if entries[i].url != page or entries[i].has_effects), typed)
    names = [e.action.value for e in entries[start:end] if e.action.kind == "type" and e.action.value not in _PASSWORDS]
    username = names[-1] if names else app.username if app else None
    if not username:
        return entries
    signed_in = replace(entries[end], action=Action(kind="sign_in", url=entries[end].url, value=username))
    before = entries[:start]
    _drop_looking(before, signed_in)
    return [*before, signed_in, *entries[end + 1 :]]


def _signed_in_first(entries: list[LoggedAction], app: App | None) -> list[LoggedAction]:
    """Begins with a sign-in as the app's user, for actions that were done in a browser that was signed in."""
    if not (app and app.username and entries and app.owns(entries[0].action.url)):
        return entries
    url = entries[0].action.url if _opens_address(entries[0]) else app.url
    opening = LoggedAction(Action(kind="sign_in", url=url, value=app.username), url, tab=entries[0].tab)
    opening = replace(opening, effects=entries[0].effects if _opens_address(entries[0]) else None)
    return [opening, *entries[_opens_address(entries[0]) :]]


def _is_login_password(entries: list[LoggedAction], index: int) -> bool:
    entry = entries[index]
    control = entry.action.control
    if entry.action.kind != "type" or control is None or "password" not in control.states:
        return False
    same_page = [e for e in entries if e.url_before == entry.url_before and e.action.control and not _opens_address(e)]
    controls = [e.action.control for e in same_page if e.action.control]
    about = means_sign_in(entry.url_before) or any(means_sign_in(c.name) for c in controls)
    return (
        has_one_password(controls)
        and entry.action.value in _PASSWORDS
        and (about or (len(controls) <= 3 and any(means_username(c.name) for c in controls)))
    )


def _only_looks(entry: LoggedAction) -> bool:
    """Tells whether nothing that was seen of the action could have changed what comes later."""
    action, control = entry.action, entry.action.control
    if action.kind in ("hover", "scroll", "wait_for") or (action.kind == "navigate" and not action.url):
        return not entry.has_effects
    is_link = action.kind == "click" and control is not None and control.role == "link" and not control.scripted
    if not (is_link or _opens_address(entry)) or entry.has_effects:
        return False
    if means_sign_in(entry.url) or opens_hidden_url(entry):
        return True
    asked = control.url if is_link and control else action.url
    # A redirect or a query may choose something that the server remembers: the project, the language.
    return asked.rstrip("/") == entry.url.rstrip("/") and "?" not in asked and not _stores_state(entry)


def _stores_state(entry: LoggedAction) -> bool:
    effects = entry.effects
    if effects is None:
        return False
    is_same_origin = origin_of(effects.before.url) == origin_of(effects.after.url)
    return effects.sets_cookie or (is_same_origin and effects.before.storage != effects.after.storage)


def _may_choose(earlier: LoggedAction, opened: LoggedAction) -> bool:
    """Tells whether a link may have chosen something in the server's session, which no browser can see."""
    control = earlier.action.control
    if earlier.action.kind != "click" or control is None or means_sign_in(earlier.url) or earlier.url == opened.url:
        return False
    shown = f"{opened.title} {opened.effects.after.heading if opened.effects else ''}"
    return not control.among_places or control.name.casefold() in shown.casefold()


def _drop_looking(kept: list[LoggedAction], entry: LoggedAction) -> None:
    """Drops the pages that were only looked at before `entry` opened a URL."""
    while kept and kept[-1].tab == entry.tab and _only_looks(kept[-1]) and not _may_choose(kept[-1], entry):
        kept.pop()


def _is_detour(kept: list[LoggedAction], back: LoggedAction) -> bool:
    """Tells whether going back undoes the last action, which only opened a page."""
    if len(kept) < 2 or not (_only_looks(kept[-1]) and kept[-1].url_before == back.url == kept[-2].url):
        return False
    headings = {entry.effects.after.heading for entry in (kept[-2], back) if entry.effects}
    return len(headings) < 2


def _drop_superseded(kept: list[LoggedAction], entry: LoggedAction) -> None:
    """Drops the earlier extractions that this one replaces. One of another list is a result of its own, and stays."""

    def screen(each: LoggedAction) -> tuple[object, ...]:
        return path_of(each.url_before), each.effects and each.effects.before.heading, each.arguments["format"]

    def is_superseded(earlier: LoggedAction) -> bool:
        if earlier.action.kind != "extract" or screen(earlier) != screen(entry):
            return False
        targets = [e.arguments["selector"] or (e.action.control and e.action.control.id) for e in (earlier, entry)]
        return not all(targets) or targets[0] == targets[1]

    if not entry.arguments["append"]:
        kept[:] = [earlier for earlier in kept if not is_superseded(earlier)]


def _replaces(entry: LoggedAction, earlier: LoggedAction) -> bool:
    """Tells whether the action is a second try at the earlier one."""
    one, other = entry.action, earlier.action
    if one.kind != other.kind or earlier.has_effects:
        return False
    if one.kind == "fetch":
        return one.url == other.url and (one.value or "").startswith("GET") and (other.value or "").startswith("GET")
    is_same_field = one.control is not None and other.control is not None and one.control.ref == other.control.ref
    return one.kind in _ENTRIES and is_same_field and not other.submit and earlier.url == earlier.url_before


def _with_start_folded(kept: list[LoggedAction]) -> list[LoggedAction]:
    """Folds a sign-in and the navigation after it into one sign-in at that URL."""
    if len(kept) > 1 and kept[0].action.kind == "sign_in" and _opens_address(kept[1]) and kept[0].tab == kept[1].tab:
        action = kept[0].action.model_copy(update={"url": kept[1].action.url})
        return [replace(kept[0], action=action, effects=kept[1].effects), *kept[2:]]
    return kept
