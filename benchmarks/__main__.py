"""Runs the benchmarks that are named, or all of them, and prints Markdown."""

import os
import platform
import sys
from importlib import import_module

NAMES = ("peers", "session", "miniwob", "explorer", "scale", "viewer", "extraction", "startup")


def main() -> None:
    wanted = sys.argv[1:] or NAMES
    if unknown := [name for name in wanted if name not in NAMES]:
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(NAMES)}.")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in wanted:
        print(f"\n## {name}\n", flush=True)
        print("\n".join(import_module(f"benchmarks.{name}").run()), flush=True)


main()
