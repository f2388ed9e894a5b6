"""Plans the tests of a list: search, filters, sorting and paging. They only read, and take their data from the rows."""

from brow_use.extract.visible import visible_label
from brow_use.generate.code.chain import Regex
from brow_use.generate.page_objects.lists import CELL, ROWS
from brow_use.generate.tests.dialects import TestCase
from brow_use.generate.tests.list_checks import NO_SUCH_TEXT
from brow_use.generate.tests.script import Script
from brow_use.model.errors import NotFoundError
from brow_use.model.trial import ListCheck, Move

_WANTED = "\0"
"""Stands for the text of a row that the test reads when it runs."""
_NOT_TRIED = "The run saw the control and the rows, and did not try it. Explore with --sandbox to have it tried."


def _title(check: ListCheck) -> str:
    titles = {
        "search": f"searches by {check.column}",
        "filter": f"filters by {check.column}",
        "sort": f"sorts by {check.column}",
        "paging": "turns to the next page",
        "total": "has as many rows on its pages as it says",
        "edit": f"opens a row's own form with {visible_label(check.control)}",
    }
    return titles[check.kind]


def list_test(script: Script, check: ListCheck) -> TestCase:
    listing, code = script.listing, script.code
    rows, goto = script.member(listing, ROWS), listing.member("goto")
    if rows is None or script.member(listing, CELL) is None or (goto and goto.params):
        raise NotFoundError(f"the page object of {listing.title} has no `cell`, or its `goto` needs a record")
    script.add(code.new("Column", script.subject.variable, script.text(check.column)), "column", is_awaited=False)
    script.goto(listing)
    if check.kind == "search":
        script.add("column.last()", "wanted")
        script.search(script.text(NO_SUCH_TEXT))
        script.add(code.call("settled", script.page))
        script.expect(rows, "toHaveCount", "0")
        script.search("wanted")
        script.add(code.call("column.expectToHave", "wanted"))
    elif check.kind == "filter":
        _filter(script, check)
        script.add(code.call("column.expectOnly", script.text(check.shown or check.value)))
    elif check.kind == "edit" and check.field:
        script.add("column.last()", "wanted")
        script.variables[_WANTED] = "wanted"
        script.follow([Move(screen_id=listing.screen.id, control=check.control, in_row=True)], _WANTED)
        script.expect(script.locator(check.form_id, check.field), "toHaveValue", "wanted")
    elif check.kind == "total":
        script.lines.pop()  # The check opens the list itself, and again for another try.
        arguments = code.printer.value(Regex(check.value)), script.text(check.control.role)
        script.add(code.call("column.expectTotal", *arguments))
    elif check.kind == "sort":
        for order in list(map(script.text, check.orders)) or [""]:
            _sort(script, check)
            script.add(code.call("column.expectSorted", order))
    else:
        script.lines.pop()  # The check opens the list itself, and again for another try.
        script.click(listing.screen.id, check.control)
        script.add(code.call("column.expectOtherRowsAfter", code.later(script.lines.pop().code)))
    if check.problem:
        return TestCase(_title(check), script.lines, skipped=f"When this was tried, {check.problem}.")
    return TestCase(_title(check), script.lines, unproven="" if check.is_proven else _NOT_TRIED)


def _filter(script: Script, check: ListCheck) -> None:
    screen = script.listing.screen
    if check.control.role == "link":
        _open_menus(script, check)
        script.click(screen.id, check.control)
    elif not script.filter_by(check.control, check.value):
        _open_menus(script, check)
        script.add(script.code.call("setField", script.locator(screen.id, check.control), script.text(check.value)))
        if check.button:
            script.click(screen.id, check.button)


def _open_menus(script: Script, check: ListCheck) -> None:
    """Opens what holds a control for which the page object has no method to do so."""
    screen = script.listing.screen
    for opener in (c for key in check.control.via for c in screen.controls if c.id == key):
        if script.listing.part_for(check.control.id) is None:
            script.click(screen.id, opener)


def _sort(script: Script, check: ListCheck) -> None:
    if method := script.member(script.listing, "do list/header/*"):
        script.add(f"{method}({script.text(check.column)})")
    else:
        script.click(script.listing.screen.id, check.control)
