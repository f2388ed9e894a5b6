"""One server and browser for many tests of a folder, with an empty workspace for each."""

import json
import re
import shutil

import pytest

from brow_use.sample_app import PASSWORD
from tests.support.tools import serving


@pytest.fixture(scope="package")
async def shared_server(tmp_path_factory):
    base = tmp_path_factory.mktemp("shared").resolve()
    (base / "project").mkdir()
    async with serving(base / "project", base / "home", BROW_USE_SECRET_PASSWORD=PASSWORD) as started:
        yield started


@pytest.fixture
async def tools(shared_server):
    yield shared_server
    await shared_server.client.call_tool("record_run", {})
    await shared_server.navigate(url="about:blank")
    await shared_server.logs(kind="actions", clear=True, limit=1)
    for entry in shared_server.cwd.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def saved(tools, reply):
    """The file that a reply names."""
    return tools.cwd / re.search(r"output/results/\S+/result\.\w+", reply)[0]


@pytest.fixture
def extract(tools, site):
    """`await extract(body)` serves a page, and gives the records and the reply of one call of extract_data."""

    async def extracted(body=None, path="/", **arguments):
        await tools.navigate(url=site.url + path if body is None else site.page(body, path))
        reply = await tools.extract_data(format="json", **arguments)
        assert len(reply) < 2000
        return json.loads(saved(tools, reply).read_text("utf-8")), reply

    return extracted
