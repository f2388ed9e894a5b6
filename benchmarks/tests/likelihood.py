"""Orders a suite so that the tests which may catch a seeded fault run first. That only saves time."""

import re
from collections.abc import Sequence

from benchmarks.tests.subjects import Fault
from benchmarks.tests.suites import Ending

# The words in a fault's name for which a test's title has another.
_KINDS = {
    "keeps": "saved save saves stored dropped lost shown shows default",
    "edits": "edit editing update change saved",
    "refuses": "validation required accepted accepts blank empty optional",
    "turns": "page paging pager pagination",
    "sorts": "ordering descending ascending",
    "adds": "create add new duplicate twice",
}


def likely_first(tests: Sequence[Ending], fault: Fault) -> list[Ending]:
    named, coded = _stems(fault.name), _stems(f"{fault.file} {fault.old} {fault.new}")
    named |= {stem for kind, words in _KINDS.items() if named & _stems(words) for stem in _stems(kind)}

    def score(test: Ending) -> int:
        file, title = _stems(test.file), _stems(test.title) - _stems(test.file)
        return 6 * len(file & named) + 3 * len(file & coded) + 3 * len(title & named) + len(title & coded)

    return sorted(tests, key=score, reverse=True)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "with"}
