"""Escapes a variable's value for each kind of place. Generated scripts include this module."""

import json
import re
from typing import Any
from urllib.parse import quote


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def in_query(value: Any) -> str:
    return quote(as_text(value), safe="")


def in_path(value: Any) -> str:
    if as_text(value) in ("", ".", ".."):
        raise ValueError(f"the value {value!r} would change the URL's path")
    return quote(as_text(value), safe="")


def in_host(value: Any) -> str:
    if not re.fullmatch(r"[\w.:-]+", as_text(value)):
        raise ValueError(f"the value {value!r} is no host or port")
    return as_text(value)


def in_header(value: Any) -> str:
    if re.search(r"[\r\n\0]", as_text(value)):
        raise ValueError("a header's value cannot hold a line break")
    return as_text(value)


def in_json(value: Any) -> str:
    return json.dumps(as_text(value), ensure_ascii=False)[1:-1]


def as_json(value: Any) -> str:
    is_number = isinstance(value, str) and re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", value)
    return str(value) if is_number else json.dumps(value, ensure_ascii=False)


def in_xml(value: Any) -> str:
    return re.sub(r"[&<>\"']", lambda found: f"&#{ord(found[0])};", as_text(value))


def in_quotes(value: Any) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", re.sub(r"[\0-\x1f]+", " ", as_text(value)))


def in_single_quotes(value: Any) -> str:
    return in_quotes(value).replace("'", "\\'")


def in_inner_quotes(value: Any) -> str:
    return in_json(in_quotes(value))


def in_inner_css(value: Any) -> str:
    return in_json(in_css(value))


def in_css(value: Any) -> str:
    return re.sub(r"[^\w-]", lambda found: f"\\{ord(found[0]):x} ", as_text(value), flags=re.ASCII)


def in_regex(value: Any) -> str:
    words = (
        re.sub(r"[!-/:-@\[-`{-~]", lambda found: f"\\x{ord(found[0]):02x}", word) for word in as_text(value).split()
    )
    return r"\s+".join(words) or "(?:)"


def as_xpath(value: Any) -> str:
    if re.fullmatch(r"[1-9][0-9]{0,8}", as_text(value)):
        return as_text(value)
    return "concat('" + as_text(value).replace("'", "', \"'\", '") + "', '')"


def part(value: Any, *keys: str) -> Any:
    for key in keys:
        if isinstance(value, list) and re.fullmatch(r"-?[0-9]+", key) and -len(value) <= int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            raise ValueError(f"there is no [{key}] in {as_text(value)[:80]!r}")
    return value


def address(base: str, url: str) -> str:
    """Returns the full URL. A path goes below the base, unless it already begins with the base's own path."""
    if not base or re.match(r"(?i)https?://|about:blank$|(back|forward|reload)$", url):
        return url
    origin, path = re.findall(r"(\w+://[^/?#]*)([^?#]*)", base)[0]
    path = path.rstrip("/")
    return (
        origin + url
        if re.match(re.escape(path) + "([/?#]|$)", url) and url[:1] == "/"
        else f"{origin}{path}/{url.removeprefix('/')}"
    )
