import psutil
import pytest


@pytest.fixture
def browser(cli):
    """Runs `brow-use browser`, and afterwards closes each browser that the test left."""
    yield lambda *words, **options: cli("browser", *words, **options)
    for left in cli.json("browser", "list")["browsers"]:
        process = psutil.Process(left["pid"])
        cli("browser", "close", "-s", left["name"])
        process.wait(60)
