"""Resources, navigation and names of small apps of several kinds."""

from brow_use.extract import queries
from brow_use.extract.extraction import load_map
from brow_use.extract.visible import visible_label
from brow_use.model.control import Control, Facts
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_map import button, dialog, entry, field, mapped, table
from tests.support.made_run import heading, link


def roles(app_map):
    return {screen.id: (screen.name, screen.resource_id, screen.role) for screen in app_map.screens}


def tree_of(entries):
    return [(entry.name, tree_of(entry.children)) if entry.children else entry.name for entry in entries]


def test_a_german_app_is_named_in_its_own_words():
    menu = [
        entry("Start", "/"),
        entry("Aufträge", "/auftraege", "Verkauf"),
        entry("Benutzer", "/benutzer", "Verwaltung"),
    ]
    orders = table(
        ["Nummer", "Kunde", "Betrag"],
        [link("A-7", "/auftraege/7"), "Meier", "5"],
        [link("A-8", "/auftraege/8"), "Kurz", "9"],
    )
    users = table(["Name", "Rolle"], [link("Anna", "/benutzer/7"), "Leitung"], [link("Ben", "/benutzer/8"), "Lager"])
    filters = [link("Offen", "/auftraege?stand=offen"), link("Erledigt", "/auftraege?stand=fertig")]
    search = Node(role="searchbox", name="Suchen")
    app_map = mapped(
        menu,
        [
            ("start", "/", "Start | Kontor", [heading("Willkommen")], None, None),
            (
                "orders",
                "/auftraege",
                "Aufträge | Kontor",
                [heading("Aufträge"), link("Neuer Auftrag", "/auftraege/neu"), search, *filters, orders],
                "start",
                "Aufträge",
            ),
            (
                "users",
                "/benutzer",
                "Benutzer | Kontor",
                [heading("Benutzer"), link("Benutzer hinzufügen", "/benutzer/neu"), users],
                "start",
                "Benutzer",
            ),
            (
                "new",
                "/auftraege/neu",
                "Kontor",
                [field("Kunde *", help="Wie auf der Rechnung."), field("Betrag")],
                "orders",
                "Neuer Auftrag",
            ),
            (
                "order",
                "/auftraege/7",
                "Auftrag A-7 | Kontor",
                [heading("Auftrag A-7"), link("Ändern", "/auftraege/7/aendern")],
                "orders",
                "A-7",
            ),
            (
                "edit",
                "/auftraege/7/aendern",
                "A-7 | Kontor",
                [heading("A-7"), field("Kunde *", "Meier"), field("Betrag", "5")],
                "order",
                "Ändern",
            ),
            ("add", "/benutzer/neu", "Kontor", [field("Name"), field("Rolle")], "users", "Benutzer hinzufügen"),
            (
                "user",
                "/benutzer/7",
                "Kontor",
                [heading("Benutzer Anna bearbeiten"), field("Name", "Anna"), field("Rolle")],
                "users",
                "Anna",
            ),
        ],
        lang="en",
    )
    assert app_map.lang == "und"
    assert tree_of(app_map.navigation) == ["Start", ("Verkauf", ["Aufträge"]), ("Verwaltung", ["Benutzer"])]
    assert roles(app_map) == {
        "start": ("Start", None, None),
        "orders": ("Aufträge", "aufträge", "list"),
        "users": ("Benutzer", "benutzer", "list"),
        "new": ("Neuer Auftrag", "aufträge", "create"),
        "order": ("Auftrag", "aufträge", "details"),
        "edit": ("Auftrag: Ändern", "aufträge", "edit"),
        "add": ("Benutzer hinzufügen", "benutzer", "create"),
        "user": ("Benutzer bearbeiten", "benutzer", "edit"),
    }
    found = app_map.resources[0]
    assert (found.name, found.columns, found.key_column) == ("Auftrag", ["Nummer", "Kunde", "Betrag"], "Nummer")
    assert found.search == "main/searchbox/Suchen"
    assert [(one.name, one.values) for one in found.filters] == [("Stand", ["Offen", "Erledigt"])]
    assert [(one.name, one.required, one.help, list(one.control_ids)) for one in found.fields] == [
        ("Kunde", True, "Wie auf der Rechnung.", ["new", "edit"]),
        ("Betrag", False, "", ["new", "edit"]),
    ]


