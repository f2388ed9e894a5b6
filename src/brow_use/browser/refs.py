"""Hands out refs, the short handles on elements such as `@e12`. None is given out twice."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from playwright.async_api import Frame

from brow_use.model.tree import Node

REF = re.compile(r"@?e(\d+)")
_KEPT = 100_000


@dataclass(frozen=True, slots=True)
class RefTarget:
    frame: Frame
    document: str
    local_id: int
    role: str
    name: str


class Refs:
    """The refs of one tab. Tabs share `numbers`, so that a ref never means two things."""

    def __init__(self, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or itertools.count(1)
        self._by_element: dict[tuple[str, int], str] = {}
        self._held: dict[str, RefTarget] = {}
        self._documents: set[str] = set()

    def give(self, frame: Frame, document: str, node: Node) -> None:
        ref = self._by_element.get((document, node.local_id))
        if ref is None:
            ref = self._by_element[document, node.local_id] = f"@e{next(self._numbers)}"
            self._held[ref] = RefTarget(frame, document, node.local_id, node.role, node.name)
            self._documents.add(document)
        node.ref = ref

    def of(self, document: str, local_id: int) -> str:
        """Returns the ref that an element was given, or an empty string."""
        return self._by_element.get((document, local_id), "")

    def get(self, ref: str) -> RefTarget | None:
        return self._held.get(ref)

    def keep_only(self, documents: set[str]) -> None:
        """Forgets the elements of pages that were left, and the oldest of a page that never stops making more."""
        if len(self._held) > _KEPT:
            kept = dict(itertools.islice(self._held.items(), _KEPT // 2, None))
        elif self._documents - documents:
            kept = {
                ref: held
                for ref, held in self._held.items()
                if held.document in documents or (held.frame.parent_frame and not held.frame.is_detached())
            }
        else:
            return
        self._held = kept
        self._by_element = {(held.document, held.local_id): ref for ref, held in kept.items()}
        self._documents = set(documents)
