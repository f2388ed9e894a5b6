"""Answers questions about a map in a few lines: what is there, and how to get from one screen to another."""

import shlex
from collections import Counter
from difflib import get_close_matches

from brow_use.aria.quoting import plain, quoted
from brow_use.extract.routes import easiest_route
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Gap, Screen
from brow_use.model.errors import NotFoundError
from brow_use.model.glyphs import without_glyphs
from brow_use.model.resource import NavigationEntry, Resource
from brow_use.model.trial import Trial
from brow_use.text.labels import one_line

_LISTED = 5
_LONGEST_MENU = 600
_TOLD_ELSEWHERE = ("unsafe", "outside", "excluded", "file", "budget")
"""The reasons for a gap that the sections on what was skipped and on the frontier give too."""


def find_screen(app_map: AppMap, key: str) -> Screen:
    """Returns the screen with this id, name, URL pattern or URL."""
    wanted = key.strip().casefold()
    for fields in (lambda s: (s.id,), lambda s: (s.name, s.url_pattern, s.url, local_part(s.url))):
        for screen in app_map.screens:
            if wanted in (field.casefold() for field in fields(screen)):
                return screen
    partly = [screen for screen in app_map.screens if wanted in screen.name.casefold()]
    if len(partly) == 1:
        return partly[0]
    close = [s.id for s in partly[:8]] or get_close_matches(wanted, [s.id for s in app_map.screens], _LISTED, cutoff=0)
    raise NotFoundError(f"No one screen is called {key!r}. The nearest: {', '.join(close) or 'none'}.")


def screen_line(screen: Screen) -> str:
    marks = [screen.kind] * (screen.kind != "page") + ["module"] * screen.is_module + ["login"] * screen.is_login
    return plain(f"{screen.id}: {screen.name}, {screen.url_pattern}" + (f" ({', '.join(marks)})" if marks else ""))


def overview(app_map: AppMap, *, most: int = 1000) -> list[str]:
    """Returns a line for the menu, and one for each of the first `most` resources, with its screens by role."""

    def menu(entries: list[NavigationEntry]) -> str:
        return ", ".join(entry.name + (f" [{menu(entry.children)}]" if entry.children else "") for entry in entries)

    lines = [f"Menu: {one_line(menu(app_map.navigation), _LONGEST_MENU)}"] if app_map.navigation else []
    for resource in app_map.resources[:most]:
        roles = {role: getattr(resource.screens, role) for role in ("list", "details", "create", "edit")}
        lines.append(f"Resource {resource.id}: {', '.join(f'{role} {key}' for role, key in roles.items() if key)}")
    if len(app_map.resources) > most:
        lines.append(f"and {len(app_map.resources) - most} more resources")
    return [plain(line) for line in lines]


def account(app_map: AppMap, *, most: int = _LISTED) -> list[str]:
    """Lists what was missed, skipped, blocked, left and found, with up to `most` examples of each."""
    lines: list[str] = []

    def section(title: str, entries: list[str]) -> None:
        if entries:
            lines.append(f"{title}:")
            lines.extend(f"  {entry}" for entry in entries[:most])
            lines.extend([f"  and {len(entries) - most} more"] * (len(entries) > most))

    def times(count: int) -> str:
        return f" ({count}×)" * (count > 1)

    lines += [
        f"CHANGED: opening {plain(made.link_url)} made the record {plain(made.record_url)}. Delete it in the app. "
        f"No run will open such a link again: the app's exclude now has {plain(made.excluded)}"
        for made in app_map.created
    ]
    lines += trials(app_map)
    missed = Counter(gap.kind for gap in app_map.gaps)
    section(
        f"Gaps ({', '.join(f'{count} {kind}' for kind, count in missed.most_common())})",
        [_gap_line(gap) for gap in sorted(app_map.gaps, key=lambda gap: gap.reason in _TOLD_ELSEWHERE)],
    )
    kinds: Counter[str] = Counter()
    for skipped in app_map.skipped:
        kinds[skipped.kind] += skipped.count
    notable = sorted(
        (s for s in app_map.skipped if s.kind != "repeat" or most > _LISTED),
        key=lambda s: (s.kind != "unsafe", s.kind != "failed"),
    )
    if kinds:
        title = f"Skipped ({', '.join(f'{count} {kind}' for kind, count in kinds.most_common())})"
        section(
            title,
            [f"{s.role} {_called(s.name)} on {s.screen_id}: {plain(s.reason)[:120]}{times(s.count)}" for s in notable]
            or ["only repeats"],
        )
    section(
        f"Blocked requests ({len(app_map.blocked)})",
        [
            plain(f"{b.method} {b.url[:120]} {b.operation}").strip() + f" on {b.screen_id}: it {b.reason}"
            for b in app_map.blocked
        ],
    )
    options = (" ".join(f"--allow-request {shlex.quote(pattern)}" for pattern in b.allow) for b in app_map.blocked)
    section(
        "If you know that one of them only reads, let it through (in the app's settings: allowRequests)",
        [plain(option) for option in dict.fromkeys(options) if option],
    )
    section(
        f"Left in the frontier ({sum(s.count for s in app_map.frontier)})",
        [f"{s.role} {_called(s.name)} on {s.screen_id}{times(s.count)}" for s in app_map.frontier],
    )
    found = Counter(finding.kind for finding in app_map.findings)
    section(
        f"Findings ({', '.join(f'{count} {kind}' for kind, count in found.most_common())})",
        [
            f"{f.kind} on {f.screen_id}: {plain(f.detail)[:140]}"
            + f" at {plain(local_part(f.url))[:80]}" * (f.kind in ("broken-link", "server-error"))
            + times(f.count)
            for f in sorted(app_map.findings, key=lambda f: (f.kind == "unnamed-control", f.kind == "console-error"))
        ],
    )
    return lines


