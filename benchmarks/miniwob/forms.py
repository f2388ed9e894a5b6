"""Text fields, selects and forms."""

import re
from datetime import datetime

from benchmarks.miniwob.episode import Episode, groups, named, solves


async def answer(task: Episode, text: str) -> None:
    await task.type("textbox", text, -1)
    await task.submit()


@solves("enter-text", "enter-text-dynamic")
async def text(task: Episode) -> None:
    await answer(task, *task.asked(r'"(.*)"'))


@solves("enter-password")
async def password(task: Episode) -> None:
    [word] = task.asked(r'"(.*)"')
    fields = [{"target": ref, "value": word} for ref in task.refs("textbox")]
    await task.use("fill_form", fields=fields, submit=task.ref('button "Submit"'))


@solves("login-user")
async def login(task: Episode) -> None:
    values = task.asked(r'"(.*?)".*"(.*?)"')
    fields = [{"target": ref, "value": value} for ref, value in zip(task.refs("textbox"), values, strict=True)]
    await task.use("fill_form", fields=fields, submit=task.ref('button "Login"'))


@solves("enter-date")
async def date(task: Episode) -> None:
    month, day, year = task.asked(r"(\d+)/(\d+)/(\d+)")
    await answer(task, f"{year}-{month}-{day}")


@solves("enter-time")
async def time(task: Episode) -> None:
    await answer(task, f"{datetime.strptime(task.asked(r'Enter (.*) as')[0], '%I:%M %p'):%H:%M}")


@solves("copy-paste", "copy-paste-2")
async def copy(task: Episode) -> None:
    nth = re.search(r"the (\d)", task.goal)
    await task.type(r"\(answer-input\)", re.findall(r'="(.*?)"', task.page)[int(nth[1]) - 1 if nth else 0])
    await task.submit()


@solves("scroll-text")
async def last_word(task: Episode) -> None:
    await answer(task, groups(r'(\w+)\W*" textbox', task.page)[0])


@solves("scroll-text-2")
async def scroll_text(task: Episode) -> None:
    await task.use("scroll", target=task.ref("textbox"), direction=task.asked(r"(top|bottom)")[0])
    await task.submit()


@solves("simple-algebra")
async def algebra(task: Episode) -> None:
    left, sign, right, result = groups(r"^(\w+) ([+-]) (\w+) = (-?\d+)", task.page)
    known = int(right if left == "x" else left)
    if sign == "+":
        await answer(task, str(int(result) - known))
    else:
        await answer(task, str(int(result) + known if left == "x" else known - int(result)))


@solves("read-table")
async def table(task: Episode) -> None:
    [key] = task.asked(r"value of (.*) into")
    await answer(task, *groups(rf"^ {key} \| (.*)", task.page))


@solves("read-table-2")
async def table_into_form(task: Episode) -> None:
    for key, ref in re.findall(r"^(.*):\ntextbox \S+ (@e\d+)", task.page, re.MULTILINE):
        await task.use("type", target=ref, text=groups(rf"^ {key} \| (.*)", task.page)[0])
    await task.submit()


@solves("choose-list", "click-scroll-list")
async def native_select(task: Episode) -> None:
    [names] = task.asked(r"Select (.*) from the")
    await task.use("select", target=task.ref("combobox|listbox"), value=names.split(", "))
    await task.submit()


@solves("form-sequence-2")
async def radio_and_text(task: Episode) -> None:
    radio, number, box = task.asked(r'(\d).*"(.*)".*(\d)')
    await task.click("radio", int(radio) - 1)
    await task.type("textbox", number, int(box) - 1)
    await task.submit()


@solves("form-sequence-3")
async def custom_select(task: Episode) -> None:
    option, button = task.asked(r'Choose (.*) from.*"(.*)"')
    await task.act("select", target=task.ref('clickable "▾"'), value=option)
    await task.click(named(button, "button"))


@solves("guess-number")
async def guess(task: Episode) -> None:
    low, high = 0, 9
    while low <= high:
        middle = (low + high) // 2
        await task.type("spinbutton", str(middle))
        await task.click('button "Submit"')
        if "higher than" in task.page:
            low = middle + 1
        elif "lower than" in task.page:
            high = middle - 1
        else:
            return
