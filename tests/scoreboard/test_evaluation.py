import shutil

import pytest

from benchmarks.apps.known import KnownScreens
from benchmarks.evaluation import report
from benchmarks.evaluation.analysis import analyse
from benchmarks.evaluation.conclusions import steady
from brow_use.extract.trace import Trace
from brow_use.identity.comparison import ShapeMatch
from brow_use.locators.stored import recomputed_controls
from brow_use.model.appmap import AppMap
from tests.support.expectations import assert_as_expected, unexpected
from tests.support.sample_screens import SCREENS

KNOWN = KnownScreens(SCREENS)


@pytest.fixture
def trace(explored_sample):
    return explored_sample.root / explored_sample.summary["artifacts"]["trace"]


def test_the_sample_app_meets_its_expectations(trace):
    assert_as_expected("sample", trace, KNOWN)


def test_a_recording_gives_the_controls_and_the_map_that_the_live_run_had(trace, explored_sample):
    pages = [step.page for step in Trace(trace).steps() if step.page]
    assert all(page.has_facts for page in pages)
    assert [recomputed_controls(page) for page in pages] == [page.controls for page in pages]
    live, again = AppMap.model_validate(explored_sample.map), analyse(trace).app_map
    for screen in (*live.screens, *again.screens):
        screen.screenshot = None
    assert again.model_dump() == live.model_dump()


@pytest.mark.parametrize(
    ("rule", "broken", "section"),
    [
        ("brow_use.identity.screen_index.compare_shapes", lambda *_: ShapeMatch.SAME, "page"),
        ("brow_use.drive.read_only.Exemptions.cover", lambda *_: False, "request"),
        ("brow_use.extract.names.Namer.name_screens", lambda *_: None, "screen"),
        ("brow_use.extract.lists.ListFinder.listings", lambda _: [], "resource"),
        ("brow_use.generate.manual.features._Outline._is_loose_link", lambda *_: True, "chapter"),
        ("brow_use.aria.rows._table", lambda _: None, "rows"),
        ("brow_use.locators.candidates.RoleIndex._by_role", lambda *_, **__: [], "locator"),
        (
            "brow_use.generate.inventory.choice._COSTS",
            {"role": 4, "label": 0, "testid": 1, "placeholder": 2, "text": 3},
            "locator",
        ),
    ],
)
def test_a_changed_rule_shows_in_the_diff(trace, monkeypatch, rule, broken, section):
    monkeypatch.setattr(rule, broken)
    assert section in {line.split()[0] for line in (change[1:] for change in unexpected("sample", trace, KNOWN))}


def test_the_command_compares_accepts_and_names_what_is_missing(trace, tmp_path, capsys):
    def run(*arguments):
        status = report.main(["django", "gitea", "--recordings", str(tmp_path), *arguments], expected=tmp_path)
        return status, capsys.readouterr().out

    shutil.copy(trace, tmp_path / "django.zip")
    (tmp_path / "django.txt").write_text("screen gone: page at /gone\n")
    status, output = run()
    assert status == 1
    assert "-screen gone: page at /gone\n" in output
    assert run("--accept")[0] == 0
    status, output = run()
    verdicts = [line.split("|")[-2].strip() for line in output.splitlines() if line.startswith(("| django", "| gitea"))]
    assert (status, verdicts) == (0, ["met", "no recording"])
    (tmp_path / "django.zip").write_text("cut short")
    status, output = run("--accept")
    assert (status, "DAMAGED" in output) == (1, True)


def test_a_line_has_no_port_time_or_random_id():
    one = "a[href='http://127.0.0.1:8203/c/3fa9c21e'] 2024-01-05 09:00 'Address line 2' decade"
    other = "a[href='http://127.0.0.1:41999/c/77b0d1aa'] 2026-11-30 17:45 'Address line 2' decade"
    assert steady(one) == steady(other) == "a[href='http://127.0.0.1/c/<id>'] <time> 'Address line 2' decade"
