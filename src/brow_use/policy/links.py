"""Tells a link that is a command from one that leads to a page, by its markup, its place, its URL and its name."""

import re
from dataclasses import dataclass
from enum import IntEnum

from brow_use.model.control import Control
from brow_use.policy import context_words as context
from brow_use.policy.addresses import ACTION_PARAMETERS, LIST_PARAMETER, Route, is_record_id, routes_of
from brow_use.policy.commands import commands_in, is_question
from brow_use.policy.lexicon import Lexicon, Words, squeezed, words_of
from brow_use.policy.outgoing import Cause, Outgoing
from brow_use.policy.paging_words import direction_named
from brow_use.policy.verbs import WordClass, class_of, is_participle, may_be_infinitive
from brow_use.policy.verdict import HARMLESS, Effect, Verdict
from brow_use.policy.words import EMPTY, REACT

_MARKED = Verdict(Effect.WRITE, "asks for a confirmation or sends a form, as commands do")
_ROW_ACTION = Verdict(Effect.WRITE, "is one of a record's actions, and no view or edit form")
_ORDERS = Verdict(Effect.WRITE, "orders a change")

# What opens a view or a form. A word that is missing here costs a screen, and never lets a command through.
_SHOWS = Lexicon(
    en="view, show, open, see, go, visit, browse, search, filter, sort, list, display, inspect, preview, review,"
    "overview, detail, details, more, compare, diff, download, export, print, render, resize, serve, edit, change,"
    "modify, rename, add, new, create, reply, upload, manage, configure, customize, customise, setup, set up, help,"
    "profile, graph, chart, map, code, log, home, page, receipt, image, photo, form, table, board, eye, pencil, pen,"
    "info, chevron, external, cog, gear",
    de="anzeigen, ansehen, ansicht, öffnen, vorschau, mehr, bearbeiten, ändern, hinzufügen, neu, erstellen, verwalten",
    fr="voir, afficher, ouvrir, consulter, aperçu, modifier, éditer, ajouter, créer, gérer",
    es="ver, mostrar, abrir, detalle, detalles, editar, modificar, añadir, agregar, crear, gestionar",
    pt="visualizar, exibir, detalhes, alterar, adicionar, criar", it="vedi, visualizza, apri, dettagli, modifica",
    nl="bekijk, bekijken, tonen, openen, bewerk, bewerken, wijzigen, toevoegen", pl="pokaż, zobacz, szczegóły, edytuj",
    cs="zobrazit, upravit", sv="visa, redigera", da="vis, rediger", fi="näytä, muokkaa",
    ru="просмотр, посмотреть, открыть, подробнее, редактировать, изменить, добавить, создать",
    uk="переглянути, редагувати", el="προβολή, επεξεργασία", tr="görüntüle, detay, düzenle",
    zh="查看, 详情, 詳情, 檢視, 预览, 编辑, 編輯, 修改", ja="表示, 詳細, 編集", ko="보기, 상세, 편집, 수정",
    vi="xem, chi tiết, sửa", id="lihat, ubah", th="ดู, แก้ไข", hi="देखें, संपादित करें",
)  # fmt: skip
# These lead to a page too, unless they are said of one record: "Return" goes back, or gives a book back.
_LEADS = Lexicon(
    en="read, explore, discover, learn, get, find, analyze, analyse, continue, return, skip, select, choose, expand,"
    "compose, write, sign in, log in, register, cancel, apply"
)
_OPENS = Lexicon(en="view, show, detail, details, edit")
_ORDERING = Lexicon(en="add to, change to, switch to, log in as, login as, sign in as")
_SETTING = ("set", "unset", "toggle", "mark", "make", "switch")
# After one of these, the word before it is a verb: "Flag this order", "Mark as spam", "Move up".
_AFTER_A_VERB = frozenset("this these that it them all my selected as up down now again".split())
_FLAGS = ("", "1", "true", "yes", "on")
_LONGEST_COMMAND = 6
_LONGEST_ENTRY = 2


class _Switch(IntEnum):
    """How surely a parameter that is turned on for one record is a command."""

    NONE = 0
    POSSIBLE = 1
    """In `?take=1` the 1 may be an id, as in `?project=1`. And no dictionary tells what `?sperren=true` is."""
    LIKELY = 2
    """`?take=true`, `?assign=1`"""
    SURE = 3
    """`?take`"""


