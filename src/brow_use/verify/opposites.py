"""Names that one button has in turn, by the state of its record."""

_PREFIXES = ("un", "de", "dis")
_PAIRS = {
    frozenset(pair.split("/"))
    for pair in """
    close/reopen close/open resolve/reopen complete/reopen enable/disable activate/suspend archive/restore start/stop
    pause/resume suspend/resume show/hide join/leave deactivate/reactivate cancel/reinstate
    """.split()
}


def are_opposites(one: str, other: str) -> bool:
    """By their verbs, where the rest is alike or missing: "Close issue" and "Reopen", "Pin" and "Unpin"."""
    (verb, _, rest), (other_verb, _, other_rest) = (name.casefold().partition(" ") for name in (one, other))
    if not (verb and other_verb) or (rest and other_rest and rest != other_rest):
        return False
    is_negated = any(prefix + a == b for prefix in _PREFIXES for a, b in ((verb, other_verb), (other_verb, verb)))
    return is_negated or frozenset((verb, other_verb)) in _PAIRS
