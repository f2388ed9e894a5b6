"""Turns a screen's URL into a template, with parameters in place of record ids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote, unquote_plus

from brow_use.extract.url_words import path_words, view_words
from brow_use.generate.code.chain import Param, StringTemplate
from brow_use.generate.code.words import Words, camel, first_free, words_of
from brow_use.identity.urls import is_id, is_record_key, is_token, list_role, parse_url, without_anchor
from brow_use.model.address import is_url_of, local_part, origin_of
from brow_use.model.appmap import AppMap, Screen
from brow_use.policy.masking import MASK
from brow_use.policy.session_urls import without_session
from brow_use.text.inflection import singular
from brow_use.text.labels import has_generated_id

_VARIABLE = re.compile(r"\{([a-z]+)\d*(\*?)\}")


@dataclass(frozen=True)
class Address:
    text: StringTemplate
    """The URL, relative to the base URL unless the screen is on another origin."""
    samples: dict[Param, str]
    """What each parameter was in the run."""

    @property
    def is_lasting(self) -> bool:
        """Tells whether the sample values may outlast the run's data, as a name or a small number does."""
        return not any(map(looks_generated, self.samples.values()))


def looks_generated(text: str) -> bool:
    """Tells whether the text holds a hash, a UUID, a timestamp or a masked token."""
    return MASK in text or has_generated_id(text) or any(map(is_token, re.findall(r"[\w-]{16,}", text)))


def plain_entry_url(screen: Screen, app_map: AppMap) -> str:
    """Returns the screen's entry URL, without its query if the app also links to the screen so.

    The run may have come by a link that adds something of its own, such as `?_popup=1`.
    """
    bare, _, query = screen.entry_url.partition("?")
    if not query and (view := _current_view(screen, app_map)):
        return view
    if not query or screen.route or "?" in screen.url_pattern:
        return screen.entry_url
    ways = {(edge.source, edge.control_id) for edge in app_map.edges if edge.target == screen.id}
    links = (c for s in app_map.screens for c in s.controls if c.url == bare and (s.id, c.id) in ways)
    return bare if any(not link.scripted for link in links) else screen.entry_url


def _current_view(screen: Screen, app_map: AppMap) -> str:
    """Returns the URL of the view that the screen marks as its own, where other views are screens too.

    An app remembers `?mode=list`, so the bare URL shows the grid only until somebody has chosen the list.
    """
    beside = f"{screen.entry_url}?"
    keys = {key for other in app_map.screens if other.url.startswith(beside) for key, _ in parse_url(other.url).view}
    marked = (c.url for c in screen.controls if "current" in c.states and c.url.startswith(beside) and not c.scripted)
    return next((url for url in marked if {key for key, _ in parse_url(url).parameters} <= keys), "")


def address_of(screen: Screen, app_map: AppMap) -> Address:
    """Returns the template of the URL at which the route to the screen starts."""
    url = without_session(without_anchor(plain_entry_url(screen, app_map)))
    # Where the bare URL is another screen's, as `/` is and `/?s=pump` is not, a list's parameter chooses this one.
    alike = (s for s in app_map.screens if s.url_pattern == screen.url_pattern and s.id != screen.id and not s.route)
    is_taken = not screen.route and any(other.url == url.partition("?")[0] for other in alike)
    is_start = screen.id == app_map.start_screen_id and parse_url(url).segments == parse_url(app_map.app.url).segments
    if is_start and "?" not in screen.url_pattern + app_map.app.url:  # Signing in may have added a greeting.
        url = url.partition("?")[0]
    path, _, query = local_part(url).partition("?")
    # What follows a semicolon in a segment are its parameters, which name no record.
    matrices = ["".join(segment.partition(";")[1:]) for segment in path.split("/")]
    path = re.sub(r";[^/]*", "", path)
    patterns = (known.url_pattern for known in (screen, *app_map.screens))
    pieces = next(filter(None, (_fitted(pattern.partition("?")[0], path) for pattern in patterns)), None)
    pieces = pieces or [(segment, "id" if is_id(segment) else "") for segment in path.split("/")]
    pieces = [(segment, kind or ("token" if MASK in segment else "")) for segment, kind in pieces]
    pieces = [(segment, kind or ("id" if _is_numbered(segment, path, app_map) else "")) for segment, kind in pieces]
    parts: list[str | Param] = [] if origin_of(url) == origin_of(app_map.app.url) else [origin_of(url)]
    samples: dict[Param, str] = {}
    resource = next((one for one in app_map.resources if one.id == screen.resource_id and screen.role != "list"), None)

    def add(words: Words, sample: str, kind: str) -> None:
        is_plain = kind == "id" and (sample.isdigit() or (looks_generated(sample) and sample.isalnum()))
        if kind == "id" and resource and screen.url_pattern.count("{") == 1 and not screen.route:
            words = (*words_of(resource.name), "id")
        name = first_free([camel(words)], {param.name for param in samples})
        param = Param(name, "" if is_plain else "path" if kind == "path*" else "segment")
        samples[param] = sample
        parts.append(param)

    for index, (segment, kind) in enumerate(pieces):
        parts.append("/" * bool(index))
        if kind:
            before, varies = pieces[index - 1]
            noun = () if varies else tuple(map(singular, words_of(before)[-2:]))
            add(("path",) if kind == "path*" else (*noun, kind), unquote(segment), kind)
        if text := ("" if kind else segment) + matrices[index]:
            parts.append(text)
    view, glue = dict(parse_url(url).view), "?"
    for pair in query.split("&") if query else []:
        key, _, value = pair.partition("=")
        # A page of results that nothing links to without its search has nothing to show without one.
        is_sought = list_role(key) == "search" and value and url.partition("?")[0] not in _links(app_map)
        is_needless = (
            (list_role(key) and not (is_taken or is_sought))
            or screen.is_login
            or _is_way_back(unquote_plus(value), app_map)
        )
        if "#" not in pair and key not in view and is_needless:
            continue
        if "#" not in pair and list_role(key) == "search":
            parts.append(f"{glue}{key}=")
            add(("text",), unquote_plus(value), "text")
        elif "#" not in pair and _names_record(key, unquote(value), screen, app_map):
            parts.append(f"{glue}{key}=")
            add(words_of(key) if len(key) > 1 else ("id",), unquote_plus(value), "id")
        else:
            parts.append(glue + pair)
        glue = "&"
    return Address(StringTemplate(tuple(parts)), samples)


