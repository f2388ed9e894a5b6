"""Which links are commands, whether or not a list knows their verb."""

import pytest

from brow_use.model.control import Control, Row
from brow_use.policy.meaning import judge_control
from brow_use.policy.new_records import KnownRecords, twins_pattern
from brow_use.policy.patterns import matches
from brow_use.policy.requests import judge_request
from brow_use.policy.verdict import Effect
from tests.policy.request_table import PRESS, sent

READ, WRITE, DESTROY = Effect
PLACES = {
    "alone": {},
    "tab": {"among_places": True},
    "menu": {"among_actions": True},
    "asks": {"commands": True},
    "action": {"row": Row(group="g", index=0, key="Order 7", is_action=True)},
    "named action": {"row": Row(group="g", index=0, key="Order 7", varies=True, is_action=True)},
    "title": {"row": Row(group="g", index=0, key="Printer jams", column="Name", varies=True)},
    "director": {"row": Row(group="g", index=0, key="k", column="Director", varies=True)},
    "data": {"row": Row(group="g", index=0, key="k", column="Name", varies=True)},
}
LINKS = {
    WRITE: """
        alone | Escalate | /go/a1
        alone | Reindex | /admin/tools?x=1
        alone | Unflag | /t.php?n=7
        alone | Snooze | /tickets/7/snooze
        alone | Snooze | /snooze.php?id=7
        alone | Bump | /tickets?bump=7
        alone | Ship order | /orders/ship/7
        alone | Flag this post | /x/7
        alone | Move up | /x?n=7
        alone | Follow | /x/7
        alone | Reset password | /x/7
        alone | Reset password | /users/7/reset-password
        alone | Reset password | /users/7/password?do=reset
        alone | Expire password | /users/7/password
        alone | Clear cache | /admin/clear-cache
        alone | Warm cache | /cache/warm
        alone | Eskalieren | /vorgaenge/7/eskalieren
        alone | Weiterleiten | /tickets/7/reassign
        alone | Relancer | /factures/7/r
        alone | Weiterleiten | /vorgang.php?aktion=x&do=weiterleiten&id=7
        alone | Make default | /addresses/3/default
        alone | Empty cache | /tools/cache
        alone | Clock in | /time/in
        alone | Log in as Anna | /users?as=anna
        alone | ▲ | /vote?id=7&how=up
        alone | Active | /user.php?id=7&set_status=0
        alone | Done | /todo/7/done
        alone | Mine | /tickets/7/?take
        alone | Mine | /tickets/7/?take=1
        alone | For me | /tickets/7?next=%2F&take=true
        alone | Nur lesen | /topic.php?id=7&lock=yes
        alone | Mine | /tickets/7?take=1&page=2
        alone | Meins | /vorgang/7?uebernehmen=1
        alone | Meins | /vorgang.php?id=7&abholen
        action | Moje | /zgloszenia/7?przejmij=true
        action | View | /tickets/7?take=true
        data | Nobody | /tickets/7?assign=1
        data | Nobody | /tickets/7?claim=yes
        alone | Next | /tickets/7?take=true
        alone | Again | /products/7?order=1
        tab | Urgent | /tickets/7?flag=1
        alone | Not spam | /mail/7/ham
        action | Won | /lead/1/won
        asks | Details | /x/7
        action | Snooze | /x/7
        action | Return | /loans/7/return
        action | Hide image | /x/7
        action | Add to board | /x/7
        menu | Snooze | /x/7
        action | Erstatten | /erstatten/7
        action | Повторить | /x.php?id=7
        action |  | /o.php?n=7
        named action | Duplicate Order 7 | /x?n=7
        data | Snooze | /tickets/7/snooze
        tab | Escalate | /tickets/7/e
    """,
    DESTROY: """
        asks | Refund | /refund.php?id=7
        asks | Empty trash | /bin.php?x=1
        alone | Empty trash | /bin.php?empty=1
        action | Trash | /x.php?id=7
    """,
    READ: """
        alone | Reset password | /users/7/password/
        alone | Items | /orders/7/items
        alone | Plain | /orders/7?print
        alone | Plain | /orders/7?print=1
        alone | 1 | /orders/7?page=1
        alone | Next | /projects/7?state=1&page=2
        alone | Mine | /orders?customer_id=3&state=1
        data | Printer jams | /tickets/7?project=1
        action | View | /tickets/7?project=1
        data | Drucker | /vorgang/7?projekt=1
        action | View | /tickets/7?expand=true&tab=notes
        title | Printer jams | /tickets/7?focus=true
        alone | Mine | /projects/7?tag=&owner=anna
        tab | Forum | /forum.php?id=7&catid=1
        tab | Kunde | /kunden/7?mandant=1
        title | Printer jams | /ticket.php?id=7&ref=
        director | Peter Jackson | /directors/7
        alone | Starred | /orders?star=1
        alone | Fix this crash when saving a large file | /issues/7
        alone | Asset store | /assets/1/asset-store
        alone | Deploy keys | /settings/deploy-keys
        alone | Commit 4f2a9c1 | /commit/4f2a9c1
        alone | Log in | /login
        tab | Closed | /projects/7/closed
        alone | History | /orders/7/history
        tab | Invoice | /orders/7/invoice
        alone | Return to the list | /orders
        menu | Order details | /x/7
        menu | Archive | /archive
        alone | Order 7 | /order.php?id=7
        alone | Order 7 | /order/7
        alone | Order history | /order-history
        alone | Audit log | /audit
        alone | Manage users | /users
        alone | Configure | /plugins/7/configure
        alone | Cancel | /orders/7
        alone | Complete | /tasks?status=complete
        alone | Trash (3) | /edit.php?post_status=trash
        alone | Müller GmbH | /kunde.php?id=3
        alone | Acme Ltd | /customer.php?id=3
        alone | Submit a ticket | /tickets/new
        tab | Archive | /archive
        tab | Build | /projects/7/build
        tab | Positionen | /auftrag/7/positionen
        tab | Deploy | /deploy
        action | View | /x/7
        action | Version 2 | /models/churn/versions/2
        action | 20 posts by this author | /edit.php?author=3
        alone | Please log in again | /door
        action | Edit | /post.php?post=7&action=edit
        action | Quick edit | /x/7
        action | Bearbeiten | /x/7
        action | Logs | /jobs/7/logs
        action | Einzelheiten | /orders/7
        action |  | /orders/7/edit
        named action | Edit Order 7 | /x/7
        data | Escalate the outage | /tickets/7
        data | Project Alpha | /project/7
        alone | Project Alpha | /project/7
    """,
}


