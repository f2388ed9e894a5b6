"""Tells a query (paging, sorting, filters, columns) from a record (the values of a form) by the fields of a body."""

import re
from enum import IntEnum
from typing import Any

from brow_use.policy.addresses import is_record_id
from brow_use.policy.lexicon import squeezed, words_of


class BodyShape(IntEnum):
    """What a body looks like. A body of several parts has the greatest of their shapes."""

    EMPTY = 0
    IDS = 1
    """It only says which records are meant."""
    VALUES = 2
    """Plain values, which may be filters as well as a record's."""
    RANGE = 3
    """A span of time, which a chart has and a booking too."""
    CRITERION = 4
    """One part of a query, such as a page number or a sort order, which may also be a setting to keep."""
    QUERY = 5
    PAGE = 6
    """A query that says where in the list its rows start. A stored view has all the other parts too."""
    RECORD = 7

    @property
    def asks(self) -> bool:
        """Tells whether the body has some part of a query, and nothing of a record."""
        return BodyShape.RANGE <= self <= BodyShape.PAGE


# Each matches the whole of a squeezed name. DataTables before 1.10 starts its names with the letter of their type.
_POSITION = re.compile(
    r"(current)?page(no|num|number|index)?|current|offset|skip(count)?|start(at|row|index)?|first(row|result)|draw|"
    r"limitstart|idisplaystart|secho"
)
_FACETS = {
    "size": re.compile(
        r"(row|page)?limit|(page|batch)?size|(\w+)?perpage|pagelength|take|top|first|last|rows|rowcount|length|endrow|"
        r"max(results?|resultcount|rows|items|records|datapoints)|idisplaylength"
    ),
    "cursor": re.compile(r"\w*cursor|(page|next|continuation)token|after|before|pagination|paging|pager|pageable"),
    "sort": re.compile(r"[is]?sort\w*|order(by|ing|dir|direction|field|column)\w*|sidx|sord|dir|direction|isasc"),
    "filter": re.compile(
        r"\w*filters?(model|by|expression|string|groups)?|where|criteria|conditions?|domain|q|quer(y|ies)|"
        r"s?search(term|text|value|query|string|phrase|params)?|keywords?|term|jql|expr|facets"
    ),
    "columns": re.compile(r"columns|fields|select|expand|projection|source|properties"),
    "grouping": re.compile(
        r"aggs|aggregat\w+|group(by|keys)?|dimensions|measures|\w*interval\w*|granularity|bucket\w*"
    ),
    "range": re.compile(r"\w*(start|end|from|to)(date|time|at|ts)?|since|until|(date|time)?range|period"),
}
_PLUMBING = re.compile(
    r"|\w*(csrf|xsrf|nonce|token)\w*|lang|language|locale|timezone|tz|timestamp|nd|ts|format|context|typename"
)
_CONTENT = frozenset(
    "title name label description body content comment note notes text message subject file amount password done "
    "completed read seen viewed enabled active position event events".split()
)
_RECORD_HOLDERS = frozenset("data values attributes record doc changes".split())
_ID_WORDS = frozenset("id ids keys uuid uid pk slug rev type".split())
# A query with one of these in it does more than ask: `saveAs`, `markAsRead`, `$set`.
_ORDER = re.compile(r"(save|mark|store|persist|remember)( \w+)*|set|update|insert|upsert|create|inc")
_OFF: tuple[object, ...] = (None, False, "", "0", "false", [], {})
_DIRECTION = re.compile(r"(?i)\b(asc|desc)(ending)?\b|_(asc|desc)\b")
_MOMENT = re.compile(r"\d{4}-\d\d|\d{9,}$|now\b")
_DEEPEST = 8


def shape_of(data: Any, depth: int = 0) -> BodyShape:
    if depth > _DEEPEST:
        return BodyShape.RECORD
    if isinstance(data, list):
        return max((shape_of(item, depth + 1) for item in data), default=BodyShape.EMPTY)
    if isinstance(data, dict):
        return _of_object(_nested(data), depth)
    return BodyShape.EMPTY if _is_empty(data) else BodyShape.IDS if is_record_id(str(data)) else BodyShape.VALUES


