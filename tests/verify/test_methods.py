"""`verify` clicks through methods, finds other records, and reports as CI needs it."""

import json
import signal
from xml.etree import ElementTree

import pytest

from tests.support.generated import edit, generate
from tests.support.site import Answer

pytestmark = pytest.mark.slow

MENU = "<nav><a href=/>Parts</a> <a href=/about>About</a></nav>"
ENTRIES = "<ul><li onclick=''>Pin</ul><table><tr><th onclick=''>Size<i aria-hidden=true>up</i><th>Mass</table>"


def serve(site, parts, help_leads_to="/help"):
    site.routes.clear()
    rows = "".join(f"<tr><td><a href=/parts/{number}>{name}</a><td>In stock" for number, name in parts.items())
    site["/"] = (
        f"{MENU}<main><h1>Parts</h1><table><tr><th>Part<th>State{rows}</table>"
        f"<button onclick=\"location='{help_leads_to}'\">Help</button></main>"
    )
    site["/help"] = f"{MENU}<main><h1>Help</h1><label>Question <input></label></main>"
    site["/about"] = f"{MENU}<main><h1>About</h1>{ENTRIES}</main>"
    for number, name in parts.items():
        site[f"/parts/{number}"] = f"{MENU}<main><h1>{name}</h1><label>Weight <input></label></main>"


@pytest.fixture
def generated(folder, site, cli):
    serve(site, {17: "Valve", 18: "Pump"})
    cli("explore", site.url)
    generate(folder)


def test_other_records_pass_and_a_method_that_leads_elsewhere_fails(generated, folder, site, cli):
    serve(site, {31: "Seal", 32: "Belt", 33: "Gear"})
    done = cli.json("verify", "latest", "--workers", 3)
    assert (done["failed"], done["unchecked"], done["methods"]["unchecked"]) == (0, 0, 0)
    assert done["methods"]["passed"] >= 4
    assert site.hits("/parts/31")

    serve(site, {31: "Seal", 32: "Belt"}, help_leads_to="/about")
    [page] = [path for path in (folder / "output/page").glob("*.ts") if "async openHelp(" in path.read_text("utf-8")]
    mine = "  async mine(): Promise<HelpPage> { return this.openHelp(); }\n\n"
    edit(page, "  async openHelp(", mine + "  async openHelp(")
    done = cli.json("verify", "latest", "--only", page.name, "--junit", "ci/verify.xml", status=1)
    [failure], [left] = done["methods"]["failures"], done["methods"]["notChecked"]
    assert (done["failed"], failure["reason"]) == (0, "returns HelpPage, but leads to About (/about)")
    assert left["reason"] == "it was written or edited by hand"
    report = ElementTree.parse(folder / "ci/verify.xml").getroot()
    [suite], [case] = report, report.findall(".//testcase[failure]")
    assert (suite.get("failures"), suite.get("skipped"), case.get("name")) == ("1", "1", "openHelp")
    assert int(report.get("tests")) == done["locators"] + done["methods"]["checked"] + 1
    assert "Did you mean HelpPage" in cli("verify", "latest", "--only", "HelpPag", status=2).stderr
    assert site.writes == []


def test_an_interrupted_verification_gives_what_it_has(generated, folder, site, cli):
    site["/help"] = Answer(delay=120)
    site.received.clear()
    with cli.start("verify", "latest", "--no-methods", "--json", "--junit", "verify.xml") as process:
        site.wait_for("/help", seconds=60)
        process.send_signal(signal.SIGINT)
        done = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, done["stopped"], done["failed"]) == (1, "It was interrupted.", 0)
    assert done["passed"] > 0
    assert {entry["reason"] for entry in done["notChecked"]} == {"verify stopped before it"}
    assert ElementTree.parse(folder / "verify.xml").getroot().get("errors") == "1"