@dataclass(frozen=True)
class _Target:
    """The words of a link's URL, by the role that they play in it."""

    has_record: bool
    action: Words
    """What stands where a URL says what to do: `/orders/7/refund`, `/orders/refund/7`, `?do=refund`, `?refund=7`."""
    kind: Words
    """What stands before the id, and so names an action or the kind of record: `/refund/7`, `/order.php?id=7`."""
    last: Words
    """The words of the last segment that is no id."""
    folders: Words
    values: Words
    sets: bool
    """Whether a parameter says to set something: `?set_status=0`, `?fn=setFlag`, `?_switch_user=anna`."""
    switch: _Switch


def judge_link(link: Control) -> Verdict:
    """Returns WRITE for a link that is a command. Other rules judge from its words whether it also destroys."""
    if link.commands:
        return _MARKED
    name, target, row = words_of(link.name), _target_of(link.url), link.row
    is_data = row is not None and row.varies and not row.is_action
    if target.switch > _carried_along(link, is_data=is_data):
        return _ORDERS
    if row and row.is_action and row.varies:
        name = tuple(word for word in name if word not in words_of(row.key))
    name = name[1:] if name[:1] == ("please",) else name
    if name[:1] and name[0].isdecimal():  # A count or a date.
        return _judge_target(target)
    if _ORDERING.starts(name) and not is_data:
        return _ORDERS
    is_action = (row is not None and row.is_action) or (link.among_actions and not is_data and target.has_record)
    ends_in_view = _SHOWS.ends(name) and class_of(name[0]) is not WordClass.VERB and not (target.action or is_action)
    if _SHOWS.starts(name) or ends_in_view:
        return _judge_target(target)
    if is_action and not name and _is_view_icon(words_of(link.hint)) and _OPENS.is_all_of(target.action or target.last):
        return _judge_target(target)
    if is_action:
        return HARMLESS if _is_view(name or words_of(link.hint), target) else _ROW_ACTION
    if link.among_places:
        return _ORDERS if target.has_record and len(name) == 1 and class_of(name[0]) is WordClass.VERB else HARMLESS
    # A record's title may well begin with a verb. But a list of commands looks like a list of records too.
    if is_data and row and (len(name) > _LONGEST_ENTRY or (row.column and link.name == row.key)):
        return _judge_target(target)
    if is_data and row and _names_kind(words_of(row.column), target):  # "Peter Jackson" under Director
        return _judge_target(target)
    is_tooltip = link.painted == "" and len(name) > _LONGEST_COMMAND
    return _ORDERS if (_is_order(name, target) if is_tooltip else _is_command(name, target)) else _judge_target(target)


def judge_requested_url(request: Outgoing) -> Verdict:
    """Judges a GET that comes from no link, such as one from an image or from a button's script."""
    if request.is_drawing and request.resource_type in ("xhr", "fetch"):
        return HARMLESS
    target, name = _target_of(request.url), words_of(request.trigger.control_name)
    if target.switch and request.resource_type == "document" and request.trigger.cause is Cause.PRESS:
        return _ORDERS
    is_echo = _orders(name[:1], target) or (len(name) == 1 and name == target.kind and _is_command(name, target))
    is_echo = is_echo or (target.has_record and bool({"on", "off"}.intersection(target.values)))
    return _ORDERS if is_echo and not request.is_drawing and not _SHOWS.starts(name) else _judge_target(target)


def _carried_along(link: Control, *, is_data: bool) -> _Switch:
    """Returns the strongest switch that may be a mere option, on a link that opens a record or turns a page."""
    if link.shapes_view or (is_data and link.row and link.name == link.row.key):
        return _Switch.LIKELY
    turns = link.name.isdecimal() or direction_named(link.name)
    return _Switch.POSSIBLE if is_data or turns or _SHOWS.starts(words_of(link.name)) else _Switch.NONE


