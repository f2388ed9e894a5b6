"""Names that one button has in turn, by the state of its record."""

_PAIRS = {
    frozenset(pair.split("/"))
    for pair in """
    close/reopen resolve/reopen complete/reopen enable/disable activate/deactivate reactivate/deactivate
    activate/suspend suspend/resume pause/resume start/stop archive/restore connect/disconnect show/hide join/leave
    cancel/reinstate
    """.split()
}


def are_opposites(one: str, other: str, *, noun_optional: bool) -> bool:
    """By their verbs, where the rest is alike: "Pin note" and "Unpin note"; or "Close issue" and "Reopen"."""
    (verb, _, rest), (other_verb, _, other_rest) = (name.casefold().partition(" ") for name in (one, other))
    lacks_noun = noun_optional and not (rest and other_rest) and " " not in rest + other_rest
    is_negated = bool(verb and other_verb) and (verb == f"un{other_verb}" or other_verb == f"un{verb}")
    return (rest == other_rest or lacks_noun) and (is_negated or frozenset((verb, other_verb)) in _PAIRS)
