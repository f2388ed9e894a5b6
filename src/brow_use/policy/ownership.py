"""Which writes a sandbox pass may send: those that prove to be about a record which it made itself."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal
from urllib.parse import unquote_plus, urlsplit

from brow_use.policy.addresses import is_record_id, routes_of, without_nonces
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.payloads import data_of, members_of
from brow_use.policy.requests import judge_request, method_of
from brow_use.policy.verdict import Effect, Verdict
from brow_use.policy.words import DEACTIVATE, DELETE, PAY, SEND, SIGN_OUT
from brow_use.text.inflection import singular

Purpose = Literal["search", "create", "edit", "delete"]

_OWN_KEY = re.compile(r"(?i)_?(id|pk|uuid)s?(\[\d*\])?")
_ID_KEY = re.compile(r"(?i:(.*[_\W])?(id|pk|uuid)s?)|.*[a-z]I[dD]s?")
_NO_RECORD_KEY = re.compile(r"(?i)_|t|ts|v|.*version|step")
_FOR_ALL = re.compile(r"(?i:(^|[_\W])(all|across)($|[_\W]))|[a-z]All")
_ROUTE_KEY = re.compile(r"(?i)(\w+_)?(r|route)")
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


def segments_of(url: str) -> list[str]:
    """Returns the parts of a URL's path, of its hash route, and of a route in its query such as `?route=/posts/7`."""
    routes = routes_of(url)
    inner = [value for route in routes for name, value in route.parameters if _ROUTE_KEY.fullmatch(name)]
    return [
        *(part for route in routes for part in route.segments),
        *(p for v in inner if "/" in v for p in v.split("/")),
    ]


def ids_in(url: str) -> set[str]:
    """Returns the parts of a URL that may name a record."""
    routes = routes_of(url)
    parts = segments_of(url)
    parts += [value for route in routes for name, value in route.parameters if not _BROWSING_KEY.fullmatch(name)]
    return set(filter(is_record_id, parts))


def kind_in(text: str) -> str:
    """Returns the kind of record that a name, a segment or a key speaks of: "order" for `work-orders` or `orderId`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return singular(next((word for word in reversed(words) if not _OWN_KEY.fullmatch(word)), ""))


def steps_of(url: str) -> list[tuple[str, str]]:
    """Returns each segment of a URL after the one before it."""
    return list(pairwise(["", *segments_of(url)]))


@dataclass
class Neighbours:
    """What the exploration has shown of the app's other records."""

    own_kinds: set[str] = field(default_factory=set)
    """The words by which the app's URLs and names call this kind of record."""
    kinds: set[str] = field(default_factory=set)
    """Those for all kinds. Each kind numbers its records by itself, so customer 7 is not order 7."""
    records: set[tuple[str, str]] = field(default_factory=set)
    """The steps in a URL that name an earlier record by a word, such as `("wiki", "Home")`."""

    def is_other_kind(self, text: str) -> bool:
        return kind_in(text) in self.kinds - self.own_kinds

    def is_about_other_kind(self, url: str) -> bool:
        """Judges by the last segment that names any kind."""
        naming = [part for part in segments_of(url) if kind_in(part) in self.kinds | self.own_kinds]
        return bool(naming) and self.is_other_kind(naming[-1])


