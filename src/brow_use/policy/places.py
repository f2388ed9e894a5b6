"""Finds the places in a URL, a form, JSON and HTML that hold a secret, whatever its value is.

Each function hands `hide` the name and the decoded value at each such place, and writes what that returns there. The
rest of the text stays as it was, byte for byte.
"""

import html
import json
import re
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import unquote, unquote_plus

from brow_use.policy.credentials import (
    is_password_name,
    is_secret_member,
    is_secret_parameter,
    is_session_name,
    looks_random,
    secret_field_name,
)
from brow_use.policy.embedded import in_embedded
from brow_use.policy.path_tokens import in_paths

Hide = Callable[[str, str], str]
Also = Callable[[str, str], bool]
"""Picks further places by name and value. A value that is given by position has an empty name."""

_USERINFO = re.compile(r"(:\\{0,7}+/\\{0,7}+/)([^/?#@:\s\"'<>\\]{0,200}+)(?::([^/?#\s\"'<>\\]{0,500}))?@")
# The same in a URL that is itself the value of a form's field or of a parameter.
_NESTED_USERINFO = re.compile(
    r"(%3[Aa]%2[Ff]%2[Ff](?:[\w.~-]|%25){0,200}+%3[Aa])((?:[\w.~*!()$-]|%(?!2[Ff023]|3[Ff]|0)\w\w){1,500})(?=%40)"
)
_PARAMETER = re.compile(r"([?&#;]|\\u0026)([\w.%\[\]-]{1,100}+)=([^&#\s\"'<>\\?;]++)")
_NESTED_PARAMETER = re.compile(r"(%3[FfBb]|%2[36])([\w.-]{1,100}+)(%3[Dd])((?:[^%]|%(?!2[36]|3[FfBb]))++)")
# ASP.NET without cookies: /(S(lit3py55t21z5v55vlm25s55))/orders
_PATH_SESSION = re.compile(r"(?<=[()][SF]\()[\w-]{20,}+(?=\))")
_FORM_FIELD = re.compile(r"(^|&)([^&=]{1,200}+)=([^&]++)")
_PART = re.compile(r'(?is)(\bname="([^"\n]{0,200}+)"[^\n]{0,500}+\n(?:[^\r\n]++\r?\n){0,9}+\r?\n)(.*?)(?=\r?\n--|\Z)')
_LINE = re.compile(r"(?m)^(?:([\w-]{1,100}+)([:=] ?))?([^\r\n\0]++)")
# The closing quote is optional, for text that was cut short.
_STRING = r'"(?:[^"\\]++|\\.)*+"?+'
_JSON_VALUE = re.compile(rf"(?:({_STRING})(\s*+:\s*+))?({_STRING}(?!\s*+:)|\d[\d.eE+-]*+)|{_STRING}")
# JSON with none of these is not searched, so each name that `is_secret_member` knows must hold one.
_SUSPECT = re.compile(r"pass|pw|token|secret|key|srf|auth|jwt|otp|cv[vc]|bearer|cookie|sess|cred|saml|kennw|senha|"
                      r"contrase|wachtw|verifier|assertion|signature|sid\"|zenid|api")  # fmt: skip
