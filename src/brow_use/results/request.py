"""What an extraction is asked for. The server imports this as it starts, so it imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from brow_use.drive.targets import Target

Format = Literal["md", "csv", "json", "txt", "xlsx"]

MAX_PAGES = 500


@dataclass(frozen=True)
class ExtractRequest:
    target: "Target | None" = None
    format: Format = "md"
    columns: Sequence[str] = ()
    max_pages: int = MAX_PAGES
    details: bool | str = False
    """True, or the column whose links lead to the detail pages."""
    append: bool = False
    limit: int | None = None
    """How many of the first records are wanted. A list that has more is not partial for that."""