def test_an_app_with_one_url_has_its_forms_in_dialogs():
    menu = [entry("Overview"), entry("Tickets 12 unread", painted="Tickets"), entry("Sales")]
    tickets = [
        heading("Tickets"),
        button("add", painted=""),
        button("Import"),
        table(
            ["Subject", "Owner", "State"], ["No ink", "Ann", "open"], ["No paper", "Bo", "open"], states=("clickable",)
        ),
    ]
    report = [heading("Sales"), table(["Month", "Orders", "Total"], ["May", "12", "€ 300"], ["June", "9", "€ 210"])]
    app_map = mapped(
        menu,
        [
            ("start", "/", "Desk", [heading("Overview")], None, None),
            ("tickets", "/", "Desk", tickets, "start", "Tickets 12 unread"),
            ("sales", "/", "Desk", report, "start", "Sales"),
            (
                "import",
                "/",
                "Desk",
                [*tickets, dialog("Import tickets", field("Address"), title="Import tickets")],
                "tickets",
                "Import",
            ),
            ("new", "/", "Desk", [*tickets, dialog(field("Subject"), field("Owner"))], "tickets", "add"),
            (
                "edit",
                "/",
                "Desk",
                [*tickets, dialog(heading("No ink"), field("Subject", "No ink"), field("Owner", "Ann"))],
                "tickets",
                "row",
            ),
        ],
    )
    assert roles(app_map) == {
        "start": ("Overview", None, None),
        "tickets": ("Tickets", "tickets", "list"),
        "sales": ("Sales", None, None),
        "import": ("Import tickets", "tickets", "other"),
        "new": ("Add ticket", "tickets", "create"),
        "edit": ("Edit ticket", "tickets", "edit"),
    }


def test_routes_in_a_query_and_saved_filters_give_one_resource_for_each_kind():
    home, every, late, clients = (
        "/app?page=home",
        "/app?page=invoices",
        "/app?page=invoices&due=past",
        "/app?page=clients",
    )
    bill, client = "/app?page=invoice&invoice_id=7", "/app?page=client&client_id=7"
    menu = [
        entry("Home", home),
        entry("All", every, "Invoices"),
        entry("Overdue", late, "Invoices"),
        entry("Clients", clients),
    ]
    bills = table(
        ["No.", "Client", "Due"],
        [link("R-7", bill), link("Acme", client), "May"],
        [link("R-8", bill + "8"), link("Zeta", client + "8"), "May"],
    )
    firms = table(["Name", "City"], [link("Acme", client), "Oslo"], [link("Zeta", client + "8"), "Rome"])
    app_map = mapped(
        menu,
        [
            ("home", home, "Home - Books", [heading("Home"), bills], None, None),
            ("all", every, "List of invoices - Books", [bills], "home", "All"),
            ("late", late, "Overdue - Books", [bills], "home", "Overdue"),
            ("clients", clients, "Clients - Books", [firms], "home", "Clients"),
            ("client", client, "Acme - Books", [heading("Acme")], "all", "Acme"),
            ("bill", bill, "Invoice R-7 - Books", [heading("Invoice R-7")], "home", "R-7"),
        ],
    )
    assert [(one.plural, one.screens.list, one.screens.details, one.screens.others) for one in app_map.resources] == [
        ("Invoices", "all", "bill", ["late"]),
        ("Clients", "clients", "client", []),
    ]
    assert [screen.name for screen in app_map.screens] == [
        "Home",
        "Invoices",
        "Overdue",
        "Clients",
        "Client details",
        "Invoice details",
    ]


