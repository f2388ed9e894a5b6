"""Keeps of a person's moves what they meant: each value once, a login as one step, and no slip that they undid."""

from collections.abc import Sequence
from dataclasses import replace

from brow_use.demonstration.moves import Move, Sight
from brow_use.model.step import Action, PageState
from brow_use.policy.login_forms import LoginForm, code_step, is_bare, login_form, password_step

_ENTRIES = ("type", "select", "check")


def intended(moves: Sequence[Move]) -> list[Move]:
    kept: list[Move] = []
    for move, following in zip(moves, [*moves[1:], None], strict=False):
        if not _is_for_nothing(move, following):
            _add(kept, move, is_last=following is None)
    return _with_sign_ins(kept)


def _is_for_nothing(move: Move, following: Move | None) -> bool:
    """Tells whether a click in a field or on the background, or a stray key, has brought nothing about."""
    if not move.is_idle or move.has_effects or move.step.dialogs or move.before is None:
        return False
    if following and (following.tab, following.spot) == (move.tab, move.spot) and _is_entry(following):
        return True
    if move.after is None and move.action.value == "Escape":
        return False
    after = move.after or (following.before if following and following.tab == move.tab else None)
    if after is None or following is None:
        return after is None or (after.page.url == move.before.page.url and _refs(after) <= _refs(move.before))
    if move.action.kind == "click":
        return after.page.url == move.before.page.url and _refs(after) == _refs(move.before)
    return _state(after) == _state(move.before)


def _add(kept: list[Move], move: Move, *, is_last: bool) -> None:
    action, last = move.action, kept[-1] if kept else None
    is_same_field = last is not None and (last.tab, last.spot) == (move.tab, move.spot)
    if last and is_same_field and action.value == "Enter" and last.action.kind == "type" and not last.action.submit:
        kept[-1] = _merged(last, move, last.action.model_copy(update={"submit": True}))
    elif last and is_same_field and action.kind == last.action.kind == "click" and _loads_page(last):
        # An impatient second click, on the page that the first was leaving.
        taken = move if _loads_page(move) else last
        kept[-1] = replace(
            taken, before=last.before, after=move.after, effects=replace(taken.effects, after=move.effects.after)
        )
    elif _is_entry(move):
        _add_entry(kept, move)
    elif (start := _undone_from(kept, move)) is not None and not (is_last and start <= 1):
        del kept[start:]
    else:
        kept.append(move)


def _add_entry(kept: list[Move], move: Move) -> None:
    """Puts the entry in the place of an earlier one in its field, unless something has depended on that."""
    start = len(kept)
    while start and _is_entry(kept[start - 1]) and kept[start - 1].tab == move.tab:
        start -= 1
    index = next((i for i in reversed(range(start, len(kept))) if kept[i].spot == move.spot), None)
    was, place = move.was, len(kept)
    if index is not None:
        earlier, between = kept[index], kept[index + 1 :]
        is_shown = all(earlier.before and earlier.before.control(_ref(other)) for other in between)
        if earlier.has_effects or not is_shown:
            kept.append(move)
            return
        del kept[index]
        was = earlier.was
        # A text that was put right keeps its place. A choice may have reset the fields after it.
        place = index if move.action.kind == "type" and not move.has_effects else len(kept)
        if place == index and earlier.before and earlier.before.control(_ref(move)):
            move = replace(move, before=earlier.before)
    is_set_again = any(other.spot == move.spot and _is_entry(other) for other in kept)
    if move.action.value != was or move.has_effects or (is_set_again and move.action.kind != "check"):
        kept.insert(place, replace(move, was=was))


