import json

from brow_use.extract.extraction import load_map
from brow_use.workspace.paths import Workspace
from tests.support.made_run import heading, link, made_run

ADDED = ("shortName", "qualifier", "tabName", "detailsOf", "showsRecord", "recordNoun", "resourceId", "role")


def as_of_release_0_1(folder, session_id):
    workspace = Workspace(folder)
    stored = json.loads(workspace.app_map(session_id).read_bytes())
    for screen in stored["screens"]:
        for field in ADDED:
            del screen[field]
    for field in ("lang", "navigation", "resources"):
        del stored[field]
    workspace.app_map(session_id).write_text(json.dumps(stored), "utf-8")
    workspace.trace(session_id).unlink()
    return load_map(workspace, session_id)


def test_the_parts_of_names_are_stored_and_an_old_map_gets_the_same(folder):
    pages = {
        "/": ("Start", ("Sizes (MB)", "/sizes"), ("Account details", "/profile")),
        "/movies": ("Movies", ("Alien", "/movies/7"), ("Issues", "/movies/issues")),
        "/issues": ("Issues",),
        "/models": ("Models", ("churn", "/models/churn")),
        "/sizes": ("Sizes (MB)",),
        "/profile": ("Account details",),
        "/movies/7": ("Alien",),
        "/movies/issues": ("Issues",),
        "/models/churn": ("churn",),
    }
    built = {path: (name, [heading(name), *(link(*to) for to in links)]) for path, (name, *links) in pages.items()}
    run = made_run(folder, built, [("Movies", "/movies"), ("Issues", "/issues"), ("Models", "/models")])
    assert [(s.short_name, s.qualifier, s.details_of, s.shows_record, s.record_noun) for s in run.screens[4:]] == [
        ("Sizes (MB)", "", "", False, ""),
        ("Account details", "", "", False, ""),
        ("Movie details", "", "Movie", True, "movie"),
        ("Issues", "Movies", "", False, ""),
        ("Model details", "", "Model", False, ""),
    ]
    assert as_of_release_0_1(folder, run.session_id).model_dump() == run.model_dump()


def test_the_tabs_and_dialogs_of_an_old_map_get_the_same_fields(sample_run):
    run = load_map(Workspace(sample_run.root), sample_run.session_id)
    notes = next(screen for screen in run.screens if screen.tab_name == "Notes")
    assert (notes.name, notes.details_of) == ("Machine details: Notes", "Machine")
    assert [resource.id for resource in run.resources[:4]] == ["machines", "work-orders", "sites", "operators"]
    assert as_of_release_0_1(sample_run.root, run.session_id).model_dump() == run.model_dump()
