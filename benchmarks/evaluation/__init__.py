"""Feeds recordings through the rules as they are today, with no browser: `make eval`.

It prints scores, and the lines that differ from expected/NAME.txt; `--full` shows them all, and `--accept` takes them.
A recording holds only the steps that were taken, so a change to the explorer's order, or to the scripts that read a
page, needs the scoreboard. Accept once after recording, and then change the rule. Requests are judged with their
secrets masked, and without the app's `allowRequests`.

The tests judge our own sites in the same way. To accept their changes:

    ACCEPT_EXPECTATIONS=1 .venv/bin/pytest tests/scoreboard tests/explore -k meets_its_expectations
"""
