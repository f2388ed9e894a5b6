from contextlib import suppress

import psutil
import pytest

from tests.endurance.remains import processes_in
from tests.support.portal import Portal


@pytest.fixture
def portal(site, folder):
    started = Portal(site)
    yield started
    started.release()
    for process in processes_in(folder):  # Only after a failure: each test waits for its own to end.
        with suppress(psutil.Error):
            process.kill()
