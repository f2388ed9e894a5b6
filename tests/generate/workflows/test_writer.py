import re

import pytest

from brow_use.generate.workflows.request import Workflow, WorkflowStep
from brow_use.generate.workflows.writer import write_workflow
from brow_use.model.errors import BrowUseError
from brow_use.sample_app import PASSWORD, USERNAME
from brow_use.workspace.paths import Workspace
from tests.support.generated import compile_typescript, generate, live_environment, node_tool

SIGN_IN = [
    ("goto", "login"),
    ("fill", "Username", "{username}"),
    ("fill", "Password", "{password}"),
    ("click", "Sign in"),
]
SEARCH = [("click", 'link "Machines"'), ("fill", "Search machines", "{name}"), ("click", 'button "Search"')]
PARAMETERS = {"username": "string", "password": "string", "name": "string"}
SPEC = """import { expect, test } from '@playwright/test';
import { searchMachines } from '../output/workflow/search-machines-workflow';

test('the workflow finds a machine', async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL, storageState: { cookies: [], origins: [] } });
  await searchMachines(page, process.env.USER_NAME!, process.env.BROW_USE_SECRET_PASSWORD!, process.env.MACHINE!);
  await expect(page.getByRole('row')).toHaveCount(Number(process.env.FOUND) + 1);
});

test('a test of our own starts signed in', async ({ page }) => {
  await page.goto('/machines');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Machines');
});
"""


def write(
    run, steps, name="searchMachines", parameters=PARAMETERS, goal="Sign in, then search machines by name.", **how
):
    workflow = Workflow(name, goal, parameters, [WorkflowStep(*step) for step in steps])
    return write_workflow(Workspace(run.root), "latest", workflow, **how)


@pytest.mark.slow
def test_a_workflow_and_the_smoke_test_pass_in_a_new_project(sample_run, sample_app, cli):
    done = write(sample_run, [*SIGN_IN, *SEARCH, ("expect", "row", None, "{name}")])
    assert done.grounded.unverified == []
    assert done.code.count("import ") == done.code.count("export ") == 1
    assert "searchMachines(page: Page, username: string, password: string, name: string)" in done.code
    generate(sample_run.root)
    cli("setup-project")
    (sample_run.root / "tests/search.spec.ts").write_text(SPEC, "utf-8")
    node_tool(sample_run.root, "tsc")
    machine, before = sample_app.machines[-1].name, sample_app.digest()
    env = live_environment(sample_app.url, PASSWORD) | {"USER_NAME": USERNAME, "MACHINE": machine}
    # The app looks for each word by itself, in the serial number too.
    searched = [f"{other.tag} {other.name} {other.type} {other.serial}" for other in sample_app.machines]
    env["FOUND"] = str(sum(all(word in text for word in machine.split()) for text in searched))
    said = node_tool(sample_run.root, "playwright", "test", "--workers", "1", "--trace", "off", **env)
    assert f"{len(sample_run.map['screens']) + 3} passed" in said
    assert any(machine.replace(" ", "+") in target for _, target in sample_app.requests)
    assert sample_app.digest() == before


def test_any_captured_control_serves_and_an_unseen_outcome_is_marked(sample_run):
    steps = [
        ("goto", "machines"),
        ("click", "Edit", None, "{name}"),
        ("fill", "Notes", "`${x}` */ {name}\n"),
        ("fill", "Operating hours", "{hours}"),
        ("select", "Status", "{name}"),
        ("click", "Save"),
        ("click", "Report a fault", None, None, "machines-item"),
        ("click", "Cancel"),
        ("click", "Log out"),
    ]
    done = write(sample_run, steps, "edit machine", {"name": "string", "hours": "number", "x": "string"}, goal="*/ x")
    assert done.path.name == "edit-machine-workflow.ts"
    assert [remark.split(":")[0] for remark in done.grounded.unverified] == ["step 6", "step 7", "step 9"]
    assert '// Unverified: no run saw what button "Save" does.' in done.code
    assert done.code.index("Account menu") < done.code.index("name: 'Log out'")
    compile_typescript(sample_run.root)


