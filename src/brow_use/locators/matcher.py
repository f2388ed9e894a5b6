"""Finds a recorded control on a changed page. Replay and `verify --fix` act on the answer, so a doubt means no match.

`benchmarks/repair` measures these rules between releases of real apps.
"""

import re
from collections.abc import Sequence

from brow_use.locators.traits import Traits, family_of, name_pattern, traits_of
from brow_use.model.control import Control
from brow_use.text.inflection import parts_of_speech
from brow_use.text.opposites import may_be_opposites

ENOUGH = 3
_CLEAR_LEAD = 1
_WORD = re.compile(r"\w+")
_REVERSALS = frozenset("no not don never without undo stop cancel clear reset hide all none nicht kein ne pas".split())


def the_same(was: Traits, candidates: Sequence[Control], page: Sequence[Control] = ()) -> Control | None:
    """Returns the one candidate that is clearly the recorded control. `page` also has those that are no candidates."""
    scored = [
        (evidence(was, now) + ENOUGH * _sends_same_form(was, control, page or candidates), control)
        for control in candidates
        if not (is_other_kind(was, now := traits_of(control)) or is_another(was, control) or _is_doubtful(was, now))
    ]
    best, found = max(scored, key=lambda entry: entry[0], default=(0, None))
    if found is None or best < ENOUGH:
        return None
    # Two links to one URL do the same, so they are no rivals.
    url = traits_of(found).url
    rivals = (other for score, other in scored if best - score < _CLEAR_LEAD and other is not found)
    return found if all(url and traits_of(other).url == url for other in rivals) else None


def is_another(was: Traits, control: Control) -> bool:
    """Tells whether the control is of another record or does the opposite, whatever else the two share."""
    now = traits_of(control)
    if was.row and now.row and was.row != now.row and (was.row, now.row) != (was.name, now.name):
        return True
    is_elsewhere = bool(was.url and now.url) and was.url != now.url
    if _keeps_name(was, now):
        # A number that only passed for a count, as in "Room 12", leads to another record.
        return is_elsewhere and was.name != now.name and was.count not in ("", now.count) and "(" not in was.name
    shorter, longer = sorted((_words(was), _words(now)), key=len)
    numbers = [re.findall(r"\d+", " ".join(words)) for words in (shorter, longer)]
    # The boxes of a group differ only in their labels and values, and a numeric value may be a position.
    is_other_choice = family_of(was.role) == "tick" and (was.choice != now.choice or now.choice not in ("", "1"))
    return (
        (all(numbers) and numbers[0] != numbers[1] and longer[: len(shorter)] != shorter)
        or (bool(was.row) and was.row == was.name)
        or (is_other_choice and not (was.choice == now.choice and now.choice.isalpha()))
        or is_elsewhere
        or may_be_opposites(was.name, now.name)
    )


def is_in_its_place(was: Traits, control: Control) -> bool:
    """Tells whether a control that was found by its position has the recorded one's name, row, section and URL."""
    now = traits_of(control)
    keeps_name = not was.name or _keeps_name(was, now) or evidence(was, now) >= ENOUGH
    is_elsewhere = bool(was.url and now.url) and was.url != now.url
    has_moved = was.name in was.others and was.section != now.section
    return keeps_name and was.row in ("", now.row) and not (is_elsewhere or has_moved)


def is_other_kind(was: Traits, now: Traits) -> bool:
    return family_of(was.role) != family_of(now.role) or (was.type == "password") != (now.type == "password")


def evidence(was: Traits, now: Traits) -> float:
    """Adds up the signs that two controls are one. Each is `ENOUGH` alone, but the section only breaks ties."""
    is_field = family_of(was.role) != "press"
    signs = (
        4 * _keeps_name(was, now),
        3 * (not is_field and _is_reworded(was, now)),
        4 * (bool(was.test_id) and was.test_id == now.test_id),
        3 * bool(set(was.css) & set(now.css)),
        # The buttons of a form share one field name, and so do the fields of a list.
        3 * (is_field and bool(was.field) and (was.field, was.choice) == (now.field, now.choice) and _is_single(was)),
        3 * (was.url not in ("", "/") and was.url == now.url),  # The root may be that of another site.
        3 * (bool(was.placeholder) and was.placeholder == now.placeholder and not was.placeholder[0].isdigit()),
        1 * (was.section == now.section),
    )
    return sum(signs)