@dataclass
class OwnRecord:
    names: list[str]
    """The unique names that it was given. No other record has one of them."""
    around: set[str] = field(default_factory=set)
    """The ids in the URLs of its list and of the empty form, such as that of the project which it is in."""
    ids: set[str] = field(default_factory=set)
    """The ids that the app gave it, from the pages and the responses that show its name."""
    is_nameless: bool = False
    """Whether it is being made of an empty form, so that only the answer to that can tell its id."""
    neighbours: Neighbours = field(default_factory=Neighbours)

    def is_named_in(self, text: str) -> bool:
        return any(name in text.casefold() for name in self.names)

    def is_meant_by(self, url: str) -> bool:
        """Tells whether the URL names this record, and has no other in its path."""
        has_id = any(part in self.ids and not self.neighbours.is_other_kind(kind) for kind, part in steps_of(url))
        is_named = has_id or self.is_named_in(unquote_plus(url).partition("?")[0])
        return (is_named or self.is_among(_parameters(url), url)) and not self.strangers_in(url)

    def is_among(self, members: list[tuple[str, list[str]]], url: str) -> bool:
        """Tells whether its id is one of the values. Under a key that is not an id's, it must be the only number."""
        known = self.neighbours
        if known.is_about_other_kind(url):
            members = [(key, values) for key, values in members if kind_in(key) in known.own_kinds]
        members = [(key, values) for key, values in members if not (known.is_other_kind(key) and self.ids & {*values})]
        if any(_ID_KEY.fullmatch(key) and self.ids & set(values) for key, values in members):
            return True
        numbers = {one for key, values in members for one in values if _may_name_a_record(key, one) or one in self.ids}
        return bool(self.ids & numbers - {"1"}) and not any(map(self.is_stranger, numbers - {"1"}))

    def id_in(self, url: str) -> set[str]:
        """Returns what names the record in the URL of its own page, which may also number a tab or a message."""
        ids = ids_in(url) - self.around
        by_key = {one for key, values in _parameters(url) if _ID_KEY.fullmatch(key) for one in values}
        return (
            ids if len(ids) < 2 else ids & set(segments_of(url)) or (ids & by_key if len(ids & by_key) == 1 else set())
        )

    def strangers_in(self, url: str) -> set[str]:
        """Returns the segments that name other records."""
        known, steps = self.neighbours, steps_of(url)
        own = [at for at, (_, part) in enumerate(steps) if part in self.ids or self.is_named_in(part)]
        named = {part for _, part in steps if is_record_id(part)}
        # A word before the record's own is that of its owner or its project.
        named |= {part for kind, part in steps[max(own, default=0) :] if (kind, part) in known.records}
        namesakes = {part for kind, part in steps if part in self.ids and known.is_other_kind(kind)}
        return set(filter(self.is_stranger, named)) | (namesakes - self.around)

    def adopt_page(self, url: str, ids: set[str]) -> None:
        """Takes its ids from the URL of its own page, and the words by which that calls its kind."""
        self.ids = ids
        labelled = [*steps_of(url), *((key, value) for key, [value] in _parameters(url))]
        self.neighbours.own_kinds |= {kind_in(label) for label, value in labelled if value in ids} - {""}

    def is_stranger(self, value: str) -> bool:
        return value not in self.ids | self.around and not self.is_named_in(value)

    def learn_from(self, data: object, *, answers_write: bool = False) -> None:
        """Takes the id of each object in a JSON response that has the record's name among its own values."""
        if self.is_nameless and answers_write and isinstance(data, dict) and "jsonrpc" not in data:
            self.ids |= _own_ids(data)
        inner = (one for _, value in members_of([data]) for one in (value if isinstance(value, list) else [value]))
        for one in (*(data if isinstance(data, list) else [data]), *inner):
            if isinstance(one, dict) and any(value in self.names for value in one.values()):
                self.ids |= _own_ids(one)


def _own_ids(data: dict[str, object]) -> set[str]:
    return {str(value) for key, value in data.items() if _OWN_KEY.fullmatch(key) and isinstance(value, str | int)}