def _is_command(name: Words, target: _Target) -> bool:
    if not name:  # An arrow at `/vote?id=7&how=up`.
        return bool(target.kind) and len(target.values) > 1 and any(commands_in(target.kind, (REACT,)))
    if len(name) > _LONGEST_COMMAND or is_question(name):
        return False
    if context.VIEW_NOUNS.occurs_in(name) or context.PAGE_NOUNS.is_all_of(name[1:]):  # "Reset filters", "Publish date"
        return False
    verb, kind = name[0], class_of(name[0])
    # A new password has to be typed, so its own URL shows a form. `/reset-password` may send a mail.
    if verb in ("set", "reset", "update") and name[1:] == target.last == ("password",) and not target.values:
        return bool(target.action and target.action != target.last)
    # "Submit a ticket" opens a form, and "Complete" may be one of a filter's choices.
    if kind is WordClass.VERB and not _LEADS.starts(name) and name[1:2] not in (("a",), ("an",)):
        return verb not in target.values
    is_phrasal = name[1:] in (("in",), ("out",), ("on",), ("off",)) and not _LEADS.starts(name)  # "Clock in"
    if kind is WordClass.EITHER and (_AFTER_A_VERB.intersection(name[1:2]) or is_phrasal):
        return True
    if target.has_record and target.action and (verb == "not" or (name == target.action and is_participle(verb))):
        return True  # "Not spam" and "Done" say what is to become of the record.
    if kind is WordClass.EITHER and len(name) > 1 and _has_listed_verb(name):
        return True
    is_record = name[-1].isdecimal() and len(name) == 2  # "Post 7" at `?post=7`
    last = name[-1:] if class_of(name[-1]) is WordClass.UNKNOWN else ()  # German puts the verb last.
    if not is_record and (_orders(name[:1], target) or _orders(last, target)):
        return True
    if kind is WordClass.EITHER and target.last[:1] == (verb,):
        if len(name) == 1:  # "Snooze" at `/snooze.php?id=7`, but not "Order 7" at `/order.php?id=7`.
            return target.kind == name
        return target.last == (verb,) and name[-1] in target.folders  # "Warm cache" at `/cache/warm`
    is_foreign = kind is WordClass.UNKNOWN and (may_be_infinitive(verb) or may_be_infinitive(name[-1]))
    return is_foreign and len(name) <= 2 and target.has_record and bool(target.action) and not _shows(target.action)


def _names_kind(column: Words, target: _Target) -> bool:
    """Tells whether a column is called after the kind of record in the URL, as `/directors/7`."""
    noun, kind = "".join(column), "".join(target.kind)
    return bool(noun) and not target.action and kind in (noun, f"{noun}s") and class_of(noun) is WordClass.NO_VERB


def _is_order(sentence: Words, target: _Target) -> bool:
    """Tells whether an icon's tooltip is a command, as "Assign this ticket to the person on duty" is."""
    is_order = class_of(sentence[0]) in (WordClass.VERB, WordClass.EITHER) and sentence[1] in ("this", "these")
    return is_order and target.has_record and not (_LEADS.starts(sentence) or _shows(target.action or target.last))


def _is_view_icon(hint: Words) -> bool:
    """Tells whether it is an open eye or a pencil. Those words are verbs too, but not as the names of icons."""
    return hint[:1] in (("eye",), ("pencil",), ("pen",)) and not {"slash", "off", "close", "closed"} & set(hint)


def _has_listed_verb(name: Words) -> bool:
    """Tells whether a name is a known command, like "Make default" and unlike "Deploy keys" or "Submit a ticket"."""
    if name[1] in ("a", "an") or any(character.isdigit() for character in name[1]):
        return False
    clears = EMPTY.loose.starts(name) and not context.UNSAVED.ends(name)
    return clears or (not name[-1].endswith("s") and any(c.leads for c in commands_in(name)))


def _orders(verb: Words, target: _Target) -> bool:
    """Tells whether the word can be a verb, and stands where the URL says what to do."""
    return bool(verb) and verb[0] in target.action and class_of(verb[0]) is not WordClass.NO_VERB and not _shows(verb)


def _judge_target(target: _Target) -> Verdict:
    action = target.action or target.kind
    is_verb = target.has_record and action and not _shows(action) and class_of(action[0]) is WordClass.VERB
    return _ORDERS if is_verb or target.sets or target.switch is _Switch.SURE else HARMLESS


def _is_view(name: Words, target: _Target) -> bool:
    if _judge_target(target).effect:
        return False
    kind = class_of(name[0]) if name else WordClass.UNKNOWN
    is_verb = kind in (WordClass.VERB, WordClass.EITHER)
    # "Items", "Quick edit" and "Order details", but not "Hide image".
    is_agreed = not is_verb or (kind is WordClass.EITHER and class_of(name[-1]) is WordClass.NO_VERB)
    is_record = len(name) == 2 and name[1].isdecimal() and target.kind == (f"{name[0]}s",)  # "Run 2" at `/runs/2`
    if name and is_participle(name[0]):
        return False
    if kind is WordClass.NO_VERB or is_record or (_SHOWS.ends(name) and is_agreed):
        return True
    # Under a name that says nothing to us, the URL decides: `/orders/7`, `/orders/7/edit`, `/orders/7/items`.
    word = target.action or target.last
    return not is_verb and bool(word) and (_shows(word) or class_of(word[-1]) is WordClass.NO_VERB)


