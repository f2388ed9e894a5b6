"""Collects what the manual says about one screen, which is what its screenshot does not say at a glance."""

from collections.abc import Mapping
from dataclasses import dataclass

from brow_use.aria.summary import own_nodes
from brow_use.extract.evidence import Evidence
from brow_use.extract.namesakes import record_above
from brow_use.extract.survey import Survey
from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.forms import CHOICE, Form, forms_of
from brow_use.generate.manual.lists import Listing, listing_of
from brow_use.generate.manual.markdown import closed_up
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.manual.wording import name_of
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import parse_url, without_anchor
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.policy.meaning import judge_control
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SIGN_OUT
from brow_use.text.labels import HIDDEN, is_label, label, may_hold_data


@dataclass
class Contents:
    intro: str
    """The sentence with which the screen introduces itself."""
    details: list[str]
    """The labels of a record's values."""
    listing: Listing
    forms: list[Form]
    commands: list[Control]
    """The controls that change something or give a file, other than a form's buttons."""


class Describer:
    def __init__(self, app_map: AppMap, ways: Transitions, pages: Mapping[str, PageState]) -> None:
        """`pages` has what each screen showed first."""
        self._ways, self._pages = ways, pages
        self._survey = Survey(app_map, {key: Evidence.of(page) for key, page in pages.items()})
        self._files = {(s.screen_id, s.name) for s in app_map.skipped if s.kind == "file"}
        self._records = {
            edge.name
            for edge in app_map.edges
            if edge.row and edge.row.varies and ways.screens[edge.target].shows_record
            if HIDDEN not in edge.name
        }
        lists = (pages[key] for r in app_map.resources if r.screens.edit and (key := r.screens.list))
        self._records |= {c.row.key for page in lists for c in page.controls if c.row and c.row.column} - {""}
        self._general_help = {c.help for s in app_map.screens if not s.shows_record for c in s.controls}
        self._folder = (
            parse_url(ways.screens[ways.start].url).segments[:1] if any(s.on_website for s in app_map.screens) else None
        )
        self._intros: set[str] = set()

    def describe(self, screen: Screen) -> Contents:
        page = self._pages[screen.id]
        if screen.on_website and screen.kind == "page":
            return Contents("", [], Listing(), [], [])
        parent = self._ways.screens.get(screen.parent_id or "") if screen.kind == "tab" else self._unfolded(screen)
        inherited = {control.id for control in parent.controls if not control.row} if parent else set()
        own = [c for c in screen.controls if not (c.shared or c.region == "contentinfo" or c.in_breadcrumb)]
        controls = [
            control for control in own if control.id not in inherited and not self._is_previewed(control, screen)
        ]
        root = _scope(screen, page.tree)
        resource = self._ways.resources.get(screen.resource_id or "") if screen.role == "list" else None
        # A table whose rows lead to entries of the menu is a menu too, whose columns mean nothing to a reader.
        is_menu = any(w.edge.row and w.edge.target in self._ways.menu_paths for w in self._ways.leaving[screen.id])
        is_told = parent is not None and screen.kind == "page"
        listing = (
            Listing()
            if (is_menu or is_told) and not resource
            else listing_of(self._survey, screen, resource, self._records)
        )
        # The form around a list's rows holds only what acts on those.
        around = {control.form for control in controls if control.row and control.form and listing.columns}
        told = listing.told | {control.id for control in controls if control.form in around and is_field(control)}
        rest = [control for control in controls if control.id not in told]
        is_form = screen.kind == "dialog" or (parent or screen).role in ("create", "edit")
        # A field that nothing saves only changes the view.
        rest = [self._without_sample_data(control, screen) for control in rest]
        found = forms_of(self._survey, screen, rest, page, self._records)
        forms = [form for form in found if form.buttons or (is_form and len(found) == 1) or _is_long(form, listing)]
        forms = [form for form in forms if not _only_searches(form)]
        intro = _intro(screen, list(own_nodes(root)))
        intro = "" if intro in self._intros else intro
        self._intros.add(intro)
        sending = {name_of(button) for form in forms for button in form.buttons}
        # A button among a form's fields belongs to one of them, as the "Remove all" of a list box does.
        told = {key for form in forms for key in form.span}
        told |= {way.edge.control_id for way in self._ways.leaving[screen.id] if not _destroys(way.control)}
        # What a record's header offers on all its pages is told on the first.
        owner = record_above(self._survey.pages, screen) if screen.kind == "page" and screen.role != "details" else None
        told |= {control.id for control in owner.controls if not (control.url or control.row)} if owner else set()
        commands = {
            (name_of(control), bool(control.row)): control
            for control in reversed(rest)
            if control.id not in told and name_of(control) not in sending and self._is_command(control, screen)
        }
        return Contents(intro, _details(root), listing, forms, list(reversed(commands.values())))

    def _unfolded(self, screen: Screen) -> Screen | None:
        """Returns the page that this one is with a panel opened, and whose controls it still has."""
        is_view = screen.kind == "page" and screen.route and screen.tab_name
        sources = (way.edge.source for way in self._ways.arriving[screen.id] if way.edge.step_id == screen.step_id)
        return self._ways.screens.get(next(sources, "")) if is_view else None

    def _is_previewed(self, control: Control, screen: Screen) -> bool:
        """Tells whether the control is in a frame that shows the website, whose forms are for its visitors."""
        links = (c.url for c in screen.controls if c.url and c.frame == control.frame) if control.frame else ()
        inside = [self._folder in (None, parse_url(url).segments[:1]) for url in links]
        return 2 * sum(inside) < len(inside)

    def _without_sample_data(self, control: Control, screen: Screen) -> Control:
        """Drops help that speaks of this one record, as "This will copy 73 subpages" does."""
        if screen.shows_record and may_hold_data(control.help) and control.help not in self._general_help:
            return control.model_copy(update={"help": ""})
        return control

    def _is_command(self, control: Control, screen: Screen) -> bool:
        if is_field(control) or control.role in ("option", "tab") or not control.name or not is_label(name_of(control)):
            return False
        if control.volatile or control.shapes_view or control.popup or control.submits == "get":
            return False
        if not control.scripted and control.url != without_anchor(control.url) == without_anchor(screen.url):
            return False  # It jumps to a section, whose heading may read like a command.
        if {"selected", "pressed", "current", "expanded", "collapsed"} & set(control.states):
            return False
        if control.row and control.row.varies and (not control.row.is_action or control.row.key in name_of(control)):
            return False
        if control.in_menu and control.look and any(c.is_current and c.look == control.look for c in screen.controls):
            return False  # It is one of a strip of tabs.
        # What it sends is not looked at: a form's "Cancel" and "Add another" are submit buttons too.
        verdict = judge_control(control.model_copy(update={"submits": ""}))
        is_file = control.download or (screen.id, control.name) in self._files
        return is_file or (bool(verdict.effect) and verdict != SIGN_OUT.verdict)


