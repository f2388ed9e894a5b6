"""Requests and responses, as the views see them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlencode

from brow_use.sample_app.accounts import LoginSessions
from brow_use.sample_app.register import Register
from brow_use.templating import templates

K = TypeVar("K")
V = TypeVar("V")

_TEMPLATES = templates("sample_app", day=lambda day: f"{day.day} {day:%b %Y}", thousands="{:,}".format)


class NoSuchPageError(Exception):
    """No page has this URL."""


@dataclass(frozen=True)
class WebRequest:
    method: str
    path: str
    query: Mapping[str, str]
    form: Mapping[str, str]
    token: str
    register: Register
    sessions: LoginSessions

    def with_query(self, **changes: object) -> str:
        """Returns this page's URL with changed parameters. Empty ones are left out."""
        query = urlencode({name: value for name, value in {**self.query, **changes}.items() if value})
        return f"{self.path}?{query}" if query else self.path


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    status: HTTPStatus = HTTPStatus.OK
    content_type: str = "text/html; charset=utf-8"
    headers: Mapping[str, str] = field(default_factory=dict)


def page(request: WebRequest, template: str, http_status: HTTPStatus = HTTPStatus.OK, /, **values: object) -> Response:
    html = _TEMPLATES.get_template(template).render(request=request, register=request.register, **values)
    return Response(html.encode(), http_status)


def data(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value).encode(), status, "application/json")


def redirect(location: str, cookie: str | None = None) -> Response:
    headers = {"Location": location} | ({"Set-Cookie": cookie} if cookie else {})
    return Response(status=HTTPStatus.SEE_OTHER, headers=headers)


def found(records: Mapping[K, V], key: K) -> V:
    if key not in records:
        raise NoSuchPageError
    return records[key]
