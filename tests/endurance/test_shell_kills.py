"""The background process of `brow-use browser` is killed at twenty moments, from its start to the middle of a call."""

import signal
from contextlib import suppress

import psutil
import pytest

from tests.endurance.remains import processes_in, until
from tests.support.site import Answer

# By how many processes there are below it, as Playwright's driver and the browser start; then by its requests.
MOMENTS = [0, 1, 2, 3, 4, 5, "/", "/slow", "/wait", "idle"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=lambda number: number.name)
@pytest.mark.parametrize("moment", MOMENTS)
def test_no_process_is_left(shell_browser, cli, site, folder, moment, number):
    site["/"], site["/slow"], site["/wait"] = "<h1>Home</h1><script>fetch('/slow')</script>", "", Answer("", delay=600)
    call = cli.start("browser", "batch")
    call.stdin.write(f"open {site.url}\n" + ("" if moment == "idle" else "open /wait\n"))
    call.stdin.close()

    def service():
        with suppress(psutil.Error):
            return next((p for p in processes_in(folder) if "brow_use.daemon.service" in p.cmdline()), None)

    process = until(service, "the background process")
    if moment == "idle":
        assert call.wait() == 0
    elif isinstance(moment, int):
        until(lambda: len(process.children(recursive=True)) >= moment, "the browser's processes")
    else:
        until(lambda: any(request.path == moment for request in site.received), "the request")
    process.send_signal(number)
    assert call.wait() == (0 if moment == "idle" else 1)
    assert "Traceback" not in call.stderr.read()
    until(lambda: not processes_in(folder), "the browser's end")
    assert cli("browser", "list").stdout == "No browser is open.\n"
