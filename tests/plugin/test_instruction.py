"""The real Claude Code CLI against a scripted model: this proves the wiring, not what a model would decide."""

import csv
import re
from pathlib import Path

import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from tests.support.claude import bu, run_claude
from tests.support.leaks import find_secret

pytestmark = pytest.mark.slow

SECRET = {"BROW_USE_SECRET_PASSWORD": PASSWORD}
LOGIN = [{"target": "[name=username]", "value": USERNAME}, {"target": "[type=password]", "value": "{secret:PASSWORD}"}]


def test_run_instruction(sample_app, sample_run, folder, cli):
    cli("apps", "update", "sample-app", "--set", f"url={sample_app.url}")
    intent = "Export every Excavating Machine as CSV"
    script = [
        bu("start_run", command="run-instruction", intent=intent),
        bu("read_app_map", search="machines"),
        bu("navigate", url="/machines"),
        bu("fill_form", fields=LOGIN, submit="role=button[name='Sign in']"),
        bu("select", target="[name=type]", value="Excavating Machine"),
        bu("click", target="role=button[name='Search']"),
        bu("extract_data", format="csv"),
        bu("record_run"),
        "Done.",
    ]
    run = run_claude(f"/bu:run-instruction {intent}", script, folder, SECRET)
    assert run.denials == []
    assert not [result.text for result in run.tool_results if result.is_error]
    assert f"Explore run {sample_run.session_id}" in run.tool_results[0].text
    assert "total agrees" in run.tool_results[-2].text
    assert "Playbook: output/playbook/export-every-excavating-machine-as-csv.yaml" in run.tool_results[-1].text
    [result] = folder.glob("output/results/*/result.csv")
    names = [row["Name"] for row in csv.DictReader(result.read_text("utf-8-sig").splitlines())]
    machines = sample_app.machines
    assert sorted(names) == sorted(machine.name for machine in machines if machine.type == "Excavating Machine")
    assert find_secret(folder, PASSWORD) == []


def test_write_playbook_with_the_commands_own_example(sample_app, folder, cli):
    cli("apps", "create", sample_app.url)
    brief = (Path(__file__).parents[2] / "plugin/commands/write-playbook.md").read_text("utf-8")
    example = re.sub(r"(?m)^   ", "", re.search(r"```yaml\n(.*?)   ```", brief, re.DOTALL)[1])
    content = example.replace("http://localhost:8000", sample_app.url).replace("anna", USERNAME)
    script = [
        bu("navigate", url="/sites"),
        bu("fill_form", fields=LOGIN, submit="role=button[name='Sign in']"),
        bu("logs", kind="network", search="/api/", bodies=True),
        bu("fetch", url="/api/sites", noCookies=True),
        bu("fetch", url="/api/sites"),
        bu("write_playbook", name="sites", content=content, script=True),
        bu("replay", playbook="sites"),
        "Done.",
    ]
    run = run_claude("/bu:write-playbook each site's machines, as a script", script, folder, SECRET)
    *_, network, without, with_cookies, written, replayed = (result.text for result in run.tool_results)
    assert run.denials == []
    assert "/api/sites → 200" in network
    assert (without[:8], with_cookies[:8]) == ("HTTP 401", "HTTP 200")
    assert "Wrote output/playbook/sites.yaml and output/playbook/sites.py" in written
    assert re.match(r"output/playbook/sites.yaml: \d+ steps done", replayed)
