"""Reads how long a busy server asks its clients to wait."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

BUSY_STATUSES = (429, 503)


def seconds_to_wait(headers: Mapping[str, str]) -> float | None:
    """Returns what `Retry-After` asks for, or None. A date is read by the server's clock, which may not be ours."""
    asked = headers.get("retry-after", "").strip()
    if asked.replace(".", "", 1).isdecimal():
        return float(asked)
    if until := _moment(asked):
        return max((until - (_moment(headers.get("date", "")) or datetime.now(UTC))).total_seconds(), 0)
    return None


def _moment(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None
