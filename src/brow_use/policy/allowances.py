"""What `--allow-request` lets through: one operation, and never all that is sent to a URL.

`POST /graphql op=GetOrders` names an operation. Without `op=`, a pattern covers the requests that name none, and the
operations with which a page draws itself.
"""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from brow_use.policy.addresses import is_record_id
from brow_use.policy.operations import Operation, operations_of
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.patterns import matches, split_operation
from brow_use.policy.payloads import batched_requests
from brow_use.policy.requests import SAFE_METHODS, UNPROVEN, judge_operation, judge_request, method_of
from brow_use.policy.verdict import Effect


def is_allowed(request: Outgoing, patterns: Sequence[str]) -> bool:
    method, verdict = method_of(request), judge_request(request)
    matching = [split_operation(pattern) for pattern in patterns if matches(pattern, request.url, method)]
    if not matching or verdict.effect is Effect.DESTROY:
        return False
    if batch := batched_requests(request):
        return all(not judge_request(inner).effect or is_allowed(inner, patterns) for inner in batch)
    named = {operation for _, operation in matching}
    if method not in SAFE_METHODS and (operations := _doubtful(request)):
        may_draw = "" in named and request.is_drawing
        return all(_label(op) in named or (may_draw and judge_operation(op, request) == UNPROVEN) for op in operations)
    # What says that it writes needs a pattern of its own: `/api` does not cover `PUT /api/orders/7`.
    return any(not name and (verdict == UNPROVEN or _is_exact(pattern, request)) for pattern, name in matching)


def allows_link(url: str, patterns: Sequence[str]) -> bool:
    """Tells whether the user has allowed a link that looks like a command. The pattern must start with GET."""
    return any(pattern.upper().startswith("GET ") and matches(pattern, url) for pattern in patterns)


def narrowest_patterns(request: Outgoing) -> list[str]:
    """Returns the patterns that let this request through and as little else as possible. A proven write has none."""
    if judge_request(request) != UNPROVEN:
        return []
    plain = f"{method_of(request)} {_path_pattern(request.url)}"
    inner = [pattern for each in batched_requests(request) for pattern in narrowest_patterns(each)]
    return [plain, *inner] if inner else [f"{plain} op={_label(op)}" for op in _doubtful(request)] or [plain]


def operation_label(request: Outgoing) -> str:
    """Returns the names of the operations for which the request is blocked. It is empty for a plain request."""
    return "" if method_of(request) in SAFE_METHODS else " ".join(dict.fromkeys(map(_label, _doubtful(request))))


def _doubtful(request: Outgoing) -> list[Operation]:
    return [operation for operation in operations_of(request) if judge_operation(operation, request).effect]


def _label(operation: Operation) -> str:
    return re.sub(r"\s+", "_", operation.name)[:120]


def _path_pattern(url: str) -> str:
    return "/".join("*" if is_record_id(part) else part for part in (urlsplit(url).path or "/").split("/"))


def _is_exact(pattern: str, request: Outgoing) -> bool:
    """Tells whether the pattern spells out the request's last segment, and its method unless that is POST."""
    last = next((part for part in reversed(_path_pattern(request.url).split("/")) if part not in ("", "*")), "")
    method = method_of(request)
    return last in pattern and (method == "POST" or pattern.upper().startswith(f"{method} "))
