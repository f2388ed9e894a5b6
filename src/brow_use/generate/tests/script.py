"""Turns what was done to controls into calls on the page objects, or on a plain locator where those have no member."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from brow_use.generate.code.chain import NAME, Chain, Param, Value, chain_of, having, in_frames, template
from brow_use.generate.code.words import first_free, split_name
from brow_use.generate.inventory.choice import choices
from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan, screen_key
from brow_use.generate.page_objects.render import form_arguments
from brow_use.generate.tests.dialects import Dialect, Line, Subject
from brow_use.generate.tests.list_checks import NUMBER
from brow_use.model.control import Control
from brow_use.model.errors import NotFoundError
from brow_use.model.tree import CONTROL_ROLES
from brow_use.model.trial import MARKED, FieldValue, Move, Sighting

_HOLDERS = ("row", "listitem", "article")
_BOX = Chain().then("getByRole", "checkbox")


@dataclass(frozen=True)
class PageObjects:
    plan: PageObjectPlan
    names: Names
    records: Records
    dialect: Dialect

    def class_of(self, screen_id: str) -> ClassPlan | None:
        key = screen_key(screen_id)
        return self.plan.classes[self.names.written_as(key)] if key in self.plan.classes else None


@dataclass
class Script:
    """The lines of one test or helper. It starts with the page object of a resource's list."""

    objects: PageObjects
    listing: ClassPlan
    subject: Subject
    variables: dict[str, str] = field(default_factory=dict)
    """For each recorded name of a record, the variable that holds the test's own."""
    lines: list[Line] = field(default_factory=list)
    sighting: Sighting = field(default_factory=Sighting)
    """How the list showed a record like the test's own."""
    _bound: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.code, self.page = self.objects.dialect, f"{self.subject.variable}.page"
        self._printer = replace(self.code.printer, page=self.page)
        self._bound[self.listing.key] = self.subject.variable

    def add(self, code: str, variable: str = "", *, is_awaited: bool = True) -> None:
        self.lines.append(Line(code, variable, is_awaited))

    def expect(self, subject: str, matcher: str, *arguments: str) -> None:
        self.lines.append(self.code.expect(subject, matcher, *arguments))

    def text(self, recorded: str | bool) -> str:
        """Returns the code for a recorded text, with variables in place of the record's names."""
        return self._printer.value(self._templated(recorded))

    def on_page(self, chain: Chain) -> str:
        return self._printer.value(chain.mapped(self._templated))

    def member(self, planned: ClassPlan, key: str) -> str | None:
        """Returns the code for a member of the class or of one of its components."""
        names = self.objects.names
        for holder in (planned, *planned.components):
            if names.has(holder.key, key) and (holder is planned or names.has(planned.key, holder.key)):
                path = [] if holder is planned else [names.classes[planned.key].members[holder.key]]
                return ".".join([self.variable(planned), *path, names.classes[holder.key].members[key]])
        return None

    def variable(self, planned: ClassPlan) -> str:
        if planned.key not in self._bound:
            made = self.code.new(self.objects.names.classes[planned.key].name, self.page)
            self.add(made, self._bind(planned), is_awaited=False)
        return self._bound[planned.key]

    def goto(self, planned: ClassPlan) -> None:
        goto, method = planned.member("goto"), self.member(planned, "goto")
        if goto is None or method is None or planned.address is None or not planned.address.is_lasting:
            raise NotFoundError(f"{planned.title} has no URL that is the same in every copy of the app")
        self.add(f"{method}({', '.join(self.text(planned.address.samples[param]) for param in goto.params)})")

    def search(self, text: str, planned: ClassPlan | None = None) -> None:
        planned = planned or self.listing
        key = next(
            (m.key for holder in (planned, *planned.components) for m in holder.members if m.key.startswith("search ")),
            "",
        )
        if (method := self.member(planned, key)) is None:
            raise NotFoundError(f"the page object of {planned.title} has no `search`")
        self.add(f"{method}({text})")

    def row(self, key: str) -> str:
        """Returns the code for the list's row that has this text."""
        part = next((part for part in self.listing.parts if part.kind == "row"), None)
        role = self.sighting.row_role or "link"
        if name := name_beside_number(key):
            holder = role if role in _HOLDERS or role in CONTROL_ROLES else "link"
            return self.on_page(Chain().then("getByRole", holder).then("filter", hasText=name))
        if part and (role == "row" or not self.sighting.is_lone) and (method := self.member(self.listing, part.key)):
            return f"{method}({self.text(key)})"
        if role in _HOLDERS:
            return self._printer.value(having(Chain().then("getByRole", role), self._templated(key)))
        return self.on_page(Chain().then("getByRole", role if role in CONTROL_ROLES else "link", name=key, exact=True))

    def follow(self, moves: Sequence[Move], row_key: str = "") -> None:
        """Adds the moves. `row_key` names the row whose controls they use."""
        found = [self._method(move.screen_id, move.control) for move in moves]
        by_hand = False
        for index, move in enumerate(moves):
            control = move.control
            # A method opens the menu that holds its control, but only one that takes a row knows in which.
            onward = [m for _, m in filter(None, found[index + 1 :]) if m.part and control.id in m.part.control.via]
            onward = [method for method in onward if method.steps[1:] and not method.before]
            if any(method.params or not move.in_row for method in onward) and not by_hand:
                continue
            if move.text is not None and control.role == "combobox":
                self.add(self.code.call("setField", self.locator(move.screen_id, control), self.text(move.text)))
                continue
            # Its name may have the record's id. A tile that is itself a checkbox is clicked like a link.
            if move.in_row and control.role == "checkbox" != self.sighting.row_role:
                self.add(f"{self.row(row_key)}{self.on_page(_BOX).removeprefix(self.page)}.check()")
                continue
            if move.text is not None:
                self.add(self.code.call(f"{self.locator(move.screen_id, control)}.fill", self.text(move.text)))
                continue
            if move.in_row and (control.row is None or not self._is_by_row(found[index], row_key)):
                self.add(f"{self._in_row(control, row_key)}.click()")
                by_hand = bool(onward)
            elif row_key and control.row and move.screen_id != self.listing.screen.id and not move.in_row:
                # On the record's own page, what looks like a row is one of a list of actions.
                self.add(f"{self.on_page(_by_name(control))}.click()")
            elif by_hand and move.screen_id == moves[index - 1].screen_id:
                self.add(f"{self.locator(move.screen_id, control)}.click()")
            else:
                self.click(move.screen_id, control, row_key or (control.row.key if control.row else ""))
            if move.confirms:
                self.lines.insert(-1, self.code.accept_dialog(self.page))

    def click(self, screen_id: str, control: Control, row_key: str = "") -> None:
        found = self._method(screen_id, control)
        if found is None:
            self.add(f"{self.locator(screen_id, control, row_key)}.click()")
            return
        planned, method = found
        is_by_row = control.row and method.part and method.part.kind != "family"
        argument = self.text(row_key if is_by_row else control.name) if method.params else ""
        call = f"{self.member(planned, method.key)}({argument})"
        target = self.objects.plan.classes[self.objects.names.written_as(method.returns)] if method.returns else None
        self.add(call, self._bind(target) if target and target.key not in self._bound else "")

    def fill(self, screen_id: str, values: Sequence[FieldValue]) -> None:
        planned, left = self.objects.class_of(screen_id), list(values)
        for form in (m for m in planned.members if m.kind == "form" and m.key != "filter") if planned else ():
            assert planned
            given = {}
            for key, part, kind in self._keys(planned, form):
                for value in [value for value in left if _stands_for(part, value.control)]:
                    given[key] = self._value(value, kind, is_group=part.kind == "group")
                    left.remove(value)
            if given:
                self.add(self.code.with_values(self.member(planned, form.key) or "", given))
        for value in left:
            self.add(self.code.call("setField", self.locator(screen_id, value.control), self._value(value, "text")))

    def filter_by(self, control: Control, value: str) -> bool:
        """Uses the list's `filterBy`, and returns whether it has one for this field."""
        form = self.listing.member("filter")
        keys = self._keys(self.listing, form) if form else []
        if key := next((key for key, part, _ in keys if _stands_for(part, control)), None):
            self.add(self.code.with_values(self.member(self.listing, "filter") or "", {key: self.text(value)}))
        return key is not None

    def locator(self, screen_id: str, control: Control, row_key: str = "") -> str:
        planned = self.objects.class_of(screen_id)
        if control.row and row_key and planned is self.listing and self.listing.screen.role == "list":
            return self._in_row(control, row_key)
        for holder in (planned, *planned.components) if planned else ():
            part = next((p for p in holder.parts if p.kind == "control" and _stands_for(p, control)), None)
            if planned and part and _is_lasting(part, holder) and (member := self.member(planned, part.key)):
                return member
        options = choices(control, (planned or self.listing).screen, self.objects.records)
        unique = (chain_of(one, control.frame) for one in control.locators if one.is_unique)
        by_role = in_frames(control.frame).then("getByRole", control.role, name=control.name, exact=True)
        chain = options[0].chain if options else next(unique, by_role)
        return self.on_page(chain)

    def _in_row(self, control: Control, row_key: str) -> str:
        row, named = self.row(row_key), _by_name(control)
        return row if row == self.on_page(named) else row + self.on_page(named).removeprefix(self.page)

    def _is_by_row(self, found: tuple[ClassPlan, MemberPlan] | None, row_key: str) -> bool:
        """Tells whether the method takes a row, and knows the record's row as one."""
        return found is not None and bool(found[1].params) and not self.row(row_key).startswith(f"{self.page}.")

    def _method(self, screen_id: str, control: Control) -> tuple[ClassPlan, MemberPlan] | None:
        planned = self.objects.class_of(screen_id)
        for holder in (planned, *planned.components) if planned else ():
            part = holder.part_for(control.id)
            is_fit = part and _is_lasting(part, holder) and not _is_retitled(part, control)
            method = holder.member(f"do {part.key}") if part and is_fit else None
            if planned and method and not method.new_tab and self.objects.names.has(holder.key, method.key):
                return planned, method
        return None

    def _keys(self, planned: ClassPlan, form: MemberPlan) -> list[tuple[str, Part, str]]:
        plan, names = self.objects.plan, self.objects.names
        arguments = (
            form_arguments(form, planned, plan, names, self._printer) if names.has(planned.key, form.key) else []
        )
        return [(key, one.part, one.type) for key, one in arguments if _is_lasting(one.part, planned)]

    def _value(self, value: FieldValue, kind: str, *, is_group: bool = False) -> str:
        if value.kind == "password":
            return "PASSWORD"
        if value.kind == "file":
            return self.code.awaited(self.code.call("sampleFile", self.text(value.value)))
        text = self.text(value.control.name if is_group else value.value)
        if kind == "choices":
            return f"[{text if is_group else ', '.join(map(self.text, str(value.value).splitlines()))}]"
        return (
            str(float(value.value)).removesuffix(".0")
            if kind == "number" and re.fullmatch(NUMBER, str(value.value))
            else text
        )

    def _bind(self, planned: ClassPlan) -> str:
        words = split_name(self.objects.names.classes[planned.key].name)
        has_fields = planned.member("fill") is not None
        wanted = ["form"] if planned.screen.role in ("create", "edit") else []
        wanted += ["details"] if planned.screen.role == "details" else []
        wanted += ["modal"] if planned.screen.kind == "dialog" else []
        wanted += ["confirmation"] if planned.screen.in_sandbox and not has_fields else []
        taken = {*self._bound.values(), *self.variables.values(), "name", "fact", "unique", "base"}
        self._bound[planned.key] = first_free([*wanted, self._printer.variable(words)], taken)
        return self._bound[planned.key]

    def _templated(self, value: Value) -> Value:
        if not isinstance(value, str) or not self.variables:
            return value
        pieces = re.split(f"({'|'.join(map(re.escape, self.variables))})", value)
        return template(*(Param(self.variables[piece]) if piece in self.variables else piece for piece in pieces))


