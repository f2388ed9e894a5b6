"""Finds faults of the app in a run's steps."""

from collections.abc import Iterator

from brow_use.model.appmap import Finding
from brow_use.model.step import Step
from brow_use.text.numbers import without_numbers


class Findings:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str, str], Finding] = {}

    def read(self, step: Step, source: str | None, *, is_new: bool) -> None:
        """Collects a step's findings, counting similar ones as one. `source` is the screen that the step began on."""
        for finding in _in_step(step, source, is_new):
            place = "" if finding.kind in ("console-error", "unnamed-control") else without_numbers(finding.url)
            key = (finding.kind, place, without_numbers(finding.detail))
            if key in self._found:
                self._found[key].count += 1
            else:
                self._found[key] = finding

    def all(self) -> list[Finding]:
        return list(self._found.values())


def _in_step(step: Step, source: str | None, is_new: bool) -> Iterator[Finding]:
    page, here = step.page, step.screen_id or source
    link = step.action.control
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
    # What fails because our own guard stopped a request is not the app's fault.
    for text in step.console_errors if not step.blocked else []:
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