def _called(name: str) -> str:
    return quoted(without_glyphs(name), 40)


def _gap_line(gap: Gap) -> str:
    if gap.kind == "navigation":
        return f"navigation entry {_called(gap.name)}: {plain(gap.detail)[:120]}. {plain(gap.remedy)}".strip()
    request = f"{gap.name[:60]} {local_part(gap.url)[:80]}"
    return plain(f"{gap.screen_id} may be incomplete: {request} {gap.detail}. {gap.remedy}")


def headline(app_map: AppMap) -> str:
    modules = sum(screen.is_module for screen in app_map.screens)
    return (
        f"Run {app_map.session_id}: {len(app_map.screens)} screens in {modules} modules, {len(app_map.edges)} edges. "
        f"Ended: {app_map.termination_reason}."
    )


def search(app_map: AppMap, text: str) -> list[str]:
    wanted, lines = text.casefold(), []
    for screen in app_map.screens:
        controls = [c for c in screen.controls if not c.shared and wanted in f"{c.name} {c.label}".casefold()]
        if controls or wanted in f"{screen.id} {screen.name} {screen.url_pattern} {screen.summary}".casefold():
            lines.append(
                screen_line(screen) + (f": {', '.join(plain(str(c)) for c in controls[:_LISTED])}" if controls else "")
            )
    return lines or [f"No screen has {quoted(text)}."]


def screen_details(app_map: AppMap, screen: Screen) -> list[str]:
    targets = {edge.control_id: edge.target for edge in app_map.edges if edge.source == screen.id}
    lines = [screen_line(screen), plain(screen.summary), f"Seen at {plain(screen.url)}"]
    lines += [_resource_line(one, screen) for one in app_map.resources if one.id == screen.resource_id]
    for control in screen.controls:
        if not control.shared:
            varies = control.row and control.row.varies
            parts = [f"{control.role} {quoted(control.name or control.label or control.hint, 60)}"]
            parts += ["in each row, by the row's own name" if varies else "in each row"] * bool(control.row)
            parts += ["required"] * control.required + ["in a menu"] * bool(control.via)
            parts += [f"options: {', '.join(quoted(option, 30) for option in control.options[:8])}"] * bool(
                control.options
            )
            lines.append("  " + ", ".join(parts) + (f" → {targets[control.id]}" if control.id in targets else ""))
    shared = dict.fromkeys(targets[c.id] for c in screen.controls if c.shared and c.id in targets)
    return lines + [f"The shared navigation leads to: {', '.join(shared)}"] * bool(shared)


def _resource_line(resource: Resource, screen: Screen) -> str:
    parts = [f"Resource {resource.id}, role {screen.role}"]
    if screen.role == "list" and resource.key_column:
        parts.append(f"key column {quoted(resource.key_column, 40)}")
    if screen.role == "list" and resource.filters:
        parts.append(f"filters {', '.join(quoted(one.name, 40) for one in resource.filters[:8])}")
    return plain("; ".join(parts))


def directions(app_map: AppMap, source: str | None, target: str) -> list[str]:
    goal = find_screen(app_map, target)
    start = find_screen(app_map, source or app_map.start_screen_id or goal.id)
    route = easiest_route(app_map, start.id, goal.id)
    lines = [
        f"From {start.id} to {goal.id}:" if route is not None else f"No way from {start.id} to {goal.id} was seen."
    ]
    for number, edge in enumerate(route or [], 1):
        opened = "".join(f"open {quoted(name, 60)}, " for name in edge.via)
        place = " in a row" * edge.in_row + " (hidden in a menu)" * (not edge.control_id and edge.role == "link")
        how = f"{edge.gesture} {edge.action}".strip()
        lines.append(f"{number}. {opened}{how} {edge.role} {quoted(edge.name, 60)}{place} → {edge.target}")
    then = "".join(f", then {action.kind} {plain(str(action.control or action.value))}" for action in goal.route)
    return [*lines, f"Or open {plain(goal.entry_url)}{then}."]


def trials(app_map: AppMap) -> list[str]:
    """Tells what a sandbox pass has left in the app, and how far it got with each resource."""
    left = [
        f"CHANGED: the sandbox pass left a record of {plain(trial.noun)}: {name}. Delete it in the app."
        for trial in app_map.trials
        for name in trial.leftovers
    ]
    tried = [_trial_line(trial) for trial in app_map.trials if trial.name]
    return [*left, "Sandbox:", *tried] if tried else []


def _trial_line(trial: Trial) -> str:
    stages = {
        "made": "create" not in trial.problems,
        "found": trial.created,
        "edited": trial.edited,
        "disabled" if trial.only_disables else "deleted": trial.deleted,
    }
    stages |= {"deleted in bulk": any(side.deleted for side in trial.side_trials)}
    stages |= {f"used {quoted(action.name, 40)}": True for side in trial.side_trials for action in side.actions}
    done = ", ".join(word for word, outcome in stages.items() if outcome)
    lost = [str(value.control) for seen in (trial.created, trial.edited) if seen for value in seen.lost]
    problems = [f"{stage}: {reason}" for stage, reason in trial.problems.items()]
    problems += [f"not kept: {', '.join(dict.fromkeys(lost))}"] if lost else []
    return plain(f"  {trial.noun}: {'; '.join(filter(None, [done, *problems]))}")
