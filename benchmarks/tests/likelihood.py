"""Orders a suite so that the tests which may catch a seeded fault run first. That only saves time."""

import re
from collections.abc import Sequence

from benchmarks.tests.subjects import Fault
from benchmarks.tests.suites import Ending

# The words in a fault's name for which a test's title has another.
_KINDS = {
    "keeps": "saved save saves stored dropped lost loses cut",
    "edits": "update change rename moving",
    "refuses": "validation required accepted accepts blank empty optional",
    "turns": "page paging pager pagination",
    "sorts": "ordering descending ascending",
    "adds": "create duplicate twice cut",
}


def likely_first(tests: Sequence[Ending], fault: Fault) -> list[Ending]:
    named, coded = _stems(fault.name), _stems(f"{fault.file} {fault.old} {fault.new}")
    named |= {stem for kind, words in _KINDS.items() if named & _stems(words) for stem in _stems(kind)}

    def score(test: Ending) -> int:
        file, title, kind = _stems(test.file), _stems(test.title), test.title[:4]
        is_about = bool(file & named) * 2 or bool(file & coded)
        return (
            10 * is_about
            + 5 * (kind in named)
            + 2 * (kind == "edit" and kind in named)
            + len(title & (named | coded) - file)
        )

    return sorted(tests, key=score, reverse=True)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "with"}
