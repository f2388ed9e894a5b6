"""Judges what a plain-language request asks for. The guards on controls and requests hold if this misreads it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from brow_use.policy.commands import Command, commands_in, is_question
from brow_use.policy.lexicon import Lexicon, Words, words_of
from brow_use.policy.verbs import WordClass, class_of
from brow_use.policy.verdict import Effect, Verdict, gravest
from brow_use.policy.words import CONCEPTS, DELETE, EDIT, PAY

_QUOTED = re.compile(r""""[^"\n]*"|“[^“”\n]*”|„[^„“\n]*“|«[^«»\n]*»|「[^「」\n]*」|(?<!\w)'[^'\n]*'(?!\w)""")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[;\n。！？；।]|\bthen\b", re.IGNORECASE)
_PART_END = re.compile(r"[:,](?:\s|$)|[，、]|\s[-–—]\s")
# A sentence with no end is read in pieces, which keeps the time linear.
_PIECE = re.compile(r".{1,1000}(?:\s|$)|.{1,1000}", re.DOTALL)
_AND = Lexicon(
    en="and, but, afterwards, after that, before you, so that you", de="und, dann, danach, aber",
    fr="et, puis, ensuite", es="y, luego, después", pt="e, depois", it="poi", nl="en, daarna", pl="oraz, potem",
    cs="pak", sv="och, sedan", da="og", fi="ja", ru="и, затем, потом", uk="і, та, потім", el="και", tr="ve, sonra",
    zh="然后, 然後, 并且, 並且, 并, 並, 之后, 之後, 再", ja="してから, そして, その後", ko="그리고, 다음, 하고",
    vi="và, rồi",
    id="dan, lalu, kemudian", hi="और, फिर",
)  # fmt: skip
_POLITE = Lexicon(
    en="please, kindly, can you, could you, would you, will you, i want to, i want you to, i need to, i need you to,"
    "i'd like to, i would like to, i'd like you to, we need to, you should, let's, go ahead, help me, try to, first,"
    "finally, next, now, also, just",
    de="bitte", fr="s'il te plaît, s'il vous plaît, merci de", es="por favor", ru="пожалуйста",
)  # fmt: skip
_READING = Lexicon(
    en="list, show, find, export, count, get, tell, display, view, search, look, download, extract, read, report,"
    "summarize, summarise, describe, give, check if, check whether, see, compare, document, collect, fetch",
    de="zeige, zeig, liste, finde, exportiere, zähle", fr="liste, lister, affiche, afficher, montre, exporte, trouve",
    es="lista, listar, muestra, mostrar, exporta, busca", pt="mostre, exporte", it="elenca, mostra, esporta",
    nl="toon", pl="pokaż", ru="покажи, найди, выведи", uk="покажи, знайди",
)  # fmt: skip
_NEGATION = Lexicon(
    en="not, don't, dont, never, without, avoid, no need to", de="nicht, nichts, ohne, keine", fr="ne, sans",
    es="no, sin", pt="não, sem", it="non, senza", nl="niet, zonder", pl="nie, bez", ru="не, без",
    zh="不要, 不用, 别, 別, 请勿, 不", vi="không, đừng", id="jangan, tanpa",
)  # fmt: skip
_NEGATION_AFTER = Lexicon(de="nicht, nichts, keine", nl="niet, niets", ja="しない, せず", ko="하지")
_PRESSING = ("click", "press", "hit", "tap")
_PREPOSITIONS = frozenset("of for in on at by to from with without per after before as about".split())
_DETERMINERS = frozenset(
    "the a an all every each any this that these those my our their its his her it them both".split()
)
_MODALS = frozenset("to will would can could may might must should who that which not".split())
_ARTICLES = Lexicon(en="the, a, an, each, every, any, its, their")
_CONTROL_NOUNS = Lexicon(en="button, buttons, link, links, icon, dialog, permission, permissions, requests")
_TO_A_FILE = Lexicon(en="csv, json, xlsx, excel, markdown, md, txt, spreadsheet, output, result, results")
# "I want them deleted", as against "I want the deleted ones".
_WANTED_GONE = re.compile(
    r"(?:\b(?:should|must|needs? to|ha(?:ve|s) to) be|^(?:i |we )?(?:want|need|get|have) (?:them|it|these|those)) "
    r"(delete|remove|erase|purge|deactivate|revoke)d$"
)


def judge_intent(text: str) -> Verdict:
    """Judges an instruction, and returns DESTROY only if it plainly asks for that."""
    # A quoted word is a name or a value, unless the request is to press it.
    bare = _QUOTED.sub(lambda m: m[0] if _is_pressed(m) else " it ", text)
    is_export = words_of(bare)[:1] in (("export",), ("extract",), ("list",), ("download",))
    return gravest(
        verdict
        for sentence in _SENTENCE_END.split(bare)
        for index, clause in enumerate(_clauses_of(sentence))
        for verdict in _judge_clause(_without_politeness(clause), is_export, opens=index == 0)
    )


