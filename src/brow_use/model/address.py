"""Parses and completes URLs as people type them."""

import ipaddress
import re
from urllib.parse import urlsplit

from brow_use.model.errors import UsageError

_DEFAULT_PORTS = {"http": 80, "https": 443}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_LOCAL_SUFFIXES = (".localhost", ".local", ".test", ".internal", ".lan")


def has_scheme(typed: str) -> bool:
    """Tells whether the text starts with a scheme. `localhost:8000` does not, since a port follows its colon."""
    return bool(_SCHEME.match(typed))


def web_url(typed: str) -> str:
    """Returns a full http(s) URL. One without a scheme gets http if it is local or names a port, and else https."""
    text = typed.strip()
    try:
        if not has_scheme(text):
            bare = urlsplit("//" + text.removeprefix("//"))
            plain = bare.port != 443 and (bare.port is not None or _is_local(bare.hostname or ""))
            text = f"{'http' if plain else 'https'}:{bare.geturl()}"
        parts = urlsplit(text)
        valid = parts.scheme in _DEFAULT_PORTS and parts.hostname and " " not in parts.netloc and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError(f"{typed!r} is not a web URL. Give one such as http://localhost:8000/.")
    return parts._replace(path=parts.path or "/").geturl()


def origin_of(url: str) -> str:
    """Returns `scheme://host[:port]` as a browser writes it, or an empty string for a URL that is not http(s)."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        host = f"[{host}]" if ":" in host else host if host.isascii() else host.encode("idna").decode()
    except ValueError:
        return ""
    if parts.scheme not in _DEFAULT_PORTS:
        return ""
    return f"{parts.scheme}://{host}" + (f":{port}" if port not in (None, _DEFAULT_PORTS[parts.scheme]) else "")


def local_part(url: str) -> str:
    """Returns the URL's path, query and fragment."""
    return urlsplit(url)._replace(scheme="", netloc="").geturl() or "/"


def is_url_of(value: str, url: str) -> bool:
    """Tells whether a parameter's value is the page at `url`, with or without its origin and whatever its query."""
    return value.removeprefix(origin_of(url)).partition("?")[0] == urlsplit(url).path


def _is_local(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_SUFFIXES)
    return True
