"""Runs the benchmarks that are named, or all but those that install real apps, and prints Markdown."""

import os
import platform
import sys
from importlib import import_module

NAMES = ("peers", "shell", "session", "miniwob", "explorer", "scale", "viewer", "extraction", "startup", "generation")
ON_REQUEST = ("repair", "data")


def main() -> None:
    wanted = sys.argv[1:] or NAMES
    if wanted[0] in ("apps", "tests", "record"):  # These take arguments of their own, and install real apps.
        lines = import_module(f"benchmarks.{wanted[0]}").run(wanted[1:])
        print("\n".join([_machine(), "", *lines]))
        return
    if unknown := [name for name in wanted if name not in NAMES + ON_REQUEST]:
        sys.exit(
            f"There is no benchmark {unknown[0]}. Choose from: {', '.join(NAMES + ON_REQUEST)}. "
            "Or begin with apps, tests or record."
        )
    print(_machine())
    for name in wanted:
        print(f"\n## {name}\n", flush=True)
        print("\n".join(import_module(f"benchmarks.{name}").run()), flush=True)


def _machine() -> str:
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


if __name__ == "__main__":
    main()
