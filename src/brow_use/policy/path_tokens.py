"""Finds the tokens that a link carries as a segment of its path, as in `/reset-password/TOKEN`."""

import re
from collections.abc import Callable

from brow_use.policy.credentials import is_key_like, is_uuid
from brow_use.policy.lexicon import squeezed

_SLASH = r"(?:\\{0,7}+/|%(?:25)?2f)"
# Between the purpose and the token there may stand a user's number, as in Django's `/reset/MQ/TOKEN`.
_BETWEEN = (
    rf"(?:(?:\d{{1,20}}|[a-z\d]{{2,3}}|[tb][a-z]?\d[a-z\d]{{6,10}}|accept|email|password|incoming){_SLASH}){{0,2}}"
)
_STEMS = "reset recover password invit verif confirm activat magic login signin sign-in unsubscribe hook token".split()
# Each pattern starts with plain text, which is quick.
_CANDIDATES = [
    re.compile(rf"{start}{_SLASH}{_BETWEEN}((?:[\w.~=:-]|%3[ad]){{16,2000}}+)".encode())
    for start in (*(rf"{stem}[\w-]{{0,24}}+" for stem in _STEMS), rf"hooks\.slack\.com{_SLASH}services")
]
_PURPOSE = re.compile(
    r"(accept|user|team|account|email|password|forgot|set|new|auto|incoming|auth)?"
    r"(reset|recover|recovery|password|invite|invitation|verify|verification|confirm|confirmation|activate|activation|"
    r"magic|magiclink|login|signin|unsubscribe|webhook|hook|token|hooksslackcom)"
    r"(password|email|account|link|login|token|accept|confirm)?(?P<plural>s)?"
)
# An order is confirmed and an invoice is verified by its id.
_BUSINESS = re.compile(r"(order|checkout|payment|booking|invoice|reservation|product|document|transaction)s?")
# An ObjectId, a ULID, a CUID, an id with its type before it, or an address on a blockchain.
_RECORD_ID = re.compile(r"[\da-f]{24}|[0-7][\dA-Z]{25}|c[a-z\d]{24}|[a-z]{2,8}_[A-Za-z\d]+|.{,19}")
_FILE = re.compile(r"\.[a-z][a-z\d]{1,4}$")


def in_paths(text: str, hide: Callable[[str, str], str]) -> str:
    """Hands `hide` each token in the paths that `text` holds, and writes what it returns in the token's place."""
    if "/" not in text and "%2" not in text:
        return text
    # One byte stands for each character, so that positions hold in the text too.
    lowered = text.encode("ascii", "replace").lower()
    spans = set()
    for found in (found for pattern in _CANDIDATES for found in pattern.finditer(lowered)):
        value = text[found.start(1) : found.end(1)].rstrip(".:")
        before = text[max(found.start() - 60, 0) : found.start(1)]
        if _is_token(value, before, found.start(1) - found.start()):
            spans.add((found.start(1), found.start(1) + len(value)))
    parts, position = [], 0
    for start, end in sorted(spans):
        parts += [text[position:start], hide("token", text[start:end])]
        position = end
    return "".join([*parts, text[position:]])


def _is_token(value: str, before: str, stem_from_end: int) -> bool:
    """Tells whether a path segment is a token, from its look and from the purpose that the path names before it.

    `before` is the text up to the value, in which the purpose's stem begins `stem_from_end` from the end.
    """
    *outer, start = re.split(_SLASH, before[:-stem_from_end], flags=re.IGNORECASE)
    rest = re.split(_SLASH, before[-stem_from_end:], flags=re.IGNORECASE)[0]
    purpose = _PURPOSE.fullmatch(squeezed(start + rest)) if outer else None
    if purpose is None or not is_key_like(value) or _FILE.search(value) or _BUSINESS.fullmatch(outer[-1].lower()):
        return False
    # `/webhooks/ID` is as often the page on which one of them is edited.
    return not (purpose["plural"] and (is_uuid(value) or _RECORD_ID.fullmatch(value)))
