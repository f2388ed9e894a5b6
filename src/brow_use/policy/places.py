"""The places in an address, a form, JSON and HTML that hold a secret, whatever its value is.

Each function hands `hide` the name and the decoded value at each such place, and writes what that returns there.
The rest of the text stays as it was, byte for byte.
"""

import html
import json
import re
from collections.abc import Callable
from urllib.parse import unquote, unquote_plus

from brow_use.policy.credentials import is_password_name, is_secret_name, looks_random

Hide = Callable[[str, str], str]
Also = Callable[[str, str], bool]
"""Picks further places by name and value, for a caller that knows more than the names tell."""

_USERINFO = re.compile(r"://([^/?#@:\s\"'<>\\]{0,200}+)(?::([^/?#\s\"'<>\\]{0,500}))?@")
_PARAMETER = re.compile(r"([?&#;])([\w.%\[\]-]{1,100}+)=([^&#\s\"'<>\\?;]++)")
_FORM_FIELD = re.compile(r"(^|&)([^&=]{1,200}+)=([^&]++)")
_PART = re.compile(r'(?is)(\bname="([^"\n]{0,200}+)"[^\n]{0,500}+\n(?:[^\r\n]++\r?\n){0,9}+\r?\n)(.*?)(?=\r?\n--|\Z)')
# The closing quote is optional, for text that was cut short.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_JSON_MEMBER = re.compile(rf"({_STRING})(?:(\s*:\s*)(?=[\"\d])({_STRING}|\d[\d.eE+-]*+))?")
# JSON with none of these is not searched, so each name that `is_secret_name` knows must hold one.
_SUSPECT = re.compile(r"pass|pw|token|secret|key|srf|auth|jwt|otp|cv[vc]|bearer|cookie|sess|cred|saml|kennw|senha|"
                      r"contrase|wachtw|verifier|assertion|signature")  # fmt: skip
_TAG = re.compile(r"""<(?:input|meta)\b(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>?""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:-]++)(\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_ASSIGNMENT = re.compile(r"""(?<![\w$-])([\w$-]{3,60}+)(["']?\s*[:=]\s*)(["'])([^"'\\\s<>]{6,4096}+)\3""")


def is_secret_parameter(name: str, value: str) -> bool:
    # `?code=` is a product's as often as an OAuth grant, and `?token=` may be a coin.
    if name in ("code", "ticket", "sig", "signature", "auth", "sid"):
        return len(value) >= 20 and looks_random(value)
    return is_secret_name(name) and (name != "token" or len(value) >= 6)


def in_urls(text: str, hide: Hide, also: Also | None = None) -> str:
    """`text` is an address, or any text with addresses in it."""

    def userinfo(found: re.Match[str]) -> str:
        if found[2]:
            return f"://{found[1]}:{hide('password', unquote(found[2]))}@"
        return f"://{hide('token', found[1])}@" if looks_random(found[1]) else found[0]

    def parameter(found: re.Match[str]) -> str:
        name, value = unquote(found[2]), found[3]
        is_secret = is_secret_parameter(name, value) or (also is not None and also(name, unquote_plus(value)))
        return f"{found[1]}{found[2]}={hide(name, unquote_plus(value))}" if is_secret else found[0]

    if "@" in text:
        text = _USERINFO.sub(userinfo, text)
    return _PARAMETER.sub(parameter, text) if "=" in text else text


def in_body(text: str, content_type: str, hide: Hide, also: Also | None = None) -> str:
    def field(name: str, value: str, written: str) -> str:
        is_secret = is_secret_name(name) or (also is not None and also(name, value))
        return hide(name, value) if value and is_secret else written

    kind = content_type.lower()
    if "multipart/" in kind:
        return _PART.sub(lambda m: m[1] + field(m[2], m[3], m[3]), text)
    # Scripts often send JSON under another type.
    if "json" in kind or text.lstrip()[:1] in ("{", "["):
        return in_json(text, hide, also)
    if "html" in kind or "xml" in kind:
        return in_html(text, hide)
    if "urlencoded" in kind or re.fullmatch(r"[^\s=]+=\S*\s*", text):
        return _FORM_FIELD.sub(lambda m: f"{m[1]}{m[2]}={field(unquote_plus(m[2]), unquote_plus(m[3]), m[3])}", text)
    return text


def in_json(text: str, hide: Hide, also: Also | None = None) -> str:
    """Also for JSON that was cut short, or is several documents."""

    def member(found: re.Match[str]) -> str:
        name, value = found[1][1:-1], found[3]
        if not value or value == '""':
            return found[0]
        if not value.startswith('"'):
            return f"{found[1]}{found[2]}{json.dumps(hide(name, value))}" if is_password_name(name) else found[0]
        # Some token endpoints answer with a bare `access` and `refresh`.
        is_secret = is_secret_name(name) or (value.startswith('"eyJ') and value.count(".") == 2)
        is_secret = is_secret or (also is not None and also(name, value[1:-1]))
        if not is_secret and not value.startswith(('"{', '"[')):
            return found[0]
        try:
            plain = json.loads(value, strict=False)
        except ValueError:
            plain = value[1:-1]
        masked = hide(name, plain) if is_secret else in_json(plain, hide, also)
        return found[0] if masked == plain else f"{found[1]}{found[2]}{json.dumps(masked)}"

    return _JSON_MEMBER.sub(member, text) if also or "eyJ" in text or _SUSPECT.search(text.lower()) else text


def secret_field(attributes: dict[str, str]) -> str | None:
    """For an `<input>` or a `<meta>` whose value is a secret, a name that says which kind."""
    kind, name = attributes.get("type", "text").lower(), attributes.get("name") or attributes.get("id") or ""
    if kind == "password" or attributes.get("autocomplete", "").endswith("-password"):
        return "password"
    return name if kind in ("text", "hidden") and is_secret_name(name) else None


def in_tags(text: str, hide: Hide) -> str:
    """Only the values of `<input>` and `<meta>` tags."""

    def tag(found: re.Match[str]) -> str:
        name = secret_field({key.lower(): value.strip("\"'") for key, _, value in _ATTRIBUTE.findall(found[0])})
        if name is None:
            return found[0]

        def attribute(pair: re.Match[str]) -> str:
            value = pair[3][1:-1] if pair[3][0] in "\"'" else pair[3]
            if pair[1].lower() not in ("value", "content") or not value:
                return pair[0]
            return f'{pair[1]}{pair[2]}"{hide(name, html.unescape(value))}"'

        return _ATTRIBUTE.sub(attribute, found[0])

    return _TAG.sub(tag, text)


def in_html(text: str, hide: Hide) -> str:
    """Fields, and tokens that an inline script is given."""

    def assignment(found: re.Match[str]) -> str:
        if not (is_secret_name(found[1]) and looks_random(found[4])):
            return found[0]
        return f"{found[1]}{found[2]}{found[3]}{hide(found[1], found[4])}{found[3]}"

    def script(found: re.Match[str]) -> str:
        return _ASSIGNMENT.sub(assignment, found[0])

    return re.sub(r"(?is)<script\b.*?(?:</script|\Z)", script, in_tags(text, hide))
