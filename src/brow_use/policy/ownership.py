"""Which writes a sandbox pass may send: those that prove to be about a record which it made itself."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote_plus, urlsplit

from brow_use.policy.addresses import is_record_id, routes_of
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.payloads import data_of, members_of
from brow_use.policy.requests import method_of
from brow_use.policy.verdict import Effect, Verdict
from brow_use.policy.words import DEACTIVATE, DELETE, PAY, SEND, SIGN_OUT

Purpose = Literal["search", "create", "edit", "delete"]

_OWN_KEY = re.compile(r"(?i)_?(id|pk|uuid)s?(\[\d*\])?")
_BROWSING_KEY = re.compile(r"(?i)_?(q|s|search|query|paged?|offset|limit|start|next|from|index|count|size|per_?page)")
"""Its value may be a record's id or name by chance, or because the list was searched."""


def is_loopback(host: str) -> bool:
    """Tells whether the host is this machine. A name such as `intranet` or `shop.local` may be anybody's."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_never_done(text: str) -> bool:
    """Tells whether a button's name or a path says that it sends something, pays or signs out."""
    return any(command.is_sure for command in commands_in(words_of(text), (SEND, PAY, SIGN_OUT)))


def ids_in(url: str) -> set[str]:
    """Returns the parts of a URL that may name a record."""
    routes = routes_of(url)
    parts = [part for route in routes for part in route.segments]
    parts += [value for route in routes for name, value in route.parameters if not _BROWSING_KEY.fullmatch(name)]
    return set(filter(is_record_id, parts))


@dataclass
class OwnRecord:
    names: list[str]
    """The unique names that it was given. No other record has one of them."""
    around: set[str] = field(default_factory=set)
    """The ids in the URLs of its list and of the empty form, such as that of the project which it is in."""
    ids: set[str] = field(default_factory=set)
    """The ids that the app gave it, from the pages and the responses that show its name."""

    def is_named_in(self, text: str) -> bool:
        return any(name in text.casefold() for name in self.names)

    def is_meant_by(self, url: str) -> bool:
        """Tells whether the URL names this record, and has no other in its path."""
        is_named = self.is_named_in(unquote_plus(url).partition("?")[0]) or bool(ids_in(url) & self.ids)
        return is_named and not self.has_stranger_in(url)

    def has_stranger_in(self, url: str) -> bool:
        return any(self.is_stranger(part) for route in routes_of(url) for part in route.segments if is_record_id(part))

    def is_stranger(self, value: str) -> bool:
        return value not in self.ids | self.around and not self.is_named_in(value)

    def learn_from(self, data: object) -> None:
        """Takes the id of each object in a JSON response that has the record's name among its own values."""
        inner = (one for _, value in members_of([data]) for one in (value if isinstance(value, list) else [value]))
        for one in (*(data if isinstance(data, list) else [data]), *inner):
            if isinstance(one, dict) and any(value in self.names for value in one.values()):
                own = (value for key, value in one.items() if _OWN_KEY.fullmatch(key))
                self.ids |= {str(value) for value in own if isinstance(value, str | int)}


@dataclass
class Licence:
    """Lets the writes of one form through a read-only run."""

    purpose: Purpose
    record: OwnRecord
    host: str = ""
    """The host that the user has named, where the app is not on this machine."""
    endpoints: set[str] = field(default_factory=set)
    """URLs that a create form has posted the record's name to. They may get the form again without it."""
    has_file: bool = False
    """Whether the form holds a file with the record's name. A browser does not show the body of such a request."""
    sent: list[Outgoing] = field(default_factory=list)

    def admits(self, verdict: Verdict) -> bool:
        """Tells whether a control or a request with this verdict may serve the purpose."""
        if verdict.effect is Effect.DESTROY:
            graver = {"edit": (DEACTIVATE,), "delete": (DELETE, DEACTIVATE)}.get(self.purpose, ())
            return any(verdict == concept.verdict for concept in graver)
        return verdict != SIGN_OUT.verdict

    def covers(self, request: Outgoing, verdict: Verdict) -> bool:
        host, route = urlsplit(request.url).hostname or "", routes_of(request.url)[0]
        if self.purpose == "search" or not (is_loopback(host) or host == self.host) or not self.admits(verdict):
            return False
        if any(map(is_never_done, route.segments[-1:])) or not self._is_about_own(request):
            return False
        self.sent.append(request)
        return True

    def _is_about_own(self, request: Outgoing) -> bool:
        record, members = self.record, list(_members(request))
        if record.has_stranger_in(request.url):
            return False
        # `id=7` names the record that is meant, whereas `customer_id=7` in a form only relates to one.
        if any(_OWN_KEY.fullmatch(key) and record.is_stranger(one) for key, values in members for one in values):
            return False
        is_named = record.is_named_in(unquote_plus(request.body or ""))
        if self.purpose == "create":
            is_upload = self.has_file and (request.body is None or "multipart" in request.content_type)
            if method_of(request) != "POST":  # A PUT replaces what its URL names.
                return method_of(request) == "PUT" and record.is_meant_by(request.url)
            return is_named or is_upload or request.url in self.endpoints
        holding = [values for _, values in members if record.ids & set(values)]
        if self.purpose == "edit":
            # The name alone is no proof: sent to the URL of no record, it would be saved in a setting or a profile.
            return record.is_meant_by(request.url) or (is_named and bool(holding))
        if any(record.is_stranger(one) for values in holding for one in values):
            return False  # A bulk action has other rows too.
        given = [one for _, values in members for one in values]
        is_by_name = any(one in record.names for one in given) and not any(map(str.isdigit, given))
        return record.is_meant_by(request.url) or bool(holding) or is_by_name


def _members(request: Outgoing) -> Iterator[tuple[str, list[str]]]:
    """Yields the parameters, and the members of the body that belong to no related record, with their values."""
    parameters: dict[str, list[str]] = {}
    for name, value in routes_of(request.url)[0].parameters:
        parameters.setdefault(name, []).append(value)
    own = ((path[-1], value) for path, value in members_of(data_of(request)) if _is_at_top(path))
    for name, sent in (*parameters.items(), *own):
        given = sent if isinstance(sent, list) else [sent]
        texts = [part for one in given if type(one) in (str, int) for part in str(one).split(",")]
        if not _BROWSING_KEY.fullmatch(name):
            yield name, [text for text in texts if text not in ("", "0")]


def _is_at_top(path: tuple[str, ...]) -> bool:
    return all(name in ("", "variables", "input", "data", "params", "where", "json", "0") for name in path[:-1])