def holds_criteria(name: str) -> bool:
    """Tells whether a field of this name holds search criteria, so that its words are no commands."""
    return bool(_FACETS["filter"].fullmatch(squeezed(name.partition("[")[0])))


def _of_object(fields: dict[str, Any], depth: int) -> BodyShape:
    facets: set[str] = set()
    parts: list[BodyShape] = []
    has_own_id = has_content = is_spelt_out = False
    for name, value in fields.items():
        key, words = squeezed(name), words_of(name)
        is_nested = isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, dict) for v in value))
        if facet := "size" if key == "count" and "cursor" in fields else _facet(key, value):
            facets.add(facet)
            is_spelt_out = is_spelt_out or (is_nested and key in ("query", "queries"))
        elif _is_empty(value) or _PLUMBING.fullmatch(key):
            continue
        elif is_nested:
            inner = shape_of(value, depth + 1)
            parts.append(BodyShape.RECORD if inner is BodyShape.VALUES and key in _RECORD_HOLDERS else inner)
        elif key in _CONTENT:
            has_content = True
        elif words[-1] in _ID_WORDS:
            has_own_id = has_own_id or (len(words) == 1 and key != "type")
            parts.append(BodyShape.IDS)
        else:
            parts.append(BodyShape.VALUES)
    rest = BodyShape.RECORD if has_content else max(parts, default=BodyShape.EMPTY)
    if any(_ORDER.fullmatch(" ".join(words_of(name))) and value not in _OFF for name, value in fields.items()):
        return BodyShape.RECORD
    if "position" in facets and len(facets) > 1:
        return BodyShape.PAGE
    picks_columns = facets == {"columns"} and "ids" in fields  # One view's columns would come with one `id`.
    if has_own_id and (BodyShape.VALUES in parts or (facets and not picks_columns)):
        return BodyShape.RECORD
    if len(facets) > 1 or is_spelt_out:
        return BodyShape.QUERY if is_spelt_out and not has_content else max(rest, BodyShape.QUERY)
    if facets == {"range"}:
        return max(rest, BodyShape.RANGE)
    return (
        max(rest, BodyShape.CRITERION) if facets == {"position"} or (facets and BodyShape.VALUES not in parts) else rest
    )


def _facet(key: str, value: Any) -> str:
    """Returns which part of a query the field is. Its value must suit that, as an analytics event has a `page` too."""
    is_number = str(value).lstrip("-").isdigit()
    if _POSITION.fullmatch(key) and (is_number or (key == "page" and isinstance(value, dict))):
        return "range" if _MOMENT.match(str(value)) else "position"
    if key == "from" and is_number and not _MOMENT.match(str(value)):
        return "position"
    if key == "order":
        return "sort" if _DIRECTION.search(str(value)) or _is_empty(value) else ""
    facet = next((name for name, pattern in _FACETS.items() if pattern.fullmatch(key)), "")
    if facet == "range":
        return facet if _is_empty(value) or _MOMENT.search(str(value)) or key.endswith(("range", "period")) else ""
    if facet == "size":
        return facet if is_number or _is_empty(value) else ""
    if facet == "columns":  # `fields` with values in them are a record.
        return facet if not isinstance(value, dict) or all(name.isdigit() for name in value) else ""
    return "" if facet == "sort" and key in ("sort", "sortorder") and is_number else facet


def _nested(fields: dict[str, Any]) -> dict[str, Any]:
    """Nests a form's fields such as `order[0][dir]=asc` one level down, as JSON would have them."""
    nested: dict[str, Any] = {}
    for name, value in fields.items():
        head, bracket, rest = name.partition("[")
        inner = rest.replace("]", "", 1)
        if bracket and head and inner and isinstance(nested.get(head, {}), dict):
            nested[head] = {**nested.get(head, {}), inner.partition("[")[0] if head == "columns" else inner: value}
        else:
            nested[name] = value
    return nested


def _is_empty(value: Any) -> bool:
    return value is None or value in ("", [], {})
