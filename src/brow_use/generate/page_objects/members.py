"""Plans the locators and methods of a page object class."""

import itertools
import re
from dataclasses import replace

from brow_use.generate.code.chain import NAME, USERNAME, Chain, Regex, member, template
from brow_use.generate.code.words import Words
from brow_use.generate.inventory.address import looks_generated
from brow_use.generate.inventory.downloads import Downloads
from brow_use.generate.inventory.part import Part, called, is_field, is_outside
from brow_use.generate.inventory.rows import before_record
from brow_use.generate.page_objects.lists import TEXT, search_of
from brow_use.generate.page_objects.part_names import VERBS
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, screen_key
from brow_use.model.control import Control
from brow_use.model.glyphs import GLYPH
from brow_use.policy.choices import is_yes
from brow_use.policy.meaning import judge_control
from brow_use.text.inflection import singular
from brow_use.text.labels import has_letters, label
from brow_use.text.numbers import for_one_or_many, has_counter, number_pattern

_FRAGILE = "No role, label or test id tells this one apart. A data-testid in the app would."
_FEWEST_LABELS = 2
_WAYS_OUT = ("cancel", "close")


def locators(plan: ClassPlan, username: str) -> list[MemberPlan]:
    found = []
    # A field can only use those above it, and every row's locator starts from the row.
    for part in sorted(plan.parts, key=lambda part: part.kind != "root"):
        words = part.words if "".join(part.words).endswith("".join(part.suffix)) else (*part.words, *part.suffix)
        words = words[1:] if words[2:] and words[0] == words[-1] else words  # "Select a role" gives `roleSelect`.
        context = tuple(word for word in part.context if word not in words)
        params, note = [] if part.sample is None else [NAME], _FRAGILE * part.is_fragile
        other = ("other",) if words[:1] == ("row",) else ("row",) * bool(part.control.row)
        names = [words, (*(context or other), *words)]
        if part.block:
            own = [word for word in words if word not in part.context or part.words == (word,)]
            names = [(*part.context, *own), words]
        elif _is_of_line(part):
            names = [("row", *words), *names[::-1]]
        note = note or (f'`name` is that of a block, such as "{part.sample}".' if part.block and params else "")
        chain = _lasting(part, username)
        found.append(MemberPlan(part.key, "locator", names, params, [chain], part=part, note=note))
    return found


def labelled_value(plan: ClassPlan, labels: list[str]) -> list[MemberPlan]:
    """Plans `value`, which finds what a record's page shows after a label."""
    has_values = len(set(labels)) >= _FEWEST_LABELS and plan.screen.details_of and not plan.is_component
    return [MemberPlan("value", "value", [("value",), ("labelled", "value")])] if has_values else []


def _lasting(part: Part, username: str) -> Chain:
    """Returns the part's chain for the tests' user, for a count of one as of many, and without an icon's glyphs."""
    name = part.control.name
    if part.control.shared and username and (found := re.search(rf"(?<!\S){re.escape(username)}(?!\S)", name)):
        text = template(name[: found.start()], USERNAME, name[found.end() :])
        return part.chain.mapped(lambda value: text if value == name else value)
    last = part.chain.calls[-1] if part.chain.calls else None
    asked = dict(last.options).get("name") if last else None
    source = asked.source if isinstance(asked, Regex) else number_pattern(name) if asked == name else ""
    wider = for_one_or_many(source, name) if isinstance(asked, Regex) else source
    others = (c.name for screen in part.screens for c in screen.controls if c.role == part.control.role)
    if wider != source and any(re.search(wider, other) and not re.search(source, other) for other in others):
        wider = source
    wider = GLYPH.sub(r"\\W*", wider) if has_letters(name) else wider
    if last and wider != source:
        return replace(part.chain, calls=(*part.chain.calls[:-1], replace(last, options=(("name", Regex(wider)),))))
    return part.chain


