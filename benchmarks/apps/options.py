"""The command line of `make bench ARGS="apps …"`."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.apps.catalog import APPS
from benchmarks.apps.row import RECORDINGS


def add_app_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds those that `make eval` has too."""
    parser.add_argument("names", nargs="*", type=_app, metavar="NAME", help=f"Default: all of {', '.join(APPS)}.")
    parser.add_argument(
        "--recordings", type=Path, default=RECORDINGS, metavar="DIR", help="Where recordings and rows are kept."
    )


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("apps", description="Explores real apps, and prints one row for each.")
    add_app_arguments(parser)
    add, count = parser.add_argument, _positive(int)
    add("--max-actions", type=count, metavar="N", help="In place of four for each known screen.")
    add("--no-budget", action="store_true", help="Let each exploration go on past its budget, until it ends by itself.")
    add("--locale", metavar="TAG", help="Explore with the browser in this language, such as de.")
    add("--only-screens", action="store_true", help="Explore, and neither export nor verify.")
    add("--max-minutes", type=_positive(float), metavar="N", help="End each app's exploration after this time.")
    add("--verify-screens", type=count, metavar="N", help="Check the locators of N screens of each app, not of all.")
    add("--smoke", action="store_true", help="After verifying, run the smoke tests of those screens twice.")
    add("--diff", action="store_true", help="After verifying, explore again and count the changes between the runs.")
    add("--jobs", type=count, default=1, metavar="N", help="Apps to measure at once.")
    add("--port", type=count, default=8200, help="The first port. Each app always has the same one.")
    add("--only-lists", action="store_true", help="Export the lists, and neither explore nor verify.")
    add("--only-locators", action="store_true", help="Verify the page objects of the stored recording, and no more.")
    add("--missing", action="store_true", help="Measure only the apps with no stored row, or with one that failed.")
    add("--stored", action="store_true", help="Measure nothing, and print the stored rows.")
    return parser.parse_intermixed_args(arguments)


def _app(name: str) -> str:
    if name not in APPS:
        raise argparse.ArgumentTypeError(f"there is no app {name}. Choose from: {', '.join(APPS)}")
    return name


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if (value := kind(text)) <= 0:
            raise ValueError(text)
        return value

    return positive_number
