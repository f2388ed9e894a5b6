"""Parses a URL into the parts that may name a screen and those that only filter it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlsplit

from brow_use.model.address import origin_of
from brow_use.model.trial import MARKED

HASH = "#"

_PAGE_SUFFIX = re.compile(r"\.(php\d?|s?html?|xhtml|aspx?|jsp|jsf|do|action|cfm|cgi|pl)$", re.IGNORECASE)
_ID = re.compile(
    r"^\d+$|\d.*\d|^\d+[-_]|[-_.]\d+$|[@,]|\.\.|\w\.[a-z]\w{0,4}$|^\.\w|^(?=.*\d)[0-9a-f]{7,}$|^[0-9a-f]{16,}$",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"(?=(?:.*?[a-z]){5})(?=(?:.*?[A-Z]){6})[\w-]{16,}"
    r"|(?=.*[a-z])(?=.*[A-Z])(?=(?:.*?\d[A-Za-z]){3}|(?=(?:.*?\d[A-Za-z]){2})(?!.*[A-Z][a-z]{5}))[A-Za-z\d]{16,}"
)
"""A random token, which has more capitals than a name in camel case, or digits strewn among its letters."""
_LONGEST_TOKEN = 28
_NUMBERED_PART = re.compile(r"[a-z]+[-_]\d")
"""`step-1`, unlike `INV-1` and `item-17`."""
_RECORD_KEY = re.compile(r"(?i:^|[_.-])(?i:id|pk|uuid|no|nr|num|number)$|[a-z](Id|ID|No|Nr|Number)$")
_VIEW_KEY = re.compile(
    r"(?i:^_?(action|act|tab|view|screen|section|module|mod|controller|do|op|cmd|route|r|page|p|panel|mode|task|option)$)"
    r"|[a-z](Tab|Mode|View)$|_(tab|view)$"
)
_LIST_KEY = re.compile(
    r"(?P<sort>^o$|sort|order|^dir(ection)?$|^(asc|desc)$)"
    r"|(?P<paging>^_?(p|pg|next|prev|after|before|start|from|skip|size|all)$|page|offset|cursor|limit)"
    r"|(?P<search>^_?(q|s|query|search|term|keywords?)$)"
    r"|(?P<time>(?<!up)(?<!candi)(?<!vali)(?<!man)date|month|year|week|^day$)"
    r"|(?P<facet>facet|filter)",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"^(utm_\w+|fbclid|gclid|_|_?ts?|jsessionid|phpsessid|sid)$", re.IGNORECASE)

# Words that name a part of an interface in the URLs of many apps, and so are never taken for a record's name.
INTERFACE_WORDS = frozenset(
    """about account accounts activity add admin advanced alerts all analytics api appearance applications archive audit
    billing browse calendar change comments compare config contact create dashboard delete detail details docs download
    edit explore export faq favorites feed files general help history home import inbox index info integrations issues
    keys labels list log login logout logs manage me members messages new notifications overview password permissions
    preferences preview privacy profile recent register reports roles search security settings setup show signin signup
    stats status summary tags team teams terms tokens update upload users view webhooks""".split()
)


@dataclass(frozen=True)
class ParsedUrl:
    origin: str
    segments: tuple[str, ...]
    """The segments of the path, then `#` and those of a hash route."""
    view: tuple[tuple[str, str], ...]
    """Parameters that choose what is shown, such as `tab=history`."""
    query: frozenset[tuple[str, str]]
    """The other parameters."""

    @property
    def parameters(self) -> frozenset[tuple[str, str]]:
        return self.query.union(self.view)

    @property
    def keys(self) -> frozenset[str]:
        """Returns the names of the parameters that do more than sort, page or filter a list."""
        return frozenset(key for key, _ in self.query if not list_role(key))

    @property
    def stems(self) -> tuple[str, ...]:
        """Returns the words before its numbers. `/issue5` and `/message5` have one pattern, and are other kinds."""
        return tuple(found[1] for part in self.segments if (found := re.fullmatch(r"([a-z]{3,})\d+", part)))


@lru_cache(maxsize=4096)
def parse_url(url: str) -> ParsedUrl:
    parts = urlsplit(url)
    segments, pairs = _segments(parts.path), parse_qsl(parts.query, keep_blank_values=True)
    if is_route(parts.fragment):
        route, _, query = parts.fragment.removeprefix("!").partition("?")
        segments += [HASH, *tail] if (tail := _segments(route)) else []
        pairs += parse_qsl(query, keep_blank_values=True)
    pairs = [(key, value) for key, value in pairs if not _TRACKING.match(key)]
    view = {(key, value) for key, value in pairs if _VIEW_KEY.search(key) and value and not is_id(value)}
    return ParsedUrl(origin_of(url), tuple(segments), tuple(sorted(view)), frozenset(pairs) - view)


def is_route(fragment: str) -> bool:
    return fragment.startswith("!") or "/" in fragment.partition("?")[0].partition("=")[0]


def without_anchor(url: str) -> str:
    address, _, fragment = url.partition("#")
    return url if is_route(fragment) else address


@lru_cache(maxsize=4096)
def is_id(segment: str) -> bool:
    """Tells whether a segment looks like a record's id in any app: a number, a hash, a date, a code or a file name.

    So does the name that a sandbox pass gave its record.
    """
    bare = _PAGE_SUFFIX.sub("", segment)
    return bool(_ID.search(bare) or is_token(bare) or MARKED.search(bare)) and not _NUMBERED_PART.fullmatch(bare)


def is_token(text: str) -> bool:
    return len(text) <= _LONGEST_TOKEN and bool(_TOKEN.fullmatch(text))


def is_record_key(key: str) -> bool:
    """Tells whether a parameter's name says that it holds a record's id, as `order_id` does and `page_no` does not."""
    return bool(_RECORD_KEY.search(key)) and not re.match(r"(page|start|from|after|before).?n", key, re.IGNORECASE)


def is_interface_word(segment: str) -> bool:
    return _PAGE_SUFFIX.sub("", segment).strip("_-").lower() in INTERFACE_WORDS


def list_role(key: str) -> str:
    """Returns `sort`, `paging`, `search`, `time` or `facet` for a parameter that only rearranges a list, or else ""."""
    match = None if is_record_key(key) else _LIST_KEY.search(key)
    return (match.lastgroup or "") if match else ""


def _segments(path: str) -> list[str]:
    segments = [unquote(segment.partition(";")[0]) for segment in path.split("/") if segment]
    return (
        segments[:-1] if segments and re.fullmatch(r"(index|default)\.\w+", segments[-1], re.IGNORECASE) else segments
    )