def segment_words(pattern: str) -> list[Words]:
    """Gives an identifier's words for each fixed segment, then for each parameter that chooses a view."""
    return [words for text in (*path_words(pattern), *view_words(pattern)) if (words := words_of(text))]


def lone_records(screens: list[Screen]) -> dict[Words, Words]:
    """Returns the kind of each record that is the only one of its kind, by its name, which stands in URLs."""
    lone = (screen for screen in screens if screen.details_of and not screen.shows_record)
    return {name: words_of(screen.details_of) for screen in lone for name in segment_words(screen.url_pattern)[-1:]}


def _names_record(key: str, value: str, screen: Screen, app_map: AppMap) -> bool:
    """Tells whether a query parameter holds a record's id. A 1 may be a flag, unless the app has other values there."""
    if key.lower() in ("id", "pk", "uuid") or f"{key}={{" in screen.url_pattern or looks_generated(value):
        return True
    if not value.isdigit() or value == "0" or re.search(rf"[?&]{re.escape(key)}={value}\b", screen.url_pattern):
        return False
    values = (dict(parse_url(url).query).get(key, "") for url in _links(app_map) if f"{key}=" in url)
    return value != "1" or is_record_key(key) or any(other not in ("", "0", "1") for other in values)


def _is_way_back(value: str, app_map: AppMap) -> bool:
    """Tells whether a parameter's value is the URL of a screen, to which the app returns afterwards."""
    return "/" in value[:-1] and any(is_url_of(value, screen.url) for screen in app_map.screens)


def _is_numbered(segment: str, path: str, app_map: AppMap) -> bool:
    """Tells `/user3` from `/oauth2`, by a link to the same path with another number."""
    found = re.fullmatch(r"(\D+)(\d)", segment)
    if found is None:
        return False
    sibling = re.compile(re.escape(path.partition(segment)[0] + found[1]) + rf"(?!{found[2]}\b)\d+\b")
    return any(map(sibling.search, _links(app_map)))


def _links(app_map: AppMap) -> Iterator[str]:
    return (control.url for screen in app_map.screens for control in screen.controls if control.url)


def _fitted(pattern: str, path: str) -> list[tuple[str, str]] | None:
    """Pairs each segment of the path with the kind of variable that it fills, or returns None if it does not match."""
    wanted, given = pattern.rstrip("/").split("/"), path.rstrip("/").split("/")
    if wanted[-1].endswith("*}") and len(given) >= len(wanted):
        given[len(wanted) - 1 :] = ["/".join(given[len(wanted) - 1 :])]
    kinds = [found[1] + found[2] if (found := _VARIABLE.fullmatch(segment)) else "" for segment in wanted]
    if len(wanted) != len(given) or any(
        not k and w != unquote(g) for w, g, k in zip(wanted, given, kinds, strict=True)
    ):
        return None
    return [*zip(given, kinds, strict=True), *[("", "")] * path.endswith("/")]
