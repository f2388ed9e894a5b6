"""The commands `document` and `view`."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report

app = typer.Typer()


@app.command()
def document(
    run: options.RunKey,
    update: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Bring this manual up to the run, and keep its edited prose.")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Also write manual.html, one file to send to someone.")] = False,
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write manual.pdf. This starts a browser.")] = False,
    docx: Annotated[bool, typer.Option("--docx", help="Also write manual.docx, for Word.")] = False,
    only: Annotated[
        str | None, typer.Option(metavar="PAGE", help="Make the PDF or the Word file of this guide or chapter alone.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start anew; edited pages are renamed to NAME.bak.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the user manual of a run's app.

    \b
    brow-use document latest --html --pdf
    brow-use document latest --docx --only how-to-add-a-user
    brow-use document latest --update docs/manual
    """
    from brow_use.aria.quoting import counted
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.generate.manual.writer import write_manual
    from brow_use.publish.copies import CopyRequest, write_copies

    workspace, wanted = workspace_here(), CopyRequest(pdf, docx, only)
    manual = write_manual(workspace, run, update=update, html=html, fresh=fresh)
    copies = write_copies(manual.folder, wanted)
    manual.notes.extend(copies.notes)
    files = {kind: workspace.relative(path) for kind, path in copies.files.items()}
    folder, copy = workspace.relative(manual.folder), manual.html and workspace.relative(manual.html)
    features = [
        {"file": f"{feature.name}.md", "title": feature.title, "screens": [screen.id for screen in feature.screens]}
        for feature in manual.features
    ]
    screens = sum(len(feature.screens) for feature in manual.features)
    lines = [f"{counted(screens, 'screen')} in {counted(len(features), 'chapter')}.", f"{folder}/README.md"]
    lines += [copy] if copy else []
    lines += files.values()
    lines += [f"Kept the edits in {', '.join(manual.edited)}."] if manual.edited else []
    if manual.review:
        lines += ["", "Needs a look before you ship it:", *(f"- {item}" for item in manual.review)]
    data = {
        "sessionId": manual.session_id,
        "docs": folder,
        "html": copy,
        "pdf": files.get("pdf"),
        "docx": files.get("docx"),
        "features": features,
    }
    data["review"] = [asdict(item) for item in manual.review]
    report(as_json, data | {"edited": manual.edited, "notes": manual.notes}, lines)
    for text in manual.notes:
        note(text)


@app.command()
def view(
    run: Annotated[str | None, typer.Argument(help="A run's id, or `latest`. Default: the list of runs.")] = None,
    open_it: Annotated[bool, typer.Option("--open/--no-open", help="Open it in your browser.")] = True,
    as_json: options.AsJson = False,
) -> None:
    """Write the run viewer, static HTML that needs no server, and open it.

    \b
    brow-use view latest
    """
    import webbrowser

    from brow_use.cli.current_workspace import workspace_here
    from brow_use.viewer.site import entrance, write_viewer
    from brow_use.workspace.runs import Runs

    workspace = workspace_here()
    session_id = Runs(workspace).get(run).session_id if run else None
    cards = write_viewer(workspace)
    index = entrance(workspace, None)
    url = index.as_uri() + (f"#/{session_id}" if session_id else "")
    problems = {card.id: card.problem for card in cards if card.problem}
    report(as_json, {"viewer": workspace.relative(index), "url": url, "runs": len(cards), "problems": problems}, [url])
    for problem in problems.values():
        note(problem)
    if open_it and not (_has_display() and webbrowser.open(entrance(workspace, session_id).as_uri())):
        note("No browser could be opened here. Open that URL yourself.")


def _has_display() -> bool:
    """Tells whether there is a display. Without one, `webbrowser` would open the viewer in a text browser."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
