"""A page's identity in a form that a caller can keep, and compare later."""

import hashlib

from pydantic import Field

from brow_use.identity.comparison import ShapeMatch, compare_shapes
from brow_use.identity.patterns import Patterns
from brow_use.identity.picture import distance, phash
from brow_use.identity.shape import PageShape, shape_of
from brow_use.identity.urls import parse_url
from brow_use.model.record import Record
from brow_use.model.tree import Node

_FEATURES_KEPT = 40


class Fingerprint(Record):
    url: str
    url_pattern: str
    aria_hash: str
    phash: str = Field(pattern=r"^[0-9a-f]{16}$")
    shape: PageShape
    """The page's shape. Its texts are hashed, since they are only compared."""


def fingerprint_of(url: str, tree: Node, aria_hash: str, picture: bytes) -> Fingerprint:
    shape = shape_of(url, tree)
    hashed = PageShape(
        heading=_short(shape.heading),
        dialog=shape.dialog,
        tabs=tuple(map(_short, shape.tabs)),
        features=frozenset(sorted(map(_short, shape.features))[:_FEATURES_KEPT]),
    )
    return Fingerprint(
        url=url, url_pattern=Patterns().text(url), aria_hash=aria_hash, phash=phash(picture), shape=hashed
    )


def compare(one: Fingerprint, other: Fingerprint, threshold: int) -> str:
    apart = distance(one.phash, other.phash)
    if one.aria_hash == other.aria_hash:
        answer = "Same page: both read exactly alike"
    elif one.url_pattern != other.url_pattern:
        answer = "Different screens: their URL patterns differ"
    else:
        answer = {
            ShapeMatch.SAME: "Same screen, with other data",
            ShapeMatch.OTHER: "Different screens: their shapes differ",
            ShapeMatch.TIE: "Same screen, by their screenshots"
            if apart <= threshold
            else "Different screens, by their screenshots",
        }[compare_shapes(parse_url(one.url), one.shape, parse_url(other.url), other.shape)]
    return f"{answer}. Screenshot distance: {apart} of 64."


def _short(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:4] if text else ""
