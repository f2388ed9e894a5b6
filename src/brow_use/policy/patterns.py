"""The patterns that users write for `--include`, `--exclude` and `--allow-request`.

`/admin` is a prefix of the path or the hash route, on a segment boundary. `report` is a substring. A pattern with `*`
is a glob, in which `?` is an ordinary character. `re:` starts a regular expression. Any of them may follow a
method: `POST /api/report*`. One for `--allow-request` may end with an operation: `POST /graphql op=GetOrders`.
"""

import re
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit

from brow_use.model.address import origin_of
from brow_use.model.errors import UsageError

_METHOD = re.compile(r"(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\s+", re.IGNORECASE)
_WHOLE_URL = re.compile(r"(https?://[^/?#]*)(.*)", re.IGNORECASE | re.DOTALL)


def check_pattern(pattern: str) -> None:
    _, rest = _method_and_rest(pattern)
    if not rest.removeprefix("re:"):
        raise UsageError(f"The pattern {pattern!r} is empty. Give a path such as /admin, or a glob such as */edit.")
    if rest.startswith("re:"):
        _regex(rest)
    elif word := re.match(r"([A-Za-z]+)\s+(?:/|https?://|re:)", rest):
        raise UsageError(f"The pattern {pattern!r} starts with {word[1]}, which is no HTTP method. Try POST /path.")
    elif rest.startswith("^"):
        raise UsageError(f"The pattern {pattern!r} looks like a regular expression. Write it as re:{rest}")


def matches(pattern: str, url: str, method: str | None = None) -> bool:
    """Tells whether the pattern matches a request. With no `method`, GET is assumed."""
    wanted, rest = _method_and_rest(pattern)
    if not rest or (wanted and wanted != (method or "GET").upper()):
        return False
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    local = parts._replace(scheme="", netloc="", path=parts.path or "/").geturl()
    origin = origin_of(url)
    route = parts.fragment.removeprefix("!")
    places = [local, route] if route.startswith("/") else [local]
    if rest.startswith("re:"):
        return any(_regex(rest).search(text) for text in (url, *places))
    rest, places = unquote(rest), [unquote(place) for place in places]
    if whole := _WHOLE_URL.fullmatch(rest):
        host, path = whole[1].lower(), whole[2]
        if "*" in host:
            return _glob(host, origin) and _matches_path(path or "/", places[0])
        return origin_of(host) == origin and _matches_path(path or "/", places[0])
    if rest.startswith("/"):
        return any(_matches_path(rest, place) for place in places)
    if "*" in rest:
        return _matches_path(rest if rest.startswith("*") else f"*{rest}", origin + places[0])
    return rest in origin + places[0] or rest in unquote(url)


def split_operation(pattern: str) -> tuple[str, str]:
    """Returns the pattern without its `op=` part, and the operation's name if it has one."""
    rest, *operation = re.split(r"\s+op=(?=\S+$)", pattern.strip())
    return rest, "".join(operation)


def _method_and_rest(pattern: str) -> tuple[str, str]:
    text = split_operation(pattern)[0]
    method = _METHOD.match(text)
    return (method[1].upper(), text[method.end() :]) if method else ("", text)


def _regex(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern.removeprefix("re:"))
    except (re.error, OverflowError, RecursionError) as error:
        raise UsageError(f"The pattern {pattern!r} is no valid regular expression: {error}.") from None


def _matches_path(pattern: str, place: str) -> bool:
    if "*" in pattern:
        path = re.split(r"[?#]", place)[0]
        return any(_glob(pattern, text) for text in (place, path, path.rstrip("/"), path.rstrip("/") + "/"))
    stem = pattern.rstrip("/")
    boundaries = "&#" if "?" in stem else "/?#;"
    return place.startswith(stem) and (stem.endswith(("?", "=")) or place[len(stem) :][:1] in boundaries)


def _glob(pattern: str, text: str) -> bool:
    """Matches a pattern in which only `*` is special."""
    return fnmatchcase(text, re.sub(r"[?[]", r"[\g<0>]", pattern))