def test_a_visible_label_has_no_count_glyph_or_screen_reader_text():
    def said(name, **fields):
        return visible_label(Control(id="", role="link", name=name, **fields))

    assert said("Comments 10 Comments in moderation", painted="Comments", in_menu=True) == "Comments"
    assert said("Comments 10 Comments in moderation", in_menu=True) == "Comments"
    assert said("inbox Kunden", painted="Kunden\nAlle Standorte") == "Kunden"
    assert said("\uf32c Next page", painted="›") == "Next page"
    assert said("Address line 2 (optional)") == "Address line 2 (optional)"
    assert said("Search… ", painted="") == "Search"


def test_the_sample_app_s_resources_are_told_with_its_map(sample_run):
    app_map = load_map(Workspace(sample_run.root), sample_run.session_id)
    menu, machines, *_ = queries.overview(app_map)
    assert "Machines, Work orders, Sites, Operators, Reports, Settings [General, Notifications, Team]" in menu
    assert (
        machines
        == "Resource machines: list machines, details machines-item, create machines-new, edit machines-item-edit"
    )
    assert (
        'key column "Name"; filters "Type", "Status"'
        in queries.screen_details(app_map, queries.find_screen(app_map, "machines"))[3]
    )


def test_a_language_without_spaces_or_plurals_is_named_by_its_own_phrases():
    rows = table(["氏名", "住所"], [link("山田", "/c/7"), "東京"], [link("佐藤", "/c/8"), "大阪"])
    app_map = mapped(
        [entry("ホーム", "/"), entry("顧客", "/c"), entry("注文", "/o")],
        [
            ("home", "/", "ホーム | 商店", [heading("ホーム")], None, None),
            (
                "list",
                "/c",
                "顧客 | 商店",
                [heading("顧客一覧"), button("絞り込み"), link("顧客を追加", "/c/tsuika"), rows],
                "home",
                "顧客",
            ),
            ("empty", "/o", "注文 | 商店", [heading("注文"), button("絞り込み"), "注文はありません"], "home", "注文"),
            ("add", "/c/tsuika", "商店", [field("氏名"), field("住所")], "list", "顧客を追加"),
            ("one", "/c/7", "山田 | 商店", [heading("顧客詳細")], "list", "山田"),
        ],
        lang="ja-JP",
    )
    assert app_map.lang == "ja"
    assert list(roles(app_map).values())[1:] == [
        ("顧客", "顧客", "list"),
        ("注文", "注文", "list"),
        ("顧客を追加", "顧客", "create"),
        ("顧客詳細", "顧客", "details"),
    ]


def test_the_site_s_heading_on_every_page_of_one_url_names_none_of_them():
    def page(*nodes):
        return [heading("Acme Desk"), *nodes]

    app_map = mapped(
        [entry("Overview"), entry("Tools"), entry("Help")],
        [
            ("start", "/", "Acme Desk", page(), None, None),
            ("tools", "/", "Acme Desk", page(button("Backup")), "start", "Tools"),
            ("help", "/", "Acme Desk", page("Call us"), "start", "Help"),
            ("backup", "/", "Acme Desk", page(field("Folder")), "tools", "Backup"),
        ],
    )
    assert [screen.name for screen in app_map.screens] == ["Home", "Tools", "Help", "Backup"]


def test_english_urls_lend_no_word_to_a_german_app():
    rows = table(
        ["Titel", "Art", "Nutzung"],
        [link("Start", "/pages/7/edit"), "Home page", link("0 mal benutzt", "/pages/7/usage")],
        [link("Neues", "/pages/8/edit"), "Home page", link("2 mal benutzt", "/pages/8/usage")],
    )
    app_map = mapped(
        [entry("Übersicht", "/"), entry("Seiten", "/pages/index")],
        [
            ("home", "/", "Übersicht", [heading("Übersicht")], None, None),
            ("list", "/pages/index", "Seiten", [rows], "home", "Seiten"),
            ("edit", "/pages/7/edit", "Ändern: Start", ["Home page", field("Titel", "Start")], "list", "Start"),
            ("usage", "/pages/7/usage", "Verwendung: Start", ["Nirgends"], "list", "0 mal benutzt"),
        ],
        lang="de",
    )
    assert [screen.name for screen in app_map.screens][1:] == ["Seiten", "Seiten: Ändern", "Seiten: Verwendung"]


