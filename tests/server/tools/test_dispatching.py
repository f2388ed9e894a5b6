import asyncio


async def test_unknown_tools_and_arguments_are_refused_with_the_right_ones(tools):
    assert "The nearest: click" in await tools.fails("clik")
    assert "click has no argument ref. It takes: target, double" in await tools.fails("click", ref="@e1")
    assert "no argument max_chars" in await tools.fails("snapshot", max_chars=5)


async def test_bad_values_name_the_argument(tools):
    assert "target" in await tools.fails("click")
    assert "'console'" in await tools.fails("logs", kind="all")
    assert "maxChars" in await tools.fails("snapshot", maxChars=-1)
    assert "fields" in await tools.fails("fill_form", fields=[{"target": "a", "value": "b", "extra": 1}])


async def test_every_reply_keeps_to_its_cap_and_says_what_is_left(tools, show):
    lines = "".join(f"<p>Line {n} {'word ' * 20}</p>" for n in range(300))
    await show(f"<button onclick='more.hidden = false'>More</button><div id=more hidden>{lines}</div>")
    for reply in (await tools.click(target="button"), await tools.get_html(), await tools.get_accessibility_tree()):
        assert len(reply) < 12_000
        assert "Go on with offset=" in reply
    assert len(await tools.snapshot(maxChars=1000)) <= 1000
    assert "Line 299" in await tools.snapshot(maxChars=0)
    assert len(await tools.fails("click", target="[[" + "x" * 20_000)) <= 4000


async def test_a_change_far_down_a_long_page_is_not_cut_away(tools, show):
    lines = "".join(f"<p>Line {n} {'word ' * 20}</p>" for n in range(150))
    await show(f"{lines}<button onclick='more.hidden = false'>More</button><div id=more hidden>News{lines}</div>")
    reply = await tools.click(target="button")
    assert "News" in reply
    assert len(reply) < 12_000


async def test_calls_at_the_same_time_take_turns(tools, show):
    await show("<input id=a><input id=b>")
    await asyncio.gather(tools.type(target="#a", text="a" * 15), tools.type(target="#b", text="b" * 15))
    reply = await tools.snapshot()
    assert f'="{"a" * 15}"' in reply
    assert f'="{"b" * 15}"' in reply


async def test_the_health_check_finds_the_browser_and_the_app(tools, show, site):
    await show("<h1>Home</h1>")
    await tools.apps(action="create", url=site.url)
    assert site.url in await tools.health_check()
