"""Finds a resource's list on its live page."""

from collections.abc import Sequence

from brow_use.drive.actor import TabActor
from brow_use.model.appmap import Screen
from brow_use.model.errors import NotFoundError
from brow_use.model.resource import Resource
from brow_use.results.live_list import LiveList
from brow_use.results.readings import RawRow
from brow_use.results.shaping import shape
from brow_use.results.table import Table, all_cited
from brow_use.text.labels import folded
from brow_use.text.numbers import escaped


async def list_of(actor: TabActor, resource: Resource, screen: Screen) -> tuple[LiveList, list[str]]:
    """Returns the page's main list or, if that has other columns than the resource, the table that has them."""
    for target in (None, *map(_header, resource.columns[:3])):
        if found := await _table_at(actor, resource, screen, target):
            # A dashboard's tables share most of their columns.
            lacking = next((name for name in resource.columns if not Table(found[1]).has(name)), None)
            if lacking is None or all(map(Table(resource.columns).has, found[1])):
                return found
            # The page holds only the list that was found last.
            for again in (_header(lacking), target):
                if found := await _table_at(actor, resource, screen, again):
                    return found
    expected = f" with the columns {all_cited(resource.columns)}" if resource.columns else ""
    raise NotFoundError(
        f"{actor.masker.url(actor.tab.page.url)} shows no list{expected}. Either there are no such records, or the app "
        "has changed: look there, and explore it again."
    )


def _header(name: str) -> str:
    """A header's name may have a sort icon or button, and capitals by its style."""
    return rf"role=columnheader[name=/^\W*{escaped(name)}/i] >> nth=0"


async def _table_at(
    actor: TabActor, resource: Resource, screen: Screen, target: str | None
) -> tuple[LiveList, list[str]] | None:
    """Returns the list with its columns, if half of those are the resource's."""
    try:
        live = await LiveList.find(actor, await actor.find(target) if target else None)
    except NotFoundError:
        return None
    first = await live.read(only_new=False)
    if not first.columns and _is_menu(first.rows, screen):
        return None
    shaped = shape(first.columns, first.rows)
    columns = [name for name in shaped.data_columns if name not in shaped.link_columns]
    known = sum(Table(columns).has(name) for name in resource.columns)
    is_it = 2 * known >= min(len(resource.columns), len(columns) or len(resource.columns))
    return (live, columns if first.columns else []) if is_it else None


def _is_menu(cards: Sequence[RawRow], screen: Screen) -> bool:
    """Where a list is empty, the menu beside it may be all that looks like one."""
    entries = {folded(c.name) for c in screen.controls if c.name and not c.row and (c.shared or c.in_menu)}
    texts = [folded(part.text) for card in cards for part in card.parts if part.text]
    return 2 * sum(text in entries for text in texts) > len(texts)
