"""Judges what an option, a checkbox or a confirmation would destroy, although its own control is harmless."""

from collections.abc import Sequence

from brow_use.model.control import Control
from brow_use.policy.body_commands import judge_body
from brow_use.policy.commands import Command, commands_in
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.policy.purpose import consent_rank, means_continue, means_search
from brow_use.policy.verbs import WordClass, class_of
from brow_use.policy.verdict import HARMLESS, Effect, Verdict, gravest
from brow_use.policy.words import CONFIRM, DEACTIVATE, PAY

_CHOSEN_RECORDS = Lexicon(en="selected, checked, marked, all, this, these")
_ACTION_LISTS = Lexicon(en="bulk, batch, with selected")
_MARKING = Lexicon(en="mark for, mark to, check to, tick to, select to, i want to, also")
_ACTIVE = Lexicon(en="active, is active, enabled", de="aktiv", fr="actif", es="activo", pt="ativo", it="attivo")
_NO = Lexicon(
    en="no, don't, do not, never, keep, cancel", de="nein, nicht", fr="non, ne pas", pt="não", nl="nee, niet",
    pl="nie", ru="нет, не", zh="否, 不", ja="いいえ",
)  # fmt: skip
_YES = Lexicon(
    en="yes, sure, i'm sure, i am sure, do it, submit",
    de="ja",
    fr="oui",
    es="sí",
    pt="sim",
    ru="да",
    zh="是, 确定",
    ja="はい",
)


def judge_choice(text: str, field: str = "") -> Verdict:
    """Returns DESTROY for an option or a checkbox such as "Delete selected". `field` is the name of its list.

    Most choices are data, such as the vendor "Best Buy" or the status "Trash", so the verb has to be plain.
    """
    words = words_of(text)
    if means_search(field):
        return HARMLESS
    has_object = _CHOSEN_RECORDS.occurs_in(words) or _ACTION_LISTS.occurs_in(words_of(field))
    return gravest(
        command.concept.verdict
        for command in commands_in(words)
        if command.concept.verdict.effect is Effect.DESTROY
        if command.is_in_place or _MARKING.starts(words) or (not command.hit.after and not is_english(command))
        if has_object or (command.is_sure and command.concept is not PAY)
    )


def judge_box(box: Control) -> Verdict:
    """Judges toggling a checkbox. In a row its column's name counts, and a name that is the row's data does not."""
    if "checked" in box.states:
        is_state = box.submits == "post" and _ACTIVE.is_all_of(words_of(box.name or box.label))
        return DEACTIVATE.verdict if is_state else HARMLESS
    row = box.row
    names = [row.column] if row and row.varies else [box.name or box.label, row.column if row else ""]
    by_field = judge_body({box.field_name: "on"})
    return gravest((*(judge_choice(name, box.section) for name in names), by_field))


def is_english(command: Command) -> bool:
    return class_of(command.hit.phrase.partition(" ")[0]) is not WordClass.UNKNOWN


def is_no(name: str) -> bool:
    """Tells whether a button declines, even if it goes on to name the deed: "No, don't delete it"."""
    return bool(_NO.starts(words_of(name)))


def is_yes(name: str) -> bool:
    words = words_of(name)
    return bool(_YES.starts(words) or CONFIRM.loose.starts(words) or means_continue(name) or consent_rank(name) == 2)


def judge_answer(name: str, question: Sequence[str]) -> Verdict:
    """Returns DESTROY for a yes to a question such as "Delete customer Acme?". `question` has the texts before it."""
    if not is_yes(name):
        return HARMLESS
    # "You can remove it later" asks nothing, and a shop's Continue under "Checkout" only leads to the next step.
    return gravest(
        command.concept.verdict
        for text in question
        for command in commands_in(words_of(text))
        if command.is_sure and command.concept.verdict.effect is Effect.DESTROY
        if text.endswith(("?", "？")) or (command.is_in_place and command.concept is not PAY)
    )
