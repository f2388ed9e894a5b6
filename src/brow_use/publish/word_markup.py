"""The parts of a Word file for which python-docx has no call: links, bookmarks, fields, borders and list numbers."""

from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shape import InlineShape
from docx.text.paragraph import Paragraph

INDENT_TWIPS = 360
LINE_COLOUR = "C9CED6"


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """Returns an element of Word's own namespace, which its attributes are in too."""
    made: Any = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def add_bookmark(paragraph: Paragraph, name: str) -> None:
    number = name.removeprefix("_Ref")
    paragraph._p.extend([element("bookmarkStart", id=number, name=name), element("bookmarkEnd", id=number)])


def add_link(paragraph: Paragraph, href: str) -> Any:
    """Returns an empty link at the paragraph's end, to move runs into. `#name` leads to a bookmark."""
    link = element("hyperlink")
    if href.startswith("#"):
        link.set(qn("w:anchor"), href[1:])
    else:
        link.set(qn("r:id"), paragraph.part.relate_to(href, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    paragraph._p.append(link)
    return link


def add_border(picture: InlineShape) -> None:
    """A screenshot's white would run into the page's."""
    line = f'<a:ln {nsdecls("a")} w="6350"><a:solidFill><a:srgbClr val="{LINE_COLOUR}"/></a:solidFill></a:ln>'
    picture._inline.xpath(".//pic:spPr")[0].append(parse_xml(line))


def field_start(code: str) -> list[Any]:
    """Returns the runs that begin a field. What follows them, up to `field_end`, is shown until Word updates it."""
    instruction = element("instrText")
    instruction.text = f" {code} "
    instruction.set(qn("xml:space"), "preserve")
    parts = (element("fldChar", fldCharType="begin"), instruction, element("fldChar", fldCharType="separate"))
    return [element("r", part) for part in parts]


def field_end() -> Any:
    return element("r", element("fldChar", fldCharType="end"))


def update_fields_on_opening(document: Document) -> None:
    settings = document.settings.element
    # Word insists on the order of its settings.
    follower = next(child for child in settings if child.tag in (qn("w:footnotePr"), qn("w:compat")))
    follower.addprevious(element("updateFields", val="true"))


def new_list(document: Document, *, depth: int, start: int | None) -> int:
    """Defines a list that counts by itself from `start`, or has bullets. Returns its id."""
    numbering = document.part.numbering_part.element
    number = max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0) + 1
    level = element(
        "lvl",
        element("start", val=start or 1),
        element("numFmt", val="bullet" if start is None else "decimal"),
        element("lvlText", val="•" if start is None else "%1."),
        element("pPr", element("ind", left=INDENT_TWIPS * depth, hanging=INDENT_TWIPS)),
        ilvl=0,
    )
    numbering.insert(0, element("abstractNum", level, abstractNumId=number))
    return int(numbering.add_num(number).numId)


def put_in_list(paragraph: Paragraph, list_id: int) -> None:
    place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    place.extend([element("ilvl", val=0), element("numId", val=list_id)])
