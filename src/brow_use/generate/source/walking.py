"""Lists the source files of a folder of page objects."""

import os
from collections.abc import Iterator
from pathlib import Path

LEDGER = ".brow-use.json"


def source_files(folder: Path, suffix: str) -> Iterator[Path]:
    for root, folders, files in os.walk(folder):
        # A folder with a ledger of its own is another app's.
        folders[:] = sorted(
            name
            for name in folders
            if name not in ("node_modules", "site-packages")
            and name[0] != "."
            and not Path(root, name, LEDGER).exists()
        )
        paths = (Path(root, name) for name in sorted(files) if name.endswith(suffix))
        yield from (path for path in paths if path.is_file())
