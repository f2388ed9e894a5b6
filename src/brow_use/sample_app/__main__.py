"""`python -m brow_use.sample_app [--port N]` serves the app until Ctrl-C."""

import argparse
import sys
import time
from contextlib import suppress

from brow_use.sample_app import PASSWORD, USERNAME, SampleApp


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m brow_use.sample_app", description="Serve the sample app.")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    port = parser.parse_args().port
    try:
        with SampleApp(port) as app, suppress(KeyboardInterrupt):
            print(f"Serving {app.url} - sign in as {USERNAME} with the password {PASSWORD}", flush=True)
            while True:
                time.sleep(3600)  # Unlike waiting on a lock, this ends at Ctrl-C on Windows too.
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Choose another with --port.")


if __name__ == "__main__":
    main()