def _is_doubtful(was: Traits, now: Traits) -> bool:
    """Tells whether the signs that the two share could as well be those of a neighbour."""
    if was.url and was.url == now.url:
        return False
    keeps_name, has_same_id = _keeps_name(was, now), bool(set(was.css) & set(now.css))
    # A plain list of links may become a table, in which each link names its row.
    names_row = keeps_name and was.role == now.role and (was.row or now.row) in (was.name, now.name)
    if bool(was.row) != bool(now.row) and not names_row:
        return True
    if was.submits and now.submits and was.submits != now.submits and was.section != now.section:
        return True
    if was.test_id and now.test_id and was.test_id != now.test_id:
        return True
    if not keeps_name:
        is_other_field = bool(was.field and now.field) and was.field != now.field
        return now.name in was.others or (is_other_field and not has_same_id)
    # A name that it shared with a twin says nothing. Only its place, or what it sends, tells the two apart.
    is_same_field = bool(was.field) and (was.field, was.choice) == (now.field, now.choice)
    is_elsewhere = bool(was.url and now.url) or bool(was.field and now.field) or was.section != now.section
    return (was.twin or (was.name in was.others and is_elsewhere)) and not (has_same_id or is_same_field)


def _sends_same_form(was: Traits, control: Control, page: Sequence[Control]) -> bool:
    """Tells whether the control is the recorded form's only button, or its only one with the recorded field name.

    A form with no fields is just a command.
    """
    if not was.submits or was.submits != traits_of(control).submits:
        return False
    rest = [other for other in page if other.form == control.form and other.submits and other.id != control.id]
    words = set(_words(traits_of(control)))
    if was.field and was.field == control.field_name and all(other.field_name != was.field for other in rest):
        # Another verb may word the same command. Another noun, as in "CSV export", makes a variant.
        verbs = {
            word for one in (was, traits_of(control)) for word in _words(one)[:1] if "VERB" in parts_of_speech(word)
        }
        return bool(rest) and len(verbs) > 1 and not words & _REVERSALS
    # "Export CSV" and "Export XML" share a word because they differ on purpose.
    is_variant = bool(words & (set(_words(was)) | _REVERSALS))
    return bool(rest) and not is_variant and all(other.role != "button" for other in rest)


def _is_single(field: Traits) -> bool:
    return bool(field.choice) or (field.role != "radio" and "[]" not in field.field)


def _keeps_name(was: Traits, now: Traits) -> bool:
    patterns = ((name_pattern(one), other.name) for one, other in ((was, now), (now, was)) if one.count)
    return bool(_words(was)) and (_words(was) == _words(now) or any(re.match(*pair) for pair in patterns))


def _is_reworded(was: Traits, now: Traits) -> bool:
    """Tells whether a name has only gained or lost a word or two, as "Save" and "Save changes" have.

    A word with a capital or a digit may name a record or a variant, as in "Export PDF". A lost first word leaves
    another control's name, as in "Import redirects".
    """
    if was.row or was.role != now.role or was.name in was.others:
        return False
    old, new = _words(was), _words(now)
    if not (old and new) or not (set(old) <= set(new) or (set(new) < set(old) and old[0] == new[0])):
        return False
    written = {word for name in (was.name, now.name) for word in _WORD.findall(name) if word.islower()}
    changed = set(old) ^ set(new)
    return len(changed) <= 2 and changed <= {word for word in written if word.isalpha()} - _REVERSALS


def _words(traits: Traits) -> list[str]:
    name = " ".join(traits.name.rsplit(traits.count, 1)) if traits.count else traits.name
    return _WORD.findall(re.sub(r"(?<=\b\w)-", "", name.casefold()))  # "E-mail" is one word.
