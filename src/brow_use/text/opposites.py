"""Names that one button has in turn, by the state of its record."""

from itertools import takewhile

_STEM = 4
_PAIRS = {
    frozenset(pair.split("/"))
    for pair in """
    close/reopen resolve/reopen complete/reopen enable/disable activate/deactivate reactivate/deactivate
    activate/suspend suspend/resume pause/resume start/stop archive/restore connect/disconnect show/hide join/leave
    cancel/reinstate approve/reject accept/decline allow/block allow/deny add/remove open/close on/off in/out
    """.split()
}


def are_opposites(one: str, other: str, *, noun_optional: bool) -> bool:
    """Compares the verbs where the rest is alike, as in "Pin note" and "Unpin note", or "Close issue" and "Reopen"."""
    (verb, _, rest), (other_verb, _, other_rest) = (name.casefold().partition(" ") for name in (one, other))
    lacks_noun = noun_optional and not (rest and other_rest) and " " not in rest + other_rest
    is_negated = bool(verb and other_verb) and (verb == f"un{other_verb}" or other_verb == f"un{verb}")
    return (rest == other_rest or lacks_noun) and (is_negated or frozenset((verb, other_verb)) in _PAIRS)


def may_be_opposites(one: str, other: str) -> bool:
    """Tells whether two names differ as opposites do in many languages: by the prefix of a word with a common stem.

    Examples are Import and Export, Anmelden and Abmelden, and 有効化 and 無効化. Some English pairs are known too.
    """
    old, new = set(one.casefold().split()), set(other.casefold().split())
    return any(frozenset((a, b)) in _PAIRS or _share_stem(a, b) for a in old - new for b in new - old)


def _share_stem(one: str, other: str) -> bool:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one[::-1], other[::-1], strict=False))
    stem = "".join(letter for letter, _ in pairs)
    return len(stem.encode()) >= _STEM and max(len(one), len(other)) - len(stem) <= _STEM
