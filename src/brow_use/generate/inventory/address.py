"""Turns a screen's URL into a template, with parameters in place of record ids."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, unquote_plus

from brow_use.extract.url_words import path_words, view_words
from brow_use.generate.code.chain import Param, StringTemplate
from brow_use.generate.code.words import Words, camel, first_free, words_of
from brow_use.identity.urls import is_id, list_role, parse_url, without_anchor
from brow_use.model.address import local_part, origin_of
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
    return MASK in text or has_generated_id(text)


def address_of(screen: Screen, app_map: AppMap) -> Address:
    """Returns the template of the URL at which the route to the screen starts."""
    url = without_session(without_anchor(screen.entry_url))
    path, _, query = local_part(url).partition("?")
    patterns = (known.url_pattern for known in (screen, *app_map.screens))
    pieces = next(filter(None, (_fitted(pattern.partition("?")[0], path) for pattern in patterns)), None)
    pieces = pieces or [(segment, "id" if is_id(segment) else "") for segment in path.split("/")]
    pieces = [(segment, kind or ("token" if MASK in segment else "")) for segment, kind in pieces]
    parts: list[str | Param] = [] if origin_of(url) == origin_of(app_map.app.url) else [origin_of(url)]
    samples: dict[Param, str] = {}

    def add(words: Words, sample: str, kind: str) -> None:
        is_plain = kind == "id" and (sample.isdigit() or (looks_generated(sample) and sample.isalnum()))
        name = first_free([camel(words)], {param.name for param in samples})
        param = Param(name, "" if is_plain else "path" if kind == "path*" else "segment")
        samples[param] = sample
        parts.append(param)

    for index, (segment, kind) in enumerate(pieces):
        parts.append("/" * bool(index))
        if not kind:
            parts.append(segment)
            continue
        before, varies = pieces[index - 1]
        noun = () if varies else tuple(map(singular, words_of(before)[-2:]))
        add(("path",) if kind == "path*" else (*noun, kind), unquote(segment), kind)
    view, glue = dict(parse_url(url).view), "?"
    for pair in query.split("&") if query else []:
        key, _, value = pair.partition("=")
        if "#" not in pair and key not in view and (list_role(key) or screen.is_login):
            continue
        if "#" not in pair and (
            key.lower() in ("id", "pk", "uuid") or f"{key}={{" in screen.url_pattern or looks_generated(unquote(value))
        ):
            parts.append(f"{glue}{key}=")
            add(words_of(key), unquote_plus(value), "id")
        else:
            parts.append(glue + pair)
        glue = "&"
    return Address(StringTemplate(tuple(parts)), samples)


def segment_words(pattern: str) -> list[Words]:
    """Gives an identifier's words for each fixed segment, then for each parameter that chooses a view."""
    return [words for text in (*path_words(pattern), *view_words(pattern)) if (words := words_of(text))]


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
