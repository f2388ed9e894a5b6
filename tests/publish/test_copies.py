"""A manual as a PDF and as a Word file, read back with pypdf and python-docx."""

import os

import docx
import pytest
from PIL import Image
from pypdf import PdfReader

from brow_use.model.errors import NotFoundError, UsageError
from brow_use.publish.copies import CopyRequest, write_copies

PAGES = {
    "README.md": "# Shop: user manual\n\n[Orders](orders.md), [Käufer](käufer.md) and [a guide](how-to-pay.md).",
    "orders.md": """# Orders

Ask **Anna** first, or see [the wiki](https://wiki.example/x) and [who buys](käufer.md#käufer-finden).

## Add an order

1. Select `Add`.

   ![The form](images/form.jpg)

2. Save.
   - [x] Checked

## Columns

| Column | Means |
| --- | --- |
| Total | With *tax* |

<details><summary>More</summary>Folded text</details>
""",
    "käufer.md": "# Käufer\n\n## Käufer finden\n\n![Plan](images/plan.svg) ![Photo](images/photo.webp) [Prices](p.csv)",
    "how-to-pay.md": "# Pay an order\n\n1. Open [Orders](orders.md).\n2. Pay.",
}


@pytest.fixture
def manual(folder):
    (folder / "images").mkdir()
    for name in ("form.jpg", "photo.webp"):
        Image.new("RGB", (1280, 800), "teal").save(folder / "images" / name)
    files = {"images/plan.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "p.csv": "1"}
    for name, text in (PAGES | files).items():
        (folder / name).write_text(text, "utf-8")
    return folder


def styled(document, prefix):
    return [paragraph.text.strip() for paragraph in document.paragraphs if paragraph.style.name.startswith(prefix)]


def test_the_word_file_has_real_headings_lists_tables_and_links(manual):
    copies = write_copies(manual, CopyRequest(docx=True))
    document = docx.Document(copies.files["docx"])
    body, headings = document.element.body, styled(document, "Heading")
    assert styled(document, "Title") == ["Shop: user manual"]
    assert headings == ["Orders", "Add an order", "Columns", "Käufer", "Käufer finden", "Pay an order"]
    assert styled(document, "toc") == headings and 'TOC \\o "1-2"' in body.xml

    places = {name: p.text for p in document.paragraphs for name in p._p.xpath("w:bookmarkStart/@w:name")}
    links = {link.text.strip(): link for p in document.paragraphs for link in p.hyperlinks}
    assert set(body.xpath(".//w:hyperlink/@w:anchor")) <= places.keys()
    assert [places[links[text].fragment] for text in ("who buys", "a guide")] == ["Käufer finden", "Pay an order"]
    assert links["the wiki"].address == "https://wiki.example/x"

    lists = {p.text.strip(): ids[0] for p in document.paragraphs if (ids := p._p.xpath(".//w:numId/@w:val"))}
    assert list(lists) == ["Select Add.", "Save.", "☒ Checked", "Open Orders.", "Pay."]
    assert lists["Select Add."] == lists["Save."] != lists["Pay."]
    [table] = document.tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [["Column", "Means"], ["Total", "With tax"]]
    assert body.xpath(".//wp:docPr/@descr") == ["The form", "Photo"]
    assert "Folded text" in styled(document, "Normal")
    assert ["p.csv" in copies.notes[0], "'Plan' is missing" in copies.notes[1]] == [True, True]


def test_the_pdf_has_contents_with_true_page_numbers_an_outline_and_links(manual):
    reader = PdfReader(write_copies(manual, CopyRequest(pdf=True)).files["pdf"])
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    outline = [each for item in reader.outline for each in (item if isinstance(item, list) else [item])]
    pages = {" ".join(item.title.split()): reader.get_destination_page_number(item) + 1 for item in outline}
    assert list(pages)[1:] == ["Orders", "Add an order", "Columns", "Käufer", "Käufer finden", "Pay an order"]
    for title, number in list(pages.items())[1:]:
        assert f"{title}{number}".replace(" ", "") in texts[0].replace(" ", "")
    orders = reader.pages[pages["Orders"] - 1]
    outside, inside = (link.get_object() for link in orders["/Annots"])
    assert outside["/A"]["/URI"] == "https://wiki.example/x"
    assert reader.get_destination_page_number(reader.named_destinations[inside["/Dest"]]) + 1 == pages["Käufer finden"]
    assert len(orders.images) == 1 and "Folded text" in texts[pages["Orders"] - 1]


def test_one_guide_has_a_file_of_its_own_and_no_link_to_what_it_lacks(manual):
    path = write_copies(manual, CopyRequest(docx=True, only="pay an order")).files["docx"]
    document = docx.Document(path)
    assert path.name == "how-to-pay.docx"
    assert [p.text for p in document.paragraphs] == ["Pay an order", "Open Orders.", "Pay."]
    assert document.element.body.xpath(".//w:hyperlink") == []
    with pytest.raises(NotFoundError, match="Name one of: README, orders"):
        write_copies(manual, CopyRequest(docx=True, only="nothing"))
    with pytest.raises(UsageError):
        CopyRequest(only="orders")


def test_a_logo_in_the_title_and_a_cell_that_spans_rows_keep_their_places(manual):
    table = "<table><tr><td rowspan=2>A</td><td>B</td></tr><tr><td>C</td></tr></table>"
    (manual / "orders.md").write_text(f"## Draft ![Logo](images/form.jpg)\n\n# Orders\n\n{table}")
    document = docx.Document(write_copies(manual, CopyRequest(docx=True, only="orders")).files["docx"])
    assert styled(document, "Heading") == ["Orders"] and len(document.inline_shapes) == 1
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [["A", "B"], ["", "C"]]


def test_a_copy_that_is_not_asked_for_stays_and_is_named_when_it_is_outdated(manual):
    path = write_copies(manual, CopyRequest(docx=True)).files["docx"]
    assert write_copies(manual, CopyRequest()).notes == []
    os.utime(path, (1, 1))
    assert "manual.docx is older" in write_copies(manual, CopyRequest()).notes[0]
    assert path.stat().st_mtime == 1


def test_the_command_takes_the_writers_edits(cli, sample_run, folder):
    index = folder / cli.json("document", "latest")["docs"] / "README.md"
    index.write_text(index.read_text("utf-8") + "\nAsk Anna for access.\n", "utf-8")
    document = docx.Document(folder / cli.json("document", "latest", "--docx")["docx"])
    assert "Ask Anna for access." in styled(document, "Normal") and len(document.inline_shapes) > 10
