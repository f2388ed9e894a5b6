"""Runs the shell examples of the README and the docs, each page's in their order, against the sample app."""

import re
import shutil

import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.docs import CHECKOUT, PAGES, examples_in, tokens_of

RUN = {"map", "explore", "extract", "document", "page-objects", "setup-project", "verify", "diff", "apps", "login"}
RUN |= {"replay", "script", "tests", "baseline"}
"""The other commands need a person, the user's Chrome, an agent or a file that the page does not give."""


def runnable(page):
    return [
        example
        for example in examples_in(page)
        for program, *words in [example.words]
        if program == "cp" or (program == "brow-use" and words[0] in RUN and "--session" not in words)
        if words[0] != "login" or "--username" in words
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.stem)
def test_the_examples_run(page, cli, folder, sample_app):
    examples, secret = runnable(page), {"BROW_USE_SECRET_PASSWORD": PASSWORD}
    stand_ins = {"localhost:8000": sample_app.url, "anna": USERNAME}
    if playbooks := [block.content for block in tokens_of(page) if block.info == "yaml"]:
        text = playbooks[0].replace("http://localhost:8000", sample_app.url).replace("anna", USERNAME)
        (folder / examples[0].words[2]).write_text(text, "utf-8")
    elif not any("localhost:8000" in one.words for one in examples[:1] if one.words[1] != "login"):
        cli("apps", "create", sample_app.url, "--name", "My app")  # The page takes up where the README ends.
        cli("map", "--username", USERNAME, "--max-steps", "4", **secret)
    for example in examples:
        if "RUN" not in stand_ins and (runs := Runs(Workspace(folder)).all()):
            stand_ins["RUN"] = runs[0].session_id
        program, *words = (stand_ins.get(word, word) for word in example.words)
        words = [re.sub(r"explore-\d{8}-\d{6}-\w{3}", stand_ins.get("RUN", ""), word) for word in words]
        if program == "cp":
            shutil.copytree(folder / words[-2], folder / words[-1])
            continue
        budget = ["--max-steps", "4"] if words[0] in ("map", "explore") else []
        assert cli(*words, *budget, **example.variables | secret).stdout


def test_the_examples_of_the_shell_page_run(shell_browser, cli, sample_run, sample_app):
    cli("apps", "update", "sample-app", "--set", f"url={sample_app.url}")
    stand_ins = {"localhost:8000": sample_app.url, "anna": USERNAME}
    printed = [
        cli(*(stand_ins.get(word, word) for word in example.words[1:]), BROW_USE_SECRET_PASSWORD=PASSWORD).stdout
        for example in examples_in(CHECKOUT / "docs/shell.md")
    ]
    assert printed[1].startswith("Name,Site") and 'link "Machines"' in printed[-2]