def link(line):
    place, name, url = (part.strip() for part in line.split("|"))
    return Control(id="c", role="link", name=name, url=f"http://app.test{url}", **PLACES[place])


@pytest.mark.parametrize("effect", LINKS)
def test_a_link_is_judged_by_its_markup_its_place_its_url_and_its_name(effect):
    lines = LINKS[effect].strip().splitlines()
    assert [line.strip() for line in lines if judge_control(link(line)).effect is not effect] == []


@pytest.mark.parametrize(("kind", "effect"), [("document", WRITE), ("fetch", READ)])
def test_a_button_may_open_a_url_that_switches_a_verb_on_but_an_apis_options_pass(kind, effect):
    assert judge_request(sent(PRESS, "GET /tickets/7?take=1", kind=kind)).effect is effect


@pytest.mark.parametrize(
    ("name", "asked", "landed", "is_new"),
    [
        ("Dashboard", "/dashboard/new", "/superset/dashboard/12/?edit=true", True),
        ("Neue Notiz", "/n", "/notes/3f2b8c1e-9a4d-4e6b-b1c7-5d8e2f7a9c03", True),
        ("+", "/b", "/boards/9", True),
        ("Clone", "/boards/2/clone", "/boards/9/edit", True),
        ("New", "/index.php?action=new", "/index.php?action=edit&doc=31", True),
        ("New meeting", "/meet/new", "/meet/calm-fox", True),
        ("New meeting", "/meet/new", "/meet/choose-room", False),
        ("New meeting", "/new", "/login", False),
        ("Latest", "/boards/latest", "/boards/8", False),
        ("Profile", "/me", "/users/41", False),
        ("Feed", "/login?next=%2Fboards%2F90%3Fformat%3Drss", "/boards/90?format=rss", False),
        ("New", "/boards/new", "/boards/new/step?page=1", False),
        ("New", "/boards/2/cards/new", "/boards/2", False),
    ],
)
def test_a_record_is_new_if_no_page_has_shown_it(name, asked, landed, is_new):
    known = KnownRecords()
    known.note(["/boards/2", "/boards/8"])
    assert known.is_new(name, asked, landed) is is_new


@pytest.mark.parametrize(
    ("url", "twin", "other"),
    [
        ("/dashboard/new/", "/team/a/dashboard/new?folder=2", "/chart/new"),
        ("/boards/2/clone", "/boards/5/clone/", "/boards/5"),
        ("/new", "/new?kind=a", "/news"),
        ("/index.php?action=new&in=2", "/index.php?in=3&action=new", "/index.php?action=list"),
        ("/#/notes/new", "/#/notes/new?in=2", "/#/notes"),
    ],
)
def test_the_twins_of_a_link_differ_in_their_folder_their_record_or_their_parameters(url, twin, other):
    pattern = twins_pattern(f"http://app.test{url}")
    assert [matches(pattern, f"http://app.test{path}") for path in (url, twin, other)] == [True, True, False]


@pytest.mark.parametrize(
    ("icon", "url", "effect"),
    [
        ("pencil", "/pets/edit/?id=7", READ),
        ("eye", "/pets/details/?id=7", READ),
        ("eye-slash", "/pets/7/toggle_show", WRITE),
        ("eye", "/pets/7/change_status", WRITE),
        ("add", "/cart/add/7", WRITE),
    ],
)
def test_a_rows_icon_leads_to_a_view_if_its_url_agrees(icon, url, effect):
    control = link(f"action | \uf040 | {url}").model_copy(update={"hint": icon})
    assert judge_control(control).effect is effect


@pytest.mark.parametrize(("url", "effect"), [("/t/7/q", WRITE), ("/tickets/7/owner/edit", READ)])
def test_an_icons_tooltip_may_be_a_command_however_long(url, effect):
    control = link(f"alone | Assign this ticket to the person who is on duty | {url}")
    assert judge_control(control.model_copy(update={"painted": ""})).effect is effect
