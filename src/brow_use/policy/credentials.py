"""Which names hold a secret, and which values can be told from ordinary text."""

import re
from functools import lru_cache

from brow_use.policy.lexicon import squeezed

_PASSWORD = re.compile(
    r"(password|passwd|passphrase|passcode|passwort|kennwort|motdepasse|contrasena|senha|wachtwoord|pwd)"
    r"(\d|confirm|confirmation|again|repeat|new|old|current|hash)?$|^(user|new|old|login)?(pass|pw)\d?$"
)
_TOKEN = re.compile(
    r"(token|secret|jwt|csrf|xsrf|authorization|(api|access|secret|private|auth|session|subscription|license)key)$|"
    r"^(otp|totp|cvv|cvc|bearer|cookie|credential|jsessionid|phpsessid|sessid|sesskey|samlresponse|codeverifier|"
    r"clientassertion|xamzsignature|xamzcredential|xgoogsignature)$"
)
# These only say where a list goes on.
_BOOKMARK = re.compile(r"page|paging|pagination|next|prev|continu|cursor|sync|skip|delta|resum|scroll")
_STOCK = re.compile(r"(?i)(new|old|current)?[-_]?(password|admin|administrator|user|test|demo|secret|guest)[-_]?\d?")
_PLACEHOLDER = re.compile(r"\{secret:[^{}]*\}|\*+|•+")


@lru_cache(maxsize=4096)
def is_password_name(name: str) -> bool:
    return len(name) < 100 and bool(_PASSWORD.search(squeezed(name)))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """For a parameter, a JSON key, a field or a header."""
    if len(name) >= 100:
        return False
    key = squeezed(name)
    return bool(_PASSWORD.search(key) or (_TOKEN.search(key) and not _BOOKMARK.search(key)))


def is_secret_header(name: str) -> bool:
    return name.lower() in ("cookie", "set-cookie", "x-auth", "x-session-id", "x-wp-nonce") or is_secret_name(name)


def is_placeholder(value: str) -> bool:
    """It was masked before."""
    return bool(_PLACEHOLDER.fullmatch(value))


def is_distinctive(value: str) -> bool:
    """Wherever this text occurs it is the secret, and not a word or a number that happens to be the same."""
    text = value.strip()
    if len(text) < 6 or len(set(text)) < 4 or _STOCK.fullmatch(text) or is_placeholder(text):
        return False
    if text.isdigit():
        return len(text) >= 9 and text not in "01234567890" and text not in "9876543210"
    if not all(character.isalpha() or character == " " for character in text):
        return len(text) >= 8 or not re.fullmatch(r"[a-z_./-]+|[\d.:/ -]+", text)
    has_inner_capitals = len(re.findall(r"[a-z][A-Z]", text)) >= 2
    return len(text) >= 14 or (len(text) >= 8 and has_inner_capitals) or max(text) >= "\u3000"


def looks_random(value: str) -> bool:
    """It could be a generated token, and is no setting, date, address or name."""
    if len(value) < 12 or re.search(r"\s|://|^/|^[{\[]|^[^@]+@[\w.-]+$", value) or not is_distinctive(value):
        return False
    if re.fullmatch(r"[\d.:TZ+/_-]+|[A-Za-z_]+/[A-Za-z_/]+", value):
        return False
    changes = len(re.findall(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z])", value))
    return changes >= 4 or (len(value) >= 24 and value.isalnum())
