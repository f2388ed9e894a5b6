"""Turns what followed a recorded action into an expectation that also holds for other values, ids and dates."""

import re
from collections.abc import Iterable

from brow_use.drive.action_log import LoggedAction
from brow_use.playbook.expectation import Expectation, Observation, path_of
from brow_use.text.dates import without_dates

_MOST = 3
_QUOTED = re.compile(r"""(?<=["“„«「])[^"“”„«»「」]+(?=["”“»」](?!\w))|(?<=\s['‘])[^'‘’]+(?=['’](?!\w))""")
# The noun after a count may be a singular or a plural, as in "3 rows were saved".
_COUNTED = re.compile(r"(?<![\w#-])\d+ ([^\W\d]+?)(?:ies|y|e?s|en|e)?\b( w(?:as|ere)\b)?")
# A word with a digit in it, or with capitals inside it as a random id has.
_ID = re.compile(r"(?a)[\w.,:/-]*\d(?:[\w.,:/-]*\w)?(?: ?(?i:[ap]\.?m)\b\.?)?|\b(?:[A-Z]*[a-z]+[A-Z]){2}\w*")


def expectation_of(entry: LoggedAction, values: Iterable[str]) -> Expectation | None:
    """`values` are those that may differ on replay. Returns None where nothing worth checking followed."""
    if entry.effects is None:
        return None
    seen, before, after = Observation(entry.effects), entry.effects.before, entry.effects.after
    known = sorted(filter(None, values), key=len, reverse=True)
    news, failed = seen.new_messages(), list(seen.failed_requests())
    # A field that holds the value already sends nothing, and nor does a sign-in in a browser that is signed in.
    may_skip = entry.is_entry or entry.action.kind == "sign_in"
    writes = [] if may_skip or not entry.effects.may_write else [r for r in seen.writes() if r.is_accepted]
    was_rejected = any(message.kind == "error" for message in news) and not any(m.kind == "success" for m in news)
    # An app that talks over a WebSocket sends no request, and confirms all the same.
    is_confirming = writes or not (may_skip or seen.has_left)
    said = [message for message in news if is_confirming and message.kind == "success"]
    said = said or [message for message in news if writes and not was_rejected]
    has_moved = path_of(after.url) != path_of(before.url) or entry.action.kind in ("navigate", "sign_in")
    then = Expectation(
        url=_path(after.url, known) if after.url.startswith("http") and (has_moved or writes) else "",
        heading=pattern_of(after.heading, known) if writes and after.heading != before.heading else "",
        sent=_few(f"{request.method} {_path(request.url, known)} {request.status}" for request in writes),
        said=_few(pattern_of(message.text, known) for message in said)[:1],
        download=entry.effects.has_download,
        ignore=[
            *_few(f"{request.method} {_path(request.url, known)}" for request in failed),
            *_few((pattern_of(m.text, known) for m in news if m.kind in ("error", "alert") and m not in said[:1]), 20),
        ],
    )
    return None if then == Expectation() else then


def _few(texts: Iterable[str], most: int = _MOST) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text.strip("*# ")][:most]


def pattern_of(text: str, values: Iterable[str] = ()) -> str:
    """Returns the text with wildcards for the values, and for what will be different next time."""
    for value in values:
        text = re.sub(rf"(?ai)(?<!\w){re.escape(value)}(?!\w)", "*", text)
    text = without_dates(_QUOTED.sub("*", text), "*")
    text = _ID.sub("#", _COUNTED.sub(lambda found: f"# {found[1]}#{' w#' if found[2] else ''}", text))
    return re.sub(r"\*(?:\W*\*)+", "*", text)


def _path(url: str, values: list[str]) -> str:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]+", "", text.casefold())

    data = {letters(value) for value in values} - {""}
    return "/".join("*" if _ID.search(part) or letters(part) in data else part for part in path_of(url).split("/"))
