"""Suggests what to write in the place of a locator that fails, and writes it."""

from dataclasses import replace

from brow_use.generate.code.chain import Chain, MethodCall, Param
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.source.model import Edit, edited
from brow_use.locators.matcher import is_another, the_same
from brow_use.locators.traits import Traits, traits_of
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.verify.checks import LocatorCheck

_ROLE_OF = {"getByLabel": "textbox", "getByPlaceholder": "textbox", "getByText": "generic", "getByTestId": "generic"}


def live_parts(screen: Screen, page: PageState, records: Records) -> list[Part]:
    """Returns the parts that would be generated for the page as it is now."""
    shown = [control for control in page.controls if screen.kind != "dialog" or control.region == "dialog"]
    volatile = {control.id for control in screen.controls if control.volatile}
    firsts = {c.id: c.model_copy(update={"volatile": c.id in volatile}) for c in reversed(shown)}
    return parts_of(screen.model_copy(update={"controls": list(firsts.values())[::-1]}), records)


def successor(check: LocatorCheck, live: list[Part], recorded: list[Part], lost: list[Part]) -> Part | None:
    """Returns the part of the live page that the locator was meant for. `lost` are the other parts that are gone."""
    if check.part and (same := next((part for part in live if part.key == check.part.key), None)):
        is_other = same.kind == "control" and is_another(traits_of(_without_row(check.part.control)), same.control)
        return None if is_other else same
    if check.part and not check.part.is_control:
        return next((part for part in live if part.kind == check.part.kind), None)
    known = {part.key for part in recorded} if check.part else set()
    takes_name = bool(check.member.params)
    free = [p for p in live if p.is_control and p.key not in known and (p.sample is not None) == takes_name]
    control = check.part.control if check.part else _described(check.found.chain)
    if control is None:
        return None
    free = [part for part in free if (part.control.row is None) == (control.row is None) or not check.part]
    controls = [_without_row(part.control) for part in free]
    page = [each for part in live for each in part.controls]
    found = the_same(_traits(control, recorded if check.part else []), controls, page)
    if found is None and check.part and (box := control.box):
        # It got a twin. The one that has not moved is the one that was meant.
        twins = [c for c in controls if (c.role, c.name, c.section) == (control.role, control.name, control.section)]
        found = next((c for c in twins if c.box and (c.box.x, c.box.y) == (box.x, box.y)), None)
    rivals = (_traits(part.control, recorded) for part in lost)
    if found and any(the_same(rival, controls, page) is found and rival.name != control.name for rival in rivals):
        return None
    return next((part for part, each in zip(free, controls, strict=True) if each is found), None)


def _traits(control: Control, recorded: list[Part]) -> Traits:
    others = (part.control.name for part in recorded if part.control.id != control.id)
    return traits_of(_without_row(control), others)


def _without_row(control: Control) -> Control:
    """Drops the control's row, since a locator with a parameter is for any record."""
    return control.model_copy(update={"row": None})


def for_class(check: LocatorCheck, part: Part, live: list[Part]) -> Chain:
    """Returns the part's chain as the check's class writes it, with its own row or root and its own parameter."""
    chain = part.chain
    if start := chain.start:
        name = check.named.members.get(start.method, "") if check.named else ""
        if check.source_class.member(name) and name != check.member.name:
            chain = replace(chain, start=MethodCall(name, start.args))
        else:
            first = for_class(check, next(other for other in live if other.key == start.method), live)
            chain = Chain((*first.calls, *chain.calls), first.start)
    return chain.given(Param(check.member.params[0])) if check.member.params else chain


def spelt(check: LocatorCheck, chain: Chain) -> str:
    return PRINTERS[check.file.lang](check.member.page).value(chain)


def write_fixes(checks: list[LocatorCheck]) -> None:
    files: dict[int, list[LocatorCheck]] = {}
    for check in checks:
        if check.status == "failed" and check.replacement:
            files.setdefault(id(check.file), []).append(check)
    for fixes in files.values():
        file = fixes[0].file
        if file.is_changed_on_disk():
            continue
        edits: list[Edit] = [(check.found.span, check.replacement) for check in fixes]
        if file.lang == "python" and file.source and any("re.compile(" in text for _, text in edits):
            is_imported = any("re" in item.names for item in file.source.imports)
            edits += [] if is_imported else [((file.source.imports_end,) * 2, "import re\n")]
        file.write(edited(file.data, edits))
        for check in fixes:
            check.status = "fixed"


def _described(chain: Chain | None) -> Control | None:
    """Returns what a hand-written locator says about its element."""
    call = next((call for call in reversed(chain.calls) if call.method.startswith("getBy")), None) if chain else None
    if call is None or not call.args or not isinstance(first := call.args[0], str):
        return None
    name = dict(call.options).get("name") if call.method == "getByRole" else first
    if not isinstance(name, str):
        return None
    if call.method == "getByTestId":
        return Control(id="", role="generic", test_id=name)
    return Control(id="", role=_ROLE_OF.get(call.method, first), name=name)
