"""Keeps secrets out of output: by their place, as whole values, and anywhere if they are distinctive."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Self

from brow_use.policy import places
from brow_use.policy.cookies import CookieKind, is_record_id
from brow_use.policy.credentials import (
    is_coined,
    is_common,
    is_distinctive,
    is_password_name,
    is_placeholder,
    is_secret_header,
    names_ordinary_data,
    opens_something,
    without_issued_keys,
)
from brow_use.policy.disguises import SecretReplacer, SecretSpelling, anchor_of, spellings_for
from brow_use.policy.embedded import captioned_tokens, in_embedded
from brow_use.policy.path_tokens import in_paths
from brow_use.policy.purpose import means_sign_in, means_username
from brow_use.policy.shown_keys import KEY_WORD, shown_keys

__all__ = ["MASK", "ONE_TIME_CODE", "Masker", "is_distinctive"]

MASK = "***"
ONE_TIME_CODE = "TOTP_CODE"
"""The name under which a one-time code is learnt."""
_MOST_LEARNT = 512
_MOST_URLS = 2000
_LONGEST_VALUE = 8192
# Any request may hold one of these, and masking it would hide nothing.
_SAYS_NOTHING = re.compile(r"(?i).?|true|false|null|none|on|off|yes|no")
_ANNOUNCES = re.compile(r"(?i)\b(password|passwort|passphrase|passcode|pin|secret)(:| is:?| ist)? [\'“‘]?$")
_LINK = re.compile(r'("(?:url|link)":"(?:[^"\\]++|\\.)*+")')
_WEB_URL = re.compile(r"https?://\S+")


class Masker:
    def __init__(self, secrets: Mapping[str, str] = MappingProxyType({}), *, capacity: int = _MOST_LEARNT) -> None:
        """`secrets` maps names to values. Past `capacity`, the unnamed value learnt longest ago is forgotten."""
        self._capacity = capacity
        self._named: dict[str, str] = {}
        self._unnamed: dict[str, None] = {}
        self._tokens: dict[str, None] = {}
        self._plain: dict[str, str] = {}
        """The values that are masked only where they stand whole, each with the part of it that is never escaped."""
        self._spellings: dict[str, list[SecretSpelling]] = {}
        self._haystacks: dict[bool, SecretReplacer] = {}
        self._hidden_cookies: set[str] = set()
        """The tokens that a page may yet show to be the ids of records."""
        self._record_ids: set[str] = set()
        self._real_urls: dict[str, str] = {}
        for name, value in secrets.items():
            self.learn(value, name)

    @classmethod
    def from_values(cls, values: Mapping[str, str | None], *, capacity: int = _MOST_LEARNT) -> Self:
        masker = cls(capacity=max(capacity, len(values)))
        for value, name in values.items():
            masker.learn(value, name)
        return masker

    def values(self) -> dict[str, str | None]:
        """Returns each known secret with its name, in clear text. Store this only where the user alone can read it."""
        return {**self._tokens, **self._unnamed, **self._named}

    def learn(self, value: str, name: str | None = None) -> None:
        """Learns a secret. A value keeps the first name that it was given."""
        value = value[:_LONGEST_VALUE]
        if not value or value in self._named or is_placeholder(value):
            return
        if name or value not in self._unnamed:
            self._tokens.pop(value, None)
            if name:
                self._named[value] = name
            self._prepare(value)
        self._unnamed.pop(value, None)
        if not name:
            self._keep(value, self._unnamed)

    def learn_token(self, value: str) -> None:
        """Learns a value that the app issued. It is kept apart, as there may be a new one on each page."""
        value = value[:_LONGEST_VALUE]
        if is_distinctive(value) and value not in self._named and value not in self._unnamed:
            if value not in self._tokens:
                self._prepare(value)
            self._tokens.pop(value, None)
            self._keep(value, self._tokens)

    def learn_cookie(self, value: str, kind: CookieKind, shown: Iterable[str] = ()) -> None:
        """Learns a cookie's value if it may be a credential. `shown` are the URLs of the open pages and their links."""
        if kind is CookieKind.CREDENTIAL:
            self._hidden_cookies.discard(value)
            self.learn_token(value)
        elif kind is CookieKind.HIDDEN and value not in self._record_ids and not self.knows(value):
            self._hidden_cookies.add(value)
            self.learn_token(value)
            self._spare_record_ids(json.dumps(list(shown)))

    def learn_from(self, name: str, value: str) -> str:
        """Learns a value that was found in a secret's place, if it is a token. It can be given as a `places.Hide`."""
        if opens_something(name, value) or (is_password_name(name) and is_coined(value)):
            self.learn_token(value) if is_distinctive(value) else self.learn(value)
        return value

    def knows(self, value: str) -> bool:
        """Tells whether this is exactly a known secret, distinctive or not."""
        return value in self._named or value in self._unnamed or value in self._tokens

    def is_whole_secret(self, name: str, value: str, *, is_sent: bool = False) -> bool:
        """Tells whether a whole value, under this name, is a known secret that is too plain to be masked anywhere.

        `admin` is taken for the password only in what the browser sends, since the app's answers are full of it.
        """
        if value not in self._plain or (self._is_common(value) and not is_sent):
            return False
        own_name = re.split(r"[\[.]", name)[-1]
        return not means_username(own_name) and not names_ordinary_data(own_name)

    def whole_secrets(self, text: str, *, is_sent: bool = False) -> places.Also | None:
        """Returns the test for `places`, or None where the text cannot hold such a value and need not be searched."""
        may_hold = (anchor in text and (is_sent or not self._is_common(value)) for value, anchor in self._plain.items())
        return partial(self.is_whole_secret, is_sent=is_sent) if any(may_hold) else None

    def label(self, value: str) -> str:
        """Returns the mask to write in place of a value that is known to be secret."""
        if is_placeholder(value):
            return value
        return f"{{secret:{self._named[value]}}}" if value in self._named else MASK

    def text(self, s: str) -> str:
        """Masks the distinctive values: plain, escaped for JSON, HTML or a URL, and in base64. JSON stays valid."""
        masked = without_issued_keys(self._replace(s, with_tokens=True), MASK)
        for value in self._plain:
            # "Change password: admin" is a page about the user admin.
            if value in masked and not self._is_common(value):
                masked = self._in_sentences(masked, value, only_announced=True)
        return masked

    def prose(self, s: str) -> str:
        """Masks what a user or an agent wrote, where a coined word such as `PurpleMonkey` can only be the secret."""
        for value in filter(is_coined, self._plain):
            s = self._in_sentences(s, value, only_announced=False)
        return self.url(s)

    def reading(self, raw: str) -> str:
        """Masks the JSON that a page was read as. Its links keep the app's tokens, so that they can be followed."""
        self._spare_record_ids(raw)
        for name, value in captioned_tokens(raw):
            self.learn_from(name, value)
        texts = _LINK.sub('"url":""', raw)
        in_paths(in_embedded(texts, self.learn_from), self.learn_from)
        keys = dict.fromkeys(value for name, value in shown_keys(texts) if opens_something(name, value))
        for value in list(keys)[-self._capacity :]:
            self.learn_token(value)
        # A table may hold more keys than are remembered.
        masked = KEY_WORD.sub(lambda m: self.label(m[0]) if m[0] in keys else m[0], raw) if keys else raw
        masked = self.text(masked)
        if masked == raw:
            return raw
        links = (self._replace(link, with_tokens=False) for link in _LINK.findall(raw))
        return _LINK.sub(lambda found: next(links, found[0]), masked)

    def url(self, s: str) -> str:
        """Masks a URL, or a text with URLs in it."""
        is_url = bool(_WEB_URL.fullmatch(s))
        also = self.whole_secrets(s, is_sent=True)
        if also and not (is_url and means_sign_in(s)):
            also = self.whole_secrets(s)
        masked = places.in_urls(self.text(s), self._hide, also)
        if is_url and MASK in masked and MASK not in s:
            self._real_urls.pop(masked, None)
            self._real_urls[masked] = s
            if len(self._real_urls) > _MOST_URLS:
                del self._real_urls[next(iter(self._real_urls))]
        return masked

    def real_url(self, url: str, links: Iterable[str] = ()) -> str:
        """Returns the URL that was shown as this masked one: one of a page's `links`, or else the latest.

        Only a whole URL is put back, so a token goes nowhere but where the app itself sent it.
        """
        if MASK not in url:
            return url
        return next((link for link in links if self.url(link) == url), self._real_urls.get(url, url))

    def headers(self, headers: Mapping[str, str], *, is_sent: bool = True) -> dict[str, str]:
        def masked(name: str, value: str) -> str:
            if is_secret_header(name):
                return MASK
            return self.label(value) if self.is_whole_secret(name, value, is_sent=is_sent) else self.url(value)

        return {name: masked(name, value) for name, value in headers.items()}

    def body(self, text: str, content_type: str, *, is_sent: bool = False) -> str:
        also = self.whole_secrets(text, is_sent=is_sent)
        return self.url(places.in_body(text, content_type, self._hide, also))

    def _is_common(self, value: str) -> bool:
        """A one-time code such as 555440 only happens to look like everyday data."""
        return is_common(value) and self._named.get(value) != ONE_TIME_CODE

    def _hide(self, _name: str, value: str) -> str:
        return self.label(value)

    def _spare_record_ids(self, shown: str) -> None:
        for value in [value for value in self._hidden_cookies if is_record_id(CookieKind.HIDDEN, value, shown)]:
            self._record_ids.add(value)
            self._forget(value, self._tokens)

    def _in_sentences(self, text: str, value: str, *, only_announced: bool) -> str:
        def masked(found: re.Match[str]) -> str:
            before = text[max(found.start() - 30, 0) : found.start()]
            is_secret = _ANNOUNCES.search(before) if only_announced else not before[-1:].isalnum()
            return self.label(value) if is_secret else value

        return re.sub(rf"{re.escape(value)}(?!\w)", masked, text)

    def _prepare(self, value: str) -> None:
        # A secret read from a file often ends in a newline that the page never sees.
        bare = value.strip()
        if is_distinctive(value) or is_coined(bare):
            self._spellings[value] = spellings_for(bare, self.label(value), is_whole=not is_distinctive(value))
            self._haystacks.clear()
        if not is_distinctive(value) and not _SAYS_NOTHING.fullmatch(bare):
            self._plain[value] = anchor_of(bare)

    def _keep(self, value: str, among: dict[str, None]) -> None:
        among[value] = None
        if len(among) > self._capacity:
            self._forget(next(iter(among)), among)

    def _forget(self, value: str, among: dict[str, None]) -> None:
        self._hidden_cookies.discard(value)
        if value in among:
            del among[value]
            self._spellings.pop(value, None)
            self._plain.pop(value, None)
            self._haystacks.clear()

    def _replace(self, text: str, *, with_tokens: bool) -> str:
        if not self._spellings:
            return text
        if (replacer := self._haystacks.get(with_tokens)) is None:
            values = [value for value in self._spellings if with_tokens or value not in self._tokens]
            replacer = self._haystacks[with_tokens] = SecretReplacer(
                n for value in values for n in self._spellings[value]
            )
        return replacer.replace(text)
