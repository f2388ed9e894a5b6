"""The host in this process, with a runner that the test steers in the place of an agent."""

import asyncio

import pytest

from brow_use.panel import installation, requests
from brow_use.panel.host import Host


class Steered:
    """Holds each turn until the test ends it, and notes what it was given."""

    def __init__(self):
        self.delivered, self.log = [], []
        self.problem, self.confirms, self.obeys_stop = None, True, True
        self._turn = None

    async def prepare(self, message):
        if self.problem:
            raise self.problem

    async def run(self, message, confirm):
        self.delivered.append(message)
        self._turn = asyncio.get_running_loop().create_future()
        if self.confirms:
            confirm()
        await self._turn

    def end_turn(self, error=None):
        self._turn.set_exception(error) if error else self._turn.set_result(None)

    async def stop(self):
        self.log.append("stop")
        if self.obeys_stop:
            self.end_turn()

    async def close(self):
        self.log.append("close")

    async def forget(self):
        self.log.append("forget")

    @property
    def texts(self):
        return [message.text for message in self.delivered]


class InProcess:
    def __init__(self, runner):
        self._runner = runner
        self.core = Host(lambda _: None, lambda *_: runner)

    async def restart(self, on_event=lambda _: None):
        await self.core.close()
        self.core = Host(on_event, lambda *_: self._runner)

    async def call(self, method, **params):
        await asyncio.sleep(0)
        return await requests.answer(self.core, method, params)


@pytest.fixture
def runner():
    return Steered()


@pytest.fixture
async def host(runner, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    installation.install(folder, [tmp_path / "profile"])
    started = InProcess(runner)
    yield started
    await started.core.close()
