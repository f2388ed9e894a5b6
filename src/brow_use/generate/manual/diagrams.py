"""Draws a plain Mermaid flowchart as nested lists, since Mermaid itself needs a large script."""

import re

from brow_use.templating import templates

_BOX = re.compile(r'(\w+)\["([^"<`]*)"\]')
_ARROW = re.compile(r"(\w+) (-->|-\.->) (\w+)")


def draw_flowchart(source: str) -> str | None:
    """Returns HTML with every box and arrow, or None if the diagram has anything else."""
    kind, *lines = [line.strip() for line in source.splitlines() if line.strip()] or [""]
    boxes = [found for line in lines if (found := _BOX.fullmatch(line))]
    arrows = [found.groups() for line in lines if (found := _ARROW.fullmatch(line))]
    labels = {box[1]: re.sub(r"#(\d{1,6});", lambda code: chr(int(code[1])), box[2]) for box in boxes}
    ends = {end for start, _, target in arrows for end in (start, target)}
    if kind != "flowchart LR" or not labels or len(labels) + len(arrows) != len(lines) or not ends <= labels.keys():
        return None
    parents: dict[str, str] = {}
    others = []
    for start, line, target in arrows:
        ancestor: str | None = start
        while ancestor and ancestor != target:
            ancestor = parents.get(ancestor)
        if line == "-->" and ancestor is None and target not in parents:
            parents[target] = start
        else:
            others.append((labels[start], labels[target]))
    children = {parent: [key for key in labels if parents.get(key) == parent] for parent in (None, *labels)}
    template = templates("generate.manual").get_template("tree.html.j2")
    return template.render(labels=labels, children=children, others=others)
