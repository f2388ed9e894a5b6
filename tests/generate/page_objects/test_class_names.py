from brow_use.generate.code.words import pascal
from brow_use.generate.page_objects.class_names import class_words
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.resource import Resource, ResourceScreens
from brow_use.model.step import AppInfo


def named(pages, **more):
    """`pages` maps an address's pattern to the screen's name in the map, with any qualifier in brackets."""
    screens = []
    for at, name in pages.items():
        short, _, qualifier = name.removesuffix(")").partition(" (")
        names = {"name": name, "short_name": short, "qualifier": qualifier, "title": "", "summary": ""}
        screens.append(Screen(id=at, url=at, entry_url=at, url_pattern=at, step_id=1, **names))
    app = AppInfo(id="app", name="App", url="/", username="anna")
    words = class_words(AppMap(session_id="run", command="explore", app=app, started_at="", screens=screens, **more))
    return [pascal(words[at]) for at in pages]


def test_a_class_is_called_as_its_screen_with_no_word_twice():
    pages = {"/users": "Users", "/users/new": "Add a new user: User", "/users/{id}": "Edit user", "/edit": "Edit page"}
    assert named(pages) == ["UsersPage", "AddUserPage", "EditUserPage", "EditPageFormPage"]
    assert named({"/filme": "Filme", "/filme/neu": "Film hinzufügen"}) == ["FilmePage", "FilmHinzufugenPage"]


def test_no_name_holds_a_count_or_the_user():
    assert named({"/inbox": "Inbox 12", "/anna": "Anna", "/status": "404"}) == ["InboxPage", "UserPage", "StatusPage"]


def test_namesakes_say_what_they_belong_to_and_not_which_record():
    pages = {"/acme/labels": "Labels (Client)", "/user/all/labels": "Labels", "/acme/roof/labels": "Labels (Project)"}
    assert named(pages) == ["ClientLabelsPage", "LabelsPage", "ProjectLabelsPage"]
    assert named({"/labels": "Labels", "/acme/settings/labels": "Labels (Acme)"})[1] == "SettingsLabelsPage"


def test_a_resource_s_forms_are_called_alike_in_english_and_as_the_app_calls_them_otherwise():
    screens = ResourceScreens(create="/new", edit="/{id}")
    orders = [Resource(id="orders", name="Order", plural="Orders", screens=screens)]
    assert named({"/new": "Add New", "/{id}": "Change order"}, resources=orders) == ["AddOrderPage", "EditOrderPage"]
    assert named({"/new": "Neuer Auftrag"}, resources=orders, lang="de") == ["NeuerAuftragPage"]
