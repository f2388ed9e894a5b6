"""Maps that are put together from screens, with no browser and no trace."""

from itertools import count

from brow_use.extract.mapper import Mapper
from brow_use.locators.controls import controls_of
from brow_use.model.control import Facts
from brow_use.model.step import Action, AppInfo, Manifest, PageState, Request, Step
from brow_use.model.tree import Node
from tests.support.made_run import ORIGIN, heading, link

BARE = "Powered by us"


def field(name, value=None, **facts):
    return Node(role="textbox", name=name, value=value, facts=Facts(submits="post", field_name=name, **facts))


def button(name, **facts):
    return Node(role="button", name=name, facts=Facts(**facts))


def table(columns, *rows, states=()):
    head = Node(role="row", children=[Node(role="columnheader", children=[name]) for name in columns])
    lines = [Node(role="row", states=states, children=[Node(role="cell", children=[c]) for c in row]) for row in rows]
    return Node(role="table", children=[head, *lines])


def prose(topic):
    """The sections of an article."""
    text = Node(role="paragraph", children=[f"This says at some length what there is to know of {topic}. " * 4])
    titles = (
        Node(role="heading", level=2, name=f"{topic} {part}") for part in ("basics", "at home", "abroad", "costs")
    )
    return [node for title in titles for node in (title, text)]


def entry(name, path=None, *parents, **facts):
    facts = Facts(in_menu=True, among_places=True, menu="nav", menu_parents=parents, **facts)
    return Node(role="link" if path else "button", name=name, url=ORIGIN + path if path else "", facts=facts)


def dialog(*nodes, title=None):
    return Node(role="dialog", states=("modal",), painted=title, children=list(nodes))


def _kind_of(control):
    return "navigate" if control is None or control.url else "type" if control.role == "searchbox" else "click"


def mapped(menu, screens, lang="", requests=None, patterns=None):
    """Each screen is (id, path, title, nodes, the screen that it is reached from, the name or role of the control).

    In a path, `7` is a record's id. A screen whose first node is BARE lacks the menu.
    `requests` has the path that a screen fetches, and `patterns` its URL pattern.
    """
    mapper = Mapper(
        Manifest(session_id="made", command="explore", app=AppInfo(id="a", name="A", url=ORIGIN), started_at="")
    )
    steps, numbers = {}, count(1)
    for key, path, title, nodes, source, used in screens:
        around = [] if nodes[:1] == [BARE] else [Node(role="navigation", children=menu)]
        tree = Node(role="document", children=[*around, Node(role="main", children=nodes)])
        page = PageState(url=ORIGIN + path, title=title, tree=tree, controls=controls_of(tree), lang=lang)
        control = next(c for c in steps[source].page.controls if used in (c.name, c.role)) if source else None
        steps[key] = Step(
            step_id=next(numbers),
            action=Action(kind=_kind_of(control), control=control),
            from_step_id=steps[source].step_id if source else None,
            page=page,
            screen_id=key,
            requests=[Request(method="GET", url=ORIGIN + requests[key], resource_type="xhr")]
            if key in (requests or ())
            else [],
            url_pattern=(patterns or {}).get(key, path.replace("7", "{id}")),
        )
        mapper.read(steps[key], None)
    return mapper.finish()


def blog():
    """The menu and the screens of an app in /admin that manages a website."""
    menu = [entry(name, f"/admin/{name.lower()}") for name in ("Home", "Posts", "Tools", "Help")]
    rows = table(["Title", "Date"], *([link(f"Tea {n}", f"/admin/posts/{n}"), "May"] for n in (7, 8)))
    teasers = table(["Title", "Date"], *([link(f"Tea {n}", f"/posts/{n}"), "May"] for n in (7, 8)))
    form = [field("Title", "Tea 7"), link("Preview", "/posts/7"), button("Save", submits="post")]
    return menu, [
        ("start", "/admin/home", "Home", [heading("Home"), link("View site", "/")], None, None),
        ("posts", "/admin/posts", "Posts", [heading("Posts"), rows], "start", "Posts"),
        ("tools", "/admin/tools", "Tools", [heading("Tools")], "start", "Tools"),
        ("help", "/admin/help", "Help", [heading("Help")], "start", "Help"),
        ("edit", "/admin/posts/7", "Edit post", form, "posts", "Tea 7"),
        ("read", "/posts/7", "Tea 7", [BARE, heading("Tea 7")], "edit", "Preview"),
        ("site", "/", "Acme", [BARE, heading("Acme"), teasers], "start", "View site"),
    ]


def with_choosers():
    """A map of three forms with one kind of chooser, which the run opened on two of them."""
    rows = table(["Name", "Town"], *([Node(role="button", name=name), "Oslo"] for name in ("Ann", "Bo")))
    chooser = [dialog(heading("Choose a customer"), rows, button("Close"))]
    forms = {"order": "Choose a customer", "quote": "Choose a customer", "refund": "Choose another customer"}
    screens = [("start", "/", "Start", [heading("Start")], None, None)]
    for key, name in forms.items():
        nodes = [
            heading(key.title()),
            button(name, look="button.chooser"),
            button("Choose a day", look="button.chooser"),
        ]
        screens.append((key, f"/{key}", key.title(), nodes, "start", key.title()))
    screens += [(f"{key}-chooser", f"/{key}", "", chooser, key, forms[key]) for key in ("order", "quote")]
    return mapped([entry("Start", "/"), *(entry(key.title(), f"/{key}") for key in forms)], screens)
