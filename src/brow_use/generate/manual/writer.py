"""Writes a run's manual, brings an older one up to date, and takes in a rewritten page."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from brow_use.extract.extraction import load_trace
from brow_use.extract.queries import find_screen
from brow_use.extract.trace import collector_paused
from brow_use.generate.manual.features import OWN_PAGES, ChosenFeature, Feature, group_screens
from brow_use.generate.manual.folder import LEDGER, ManualFolder, ManualPlan
from brow_use.generate.manual.guides import guides_for
from brow_use.generate.manual.html import HTML_COPY, html_copy
from brow_use.generate.manual.links import files_used, headings, parse
from brow_use.generate.manual.markdown import series, slug
from brow_use.generate.manual.pages import HOW_TO, INDEX, TRANSITIONS, Draft, draft_manual
from brow_use.generate.manual.pictures import draw
from brow_use.generate.manual.review import ReviewItem, review
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.manual.upgrade import recover_subjects
from brow_use.model.errors import BrowUseError, DamagedFileError, NotFoundError, UsageError
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import locked, write_atomic
from brow_use.workspace.paths import Workspace, safe_name
from brow_use.workspace.runs import Runs


@dataclass(frozen=True)
class Manual:
    session_id: str
    folder: Path
    features: list[Feature]
    pages: list[str]
    edited: list[str]
    """The pages that hold someone's own prose."""
    notes: list[str]
    html: Path | None
    review: list[ReviewItem]


@collector_paused()
def write_manual(
    workspace: Workspace, run_key: str, *, update: Path | None = None, html: bool = False, fresh: bool = False
) -> Manual:
    """Writes the manual and keeps edits. `fresh` renames edited pages to NAME.bak instead, and groups anew."""
    run_key, notes = _run_to_document(workspace, run_key, is_update=update is not None)
    source = ManualSource.load(workspace, run_key)
    if update:
        require_manual(update)
    with locked(workspace.state / "manual"):
        folder = ManualFolder(update or workspace.docs(source.app_map.session_id))
        app_id = source.app_map.app.id
        if update and folder.ledger.app_id != app_id:
            raise UsageError(f"{update} is the manual of {folder.ledger.app_id}, not {app_id}. Name a run of that app.")
        if fresh:
            folder.ledger.choices, folder.ledger.how_tos = [], []
        draft = _draft(workspace, source, folder)
        lacking = sorted(folder.ledger.generated.keys() - draft.pages.keys()) if update else []
        titles = {pages.get(HOW_TO, "").partition("\n")[0] for pages in (folder.ledger.generated, draft.pages)}
        if lacking and source.app_map.command != "explore" and len(titles) > 1:
            raise UsageError(
                f"{source.app_map.session_id} recorded one task, and would take {series(lacking, most=3)} out of "
                f"{update}. {Runs(workspace).hint_at_exploration(app_id)}"
            )
        moved = folder.set_edits_aside(draft.pages) if fresh else []
        plan = folder.plan(draft.pages, draft.subjects)
        plan.notes[:0] = notes
        plan.notes += [f"The edited text is now in {series(moved)}."] if moved else []
        removed = [name for name in lacking if name not in plan.pages and (folder.path / name).exists()]
        manual = _carry_out(workspace, source, folder, draft, plan, html=html)
        if removed:
            manual.notes.append(f"Removed {series(removed, most=8)}: this run has no such chapter.")
        return manual


@collector_paused()
def write_page(
    workspace: Workspace, run_key: str, name: str, content: str, screens: Sequence[str] = ()
) -> tuple[str, Manual]:
    """Puts `content` in the place of a page, or adds one. `screens` move to it from their features.

    Returns the page's file name too. Nothing is written if a link or a picture is broken.
    """
    source = ManualSource.load(workspace, _run_to_document(workspace, run_key, is_update=False)[0])
    stem = safe_name(name.removesuffix(".md"), "a feature's name")
    file = INDEX if stem.casefold() == "readme" else f"{slug(stem, 'feature')}.md"
    stem = file.removesuffix(".md")
    titles = [title for token, title in headings(parse(content)) if token.tag == "h1"]
    if file == TRANSITIONS:
        raise UsageError(f"{TRANSITIONS} lists what the run saw, and is not rewritten. Name a feature.")
    if not titles:
        raise UsageError("The content has no title. Begin it with a line such as `# Orders`.")
    if screens and stem.casefold() in OWN_PAGES:
        raise UsageError(f"{file} is no feature, so it takes no screens. Leave them out, or choose another name.")
    moved = list(dict.fromkeys(find_screen(source.app_map, key).id for key in screens))
    with locked(workspace.state / "manual"):
        folder = ManualFolder(manual_folder(workspace, source.app_map.session_id))
        is_how_to = any(how_to.file == file for how_to in folder.ledger.how_tos)
        if screens and is_how_to:
            raise UsageError(f"{file} is a how-to, so it takes no screens. Leave them out, or choose another name.")
        if stem.casefold() not in OWN_PAGES and not is_how_to:
            folder.ledger.choices = _choose(
                source, folder.ledger.choices, ChosenFeature(name=stem, title=titles[0]), moved
            )
        draft = _draft(workspace, source, folder)
        if file not in draft.pages:
            raise UsageError(f"Only a guided run has {file}. Choose another name.")
        plan = folder.plan(draft.pages, draft.subjects)
        plan.pages[file] = content.replace("\r\n", "\n").strip() + "\n"
        plan.notes = [note for note in plan.notes if file not in note.split()]
        plan.edited.add(file)
        problems = folder.links(plan, draft.pictures).problems(file)
        problems += [f"{used} lies outside the manual" for used in files_used(file, content) if not folder.holds(used)]
        if problems:
            raise UsageError(f"{file} was not written: {'; '.join(problems[:8])}. Fix that and send it again.")
        folder.ledger.generated.setdefault(file, draft.pages[file])
        return file, _carry_out(workspace, source, folder, draft, plan, html=False)


