"""Judges the name of an operation or an endpoint, such as `ListUsers`, `orders.create` or `/flows/paginate`."""

import re

from brow_use.policy.addresses import judge_action_name
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import Lexicon, Words, words_of
from brow_use.policy.shapes import BodyShape
from brow_use.policy.verbs import WordClass, class_of
from brow_use.policy.verdict import HARMLESS, Verdict, gravest
from brow_use.policy.words import CONCEPTS, DELETE, EDIT, SAVE

# Whatever follows one of these is what it fetches: `getPublishSettings`.
_FETCHING = frozenset("get mget fetch find retrieve describe lookup has is".split())
# These are nouns too, so that what follows may be the verb: `list_add`.
_LISTING = frozenset(
    "search msearch list query queries count paginate autocomplete suggest typeahead aggregate".split()
)
# From a button these may do anything: `loadFixtures`, `selectWinner`, `watchRepository`.
_DRAWING = frozenset("load scan select filter browse watch stream".split())
# What a page asks for as it draws itself, with any criteria or none.
_DATA = Lexicon(
    en="chart data, chart, graph, series, timeseries, summary, overview, totals, info, detail, details, tree,"
    "options, me, ids"
)
# Without arguments, these report on the server.
_FACTS = Lexicon(en="version, status, stats, statistics")
# A page adds to these too, so they take a query.
_LOGGED_DATA = Lexicon(en="data, history, stats, statistics, metrics, page, rows, grid, table, datatable, read, more")
# At the end of a compound these are still verbs. `/todo-list` and `/mark-read` are not reads.
_TRAILING = frozenset("search get lookup autocomplete".split())
_PREFIXES = frozenset("batch bulk multi web ajax do".split())
_VIEW_CHANGES = Lexicon(
    en="page, goto page, go to page, next page, previous page, set page, sort, sort by, sort table, refresh, lazy load,"
    "tab change"
)
_CONJUNCTIONS = Lexicon(en="and, or, then")
_MORE_CHANGES = Lexicon(
    en="new, saved, track, record, store, toggle, increment, receipt, receipts, seen, viewed, visit, touch, ack, ping,"
    "heartbeat, reorder, persist, remember, collect, ingest, beacon, telemetry, analytics event, log event"
)
# A page posts its sort order and its filters to these too, in order to keep them.
_STORES = Lexicon(
    en="preference, preferences, pref, prefs, setting, settings, config, state, layout, saved, recent, draft,"
    "analytics, pageview, page view"
)
# After a word for a query, these name the place where queries are kept: `query-history`, `/filters/presets`.
_QUERY_NOUNS = frozenset("search searches query queries filter filters".split())
_QUERY_STORES = Lexicon(en="history, log, recent, library, preset, presets, template, snapshot, share")
# Lists of such things, which a page may also ask for.
_STORE_LISTS = Lexicon(
    en="views, filters, searches, presets, bookmarks, favorites, alerts, subscriptions, drafts, recents, impressions,"
    "visits, hits, exports"
)
_RUNNING = ("run", "execute")
_READING_VERBS = (
    _FETCHING | _LISTING | _DRAWING | {*_RUNNING, "read", "render", "compute", "calculate", "analyze", "explore"}
)


def method_words(name: str) -> Words:
    """Returns the words of the method without its namespace, such as `list` for `orders.list`."""
    return words_of(re.split(r"[./:$]", name.strip("./:$"))[-1])


def names_a_read(words: Words) -> bool:
    """Tells whether a method's name says that it reads, as `getOrder`, `list_items` and `fields_view_get` do."""
    words = _without_prefix(words)
    if not words or _CONJUNCTIONS.occurs_in(words):
        return False
    if words[0] in _FETCHING:
        return True
    if _changes(words) or _STORES.is_all_of(words) or keeps_queries(words):
        return False
    return words[0] in _LISTING or words[-1] in _TRAILING or "get" in words


