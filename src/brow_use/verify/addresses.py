"""Translates a recorded URL to the app's present origin, and to the ids that fresh data has."""

import re
from urllib.parse import unquote, urlsplit

from brow_use.generate.inventory.address import looks_generated
from brow_use.identity.urls import is_id
from brow_use.model.address import local_part, origin_of, web_url
from brow_use.model.control import Control

_PIECES = re.compile(r"([/?&=#]|%22)")


class UrlTranslator:
    def __init__(self, recorded: str, base_url: str) -> None:
        self._old, self.base_url = recorded, web_url(base_url)
        old, new = urlsplit(recorded).path, urlsplit(self.base_url).path.rstrip("/")
        # The app may now be served below a path that it did not have.
        self._prefix = new if not old.startswith(new) and old.count("/") == 1 else ""
        self._ids: dict[str, str] = {}
        self._others: dict[str, str | None] = {}
        """For each URL whose record is gone, that of another record, if one was found."""

    def now(self, url: str) -> str:
        if origin_of(url) != origin_of(self._old):
            return url
        if other := self._others.get(url):
            return other
        local = "".join(self._ids.get(piece, piece) for piece in _PIECES.split(local_part(url)))
        return origin_of(self.base_url) + self._prefix + local

    def begin_search(self, url: str) -> bool:
        """Notes that another record is looked for in the place of this one. Returns False if none was found before."""
        is_first = url not in self._others
        self._others.setdefault(url, None)
        return is_first

    def replace(self, url: str, other: str) -> None:
        self._others[url] = other

    def is_replaced(self, url: str) -> bool:
        return self._others.get(url) is not None

    def learn(self, recorded: list[Control], live: list[Control]) -> None:
        """Learns what each generated id has become, from links that kept their name and changed their URL."""
        links = {(c.id, c.name): c.url for c in reversed(live) if c.url}
        firsts = {c.id: c.url for c in reversed(live) if c.url}
        lone, were_lone = _lone_by_shape(live), _lone_by_shape(recorded)
        for control in recorded:
            url = links.get((control.id, control.name)) or firsts.get(control.id)
            if url is None and (shape := _shape(control.url)) in were_lone:  # It may be named after that id.
                url = lone.get(shape)
            old, new = _PIECES.split(local_part(control.url)), _PIECES.split(local_part(url or ""))
            for before, after in zip(old, new, strict=False) if control.url and len(old) == len(new) else ():
                if before != after and looks_generated(unquote(before)) and is_id(after):
                    self._ids.setdefault(before, after)


def _shape(url: str) -> tuple[str, ...]:
    return tuple("*" if looks_generated(unquote(piece)) else piece for piece in _PIECES.split(local_part(url)))


def _lone_by_shape(controls: list[Control]) -> dict[tuple[str, ...], str]:
    """Returns the URLs that are the only ones of their shape."""
    alike: dict[tuple[str, ...], set[str]] = {}
    for url in filter(None, (control.url for control in controls)):
        alike.setdefault(_shape(url), set()).add(url)
    return {shape: min(urls) for shape, urls in alike.items() if len(urls) == 1}
