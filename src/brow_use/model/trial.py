"""What a sandbox pass tried with a resource, and what the app answered. Tests are written from it."""

import re
from typing import Literal

from brow_use.model.control import Control
from brow_use.model.record import Record

MARK, MARK_LETTERS = "zq", 6
"""The name of a record that a sandbox pass or a generated test makes has this mark, and then so many random letters."""
MARKED = re.compile(f"{MARK}[a-z]{{{MARK_LETTERS}}}")

Stage = Literal["create", "find", "required", "edit", "delete"]
Order = Literal["ascending", "descending"]


class Move(Record):
    """One step on the way to a form or through a deletion."""

    screen_id: str = ""
    control: Control
    text: str | None = None
    """What was typed into the control. Without it, the control was clicked."""
    confirms: bool = False
    """Whether the browser's own dialog asked first, and got a yes."""


class FieldValue(Record):
    control: Control
    value: str | bool
    kind: Literal["text", "number", "choice", "flag", "password", "file"] = "text"
    """The value of a `password` is not stored, and that of a `file` is the file's name."""


class Answer(Record):
    """What followed a write."""

    names_record: bool = False
    """Whether a confirmation showed that has the record's name."""
    in_background: bool = False
    """Whether a script sent it, so that the click ends before the app has answered."""
    closes: bool = False
    """Whether the button was gone afterwards."""


class Submission(Record):
    """A form, or one page of a wizard, as it was filled in and sent."""

    screen_id: str
    values: list[FieldValue] = []
    picks: list[Move] = []
    """The clicks that chose related records in dialogs."""
    button: Control | None = None
    """It is None where choosing a file sends the form."""
    answer: Answer = Answer()


class Sighting(Record):
    """How a saved record showed."""

    searches: bool = False
    """Whether the list's search found it. Otherwise it is on the list's first page."""
    row_key: str = ""
    """The whole text of the link or the cell that names it in the list."""
    cells: dict[str, str] = {}
    """The columns of its row that show one of its values."""
    to_form: list[Move] = []
    """The way from its row to its edit form."""
    form_id: str = ""
    held: list[FieldValue] = []
    """What the fields that were set held in that form."""
    lost: list[FieldValue] = []
    """The values that the form did not hold."""


class ListCheck(Record):
    """One thing that a list should do."""

    kind: Literal["search", "filter", "sort", "paging"]
    column: str
    """The column in which the effect shows."""
    control: Control
    name: str = ""
    """A filter's label."""
    value: str = ""
    """A filter's choice."""
    button: Control | None = None
    """What sends a filter's form."""
    orders: list[Order] = []
    """The order after each click on a header, where it was seen."""
    is_proven: bool = False
    problem: str = ""
    """What the app did instead."""


class Trial(Record):
    """All that was tried with one resource. Its texts hold the record's names as they were."""

    list_id: str
    """The id of the resource's list screen."""
    noun: str
    checks: list[ListCheck] = []
    name: str = ""
    """The unique name of the record that was made. It is empty if the resource has no form to make one."""
    new_name: str = ""
    """Its name after the edit, if that renamed it."""
    to_create: list[Move] = []
    """The way from the list to the form. Without one, the form is on the list's page or was opened by its URL."""
    pages: list[Submission] = []
    created: Sighting | None = None
    required: list[Control] = []
    """The fields that showed an error when the form was sent empty."""
    required_by_server: list[Control] = []
    """Those that did so with the browser's own checks turned off, where these had kept the form from being sent."""
    edit: Submission | None = None
    edited: Sighting | None = None
    deletion: list[Move] = []
    """The way from the record's row to the click that deleted it."""
    deleted: Answer | None = None
    problems: dict[Stage, str] = {}
    """Why a stage failed or was left out."""
    leftovers: list[str] = []
    """The records that were made and are, or may be, still there."""
