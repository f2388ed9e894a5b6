import base64
import re
from html.parser import HTMLParser

import pytest

from brow_use.generate.manual.html import HtmlUrls, html_copy, render_page

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


@pytest.fixture
def copy(folder):
    """Gives the body of manual.html for a page with this text, and the notes."""

    def made(text):
        (folder / "README.md").write_text(f"# Manual\n\n{text}\n", "utf-8")
        html, notes = html_copy(folder)
        return html.partition("</h1>")[2].partition("</main>")[0], notes

    return made


def test_what_a_preview_shows_is_shown_and_a_comment_is_not(copy):
    html, notes = copy(
        "<!-- ask Anna\n\n![x](gone.png) -->\n\nPress <kbd>Ctrl</kbd><!-- or Cmd --> as <your name>.\n\n"
        "<details><summary>More</summary>\n\n- [x] Done\n\n</details>\n\n> [!TIP]\n> Save often.\n\n`<!-- code -->`"
    )
    assert not re.search("Anna|Cmd|TIP", html)
    assert "Press <kbd>Ctrl</kbd> as &lt;your name&gt;." in html
    assert re.search(r'(?s)<details><summary>More</summary>.*<input checked="" type="checkbox".*</details>', html)
    assert "<code>&lt;!-- code --&gt;</code>" in html
    assert notes == []


def test_added_images_files_and_pages_are_inside(copy, folder):
    (folder / "extra").mkdir()
    (folder / "extra/flow.svg").write_text(SVG)
    (folder / "extra/price list.pdf").write_bytes(b"%PDF")
    (folder / "extra/faq.md").write_text(
        '---\ntitle: x\n---\n# FAQ\n\n<img src="flow.svg" width="90"> [Up](../README.md)'
    )
    html, notes = copy("![Flow](extra/flow.svg) [Prices](extra/price%20list.pdf) [FAQ](extra/faq.md#faq)")
    assert html.count(f'src="data:image/svg+xml;base64,{base64.b64encode(SVG.encode()).decode()}"') == 2
    assert '<a href="data:application/octet-stream;base64,JVBERg==" download="price list.pdf">' in html
    assert ('href="#extra/faq--faq"' in html, 'id="extra/faq--faq"' in html, "title: x" in html) == (True, True, False)
    assert notes == []


@pytest.mark.parametrize(
    ("text", "shown", "said"),
    [
        ("```mermaid\nsequenceDiagram\n  A->>B: Hi\n```", "A-&gt;&gt;B: Hi", "Mermaid diagram as its source"),
        ('```mermaid\nflowchart LR\n a["A"]\n b["B"]\n a -->|yes| b\n```', "|yes|", "Mermaid diagram as its source"),
        ("![Logo](http://127.0.0.1:1/logo.png)", "Logo", "lacks the image http://127.0.0.1:1/logo.png"),
        ("[Keys](../secret.txt)", "<a>Keys</a>", "no link to ../secret.txt"),
        ("[Keys](.env)", "<a>Keys</a>", "no link to .env"),
        ("See <video src=a.mp4></video> it", "See  it", "<video>"),
        ("A[^1]\n\n[^1]: Or not.", "Or not.", "footnotes"),
    ],
)
def test_what_cannot_be_carried_is_named(copy, folder, text, shown, said):
    for path in (folder.parent / "secret.txt", folder / ".env"):
        path.write_text("secret")
    html, [note] = copy(text)
    assert shown in html
    assert said in note


def test_a_plain_flowchart_is_drawn_with_all_its_arrows(copy):
    html, notes = copy('```mermaid\nflowchart LR\n a["A"]\n b["B"]\n c["C"]\n a --> b\n a --> c\n b --> c\n```')
    assert re.sub(r"<[^>]*>|\s", "", html) == "ABCB→C"
    assert notes == []


def test_no_markup_can_run_load_or_leave_its_page(copy):
    html, _ = copy(
        "<script>alert(1)</script>\n\n<img src=x onerror=alert(1)> [a](javascript:alert(1)) </article></div>\n"
        "<a href=' JaVa\tScript:alert(1)' onclick=alert(1) style='position:fixed'>b</a> <svg onload=alert(1)></svg>\n\n"
        '<iframe src=//127.0.0.1:1></iframe><div title="&quot;><script>"><textarea><b onclick=x></textarea><style>'
    )
    found = []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attrs: found.extend([tag, *(name for name, _ in attrs)])
    reader.feed(html)
    assert set(found) <= {"p", "a", "div", "title", "b"}
    assert (html.count("<div"), html.count("</div>"), html.count("</article>")) == (1, 1, 1)


def test_html_in_a_result_stays_text(folder):
    page = render_page(folder / "result.md", "<b>Total</b> <!-- 7 -->", HtmlUrls(lambda *_: "", str, folder))
    assert page.html.strip() == "<p>&lt;b&gt;Total&lt;/b&gt; &lt;!-- 7 --&gt;</p>"