def name_beside_number(text: str) -> str:
    """Returns the record's name if the text also has a number, as "#65 name" has. The next record gets another."""
    found = re.search(f"[a-z]*{MARKED.pattern}", text)
    return found[0] if found and any(character.isdigit() for character in MARKED.sub("", text)) else ""


def _by_name(control: Control) -> Chain:
    if name := name_beside_number(control.name):
        return Chain().then("getByRole", control.role, name=name)
    return Chain().then("getByRole", control.role, name=control.name, exact=True)


def _stands_for(part: Part, control: Control) -> bool:
    sent_as = (control.form, control.field_name, control.choice, control.role)
    same = (
        c.id == control.id or (c.field_name and (c.form, c.field_name, c.choice, c.role) == sent_as)
        for c in part.controls
    )
    return any(same) and not _is_retitled(part, control)


def _is_retitled(part: Part, control: Control) -> bool:
    """Tells whether the control is in a dialog that its class knows by another title, as one that adds and edits."""
    return (
        control.region == "dialog" and part.chain.start is not None and part.control.region_name != control.region_name
    )


def _is_lasting(part: Part, planned: ClassPlan) -> bool:
    """Tells whether its locator works for any record, and does not quote the one that the sandbox pass made."""
    starts = [other.chain for other in planned.parts if part.chain.start and other.key == part.chain.start.method]
    values = (value for chain in (part.chain, *starts) for value in chain.values() if value != NAME)
    return not any(MARKED.search(str(value)) for value in values)
