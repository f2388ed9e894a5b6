"""Checks what followed a step against what followed it when it was recorded.

Replay and generated scripts share this module, so it uses the standard library only.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from brow_use.model.effects import Effects, PageMessage, SentRequest

LATE_SECONDS = 3
"""How long a message or a screen may come after the page has settled."""
ANSWER_SECONDS = 30
"""How long the answer to a write may take."""

# These words only add caution, for an alert whose markup does not say what kind it is.
_BAD_NEWS = re.compile(
    r"(?i)^error\b|\b(could ?n.?t|can ?n?.?t|unable to|failed to|already exists|is invalid|went wrong)\b"
)


@dataclass
class Expectation:
    """A step's `then`. In each text, `*` stands for anything (within a segment, in a path) and `#` for a word."""

    url: str = ""
    """The path of the page that it led to."""
    heading: str = ""
    sent: list[str] = field(default_factory=list)
    """The writes that the app accepted, such as `POST /notes 201`."""
    said: list[str] = field(default_factory=list)
    """The messages that confirmed them."""
    download: bool = False
    ignore: list[str] = field(default_factory=list)
    """Error messages, and requests such as `GET /poll`, that do not fail the step."""


@dataclass
class Confirmation:
    problem: str = ""
    """Why the step failed, if it did."""
    doubt: str = ""
    """What was seen that may or may not be a failure."""
    is_pending: bool = False
    """A write has no answer yet."""

    def is_final(self, seconds_waited: float) -> bool:
        """Tells whether to stop looking. A problem gets a moment to pass, as when a request is tried again."""
        return seconds_waited >= (ANSWER_SECONDS if self.is_pending else LATE_SECONDS if self.problem else 0)


def confirm(then: Expectation | None, effects: Effects, base_url: str, *, is_entry: bool) -> Confirmation:
    """Judges a step. An entry only sets a field, and a half-filled form may well show errors."""
    seen = Observation(effects)
    expected = then or Expectation()
    failed = [r for r in seen.failed_requests(expected.sent, base_url) if not _is_listed(r, expected.ignore, base_url)]
    messages = [m for m in seen.new_messages() if not any(is_like(text, m.text) for text in expected.ignore)]
    errors = [m for m in messages if _is_failure(m, seen, then, is_entry)]
    # A page may ask for something optional, above all while it loads. It needs what the server could not give.
    optional = [r for r in failed if seen.is_loading(r) or (r.method, r.status) == ("GET", 404)]
    grave = [r for r in failed if r not in optional or (r.status or 500) >= 500]
    problems = [
        *(f"{r.method} {path_of(r.url)} {_answer(r)}." for r in grave[:1]),
        *(f'The app said: "{message.text}"' for message in errors[:2]),
    ]
    pending = [r for r in seen.writes() if r.status is None and not r.failure]
    doubts = [
        *(f"{r.method} {path_of(r.url)} {_answer(r)}" for r in (*failed, *pending)),
        *(f'the app said "{m.text}"' for m in messages if m.is_prominent and m.kind in ("error", "alert")),
    ]
    problems = problems or list(_missing(expected, seen, base_url))[:1]
    is_in_doubt = doubts and not (problems or is_entry or expected.said)
    return Confirmation(" ".join(problems), f"unconfirmed: {doubts[0]}" if is_in_doubt else "", bool(pending))


