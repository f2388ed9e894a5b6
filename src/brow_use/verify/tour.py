"""Takes one or more tabs through the screens, and runs each screen's checks."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence

from brow_use.generate.inventory.login import is_login
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.model.appmap import Screen
from brow_use.verify.checks import Check, LocatorCheck
from brow_use.verify.method_check import Landings, MethodRunner
from brow_use.verify.methods import MethodCheck
from brow_use.verify.screen_check import ScreenCheck
from brow_use.verify.visitor import LiveApp, Visitor


class Tour:
    def __init__(
        self, app: LiveApp, plan: PageObjectPlan, checks: Sequence[Check], progress: Callable[[str], None]
    ) -> None:
        self._app, self._plan, self._progress = app, plan, progress
        self._records, self._landings, self._begun = Records(app.app_map), Landings(), 0
        self._wanted: dict[str, list[Check]] = {}
        for check in checks:
            for screen in check.screens:
                self._wanted.setdefault(screen.id, []).append(check)

    async def run(self, workers: int) -> None:
        """Checks the login's screens, signs in, and checks the others."""
        app_map, first = self._app.app_map, Visitor(self._app)
        logins = [screen for screen in app_map.screens if is_login(screen)]
        inside = [screen for screen in app_map.screens if not is_login(screen)]
        await self._work(first, deque(screen for screen in logins if screen.id in self._wanted))
        waiting = deque(screen for screen in inside if screen.id in self._wanted)
        if not waiting:
            return
        start = next((screen for screen in inside if screen.id == app_map.start_screen_id), inside[0])
        await first.enter(start, next(iter(logins), None))
        visitors = [first, *(Visitor(self._app) for _ in range(min(workers, len(waiting)) - 1))]
        jobs = [asyncio.create_task(self._work(visitor, waiting)) for visitor in visitors]
        try:
            await asyncio.gather(*jobs)
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)

    async def _work(self, visitor: Visitor, waiting: deque[Screen]) -> None:
        while waiting:
            screen = waiting.popleft()
            self._begun += 1
            self._progress(f"[{self._begun}/{len(self._wanted)}] {screen.name}")
            checks = self._wanted[screen.id]
            if locators := [check for check in checks if isinstance(check, LocatorCheck)]:
                await ScreenCheck(visitor, self._plan, self._records, screen).run(locators)
            methods = [check for check in checks if isinstance(check, MethodCheck)]
            await MethodRunner(visitor, self._plan, self._records, screen, self._landings).run(methods)
