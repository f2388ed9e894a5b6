"""Makes a move of each gesture: the action that a tool would have recorded, with what followed it."""

from collections.abc import Sequence
from dataclasses import replace

from brow_use.browser.logs import Exchange
from brow_use.demonstration.gestures import UPLOADS, Gesture, upload_name
from brow_use.demonstration.moves import Move, Sight
from brow_use.demonstration.tab_watch import Noted
from brow_use.drive.actor import stored_requests
from brow_use.drive.open_run import new_messages
from brow_use.drive.watching import effects_of
from brow_use.model.effects import PageView
from brow_use.model.step import Action, Step
from brow_use.policy.credentials import secret_field_name
from brow_use.policy.masking import Masker
from brow_use.text.values import month_in

_FOLLOWS_MS = 3000
_NEEDS_NO_CONTROL = ("navigate", "press_key", "handle_dialog")


def masked_value(gesture: Gesture, masker: Masker) -> str:
    """Returns the gesture's value as a step may hold it, and teaches the masker a secret that was typed."""
    answer, typed = "", gesture.value if gesture.kind == "type" else ""
    if gesture.kind == "handle_dialog":
        answer, _, typed = gesture.value.partition(" ")
    if not typed or not (gesture.is_password or secret_field_name(gesture.names, typed)):
        return masker.text(gesture.value)
    masker.learn(typed)
    return f"{answer} {masker.label(typed)}".lstrip()


def standing(noted: Sequence[Noted]) -> list[Noted]:
    """Leaves out the gestures that came to nothing, and those that a later one stands for."""
    kept: list[Noted] = []
    for each in noted:
        gesture = each.gesture
        since = gesture.since
        if gesture.value == "double" and kept and kept[-1].gesture.spot == gesture.spot:
            since, each.before = kept[-1].gesture.serial, kept[-1].before
        while since and kept and kept[-1].document == each.document and kept[-1].gesture.serial >= since:
            kept.pop()
        if gesture.kind != "nothing":
            kept.append(each)
    return kept


def is_lost(noted: Noted) -> bool:
    return noted.control is None and noted.gesture.kind not in _NEEDS_NO_CONTROL


def exchanges_of(noted: Noted, previous: Noted | None, following: Noted | None) -> list[Exchange]:
    """Returns the requests that follow a gesture closely, up to the next one in its tab."""
    start, end = _start(noted, previous), _start(following, noted) if following else float("inf")
    own, busy_until = [], noted.told_at
    for exchange in noted.watch.exchanges:
        # What a page sends while the person reads it is its own affair.
        if start <= (sent_at := _sent_at(exchange, noted)) < min(end, busy_until + _FOLLOWS_MS):
            own.append(exchange)
            busy_until = max(busy_until, sent_at + ((exchange.ended_at or exchange.at) - exchange.at) * 1000)
    return own


async def move_of(noted: Noted, following: Noted | None, exchanges: Sequence[Exchange]) -> Move:
    """`following` is the next gesture in the same tab."""
    gesture, watch = noted.gesture, noted.watch
    is_answered = all((e.ended_at or watch.looked_at) < watch.looked_at for e in exchanges if watch.tab.is_page(e))
    after = _telling(noted.sights) if following or is_answered else None
    before = noted.before.view if noted.before else PageView()
    seen = after or (following.before if following else None)
    view = seen.view if seen else PageView()
    if following and following.document == noted.document:
        view = replace(view, background=[*view.background, *following.gesture.background])
    effects = await effects_of(watch.actor, before, view, exchanges, has_download=noted.has_download)
    step = Step(
        step_id=0,
        timestamp=noted.timestamp,
        action=_action(noted, watch.actor.masker),
        dialogs=list(noted.dialogs),
        messages=new_messages(effects),
        requests=stored_requests(exchanges, watch.actor.masker),
    )
    spot = f"{noted.document} {gesture.spot}" if gesture.spot else ""
    arguments: dict[str, object] = dict(gesture.position or {}) if gesture.kind == "click" else {}
    is_idle = gesture.is_idle and gesture.kind in ("click", "press_key", "drag")
    return Move(step, watch.tab.id, noted.before, after, effects, arguments, spot, gesture.was, is_idle)


def _telling(sights: Sequence[Sight]) -> Sight | None:
    """Returns the last sight, or the last that shows the app's confirmation, which may be gone a moment later."""
    there = [sight for sight in sights if sight.page.url == sights[-1].page.url]
    confirming = [sight for sight in there if any(message.kind == "success" for message in sight.view.messages)]
    best = confirming or there
    return next((sight for sight in reversed(best) if sight.picture), best[-1] if best else None)


def _action(noted: Noted, masker: Masker) -> Action:
    gesture = noted.gesture
    assert gesture.kind != "nothing"
    value = masked_value(gesture, masker)
    if gesture.day and (month := month_in(gesture.month)):
        value = f"{month.year}-{month.month:02}-{gesture.day:02}"
    if gesture.kind == "upload":
        value = "\n".join(noted.files.get(name) or f"{UPLOADS}/{upload_name(name)}" for name in noted.uploads)
    control = None if gesture.kind == "press_key" and gesture.value == "Escape" else noted.control
    text = value if gesture.kind in ("type", "select") else value or None
    return Action(kind=gesture.kind, control=control, value=text, url=masker.url(gesture.url), onto=noted.onto)


def _start(noted: Noted, previous: Noted | None) -> float:
    gesture = noted.gesture
    if first := noted.watch.find(noted.document, gesture.since):
        return first.gesture.at
    # The press takes the focus from a field, and what the page sends then is that field's doing.
    leaves_field = previous is not None and previous.gesture.kind == "type"
    return gesture.released_at if leaves_field and gesture.released_at else gesture.at


def _sent_at(exchange: Exchange, noted: Noted) -> float:
    """Returns the time by the browser's clock, since we may hear of a request late."""
    started = exchange.request.timing["startTime"]
    return started + 1 if started > 0 else exchange.at * 1000 + noted.watch.tab.clock_offset
