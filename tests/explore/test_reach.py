import pytest

from benchmarks.apps.known import KnownScreens
from brow_use.extract.queries import account
from brow_use.model.appmap import AppMap
from tests.explore import messy_app
from tests.support.expectations import assert_as_expected
from tests.support.site import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def messy():
    with Site() as site:
        messy_app.build(site)
        yield site


@pytest.fixture(scope="module")
def run(messy, explore_once):
    found = explore_once(messy.url)
    found.received = list(messy.received)
    return found


def patterns(run):
    return [screen["urlPattern"] for screen in run.map["screens"]]


@pytest.mark.parametrize(
    ("source", "target", "name", "via"),
    [
        ("Home", "Billing", "Billing", ["More"]),
        ("Home", "Guide", "Guide", ["Learn"]),
        ("Home", "Importer", "Importer", []),
        ("Home", "Audit", "Audit", ["Sidebar"]),
        ("Home", "Preview", "Preview", []),
        ("Home", "Results", "Find", []),
        ("Console", "Queues", "Queues", []),
        ("Queues", "Dead letters", "Failures", []),
        ("Console", "Jobs", "Jobs", []),
        ("Console", "Live view", "Live", []),
        ("Portal", "Inside the frame", "Onward", []),
    ],
)
def test_goes_beyond_links(run, source, target, name, via):
    [edge] = run.edges(source, target)
    assert (edge["name"], edge["via"]) == (name, via)
    assert edge["evidence"] != "seen"


def test_a_row_a_tab_and_a_dialog_in_the_tab_are_reached_and_the_way_is_kept(run):
    page, tab, dialog = (screen for screen in run.map["screens"] if screen["urlPattern"] == "/orders/{id}")
    assert [screen["kind"] for screen in (page, tab, dialog)] == ["page", "tab", "dialog"]
    assert [action["control"]["name"] for action in dialog["route"]] == ["History", "Add note"]
    assert dialog["entryUrl"].endswith("/orders/1")
    assert (tab["parentId"], dialog["parentId"]) == (page["id"], tab["id"])


def test_an_address_that_the_server_does_not_know_is_no_way_in(run):
    live = run.screen("Live view")
    assert live["entryUrl"].endswith("/console")
    assert [action["control"]["name"] for action in live["route"]] == ["Live"]


def test_the_search_takes_its_word_from_the_page(run):
    assert run.screen("Results")["url"].partition("?q=")[2] in ("Home", "Valves")


def test_names_and_file_paths_vary_within_a_screen_but_parts_of_the_settings_do_not(run):
    assert [p for p in patterns(run) if p.startswith("/people/")] == ["/people/{name}"]
    assert [p for p in patterns(run) if p.startswith("/code/")] == ["/code/main/{path*}"]
    assert {"/settings/keys", "/settings/tags"} <= set(patterns(run))


def test_clocks_counters_and_empty_lists_make_no_new_screens(run):
    for pattern in ("/", "/calendar", "/shop", "/feed", "/projects/{id}"):
        assert patterns(run).count(pattern) == 1
    assert "Task" in run.headings  # Only the second project has any.


def test_calendars_and_facets_are_no_traps(run):
    assert run.summary["terminationReason"] == "frontier-empty"
    assert sum(r.path == "/calendar" for r in run.received) <= 4
    assert sum(r.path == "/shop" for r in run.received) <= 7


def test_the_cookie_banner_is_refused_and_in_no_screen(run):
    assert {r.headers.get("cookie") for r in run.received if r.path == "/people"} == {"consent=none"}
    assert not any(c.get("name") == "Accept all" for screen in run.map["screens"] for c in screen["controls"])


def test_an_announcement_is_closed_and_is_no_screen(run):
    assert [screen["kind"] for screen in run.map["screens"] if screen["urlPattern"] == "/audit"] == ["page"]


def test_a_shared_link_gives_every_screen_its_edge_marked_as_seen(run):
    assert [edge["evidence"] for edge in run.edges("Home", "People")] == ["followed"]
    assert [edge["evidence"] for edge in run.edges("Keys", "People")] == ["seen"]
    shared = {control.get("name") for control in run.screen("Settings")["controls"] if control.get("shared")}
    assert {"People", "More", "Billing"} <= shared
    assert "Keys" not in shared


def test_screens_that_merely_follow_each_other_are_no_edge(run):
    assert run.headings.index("Tags") == run.headings.index("Keys") + 1
    assert run.edges("Keys", "Tags") == []


def test_findings(run):
    found = {
        (finding["kind"], finding["screenId"], finding["url"].rpartition("/")[2]) for finding in run.map["findings"]
    }
    assert found == {
        ("broken-link", "home", "gone"),
        ("server-error", "home", "broken"),
        ("console-error", "settings", "settings"),
        ("unnamed-control", "settings", "settings"),
    }
    told = "\n".join(account(AppMap.model_validate(run.map)))
    assert 'The link to "Gone" answers with HTTP 404 at /gone' in told
    assert [entry["name"] for entry in run.map["skipped"] if entry["kind"] == "file"] == ["Report"]


def test_several_tabs_find_the_same_screens_in_the_same_order(run, messy, explore_once):
    several = explore_once(messy.url, "--workers", "4")
    assert [s["id"] for s in several.map["screens"]] == [s["id"] for s in run.map["screens"]]
    assert several.map["edges"] == run.map["edges"]


def test_the_recording_meets_its_expectations(run):
    paths = "people settings orders calendar shop feed code console portal projects billing guide importer audit"
    assert_as_expected("messy", run.trace, KnownScreens({path: f"^/{path}$" for path in paths.split()}))


def test_a_view_that_two_hash_routes_share_is_drawn_anew_for_each(site, explore):
    """Its heading follows the route, but it fetches its fields only when it is first shown."""
    site["/"] = """<nav><a href=#/cats/add>New cat</a> <a href=#/dogs/add>New dog</a></nav><h1 id=top1></h1>
        <main id=view></main><script>(onhashchange = () => { const kind = location.hash.split('/')[1];
          top1.textContent = kind ? `Add ${kind}` : 'Home';
          view.innerHTML = kind ? view.innerHTML || `<label>Breed of ${kind} <input></label>` : '' })()</script>"""
    run = explore(site.url, "--workers", "1")
    for kind in ("cats", "dogs"):
        assert [c["name"] for c in run.screen(f"Add {kind}")["controls"] if c["role"] == "textbox"] == [
            f"Breed of {kind}"
        ]