def _destroys(control: Control | None) -> bool:
    return control is not None and judge_control(control).effect is Effect.DESTROY


def _only_searches(form: Form) -> bool:
    """Tells whether it is a search field with a choice or two beside it, and not a form to fill in."""
    return len(form.fields) < 3 and bool(form.buttons) and all(button.submits == "get" for button in form.buttons)


def _is_long(form: Form, listing: Listing) -> bool:
    """Tells whether fields with no button are a form all the same. Bare drop-downs are a list's filters."""
    takes_input = any(field.entry != CHOICE for field in form.fields)
    return takes_input and len(form.fields) > 1 and not (listing.columns or listing.search)


def _scope(screen: Screen, tree: Node) -> Node:
    root = screen_root(tree)
    panels = [node for node in root.walk() if node.role == "tabpanel"] if screen.kind == "tab" else []
    return panels[-1] if panels else root


def _intro(screen: Screen, nodes: list[Node]) -> str:
    """Returns the sentence below the heading, except on a record's page, where that would be data."""
    if screen.shows_record and screen.kind != "dialog":
        return ""
    start = next((i for i, node in enumerate(nodes) if node.role == "heading" and node.name == screen.heading), -1)
    for node in nodes[start + 1 : start + 4] if start >= 0 else ():
        text = node.text()
        if node.role == "heading" or node.role == "form":
            break
        is_sentence = 20 <= len(text) <= 300 and text[-1] in ".!。" and not may_hold_data(text)
        if node.role == "paragraph" and is_sentence:
            return closed_up(text)
    return ""


def _details(root: Node) -> list[str]:
    """Returns the terms of the page's description lists, which label a record's values."""
    main = next((node for node in root.walk() if node.role == "main"), root)
    return list(dict.fromkeys(label(n.text()) for n in main.walk() if n.role == "term" and is_label(n.text())))
