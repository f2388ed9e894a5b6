"""Finds faults of the app in a run's steps."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from brow_use.model.appmap import Finding
from brow_use.model.step import Step
from brow_use.text.numbers import without_numbers

# Browsers and HTTP libraries word these in English, whatever the app's language.
_OF_A_REQUEST = re.compile(
    r"\b400\b|request|response|fetch|network|xhr|ajax|json|http|brow-use|\[object |of (undefined|null)|not iterable",
    re.IGNORECASE,
)


class Findings:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str, str], Finding] = {}

    def read(self, step: Step, source: str | None, *, is_new: bool) -> None:
        """Collects a step's findings, counting similar ones as one. `source` is the screen that the step began on."""
        for finding in _in_step(step, source, is_new):
            place = "" if finding.kind in ("console-error", "unnamed-control") else without_numbers(finding.url)
            key = (finding.kind, place, without_numbers(finding.detail))
            if first := self._found.get(key):
                first.count += 1
                if finding.screen_id and finding.screen_id not in (first.screen_id, *first.also_on):
                    first.also_on.append(finding.screen_id)
            else:
                self._found[key] = finding.model_copy(update={"step_id": step.step_id})

    def all(self) -> list[Finding]:
        return list(self._found.values())


def _in_step(step: Step, source: str | None, is_new: bool) -> Iterator[Finding]:
    page, here = step.page, step.screen_id or source
    link = step.action.control
    # No user can follow a link that is not shown, and its script may complete its URL before it is.
    is_hidden = link is not None and not link.id
    for request in step.requests:
        if (request.status or 0) >= 500:
            yield Finding(
                kind="server-error",
                screen_id=here,
                url=request.url,
                detail=f"{request.method} answers with HTTP {request.status}",
            )
        elif (
            request.status in (404, 410)
            and not request.url.endswith("/favicon.ico")
            and step.addressable
            and not (is_hidden and request.resource_type == "document")
            and request.resource_type not in ("fetch", "xhr")
        ):
            what = f"A {request.resource_type or 'file'}".replace("A i", "An i")
            if link and request.resource_type == "document":
                what = f'The link to "{link.name[:80]}"' if link.name else f"The {link}"
            yield Finding(
                kind="broken-link", screen_id=here, url=request.url, detail=f"{what} answers with HTTP {request.status}"
            )
    if page is None:
        return
    for text in step.console_errors:
        if not _follows_from_blocking(text, step):
            yield Finding(kind="console-error", screen_id=here, url=page.url, detail=text)
    for control in page.controls if is_new else []:
        if (
            not control.name
            and control.role != "generic"
            and control.role != "row"
            and not (control.row and control.row.index)
        ):
            yield Finding(
                kind="unnamed-control", screen_id=here, url=page.url, detail=f"A {control} has no accessible name"
            )


def _follows_from_blocking(error: str, step: Step) -> bool:
    """Tells whether an error is about a request that our own guard refused, or about the answer that it lacked."""
    paths = (urlsplit(blocked.url).path for blocked in step.blocked)
    is_named = any(len(path) > 1 and path in error for path in paths)
    return is_named or (bool(step.blocked) and bool(_OF_A_REQUEST.search(error)))
