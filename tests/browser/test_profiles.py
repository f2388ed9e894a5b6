import subprocess
import sys

import pytest

from brow_use.browser.profiles import Profile, profile_names
from brow_use.model.errors import BrowserError

HOLDER = (
    "from brow_use.browser.profiles import Profile; held = Profile('work'); held.hold(4); print(flush=True); input()"
)


def test_a_profile_has_one_holder_across_processes_until_that_dies():
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        message = f"Profile 'work' already in use by browser 4 of process {holder.pid}"
        with pytest.raises(BrowserError, match=message):
            Profile("work").hold(1)
        with pytest.raises(BrowserError, match=message):
            Profile("work").delete()
        holder.kill()
    profile = Profile("work")
    assert profile.hold(1).parent.is_dir()
    profile.release()
    profile.delete()
    assert profile_names() == []
