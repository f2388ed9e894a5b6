"""Tidies the names of a screen's parts, so that none holds a record, a count or a user."""

import re
from dataclasses import replace
from itertools import pairwise

from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.part import Part, is_field, words_for
from brow_use.generate.inventory.rows import before_record
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.policy.choices import is_yes
from brow_use.text.labels import is_label, label, may_hold_data
from brow_use.text.language import is_same_word

VERBS = frozenset(
    "accept activate add apply approve archive assign back browse cancel change check choose clear clone close compare "
    "confirm continue copy create deactivate delete disable discard dismiss download duplicate edit enable export "
    "filter find follow fork generate go hide import invite lock log manage mark merge move open pause print publish "
    "refresh register reject reload remove rename reopen reply report reset restore resume retry revoke run save "
    "search select send set share show sign skip sort start stop submit switch toggle trigger unapprove unfollow "
    "unlock unpublish update upload view watch".split()
)
"""The first words of the labels that make a method's name as they are. Others get `open` or `click` before them."""

_LONGEST_LABEL = 8
_SHORTEST_SENTENCE = 5
_FILLERS = frozenset({"a", "an", "the", "this", "your"})


def tidied(part: Part, screen: Screen, username: str) -> Part:
    is_only_list = len({c.row.group for c in screen.controls if c.row}) == 1
    control, words, user = part.control, part.words, words_of(username)
    if part.kind == "in-row" and control.row and not is_field(control):
        is_state = control.painted and control.role == "link" and ":" in control.name and not control.among_actions
        words = (words_of(control.row.column, numbers=False) if is_state else ()) or words
        shown = _painted(control) if control.among_actions or control.role == "button" else ()
        is_menu = control.popup and control.row.varies and (control.scripted or not control.url)
        words = shown or _before_record(control) or (("menu",) if is_menu else words)
    elif part.kind == "in-row" and control.row and len(words) > 2 and not may_hold_data(control.row.column):
        words = words_of(control.row.column) or words
    elif part.kind == "control" and (painted := _painted(control)) and words[:1] == words_for(control)[:1]:
        is_cut_short = len(painted) == 1 and painted[0] in VERBS and len(words) == 2  # "Hide" for "Hide password"
        words = words if is_cut_short else painted
    elif control.role == "combobox" and words[:1] and words[0].isdigit():
        words = ("page", "size") if len(words) == 1 else _without_numbers(words) or words
    elif control.role == "combobox" and not (control.name or control.label or control.placeholder):
        # Its only text is its present choice.
        words = words_of(control.field_name) or _own_section(control, screen) or words
    elif is_field(control) and not control.label and any(map(may_hold_data, words)):  # An example value.
        words = words_of(control.field_name) or words
    if _is_in_sentence(control, screen) and len(own := words_of(control.field_name, numbers=False)) > 1:
        words = own
    words = _by_purpose(part, screen, words) or words
    if narrowed := list_below(control, screen):
        words = (*words_for(narrowed, narrowed.painted), "filter")
    if user and set(user) <= set(words) and not is_field(control):
        rest = tuple(word for word in words if word not in user)
        words = ("account", *("menu",) * control.popup) if control.shared else rest or ("user",)
    words = _short(words if is_field(control) else _without_numbers(words) or words)
    # A list's caption often counts its rows.
    is_counted = control.row and part.context == words_of(control.row.group, numbers=False)[:3] and is_only_list
    is_action = part.kind == "in-row" and control.among_actions  # Its column says nothing of it.
    context = () if is_counted or is_action else _without_numbers(part.context)
    return replace(part, words=words, context=context, screens=[screen])


def _by_purpose(part: Part, screen: Screen, words: Words) -> Words:
    """Returns a name for a control whose label is a piece of prose: what its field sends, or the screen it opens."""
    control, said = part.control, words_of(part.control.painted or part.control.name, most=50)
    if part.kind != "control" or control.role in ("checkbox", "radio", "switch", "tab"):
        return ()
    if is_field(control):  # "Give your workflow a name"
        sent = words_of(control.field_name)
        is_sentence = len(said) >= _SHORTEST_SENTENCE and words == words_for(control)
        return sent if is_sentence and set(sent) <= set(said) else ()
    if len(said) >= _SHORTEST_SENTENCE and control.role == "button" and is_yes(control.name):
        return ("confirm",)  # "Yes, I understand, delete it anyway"
    if len(said) < 3 or len(part.targets) != 1 or VERBS.intersection(words[:1]) or control.in_menu or control.shared:
        return ()
    target = words_of(part.targets[0].short_name, numbers=False)  # "Used 3 times" opens "Image usage".
    if any(is_same_word(word, own) for word in target for own in said) or part.targets[0].details_of:
        return ()
    return tuple(word for word in target if word not in words_of(screen.short_name))


