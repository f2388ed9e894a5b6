"""Web addresses as people type them."""

import ipaddress
import re
from urllib.parse import urlsplit

from brow_use.model.errors import UsageError

_DEFAULT_PORTS = {"http": 80, "https": 443}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_LOCAL_SUFFIXES = (".localhost", ".local", ".test", ".internal", ".lan")


def has_scheme(typed: str) -> bool:
    """`localhost:8000` has none: what follows its colon is a port."""
    return bool(_SCHEME.match(typed))


def web_url(typed: str) -> str:
    """A whole http(s) address. One without a scheme gets http where it is local or names a port, else https."""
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
        raise UsageError(f"{typed!r} is not a web address. Give one such as http://localhost:8000/.")
    return parts._replace(path=parts.path or "/").geturl()


def origin_of(url: str) -> str:
    """`scheme://host[:port]` as a browser writes it; empty for an address that is not http(s)."""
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
    """The path, query and fragment."""
    return urlsplit(url)._replace(scheme="", netloc="").geturl() or "/"


def _is_local(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_SUFFIXES)
    return True