_INSIDE_TAG = r"""(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
_TAG = re.compile(rf"<(?:input|meta)\b{_INSIDE_TAG}>?|(<textarea\b{_INSIDE_TAG}>)([^<]*+)", re.IGNORECASE)
_LABEL = re.compile(rf"<label\b({_INSIDE_TAG})>((?:[^<]++|<(?!/?label|input|textarea)[^<>]*+>){{0,9}}+)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:-]++)(\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_ELEMENT = re.compile(r"(<(?:[\w.-]++:)?([\w.-]++)[^<>]*+>)([^<]++)(?=</)")
_HOLDS_NO_TEXT = frozenset({"checkbox", "radio", "submit", "button", "reset", "image", "file"})


def in_urls(text: str, hide: Hide, also: Also | None = None) -> str:
    """Hides the secrets in a URL, or in the URLs of any text."""

    def userinfo(found: re.Match[str]) -> str:
        if found[3]:
            return f"{found[1]}{found[2]}:{hide('password', unquote(found[3]))}@"
        return f"{found[1]}{hide('token', found[2])}@" if looks_random(found[2]) else found[0]

    def is_secret(name: str, value: str) -> bool:
        return is_secret_parameter(name, value) or (also is not None and also(name, unquote_plus(value)))

    def nested(found: re.Match[str]) -> str:
        value = unquote(found[4])
        return f"{found[1]}{found[2]}{found[3]}{hide(found[2], value)}" if is_secret(found[2], value) else found[0]

    def parameter(found: re.Match[str]) -> str:
        name, value, rest = unquote(found[2]), found[3], ""
        if found[1] == ";" and is_session_name(name):  # The path may go on after its parameter.
            value, slash, more = value.partition("/")
            rest = slash + more
        if value and is_secret(name, value):
            return f"{found[1]}{found[2]}={hide(name, unquote_plus(value))}{rest}"
        return f"{found[1]}{found[2]}={_NESTED_PARAMETER.sub(nested, found[3])}" if "%" in value else found[0]

    if "@" in text:
        text = _USERINFO.sub(userinfo, text)
    if "%40" in text:
        text = _NESTED_USERINFO.sub(lambda found: found[1] + hide("password", unquote(unquote(found[2]))), text)
    text = in_paths(text, hide)
    if "/(" in text:
        text = _PATH_SESSION.sub(lambda found: hide("session", found[0]), text)
    return _PARAMETER.sub(parameter, text) if "=" in text else text


def in_body(text: str, content_type: str, hide: Hide, also: Also | None = None) -> str:
    """Hides the secrets in a body or a WebSocket message of any type, since scripts often declare the wrong one."""

    def field(name: str, value: str, written: str) -> str:
        if value and (is_secret_member(name, value) or (also is not None and also(name, value))):
            return hide(name, value)
        # A server action or an upload sends its arguments as JSON in one field.
        masked = in_json(value, hide, also) if value[:1] in ("{", "[", '"') else value
        return written if masked == value else masked

    def line(found: re.Match[str]) -> str:
        name, value = found[1] or "", found[3]
        is_secret = also is not None and also(name, value)
        return f"{name}{found[2] or ''}{hide(name, value)}" if is_secret else found[0]

    kind = content_type.lower()
    if "multipart/" in kind:
        return _PART.sub(lambda m: m[1] + field(m[2], m[3], m[3]), text)
    if re.match(r"\s*[{\[]", text):
        return in_embedded(in_json(text, hide, also), hide, also)
    if "html" in kind or "xml" in kind or text.startswith("<?xml"):
        return in_html(text, hide, also) if "html" in kind else _in_xml(in_html(text, hide, also), hide, also)
    if "urlencoded" in kind or ("json" not in kind and re.fullmatch(r"[^\s=\"]+=\S*\s*", text)):
        return _FORM_FIELD.sub(lambda m: f"{m[1]}{m[2]}={field(unquote_plus(m[2]), unquote_plus(m[3]), m[3])}", text)
    text = _LINE.sub(line, text) if also else text
    # Socket.IO, React's server components and event streams put a prefix before their JSON.
    return in_embedded(in_json(text, hide, also), hide, also)


def in_json(text: str, hide: Hide, also: Also | None = None) -> str:
    """Hides the secrets in JSON, even if it was cut short or is several documents."""

    def member(found: re.Match[str]) -> str:
        name, written = (found[1] or "")[1:-1], found[3]
        if not written or written == '""':
            return found[0]
        is_text = written.startswith('"')
        value = _unquoted(written) if is_text else written
        is_secret = is_secret_member(name, value) if is_text else is_password_name(name)
        # Some token endpoints answer with a bare `access` and `refresh`.
        is_secret = is_secret or (value.startswith("eyJ") and value.count(".") == 2)
        if is_secret or (also is not None and also(name, value)):
            masked = hide(name, value)
        else:
            masked = in_json(value, hide, also) if value.startswith(("{", "[", '"')) else value
        return found[0] if masked == value else f"{found[1] or ''}{found[2] or ''}{json.dumps(masked)}"

    return _JSON_VALUE.sub(member, text) if also or "eyJ" in text or _SUSPECT.search(text.lower()) else text


def _unquoted(string: str) -> str:
    if "\\" in string:
        try:
            return str(json.loads(string, strict=False))
        except ValueError:
            pass
    return string[1:].removesuffix('"')


def secret_field(attributes: Mapping[str, str], value: str, labels: Iterable[str] = ()) -> str | None:
    """For an `<input>`, a `<textarea>` or a `<meta>` whose value is a secret, returns a name that says which kind."""
    kind = attributes.get("type", "text").lower()
    if kind == "password" or attributes.get("autocomplete", "").endswith("-password"):
        return "password"
    names = [attributes[key] for key in ("name", "id", "aria-label", "placeholder") if attributes.get(key)]
    return None if kind in _HOLDS_NO_TEXT else secret_field_name([*names, *labels], value)


def in_tags(text: str, hide: Hide, also: Also | None = None) -> str:
    """Hides the secret values of `<input>`, `<textarea>` and `<meta>` tags."""
    labels: dict[str | int, str] = {}
    for label in _LABEL.finditer(text):
        # A label names the field that has its `for` as an id, or the one that begins where its words end.
        labels[_attributes(label[1]).get("for") or label.end()] = re.sub(r"<[^<>]*>", "", label[2]).strip()

    def tag(found: re.Match[str]) -> str:
        attributes = _attributes(found[1] or found[0])
        value = html.unescape(found[2] or attributes.get("value") or attributes.get("content") or "").strip("\r\n")
        called = [labels[key] for key in (attributes.get("id", ""), found.start()) if key in labels]
        name = secret_field(attributes, value, called) if value else None
        if name is None and not (value and also is not None and also(attributes.get("name", ""), value)):
            return found[0]
        masked = hide(name or "", value)
        if found[1]:
            return found[1] + masked

        def attribute(pair: re.Match[str]) -> str:
            return f'{pair[1]}{pair[2]}"{masked}"' if pair[1].lower() in ("value", "content") else pair[0]

        return _ATTRIBUTE.sub(attribute, found[0])

    return _TAG.sub(tag, text)


def in_html(text: str, hide: Hide, also: Also | None = None) -> str:
    """Hides the secrets in HTML: those of fields, and the tokens in scripts and attributes."""
    return in_embedded(in_tags(text, hide, also), hide, also)


def _attributes(tag: str) -> dict[str, str]:
    return {key.lower(): value[1:-1] if value[0] in "\"'" else value for key, _, value in _ATTRIBUTE.findall(tag)}


def _in_xml(text: str, hide: Hide, also: Also | None) -> str:
    def element(found: re.Match[str]) -> str:
        name, value = found[2], html.unescape(found[3])
        is_secret = is_secret_member(name, value) or (also is not None and also(name, value))
        return found[1] + hide(name, value) if is_secret and value.strip() else found[0]

    return _ELEMENT.sub(element, text)
