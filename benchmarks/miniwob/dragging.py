"""Dragging."""

import re

from benchmarks.miniwob.episode import Episode, named, solves


def entries(task: Episode) -> list[tuple[str, str]]:
    """Names and refs, in their order."""
    return re.findall(r'listitem "(.*?)" (@e\d+)', task.page)


async def move(task: Episode, start: int, end: int) -> None:
    refs = [ref for _, ref in entries(task)]
    # An entry goes before or after another according to the half of it on which it is dropped.
    await task.act("drag", target=refs[start], to=refs[end], dy=4 if end > start else -4)


@solves("drag-box")
async def box(task: Episode) -> None:
    await task.use("drag", target=task.ref(named("s")), to=task.ref(named("L")))
    await task.submit()


@solves("drag-items")
async def reorder(task: Episode) -> None:
    name, where = task.asked(r"Drag (\w+) (.*)")
    names = [name for name, _ in entries(task)]
    start = names.index(name)
    ends = {"top": 0, "bottom": len(names) - 1, "up": start - 1, "down": start + 1}
    place = re.search(r"\d", where)
    await move(task, start, int(place[0]) - 1 if place else next(ends[word] for word in ends if word in where))


@solves("drag-sort-numbers")
async def sort(task: Episode) -> None:
    for place in range(len(entries(task))):
        numbers = [int(name) for name, _ in entries(task)]
        if (smallest := numbers.index(min(numbers[place:]), place)) != place:
            await move(task, smallest, place)
    await task.submit()


@solves("drag-single-shape")
async def shape(task: Episode) -> None:
    ways = {"left": (-30, 0), "right": (30, 0), "up": (0, -30), "down": (0, 30)}
    dx, dy = ways[task.asked(r"\b(left|right|up|down)\b")[0]]
    await task.use("drag", target=task.ref('clickable(?: "[^"]*")?'), dx=dx, dy=dy)
    await task.submit()
