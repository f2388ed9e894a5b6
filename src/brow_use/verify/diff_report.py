"""Reports the differences between two runs, with the page objects that they touch."""

from dataclasses import dataclass

from brow_use.aria.quoting import counted, quoted
from brow_use.extract.extraction import load_map
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.page_objects.folder import folders_of
from brow_use.generate.page_objects.naming import Names
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.generate.page_objects.planner import plan_for
from brow_use.model.appmap import AppMap
from brow_use.model.errors import UsageError
from brow_use.verify.diff import Change, Difference, difference
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_LISTED = 4


@dataclass
class DiffReport:
    old: AppMap
    new: AppMap
    difference: Difference

    def as_json(self) -> dict[str, object]:
        changes = self.difference.changes
        return {
            "from": self.old.session_id,
            "to": self.new.session_id,
            "added": [_entry(change) for change in changes if change.how == "added"],
            "removed": [_entry(change) for change in changes if change.how == "removed"],
            "changed": [_entry(change) for change in changes if change.how not in ("added", "removed")],
            "pageObjects": sorted({place.partition(" ")[0].split(":")[0] for c in changes for place in c.page_objects}),
            "notCompared": self.difference.not_compared,
        }

    def lines(self) -> list[str]:
        names, lines = {screen.id: screen.name for screen in (*self.new.screens, *self.old.screens)}, []
        for change in self.difference.changes:
            where = "" if change.kind == "screen" else f" on {_some([names[screen] for screen in change.screens])}"
            lines.append(
                f"{'+' if change.how == 'added' else '-' if change.how == 'removed' else '~'} {_what(change)}{where}"
            )
            lines += [f"    touches {_some(change.page_objects)}"] * bool(change.page_objects)
        if missed := self.difference.not_compared:
            lines.append(
                f"Not compared, because only one run had that view: {_some([names[screen] for screen in missed])}"
            )
        count = len(self.difference.changes)
        summary = counted(count, "change") if count else "No change"
        return [*lines, f"{summary} from {self.old.session_id} to {self.new.session_id}."]


def diff_runs(workspace: Workspace, first: str, second: str) -> DiffReport:
    old, new = load_map(workspace, first), load_map(workspace, second)
    if second == "latest" and old.command == "explore" and new.command in ("replay", "run-instruction"):
        raise UsageError(
            f"The latest run, {new.session_id}, recorded one task and saw little of the app. "
            + Runs(workspace).hint_at_exploration(old.app.id)
        )
    found = difference(old, new)
    folders = folders_of(workspace, old, list(PRINTERS)) if found.changes else []
    plan = plan_for(workspace, old) if folders else None
    for folder in folders:
        assert plan
        names = Names(plan, folder)
        for change in found.changes:
            change.page_objects += _touched(change, plan, names, workspace)
    return DiffReport(old, new, found)


def _touched(change: Change, plan: PageObjectPlan, names: Names, workspace: Workspace) -> list[str]:
    """Returns `file:line Class.member` for each locator that a change touches."""
    places = []
    for screen_id, key in change.parts or [(screen, "") for screen in change.screens if screen in plan.parts]:
        own = plan.of_screen(screen_id)
        holder = next((c for c in (own, *own.components) if key and c.member(key)), own)
        named = names.classes[names.written_as(holder.key)]
        if named.placed and (source_class := named.placed.source_class):
            member = source_class.member(named.members.get(f"do {key}" if change.kind == "edge" else key, ""))
            path = workspace.relative(named.placed.file.path)
            places.append(f"{path}:{member.line} {named.name}.{member.name}" if member else f"{path} {named.name}")
    return list(dict.fromkeys(places))


def _what(change: Change) -> str:
    thing = f"{change.role.replace('generic', 'clickable') or 'screen'} {quoted(change.name, 80)}"
    match change.how, change.kind:
        case "renamed", _:
            return f"{thing}, which was {quoted(change.before, 80)},".removesuffix("," * (change.kind == "screen"))
        case "moved", _:
            return f"{thing} moved from {change.before} to {change.to}"
        case "redirected", _:
            return f"{thing} leads to {change.to}, no longer to {change.before},"
        case _, "edge":
            return f"way to {change.to} by {thing}"
        case _, "screen":
            return f"{thing} ({change.to})"
    return thing


def _entry(change: Change) -> dict[str, object]:
    fields = {"role": change.role, "before": change.before, "url" if change.kind == "screen" else "to": change.to}
    return {
        "kind": change.kind,
        "change": change.how,
        "name": change.name,
        **{key: value for key, value in fields.items() if value},
        "screens": change.screens,
        "pageObjects": change.page_objects,
    }


def _some(names: list[str]) -> str:
    return ", ".join(names[:_LISTED]) + f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)
