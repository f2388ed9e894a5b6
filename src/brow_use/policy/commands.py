"""Finds the commands in a few words, and sets aside the verbs that are part of a noun or stand in the past."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brow_use.policy import context_words as context
from brow_use.policy.lexicon import Hit, Words
from brow_use.policy.words import CHANGE, CONCEPTS, DEACTIVATE, DELETE, EMPTY, PAY, SIGN_OUT, Concept


@dataclass(frozen=True)
class Command:
    concept: Concept
    hit: Hit
    is_sure: bool

    @property
    def leads(self) -> bool:
        return all(context.LEAD_INS.is_all_of((word,)) for word in self.hit.before)

    @property
    def is_in_place(self) -> bool:
        """Tells whether the verb stands where a command does: first, or last in languages written without spaces."""
        return self.leads or (self.hit.is_unspaced and self.hit.after in ((), ("する",), ("하기",)))


def commands_in(words: Words, concepts: Sequence[Concept] = CONCEPTS) -> Iterator[Command]:
    for concept in concepts:
        for is_sure, lexicon in ((True, concept.sure), (False, concept.loose)):
            for hit in lexicon.hits(words):
                command = Command(concept, hit, is_sure)
                has_object = concept.objects is None or concept.objects.occurs_in(words)
                if has_object and not _is_no_verb(command, words) and not _only_shapes_the_view(command, words):
                    yield command


def is_question(words: Words) -> bool:
    return context.QUESTION_OPENERS.starts(words) or context.QUESTION_WORDS.occurs_in(words)


def _is_no_verb(command: Command, words: Words) -> bool:
    hit = command.hit
    if context.PAST_BEFORE.ends(hit.before) or context.PAST_AFTER.starts(hit.after):
        return True
    if any(_covers(phrase, hit) for phrase in context.SET_PHRASES.hits(words)):
        return True
    # Portuguese for "remove" and short for "delete", but not in "Stain remover" or "Del Monte".
    if (hit.phrase == "remover" and not command.leads) or (hit.phrase == "del" and hit.after):
        return True
    # "Delete history" and "Clear log" are commands.
    if command.concept in (DELETE, EMPTY):
        return False
    if context.PAGE_NOUNS.is_all_of(hit.after):
        return True
    noun = hit.after[:1]
    return command.concept is PAY and (context.SETTINGS_NOUNS.is_all_of(noun) or context.PAGE_NOUNS.is_all_of(noun))


def _covers(outer: Hit, inner: Hit) -> bool:
    return _size(outer.before) <= _size(inner.before) and _size(outer.after) <= _size(inner.after)


def _size(words: Words) -> int:
    return sum(map(len, words))


def _only_shapes_the_view(command: Command, words: Words) -> bool:
    if command.concept not in (DELETE, EMPTY, DEACTIVATE, CHANGE, SIGN_OUT) or context.STORED.occurs_in(words):
        return False
    hit = command.hit
    if context.CLEARING.is_all_of((hit.phrase,)) and context.UNSAVED.ends(hit.after):
        return True
    # The noun must be the verb's own object: "Remove Ann from the search team" removes Ann.
    near = words if hit.is_unspaced else (*hit.before[-2:], *hit.after[:3])
    return context.VIEW_NOUNS.occurs_in(near)