def require_manual(folder: Path) -> None:
    if not (folder / LEDGER).is_file():
        raise NotFoundError(f"{folder} is not a manual by brow-use: it has no {LEDGER}. Name a folder of output/docs/.")


def manual_folder(workspace: Workspace, session_id: str) -> Path:
    """Returns the folder where the run's manual was last written. An update leaves it in the older run's."""
    noted = next((run.artifacts.get("docs") for run in Runs(workspace).all() if run.session_id == session_id), None)
    if noted and (workspace.root / noted / LEDGER).is_file():
        return workspace.root / noted
    return workspace.docs(session_id)


def _run_to_document(workspace: Workspace, key: str, *, is_update: bool) -> tuple[str, list[str]]:
    """Returns the run that `key` means, with a note. Once an app has a manual, `latest` is its latest exploration."""
    runs = Runs(workspace).all() if key == "latest" else []
    recorded = [run for run in runs if "trace" in run.artifacts]
    explored = [run for run in recorded if (run.command, run.app_id) == ("explore", recorded[-1].app_id)]
    if not explored or explored[-1] is recorded[-1] or not (is_update or any("docs" in r.artifacts for r in explored)):
        return key, []
    chosen, newest = explored[-1].session_id, recorded[-1].session_id
    return chosen, [
        f"Took the latest exploration, {chosen}. The later run {newest} recorded one task; name it for that alone."
    ]


def _draft(workspace: Workspace, source: ManualSource, folder: ManualFolder) -> Draft:
    ledger = folder.ledger
    if ledger.generated and not ledger.subjects and folder.has_edits():
        with suppress(BrowUseError):  # Without its run, the sections are matched by their headings alone.
            is_same = ledger.session_id == source.app_map.session_id
            earlier = source if is_same else ManualSource.load(workspace, ledger.session_id)
            ledger.subjects = recover_subjects(ledger.generated, folder.pictures(), earlier)
    guides = guides_for(workspace, source, folder)
    ledger.how_tos = guides.known
    draft = draft_manual(source, ledger.choices, guides.joined)
    advice = Runs(workspace).hint_at_exploration(source.app_map.app.id)
    draft.review = [*review(source, draft.subjects, advice), *guides.left_out]
    return draft


def _choose(
    source: ManualSource, choices: list[ChosenFeature], choice: ChosenFeature, moved: list[str]
) -> list[ChosenFeature]:
    """Stores the feature with its screens, so that a later run does not regroup them under its prose."""
    held = [
        s.id for f in group_screens(Transitions(source.app_map), choices) if f.name == choice.name for s in f.screens
    ]
    choice.screens = list(dict.fromkeys([*held, *moved]))
    result = []
    for other in choices:
        left = [key for key in other.screens if key not in choice.screens]
        if other.name == choice.name:
            result.append(choice)
        elif left or not other.screens:
            result.append(other.model_copy(update={"screens": left}))
    return result if choice in result else [*result, choice]


def _carry_out(
    workspace: Workspace, source: ManualSource, folder: ManualFolder, draft: Draft, plan: ManualPlan, *, html: bool
) -> Manual:
    app_map = source.app_map
    pictures = {}
    for session_id in dict.fromkeys(picture.session_id for picture in draft.pictures.values()):
        trace = load_trace(workspace, session_id)
        wanted = {name: picture for name, picture in draft.pictures.items() if picture.session_id == session_id}
        try:
            for name, shot in zip(wanted, trace.pictures([p.entry for p in wanted.values()]), strict=True):
                pictures[name] = draw(shot, wanted[name].marks, is_cropped=wanted[name].is_cropped)
        except OSError:
            raise DamagedFileError(f"A screenshot in {trace.path} is damaged. Record the run again.") from None
    folder.ledger.session_id, folder.ledger.app_id = app_map.session_id, app_map.app.id
    folder.write(plan, pictures)
    artifacts = {"docs": workspace.relative(folder.path)}
    copy = folder.path / HTML_COPY
    if has_copy := html or copy.exists():
        text, losses = html_copy(folder.path)
        write_atomic(copy, text)
        plan.notes += losses
        artifacts["docsHtml"] = workspace.relative(copy)
    Runs(workspace).note_artifacts(app_map.session_id, **artifacts)
    app = next((app for app in Apps(workspace).read().apps if app.id == app_map.app.id), None)
    if late := [selector for selector in (app.blur if app else []) if selector not in app_map.app.blur]:
        plan.notes.append(f"This run was recorded before blur had {series(late)}, so that still shows. Explore again.")
    pages, edited = list(plan.pages), sorted(plan.edited)
    return Manual(
        app_map.session_id,
        folder.path,
        draft.features,
        pages,
        edited,
        plan.notes,
        copy if has_copy else None,
        draft.review,
    )
