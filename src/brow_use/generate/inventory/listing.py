"""Finds the page from whose links a test can take a record's id, so that it needs no recorded one."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

from brow_use.generate.code.chain import NAME
from brow_use.generate.inventory.address import Address, looks_generated
from brow_use.generate.inventory.records import Records
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control

_PLACE = "{}"


@dataclass(frozen=True)
class Listing:
    screen: Screen
    template: str
    """The URL of a link to a record, with `{}` for each parameter."""


def listings(app_map: AppMap, addresses: dict[str, Address], records: Records) -> dict[str, Listing]:
    """Returns a listing for each screen whose URL has an id, if some page links to that screen's records."""
    screens = sorted(
        (screen for screen in app_map.screens if screen.id in addresses),
        key=lambda screen: (len(addresses[screen.id].samples), screen.step_id),
    )
    sources: dict[str, set[str]] = {}
    for edge in app_map.edges:
        sources.setdefault(edge.target, set()).add(edge.source)
    templates = {key: _template(address) for key, address in addresses.items()}
    found: dict[str, Listing] = {}
    # Only pages that are known to open are taken, so no two screens are each opened from the other.
    openable: list[Screen] = []
    for screen in screens:
        address = addresses[screen.id]
        if template := templates[screen.id]:
            pages = {other.id for other in screens if not other.route and templates[other.id] == template}
            linking = set().union(*(sources.get(page, ()) for page in pages))
            offers = [(s, link) for s in openable if s.id in linking and (link := _first(s, template, pages, records))]
            if offers:
                # A list is best, and among lists the one that begins with the record that the run looked at.
                best, _ = min(offers, key=lambda o: (len(addresses[o[0].id].samples), o[1].url != screen.entry_url))
                found[screen.id] = Listing(best, template)
        if (address.is_lasting or screen.id in found) and not (screen.route or screen.is_login):
            openable.append(screen)
    return found


def _template(address: Address) -> str:
    """Returns the address with `{}` for each parameter, or nothing unless one is an id and each is one segment."""
    has_id = any(re.fullmatch(r"[a-z]*\d+", sample) or looks_generated(sample) for sample in address.samples.values())
    if not has_id or NAME in address.samples or any(param.encode == "path" for param in address.samples):
        return ""
    return "".join(part if isinstance(part, str) else _PLACE for part in address.text.parts)


def _first(source: Screen, template: str, pages: set[str], records: Records) -> Control | None:
    """Returns the first link that fits the template, if it and all others that do lead to one of the pages."""
    shown = (c for c in source.controls if c.url and not (c.scripted or c.frame or c.via or c.volatile))
    links = [link for link in shown if _fits(link.url, template)]
    targets = [{target.id for target in records.targets(source, link)} for link in links]
    return links[0] if links and targets[0] and all(some <= pages for some in targets) else None


def _fits(url: str, template: str) -> bool:
    """Matches as the smoke test does: the whole path, and at least the template's query."""
    (path, _, query), (own_path, _, own_query) = template.partition("?"), local_part(url).partition("?")
    if not re.fullmatch("[^/#]+".join(map(re.escape, path.rstrip("/").split(_PLACE))), own_path.rstrip("/")):
        return False
    given = dict(parse_qsl(own_query))
    return all(key in given and value in (_PLACE, given[key]) for key, value in parse_qsl(query))
