"""Runs several workers at once. They work ahead, but their results are taken in the frontier's order."""

import asyncio
from collections.abc import Sequence

from brow_use.explore.tasks import CrawlTask
from brow_use.explore.worker import CrawlContext, Visit, Worker

_RESULTS_KEPT = 8


class WorkerPool:
    def __init__(self, context: CrawlContext, size: int) -> None:
        self.workers = [Worker(context) for _ in range(size)]
        self._idle = list(self.workers)
        self._running: dict[CrawlTask, asyncio.Task[Visit]] = {}
        self._opening: list[asyncio.Task[object]] = []

    def get_ready(self) -> None:
        """Starts to open the other workers' tabs, while the first worker signs in."""
        self._opening = [asyncio.create_task(worker.tab.actor()) for worker in self.workers[1:]]

    async def visit(self, task: CrawlTask, upcoming: Sequence[CrawlTask] = (), *, picture: bool = False) -> Visit:
        """Runs a task and returns its result. Meanwhile idle workers start on `upcoming`."""
        ahead = list(upcoming)
        while task not in self._running or not self._running[task].done():
            if task not in self._running and self._idle:
                self._start(task, picture)
            while task in self._running and self._idle and ahead:
                if (other := ahead.pop(0)) not in self._running:
                    self._start(other, picture=False)
            await asyncio.wait(
                [job for job in self._running.values() if not job.done()], return_when=asyncio.FIRST_COMPLETED
            )
        visit = self._running.pop(task).result()
        for stale in [e for e, job in self._running.items() if job.done()][: -_RESULTS_KEPT * len(self.workers)]:
            self._running.pop(stale).exception()
        return visit

    async def close(self) -> None:
        await self.opened()
        for job in self._running.values():
            job.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        await asyncio.gather(*(worker.tab.close() for worker in self.workers))

    async def opened(self) -> None:
        """Waits until the workers' tabs are open. A worker whose tab failed tries again when it needs the tab."""
        await asyncio.gather(*self._opening, return_exceptions=True)
        self._opening = []

    def _start(self, task: CrawlTask, picture: bool) -> None:
        worker = next((worker for worker in self._idle if worker.tab.state == task.source.state), self._idle[0])
        self._idle.remove(worker)

        async def run() -> Visit:
            try:
                return await worker.run(task, picture=picture)
            finally:
                self._idle.append(worker)

        self._running[task] = asyncio.create_task(run())
