"""Serves the sample app on the given port, and prints its digest for each line of standard input."""

import sys

from brow_use.sample_app import SampleApp

if __name__ == "__main__":
    with SampleApp(int(sys.argv[1])) as app:
        for _ in sys.stdin:
            print(app.digest(), flush=True)
