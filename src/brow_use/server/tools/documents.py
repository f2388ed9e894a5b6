"""Tools that write the manual."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from brow_use.server.arguments import MaxChars, Offset, RunKey
from brow_use.server.call import REPLY_LIMIT, Call
from brow_use.server.registry import tool

if TYPE_CHECKING:
    from brow_use.generate.manual.writer import Manual


@tool("file")
def generate_docs(
    call: Call,
    session_id: RunKey = "latest",
    update: Annotated[str | None, Field(description="An older manual's folder, to bring up to this run")] = None,
    html: Annotated[bool, Field(description="Also write one HTML file to send to someone")] = False,
    pdf: bool = False,
    docx: bool = False,
    only: Annotated[str | None, Field(description="One page, for pdf or docx")] = None,
) -> str:
    """Write a run's illustrated user manual, one file for each feature, and list the features with their screens.
    Edited prose is kept."""
    from brow_use.aria.quoting import fenced, plain
    from brow_use.generate.manual.writer import write_manual
    from brow_use.publish.copies import CopyRequest, write_copies

    workspace, wanted = call.workspace, CopyRequest(pdf, docx, only)
    manual = write_manual(workspace, session_id, update=workspace.inside(update) if update else None, html=html)
    copies = write_copies(manual.folder, wanted)
    manual.notes.extend([*(f"Wrote {workspace.relative(path)}" for path in copies.files.values()), *copies.notes])
    lines = [
        plain(f"{feature.name}.md ({feature.title}): {', '.join(screen.id for screen in feature.screens)}")
        for feature in manual.features
    ]
    others = [page for page in manual.pages if all(page != f"{feature.name}.md" for feature in manual.features)]
    head = f"The manual of {manual.session_id} is in {workspace.relative(manual.folder)}: {', '.join(others)} and:"
    found = "\n".join(plain(str(item)) for item in manual.review)
    review = ["Tell the user what needs a look before shipping:", fenced(found)] if found else []
    return "\n".join([head, fenced("\n".join(lines)), *_remarks(call, manual), *review])


@tool("file")
def write_feature_doc(
    call: Call,
    name: Annotated[str, Field(description="A page of the manual, such as orders or README, or a new one")],
    content: Annotated[str, Field(description="The whole page in Markdown, from its # title")],
    screens: Annotated[list[str] | None, Field(description="Ids of screens to move here from other features")] = None,
    session_id: RunKey = "latest",
) -> str:
    """Replace or add a page of a run's manual. Broken links and images are refused. The index and the other
    pages follow, and a feature left with no screen goes."""
    from brow_use.generate.manual.writer import write_page

    file, manual = write_page(call.workspace, session_id, name, call.state.masker.text(content), screens or ())
    head = f"Wrote {call.workspace.relative(manual.folder / file)}. The pages are now: {', '.join(manual.pages)}."
    return "\n".join([head, *_remarks(call, manual)])


@tool("file", reads_only=True)
def read_observed_edges(
    call: Call,
    session_id: RunKey = "latest",
    screen: Annotated[str | None, Field(description="Only the ways to and from this screen")] = None,
    offset: Offset = 0,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """The ways from screen to screen that a run saw, in the manual's own words."""
    from brow_use.aria.excerpts import paged
    from brow_use.aria.quoting import defuse
    from brow_use.extract.queries import find_screen
    from brow_use.generate.manual.source import ManualSource
    from brow_use.generate.manual.transitions import Transitions

    app_map = ManualSource.load(call.workspace, session_id).app_map
    ways, wanted = Transitions(app_map, with_copies=True), screen and find_screen(app_map, screen).id
    edges = [("Most screens", way) for way in ways.shared() if not wanted or way.edge.target == wanted]
    edges += [
        (source.name, way)
        for source in app_map.screens
        for way in ways.own(source.id)
        if not wanted or wanted in (source.id, way.edge.target)
    ]
    lines = [defuse(f"{origin} → {ways.screens[way.edge.target].name}: {way.phrase}") for origin, way in edges]
    return paged("\n".join(lines), offset, max_chars) if lines else "The run saw no such way between screens."


def _remarks(call: Call, manual: "Manual") -> list[str]:
    from brow_use.aria.quoting import plain

    lines = [f"These hold edited prose: {', '.join(manual.edited)}."] * bool(manual.edited)
    lines += [f"To send: {call.workspace.relative(manual.html)}"] if manual.html else []
    return [*lines, *map(plain, manual.notes)]