def test_what_was_never_captured_or_holds_a_password_is_refused(sample_run):
    for steps, said in [
        ([("goto", "machines"), ("click", "New machines")], 'Step 2: .*never captured.*link "New machine" on machines'),
        ([("goto", "home"), ("fill", "Search machines", "x")], "not captured on home.* but on machines"),
        ([("goto", "login"), ("fill", "Password", "hunter2")], "must be a parameter"),
        ([("goto", "login"), ("fill", "Password", "{secret:PASSWORD}")], "Make it a parameter"),
        ([("goto", "login"), ("fill", "Username", "{user}")], "is not a parameter"),
        ([("goto", "machines"), ("click", "Edit")], "Say which with `row`"),
        ([("goto", "machines"), ("select", "Status", "Lost")], "had no option"),
        ([("goto", "machines-item")], "needs a `value`"),
    ]:
        with pytest.raises(BrowUseError, match=said):
            write(sample_run, steps)
    for name in ("../up", "class"):
        with pytest.raises(BrowUseError, match="cannot be a function's name"):
            write(sample_run, SIGN_IN, name)
    assert not (sample_run.root / "output/workflow").exists()


def test_an_edited_workflow_is_replaced_only_on_request(sample_run):
    path = write(sample_run, SIGN_IN).path
    path.write_text("// mine")
    with pytest.raises(BrowUseError, match="overwrite"):
        write(sample_run, SIGN_IN)
    assert path.read_text() == "// mine"
    assert write(sample_run, SIGN_IN, overwrite=True).code == path.read_text("utf-8")


def test_a_choice_lists_the_options_that_were_seen_and_a_message_can_be_expected(sample_run):
    steps = [
        ("goto", "machines"),
        ("select", "Status", "{status}"),
        ("click", 'button "Search"'),
        ("select", 'link "Machines"', "{part}"),
        ("expect", "message", "{status}"),
        ("expect", "error", "Failed"),
    ]
    done = write(sample_run, steps, parameters={"status": "choice", "part": "choice"})
    assert "status: 'All statuses' | 'In service' | 'Idle' | 'In repair' | 'Retired'," in done.code
    assert re.search(r"part: .*'Machines' \| .*'Operators'", done.code)
    assert "getByRole('link', { name: part, exact: true })" in done.code
    assert "page.locator(MESSAGE).filter({ hasText: status, visible: true })" in done.code
    assert [remark.split(":")[0] for remark in done.grounded.unverified] == ["step 4", "step 5", "step 6"]
    compile_typescript(sample_run.root)
    with pytest.raises(BrowUseError, match="No run saw the options of name"):
        write(sample_run, [("goto", "machines"), ("fill", "Search machines", "{name}")], parameters={"name": "choice"})
    with pytest.raises(BrowUseError, match="a part of the message's text"):
        write(sample_run, [("goto", "machines"), ("expect", "message")])


CHOOSING = """import { expect, test } from '@playwright/test';
import { order } from '../output/workflow/order-workflow';

test('the choice is made and confirmed', async ({ page }) => {
  await order(page, 'Large');
});

test('an error is no confirmation', async ({ page }) => {
  await expect(order(page, 'Small')).rejects.toThrow('toBeVisible');
});
"""


@pytest.mark.slow
def test_a_radio_button_is_chosen_by_a_parameter_and_only_a_confirmation_is_a_message(cli, site):
    sizes = "".join(f"<label><input type=radio name=size value={s}>{s}</label>" for s in ("Small", "Large"))
    form = (
        f"<h1>Order</h1><form method=post><fieldset><legend>Size</legend>{sizes}</fieldset><button>Save</button></form>"
    )
    answers = {
        b"size=Large": "<p class='alert success'>Large: done</p>",
        b"size=Small": "<p class='alert error'>Small: out</p>",
    }
    site["/"] = lambda request: answers.get(request.body, "") + form
    cli("explore", site.url)
    steps = [("select", "Size", "{size}"), ("click", "Save"), ("expect", "message", "{size}")]
    workflow = Workflow(
        "order", "", {"size": "choice"}, [WorkflowStep("goto", "home"), *(WorkflowStep(*s) for s in steps)]
    )
    assert "size: 'Small' | 'Large'" in write_workflow(Workspace(cli.cwd), "latest", workflow).code
    cli("setup-project")
    (cli.cwd / "tests").mkdir(exist_ok=True)
    (cli.cwd / "tests/order.spec.ts").write_text(CHOOSING, "utf-8")
    said = node_tool(cli.cwd, "playwright", "test", "order.spec", "--workers=1", **live_environment(site.url, ""))
    assert "2 passed" in said
