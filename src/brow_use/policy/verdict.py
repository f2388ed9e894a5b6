"""What the guards say of a control, a URL, a request or an intent."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Effect(IntEnum):
    READ = 0
    WRITE = 1
    DESTROY = 2


@dataclass(frozen=True)
class Verdict:
    effect: Effect
    reason: str = ""
    """The reason, worded to follow "it", such as "deletes" or "signs out"."""


HARMLESS = Verdict(Effect.READ)


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    """Returns the first of the verdicts with the greatest effect."""
    return max(verdicts, key=lambda verdict: verdict.effect, default=HARMLESS)
