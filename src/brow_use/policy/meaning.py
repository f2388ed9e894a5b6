"""The control guard: what using a control would do, judged from its name, its URL and its icon."""

import re
from functools import lru_cache

from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES
from brow_use.policy import context_words as context
from brow_use.policy.addresses import SWITCHES_LANGUAGE, judge_address
from brow_use.policy.choices import is_english, judge_box, judge_choice
from brow_use.policy.commands import Command, commands_in, is_question
from brow_use.policy.language_names import is_own_name
from brow_use.policy.lexicon import Lexicon, Words, words_of
from brow_use.policy.links import judge_link
from brow_use.policy.purpose import means_search, means_sign_in
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import DELETE, EDIT, PAY, REACT, SAVE, SEND, SIGN_OUT

_SUBMITS = Verdict(Effect.WRITE, "submits a form")
_SWITCHES = Verdict(Effect.WRITE, "changes a setting")

# Their names say what they hold or show, not what they do.
_FIELD_ROLES = FIELD_ROLES - {"switch"}
_VIEW_ROLES = frozenset("tab columnheader rowheader row heading".split())
_BIN_ICON = Lexicon(en="trash, trash2, trash3, trashcan, delete, bin, garbage, dustbin")
_EXIT_ICON = Lexicon(en="logout, log out, signout, sign out, logoff")
_OTHER_ICONS = (
    (Lexicon(en="star, heart, thumbs up, thumb up, thumbsup, like, favorite, bookmark"), REACT.verdict),
    (Lexicon(en="smiley, emoji, reaction"), REACT.verdict),
    (Lexicon(en="paper plane, paper airplane"), SEND.verdict),
    (Lexicon(en="floppy"), SAVE.verdict),
    (Lexicon(en="power off, right from bracket, box arrow right, door open"), SIGN_OUT.verdict),
)
_DISMISS_ICON = Lexicon(en="close, dismiss, clear, chip, modal close")
_SYMBOLS = {"🗑": DELETE.verdict, "🚮": DELETE.verdict, "💾": SAVE.verdict, "⏻": SIGN_OUT.verdict} | dict.fromkeys(
    "★☆⭐♥♡❤👍👎", REACT.verdict
)
_COUNTED = re.compile(r"\(\d+\)$")  # The folder "Trash (3)".
_LONGEST_LABEL = 5
_LONGEST_COMMAND = 2


def judge_control(control: Control, page_url: str = "") -> Verdict:
    """Judges what a click on the control would do. `page_url` is passed on to `judge_address`."""
    if control.role in ("checkbox", "radio"):
        return judge_box(control)
    if control.role in _FIELD_ROLES:
        return HARMLESS
    by_address = judge_address(control.url, page_url) if control.url else HARMLESS
    is_data = control.row is not None and control.row.varies and not control.row.is_action
    if control.role in _VIEW_ROLES:
        return by_address
    has_address = bool(control.url) and not control.scripted and not _leads_nowhere(control.url)
    as_link = judge_link(control) if has_address or (control.url and control.commands) else HARMLESS
    # A list of commands looks like a list of records, so only a name too long for a command is taken for a title.
    if is_data and has_address and not as_link.effect and len(words_of(control.name)) > _LONGEST_COMMAND:
        return by_address
    # A sidebar's buttons are links in all but markup.
    names_a_place = has_address or control.popup or control.region == "navigation" or control.role == "treeitem"
    names_a_place = names_a_place or (control.role == "link" and bool(_COUNTED.search(control.name)))
    names_a_place = (names_a_place or (is_data and control.role != "button")) and not as_link.effect
    by_name = _judge_name(control.name, names_a_place)
    if control.role == "option" and by_name.effect is Effect.DESTROY:
        by_name = judge_choice(control.name)
    if by_name == PAY.verdict and names_a_place and _is_noun_phrase(control):
        by_name = HARMLESS
    return gravest(
        (
            by_name,
            SWITCHES_LANGUAGE if not (control.popup or is_data) and is_own_name(control.name) else HARMLESS,
            by_address,
            _judge_icon(control, has_address),
            _judge_role(control),
            as_link,
        )
    )


def _is_noun_phrase(link: Control) -> bool:
    """Tells whether a word of paying in a link is part of a name, as in "Best Buy" or "Checkout sessions"."""
    words = words_of(link.name)
    commands = [command for command in commands_in(words, (PAY,)) if is_english(command)]
    if not commands or (link.row and link.row.varies and link.row.column):
        return bool(commands)
    is_plural = words[-1].endswith("s") and link.among_places
    return all(is_plural if command.leads else command.hit.before[-1] != "to" for command in commands)


def _leads_nowhere(url: str) -> bool:
    return url.endswith(("#", "#!")) or url.lower().startswith("javascript:")


@lru_cache(maxsize=4096)
def _judge_name(name: str, names_a_place: bool) -> Verdict:
    words = words_of(name)
    if names_a_place and is_question(words):
        return HARMLESS
    return gravest(command.concept.verdict for command in commands_in(words) if _counts(command, words, names_a_place))


def _counts(command: Command, words: Words, names_a_place: bool) -> bool:
    if not command.is_sure:
        return not names_a_place and command.is_in_place
    if not names_a_place:
        return True
    # Amid a headline, a verb commands nothing.
    is_short = len(words) <= _LONGEST_LABEL and sum(map(len, words)) <= (16 if command.hit.is_unspaced else 60)
    return command.leads or (is_short and (not command.hit.after or command.concept in (DELETE, SIGN_OUT)))


def _judge_icon(control: Control, has_address: bool) -> Verdict:
    name, hint = words_of(control.name), words_of(control.hint)
    if context.VIEW_NOUNS.occurs_in(name + hint):
        return HARMLESS
    is_wordless = all(word.isdigit() or word == "x" for word in name)
    if not is_wordless:
        is_menu_link = has_address and (control.in_menu or control.region == "navigation")
        if control.popup or context.NOT_A_DELETION.occurs_in(name) or means_sign_in(control.name):
            return HARMLESS
        if _BIN_ICON.occurs_in(hint) and not is_menu_link:
            return DELETE.verdict
        return SIGN_OUT.verdict if _EXIT_ICON.occurs_in(hint) else HARMLESS
    found = [verdict for symbol, verdict in _SYMBOLS.items() if symbol in control.name]
    found += [verdict for icon, verdict in _OTHER_ICONS if icon.occurs_in(hint)]
    if not _DISMISS_ICON.occurs_in(hint):
        found += [DELETE.verdict] if _BIN_ICON.occurs_in(hint) else []
        found += [command.concept.verdict for command in commands_in(hint) if command.is_sure]
    # A star beside a number, on a link, leads to those who starred.
    return gravest(verdict for verdict in found if not (has_address and verdict == REACT.verdict))


def _judge_role(control: Control) -> Verdict:
    if control.role == "switch":
        return _SWITCHES
    if control.role != "button" or not control.submits:
        return HARMLESS
    # A form that a script sends has no method, and so looks like a GET.
    if any(command.is_sure or command.leads for command in commands_in(words_of(control.name), [EDIT])):
        return HARMLESS if context.VIEW_NOUNS.occurs_in(words_of(control.name)) else EDIT.verdict
    label = control.name if words_of(control.name) else control.hint
    if control.submits != "post" or means_search(label) or means_sign_in(label):
        return HARMLESS
    return _SUBMITS
