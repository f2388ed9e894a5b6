"""Builds the app map from a run's steps."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from brow_use.aria.summary import main_heading, summarize
from brow_use.extract.conclusions import conclude
from brow_use.extract.evidence import Evidence
from brow_use.extract.findings import Findings
from brow_use.extract.forms import without_stand_ins
from brow_use.extract.gaps import GapFinder
from brow_use.extract.navigation import acts_alike_everywhere, is_in_navigation, mark_shared
from brow_use.extract.url_words import has_variable, record_noun, spelt_out
from brow_use.extract.visible import visible_label
from brow_use.identity.shape import screen_root
from brow_use.identity.unfolding import only_unfolds, open_headers
from brow_use.identity.urls import is_id, parse_url, without_anchor
from brow_use.model.address import origin_of
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action, AppInfo, Blocked, Created, Manifest, PageState, Step
from brow_use.model.trial import MARKED
from brow_use.policy.login_forms import offers_sign_in
from brow_use.policy.purpose import means_back

_REPLAYED = ("click", "hover", "type", "select", "check", "press_key")
_OTHER_CLICKS = ("double", "right")


@dataclass(frozen=True)
class _Sighting:
    """What later steps need to know of an earlier one."""

    screen_id: str | None
    url: str = ""
    entry_url: str = ""
    route: tuple[Action, ...] = ()
    control_ids: frozenset[str] = frozenset()
    asked: Action | None = None
    """The action that opened a native dialog, and so has had no effect yet."""
    in_section: bool = False
    """Whether an accordion section with its own URL is open. Its controls are not added to the screen."""


class Mapper:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._screens: dict[str, Screen] = {}
        self._controls: dict[str, dict[str, Control]] = {}
        self._evidence: dict[str, Evidence] = {}
        self._languages: Counter[str] = Counter()
        self._sightings: dict[int, _Sighting] = {}
        self._edges: dict[tuple[str, str, str], Edge] = {}
        self._blocked: dict[tuple[str, str], Blocked] = {}
        self._row_links: dict[str, list[Control]] = {}
        self._findings = Findings()
        self._gaps = GapFinder(manifest)
        self._actions = 0
        self._created: list[Created] = []
        self._start: str | None = None

    def read(self, step: Step, screenshot: str | None) -> bool:
        """Returns whether the step is the first to show its screen."""
        before = self._sightings.get(step.from_step_id or 0)
        action = before.asked if before and before.asked and step.action.kind == "handle_dialog" else step.action
        source, page, screen_id = before.screen_id if before else None, step.page, step.screen_id
        if action.control and (key := _id_in_branch(action.control)) in self._controls.get(source or "", {}):
            action = action.model_copy(update={"control": action.control.model_copy(update={"id": key})})
        is_new = screen_id is not None and screen_id not in self._screens
        self._findings.read(step, source, is_new=is_new)
        self._gaps.read(step, is_new=is_new)
        self._actions += step.is_action
        for blocked in step.blocked:
            self._blocked.setdefault(
                (blocked.method, f"{blocked.url} {blocked.operation}"),
                blocked.model_copy(update={"screen_id": screen_id or source}),
            )
        self._created += [step.created] if step.created else []
        if page is None or screen_id is None:
            waits = before and page is None and step.dialogs and not step.task
            self._sightings[step.step_id] = replace(before, asked=action) if before and waits else _Sighting(None)
            return False

        entry_url, route = page.url, tuple[Action, ...]()
        moved = before is None or (without_anchor(page.url) != without_anchor(before.url) and step.addressable)
        if before and before.screen_id and not moved and action.kind not in ("navigate", "sign_in"):
            entry_url, route = before.entry_url, (*before.route, *([action] if action.kind in _REPLAYED else []))
        if is_new:
            self._add_screen(step, page, screenshot, entry_url, route, before)
        known = self._screens[screen_id]
        if not is_new and self._evidence[screen_id].lacks_table and any(c.row for c in page.controls):
            self._evidence[screen_id].note_tables(page)
        if source != screen_id and not is_new and not known.route and known.kind == "page":
            route = ()  # Closing a dialog leads back to the page as its URL gives it.
        in_section = before is not None and source == screen_id and _in_section(step, before)
        if not in_section:
            self._add_controls(known, page, action, before, is_new)
        ids = frozenset(control.id for control in page.controls)
        self._sightings[step.step_id] = _Sighting(screen_id, page.url, entry_url, route, ids, in_section=in_section)
        if source and source != screen_id and self._signs_in(source, action):
            self._screens[source].is_login, self._start = True, screen_id
        used = self._controls[screen_id].get(action.control.id) if action.control and source == screen_id else None
        if used and not step.blocked and (action.submit or action.kind in ("click", "navigate")):
            used.stays = True
        self._start = self._start or screen_id
        if (
            source
            and source != screen_id
            and action.kind not in ("wait_for", "evaluate")
            and (action.control or action.kind == "press_key")
        ):
            self._add_edge(source, screen_id, action, step.step_id)
        return is_new

    def _signs_in(self, source: str, action: Action) -> bool:
        """Tells whether the action submits a login form. A guided run does that with ordinary clicks and keys."""
        is_sent = (
            action.submit
            or (action.control is not None and action.control.role == "button")
            or action.kind == "press_key"
        )
        return action.kind == "sign_in" or (is_sent and offers_sign_in(list(self._controls[source].values())))

    def finish(self) -> AppMap:
        manifest, screens = self._manifest, list(self._screens.values())
        patterns = [screen.url_pattern for screen in screens]
        for screen in screens:
            screen.controls = list(self._controls[screen.id].values())
            pattern = screen.url_pattern = spelt_out(screen.url_pattern, screen.url, patterns)
            screen.shows_record, screen.record_noun = has_variable(pattern), record_noun(pattern, screen.url)
        mark_shared(screens)
        self._controls = {screen.id: {control.id: control for control in screen.controls} for screen in screens}
        self._add_seen_edges()
        self._edges = {key: edge for key, edge in self._edges.items() if not self._follows_history(edge)}
        self._mark_modules()
        origin = origin_of(screens[0].url) if screens else ""
        of_steps = {blocked.kind for blocked in self._blocked.values()}
        app_map = AppMap(
            session_id=manifest.session_id,
            command=manifest.command,
            app=manifest.app or AppInfo(id="app", name=origin.partition("//")[2] or "App", url=origin + "/"),
            intent=manifest.intent,
            started_at=manifest.started_at,
            termination_reason=manifest.termination_reason or "interrupted",
            actions=self._actions,
            start_screen_id=self._start,
            lang=max(self._languages, key=self._languages.__getitem__, default=""),
            screens=screens,
            edges=list(self._edges.values()),
            skipped=manifest.skipped,
            blocked=[*self._blocked.values(), *(one for one in manifest.blocked if one.kind not in of_steps)],
            created=[*self._created, *(made for made in manifest.created if made not in self._created)],
            frontier=manifest.frontier,
            gaps=self._gaps.all(self._screens, self._start),
            findings=self._findings.all(),
            banners=manifest.banners,
            trials=manifest.trials,
            admissions=manifest.admissions,
        )
        conclude(app_map, self._evidence, self._link_targets())
        return app_map

    def _add_screen(
        self,
        step: Step,
        page: PageState,
        screenshot: str | None,
        entry_url: str,
        route: tuple[Action, ...],
        before: _Sighting | None,
    ) -> None:
        assert step.screen_id
        root, control = screen_root(page.tree), step.action.control
        pattern = self._manifest.url_patterns.get(step.screen_id, step.url_pattern)
        parent = self._screens.get(before.screen_id or "") if before else None
        is_dialog = root is not page.tree
        is_tab = not is_dialog and parent is not None and control is not None and control.role == "tab"
        while is_tab and parent and parent.parent_id and parent.kind == "tab":
            parent = self._screens[parent.parent_id]
        self._screens[step.screen_id] = Screen(
            id=step.screen_id,
            name="",
            kind="dialog" if is_dialog else "tab" if is_tab else "page",
            parent_id=parent.id if parent and (is_tab or (is_dialog and route)) else None,
            url=page.url,
            url_pattern=pattern,
            shows_record=has_variable(pattern),
            title=page.title,
            heading=main_heading(root),
            summary=summarize(root),
            step_id=step.step_id,
            screenshot=screenshot,
            viewport=page.viewport,
            in_sandbox=step.in_sandbox,
            entry_url=entry_url,
            route=list(route),
        )
        self._controls[step.screen_id] = {}
        self._row_links[step.screen_id] = [
            c for c in page.controls if c.row and c.url and not (c.scripted or c.frame or is_dialog)
        ]
        self._languages[page.lang] += 1
        own = self._evidence[step.screen_id] = Evidence.of(page)
        own.note_requests(page.url, step.requests)
        own.opener, own.source_id = control, before.screen_id or "" if before else ""
        own.tabs += [visible_label(control)] if control and is_tab else []

    def _add_controls(
        self, screen: Screen, page: PageState, action: Action, before: _Sighting | None, is_new: bool
    ) -> None:
        known = self._controls[screen.id]
        shown = [control for control in page.controls if screen.kind != "dialog" or control.region == "dialog"]
        shown = without_stand_ins(shown)
        shown = [control for control in shown if control.row or not MARKED.search(control.name)]  # That record is gone.
        stayed = before is not None and before.screen_id == screen.id and before.url == page.url
        is_explored = self._manifest.command == "explore"
        is_gesture = is_explored and (action.kind in ("check", "select", "scroll") or action.value in _OTHER_CLICKS)
        opener = action.control if stayed and (is_gesture or action.kind in ("click", "hover")) else None
        via = [*known[opener.id].via, opener.id] if opener and opener.id in known and not is_gesture else []
        is_other = parse_url(page.url).segments != parse_url(screen.url).segments and screen.shows_record
        # What a choice in a dialog put into a line is gone at the next visit.
        source = self._screens.get(before.screen_id or "") if before else None
        is_passing = is_other or bool(
            source and source.kind == "dialog" and source.parent_id == screen.id and not is_new
        )
        # What an unknown control brought out has no way to it, and must not pass for being always on show.
        for control in shown if via or not opener else ():
            is_fresh = stayed and before is not None and control.id not in before.control_ids
            key = _id_in_branch(control) if is_fresh and _is_namesake(control, known, opener) else control.id
            if key not in known and (is_new or control.row or is_fresh):
                way = [] if opener and _came_late(control, opener) else via
                hovered = bool(way) and action.kind == "hover"
                facts = {"ref": "", "via": way, "via_hover": hovered, "volatile": is_passing and bool(control.row)}
                known[key] = control.model_copy(update=facts | {"id": key})
        if is_new and before and before.screen_id and action.kind == "click" and not screen.route:
            _keep_menus_shut(known, self._controls[before.screen_id])
        if not stayed and is_other:
            here = {control.id for control in shown}
            for control in known.values():
                control.volatile = control.volatile or (control.id not in here and not control.row and not control.via)

    def _add_edge(self, source: str, target: str, action: Action, step_id: int) -> None:
        control, known = action.control, self._controls[source]
        if control and control.id and control.id not in known:
            known[control.id] = control.model_copy(update={"ref": "", "volatile": not control.row})
        evidence = "followed" if action.kind == "navigate" else "clicked"
        edge = self._edge(source, target, known.get(control.id, control) if control else None, evidence)
        if control and control.row:  # The map's control stands for all rows; the edge names the one that was used.
            edge.name, edge.row = control.name or edge.name, control.row
        edge.action, edge.step_id = "click" if action.kind == "navigate" else action.kind, step_id
        edge.gesture = action.value if action.kind == "click" and action.value in _OTHER_CLICKS else ""
        if (
            control
            and edge.gesture
            and not any(e.source == source and e.control_id == control.id for e in self._edges.values())
        ):
            known[control.id].gesture = edge.gesture
        edge.name = edge.name or (action.value or "" if action.kind == "press_key" else "")
        self._edges.setdefault((source, edge.control_id or edge.name, target), edge)

    def _edge(self, source: str, target: str, control: Control | None, evidence: str) -> Edge:
        values: dict[str, object] = {"from": source, "to": target, "action": "click", "evidence": evidence}
        if control:
            openers = [self._controls[source][opener] for opener in control.via]
            values |= {
                "control_id": control.id,
                "role": control.role,
                "name": control.name or control.label or control.hint,
                "in_row": control.row is not None,
                "row": control.row,
                "via": [opener.name or opener.hint for opener in openers],
            }
        return Edge.model_validate(values)

    def _link_targets(self) -> dict[str, str]:
        own = {without_anchor(s.url): s.id for s in reversed(self._screens.values()) if not s.route}
        return own | self._manifest.link_targets

    def _add_seen_edges(self) -> None:
        used = {(edge.source, edge.control_id) for edge in self._edges.values()}
        targets = self._link_targets()
        pressed = {
            e.control_id: e.target for e in self._edges.values() if e.evidence == "clicked" and e.action == "click"
        }
        for screen in self._screens.values():
            for control in screen.controls:
                if control.url and not control.scripted and not control.frame:
                    target = targets.get(without_anchor(control.url))
                else:
                    opener = self._controls[screen.id][control.via[0]] if control.via else control
                    is_known = acts_alike_everywhere(control) or acts_alike_everywhere(opener)
                    target = pressed.get(control.id) if is_known else None
                if target and target in self._screens and target != screen.id and (screen.id, control.id) not in used:
                    self._edges[screen.id, control.id, target] = self._edge(screen.id, target, control, "seen")
            self._add_row_edges(screen, targets)

    def _add_row_edges(self, screen: Screen, targets: dict[str, str]) -> None:
        """A table may be a menu, with a screen of its own behind each row, or mix records of several kinds."""
        if not (links := self._row_links[screen.id]):
            return
        kinds: dict[str, set[str]] = defaultdict(set)
        for source, control_id, target in self._edges:
            if source == screen.id and self._screens[target].shows_record:
                kinds[control_id].add(self._screens[target].url_pattern)
        for link in links:
            behind, known = self._screens.get(targets.get(without_anchor(link.url), "")), kinds[link.id]
            if behind is None or behind is screen:
                continue
            if behind.shows_record:
                # Between two screens with one pattern, a link that was not followed is only a guess.
                if not known or behind.url_pattern in known:
                    continue
                known.add(behind.url_pattern)
            self._edges.setdefault((screen.id, link.id, behind.id), self._edge(screen.id, behind.id, link, "seen"))

    def _follows_history(self, edge: Edge) -> bool:
        """Tells whether a Back link was redirected. It then leads to wherever the user has been."""
        link, target = self._controls[edge.source].get(edge.control_id), self._screens[edge.target]
        if link is None or not link.url or link.scripted or not means_back(link.name):
            return False
        path = parse_url(link.url).segments
        return bool(path) and means_back(path[-1]) and path != parse_url(target.url).segments

    def _mark_modules(self) -> None:
        controls = self._controls.get(self._start or "", {})
        leading = [
            (controls[e.control_id], self._screens[e.target])
            for e in self._edges.values()
            if e.source == self._start and e.control_id in controls
        ]
        leading = [(control, screen) for control, screen in leading if not _is_branch(screen)]
        has_menu = sum(c.in_menu or c.region == "navigation" for c, _ in leading) > 1
        for control, screen in leading:
            in_menu = control.in_menu or control.region in ("navigation", "complementary", "menubar")
            screen.is_module = screen.is_module or in_menu or not has_menu


def _is_branch(screen: Screen) -> bool:
    """Tells whether the screen is a dialog, a tab, a record or the form for a new record."""
    segments = parse_url(screen.url).segments
    return screen.kind != "page" or any(map(is_id, segments)) or segments[-1:] in (("add",), ("new",), ("create",))


def _in_section(step: Step, before: _Sighting) -> bool:
    return only_unfolds(step, before.url) or bool(before.in_section and step.page and open_headers(step.page.tree))


def _is_namesake(entry: Control, known: dict[str, Control], opener: Control | None) -> bool:
    """Tells whether another branch of the menu has shown an entry with this id, as each may have its own Settings."""
    other = known.get(entry.id)
    is_below = opener is not None and bool(opener.trail) and entry.trail.startswith(f"{opener.trail}/")
    return is_below and other is not None and bool(entry.name and other.via) and other.trail != entry.trail


def _id_in_branch(entry: Control) -> str:
    return f"{entry.id} in {entry.trail.rpartition('/')[0]}"


def _came_late(control: Control, opener: Control) -> bool:
    """Tells whether a table's cell was only drawn while a menu of the app was opened, which did not bring it out."""
    is_in_cell = control.row is not None and bool(control.row.column) and not control.in_menu
    return is_in_cell and opener.popup and opener.in_menu and not opener.row and control.region != "dialog"


def _keep_menus_shut(known: dict[str, Control], source: dict[str, Control]) -> None:
    """Gives the entries of a menu that was unfolded on the way here their openers. The screen's URL shows it folded."""
    for control in known.values():
        earlier = source.get(control.id)
        if earlier and earlier.via and is_in_navigation(control) and all(opener in known for opener in earlier.via):
            control.via, control.via_hover = earlier.via, earlier.via_hover