def search(plan: ClassPlan) -> list[MemberPlan]:
    """Plans `search`, which a list passes on to the component that has its search box."""
    box = search_of(plan.parts)
    if box and (steps := opening(box, plan)) is not None and not any(NAME in step.values() for step in steps):
        steps += [box.use().then("fill", TEXT), box.use().then("press", "Enter")]
        return [MemberPlan(f"search {box.key}", "method", [("search",)], [TEXT], steps, part=box, redraws=True)]
    for component in plan.components:
        box = search_of(component.parts)
        if box and box.topic and box.is_on(plan.screen):
            call = [member(component.key), member(f"search {box.key}", TEXT, owner=component.key)]
            return [MemberPlan(f"search {box.key}", "delegate", [("search",)], [TEXT], call)]
    return []


def actions(plan: ClassPlan, downloads: Downloads) -> list[MemberPlan]:
    """Plans a method for each command, and for each control that was seen to lead somewhere."""
    found = []
    openers = {opener for part in plan.parts for opener in part.control.via}
    earlier = {part.key: _earlier_steps(part, plan) for part in plan.parts}
    own_steps = {steps[-1].key for steps in earlier.values() if steps}
    for part in plan.parts:
        control = part.control
        if not part.is_control or is_field(control) or not part.words:
            continue
        targets = [target for target in part.targets if plan.is_component or target.id != plan.screen.id]
        is_entry = control.via and not control.form and control.role != "tab"
        is_command = part.words[0] in VERBS or is_entry or _acts_on_row(part) or _is_command_link(control)
        only_opens = control.role == "menu" or (control.id in openers and (_is_menu(control) or not control.form))
        is_command = (is_command and not only_opens) or part.key in own_steps
        if not (targets or part.actions or control.submits or is_command):
            continue
        steps = opening(part, plan)
        if steps is None:
            continue
        before, steps = steps[: len(earlier[part.key])], steps[len(earlier[part.key]) :]
        params = [NAME] if any(NAME in step.values() for step in (*steps, part.use())) else []
        is_sure = len(part.targets) == len(targets) and len({target.copy_of or target.id for target in targets}) == 1
        returns = screen_key(targets[0].id) if is_sure else None
        names = [*part.actions, *_action_names(part)]
        if before and len(names[0]) == 1 and names[0][0] in _WAYS_OUT:  # It leaves the step, and not the screen.
            step = earlier[part.key][-1].words
            names.insert(0, (*names[0], *(step[1:] if step[1:] and step[0] in VERBS else step)))
        method = MemberPlan(f"do {part.key}", "method", names, params, part=part, before=before, returns=returns)
        method.steps = [*steps, clicked(part.use(), control.gesture)]
        method.new_tab = control.new_tab and returns is not None
        method.downloads = not part.targets and downloads.is_started_by(control)
        is_filter = any(name[:2] == ("filter", "by") for name in part.actions)
        method.redraws = (part.topic == "list" or is_filter) and not (returns or method.downloads)
        if before and (opener := label(called(earlier[part.key][-1].control))):
            method.note = f'Available after "{before_record(earlier[part.key][-1].control) or opener}".'
        found.append(method)
    return found


def _earlier_steps(part: Part, plan: ClassPlan) -> list[Part]:
    """Returns the part's openers up to the last that is a step of its own, and no mere menu.

    A second click on "Add line" adds a second line, and one on "Quick edit" drops what was typed.
    """
    openers = (openers_of(part, plan) or []) if part.is_control and not is_field(part.control) else []
    pairs = list(itertools.pairwise([*openers, part]))
    while pairs and not _is_step(pairs[-1][0], pairs[-1][1].control, plan):
        pairs.pop()
    return openers[: len(pairs)]


def _is_step(opener: Part, shown: Control, plan: ClassPlan) -> bool:
    control = opener.control
    if not shown.via or shown.via_hover or shown.role != "button" or is_field(control):
        return False
    if control.row and not shown.row and shown.form and not control.in_menu and control.role == "button":
        return any(is_field(c) and c.via == shown.via for c in plan.screen.controls)  # It opens its row's editor.
    if not shown.form and (_is_menu(control) or control.role not in ("button", "link")):
        return False
    has_fields = any(is_field(c) and (c.via, c.form) == (shown.via, shown.form) for c in plan.screen.controls)
    return has_fields or (control.role == "button" and control.form == shown.form != "" and not _is_menu(control))


def _is_menu(opener: Control) -> bool:
    return opener.popup or opener.in_menu or bool({"expanded", "collapsed"} & set(opener.states))


