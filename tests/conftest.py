import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from brow_use.sample_app import DESCRIPTION, PASSWORD, USERNAME, SampleApp
from tests.endurance.remains import processes_in
from tests.support.shell import Shell
from tests.support.site import Site
from tests.support.tools import serving

# Every property test is seeded, and none is timed.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the developer's own profiles."""
    monkeypatch.setenv("BROW_USE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("BROW_USE_WORKSPACE", raising=False)
    return tmp_path / "home"


@pytest.fixture
def folder(tmp_path):
    """The workspace of `cli`, `bu` and `sample_run`."""
    (tmp_path / "project").mkdir()
    return (tmp_path / "project").resolve()


@pytest.fixture
def cli(folder, home):
    return Shell(folder, home)


@pytest.fixture
def shell_browser(cli, folder):
    """Runs `brow-use browser`. Afterwards it ends the background processes that the test started and left."""
    yield lambda *words, **options: cli("browser", *words, **options)
    for process in processes_in(folder):
        with suppress(psutil.Error):
            if "brow_use.daemon.service" in process.cmdline():
                process.terminate()
                process.wait(60)


@pytest.fixture
async def bu(folder, home):
    """A server of the test's own, which knows the sample app's password."""
    async with serving(folder, home, BROW_USE_SECRET_PASSWORD=PASSWORD) as tools:
        yield tools


@pytest.fixture
def site():
    with Site() as started:
        yield started


@pytest.fixture
def sample_app():
    with SampleApp() as started:
        yield started


@dataclass
class SampleRun:
    root: Path
    session_id: str
    url: str
    """Where the app ran. It is gone by now."""
    summary: dict
    progress: str
    requests: list
    unchanged: bool

    @property
    def map(self):
        return json.loads((self.root / "output/exploration" / self.session_id / "map.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def explored_sample(tmp_path_factory, worker_id):
    """One exploration of the sample app for all tests and workers. Do not change it: `sample_run` is a copy."""
    base = tmp_path_factory.getbasetemp()
    shared = (base if worker_id == "master" else base.parent) / "explored-sample"
    root, facts = shared / "project", shared / "facts.json"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(shared / "lock"):
        if not facts.exists():
            with SampleApp() as app:
                before, cli = app.digest(), Shell(root, shared / "home")
                cli("apps", "create", app.url, "--name", "Sample app", "--description", DESCRIPTION)
                done = cli("explore", "--username", USERNAME, "--json", BROW_USE_SECRET_PASSWORD=PASSWORD)
                summary = json.loads(done.stdout)
                run = SampleRun(
                    root,
                    summary["sessionId"],
                    app.url,
                    summary,
                    done.stderr,
                    list(app.requests),
                    app.digest() == before,
                )
            facts.write_text(json.dumps(asdict(run), default=str))
    return SampleRun(**json.loads(facts.read_text()) | {"root": root})


@pytest.fixture
def sample_run(explored_sample, folder):
    """`folder`, with one finished exploration of the sample app."""
    shutil.copytree(explored_sample.root, folder, dirs_exist_ok=True)
    return SampleRun(**asdict(explored_sample) | {"root": folder})
