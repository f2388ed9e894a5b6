"""Decides which names hold a secret, and which values can be told from ordinary text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from brow_use.policy.lexicon import squeezed, words_of

_PASSWORD = re.compile(
    r"(password|passwd|passphrase|passcode|passwort|kennwort|motdepasse|contrasena|senha|wachtwoord|pwd)"
    r"(\d|confirm|confirmation|again|repeat|new|old|current|hash)?$|^(user|new|old|login)?(pass|pw)\d?$"
)
_TOKEN = re.compile(
    r"(token|secret|jwt|csrf|xsrf|authorization|apischlussel|(cle|clave|chave|chiave)(d|de)?api|"
    r"(api|access|secret|private|auth|session|subscription|licen[sc]e|signing|encryption|master|consumer)key)"
    r"(\d|value|input|field)?$|"
    r"^(otp|totp|cvv|cvc|bearer|cookie|credential|jsessionid|phpsessid|sessid|sesskey|samlresponse|codeverifier|"
    r"clientassertion|xamzsignature|xamzcredential|xgoogsignature)$"
)
# These only say where a list goes on.
_BOOKMARK = re.compile(
    r"(page|paging|pagination|next|prev|previous|forward|backward|continu[a-z]{1,5}|cursor|(?<!a)sync|skip|delta|"
    r"resum[a-z]{1,5}|scroll)token$"
)
_SESSION = re.compile(r"(x|user|auth|login|http|asp|aspnet|j|php)?sess(ion)?(id)?|(x|connect|osc)?sid|zenid|cftoken")
# `?code=` is a product's as often as an OAuth grant.
_AMBIGUOUS = frozenset({"code", "ticket", "sig", "signature", "auth", "key", "appkey"})
# A field of such a name may as well hold a coin, a status or a flavour.
_EVERYDAY = re.compile(r"(?<!api)(?<!access)(?<!auth)(?<!refresh)(token|authorization|cookie|credential|bearer)$")
_ORDINARY = frozenset(
    """role roles group groups owner author by type kind tab view section page app module realm database db title label
    name id slug scope mode action status category tenant client path""".split()
)
_STOCK = re.compile(
    r"(?i)(new|old|current)?[-_]?(password|admin|administrator|user|test|demo|secret|guest|root)[-_]?\d?"
)
_PLACEHOLDER = re.compile(r"\{secret:[^{}]*\}|\*+|•+")
_UUID = re.compile(r"(?i)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")
_PART_OF_NAME = re.compile(r"(?:[A-Z]?[a-z]{2,14}+(?![a-z]))++\d{0,4}|[A-Z]{1,12}\d{0,4}|\d{1,8}|.{0,3}")
# Issuers begin their keys so in order that they can be found. Each pattern starts with plain text, which is quick.
_KEY_SHAPES = {
    start: re.compile(re.escape(start) + rest, re.ASCII)
    for start, rest in {
        "eyJ": r"[\w-]{8,500}+\.[\w-]{8,}+\.[\w-]{8,}+",
        "sk_": r"(?<![A-Za-z]sk_)(?:live|test)_[A-Za-z\d]{16,}",
        "sk-": r"(?<![A-Za-z]sk-)(?:(?:proj|ant)-[\w-]{32,}|[A-Za-z\d]{40,})",
        "whsec_": r"[A-Za-z\d]{24,}",
        "ghp_": r"[A-Za-z\d]{36,}",
        "github_pat_": r"\w{40,}",
        "glpat-": r"[\w-]{20,}",
        "xox": r"[abps]-\d{6,}-[A-Za-z\d-]{16,}",
        "AIza": r"(?<![\w+/-]AIza)[\w-]{35}(?![\w+/-])",
        "-----BEGIN ": r"[A-Z ]{0,12}PRIVATE KEY-----(?:[\w+/=\s]|\\+[nr/]){60,}+-----END [A-Z ]{11,23}-----",
    }.items()
}


@lru_cache(maxsize=4096)
def is_password_name(name: str) -> bool:
    return len(name) < 100 and bool(_PASSWORD.search(squeezed(name)))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """Tells whether a parameter, a JSON key, a field or a header of this name holds a secret, whatever its value."""
    if len(name) >= 100:
        return False
    key = squeezed(name)
    return bool(_PASSWORD.search(key) or (_TOKEN.search(key) and not _BOOKMARK.search(key)))


@lru_cache(maxsize=4096)
def is_session_name(name: str) -> bool:
    return len(name) < 100 and bool(_SESSION.fullmatch(squeezed(name)))


def is_forgery_token(name: str) -> bool:
    """Tells whether this names a CSRF token, which is useless without the cookie and so is masked by place only."""
    return bool(re.search(r"(?i)[cx]srf|authenticity|verification", name))


def is_secret_header(name: str) -> bool:
    known = ("cookie", "set-cookie", "x-auth", "x-wp-nonce")
    return name.lower() in known or is_secret_name(name) or is_session_name(name)


def is_secret_member(name: str, value: str) -> bool:
    """Tells whether a member of JSON or of a form is a secret. A short value such as `session_id=42` is not."""
    if is_secret_name(name):
        return True
    return is_session_name(name) and len(value) >= 16 and is_token_like(value) and not _is_made_of_words(value)


def is_secret_parameter(name: str, value: str) -> bool:
    """Tells whether a parameter of a URL's query, fragment or path is a secret."""
    if name.lower() in _AMBIGUOUS:
        return len(value) >= 20 and looks_random(value) and not (name.lower() == "key" and is_uuid(value))
    return is_secret_member(name, value) and (name != "token" or len(value) >= 6)


