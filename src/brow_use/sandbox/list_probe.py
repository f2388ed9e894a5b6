"""Tries a list's search, filters, sorting and paging, so that only what was seen to hold becomes a test."""

import re
from collections.abc import Iterable

from brow_use.aria.rows import pieces
from brow_use.drive.actions import Select
from brow_use.explore.worker import without_refs
from brow_use.extract.visible import visible_label
from brow_use.generate.tests.list_checks import NO_SUCH_TEXT, checks_to_try, list_checks, orders_of
from brow_use.generate.tests.tables import columns_of
from brow_use.model.appmap import Edge, Screen
from brow_use.model.control import Control
from brow_use.model.errors import NotFoundError, UnreachableError
from brow_use.model.resource import Resource
from brow_use.model.trial import ListCheck
from brow_use.sandbox.form import FAILURES, TrialError
from brow_use.sandbox.tab import SandboxTab


async def probe_list(tab: SandboxTab, resource: Resource, edges: Iterable[Edge]) -> list[ListCheck]:
    screen, done = tab.screens[resource.screens.list or ""], []
    with tab.unrecorded():
        await tab.show(screen)
        likely = list_checks(resource, screen, columns_of(tab.page.tree))
        for index, check in enumerate([*likely, *checks_to_try(resource, screen, tab.page.tree, edges)]):
            try:
                if index:
                    await tab.show(screen)
                await _PROBES[check.kind](tab, screen, check)
                check.is_proven = True
            except UnreachableError:
                raise
            except FAILURES as error:
                check.problem = without_refs(str(error)).rstrip(".")
            if check.is_proven or index < len(likely):
                done.append(check)
    return done


async def _search(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    wanted = _texts(tab, check)[-1]
    await tab.search(await _shown(tab, screen, check.control), NO_SUCH_TEXT)
    if _texts(tab, check):
        raise TrialError("a search for a word that no record has still showed rows")
    await tab.search(await _shown(tab, screen, check.control), wanted)
    if wanted not in _texts(tab, check):
        raise TrialError(f"a search for a row's {check.column} did not find it")


async def _filter(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    control = await _shown(tab, screen, check.control)
    if control.role == "link":
        await tab.click(control)
    else:
        await tab.act(Select(control.ref, [check.value]))
    if check.button:
        await tab.click(await _shown(tab, screen, check.button))
    shown = set(columns_of(tab.page.tree, icons=True).get(check.column, []))
    if len(shown) == 1 and not any(_texts(tab, check)):
        [check.shown] = shown
    elif shown != {check.value}:
        raise TrialError(f"not all rows then had {check.value} under {check.column}")


async def _sort(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    pages = []
    for _ in range(2):
        await tab.click(await _shown(tab, screen, check.control))
        pages.append(_texts(tab, check))
    check.orders = orders_of(*pages)
    if not check.orders:
        raise TrialError(f"the rows were then not in the order of the texts under {check.column}")


async def _paging(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    first = _texts(tab, check)
    await tab.click(await _shown(tab, screen, check.control))
    second = _texts(tab, check)
    if not second or set(first) & set(second):
        raise TrialError("the second page was empty, or had rows of the first")


async def _total(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    said = re.search(check.value, " ".join(pieces(tab.page.tree)))
    count = len(_texts(tab, check))
    for number in range(2, check.pages + 1):
        wanted = (check.control.role, str(number))
        links = [c for c in tab.page.controls if (c.role, c.name) == wanted]
        if len(links) != 1:
            raise TrialError(f"no one control led to page {number}")
        await tab.click(links[0])
        count += len(_texts(tab, check))
    if said is None or int(said[1]) != count:
        raise TrialError("its pages did not have as many rows as it said")


async def _edit(tab: SandboxTab, screen: Screen, check: ListCheck) -> None:
    wanted = _texts(tab, check)[-1]
    editors = [c for c in tab.page.controls if c.id == check.control.id and c.row]
    if not editors:
        raise NotFoundError(f"{check.control} was not on the page")
    await tab.click(editors[-1])
    fields = (c for c in tab.controls if c.role == "textbox" and tab.node_of(c).value == wanted)
    check.field = next(fields, None)
    if check.field is None:
        raise TrialError(f"no field of the form had the row's {check.column}")


async def _shown(tab: SandboxTab, screen: Screen, control: Control) -> Control:
    """Returns the control on the live page, after opening the menu that holds it."""
    if control.via and tab.same_as(control) is None:
        await tab.follow(screen, control.via[-1])
    twins = (
        c
        for c in tab.page.controls
        if (c.role, visible_label(c)) == (control.role, visible_label(control)) and not c.row
    )
    if (found := tab.same_as(control) or next(twins, None)) is None:
        raise NotFoundError(f"{control} was not on the page")
    return found


def _texts(tab: SandboxTab, check: ListCheck) -> list[str]:
    return columns_of(tab.page.tree).get(check.column, [])


_PROBES = {"search": _search, "filter": _filter, "sort": _sort, "paging": _paging, "total": _total, "edit": _edit}
