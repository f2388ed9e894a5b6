"""The locators that a folder's files now hold, each with where and how it is to be checked."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from brow_use.generate.code.chain import USERNAME, Chain, MethodCall, Param, StringTemplate, Value
from brow_use.generate.inventory.part import Part
from brow_use.generate.page_objects.folder import PageObjectFolder
from brow_use.generate.page_objects.naming import NamedClass, Names
from brow_use.generate.page_objects.plan import ClassPlan, PageObjectPlan
from brow_use.generate.source.files import SourceFile
from brow_use.generate.source.model import ClassMember, LocatorExpression, SourceClass
from brow_use.model.appmap import Screen

SKIP_MARK = "verify: skip"

_SCREENS_FOR_A_COMPONENT = 3
_DEEPEST = 8


class UnknownError(Exception):
    """A locator cannot be worked out without running the code."""


@dataclass
class Check:
    file: SourceFile
    source_class: SourceClass
    member: ClassMember
    _: KW_ONLY
    screens: list[Screen] = field(default_factory=list)
    """The screens to check it on."""
    status: Literal["", "passed", "failed", "unchecked", "fixed"] = ""
    reason: str = ""
    screen_id: str = ""

    @property
    def class_name(self) -> str:
        return self.source_class.name

    @property
    def title(self) -> str:
        return f"{self.class_name}.{self.member.name}"

    @property
    def line(self) -> int:
        return self.member.line

    def settle(self, status: Literal["passed", "failed", "unchecked"], reason: str = "") -> None:
        """Sets the status. Across screens, a failure outweighs a pass, and a pass outweighs "unchecked"."""
        order = ("", "unchecked", "passed", "failed")
        if order.index(status) > order.index(self.status):
            self.status, self.reason = status, reason


@dataclass
class LocatorCheck(Check):
    found: LocatorExpression
    named: NamedClass | None = None
    planned: ClassPlan | None = None
    part: Part | None = None
    """The part of the screen that the locator was generated for."""
    matches: int | None = None
    replacement: str = ""
    """The code that should replace `found`."""

    @property
    def line(self) -> int:
        return self.found.line

    @property
    def sample(self) -> str | None:
        """Returns the argument to check with. A hand-written method gets the name of a recorded row."""
        if self.part and self.part.sample is not None:
            return self.part.sample
        return next((p.sample for p in self.planned.parts if p.kind == "row"), None) if self.planned else None

    def chain(self, sample: str | None) -> Chain:
        """Returns the locator's whole chain from the page, with the sample filled in."""
        takes = self.member.params[:1] if sample is not None and len(self.member.params) == 1 else []
        return resolved(self.found.chain, self.source_class, dict.fromkeys(takes, sample or ""))


def locators_in(folder: PageObjectFolder, names: Names, plan: PageObjectPlan) -> list[LocatorCheck]:
    keys = {(id(placed.file), placed.name): key for key, named in names.classes.items() if (placed := named.placed)}
    checks = []
    for file in folder.files.values():
        for source_class in file.source.classes if file.source else []:
            key = keys.get((id(file), source_class.name), "")
            for check in _of_class(file, source_class, names.classes.get(key), plan.classes.get(key), plan):
                if SKIP_MARK in check.member.comments:
                    check.settle("unchecked", f'it is marked "{SKIP_MARK}"')
                elif not key:
                    check.settle("unchecked", "its class has no @screen tag")
                elif check.planned is None and key.startswith("component"):
                    check.settle("unchecked", "no screens are known to share its component now")
                elif check.planned is None:
                    check.settle("failed", f"the app no longer has the {key}")
                check.screens = [] if check.status else check.screens
                checks.append(check)
    return checks


def resolved(chain: Chain | None, source_class: SourceClass, given: Mapping[str, Value], depth: int = 0) -> Chain:
    """Returns the chain with the members that it uses written out, and the parameters filled in."""
    if chain is None or depth > _DEEPEST:
        raise UnknownError("it is computed when the code runs")

    def value(old: Value) -> Value:
        if old == USERNAME or (isinstance(old, StringTemplate) and USERNAME in old.parts):
            return old
        if isinstance(old, Param):
            if old.name not in given:
                raise UnknownError(f"no sample of `{old.name}` was recorded")
            return given[old.name]
        if isinstance(old, StringTemplate):
            return "".join(str(value(part)) for part in old.parts)
        return resolved(old, source_class, given, depth + 1) if isinstance(old, Chain) else old

    calls = tuple(
        MethodCall(call.method, tuple(map(value, call.args)), tuple((key, value(v)) for key, v in call.options))
        for call in chain.calls
    )
    if chain.start is None:
        return Chain(calls)
    used = source_class.member(chain.start.method)
    if used is None or used.value is None:
        raise UnknownError(f"it starts from `{chain.start.method}`, which is not a plain locator of its class")
    arguments = dict(zip(used.params, map(value, chain.start.args), strict=False))
    return Chain((*resolved(used.value.chain, source_class, arguments, depth + 1).calls, *calls))


def _of_class(
    file: SourceFile,
    source_class: SourceClass,
    named: NamedClass | None,
    planned: ClassPlan | None,
    plan: PageObjectPlan,
) -> Iterator[LocatorCheck]:
    parts = {named.members[m.key]: m.part for m in planned.members if m.kind == "locator"} if named and planned else {}
    # A member that is no longer generated is still checked where its element is.
    shown = {part.key: part for screen in (planned.screens if planned else []) for part in plan.parts[screen.id]}
    parts = {entry.name: shown.get(key) for key, entry in (named.entries if named else {}).items()} | parts
    # The options that a generated `fill` picks are the caller's to name.
    forms = {named.members[m.key] for m in planned.members if m.kind == "form"} if named and planned else set()
    for member in source_class.members:
        inner = [found for found in member.inner if found.chain or member.name not in forms]
        for found in (*([member.value] if member.value else []), *inner):
            part = parts.get(member.name) if found is member.value else None
            check = LocatorCheck(file, source_class, member, found, named, planned, part)
            check.screens = screens_with(planned, part, plan) if planned else []
            yield check


def screens_with(
    planned: ClassPlan, part: Part | None, plan: PageObjectPlan, target: Screen | None = None
) -> list[Screen]:
    """Returns the screens on which to check a part of the class. A way to `target` is best run elsewhere, signed in."""
    if not planned.is_component:
        return part.screens if part and part.screens else planned.screens
    having = [s for s in planned.screens if part is None or any(p.key == part.key for p in plan.parts[s.id])]
    having = part.screens if part and part.screens else having
    if target:
        having = [screen for screen in having if screen is not target and not screen.is_login] or having
    if part is None or part.control.via:
        return having[:1]
    step = max(len(having) // _SCREENS_FOR_A_COMPONENT, 1)
    return having[::step][:_SCREENS_FOR_A_COMPONENT]