def _clauses_of(sentence: str) -> Iterator[Words]:
    for part in _PART_END.split(sentence):
        for piece in _PIECE.findall(part):
            words = _without_politeness(words_of(piece))
            yield from () if is_question(words) else _clauses(words)


def _is_pressed(quoted: re.Match[str]) -> bool:
    before = quoted.string[max(0, quoted.start() - 20) : quoted.start()]
    return not before.strip() or bool(re.search(r"(?i)\b(click|press|hit|tap|choose)( on)?( the)? $", before))


def _clauses(words: Words) -> Iterator[Words]:
    while hit := next(_AND.hits(words), None):
        yield hit.before
        words = hit.after
    yield words


def _without_politeness(words: Words) -> Words:
    while hit := next((hit for hit in _POLITE.hits(words) if not hit.before), None):
        words = hit.after
    return words


def _judge_clause(words: Words, is_export: bool, *, opens: bool) -> Iterator[Verdict]:
    """Judges one clause. `opens` marks the first of a sentence, which is no list item as in "name and pay"."""
    # In "list the users who can delete", what follows the first verb only describes what to list.
    reads = _READING.starts(words)
    if (wanted := _WANTED_GONE.search(" ".join(words))) and (not reads or words[0] == "get"):
        words, reads = (wanted[1], "it"), False
    if is_question(words):
        return
    for command in commands_in(words, (*CONCEPTS, EDIT)):
        if (not reads or not command.hit.before) and _is_asked_for(command, words, is_export):
            verdict = command.concept.verdict
            if verdict.effect < Effect.DESTROY or _is_plain_order(command, words, opens):
                yield verdict


def _is_plain_order(command: Command, words: Words, opens: bool) -> bool:
    """Tells from its position whether a verb is an imperative, since in English the noun often looks the same."""
    hit, kind = command.hit, class_of(command.hit.phrase.partition(" ")[0])
    if words[0] in _PRESSING:
        return True
    if kind is WordClass.UNKNOWN:  # A command stands first or last, and not as in "die wir bezahlen müssen".
        return hit.is_unspaced or command.leads or not hit.after
    thing = tuple(takewhile(lambda word: word not in _PREPOSITIONS, hit.after))
    if command.concept.objects and not command.concept.objects.occurs_in(thing):
        return False  # "Close the ticket of user Anna" closes no user.
    is_definite = bool(_DETERMINERS.intersection(thing[:1])) or any(word.isdecimal() for word in thing[:2])
    if not command.leads:  # "For users with no orders delete the account", but not "the items that we need to buy".
        return words[0] in _PREPOSITIONS | {"if", "once", "when"} and is_definite and hit.before[-1] not in _MODALS
    # "Buy price of each product" and "Cancel orders report" are headings.
    is_heading = (
        bool({"of", "per", "by"}.intersection(hit.after[:2])) or thing[-1:] == ("report",) or _TO_A_FILE.ends(words)
    )
    if is_definite or " " in hit.phrase:
        return True
    if kind is WordClass.VERB and command.concept is DELETE:
        return opens or (bool(thing) and not _CONTROL_NOUNS.starts(thing))
    is_verb = kind is WordClass.VERB and command.concept is not PAY and bool(thing) and not _CONTROL_NOUNS.starts(thing)
    return (is_verb or (opens and command.is_sure)) and not is_heading


def _is_asked_for(command: Command, words: Words, is_export: bool) -> bool:
    before, phrase, after = command.hit.before, command.hit.phrase, command.hit.after
    is_negated = _NEGATION.ends(before) if command.hit.is_unspaced else _NEGATION.occurs_in(before[-3:])
    # Portuguese "no" is "in the", and English "with no orders" negates nothing that follows.
    if (is_negated and "no" not in before[-3:-1]) or _NEGATION_AFTER.starts(after) or _NEGATION_AFTER.ends(after):
        return False
    # "Save them as CSV" and "remove duplicates from the CSV" are about the result, not the app.
    if phrase in ("save", "write", "put") and (_TO_A_FILE.occurs_in(after) or after[-1:] == ("file",)):
        return False
    if phrase in ("remove", "drop") and "from" in after and (_TO_A_FILE.ends(after) or "exported" in after):
        return False
    if phrase in ("remove", "drop") and (after[-1:] in (("column",), ("columns",)) or after == ("duplicates",)):
        return not is_export
    if words[0] in _PRESSING:
        return True
    if _ARTICLES.ends(before) or (before and _CONTROL_NOUNS.starts(after)):
        return False
    return command.is_sure or command.is_in_place
