"""Waiting for a busy server."""

import time

import pytest

from brow_use.browser.retry_after import seconds_to_wait
from tests.support.site import Answer

NOON = "Tue, 01 Sep 2026 12:00:00 GMT"


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ("20", 20),
        ("1.5", 1.5),
        ("Tue, 01 Sep 2026 12:01:30 GMT", 90),
        ("Mon, 31 Aug 2026 12:00:00 GMT", 0),
        ("soon", None),
    ],
)
def test_retry_after_is_seconds_or_a_date_on_the_servers_clock(asked, seconds):
    assert seconds_to_wait({"retry-after": asked, "date": NOON}) == seconds


def showing(path):
    return f"fetch('{path}').then(r => r.text()).then(t => document.querySelector('main').innerHTML = t)"


@pytest.mark.slow
def test_a_click_whose_request_is_put_off_is_made_again_from_the_start(site, explore):
    asked = []

    def busy_at_first(_):
        asked.append(time.monotonic())
        return "<h1>People</h1>" if asked[1:] else Answer("<h1>Oops</h1>", 503, headers={"Retry-After": "2"})

    site["/"] = f'<main><h1>Home</h1><button onclick="{showing("/api/team")}">Team</button></main>'
    site["/api/team"] = (
        f'<h1>Team</h1><input aria-label=Unit><button onclick="{showing("/api/people")}">People</button>'
    )
    site["/api/people"] = busy_at_first
    assert explore(site.url).headings == ["Home", "Team", "People"]
    assert asked[1] - asked[0] >= 2


@pytest.mark.slow
def test_a_screen_whose_data_stays_refused_is_skipped_but_not_one_whose_image_is(site, explore):
    site["/"] = "<h1>Home</h1><img src=/limited/logo.png alt=Logo><a href=/people>People</a>"
    site["/people"] = f"<main></main><script>{showing('/limited/people')}</script>"
    site.fallback = lambda _: Answer("<h1>Oops</h1>", 429, headers={"Retry-After": "3600"})
    run = explore(site.url)
    assert (run.headings, len(site.hits("/limited/people"))) == (["Home"], 1)
    assert "stays busy" in run.map["skipped"][0]["reason"]
