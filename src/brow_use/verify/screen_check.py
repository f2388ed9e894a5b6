"""Checks the locators of one screen."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import Error

from brow_use.browser.launch import first_line
from brow_use.drive.watching import is_loading
from brow_use.generate.code.chain import Chain
from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.model.appmap import Screen
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, UnreachableError, UsageError
from brow_use.verify import repair
from brow_use.verify.checks import SKIP_MARK, LocatorCheck, UnknownError, resolved
from brow_use.verify.visitor import GoneError, Visitor, first_sentence

_LATE_SECONDS = 2
_LOADING_SECONDS = 15

_Menu = tuple[tuple[str, ...], bool]
"""The controls to use first, and whether the last is only pointed at."""


class ScreenCheck:
    def __init__(self, visitor: Visitor, plan: PageObjectPlan, records: Records, screen: Screen) -> None:
        self._visitor, self._records, self._screen = visitor, records, screen
        self._recorded = plan.parts[screen.id]

    async def run(self, checks: list[LocatorCheck]) -> None:
        menus: dict[_Menu, list[LocatorCheck]] = {((), False): []}
        for check in checks:
            control = part.control if (part := self._here(check)) else None
            menus.setdefault((tuple(control.via), control.via_hover) if control else ((), False), []).append(check)
        for menu, group in menus.items():
            try:
                if not self._visitor.is_on(self._screen):
                    await self._visitor.open(self._screen)
                await self._visitor.open_menu(self._screen, menu[0], hover=menu[1])
                await self._check_all(group)
            except UnreachableError:
                raise
            except (ActionError, NotFoundError, RefusedError, UsageError) as error:
                self._not_reached(group if menu[0] else checks, error, is_menu=bool(menu[0]))
                if not menu[0]:
                    return

    def _here(self, check: LocatorCheck) -> Part | None:
        """Returns the check's part as this screen has it. A component's part differs between screens."""
        return next((part for part in self._recorded if check.part and part.key == check.part.key), check.part)

    def _not_reached(self, checks: list[LocatorCheck], error: Exception, *, is_menu: bool) -> None:
        cause = first_sentence(error)
        # What the guards forbid is no fault of the app's; a page or a button that is gone is one.
        is_fault = isinstance(error, GoneError) or (isinstance(error, NotFoundError) and not is_menu)
        for check in checks:
            check.screen_id = self._screen.id
            check.settle(
                "failed" if is_fault else "unchecked", f"its {'menu' if is_menu else 'screen'} did not open: {cause}"
            )

    async def _check_all(self, checks: list[LocatorCheck]) -> None:
        began, waiting = time.monotonic(), checks
        while True:  # What a script adds late is given a moment, and longer while the page is loading.
            wrong = await self._miscounted(waiting)
            waiting = [check for check, _ in wrong]
            if all(count or not check.found.is_first for check, count in wrong):
                break
            waited = time.monotonic() - began
            if waited >= _LOADING_SECONDS or (waited >= _LATE_SECONDS and not await self._is_loading()):
                break
            await asyncio.sleep(0.25)
        if wrong:
            live = repair.live_parts(self._screen, await self._visitor.read(), self._records)
            wrong = await self._miscounted(waiting)  # An element may have come while the page was read.
            keys = {part.key for part in live}
            lost = [part for check, _ in wrong if (part := check.part) and part.key not in keys and part.is_control]
            for check, count in wrong:
                await self._judge(check, count, live, [part for part in lost if part is not check.part])

    async def _miscounted(self, checks: list[LocatorCheck]) -> list[tuple[LocatorCheck, int]]:
        counts = await asyncio.gather(*(self._count_of(check) for check in checks))
        return [(check, count) for check, count in zip(checks, counts, strict=True) if count is not None and count != 1]

    async def _is_loading(self) -> bool:
        return await is_loading(await self._visitor.actor(), _LOADING_SECONDS)

    async def _count_of(self, check: LocatorCheck) -> int | None:
        """Counts what the locator finds. Returns None if it cannot be run, which settles the check."""
        try:
            count = await self._count(check.chain(self._sample(check)))
        except UnknownError as error:
            check.settle("unchecked", str(error))
            return None
        except Error as error:
            check.matches, check.screen_id = 0, self._screen.id
            check.settle("failed", f"is not valid: {first_line(error)}")
            return None
        if count == 1 or (count and check.found.is_plural):
            check.settle("passed")
        return count

    async def _judge(self, check: LocatorCheck, count: int, live: list[Part], lost: list[Part]) -> None:
        part, heir = check.part, repair.successor(check, live, self._recorded, lost)
        is_same = part is not None and heir is not None and heir.key == part.key
        if is_same and heir and heir.sample and not count and await self._count(check.chain(heir.sample)) == 1:
            return check.settle("passed")  # The recorded row is gone, and another does as well.
        if check.found.is_plural:
            return check.settle("unchecked", "it is counted or listed, and finds none now")
        if not check.found.is_first:
            return check.settle("unchecked", "it is used after other steps of its method")
        if check.member.params and not count and heir is None and self._lacks_data(part, live):
            return check.settle("unchecked", "the screen shows no such data now")
        if (here := self._here(check)) and here.control.volatile and not count and heir is None:
            return check.settle("unchecked", "only some records have it")
        if not count and heir is None and self._visitor.app.addresses.is_replaced(self._screen.entry_url):
            return check.settle("unchecked", "the recorded record is gone, and the one in its place lacks it")
        if part and part.control.via and not any(other.key not in self._shown_keys() for other in live):
            return check.settle("unchecked", "its menu did not open")
        if check.status == "failed":
            return None
        check.matches, check.screen_id = count, self._screen.id
        given = f" for {self._sample(check)!r}" if check.member.params else ""
        meant = f" (if that is meant, add the comment `{SKIP_MARK}`)" * (count > 1 and part is None)
        found = f"{count} elements" if count else "nothing"
        check.settle("failed", f"finds {found}{given} on {self._screen.name}{meant}")
        if heir and (chain := repair.for_class(check, heir, live)) != check.found.chain:
            with suppress(UnknownError):
                given_now = dict.fromkeys(check.member.params[:1], heir.sample or "")
                if await self._count(resolved(chain, check.source_class, given_now)) == 1:
                    check.replacement = repair.spelt(check, chain)
        return None

    def _sample(self, check: LocatorCheck) -> str | None:
        """Returns the argument to check with. A component's locator takes this screen's data."""
        part = self._here(check)
        return part.sample if part and part.sample else check.sample

    def _shown_keys(self) -> set[str]:
        return {part.key for part in self._recorded if not part.control.via}

    @staticmethod
    def _lacks_data(part: Part | None, live: list[Part]) -> bool:
        row = part.control.row if part else None
        if part is None or part.kind == "family" or row is None:
            return True
        return not any(other.control.row and other.control.row.group == row.group for other in live)

    async def _count(self, chain: Chain) -> int:
        return await (await self._visitor.locator(chain)).count()
