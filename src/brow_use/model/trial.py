"""What a sandbox pass tried with a resource, and what the app answered. Tests are written from it."""

import re
from typing import Literal

from brow_use.model.control import Control
from brow_use.model.record import Record

MARK, MARK_LETTERS = "zq", 6
"""The name of a record that a sandbox pass or a generated test makes has this mark, and then so many random letters."""
MARKED = re.compile(f"{MARK}[a-z]{{{MARK_LETTERS}}}")

Stage = Literal["create", "find", "required", "edit", "delete", "actions"]
Order = Literal["ascending", "descending"]


class Move(Record):
    """One step on the way to a form or through a deletion."""

    screen_id: str = ""
    control: Control
    text: str | None = None
    """What was typed into the control, or chosen in it. Without it, the control was clicked."""
    in_row: bool = False
    """Whether the control is in the record's row, even if the page did not take that for one."""
    confirms: bool = False
    """Whether the browser's own dialog asked first, and got a yes."""


class FieldValue(Record):
    control: Control
    value: str | bool
    kind: Literal["text", "number", "choice", "flag", "password", "file"] = "text"
    """The value of a `password` is not stored, and that of a `file` is the file's name."""
    is_rich: bool = False
    """Whether the field is an editor's, which has a text and no value."""


class Answer(Record):
    """What followed a write."""

    names_record: bool = False
    """Whether a confirmation showed that has the record's name."""
    in_background: bool = False
    """Whether a script sent it, so that the click ends before the app has answered."""
    reloads: bool = False
    """Whether the script then went on to load a page."""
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
    """Whether the list's search found it. Otherwise it is on the list's first page, or behind `pager`."""
    pager: Control | None = None
    """The control that turns to the next page."""
    row_key: str = ""
    """The whole text of the link or the cell that names it in the list."""
    row_role: str = ""
    """The role of its row, or of the one control that stands for it."""
    is_lone: bool = False
    """Whether that was like no other on the page, so that the page object may not know it as a row."""
    found_by: list[str] = []
    """Its other values by which the search finds it."""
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

    kind: Literal["search", "filter", "sort", "paging", "total", "edit"]
    column: str
    """The column in which the effect shows."""
    control: Control
    name: str = ""
    """A filter's label."""
    value: str = ""
    """A filter's choice."""
    button: Control | None = None
    """What sends a filter's form."""
    shown: str = ""
    """What the column then shows, where that is not the choice: an icon's name."""
    pages: int = 0
    """For a `total`, the number of pages. `value` is then a regular expression for the text that has the total."""
    form_id: str = ""
    field: Control | None = None
    """For an `edit`, the field of that screen which shows what the row has under `column`."""
    orders: list[Order] = []
    """The order after each click on a header, where it was seen."""
    is_proven: bool = False
    problem: str = ""
    """What the app did instead."""


class PageAction(Record):
    """The use of a small form on a record's page, such as one for a comment, or of a button that changes its state."""

    name: str
    """The label of the control that it begins with."""
    way: list[Move] = []
    """The way to it from the record's row, or from the page that the action before it led to."""
    sent: Submission
    facts: dict[str, str] = {}
    """What the page then showed after each of these labels."""
    texts: list[str] = []
    """The typed texts that it showed."""


class SideTrial(Record):
    """What was done with one more record, which was made for that alone."""

    name: str
    related_name: str = ""
    """The unique name that a form on its page was given."""
    actions: list[PageAction] = []
    deletion: list[Move] = []
    """The way from its row's checkbox through the list's bulk action."""
    deleted: Answer | None = None
    left: str = ""
    """Why a test of the actions would not clean up."""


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
    shows_error: bool = False
    server_shows_error: bool = False
    """Whether the page showed an error in those two cases, if no field did."""
    wrong: list[FieldValue] = []
    """Values that the server answered with an error at their field."""
    edit: Submission | None = None
    edited: Sighting | None = None
    deletion: list[Move] = []
    """The way from the record's row to the click that deleted it."""
    deleted: Answer | None = None
    only_disables: bool = False
    """Whether the app has no way to delete such a record, so that it was taken off the list by disabling it."""
    side_trials: list[SideTrial] = []
    also_in: list[str] = []
    """The other lists in which the record's name stayed after it was deleted, as a release leaves its tag."""
    problems: dict[Stage, str] = {}
    """Why a stage failed or was left out."""
    leftovers: list[str] = []
    """The records that were made and are, or may be, still there."""

    @property
    def names(self) -> list[str]:
        """Every unique name that its records were given."""
        others = (name for side in self.side_trials for name in (side.name, side.related_name))
        return list(filter(None, (self.name, self.new_name, *others)))
