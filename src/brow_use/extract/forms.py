"""Finds the forms that add and edit a list's records, and joins their fields."""

import re
from collections import defaultdict

from brow_use.extract.survey import Move, Survey
from brow_use.extract.url_words import last_words, path_words, view_words
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import FormField
from brow_use.model.tree import CHROME_ROLES, FIELD_ROLES
from brow_use.policy.new_records import speaks_of_making
from brow_use.text.inflection import is_english_word, is_plural
from brow_use.text.labels import has_letters, label, one_line, title_parts
from brow_use.text.language import is_same_phrase, mentions, words_of

# Most routes are written in English, whatever the app's language. They add to the evidence, and are never needed.
_ROUTE_CREATES = frozenset({"add", "new", "create"})
_ROUTE_EDITS = ("edit", "change", "update")
_ROUTE_SHOWS = frozenset({"view", "show", "details", "item", "form"})
_CONVINCING = 2
_VERB_AND_NOUN = 2
_MANY_KNOWN = 10
_MOST_OPTIONS = 50
_NEAR = 8


def form_controls(screen: Screen) -> list[Control]:
    """Returns the fields in which a screen takes a record's values, as against a search's or a row's."""
    return [control for control in screen.controls if takes_value(control, in_dialog=screen.kind == "dialog")]


def create_form(
    survey: Survey, screen: Screen, names: dict[str, str], name: str, records: list[Screen]
) -> Screen | None:
    """Returns the empty form that a control beside a list's rows opens, if its fields or its title are the list's."""
    known = [*survey.evidence[screen.id].columns, *(text for record in records for text in _labels(record))]
    tools = {visible_label(control) for control in form_controls(screen) if control.submits != "post"}
    known = [text for text in known if text not in tools or text in survey.evidence[screen.id].columns]
    moves = [move for move in survey.moves_from[screen.id] if move.target not in records]
    kinds = [record.record_noun for record in records[:1] if record.record_noun]
    scored = [(_create_score(survey, move, name, names[move.target.id], known, kinds), move.target) for move in moves]
    score, form = max(scored, key=lambda pair: pair[0], default=(0, None))
    # An index leads to many forms that have only its noun in common with it.
    rivals = {target.id for other, target in scored if other >= _CONVINCING}
    return form if score >= _CONVINCING + (len(rivals) > 2) else None


def is_edit_form(survey: Survey, screen: Screen, columns: list[str], create: Screen | None) -> bool:
    """Tells whether the screen holds a record's values in the fields that its list or its other form names."""
    own, fields = survey.evidence[screen.id], _labels(screen)
    route = last_words(screen.url_pattern) if screen.kind == "page" else ""
    if not fields or screen is create or (screen.kind == "page" and _is_routed_to_create(screen)):
        return False
    if any(word in route for word in _ROUTE_EDITS):
        return True
    if (
        route not in _ROUTE_SHOWS
        and is_english_word(route)
        and not screen.url_pattern.rstrip("/").endswith("}")
        and own.opener
        and not own.opener.row
    ):
        return False  # It does something else with the record, as /copy and /fork do.
    others = _labels(create) if create else []
    opened_by = f"{own.opener.name} {own.opener.row.key}" if own.opener and own.opener.row else ""
    holds_key = any(
        value in f"{opened_by} {own.opener.name if own.opener else ''}" for value in own.values if len(value) > 2
    )
    is_alike = _overlap(fields, others) >= max(2, 0.6 * len(fields))
    return is_alike or holds_key or (bool(own.values) and _overlap(fields, [*others, *columns]) > 0)


def has_inline_form(survey: Survey, screen: Screen, edit: Screen | None, noun: str) -> bool:
    """Tells whether a list's page also has a form whose fields are named as its columns or its edit form's are.

    One such field is enough if the form's button has the `noun` for a record, as "Add user" does.
    """
    sent = [visible_label(control) for control in form_controls(screen) if control.submits not in ("", "get")]
    buttons = (c for c in screen.controls if c.role == "button" and c.submits not in ("", "get") and not c.row)
    is_named = any(
        mentions(f"{button.name} {_legend(button, screen)}", noun) for button in buttons if not button.shared
    )
    return _overlap(sent, [*survey.evidence[screen.id].columns, *(_labels(edit) if edit else [])]) + is_named > 1


