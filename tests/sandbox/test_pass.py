import json
import re
from dataclasses import dataclass

import pytest

from tests.sandbox.club import Club
from tests.support.generated import compile_typescript, live_environment, node_tool, run_python
from tests.support.shell import Shell
from tests.support.site import Site


@dataclass
class Tried:
    site: Site
    club: Club
    cli: Shell
    summary: dict
    writes: list
    left: dict
    """The club's data just after the pass."""

    @property
    def map(self):
        return json.loads((self.cli.cwd / self.summary["artifacts"]["map"]).read_text("utf-8"))

    def trial(self, list_id):
        return next(trial for trial in self.map["trials"] if trial["listId"] == list_id)


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    cli = Shell(tmp_path_factory.mktemp("club"), tmp_path_factory.mktemp("home"))
    with Site() as site:
        club = Club(site)
        summary = cli.json("explore", site.url, "--sandbox")
        yield Tried(site, club, cli, summary, site.writes, {kind: dict(rows) for kind, rows in club.data.items()})


def test_the_records_that_were_there_are_unchanged_and_get_no_write(tried):
    for kind, records in tried.club.at_first.items():
        assert {key: tried.left[kind][key] for key in records} == records
    assert [target for _, target in tried.writes if re.search(r"/[12](/|$)", target)] == []


def test_a_dialog_is_filled_by_its_errors_and_its_record_is_edited_and_deleted_by_the_id_in_a_response(tried):
    assert {("PUT", "/api/mitglieder/41"), ("DELETE", "/api/mitglieder/41")} <= set(tried.writes)
    trial = tried.trial("mitglieder")
    assert [value["value"] for value in trial["pages"][0]["values"]] == [trial["name"], "2031-03-14"]
    assert [field["name"] for field in trial["required"]] == ["Name", "Beitritt"]
    assert tried.left["mitglieder"] == tried.club.at_first["mitglieder"]


def test_a_wizard_is_gone_through_and_its_last_page_joins_the_map(tried):
    first, last = tried.trial("kurse")["pages"]
    assert (first["button"]["name"], last["values"][0]["value"]) == ("Weiter", "20")
    assert {"from": last["screenId"], "to": "kurse", "name": "Speichern"} in [
        {key: edge[key] for key in ("from", "to", "name")} for edge in tried.map["edges"]
    ]
    assert tried.left["kurse"] == tried.club.at_first["kurse"]


def test_a_form_that_can_only_be_sent_is_left_alone(tried):
    assert [target for _, target in tried.writes if "briefe" in target] == []
    assert "no button that only saves" in tried.trial("briefe")["problems"]["create"]


def test_a_delete_that_would_hit_another_record_is_blocked_and_the_leftover_is_named(tried):
    trial = tried.trial("raeume")
    assert "/raeume/1/weg was blocked" in trial["problems"]["delete"]
    assert tried.summary["leftovers"] == [{"resource": "Raum", "name": trial["name"]}]
    assert [room["titel"] for room in tried.left["raeume"].values()] == ["Halle", "Keller", trial["name"]]


def test_the_option_is_not_remembered_but_what_was_left_is(tried):
    before = tried.site.writes
    resumed = tried.cli.json("explore", "--resume", "latest", "--max-actions", 1)
    assert tried.site.writes == before
    assert resumed["leftovers"] == tried.summary["leftovers"]


def test_a_test_that_could_not_clean_up_is_skipped_with_the_reason(tried):
    report = tried.cli.json("tests", "latest")
    [skipped] = report["skipped"]
    assert skipped.startswith("räume.spec.ts: adds a record. It would leave its record behind: POST")
    assert "Briefe, create: its form has no button that only saves" in report["notWritten"]


@pytest.mark.slow
def test_the_tests_of_a_dialog_and_a_wizard_pass_in_both_languages_and_leave_nothing(tried):
    root, env = tried.cli.cwd, live_environment(tried.site.url, "")
    tried.cli("tests", "latest")
    tried.cli("tests", "latest", "--lang", "python")
    compile_typescript(root)
    chosen = ["--workers=1", "--grep=edits|deletes|refuses"]
    assert "6 passed" in node_tool(root, "playwright", "test", "output/tests/", *chosen, **env)
    assert "3 passed" in run_python(root, "-m", "pytest", "output/tests_py", "-k", "edits or deletes", **env)
    assert tried.club.data == tried.left
