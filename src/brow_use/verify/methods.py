"""The methods of a folder's files that return a page object, each with what it does and where it should lead."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from brow_use.generate.code.chain import Chain, MethodCall
from brow_use.generate.page_objects.naming import NamedClass, Names
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan
from brow_use.generate.source.model import ClassMember
from brow_use.model.appmap import Screen
from brow_use.policy.meaning import judge_control
from brow_use.verify.checks import SKIP_MARK, Check, screens_with

_POINTING = ("click", "dblclick", "hover")


@dataclass(frozen=True)
class MethodStep:
    locator: Chain
    """It starts from a member of the class, by the name that the member has in the file."""
    action: MethodCall
    part_key: str


@dataclass(kw_only=True)
class MethodCheck(Check):
    returns: str
    """The name of the class that the method returns."""
    target: Screen
    steps: list[MethodStep] = field(default_factory=list)
    opens_tab: bool = False


def methods_in(names: Names, plan: PageObjectPlan) -> Iterator[MethodCheck]:
    pages = {
        named.name: plan.classes[key].screen
        for key, named in names.classes.items()
        if key in plan.classes and not plan.classes[key].is_component
    }
    for key, named in names.classes.items():
        if key not in plan.classes or not named.placed or not (source_class := named.placed.source_class):
            continue
        planned = plan.classes[key]
        generated = {named.members.get(member.key): member for member in planned.members}
        for member in source_class.members:
            returned = sorted(member.uses & pages.keys())
            method = generated.get(member.name)
            only_passes_through = method and not method.returns and _is_as_generated(member, method, named)
            if member.is_field or not returned or only_passes_through:
                continue
            check = MethodCheck(named.placed.file, source_class, member, returns=returned[0], target=pages[returned[0]])
            # One class may stand for several screens, and the method knows which of them it opens.
            meant = plan.classes.get(method.returns or "") if method else None
            if meant and meant.screen.kind == "page" and names.classes[names.written_as(meant.key)].name == returned[0]:
                check.target = meant.screen
            _prepare(check, method, named, planned, plan)
            yield check


def _prepare(
    check: MethodCheck, method: MemberPlan | None, named: NamedClass, planned: ClassPlan, plan: PageObjectPlan
) -> None:
    if SKIP_MARK in check.member.comments:
        check.settle("unchecked", f'it is marked "{SKIP_MARK}"')
    elif method is None or not _is_as_generated(check.member, method, named):
        check.settle("unchecked", "it was written or edited by hand")
    elif method.part is None or not all(map(_only_points, method.steps)):
        check.settle("unchecked", "it does more than click")
    elif judge_control(method.part.control).effect or method.part.control.submits == "post":
        check.settle("unchecked", "it could change something")
    else:
        check.steps = [_step(chain, named, planned) for chain in (*method.before, *method.steps)]
        check.opens_tab, check.screens = method.new_tab, screens_with(planned, method.part, plan, check.target)[:1]


def _only_points(step: Chain) -> bool:
    return not step.owner and bool(step.calls) and step.calls[-1].method in _POINTING


def _is_as_generated(member: ClassMember, method: MemberPlan, named: NamedClass) -> bool:
    return method.key in named.entries and named.entries[method.key].is_unedited(member)


def _step(chain: Chain, named: NamedClass, planned: ClassPlan) -> MethodStep:
    start, key = chain.start, chain.start.method if chain.start else ""
    used = planned.member(key)
    if used and used.steps and not used.steps[0].calls:  # It only stands for another, as a card's link for its row.
        start = used.steps[0].start
    start = start and MethodCall(named.members.get(start.method, start.method), start.args)
    return MethodStep(Chain(chain.calls[:-1], start), chain.calls[-1], key)
