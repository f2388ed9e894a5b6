"""What a complete map of the sample app holds."""

_QUERY = r"(\?[^#]*)?"

# For each kind of screen with an address of its own: a pattern for the whole of path + query + hash.
SCREENS: dict[str, str] = {
    "login": rf"^/login{_QUERY}$",
    "dashboard": r"^/$",
    "machine list": rf"^/machines{_QUERY}$",
    "machine detail": r"^/machines/\d+$",
    "machine edit": r"^/machines/\d+/edit$",
    "machine new": r"^/machines/new$",
    "work order list": rf"^/work-orders{_QUERY}$",
    "work order detail": r"^/work-orders/\d+$",
    "site list": r"^/sites(#/?)?$",
    "site detail": r"^/sites#/\d+$",
    "site machines": r"^/sites#/\d+/machines$",
    "operator list": r"^/operators$",
    "operator detail": r"^/operators/[a-z-]+$",
    "report": rf"^/reports{_QUERY}$",
    "general settings": rf"^/settings{_QUERY}$",
    "notification settings": rf"^/settings/notifications{_QUERY}$",
    "team settings": r"^/settings/team$",
    "profile": rf"^/profile{_QUERY}$",
}

# The tabs and the dialog that a click opens, all on a machine's page. Its first tab, Overview, is the page itself.
OVERLAYS: tuple[str, ...] = ("Service history", "Notes", "Report a fault")
