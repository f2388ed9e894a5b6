"""Decides whether a cookie is a credential. In a header or in `document.cookie`, every cookie is masked."""

import re
from enum import Enum, auto
from urllib.parse import unquote

from brow_use.policy.credentials import is_secret_name, is_session_name, is_uuid, looks_random
from brow_use.policy.disguises import anchor_of
from brow_use.policy.lexicon import words_of

_SIGNS_IN = re.compile(r"sess|^sid$|auth(?!or)|token|jwt|remember|login|logged|identity|secret")
# These say where the user is, or was last.
_POINTS = frozenset("last current selected active recent open opened return redirect next".split())
_DESCRIBES = _POINTS | frozenset(
    """id uuid guid slug user username name mail email lang locale theme zone org team tenant account project workspace
    version""".split()
)


class CookieKind(Enum):
    CREDENTIAL = auto()
    """Its value is masked wherever it stands."""
    HIDDEN = auto()
    """It is taken for a credential, unless a page links to a path of which its value is one segment."""
    UNKNOWN = auto()
    """Its value is a record's id if a page shows it, and is taken for a credential otherwise."""
    SETTING = auto()


def judge_cookie(name: str, value: str, *, http_only: bool = False) -> CookieKind:
    words = words_of(name)
    describes = not _DESCRIBES.isdisjoint(words) and not is_session_name(name)
    is_generated = looks_random(value)
    is_secret = is_secret_name(name) or is_session_name(name)
    if is_secret or (any(map(_SIGNS_IN.search, words)) and _POINTS.isdisjoint(words)):
        is_opaque = len(value) >= 8 and not re.search(r"\s|://|^/|@", value)
        return CookieKind.CREDENTIAL if is_generated or (is_opaque and not describes) else CookieKind.SETTING
    if not is_generated:
        return CookieKind.SETTING
    # An app that hides a cookie from its own scripts does not mean its value to be seen.
    return CookieKind.HIDDEN if http_only and not describes and not is_uuid(value) else CookieKind.UNKNOWN


def is_record_id(kind: CookieKind, value: str, shown: str) -> bool:
    """Tells whether what a page showed, as the JSON of a reading or a step, proves a cookie's value to be data."""
    if kind is CookieKind.HIDDEN:
        return f"/{value}" in shown and bool(re.search(rf'/{re.escape(value)}[/?#"]', shown))
    return kind is not CookieKind.CREDENTIAL and anchor_of(value) in shown


def plain_value(value: str) -> str:
    """Undoes the quoting and the percent-encoding with which a value travels in a cookie."""
    return unquote(value.strip('"'))
