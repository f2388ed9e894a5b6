"""A pytest plugin: tests that share a server or a Chrome run on one worker, one after the other."""

import re

import pytest
from xdist.scheduler import LoadScopeScheduling

_SHARING = re.compile(r"tests/(bridge|playbook|results|session|server/tools)/")
"""Each has an __init__.py, without which its fixtures would live, and take their share of a core, until the end."""


class ByFixture(LoadScopeScheduling):
    def _split_scope(self, nodeid: str) -> str:
        if folder := _SHARING.match(nodeid):
            return folder[0] + "session" * ("[session" in nodeid)
        return nodeid.partition("::")[0]


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_make_scheduler(config: pytest.Config, log: object) -> ByFixture | None:
    return ByFixture(config, log) if config.getvalue("dist") == "loadfile" else None
