"""The smoke test, which opens each screen through its page object, and the sign-in that it needs."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import quote

from brow_use.extract.routes import cheapest_routes
from brow_use.generate.code.chain import USERNAME, Chain, Param, chain_of
from brow_use.generate.code.words import first_free, snake, split_name
from brow_use.generate.inventory.address import looks_generated
from brow_use.generate.inventory.listing import Listing, listings
from brow_use.generate.inventory.login import is_login, login_parts, login_screen
from brow_use.generate.inventory.part import landmarks
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.access import Access
from brow_use.generate.page_objects.members import sends_form
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan
from brow_use.generate.page_objects.planner import HEADING, is_behind_form, route_steps
from brow_use.generate.page_objects.render import imports, module_path
from brow_use.model.address import origin_of
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator, Query
from brow_use.policy.meaning import judge_control
from brow_use.templating import templates

SMOKE_FILES = {"ts": "smoke.spec.ts", "python": "test_smoke.py"}
FIXTURE_FILES = {"ts": "fixtures.ts", "python": "conftest.py"}

_IDS_IN_LINK = ("ids", "in", "link")
_LAST_RESORT = 1000
"""The cost of a hop that is taken only where no other route is known."""

_Hop = tuple[ClassPlan, ClassPlan | None, MemberPlan]
"""A class, the component of it that has the method, and the method."""


@dataclass
class _Test:
    title: str
    function: str
    signed_out: bool
    lines: list[tuple[str, str, bool]] = field(default_factory=list)
    """For each line: the variable that it sets, its code, and whether that is awaited."""
    shown: list[str] = field(default_factory=list)
    heading: str = ""
    """The text that the first of the `shown` locators must have."""
    classes: set[str] = field(default_factory=set)
    ids: list[str] = field(default_factory=list)
    """The variables that hold ids which the test takes from links."""


@dataclass(frozen=True)
class _Login:
    key: str
    username: bool
    password: str
    steps: list[str]


class SmokeTestWriter:
    def __init__(self, plan: PageObjectPlan, names: Names, access: Access) -> None:
        self._plan, self._names, self._records, self._access = plan, names, Records(plan.app_map), access
        self._printer = names.printer(None, "page", by_module=False)
        self.screens = [c for c in plan.classes.values() if not c.is_component and c.key in names.classes]
        self.screens = [c for c in self.screens if not c.screen.in_sandbox]  # Its record is gone.
        self._ways = self._shortest_ways()
        self.screens = [c for c in self.screens if c.key in self._ways or not is_behind_form(c.screen)]

    def tests(self, screens: list[ClassPlan]) -> str:
        tests = [self._test(planned) for planned in screens]
        file = SMOKE_FILES[self._names.lang]
        needed = imports({key for test in tests for key in test.classes}, file, self._names)
        if any(test.ids for test in tests):
            module = module_path(file, f"support/links{self._printer.suffix}", self._names)
            needed.append((self._printer.name(_IDS_IN_LINK), module))
        if any(USERNAME.name in code for test in tests for _, code, _ in test.lines):
            needed.append((USERNAME.name, module_path(file, f"support/user{self._printer.suffix}", self._names)))
        return self._render(
            file,
            tests=tests,
            imports=sorted(needed, key=lambda entry: entry[::-1]),
            needs_re=any("re.compile(" in code for test in tests for _, code, _ in test.lines),
        )

    def fixtures(self) -> str:
        login, file = self._login(), FIXTURE_FILES[self._names.lang]
        origin = origin_of(self._plan.app_map.app.url)
        return self._render(
            file,
            login=login,
            origin=origin,
            access=self._access,
            imports=imports([login.key] if login else [], file, self._names),
            banners=[self._printer.value(chain) for chain in map(_closing, self._plan.app_map.banners) if chain],
        )

    def _render(self, file: str, **values: object) -> str:
        template = templates("generate.page_objects").get_template(f"{file}.j2")
        return template.render(p=self._printer, app=self._plan.app_map.app, **values)

    def _login(self) -> _Login | None:
        screen = login_screen(self._plan.app_map)
        if screen is None:
            return None
        planned, code = self._plan.of_screen(screen.id), self._printer.value
        form = login_parts(planned.parts)
        steps, password = form.steps(lambda part: part.use())
        test = _Test("", "", signed_out=True)
        self._open(planned, test, "login")

        def on_login(chain: Chain) -> str:
            return self._on("login", planned, chain) if chain.start else code(chain)

        opening = [line for variable, line, _ in test.lines if not variable]
        return _Login(planned.key, form.username is not None, on_login(password), [*opening, *map(on_login, steps)])

    def _test(self, planned: ClassPlan) -> _Test:
        name = self._names.classes[planned.key].name
        test = _Test(name, snake(split_name(name)), is_login(planned.screen))
        variable, test.heading = self._open(planned, test), planned.heading
        for button in self._plan.app_map.banners:
            # The fixtures would close this dialog, since a run has also met it as an announcement.
            is_own = any((c.id, c.region_name) == (button.id, button.region_name) for c in planned.screen.controls)
            if planned.screen.kind == "dialog" and is_own and (closing := _closing(button)):
                keeping = Chain().then("removeLocatorHandler", closing.then("first"))
                test.lines.append(("", self._printer.value(keeping), True))
        anchors = [HEADING] * self._names.has(planned.key, HEADING) + self._landmarks(planned, planned.screen)[:1]
        test.heading *= HEADING in anchors
        test.shown = [f"{variable}.{self._member(planned, key)}" for key in anchors]
        for component in planned.components if not test.shown else []:
            for key in self._landmarks(component, planned.screen)[: self._names.has(planned.key, component.key)]:
                test.shown = [f"{variable}.{self._member(planned, component.key)}.{self._member(component, key)}"]
        test.shown = test.shown or [
            self._on(variable, planned, None) + self._printer.value(Chain().then("locator", "body"))
        ]
        return test

    def _landmarks(self, holder: ClassPlan, screen: Screen) -> list[str]:
        parts = [part for part in holder.parts if part.is_on(screen) and self._names.has(holder.key, part.key)]
        return [part.key for part in landmarks(parts)]

    def _open(self, planned: ClassPlan, test: _Test, variable: str | None = None, goal: ClassPlan | None = None) -> str:
        """Adds the lines that open the screen, and returns the variable that holds its page object.

        `goal` is the screen that the test goes on to from there.
        """
        printer, hops = self._printer, self._ways.get(planned.key, [])
        taken = {known for known, _, _ in test.lines}
        words = split_name(self._names.classes[planned.key].name)
        name = printer.variable(words)
        name = variable or first_free([name if name != self._names.classes[planned.key].name else f"the{name}"], taken)
        if hops and not variable:
            source, component, method = hops[-1]
            holder = self._open(source, test, goal=planned)
            holder += f".{self._member(source, component.key)}" if component else ""
            sample = self._sample(method, component or source) if method.params else None
            call = f"{self._member(component or source, method.key)}({printer.value(sample) if sample else ''})"
            test.lines.append((name, f"{holder}.{call}", True))
            return name
        assert planned.address
        linked = {} if variable else self._ids_from_link(planned, test, goal)
        test.classes.add(planned.key)
        test.lines.append(
            (name, f"{'new ' * (self._names.lang == 'ts')}{printer.class_name(planned.key)}(page)", False)
        )
        if (goto := planned.member("goto")) and self._names.has(planned.key, "goto"):
            samples = planned.address.samples | _samples_towards(planned, goal)
            given = (linked.get(param) or samples[param] for param in goto.params)
            arguments = ", ".join(printer.value(sample) for sample in given)
            test.lines.append(("", f"{name}.{self._member(planned, 'goto')}({arguments})", True))
            return name
        test.lines.append(("", printer.value(Chain().then("goto", _filled(planned))), True))
        for chain, sample in route_steps(planned, self._plan, self._records):
            test.classes |= {chain.owner} if chain.owner else set()
            chain = replace(chain, owner=chain.owner or planned.key) if chain.start else chain
            test.lines.append(("", printer.value(chain.given(sample or "")), True))
        return name

    @cached_property
    def _listings(self) -> dict[str, Listing]:
        addresses = {c.screen.id: c.address for c in self.screens if c.address and self._names.has(c.key, "goto")}
        return listings(self._plan.app_map, addresses, self._records)

    def _ids_from_link(self, planned: ClassPlan, test: _Test, goal: ClassPlan | None) -> dict[Param, Param]:
        """Adds the lines that take the URL's parameters from a list's first link, and returns their variables."""
        assert planned.address
        listing, samples = self._listings.get(planned.screen.id), planned.address.samples
        onward = [method for _, _, method in self._ways.get(goal.key, [])[-1:]] if goal else []
        # What the test goes on to may be something that only the recorded record has.
        is_bound = any(method.params or (method.part and method.part.control.volatile) for method in onward)
        is_bound = is_bound or samples | _samples_towards(planned, goal) != samples
        if listing is None or (is_bound and planned.address.is_lasting):
            return {}
        self._open(self._plan.of_screen(listing.screen.id), test, goal=planned)
        for param in samples:
            test.ids.append(first_free([param.name], {*test.ids, "page", *(line[0] for line in test.lines)}))
        found = dict(zip(samples, map(Param, test.ids[-len(samples) :]), strict=True))
        call = f"{self._printer.name(_IDS_IN_LINK)}(page, {self._printer.value(listing.template)})"
        test.lines.append((f"[{', '.join(map(self._printer.value, found.values()))}]", call, True))
        return found

    def _shortest_ways(self) -> dict[str, list[_Hop]]:
        """Returns the route of methods to each screen that cannot be opened by a lasting URL, such as a dialog."""
        direct = [c for c in self.screens if c.member("goto") and c.address and c.address.is_lasting]
        direct += [c for c in self.screens if c.screen.id in self._listings and c.address and not c.address.is_lasting]
        starts = sorted((c for c in direct if not is_login(c.screen)), key=lambda c: bool(c.screen.route))
        return cheapest_routes([c.key for c in starts], self._hops_from) | {c.key: [] for c in direct}

    def _hops_from(self, key: str) -> list[tuple[str, float, _Hop]]:
        """Gives the safe methods that lead on from a screen, each with its target and its cost, the simplest first."""
        source, known, has = self._plan.classes[key], self._names.classes, self._names.has
        hops: list[tuple[str, float, _Hop]] = []
        for holder in (source, *source.components):
            for method in holder.members:
                part = method.part
                if method.kind != "method" or not method.returns or not part or method.returns not in known:
                    continue
                is_here = part.is_on(source.screen) or (holder is source and part.tab is not None)
                is_here = is_here and (holder is source or has(source.key, holder.key))
                if not is_here or not has(holder.key, method.key) or sends_form(part.control) or method.before:
                    continue
                target = self._plan.classes[method.returns].screen
                is_fleeting = method.params and looks_generated(self._sample(method, holder))
                if judge_control(part.control).effect or is_fleeting or is_login(target):
                    continue
                # A dialog is best opened where it was recorded, and the test's record may lack what only some have.
                here = part.screens[0] if part.tab else source.screen
                is_doubtful = target.parent_id not in (None, here.id) or part.control.volatile
                hop = (source, holder if holder is not source else None, method)
                hops.append((method.returns, _LAST_RESORT if is_doubtful else 1, hop))
        return sorted(hops, key=lambda entry: (len(entry[2][2].steps), entry[2][2].new_tab))

    @staticmethod
    def _sample(method: MemberPlan, holder: ClassPlan) -> str:
        keys = {step.start.method for step in method.steps if step.start}
        return next((part.sample for part in holder.parts if part.key in keys and part.sample), "")

    def _member(self, planned: ClassPlan, key: str) -> str:
        return self._names.classes[planned.key].members[key]

    def _on(self, variable: str, planned: ClassPlan, chain: Chain | None) -> str:
        """Prints a chain that starts from a member, as code outside the class would write it."""
        inside = self._names.printer(planned.key, "this.page").value(chain) if chain else ""
        return f"{variable}.{inside.partition('.')[2]}"


def _closing(button: Control) -> Chain | None:
    """Returns a locator for a banner's button that does not also match the Close of a dialog that a test opens."""
    queries = [Query(by="text", value=button.name)]
    if button.role != "generic":
        queries = [Query(by="role", value=button.role, name=button.name)]
    if button.region == "dialog":
        named = Query(by="role", value="dialog", name=button.region_name)
        queries.insert(0, named if button.region_name else Query(by="role", value="dialog", has_text=button.section))
    is_vague = len(queries) > 1 and not (button.region_name or button.section)
    return None if is_vague or not button.name else chain_of(Locator(queries=queries, matches=1), button.frame)


def _samples_towards(planned: ClassPlan, goal: ClassPlan | None) -> dict[Param, str]:
    """Returns the URL parameters with which `goal` was reached, since the first record's list may have been empty."""
    if goal is None or goal.address is None or not goal.screen.url_pattern.startswith(planned.screen.url_pattern + "/"):
        return {}
    return {param: sample for param, sample in goal.address.samples.items() if not looks_generated(sample)}


def _filled(planned: ClassPlan) -> str:
    assert planned.address
    samples = planned.address.samples
    return "".join(
        quote(samples[part], safe="/" * (part.encode == "path")) if isinstance(part, Param) else part
        for part in planned.address.text.parts
    )
