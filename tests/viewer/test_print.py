from PIL import Image

from brow_use.generate.manual.html import html_copy

# A PDF does not say where an element went. Columns of a page's size are broken by the same rules, and do.
AS_PAGES = "article { columns: 170mm; column-fill: auto; width: 170mm; height: 250mm; }"
PARTED = """headings => headings.filter(heading => {
  let next = heading;
  while (!next.querySelector("img")) next = next.nextElementSibling;
  return next.querySelector("img").getBoundingClientRect().x - heading.getBoundingClientRect().x > 600;
}).length"""


async def test_in_print_a_heading_stays_with_its_screenshot(page, folder):
    Image.new("RGB", (1280, 800), "grey").save(folder / "screen.png")
    leads = ("", "Select **Go**.\n\n", "Select **Go**.\n\n> It lists your orders.\n\n")
    sections = (f"### Screen {n}\n\n{leads[n % 3]}![Screen](screen.png)\n\n" + "Text.\n\n" * (n % 7) for n in range(30))
    (folder / "README.md").write_text("# Manual\n\n" + "".join(sections), "utf-8")
    await page.emulate_media(media="print")
    await page.set_content(html_copy(folder)[0])
    await page.evaluate("css => document.querySelector('style').sheet.insertRule(css)", AS_PAGES)
    assert await page.locator("h3").evaluate_all(PARTED) == 0

    await page.evaluate("document.querySelector('style').sheet.insertRule('* { break-after: auto !important }')")
    assert await page.locator("h3").evaluate_all(PARTED) > 0, "No page ends near a heading, so this proves nothing."
