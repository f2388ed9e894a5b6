import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from tests.support.generated import compile_typescript, live_environment, node_tool, run_python

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


async def test_a_guided_run_becomes_a_test_of_its_outcomes(sample_run, sample_app, bu, cli):
    cli("apps", "update", "Sample app", "--set", f"url={sample_app.url}")
    await bu.start_run(command="explore-guided", intent="Report a fault")
    await bu.navigate(url=sample_app.url + "machines")
    await bu.type(target="input[name=username]", text=USERNAME)
    await bu.type(target="input[name=password]", text="{secret:PASSWORD}", submit=True)
    await bu.type(target="#q", text="M-1001", submit=True)
    await bu.click(target="tbody a >> nth=0")
    await bu.click(target='role=button[name="Report a fault"]')
    await bu.type(target="#summary", text="Hydraulic leak")
    await bu.select(target="#priority", value="Urgent")
    await bu.click(target='role=button[name="Create work order"]')
    await bu.record_run()

    assert "recorded-tasks.spec.ts" in await bu.generate_tests()
    await bu.generate_tests(lang="python")

    root, env = sample_run.root, live_environment(sample_app.url, PASSWORD)
    text = (root / "output/tests/recorded-tasks.spec.ts").read_text("utf-8")
    assert "'Hydraulic leak', priority: 'Urgent' });" in text
    assert "toContainText('Hydraulic leak')" in text
    assert "does not clean up" in text
    assert "mayWrite" in text
    compile_typescript(root)
    assert "1 passed" in node_tool(root, "playwright", "test", "recorded-tasks", **env)
    assert "1 passed" in run_python(root, "-m", "pytest", "output/tests_py/test_recorded_tasks.py", **env)
    assert sample_app.requests.count(("POST", "/machines/1/faults")) == 3