def clicked(chain: Chain, gesture: str) -> Chain:
    if gesture == "right":
        return chain.then("click", button="right")
    return chain.then("dblclick" if gesture == "double" else "click")


def openers_of(part: Part, plan: ClassPlan) -> list[Part] | None:
    """Returns the tab and the menus that bring the part into view, or None if one has no locator or sends a form."""
    menus = [opener for key in part.control.via if (opener := plan.part_for(key))]
    if len(menus) < len(part.control.via) or any(sends_form(menu.control) for menu in menus):
        return None
    if len({step.sample for step in (*menus, part)} - {None}) > 1:
        return None
    return [*([part.tab] if part.tab else []), *menus]


def sends_form(control: Control) -> bool:
    """Tells whether a click on the control submits a form that may change something."""
    return control.submits == "post" and not is_field(control) and not control.popup


def opening(part: Part, plan: ClassPlan) -> list[Chain] | None:
    """Returns the steps that bring the part into view, or None if there is no way to."""
    openers = openers_of(part, plan)
    if openers is None:
        return None
    pairs = itertools.pairwise([*openers, part])
    steps = [opener.use().then("hover" if shown.control.via_hover else "click") for opener, shown in pairs]
    return steps or [holder.use().then("hover") for holder in _holder_of(part, plan)]


def _holder_of(part: Part, plan: ClassPlan) -> list[Part]:
    """Returns the row or the menu entry that must be pointed at, for a part that waits outside the window."""
    if not is_outside(part):
        return []
    if part.chain.start:
        return [row for row in plan.parts if row.kind == "row" and row.key == part.chain.start.method]
    before = itertools.takewhile(lambda other: other is not part, plan.parts if part.control.in_menu else [])
    return [p for p in before if p.control.in_menu and p.kind == "control" and not is_outside(p)][-1:]


def _acts_on_row(part: Part) -> bool:
    control = part.control
    acts = control.role == "button" or (_is_command_link(control) and not _only_leads_on(control))
    return part.kind == "in-row" and acts and not part.targets


def _is_command_link(control: Control) -> bool:
    return control.role == "link" and control.among_actions and bool(judge_control(control).effect)


def _action_names(part: Part) -> list[Words]:
    words, control = part.words, part.control
    is_place = control.shared and control.among_places and len(words) == 1 and bool(part.targets)  # "Import"
    if words == ("open",) and has_counter(control.name):  # "12 Open" is a view.
        words = ("show", *words)
    elif (words[0] not in VERBS or part.kind == "family" or is_place) and not (control.submits or _acts_on_row(part)):
        is_link = control.role in ("link", "tab", "treeitem") and not (control.scripted or _is_command_link(control))
        opens = (part.targets or is_link) and not (control.region == "dialog" and is_yes(control.name))
        words = ("open" if opens else "click", *words, *(("tab",) if control.role == "tab" else ()))
    elif _only_leads_on(control) and not part.targets:
        words = ("click", *words)
    context = tuple(word for word in part.context if word not in words)
    context = context or (*("for",) * (len(words) > 1), "row") * bool(control.row)
    if part.block and part.sample is None and len(words) == 1 and context:
        context = ("last", *context[:-1], singular(context[-1]))
    context = ("row",) if _is_of_line(part) else context
    names = [words, (*words, *context), ("click", *part.words), ("click", *part.words, *part.suffix)]
    # A bare `delete()` would seem to be for the whole record, and not for one of its lines.
    return names[len(words) == 1 and (bool(part.block) or _is_of_line(part)) :]


def _is_of_line(part: Part) -> bool:
    """Tells whether it is a one-word command in a row of a form that adds or edits a record."""
    is_in_form = any(screen.role in ("create", "edit") for screen in part.screens) and part.control.role == "button"
    return is_in_form and part.control.row is not None and len(part.words) == 1 and part.words[0] in VERBS


def _only_leads_on(link: Control) -> bool:
    """Tells whether a link that is called like a command is a bare GET, which leads to a page that asks first."""
    is_bare = link.role == "link" and not (link.scripted or link.commands or link.shared or link.download)
    is_signed = looks_generated(link.url.partition("?")[2])
    return is_bare and bool(link.url) and not is_signed and bool(judge_control(link).effect)
