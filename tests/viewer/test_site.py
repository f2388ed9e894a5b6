import re

from brow_use.model.run import Run
from brow_use.viewer.site import write_viewer
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.made_run import heading, made_run

PAGES = {"/": ("Start", [heading("Start")])}


def test_a_damaged_or_empty_run_does_not_keep_the_others_from_showing(folder, cli):
    for name in ("explore-good", "explore-bad"):
        made_run(folder, PAGES, session_id=name)
    (folder / "output/trace/explore-bad.zip").write_bytes(b"cut")
    Runs(Workspace(folder)).save(Run(session_id="refused", command="run-instruction", status="refused"))
    done = cli.json("view", "explore-good", "--no-open")
    assert done["url"] == (folder / "output/viewer/index.html").as_uri() + "#/explore-good"
    assert (done["runs"], list(done["problems"])) == (3, ["explore-bad"])
    assert "cut short" in done["problems"]["explore-bad"]
    assert "Known runs: refused" in cli("view", "nope", "--no-open", status=1).stderr


def test_a_run_is_written_again_only_when_it_has_changed(folder):
    workspace = Workspace(folder)
    made_run(folder, PAGES)
    story = folder / "output/viewer/runs/explore-made/story.js"
    write_viewer(workspace)
    story.write_text("untouched")
    write_viewer(workspace)
    assert story.read_text() == "untouched"
    Runs(workspace).log_reasoning("explore-made", "observation", "One more thing.")
    write_viewer(workspace)
    assert "One more thing." in story.read_text()
    assert Runs(workspace).get("latest").artifacts["viewer"] == "output/viewer/index.html"


def test_earlier_results_and_a_replays_outputs_are_shown(folder):
    made_run(folder, PAGES)
    names = ["result.csv", "result-1.md", "result-1.csv", "result-2.csv", "result-10.csv", "outputs.json", "how.md"]
    results = folder / "output/results/explore-made"
    results.mkdir(parents=True)
    for name in (*names, "result-1.png", "notes.txt"):
        (results / name).write_text("[earlier](result-1.csv)" if name == "how.md" else "1")
    write_viewer(Workspace(folder))
    written = (folder / "output/viewer/runs/explore-made/documents.js").read_text().replace("\\", "")
    assert re.findall(r'"name": ?"([^"]+)"', written) == names
    assert "#/explore-made/results/result-1.csv" in written
