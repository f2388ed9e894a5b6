"""Gives each planned class and member its name: the one it has in the files, or else the best that is free."""

import posixpath
from dataclasses import dataclass, field, replace

from brow_use.generate.code.chain import NAME, USERNAME, Chain, MethodCall, Param
from brow_use.generate.code.printer import PRINTERS, Printer
from brow_use.generate.code.words import Words, first_free, pascal
from brow_use.generate.page_objects.folder import PageObjectFolder, PlacedClass
from brow_use.generate.page_objects.ledger import ClassEntry, MemberEntry
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan
from brow_use.generate.source.model import ClassMember, SourceClass

BASE_CLASS = "PageObject"
OUTCOMES = (("message",), ("error",), ("error", "for"))
"""The members of the base class."""


@dataclass
class NamedClass:
    name: str
    file: str
    placed: PlacedClass | None
    members: dict[str, str] = field(default_factory=dict)
    entries: dict[str, MemberEntry] = field(default_factory=dict)
    """The ledger's entries, under the keys and names that the members have now."""
    deleted: set[str] = field(default_factory=set)
    """The keys of the members that someone took out of the file."""


class Names:
    def __init__(self, plan: PageObjectPlan, folder: PageObjectFolder) -> None:
        self.lang, self._spelling, self._folder = folder.lang, PRINTERS[folder.lang], folder
        self.placed, self._plan = folder.placed(), plan
        self.classes: dict[str, NamedClass] = {}
        for key, placed in self.placed.items():
            self.classes[key] = NamedClass(placed.name, folder.relative(placed.file.path), placed)
        for planned in plan.classes.values():
            if planned.key not in self.classes and not planned.folded_into:
                self.classes[planned.key] = self._new_class(planned)
        self._modules = {posixpath.basename(named.file).partition(".")[0] for named in self.classes.values()}
        for key, named in self.classes.items():
            entry = folder.ledger.classes.get(key) or ClassEntry(file=named.file, name=named.name)
            self._name_members(plan.classes[key].members if key in plan.classes else [], named, entry)

    def printer(self, key: str | None, page: str, *, by_module: bool = True) -> Printer:
        """Returns a printer for the class `key`. Python names classes by module, to allow circular imports."""

        def class_name(other: str) -> str:
            named = self.classes[self.written_as(other)]
            is_near = self.lang == "ts" or not by_module or (key and named.file == self.classes[key].file)
            return named.name if is_near else f"{posixpath.basename(named.file).removesuffix('.py')}.{named.name}"

        def member_name(owner: str | None, member: str) -> str:
            named = self.classes[owner or key or ""]
            return named.members.get(member) or named.entries[member].name

        return self._spelling(page, member_name, class_name, lambda chain: self.inlined(chain, key))

    def written_as(self, key: str) -> str:
        """Returns the key of the class that stands for this one: a tab's page, or a copy's original."""
        return key if key in self.classes else self.written_as(self._plan.classes[key].folded_into)

    def has(self, key: str, member: str) -> bool:
        named = self.classes.get(key)
        return named is not None and member in named.members and member not in named.deleted

    def inlined(self, chain: Chain, key: str | None) -> Chain:
        """Writes out the locator that the chain starts from, if someone has deleted it."""
        owner = chain.owner or key or ""
        if chain.start is None or chain.start.method not in self.classes[owner].deleted:
            return chain
        planned = self._plan.classes[owner].member(chain.start.method)
        if planned is None or planned.kind != "locator":
            return chain
        first = planned.steps[0].given(chain.start.args[0]) if chain.start.args else planned.steps[0]
        return self.inlined(Chain((*first.calls, *chain.calls), first.start, chain.owner if first.start else None), key)

    def _new_class(self, planned: ClassPlan) -> NamedClass:
        folder, used = self._folder, self.classes.values()
        entry = folder.ledger.classes.get(planned.key)
        if entry and entry.file not in folder.files and all(entry.name != named.name for named in used):
            return NamedClass(entry.name, entry.file, None)
        words: Words = planned.words
        known_classes: list[NamedClass | ClassEntry] = [*used, *folder.ledger.classes.values()]
        taken = {text.casefold() for other in known_classes for text in (other.name, other.file)}
        for number in range(2, len(folder.files) + len(self.classes) + len(folder.ledger.classes) + 3):
            name, path = pascal(words), self._spelling.stem(words) + self._spelling.suffix
            if not taken & {name.casefold(), path.casefold()} and name != BASE_CLASS:
                # Someone wrote this page object first: it is added to.
                for known, file in folder.files.items():
                    names = [c.name for c in file.source.classes] if file.source else [name]
                    if (file.source and name in names) or (known == path and len(names) == 1):
                        found = name if name in names else names[0]
                        return NamedClass(found, known, PlacedClass(file, found))
                if path not in folder.files:
                    break
            words = (*planned.words[:-1], str(number), planned.words[-1])
        return NamedClass(name, path, None)

    def _name_members(self, members: list[MemberPlan], named: NamedClass, entry: ClassEntry) -> None:
        source = named.placed.source_class if named.placed else None
        present = {member.name: member for member in source.members} if source else {}
        for key, old in entry.members.items():
            known = {other.name for other in (*entry.members.values(), *named.entries.values())}
            renamed = (m.name for m in present.values() if m.digest == old.code and m.name not in known)
            name = old.name if old.name in present else next(renamed, None)
            if source and not name and old.code:
                named.deleted.add(key)
            if name or source is None or old.code:
                # A member that was given another name is someone's own from then on: it is never pruned.
                named.entries[key] = (
                    old if name in (None, old.name) else MemberEntry(name=name, code=old.code, comments="renamed")
                )
        planned = {member.key for member in members}
        named.members = {key: known.name for key, known in named.entries.items() if key in planned}
        reserved = self._spelling.reserved_members | (self._modules if self.lang == "python" else set())
        reserved |= {self._spelling.name(words) for words in OUTCOMES}
        for member in sorted(members, key=_claim):
            if member.key in named.members:
                continue
            used = {*named.members.values(), *reserved}
            wanted = [self._spelling.name(words) for words in member.names]
            twin = self._written_already(member, wanted, source, named, used)
            name = twin.name if twin else first_free(wanted, used | set(present))
            named.members[member.key] = name
            if old_key := next((key for key, known in named.entries.items() if known.name == name), None):
                named.entries[member.key] = named.entries.pop(old_key)
                named.deleted |= {member.key} if old_key in named.deleted else set()

    @staticmethod
    def _written_already(
        member: MemberPlan, wanted: list[str], source: SourceClass | None, named: NamedClass, used: set[str]
    ) -> ClassMember | None:
        """Returns the existing member with the same locator under any name, or else with this name and kind."""
        free = [other for other in source.members if other.name not in used] if source else []
        if member.kind == "locator":
            chain = member.steps[0]
            if chain.start:
                chain = replace(chain, start=MethodCall(named.members.get(chain.start.method, ""), chain.start.args))
            if same := next((other for other in free if _chain_of(other) == chain), None):
                return same
        for name in wanted:
            other = next((other for other in free if other.name == name), None)
            is_locator = other and (other.value is not None or other.is_field or member.kind == "component")
            if other and bool(is_locator) == (member.kind in ("locator", "component", "rows")):
                return other if len(other.params) == len(member.params) or member.kind != "locator" else None
            if other is None and name not in used:
                break
        return None


def _claim(member: MemberPlan) -> tuple[bool, bool]:
    """Returns the sort key by which `fill` or a list's `add` gets its name before a button that is called so."""
    return member.kind != "locator", member.part is not None and not member.part.actions


def _chain_of(member: ClassMember) -> Chain | None:
    chain = member.value.chain if member.value else None
    return chain and chain.mapped(lambda value: NAME if isinstance(value, Param) and value != USERNAME else value)