def _legend(button: Control, screen: Screen) -> str:
    """Returns the title of a form that repeats its button, as "Add priority" does "Add"."""
    is_own = button.section != screen.heading and mentions(button.section, button.name)
    return button.section if is_own else ""


def fields_of(survey: Survey, screens: list[Screen]) -> list[FormField]:
    """Joins the fields of a resource's forms and their tabs, in the order of the first form."""
    fields: list[FormField] = []
    sent_as: dict[str, FormField] = {}
    for screen in screens:
        controls = form_controls(screen)
        sent = [control for control in controls if control.submits not in ("", "get")]
        for group in choice_groups(sent if survey.evidence[screen.id].rows and sent else controls):
            if not has_letters(name := group_name(survey, screen, group)):
                continue
            namesakes = (one for one in fields if one.name.casefold() == name.casefold())
            field = next(
                (
                    one
                    for one in (sent_as.get(group[0].field_name), *namesakes)
                    if one and screen.id not in one.control_ids
                ),
                None,
            )
            if field is None:
                fields.append(field := FormField(name=name, control_ids={}))
            if group[0].field_name:
                sent_as.setdefault(group[0].field_name, field)
            field.control_ids[screen.id] = [control.id for control in group]
            field.required = field.required or any(map(is_required, group))
            field.options = field.options or options_of(group)
            field.help = field.help or _help(group[0], name)
    return fields


def choice_groups(controls: list[Control]) -> list[list[Control]]:
    """Returns the controls one by one, but the radio buttons or checkboxes of one field together."""
    groups: dict[str, list[Control]] = defaultdict(list)
    for control in controls:
        is_choice = control.role == "radio" or (control.role == "checkbox" and control.field_name)
        groups[f"{control.role} {control.field_name or control.section}" if is_choice else control.id].append(control)
    return list(groups.values())


def group_name(survey: Survey, screen: Screen, group: list[Control]) -> str:
    """Returns a field's label. That of several choices is the text before them, or their fieldset's."""
    first = group[0]
    if len(group) > 1:
        return label(survey.evidence[screen.id].captions.get(first.name, ""))
    is_browsers = first.input_type == "file" and not (first.label or first.painted)
    return "" if is_browsers else visible_label(first)


def options_of(group: list[Control]) -> list[str]:
    names = [visible_label(control) for control in group] if len(group) > 1 else group[0].options
    return [name for name in names if re.search(r"\w", name)][:_MOST_OPTIONS]


def _create_score(survey: Survey, move: Move, name: str, target_name: str, known: list[str], kinds: list[str]) -> float:
    """`kinds` has what the URL of the list's records calls them."""
    control, screen, target = move.control, move.source, move.target
    own, is_page = survey.evidence[target.id], target.kind == "page"
    is_routed = is_page and _is_routed_to_create(target)
    is_within = is_page and survey.is_within(target, screen)
    said = (
        f"{visible_label(control)} {own.heading or own.headline or (title_parts(target.title)[0] if is_page else '')}"
    )
    nouns = (*words_of(name)[-1:], *([] if screen.shows_record else path_words(screen.url_pattern)[-1:]))
    # An entry of the menu, such as "New ticket", may be the only way to the form.
    offer = visible_label(control)
    is_offered = control.shared and speaks_of_making(offer, "") and len(words_of(offer)) == _VERB_AND_NOUN
    is_offered = is_offered and any(mentions(offer, noun) for noun in kinds)
    is_named = is_offered or (any(mentions(said, noun) for noun in nouns) and not is_same_phrase(target_name, name))
    is_aside = target.kind == "tab" or target.is_login or (control.row and not control.shared)
    if is_aside or (control.shared and not (is_named or is_within)):
        return 0
    # The link and the URL agree on "edit", or "new" only describes what a page lists, as in "New orders".
    edits = any(word in last_words(target.url_pattern).split() and word in words_of(said) for word in _ROUTE_EDITS)
    only_asks = {c.submits for c in form_controls(target)} <= {"get"}
    if is_page and ((edits and not is_routed) or (only_asks and is_plural(target_name))):
        return 0
    fields = _labels(target)
    if not is_routed and (not fields or (is_page and not _is_plain_form(survey, move))):
        return 0
    shared = _overlap(fields, known)
    takes_text = any(c.role == "textbox" and (c.submits or c.required or not is_page) for c in form_controls(target))
    if not (is_routed or shared or takes_text):
        return 0  # "Export users" and "Compare runs" name the list too.
    if not is_page and len(known) >= _MANY_KNOWN and shared * 3 < len(fields):
        return 0  # So does "Import users", with none of the many fields that a user is known to have.
    score = 2 * is_named + 1.5 * is_routed + 0.5 * is_within + (min(shared, 3) if shared * 3 >= len(fields) else 0)
    if not is_routed:
        is_place = is_page and not shared and (control.among_places or target.id in survey.entries)
        score += 1.5 * is_offered - 1.5 * bool(own.values) - 1.5 * (is_place and not is_offered)
    return score + 0.01 * len(fields) + 0.1 * (not control.shared)


