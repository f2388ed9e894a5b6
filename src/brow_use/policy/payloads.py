"""Reads the body of a request as data: JSON, a form, XML, or a batch of further requests."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urljoin

from brow_use.policy.outgoing import Outgoing

Fields = dict[str, Any]

_PART = re.compile(
    r'(?i)content-disposition:[^\n]{0,40}?\bname="([^"\n]*+)"([^\n]{0,500}+)\n(?:[^\r\n]++\r?\n){0,9}\r?\n([^\r\n]*)'
)
_XML_LEAF = re.compile(r"<(?:[\w.-]+:)?([\w.-]++)[^<>]*+>([^<>]*+)</")
_BATCHED = re.compile(r"^([A-Z]{3,7}) (\S+) HTTP/\d.*?\n(.*?)(?=^--|\Z)", re.MULTILINE | re.DOTALL)
_BATCH_KEY = re.compile(r"(?i)requests?$|^batch|^entry$")
_URL_KEYS = ("url", "path", "relative_url", "relativeUrl", "uri")
_DEEPEST = 12


def data_of(request: Outgoing) -> Any:
    """Returns the body as nested lists and dicts, empty if there is none. A binary or plain-text body gives None."""
    return None if request.body is None else _parse(request.body.strip(), request.content_type)


@lru_cache(maxsize=8)
def _parse(text: str, content_type: str) -> Any:
    if not text:
        return {}
    if content_type.startswith("application/graphql") and "json" not in content_type:
        return {"query": text}
    if "multipart/" in content_type:
        # A chosen file is never nothing, although the browser does not show its bytes.
        parts = _PART.findall(text)
        return _form([(name, "file" if re.search('filename="[^"]', rest) else value) for name, rest, value in parts])
    if text.startswith(("{", "[")):
        documents = [_json(line) for line in text.splitlines() if line.strip()] if _json(text) is None else None
        return _json(text) if documents is None else None if None in documents else documents
    if text.startswith("<"):
        return _form([(name, html.unescape(value.strip())) for name, value in _XML_LEAF.findall(text)])
    if "urlencoded" in content_type or re.fullmatch(r"[^\s=]+=\S*|\$\w+=.*", text):
        return _form(parse_qsl(text, keep_blank_values=True))
    return None


def _form(pairs: list[tuple[str, str]]) -> Fields:
    """Collects a form's fields. A repeated name keeps all its values, since servers differ on which one counts."""
    values: dict[str, list[Any]] = {}
    for name, value in pairs:
        nested = _json(value) if value.startswith(("{", "[")) else None
        values.setdefault(name, []).append(value if nested is None else nested)
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def records_in(data: Any) -> list[Fields]:
    """Returns the data itself if it is an object, or the objects in it if it is a list."""
    return [item for item in (data if isinstance(data, list) else [data]) if isinstance(item, dict)]


def members_of(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yields each member of each object, however deep, with the names that lead to it."""
    if isinstance(data, list) and len(path) < _DEEPEST:
        for item in data:
            yield from members_of(item, (*path, "") if isinstance(item, list) else path)
    elif isinstance(data, dict) and len(path) < _DEEPEST:
        for name, value in data.items():
            yield (*path, name), value
            yield from members_of(value, (*path, name))


def texts_in(data: Any) -> Iterator[tuple[str, str]]:
    """Yields each member's name with each of its string values, however deep."""
    for path, value in members_of(data):
        yield from (
            (path[-1], item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)
        )


def batched_requests(request: Outgoing) -> list[Outgoing]:
    """Returns the requests that this one carries, as OData's `$batch` does, or none if it is no batch."""

    def inner(method: str, url: str, body: str) -> Outgoing:
        return replace(request, method=method.upper(), url=urljoin(request.url, url), headers={}, body=body)

    if "multipart/mixed" in request.content_type:
        parts = _BATCHED.findall(request.body or "")
        return [inner(method, url, re.split(r"(?m)^\r?\n", rest, maxsplit=1)[-1]) for method, url, rest in parts]
    data = data_of(request)
    lists = [value for name, value in data.items() if _BATCH_KEY.search(name)] if isinstance(data, dict) else [data]
    entries = [entry.get("request", entry) for found in lists if isinstance(found, list) for entry in records_in(found)]
    requests = []
    for entry in entries:
        url = next((entry[key] for key in _URL_KEYS if key in entry), None) if isinstance(entry, dict) else None
        if not isinstance(url, str) or not re.fullmatch(r"[A-Za-z]{3,7}", method := str(entry.get("method", "POST"))):
            return []
        requests.append(inner(method, url, json.dumps(entry.get("body", {}))))
    return requests