@dataclass
class Licence:
    """Lets the writes of one form through a read-only run."""

    purpose: Purpose
    record: OwnRecord
    host: str = ""
    """The host that the user has named, where the app is not on this machine."""
    owner: OwnRecord | None = None
    """The record on whose page this one is made. The request must then be about that one too."""
    endpoints: set[str] = field(default_factory=set)
    """URLs that a create form has posted the record's name to. They may get the form again without it."""
    has_file: bool = False
    """Whether the form holds a file with the record's name. A browser does not show the body of such a request."""
    doubted: tuple[str, str] | None = None
    """The kind and the id of the last request that had the new record's name, but an id not known as its own."""
    earlier_draft: tuple[str, str] | None = None
    """What was `doubted` when the form was opened before. A form whose id is another each time has made a draft."""
    sent: list[Outgoing] = field(default_factory=list)

    def admits(self, verdict: Verdict) -> bool:
        """Tells whether a control or a request with this verdict may serve the purpose."""
        if verdict.effect is Effect.DESTROY:
            graver = {"edit": (DEACTIVATE,), "delete": (DELETE, DEACTIVATE)}.get(self.purpose, ())
            return any(verdict == concept.verdict for concept in graver)
        return verdict != SIGN_OUT.verdict

    def covers(self, request: Outgoing, verdict: Verdict) -> bool:
        host, route = urlsplit(request.url).hostname or "", routes_of(request.url)[0]
        if self.purpose == "search":  # A search form may carry the token of the bulk actions beside it.
            is_search = method_of(request) == "GET" and any(value in self.record.names for _, value in route.parameters)
            is_here = route.segments == routes_of(request.trigger.page_url)[0].segments
            return is_search and is_here and not judge_request(replace(request, url=without_nonces(request.url))).effect
        if not (is_loopback(host) or host == self.host) or not self.admits(verdict):
            return False
        if any(map(is_never_done, route.segments[-1:])) or not self._is_about_own(request):
            return False
        self.sent.append(request)
        return True

    def _is_about_own(self, request: Outgoing) -> bool:
        record, members = self.record, list(_members(request))
        is_named = record.is_named_in(unquote_plus(request.body or ""))
        # `id=7` names the record that is meant, whereas `customer_id=7` in a form only relates to one.
        meant = {one for key, values in members if _OWN_KEY.fullmatch(key) for one in values}
        strangers = record.strangers_in(request.url) | set(filter(record.is_stranger, meant))
        if self.purpose == "create":
            strangers |= set(filter(record.is_stranger, _ids_to_save_to(request, record)))
        if strangers and not (is_named and self._is_draft(request, strangers)):
            return False
        if self.purpose == "create":
            if self.owner and not (self.owner.is_meant_by(request.url) or self.owner.is_among(members, request.url)):
                return False
            is_upload = self.has_file and (request.body is None or "multipart" in request.content_type)
            if method_of(request) != "POST":  # A PUT replaces what its URL names.
                return method_of(request) == "PUT" and record.is_meant_by(request.url)
            return is_named or is_upload or request.url in self.endpoints
        holding = [values for _, values in members if any(one in record.ids or one in record.names for one in values)]
        if self.purpose == "edit":
            # The name alone is no proof: sent to the URL of no record, it would be saved in a setting or a profile.
            return record.is_meant_by(request.url) or (is_named and record.is_among(members, request.url))
        if any(one not in record.ids and one not in record.names for values in holding for one in values):
            return False  # A bulk action has other rows too.
        if any(_FOR_ALL.search(key) and set(values) - {"false", "no", "off"} for key, values in members):
            return False  # Beside the one ticked row, it stands for all that the list has.
        given = [one for _, values in members for one in values]
        said = (words_of(text) for text in (*given, *segments_of(request.url)[-1:]))
        if any(words[-1:] == ("all",) and any(commands_in(words[:-1], (DELETE,))) for words in said):
            return False  # So does `action=delete_all`.
        is_by_name = any(one in record.names for one in given) and not any(map(str.isdigit, given))
        return record.is_meant_by(request.url) or record.is_among(members, request.url) or is_by_name

    def _is_draft(self, request: Outgoing, ids: set[str]) -> bool:
        if self.purpose != "create" or len(ids) > 1 or self.record.ids:
            return False
        [key] = ids
        kind = f"{method_of(request)} {re.sub(r'[0-9]+', '', request.url.replace(key, ''))}"
        if self.earlier_draft is None or self.earlier_draft[0] != kind or self.earlier_draft[1] == key:
            self.doubted = kind, key
            return False
        self.record.ids = ids
        return True


def _members(request: Outgoing) -> Iterator[tuple[str, list[str]]]:
    """Yields the parameters, and the members of the body that belong to no related record, with their values."""
    parameters: dict[str, list[str]] = {}
    for name, value in routes_of(request.url)[0].parameters:
        parameters.setdefault(name, []).append(value)
    found: dict[str, list[str]] = {}
    own = ((path[-1], value) for path, value in members_of(data_of(request)) if _is_at_top(path))
    for name, sent in (*parameters.items(), *own):
        given = sent if isinstance(sent, list) else [sent]
        texts = [part for one in given if type(one) in (str, int) for part in str(one).split(",")]
        if not _BROWSING_KEY.fullmatch(name):
            found.setdefault(re.sub(r"\[\d*\]$", "", name), []).extend(text for text in texts if text not in ("", "0"))
    yield from found.items()


def _parameters(url: str) -> list[tuple[str, list[str]]]:
    pairs = (pair for route in routes_of(url) for pair in route.parameters)
    return [(name, [value]) for name, value in pairs if not _BROWSING_KEY.fullmatch(name)]


def _may_name_a_record(key: str, value: str) -> bool:
    """Tells a record's number from a flag, a version or a time."""
    return value.isdecimal() and value not in ("0", "1") and len(value) < 10 and not _NO_RECORD_KEY.fullmatch(key)


def _ids_to_save_to(request: Outgoing, record: OwnRecord) -> Iterator[str]:
    """Yields the numbers in the query, and the id of the object that has the record's name, however deep that is."""
    yield from (one for key, values in _parameters(request.url) for one in values if _may_name_a_record(key, one))
    members = list(members_of(data_of(request)))
    holders = {path[:-1] for path, value in members if isinstance(value, str) and record.is_named_in(value)}
    for path, value in members:
        key, own_keys = re.sub(r"[\W_]", "", path[-1]).lower(), {f"{kind}id" for kind in record.neighbours.own_kinds}
        is_id = _OWN_KEY.fullmatch(path[-1]) or key in own_keys
        if path[:-1] in holders and is_id and type(value) in (str, int) and value not in ("", 0, "0"):
            yield str(value)


def _is_at_top(path: tuple[str, ...]) -> bool:
    return all(name in ("", "variables", "input", "data", "params", "where", "json", "0") for name in path[:-1])
