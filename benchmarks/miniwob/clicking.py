"""Buttons, links, dialogs and SVG."""

import re

from benchmarks.miniwob.episode import Episode, groups, named, solves


@solves("click-button")
async def button(task: Episode) -> None:
    await task.click(named(task.asked(r'"(.*)"')[0], "button"))


@solves("click-link")
async def link(task: Episode) -> None:
    await task.click(named(task.asked(r'"(.*)"')[0], "clickable"))


@solves("click-dialog")
async def close_dialog(task: Episode) -> None:
    await task.click('button "Close"')


@solves("click-dialog-2")
async def dialog_button(task: Episode) -> None:
    [name] = task.asked(r'"(.*)"')
    await task.click(named("Close" if name == "x" else name, "button"))


@solves("click-checkboxes", "click-checkboxes-large", "click-option")
async def boxes(task: Episode) -> None:
    [names] = task.asked(r"Select (.*) and click")
    for name in [] if names == "nothing" else names.split(", "):
        await task.use("click", target=task.ref(named(name)))
    await task.submit()


@solves("focus-text-2")
async def focus(task: Episode) -> None:
    await task.click("textbox", int(*task.asked(r"(\d)")) - 1)


@solves("grid-coordinate")
async def point_in_svg(task: Episode) -> None:
    await task.click(re.escape("({})".format(*task.asked(r"(\(.*\))"))))


@solves("identify-shape")
async def shape_in_svg(task: Episode) -> None:
    [figure] = groups(r'clickable [("](\w+)', task.page)
    shapes = {"rect": "Rectangle", "circle": "Circle", "polygon": "Triangle"}
    await task.click(named(shapes.get(figure, "Number" if figure.isdigit() else "Letter"), "button"))


@solves("click-color")
async def colour(task: Episode) -> None:
    # The instruction names the colour, or shows it.
    shown = re.search(r"\(query-color (.*?)\) @", task.page)
    await task.click(re.escape(f"(color {shown[1] if shown else task.asked(r'the (.*) colored')[0]})"))


@solves("click-shades")
async def shades(task: Episode) -> None:
    channel = ("red", "green", "blue").index(task.asked(r"shades of (\w+)")[0])
    for *colour, ref in re.findall(r"rgb\((\d+), (\d+), (\d+)\)\) (@e\d+)", task.page):
        if int(colour[channel]) == max(map(int, colour)):
            await task.use("click", target=ref)
    await task.submit()


@solves("odd-or-even")
async def parity(task: Episode) -> None:
    for odd, number, even in re.findall(r'"Odd" (@e\d+) · (-?\d+) · button "Even" (@e\d+)', task.page):
        await task.use("click", target=odd if int(number) % 2 else even)
    await task.submit()
