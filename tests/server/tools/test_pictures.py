import base64
import json
import re
from io import BytesIO

from PIL import Image

from tests.support.site import html


async def pictures(tools, **arguments):
    text, *images = (await tools.client.call_tool("screenshot", arguments)).content
    return text.text, [Image.open(BytesIO(base64.b64decode(image.data))) for image in images]


async def test_a_screenshot_shows_an_element_and_is_saved(tools, show):
    await show("<div id=d style='width:120px;height:60px;background:#f00'></div>")
    text, [image] = await pictures(tools, target="#d")
    red, green, _ = image.getpixel((60, 30))
    assert (image.size, red > 240, green < 20) == ((120, 60), True, True)
    with Image.open(tools.cwd / re.match(r"Saved to (.*\.jpg)", text)[1]) as saved:
        assert saved.size == image.size


async def test_a_tall_page_comes_in_readable_parts(tools, show):
    await show("<body style=margin:0><div style=height:3000px>Tall</div>")
    text, images = await pictures(tools, fullPage=True)
    assert [image.height for image in images] == [1400, 1400, 200]
    assert "3 parts" in text


async def test_an_apps_blurred_elements_cannot_be_read(tools, show, site):
    await show("<p id=iban style='font:bold 30px sans-serif'>DE89 3704 0044</p>")
    _, [sharp] = await pictures(tools, target="#iban")
    await tools.apps(action="create", url=site.url, settings={"blur": ["#iban"]})
    _, [blurred] = await pictures(tools, target="#iban")
    assert sharp.convert("L").getextrema()[0] < 40
    assert blurred.convert("L").getextrema()[0] > 150


async def test_personal_data_is_covered_with_no_selector(tools, show, site):
    await tools.apps(action="create", url=site.url, settings={"blur": ["email", "phone", "card", "account"]})
    parts = {
        "split": "anna@<b>example</b>.test",
        "field": "<input value='+49 30 1234567' style='border: 0; font: inherit'>",
        "frame": "<iframe srcdoc='<b>4111 1111  1111 1111</b>' style='border: 0; height: 40px'></iframe>",
        "shadow": "<span><template shadowrootmode=open>DE89 3704 0044 0532 0130 00</template></span>",
        "redrawn": "ben@example.test",
        "plain": "2024-03-01",
    }
    redraw = "<script>setInterval(() => (redrawn.innerHTML = redrawn.innerHTML), 5)</script>"
    await show("".join(f"<p id={name} style='font-size: 20px'>{body}</p>" for name, body in parts.items()) + redraw)
    darkest = {name: (await pictures(tools, target=f"#{name}"))[1][0].convert("L").getextrema()[0] for name in parts}
    assert [name for name, value in darkest.items() if value < 120] == ["plain"]
    assert "\n0\n" in await tools.evaluate(script="CSS.highlights.size + document.getAnimations().length")


async def test_fingerprints_tell_pages_data_and_screens_apart(tools, show):
    def order(number):
        return html(f"<h1>Order {number}</h1><p>Total {number}.50</p><button>Edit</button><a href=/>All</a>")

    prints = []
    for body, path in [(order(7), "/orders/7"), (order(9), "/orders/9"), ("<h1>Team</h1><input>", "/team")]:
        await show(body, path)
        prints.append(await tools.page_fingerprint())
    seven, nine, team = prints
    assert (await tools.compare_fingerprint(a=team, b=await tools.page_fingerprint())).startswith("Same page")
    assert (await tools.compare_fingerprint(a=seven, b=json.loads(nine))).startswith("Same screen")
    assert (await tools.compare_fingerprint(a=seven, b=team)).startswith("Different screens")
    assert "whole result" in await tools.fails("compare_fingerprint", a=seven, b="{}")
