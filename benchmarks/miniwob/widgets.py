"""Date pickers, sliders, autocompletes, menus, tabs and trees."""

import re
from datetime import datetime

from benchmarks.miniwob.episode import Episode, groups, named, solves

HANDLE = r"\(ui-slider-handle[^)]*\)"


async def pick_date(task: Episode) -> None:
    month, day, year = map(int, task.asked(r"(\d+)/(\d+)/(\d+)"))
    await task.click(r"textbox \(datepicker\)")
    for _ in range(24):
        shown = datetime.strptime(groups(r"([A-Z][a-z]+ 20\d\d)", task.page)[0], "%B %Y")
        if (shown.year, shown.month) == (year, month):
            break
        await task.click('"Prev"' if (shown.year, shown.month) > (year, month) else '"Next"')
    await task.click(named(str(day), "link"))


async def slide(task: Episode, nth: int, wanted: str) -> None:
    ref, now = re.findall(rf"{HANDLE} (@e\d+)\D*?(-?\d+)", task.page)[nth]
    if steps := int(wanted) - int(now):
        await task.act("press_key", target=ref, key="ArrowRight" if steps > 0 else "ArrowLeft", repeat=abs(steps))


@solves("choose-date", "choose-date-medium")
async def date_picker(task: Episode) -> None:
    await pick_date(task)
    await task.submit()


@solves("use-slider", "use-slider-2")
async def sliders(task: Episode) -> None:
    for nth, wanted in enumerate(re.findall(r"-?\d+", task.goal)):
        await slide(task, nth, wanted)
    await task.submit()


@solves("form-sequence")
async def slider_and_box(task: Episode) -> None:
    wanted, box = task.asked(r"(-?\d+) with.*(\d)")
    await slide(task, 0, wanted)
    await task.click("checkbox", int(box) - 1)
    await task.submit()


@solves("use-spinner")
async def spinner(task: Episode) -> None:
    wanted = int(*task.asked(r"(-?\d+)"))
    for _ in range(abs(wanted)):
        await task.use("click", target=task.ref(r"\(triangle-1-n\)" if wanted > 0 else r"\(triangle-1-s\)"))
    await task.submit()


@solves("use-autocomplete")
async def autocomplete(task: Episode) -> None:
    start, *end = re.findall(r'"(.*?)"', task.goal)
    await task.type('textbox "Tags:"', start)
    await task.click(f'"(?={start})[^"]*{"".join(end)}"')
    await task.submit()


@solves("click-menu")
async def nested_menu(task: Episode) -> None:
    *way, last = task.asked(r"Select (.*)")[0].split(">")
    for name in way:
        await task.act("hover", target=task.ref(named(name, "menuitem")))
    await task.click(named(last, "menuitem"))


@solves("click-tab")
async def tab(task: Episode) -> None:
    await task.click(named(task.asked(r"(Tab #\d)")[0], "link"))


@solves("click-collapsible")
async def accordion(task: Episode) -> None:
    await task.click('tab "Section #\\d+"')
    await task.submit()


@solves("click-tab-2", "click-tab-2-hard", "click-collapsible-2")
async def link_behind_a_tab(task: Episode) -> None:
    link = named(task.asked(r'"(.*)"')[0], "clickable")
    for ref in task.refs('link "(?:Tab #)?\\d"|tab "Section #\\d+"'):
        if not task.refs(link):
            await task.act("click", target=ref)
    await task.click(link)


@solves("navigate-tree")
async def tree(task: Episode) -> None:
    entry, closed = named(*task.asked(r'"(.*)"')), r"\([^)]*expandable-hitarea[^)]*\)"
    while not task.refs(entry):
        await task.click(closed)
    await task.click(entry)
