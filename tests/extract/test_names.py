from tests.support.made_run import heading, link, made_run


def names(folder, pages, menu):
    built = {
        path: (f"{title} - Shop", [heading(head), *(link(*entry) for entry in links)])
        for path, (title, head, *links) in pages.items()
    }
    return {screen.id: screen.name for screen in made_run(folder, built, menu).screens}


def test_a_name_is_what_heading_title_links_and_address_agree_on(folder):
    pages = {
        "/": ("Start", "Start"),
        "/order": ("Select order to change", "Select order to change", ("A-7", "/order/7")),
        "/account": ("Account", "Password"),
        "/reports": ("Sales report", "Sales report"),
        "/notices": ("Notices", "Notices (Total: 0)"),
        "/order/7": ("Order A-7", "Order A-7"),
    }
    menu = [("Orders", "/order"), ("Account", "/account"), ("Reports", "/reports"), ("Notices 3", "/notices")]
    found = names(folder, pages, menu)
    assert list(found.values()) == ["Start", "Orders", "Account", "Sales report", "Notices", "Order details"]


def test_namesakes_say_what_they_belong_to(folder):
    pages = {
        "/": ("Start", "Start"),
        "/team": ("Team", "Team", ("Issues", "/team/issues")),
        "/issues": ("Issues", "Issues"),
        "/team/issues": ("Issues", "Issues"),
    }
    found = names(folder, pages, [("Team", "/team"), ("Issues", "/issues")])
    assert (found["/issues"], found["/team/issues"]) == ("Issues", "Issues (Team)")
