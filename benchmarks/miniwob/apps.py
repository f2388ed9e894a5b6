"""Small apps: mail, feeds, search and booking."""

import re

from benchmarks.miniwob.episode import Episode, groups, named, solves
from benchmarks.miniwob.widgets import pick_date


async def open_mail(task: Episode) -> None:
    [sender] = task.asked(r"email by (\w+)")
    await task.act("click", target=groups(rf"clickable (@e\d+):?\s+{sender}\b", task.page)[0])


@solves("email-inbox-delete", "email-inbox-important")
async def mail_icon(task: Episode) -> None:
    await open_mail(task)
    await task.click(r"\((?:[^)]* )?{}\)".format(*task.asked(r"(trash|star) icon")))


@solves("email-inbox-reply", "email-inbox-forward")
async def mail_answer(task: Episode) -> None:
    await open_mail(task)
    if "reply" in task.goal:
        await task.click('"Reply"')
        await task.type("textbox", task.asked(r'"(.*)"')[0], -1)
    else:
        await task.click('"Forward"')
        await task.type("textbox", task.asked(r"email to (\w+)")[0])
    await task.click(r"\(send[^)]*\)")


@solves("social-media")
async def feed(task: Episode) -> None:
    user, action = task.asked(r'(@\w+),.*"(.*)"')
    [post] = groups(rf"{user} (·.*)", task.page)
    if action in ("Reply", "Retweet", "Like"):
        await task.use("click", target=groups(rf"\({action.lower()}\) (@e\d+)", post)[0])
    else:
        await task.act("click", target=groups(r"\(more\) (@e\d+)", post)[0])
        await task.click(f'"{action}[^"]*"')


@solves("social-media-all")
async def whole_feed(task: Episode) -> None:
    action, user = task.asked(r'"(.*)".*(@\w+)')
    for ref in re.findall(rf"{user} ·.*\({action.lower()}\) (@e\d+)", task.page):
        await task.use("click", target=ref)
    await task.submit()


@solves("search-engine")
async def search(task: Episode) -> None:
    words, place = task.asked(r'enter "(.*?)".* (\d+)\w\w search')
    await task.type("textbox", words)
    await task.click('button "Search"')
    page, nth = divmod(int(place) - 1, 3)
    await task.click(named(str(page + 1), "link"))
    await task.click(r'link "[A-Z][^"]*"', nth)


@solves("phone-book")
async def phone_book(task: Episode) -> None:
    name, what = task.asked(r"Find (\w+) .* their (\w+)")
    while f"h2 {name}\n" not in task.page:
        await task.click('link ">"')
    await task.click(f'{what.capitalize()}: clickable "[^"]*"')


@solves("buy-ticket")
async def ticket(task: Episode) -> None:
    offers = re.findall(r"(\d+)h (\d+)m.*?\$(\d+)\" (@e\d+)", task.page)
    await choose_offer(task, [(int(h) * 60 + int(m), int(price), ref) for h, m, price, ref in offers])


@solves("book-flight")
async def flight(task: Episode) -> None:
    for field, place in zip(("From:", "To:"), task.asked(r"from: (.*) to: (.*) on"), strict=True):
        await task.type(named(field, "textbox"), place)
        await task.click(rf'(?:listitem|clickable) "[^"]*{re.escape(place)}[^"]*"')
    await pick_date(task)
    await task.click('button "Search"')
    offers = re.findall(r"(\d+)h (\d+)m.*?\$(\d+)\" (@e\d+)", task.page, re.DOTALL)
    await choose_offer(task, [(int(h) * 60 + int(m), int(price), ref) for h, m, price, ref in offers])


async def choose_offer(task: Episode, offers: list[tuple[int, int, str]]) -> None:
    """Each offer is its minutes, its price and its button."""
    [wish] = task.asked(r"(shortest|longest|cheapest|expensive)")
    best = min if wish in ("shortest", "cheapest") else max
    await task.use("click", target=best(offers, key=lambda offer: offer[wish in ("cheapest", "expensive")])[2])
