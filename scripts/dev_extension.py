"""Keeps the paired copy of the extension up to date with extension/. Chrome's copy then reloads itself."""

import time
from contextlib import suppress

from brow_use.bridge.pairing import extension_files, pair, pairing_steps

_POLL_SECONDS = 0.5


def main() -> None:
    files = extension_files()
    print("Once:", *pairing_steps(pair()), sep="\n  ")
    print("Watching extension/. Press Ctrl-C to stop.", flush=True)
    while True:
        time.sleep(_POLL_SECONDS)
        # An editor may save by removing the file and writing it anew.
        with suppress(FileNotFoundError):
            if (saved := extension_files()) != files:
                pair()
                files = saved
                print(f"{time.strftime('%X')} Changed. The extension reloads within 3 s.", flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