def secret_field_name(names: Iterable[str], value: str) -> str | None:
    """Of a field's name, id and labels, returns the first that shows its value to be a secret, or a mask to be one."""
    for name in map(_subject, names):
        key = squeezed(name)
        if _EVERYDAY.search(key) and not is_token_like(value) and not is_placeholder(value):
            continue
        if is_secret_member(name, value) or (key == "key" and is_secret_parameter(key, value)):
            return name
    return None


@lru_cache(maxsize=4096)
def names_keys(caption: str) -> bool:
    """Tells whether a caption or a column's header, such as "API keys (live)", says that secrets follow."""
    subject = _subject(caption)
    return is_secret_name(subject) or is_secret_name(subject.removesuffix("s"))


def is_key_under(caption: str, value: str) -> bool:
    """Tells whether a text under a caption that names keys is one. A UUID under a mere "Token" may be a record's id."""
    if is_uuid(value):
        return not _EVERYDAY.search(squeezed(_subject(caption)).removesuffix("s"))
    return is_key_like(value)


@lru_cache(maxsize=4096)
def _subject(label: str) -> str:
    """Returns the subject of a label, such as "API key" for "API key for the mailer (optional)"."""
    return re.split(r"(?i)\s+(?:for|of|from|here)\b|\s*[(:*?.…]\s*(?=[^\w]|$)|\s+\(", label[:200], maxsplit=1)[0]


def opens_something(name: str, value: str) -> bool:
    """Tells whether a value that was found in a secret's place is to be masked wherever else it stands.

    In a response, `"password": "Mot de passe"` may be a translation, and a session's UUID may be a record's id.
    """
    return is_token_like(value) and not is_forgery_token(name) and not (is_session_name(name) and is_uuid(value))


def is_placeholder(value: str) -> bool:
    """Tells whether the value is a mask that was put in place of a secret."""
    return bool(_PLACEHOLDER.fullmatch(value))


def is_distinctive(value: str) -> bool:
    """Tells whether the value is too unusual to occur by chance, so that it can be masked wherever it occurs."""
    text = value.strip()
    if is_common(text) or is_placeholder(text):
        return False
    if text.isdigit():
        return len(text) >= 9
    if not all(character.isalpha() or character == " " for character in text):
        return len(text) >= 8 or not re.fullmatch(r"[a-z_./-]+|[\d.:/ -]+", text)
    has_inner_capitals = len(re.findall(r"[a-z][A-Z]", text)) >= 2
    return len(text) >= 14 or (len(text) >= 8 and has_inner_capitals) or max(text) >= "\u3000"


def is_common(value: str) -> bool:
    """Tells whether any app's data is likely to hold this very value, as it does `admin` and `1234`."""
    is_run_of_digits = value in "01234567890" or value in "9876543210"
    return len(value) < 6 or len(set(value)) < 4 or is_run_of_digits or bool(_STOCK.fullmatch(value))


def is_coined(value: str) -> bool:
    """Tells whether the value is a made-up compound such as `PurpleMonkey`, and so no word of any language."""
    return len(value) >= 8 and not is_common(value) and bool(re.search(r"[a-z][A-Z]", value))


def names_ordinary_data(name: str) -> bool:
    """Tells whether a word under this name is the app's own, even if it is someone's password too: `role=admin`."""
    return any(word in _ORDINARY for word in words_of(name)[-1:])


def is_token_like(value: str) -> bool:
    """Tells whether the value could be a key, and is no word, sentence or URL."""
    is_mixed = re.fullmatch(r"(?!/|\w+://)(?=.*\d)\S{8,}", value) and not re.fullmatch(r"\d{4}-\d\d-\d\d.*", value)
    return bool(is_mixed) or looks_random(value)


def is_key_like(value: str) -> bool:
    """Tells whether the value is long and random, and is neither a name nor an address on a blockchain."""
    is_address = re.fullmatch(r"0x[\da-fA-F]{40}", value)
    return len(value) >= 16 and looks_random(value) and not is_address and not _is_made_of_words(value)


def _is_made_of_words(value: str) -> bool:
    """Tells whether a person made the value up from words and numbers, as with `Autumn-2026-Term1`."""
    has_word = re.search(r"[a-z]{4}|(?<![^-_./:])[A-Z]{5,}(?![^-_./:])", value)
    return bool(has_word) and all(map(_PART_OF_NAME.fullmatch, re.split(r"[-_./:]", value)))


def is_uuid(value: str) -> bool:
    return bool(_UUID.fullmatch(value))


def looks_random(value: str) -> bool:
    """Tells whether the value could be a generated token, and is no setting, date, URL or name."""
    if len(value) < 12 or re.search(r"\s|://|^/|^[{\[]|^[^@]+@[\w.-]+$", value) or not is_distinctive(value):
        return False
    if re.fullmatch(r"[\d.:TZ+/_-]+|[A-Za-z_]+/[A-Za-z_/]+", value):
        return False
    changes = len(re.findall(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z])", value))
    return changes >= 4 or (len(value) >= 24 and value.isalnum())


def without_issued_keys(text: str, mask: str) -> str:
    """Replaces JSON Web Tokens, private keys, and the keys that their issuers mark with a prefix."""
    for start, pattern in _KEY_SHAPES.items():
        if start in text:
            text = pattern.sub(mask, text)
    return text
