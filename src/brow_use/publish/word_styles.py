"""An empty Word file with the manual's page and styles. A writer can restyle it as any other."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Mm, Pt, RGBColor

from brow_use.publish.word_markup import LINE_COLOUR, element, field_end, field_start

TEXT_WIDTH = Mm(170)
_HEADING_POINTS = (20, 15, 12, 11, 11, 11)
_INK, _ACCENT = RGBColor(0x1F, 0x29, 0x37), RGBColor(0x3B, 0x4F, 0xD8)


def blank_document(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "", ""
    [section] = document.sections
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(20)
    [footer] = section.footer.paragraphs
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.extend([*field_start("PAGE"), field_end()])
    _set_styles(document.styles)
    return document


def _set_styles(styles: Any) -> None:
    def add(name: str) -> Any:
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.startswith("toc"))
        style.base_style = styles["Normal"]
        return style

    styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
    styles["Normal"].paragraph_format.space_after = Pt(6)
    styles["Title"].font.color.rgb = _INK
    for level, points in enumerate(_HEADING_POINTS, 1):
        heading = styles[f"Heading {level}"]
        heading.font.size, heading.font.color.rgb = Pt(points), _INK
        heading.paragraph_format.space_before, heading.paragraph_format.space_after = Pt(points), Pt(5)
    for level in (1, 2):
        entry = add(f"toc {level}")
        entry.font.bold, layout = level == 1, entry.paragraph_format
        layout.left_indent, layout.space_before, layout.space_after = Mm(6 * level - 6), Pt(10 - 5 * level), Pt(0)
        layout.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    cell = add("Table Text")
    cell.font.size, cell.paragraph_format.space_before, cell.paragraph_format.space_after = Pt(9.5), Pt(2), Pt(2)
    add("Code").font.name = styles.add_style("Inline Code", WD_STYLE_TYPE.CHARACTER).font.name = "Consolas"
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    link.color.rgb, link.underline = _ACCENT, True
    for border in styles["Table Grid"].element.xpath(".//w:tblBorders/*"):
        border.attrib.update(element("top", color=LINE_COLOUR).attrib)