def _is_routed_to_create(screen: Screen) -> bool:
    parts = (*path_words(screen.url_pattern)[-1:], *view_words(screen.url_pattern))
    return not _ROUTE_CREATES.isdisjoint(word for part in parts for word in part.split())


def _is_plain_form(survey: Survey, move: Move) -> bool:
    """Tells whether a page is a form, and not another list or a record's page that happens to have fields."""
    screen, target, fields = move.source, move.target, form_controls(move.target)
    is_sent = len(fields) > 1 or any(control.submits == "post" for control in fields)
    is_same_page = parse_url(target.url).segments == parse_url(screen.url).segments
    has_table = bool(survey.evidence[target.id].columns) and not any(c.submits == "post" for c in fields)
    is_list = has_table or target.id == screen.parent_id or (is_same_page and bool(survey.evidence[target.id].columns))
    is_records = survey.is_record(screen) or target.url_pattern.count("{") > screen.url_pattern.count("{")
    return is_sent and not is_list and not is_records


def without_stand_ins(controls: list[Control]) -> list[Control]:
    """Leaves out what a script draws over a select that it has shrunk to a dot. The select has the label."""
    kept: list[Control] = []
    dot = cover = None
    for control in controls:
        box, is_drawn = control.box, not (control.field_name or control.input_type == "select")
        if box and dot and is_drawn and control.role == "combobox" and abs(box.x - dot.x) + abs(box.y - dot.y) < _NEAR:
            cover = box
        if not (
            box and cover and is_drawn and 0 <= box.x - cover.x < cover.width and 0 <= box.y - cover.y < cover.height
        ):
            kept.append(control)
            dot, cover = box if control.input_type == "select" and box and box.width <= 1 else None, None
    return kept


def takes_value(control: Control, *, in_dialog: bool) -> bool:
    is_field = control.role in FIELD_ROLES - {"searchbox"} or control.input_type == "file"
    is_around = control.row or control.shared or control.region in CHROME_ROLES or (control.in_menu and control.via)
    is_query = control.shapes_view or (control.is_lookup and not in_dialog)
    # A form does not send a plain input that has no name: it filters a list of choices, or ticks all of them.
    is_unsent = control.submits == "post" and not control.field_name and control.role in ("textbox", "checkbox")
    return is_field and not (is_around or is_query or (is_unsent and control.painted == ""))


def _labels(screen: Screen) -> list[str]:
    return list(dict.fromkeys(filter(None, map(visible_label, form_controls(screen)))))


def _overlap(names: list[str], others: list[str]) -> int:
    known = {words_of(name) for name in others}
    return sum(words_of(name) in known for name in names)


def is_required(control: Control) -> bool:
    said = f"{control.name}{control.painted or ''}"
    return control.required or control.starred or "*" in said or "(required)" in f"{said}{control.help}".casefold()


def _help(control: Control, name: str) -> str:
    """Returns the field's help text, or else the lines of its label after the first."""
    rest = " ".join((control.painted or "").splitlines()[1:])
    text = one_line(control.help or (rest if len(rest.split()) > 2 else ""))
    return "" if label(text).casefold() == name.casefold() else text