def test_a_list_with_a_clock_a_page_size_and_a_form_of_its_own():
    def page(title, second, *nodes):
        clock = f"Refreshed 2026-01-02 10:00:{second}"
        refresh = Node(role="combobox", name=clock, options=("Often", "Never"), facts=Facts(in_menu=True))
        return [refresh, heading(title), *nodes]

    size = Node(role="textbox", name="2 items, up to", facts=Facts(label="2 items, up to", shapes_view=True))
    rows = table(["Name", "Tags"], *([link(name, f"/users/{n}"), "staff"] for n, name in ((7, "ann"), (8, "bo"))))
    form = [field("Login", form="new"), field("Tags", form="new"), button("Add user", form="new", submits="put")]
    app_map = mapped(
        [entry("Start", "/"), entry("Users", "/users")],
        [
            ("start", "/", "Start", page("Start", 10), None, None),
            (
                "users",
                "/users",
                "Users",
                page("Users", 11, Node(role="textbox", name="Filter"), size, rows, *form),
                "start",
                "Users",
            ),
            ("user", "/users/7", "ann", page("ann", 12), "users", "ann"),
        ],
    )
    [users] = app_map.resources
    assert (users.filters, users.search.rpartition("/")[2]) == ([], "Filter")
    assert [found.name for found in users.fields] == ["Login", "Tags"]


def test_a_table_of_counts_that_link_to_what_they_count_is_no_resource():
    def row(n):
        return [link(f"Tracker {n}", f"/issues?tracker={n}"), *(link(str(n), f"/issues?tracker={n}&{s}") for s in "oc")]

    report = [heading("Details"), table(["Tracker", "Open", "Closed"], row(7), row(8))]
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("report", "/report", "Details", report, "start", "Report"),
        ("issues", "/issues?tracker=7", "Issues", [heading("Issues")], "report", "Tracker 7"),
    ]
    assert mapped([entry("Start", "/"), entry("Report", "/report")], screens).resources == []


def test_a_word_that_all_urls_have_is_no_kind_of_record():
    def noun(names):
        lists = [(name, f"/model/{name}", name, [link("Ann", "/model/7")], None, None) for name in names]
        app_map = mapped([], [*lists, ("form", "/model/7", "Ann", [], names[0], "Ann")])
        return app_map.screens[-1].record_noun

    assert (noun("ab"), noun("abcdefghij")) == ("model", "")


def test_a_list_with_a_name_of_another_kind_holds_what_its_first_column_says():
    rows = table(["Ticket", "Summary"], *([link(f"#{n}", f"/ticket/{n}"), "Toner"] for n in (7, 8)))
    app_map = mapped(
        [entry("Start", "/")],
        [
            ("start", "/", "Start", [heading("Start"), link("Custom query", "/query")], None, None),
            ("query", "/query", "Custom query", [heading("Custom query"), rows], "start", "Custom query"),
            ("ticket", "/ticket/7", "#7", [heading("Toner")], "query", "#7"),
        ],
    )
    assert [(r.name, r.plural, r.screens.list, r.screens.details) for r in app_map.resources] == [
        ("Ticket", "Tickets", "query", "ticket")
    ]


def test_a_create_form_that_only_the_menu_leads_to_belongs_to_its_list():
    rows = table(["Ticket", "Owner"], *([link(f"#{n}", f"/tickets/{n}"), "Ann"] for n in (7, 8)))
    form = [heading("Submit a ticket"), field("Summary"), field("Your address", "ann@example.com")]
    app_map = mapped(
        [entry("Tickets", "/tickets"), entry("New ticket", "/submit")],
        [
            ("tickets", "/tickets", "Tickets", [heading("Tickets"), rows], None, None),
            ("form", "/submit", "Submit a ticket", form, "tickets", "New ticket"),
            ("ticket", "/tickets/7", "#7", [heading("Toner")], "tickets", "#7"),
        ],
    )
    assert [resource.screens.create for resource in app_map.resources] == ["form"]