def _undone_from(kept: list[Move], move: Move) -> int | None:
    """Returns where the moves begin that this one takes back: a click, and what was entered in what it opened."""
    start = len(kept) - 1
    while start > 0 and _is_entry(kept[start]) and not kept[start].has_effects:
        start -= 1
    if start < 1 or move.after is None or move.has_effects:
        return None
    first = kept[start]
    if first.has_effects or first.before is None or any(other.tab != move.tab for other in kept[start:]):
        return None
    # What leaves no trace on the page may still have done its work, as a button that copies does.
    has_left = move.before is not None and _state(move.before) != _state(first.before)
    is_declined = move.action.kind == "handle_dialog" and move.action.value == "dismiss"
    is_stored = first.before.view.storage != move.after.view.storage and move.action.kind != "navigate"
    is_back = _state(move.after) == _state(first.before) and not is_stored
    if move.is_idle and start == len(kept) - 1 and move.before and _offers(move.before) != _offers(first.before):
        # Escape or a click beside it has closed what had just opened. A clock on the page may have moved on.
        return start if _offers(move.after) == _offers(first.before) else None
    return start if is_back and (has_left or is_declined) else None


def _with_sign_ins(moves: list[Move]) -> list[Move]:
    for start, move in enumerate(moves):
        is_first = all(_only_leads_on(earlier) for earlier in moves[:start])
        form = login_form(move.before.page, expected=is_first) if move.before else None
        if form is None or not _ref(move) or _ref(move) not in _parts(form):
            continue
        end = next((i for i in range(start, len(moves)) if _is_signed_in(moves[i : i + 2], moves[start : i + 1])), None)
        if end is None or not (username := _username(moves[start : end + 1], form)):
            continue
        url = moves[end].effects.after.url
        action = Action(kind="sign_in", control=form.submit or form.password, value=username, url=url)
        signed_in = replace(_merged(move, moves[end], action), spot="")
        # Signing in finds the way to the form by itself.
        opening = [replace(moves[0], after=move.before)] if is_first and start else moves[:start]
        return [*opening, signed_in, *_with_sign_ins(moves[end + 1 :])]
    return moves


def _is_signed_in(last_and_next: Sequence[Move], attempt: Sequence[Move]) -> bool:
    move = last_and_next[0]
    after = last_and_next[1].before if len(last_and_next) > 1 else move.after
    has_password = any(
        (other.action.control and "password" in other.action.control.states) or _holds_password(other.before)
        for other in attempt
    )
    return has_password and not _is_entry(move) and after is not None and not _asks_on(after.page)


def _asks_on(page: PageState) -> bool:
    return bool(login_form(page) or code_step(page) or (is_bare(page) and password_step(page)))


def _holds_password(sight: Sight | None) -> bool:
    """A password manager may have filled it in."""
    return sight is not None and any("password" in node.states and node.value for node in sight.page.tree.walk())


def _username(attempt: Sequence[Move], form: LoginForm) -> str:
    if form.username is None:
        return ""
    typed = [m.action.value for m in attempt if m.action.control and m.action.control.id == form.username.id]
    nodes = (node for move in attempt if move.before for node in move.before.page.tree.walk())
    return next(filter(None, [*reversed(typed), *(n.value for n in nodes if n.ref == form.username.ref)]), "")


def _only_leads_on(move: Move) -> bool:
    return move.action.kind in ("navigate", "click", "hover") and not move.has_effects


def _parts(form: LoginForm) -> set[str]:
    return {control.ref for control in (form.username, form.password, form.submit) if control}


def _merged(first: Move, last: Move, action: Action) -> Move:
    return replace(last, step=last.step.model_copy(update={"action": action}), before=first.before, is_idle=False)


def _is_entry(move: Move) -> bool:
    return move.action.kind in _ENTRIES and not move.action.submit


def _loads_page(move: Move) -> bool:
    return any(request.is_page for request in move.effects.requests)


def _ref(move: Move) -> str:
    return move.action.control.ref if move.action.control else ""


def _refs(sight: Sight) -> set[str]:
    return {control.ref for control in sight.page.controls}


def _offers(sight: Sight) -> list[object]:
    return [sight.page.url, *((control.id, "checked" in control.states) for control in sight.page.controls)]


def _state(sight: Sight) -> tuple[str, str]:
    return sight.page.url, sight.page.aria_hash