class Observation:
    """Tells an action's own requests and messages from those that the page would have had anyway."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        requests = effects.requests
        self._first_page = next((index for index, request in enumerate(requests) if request.is_page), len(requests))
        has_loaded = self._first_page < len(requests)
        self._background = {*effects.after.background, *(effects.before.background if has_loaded else ())}
        self._has_moved = path_of(effects.before.url) != path_of(effects.after.url)
        self.has_left = has_loaded or self._has_moved
        """The action led to another page or route."""

    def is_loading(self, request: SentRequest) -> bool:
        """Tells whether a page that the action led to has sent it."""
        is_later = any(other is request for other in self.effects.requests[self._first_page :])
        return not request.is_page and (is_later or (self._has_moved and request.method == "GET"))

    def own_requests(self) -> list[SentRequest]:
        return [r for r in self.effects.requests if r.is_page or f"{r.method} {r.url}" not in self._background]

    def writes(self) -> list[SentRequest]:
        """Returns the requests other than GET with which the action itself asked the app for something."""
        return [r for r in self.own_requests() if r.method != "GET" and not self.is_loading(r) and self._is_apps(r)]

    def failed_requests(self, expected: Sequence[str] = (), base_url: str = "") -> Iterator[SentRequest]:
        """Yields those that failed and were not made good. A page that was only opened is judged elsewhere."""
        own = self.own_requests()
        for index, request in enumerate(own):
            is_lost = request.status is None and request.failure and "ABORTED" not in request.failure
            is_write = request.method != "GET" and not self.is_loading(request)
            is_refused = ((request.status or 0) >= 400 or request.is_declined) and (is_write or not request.is_page)
            # An API may be on another site. What never reached another site is taken for a blocked tracker.
            matters = self._is_apps(request) or (is_write and is_refused) or _is_listed(request, expected, base_url)
            # A GraphQL app sends its next query to the same URL, so only a renewed login makes a write good.
            is_retried = (not is_write or request.status in (401, 403, 419, 429)) and any(
                (later.method, later.url) == (request.method, request.url) and later.is_accepted
                for later in own[index + 1 :]
            )
            if (is_lost or is_refused) and matters and not is_retried:
                yield request

    def new_messages(self) -> list[PageMessage]:
        """Returns those that were not there before, and the errors that have kept a form from being sent."""
        old = {re.sub(r"\d+", "", message.text) for message in self.effects.before.messages}
        return [
            message
            for message in self.effects.after.messages
            if re.sub(r"\d+", "", message.text) not in old
            or (message.kind == "error" and message.is_in_sent_form and not self.own_requests())
        ]

    def _is_apps(self, request: SentRequest) -> bool:
        return request.is_page or _site_of(request.url) in map(
            _site_of, (self.effects.before.url, self.effects.after.url)
        )


def path_of(url: str) -> str:
    """Returns the path, with the route in its fragment where it has one, and without any query."""
    parts = urlsplit(url)
    route = "#" + parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!/")) else ""
    return unquote(parts.path + route)


def is_like(pattern: str, text: str) -> bool:
    """Tells whether the text is the pattern, with anything in the place of each `*` and one word for each `#`."""
    pieces = [r"\S*".join(map(re.escape, re.split("#+", piece))) for piece in " ".join(pattern.split()).split("*")]
    pieces[0], text, position = rf"\A{pieces[0]}", " ".join(text.split()), 0
    pieces[-1] += r"\Z"
    for piece in pieces:  # One expression for the whole pattern could take very long to fail.
        if (found := re.compile(piece, re.IGNORECASE).search(text, position)) is None:
            return False
        position = found.end()
    return True


def _is_failure(message: PageMessage, seen: Observation, then: Expectation | None, is_entry: bool) -> bool:
    has_written = bool(seen.writes())
    if not has_written and (is_entry or not message.is_prominent):
        return False
    # With no recording, a banner that a page always has cannot be told from news.
    is_accepted = not has_written or any(other.kind == "success" for other in seen.new_messages())
    if then is None and seen.has_left and is_accepted:
        return False
    if message.kind == "alert":
        is_bad_news = _BAD_NEWS.search(message.text) and not (then and any(map(_BAD_NEWS.search, then.said)))
        return bool(is_bad_news or (then and then.sent and not then.said))
    return message.kind == "error"


def _missing(then: Expectation, seen: Observation, base_url: str) -> Iterator[str]:
    effects, after = seen.effects, seen.effects.after
    for line in then.sent:
        method, _, rest = line.partition(" ")
        path, status = re.findall(r"(?s)^(.*?)(?: (\d{3}))?$", rest)[0]
        sent = [request for request in effects.requests if _is_listed(request, [line], base_url)]
        if not sent:
            yield f"{method} {path} was not sent, as it was in the recording."
        # A form that is accepted redirects, and one that is rejected is shown again.
        elif not any(request.is_accepted and str(request.status).startswith(status[:1]) for request in sent):
            yield f"{method} {path} {_answer(sent[-1])}, and in the recording with {status or 'success'}."
    if then.url and not _is_at(then.url, after.url, base_url):
        yield f"It led to {path_of(after.url)}, and in the recording to {then.url}."
    news = seen.new_messages()
    for text in then.said:
        if not any(is_like(text, m.text) for m in after.messages) and not any(m.kind == "success" for m in news):
            instead = f' It said: "{news[0].text}"' if news else ""
            yield f'The app did not say "{text}", as it did in the recording.{instead}'
    # The heading of a record's page is that record's name.
    is_of_record = "*" in then.url and after.heading != effects.before.heading
    if then.heading and not (is_like(then.heading, after.heading) or is_of_record):
        yield f'The heading is "{after.heading}", and in the recording it was "{then.heading}".'
    if then.download and not effects.has_download:
        yield "No file was downloaded, as one was in the recording."


def _is_listed(request: SentRequest, lines: Sequence[str], base_url: str) -> bool:
    entries = (re.sub(r" \d{3}$", "", line).partition(" ") for line in lines)
    return "*" in lines or any(
        method == request.method and _is_at(path, request.url, base_url) for method, _, path in entries
    )


def _is_at(pattern: str, url: str, base_url: str) -> bool:
    """The app may now run below another path, which is part of `base_url`."""
    wanted, path = pattern.rstrip("/").split("/"), path_of(url).rstrip("/")
    options = (each.split("/") for each in (path, path.removeprefix(urlsplit(base_url).path.rstrip("/"))))
    return any(len(parts) == len(wanted) and all(map(is_like, wanted, parts)) for parts in options)


def _answer(request: SentRequest) -> str:
    if request.status is None:
        return f"failed ({request.failure})" if request.failure else "got no answer"
    return "answered with an error in its body" if request.is_declined else f"answered with HTTP {request.status}"


def _site_of(url: str) -> str:
    host = urlsplit(url).hostname or ""
    try:
        return str(ip_address(host))
    except ValueError:
        return ".".join(host.split(".")[-2:])
