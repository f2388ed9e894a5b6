"""Keeps in a stored page all that its controls were computed from, and each fact only once."""

from brow_use.locators.controls import controls_of
from brow_use.model.control import Control, Facts
from brow_use.model.step import PageState, Step
from brow_use.model.tree import Node

# Rows and the locators of other elements depend on these, so they are read from the tree itself.
_STAY_IN_TREE = frozenset({"in_menu", "test_id", "unwritten"})
_ALSO_IN_CONTROL = frozenset(Facts.model_fields.keys() & Control.model_fields.keys()) - _STAY_IN_TREE - {"locators"}


def compact(tree: Node, controls: list[Control]) -> None:
    """Drops the facts that the tree's controls repeat, and moves unseen nodes from `children` to `unseen`."""
    by_ref = {control.ref: control for control in controls if control.ref}
    for node in tree.walk():
        if node.facts and (control := by_ref.get(node.ref)):
            node.facts = _without_repeats(node.facts, control)
        if unseen := {index: c for index, c in enumerate(node.children) if isinstance(c, Node) and c.role == "unseen"}:
            node.children = [child for index, child in enumerate(node.children) if index not in unseen]
            node.unseen = tuple(unseen.items())


def recomputed_controls(page: PageState) -> list[Control]:
    """Returns the controls, rows and locators that today's rules give a stored page. The page stays as it is.

    A page of release 0.1 lacks what they are computed from, and so gives those that it was stored with.
    """
    if not page.has_facts:
        return page.controls
    by_ref = {control.ref: control for control in page.controls if control.ref}
    stored = []
    for node in page.tree.walk():
        control = by_ref.get(node.ref)
        if control or node.unseen:
            stored.append((node, node.facts, node.children))
        if control and node.facts:
            node.facts = _with_repeats(node.facts, control)
        if node.unseen:
            node.children = list(node.children)
            for index, child in node.unseen:
                node.children.insert(index, child)
    try:
        return controls_of(page.tree)
    finally:  # Copying the tree instead would take longer than finding its controls.
        for node, facts, children in stored:
            node.facts, node.children = facts, children


def read_step(line: bytes) -> Step:
    """Returns a stored step, whose page has the shape that it had live."""
    step = Step.model_validate_json(line)
    if step.page and not step.page.has_facts:
        restore_menus(step.page.tree, step.page.controls)
    return step


def restore_menus(tree: Node, controls: list[Control]) -> None:
    """Marks the menus in a tree of release 0.1, which would pass for lists of data. Only its controls tell of them."""
    refs = {control.ref for control in controls if control.in_menu and control.ref}
    for node in tree.walk():
        if node.ref in refs and node.facts is None:
            node.facts = Facts(in_menu=True)


def _without_repeats(facts: Facts, control: Control) -> Facts:
    own = {
        name: value
        for name in facts.model_fields_set - {"locators"}
        if (value := getattr(facts, name)) and not (name in _ALSO_IN_CONTROL and value == getattr(control, name))
    }
    positions = {id(locator): index for index, locator in enumerate(control.locators)}
    return Facts(**own, locator_indexes=[positions[id(locator)] for locator in facts.locators])


def _with_repeats(facts: Facts, control: Control) -> Facts:
    repeats = {
        name: value for name in _ALSO_IN_CONTROL if (value := getattr(control, name)) and not getattr(facts, name)
    }
    locators = facts.locators or [control.locators[index] for index in facts.locator_indexes]
    return facts.model_copy(update={**repeats, "painted": control.painted, "locators": locators})
