from brow_use.model.tree import Node
from tests.support.made_map import mapped, table
from tests.support.made_run import heading, link, made_run


def test_the_menu_of_a_large_section_is_not_shared(folder):
    def page(name, *nodes):
        return name, [heading(name), *nodes]

    parts = [link(name, f"/setup/{name}") for name in ("mail", "keys", "quota")]
    menu = [(name, f"/{name}") for name in ("news", "staff", "stock")]
    pages = {"/": page("Start", *parts), **{path: page(name) for name, path in menu}}
    pages |= {f"/setup/{part.name}": page(part.name, Node(role="navigation", children=parts)) for part in parts}
    screen = next(screen for screen in made_run(folder, pages, menu).screens if screen.id == "/setup/mail")
    assert [control.name for control in screen.controls if control.shared] == ["news", "staff", "stock"]


def test_a_menu_of_records_does_not_keep_the_other_links_from_being_modules(folder):
    records = [(f"Trial {number}", f"/trials/{number}") for number in (1, 2)]
    pages = {"/": ("Start", [link("Models", "/models"), link("Prompts", "/prompts")])}
    pages |= {path: (path, [heading(path)]) for path in ("/models", "/prompts", "/trials/1", "/trials/2")}
    screens = made_run(folder, pages, records).screens
    assert [screen.id for screen in screens if screen.is_module] == ["/models", "/prompts"]


def test_a_list_that_mixes_two_kinds_of_record_leads_to_both():
    rows = table(["Title", "Date"], [link("Leak", "/issues/7"), "May"], [link("Seal it", "/pulls/7"), "June"])
    screens = [
        ("inbox", "/inbox", "Inbox", [heading("Inbox"), link("Latest", "/pulls/7"), rows], None, None),
        ("issue", "/issues/7", "Issue", [heading("Leak")], "inbox", "Leak"),
        ("pull", "/pulls/7", "Pull", [heading("Seal it")], "inbox", "Latest"),
    ]
    assert [edge.target for edge in mapped([], screens).edges if edge.in_row] == ["issue", "pull"]