def _is_in_sentence(field: Control, screen: Screen) -> bool:
    """Tells whether a field's label is a sentence, or a piece of one. A checkbox's sentence says what it means."""
    if not is_field(field) or field.role in ("checkbox", "radio", "switch") or field.row or field.painted:
        return False
    initials = [control.label[0] for control in screen.controls if control.label]
    is_piece = field.name[:1].islower() and 2 * sum(map(str.isupper, initials)) > len(initials)
    return is_piece or len(field.name.split()) > _LONGEST_LABEL


def list_below(box: Control, screen: Screen) -> Control | None:
    """Returns the list that a text box narrows: the box is never sent, and the list comes right below it."""
    if box.role != "textbox" or box.field_name or not box.box or not box.form:
        return None
    after = next((b for a, b in pairwise(screen.controls) if a.id == box.id), None)
    is_below = after and after.box and 0 <= after.box.y - box.box.y - box.box.height < box.box.height
    return after if after and is_below and after.role == "listbox" and after.field_name else None


def _own_section(field: Control, screen: Screen) -> Words:
    is_alone = sum(is_field(other) and other.section == field.section for other in screen.controls) == 1
    return words_of(field.section, most=3) if is_alone and is_label(field.section) else ()


def _painted(control: Control) -> Words:
    """Returns the words that a person sees, where the name adds others for screen readers."""
    seen = label((control.painted or "").partition("\n")[0])
    words = words_of(seen, numbers=is_field(control))
    return words if words and set(words) <= set(words_of(control.name, most=50)) else ()


def _before_record(control: Control) -> Words:
    return words_of(re.sub(r"\s(for|of)$", "", before_record(control)), numbers=False)


def _without_numbers(words: Words) -> Words:
    return tuple(word for word in words if not word.isdigit())


def _short(words: Words) -> Words:
    """Drops articles. One at the end tells "Plan A" from "Plan B"."""
    words = words[1:] if words[:1] in (("or",), ("and",)) and len(words) > 1 else words
    return tuple(word for word in words[:-1] if word not in _FILLERS) + tuple(w for w in words[-1:] if w != "your")


def without_repeats(parts: list[Part]) -> list[Part]:
    """Keeps one of the controls that do the same, such as the buttons above and below a list, under its plain name."""
    firsts: dict[object, Part] = {}
    for part in parts:
        first = firsts.setdefault(_effect(part) or id(part), part)
        if first is not part and first.control.name == part.control.name:
            first.words = _short(words_for(part.control)) or first.words
    kept = list(firsts.values())
    _name_twins_by_target(kept)
    for part in kept:  # Of two menus with one name, the second is called after its field, or after what it offers.
        entry = next((other for other in kept if other.control.via[-1:] == [part.control.id]), None)
        scopes = part.choices[0].locator.queries[:-1] if part.choices else []
        caption = _short(words_of(next((scope.has_text for scope in scopes if scope.has_text), ""), most=4))
        part.context = part.context or ((caption or entry.words[:2]) if entry and not part.control.row else ())
    # A second "Close" that only a number would tell from the first is of no use.
    openers, names = {opener for part in kept for opener in part.control.via}, dict[object, Part]()
    for part in sorted(kept, key=lambda part: (not part.targets, part.is_fragile)):
        control = part.control
        is_own = is_field(control) or control.submits or control.id in openers or not part.is_control
        name = (part.words, part.suffix, part.context, bool(control.row), tuple(t.id for t in part.targets))
        names.setdefault(id(part) if is_own else name, part)
    distinct = {id(part) for part in names.values()}
    return [part for part in kept if id(part) in distinct]


def _effect(part: Part) -> tuple[object, ...] | None:
    control = part.control
    if part.kind != "control" or control.popup:
        return None
    if control.role == "tab" and part.targets:
        return control.name, *(target.id for target in part.targets)
    if control.role == "link" and control.url and not control.scripted:
        return control.url, control.shared, control.region if control.in_menu and control.shared else control.name
    if control.options and control.form:  # The lists of bulk actions are `action` and `action2`.
        return control.name, control.form, control.options, control.field_name.removesuffix("2") or control.id
    is_closer = control.region == "dialog" and control.role == "button" and part.is_fragile and not part.targets
    is_button = (control.submits and not is_field(control)) or (is_closer and control.name)
    return (control.role, control.name, control.form, *control.via) if is_button else None


def _name_twins_by_target(parts: list[Part]) -> None:
    """Calls each of a menu's several "Add new" after the screen that it opens."""
    for part in parts:
        twins = [p for p in parts if (p.control.role, p.control.name) == (part.control.role, part.control.name)]
        twins = [twin for twin in twins if twin.control.shared == part.control.shared]  # The header is another class.
        targets = {target.name for twin in twins for target in twin.targets}
        # A namesake in another menu has the same id, so only the screen's name shows that there is one.
        is_told = part.control.shared and any(t.qualifier in part.control.menu_parents for t in part.targets)
        if part.kind == "control" and len(part.targets) == 1 and (len(targets) == len(twins) > 1 or is_told):
            target = part.targets[0]
            name = f"{target.qualifier} {target.short_name or target.name}"
            part.words = _short(words_of(name, numbers=False)) or part.words