def names_a_fact(words: Words) -> bool:
    """Tells whether a method with no arguments only reports on something, as `session-stats` and `user_info` do."""
    return _FACTS.ends(words) or _DATA.ends(words)


def keeps_queries(words: Words) -> bool:
    return len(words) > 1 and words[0] in _QUERY_NOUNS and _QUERY_STORES.is_all_of(words[1:])


def may_name_a_read(words: Words) -> bool:
    """Tells whether a name means a read when a page sends it while loading, as `load` and `todo_list` then do."""
    words = _without_prefix(words)
    if names_a_read(words) or _VIEW_CHANGES.is_all_of(words):
        return True
    is_likely = bool(words) and (words[0] in _DRAWING or words[-1] in _LISTING) and not keeps_queries(words)
    return is_likely and not _CONJUNCTIONS.occurs_in(words) and not _changes(words[words[0] in _DRAWING :])


def endpoint_agrees(segment: str, shape: BodyShape) -> bool:
    """Tells whether the last segment of a plain POST's path suits a read, where its body alone leaves that open."""
    words = method_words(segment)
    # `/list-items` and `/todo-list` are collections, to which a POST adds. `list_items` is a method.
    is_collection = "-" in segment and ("list" in words or words[0] == "filter") and "by" not in words
    if (
        (may_name_a_read(words) and not is_collection and not _VIEW_CHANGES.is_all_of(words))
        or _DATA.ends(words)
        or words == ("data",)
    ):
        return True
    is_plural = bool(words) and words[-1].endswith("s") and class_of(words[-1]) is not WordClass.EITHER
    if is_plural and words[0] == "all" and shape <= BodyShape.IDS:
        return True
    return (shape.asks and (_LOGGED_DATA.ends(words) or is_collection)) or (shape is BodyShape.CRITERION and is_plural)


def judge_name(name: str, shape: BodyShape) -> Verdict:
    """Returns the change that a name speaks of, or HARMLESS. `shape` is that of the data sent with it."""
    words = method_words(name)
    adds_to_list = _STORE_LISTS.ends(words) and shape is not BodyShape.PAGE
    # `/search-alerts` is a collection, to which a POST adds. `searchAlerts` is a method.
    is_collection = adds_to_list and "-" in name and words[0] in _QUERY_NOUNS
    if (may_name_a_read(words) and not is_collection) or (shape.asks and words[:1] and words[0] in _RUNNING):
        return HARMLESS
    is_store = _STORES.ends(words) or keeps_queries(words) or adds_to_list
    is_change = _changes(words) or _CONJUNCTIONS.occurs_in(words) or words[-1:] == ("mutation",)
    # With nothing to keep, `UserSettings` is asked for.
    return gravest(
        (judge_action_name(" ".join(words)), EDIT.verdict if is_change or (is_store and shape) else HARMLESS)
    )


def can_only_command(words: Words) -> bool:
    """Tells whether a path segment must be a command, like the `save` of `/save/search` but not `post` or `run`."""
    commands = list(commands_in(words, (*CONCEPTS, EDIT))) if len(words) == 1 else []
    is_verb = class_of("".join(words)) is WordClass.VERB
    return any(is_verb or (command.is_sure and command.concept in (SAVE, DELETE)) for command in commands)


def _without_prefix(words: Words) -> Words:
    return words[1:] if len(words) > 1 and words[0] in _PREFIXES else words


def _changes(words: Words) -> bool:
    """Tells whether the words name a change. In `list-add` the second word does, while in `searchRun` it is a noun."""
    for command in commands_in(words, (*CONCEPTS, EDIT)):
        phrase = command.hit.phrase
        is_noun = class_of(phrase) is WordClass.EITHER and phrase not in ("update", "insert", "set")
        if command.is_sure or command.leads or not is_noun:
            return True
    if _MORE_CHANGES.starts(words) or _MORE_CHANGES.ends(words):
        return True
    return any(class_of(word) is WordClass.VERB and word not in _READING_VERBS for word in (*words[:1], *words[-1:]))