def _shows(words: Words) -> bool:
    return _SHOWS.starts(words) or _SHOWS.ends(words)


def _target_of(url: str) -> _Target:
    route = routes_of(url)[-1]
    marks = [is_record_id(segment) for segment in route.segments]
    worded = [words_of(segment) for segment in route.segments if not is_record_id(segment)]
    last = worded[-1] if worded else ()
    has_id = any(is_record_id(value) and words_of(name)[-1:] in (("id",), ("pk",)) for name, value in route.parameters)
    is_before_id = marks[-2:] == [False, True] or (has_id and marks[-1:] == [False])
    follows_plural = is_before_id and len(worded) > 1 and "".join(worded[-2]).endswith("s") and not marks[-3:][0]
    is_action = marks[-2:] == [True, False] or (follows_plural and class_of("".join(last[:1])) is not WordClass.NO_VERB)
    action = _action_among(route.parameters)
    said = (action, *(words_of(name) for name, _ in route.parameters))
    sets = any(len(words) > 1 and words[0] in _SETTING and words[1] not in ("id", "filter") for words in said)
    return _Target(
        sets=sets,
        switch=_switch_in(route),
        has_record=any(marks) or any(is_record_id(value) for _, value in route.parameters),
        action=action or (last if is_action else ()),
        kind=last if is_before_id else (),
        last=last,
        folders=tuple(word for words in worded[:-1] for word in words),
        values=tuple(squeezed(value) for name, value in route.parameters if squeezed(name) not in ACTION_PARAMETERS),
    )


def _switch_in(route: Route) -> _Switch:
    ids = [value for name, value in route.parameters if name.lower() in ("id", "pk")]
    if not any(map(is_record_id, [*route.segments[-1:], *ids])):
        return _Switch.NONE
    others = [(words_of(name), value.lower()) for name, value in route.parameters if name.lower() not in ("id", "pk")]
    if len(others) > 1:  # Alone, `?order=1` may well order.
        others = [(words, value) for words, value in others if not LIST_PARAMETER.fullmatch("".join(words))]
    # Among other numbers a 1 is no flag, and among other parameters an empty one is a form's empty field.
    flags = {"true", "yes", "on"}
    flags |= {"1"} if sum(value.isdecimal() for _, value in others) == 1 else set()
    flags |= {""} if len(route.parameters) == len(ids) + 1 else set()
    said = ((words[0], value) for words, value in others if value in flags and len(words) == 1 and not _shows(words))
    return max((_switch_of(*pair, is_alone=len(route.parameters) == 1) for pair in said), default=_Switch.NONE)


def _switch_of(word: str, flag: str, *, is_alone: bool) -> _Switch:
    kind = class_of(word)
    if kind is WordClass.UNKNOWN:  # `?mandant=1` and `?catid=1` name a record.
        may_be_verb = may_be_infinitive(word) or word.endswith("en") or flag not in ("", "1")
        return _Switch.POSSIBLE if may_be_verb else _Switch.NONE
    if kind is WordClass.NO_VERB:
        return _Switch.NONE
    if is_alone and not flag:
        return _Switch.SURE
    is_option = _LEADS.starts((word,)) or (flag in ("", "1") and kind is WordClass.EITHER)
    return _Switch.POSSIBLE if is_option else _Switch.LIKELY


def _action_among(parameters: tuple[tuple[str, str], ...]) -> Words:
    for name, value in parameters:
        if squeezed(name) in ACTION_PARAMETERS - {"mode"} and re.search(r"[^\W\d]", value):
            return words_of(value)
    if len(parameters) != 1:  # Among other parameters, `post=7` is the record.
        return ()
    words, value = words_of(parameters[0][0]), parameters[0][1]
    is_verb = len(words) == 1 and class_of(words[0]) in (WordClass.VERB, WordClass.EITHER) and not _shows(words)
    return words if is_verb and (value.lower() in _FLAGS or is_record_id(value)) else ()
