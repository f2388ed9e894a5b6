"""Where the `brow-use` command starts. A call to a live browser must not wait for the other commands to load."""

import os
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console that lacks a page's letters must not end the run.
            stream.reconfigure(errors="replace")
    from brow_use.cli.output import fail
    from brow_use.model.errors import BrowUseError, UsageError

    try:
        if sys.argv[1:2] == ["browser"]:
            from brow_use.cli.live_call import call_browser

            status = call_browser(sys.argv[2:])
            sys.stdout.flush()
            os._exit(status)  # Nothing is left to save, and Python's own clean-up takes longer than the call's work.
        from brow_use.cli.commands import app

        app(prog_name="brow-use")
    except BrowUseError as error:
        fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}. Fix that and try again.", 1)
