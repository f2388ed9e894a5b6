"""Finds an order to destroy among the fields of a body: a ticked Delete box, a bulk action, a button's name."""

import re
from collections.abc import Iterator
from typing import Any

from brow_use.policy.addresses import ACTION_PARAMETERS, is_record_id, judge_action_name
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import Lexicon, Words, squeezed, words_of
from brow_use.policy.payloads import members_of
from brow_use.policy.shapes import holds_criteria
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import DEACTIVATE, DELETE, PAY

_ORDERING_WORDS = ACTION_PARAMETERS | {"actions", "bulk", "eventtarget", "eventargument", "submit", "commit", "verb"}
# People type into these, so that "delete" there is a word like any other.
_TEXT_FIELDS = Lexicon(
    en="title, name, label, description, body, content, comment, note, notes, text, message, subject, summary,"
    "tag, tags,"
    "value, slug, key, word, keyword, search, password, username"
)
# `can_delete` and `onDelete` say what may happen or what would follow.
_ABOUT_DELETING = Lexicon(
    en="can, may, allow, allowed, perm, perms, permission, permissions, scope, scopes, right, rights, on, auto, after,"
    "before, prevent, no, has, show, include, with, enable, events, protection, protected"
)
_GONE = Lexicon(en="deleted, is deleted, deleted at, trash, trashed, is trashed, removed, is removed")
_PLACES = Lexicon(en="status, state, folder, label ids, mailbox, destination")
_OFF = ("", "0", "-1", "false", "no", "off", "none", "[]", "{}")
_LONGEST_ORDER = 80


def judge_body(data: Any) -> Verdict:
    """Returns a DESTROY verdict if a field orders that, and else HARMLESS. `data` is as `data_of` gives it."""
    found = (
        verdict
        for path, value in members_of(data)
        if not any(map(holds_criteria, path)) and not any(_ABOUT_DELETING.is_all_of(words_of(name)) for name in path)
        for verdict in _judge_field(path[-1], value)
    )
    # A whole form sends `active=false` back for a record that was inactive before. Alone, it is the change.
    changes = {squeezed(k): v for k, v in data.items() if k != "id"} if isinstance(data, dict) else {}
    is_switched_off = len(changes) == 1 and any(changes.get(name) is False for name in ("active", "isactive"))
    return DEACTIVATE.verdict if is_switched_off else gravest(v for v in found if v.effect is Effect.DESTROY)


def _judge_field(name: str, value: Any) -> Iterator[Verdict]:
    # A form spells nesting out in its names, as in `order[items][0][_destroy]` and `ctl00$grid$btnDelete.x`.
    words = words_of(re.sub(r"\.[xy]$", "", name))
    if str(value).lower() in _OFF or _ABOUT_DELETING.occurs_in(words):
        return
    last = words_of(re.split(r"[\[.$:-](?=[^\]])", name)[-1])
    is_moved = _PLACES.occurs_in(last) and last[0] != "remove" and _GONE.is_all_of(words_of(str(value)))
    if is_moved or last == ("delete",) or _GONE.is_all_of(tuple(word for word in last if word not in ("id", "ids"))):
        yield DELETE.verdict
    yield _judge_flag(words, value)
    is_order = bool(_ORDERING_WORDS.intersection((squeezed(name), *(word.rstrip("0123456789") for word in last))))
    for text in value if is_order and isinstance(value, list) else [value]:
        if not isinstance(text, str) or len(text) > _LONGEST_ORDER:
            continue
        is_name = not re.search(r"\s|//|@", text)
        if is_order and is_name:
            yield gravest((judge_action_name(text), judge_action_name(text.rpartition(".")[2])))
        elif is_order or (is_name and not _TEXT_FIELDS.ends(last)):
            yield _judge_words(words_of(text), anywhere=is_name and bool(re.search(r"[:$]", text)))


def _judge_flag(words: Words, value: Any) -> Verdict:
    """Judges a checkbox, a button or a list of ids by its field's name. A value such as `pay=4200` is harmless."""
    is_label = isinstance(value, str) and bool(_judge_words(words_of(value), anywhere=True).effect)
    is_switch = str(value).lower() in ("true", "yes", "on") or is_record_id(str(value))
    if is_label or is_switch or isinstance(value, list | dict):
        return DELETE.verdict if words == ("del",) else _judge_words(words, anywhere=True)
    return HARMLESS


def _judge_words(words: Words, *, anywhere: bool) -> Verdict:
    """Judges a field's words by their commands, except for paying, whose words also name wages, vendors and trades."""
    return gravest(
        command.concept.verdict
        for command in commands_in(words)
        if command.is_sure and command.concept is not PAY and (anywhere or command.is_in_place)
    )
