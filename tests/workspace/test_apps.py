import json

import pytest

from brow_use.model.errors import DamagedFileError, NotFoundError, UsageError
from brow_use.workspace.apps import Apps, listing
from brow_use.workspace.paths import Workspace

SHOP = {"id": "shop", "name": "Café", "url": "localhost:8000"}


@pytest.fixture
def apps(folder):
    return Apps(Workspace(folder))


def store(folder, data):
    (folder / ".brow-use").mkdir(exist_ok=True)
    (folder / ".brow-use/apps.json").write_bytes(data)


def test_a_new_app_takes_its_name_from_its_settings_too(apps):
    assert apps.create("localhost:8000", settings={"name": "My shop"}).id == "my-shop"


def test_create_use_and_delete(apps):
    apps.create("localhost:8000", "My shop")
    apps.create("localhost:9000", "My-shop")
    assert apps.current().id == "my-shop-2"
    apps.use("MY SHOP")
    assert apps.current().url == "http://localhost:8000/"
    apps.delete("my-shop")
    assert apps.current() is None
    with pytest.raises(NotFoundError, match="Known apps: my-shop-2"):
        apps.use("my-shop-3")


def test_an_update_keeps_the_other_settings(apps):
    apps.create("localhost:8000", "shop", {"browser": {"locale": "de"}, "username": "anna"})
    app = apps.update("shop", {"browser": {"viewport": {"width": 900}}, "username": None})
    assert (app.browser.locale, app.browser.viewport.width, app.username) == ("de", 900, None)


def test_an_address_finds_its_app_among_those_of_one_origin(apps):
    admin, wiki = apps.for_url("localhost:8000/admin/"), apps.for_url("localhost:8000/wiki/")
    assert admin.id != wiki.id
    assert apps.for_url("localhost:8000/admin/orders/7").id == admin.id == apps.current().id


@pytest.mark.parametrize(
    "arguments",
    [
        ("http://anna:hunter2@localhost/",),
        ("localhost", "a", {"browser": {"basicAuth": {"username": "a", "password": "hunter2"}}}),
    ],
)
def test_an_app_never_holds_a_password(apps, arguments):
    with pytest.raises(UsageError) as error:
        apps.create(*arguments)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it_is_read_and_its_own_fields_are_kept(apps, folder, encoding):
    text = json.dumps({"apps": [SHOP | {"exclude": "/admin", "owner": "QA"}]}, ensure_ascii=False, indent=2)
    store(folder, text.replace("\n", "\r\n").encode(encoding))
    app = apps.use("Café")
    assert (app.url, app.exclude) == ("http://localhost:8000/", ["/admin"])
    assert json.loads((folder / ".brow-use/apps.json").read_bytes())["apps"][0]["owner"] == "QA"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b'{"apps": [],}', "comma"),
        (b'{// mine\n"apps": []}', "JSON has no comments"),
        (b'{"apps": [], "apps": []}', "stands twice"),
        (b"```json\n{}\n```", "Markdown fence"),
        (json.dumps({"apps": [SHOP, SHOP]}).encode(), 'two apps have the id "shop"'),
        (b'{"version": 2}', "Upgrade brow-use"),
        (json.dumps({"apps": [SHOP]}, ensure_ascii=False).encode("cp1252"), "UTF-8"),
        (json.dumps({"apps": [SHOP | {"exlude": []}]}).encode(), 'did you mean "exclude"'),
        (json.dumps({"apps": [SHOP | {"id": "../x"}]}).encode(), r"apps\.0\.id"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(apps, folder, data, cause):
    store(folder, data)
    with pytest.raises(DamagedFileError, match=cause):
        apps.create("localhost:1")
    assert (folder / ".brow-use/apps.json").read_bytes() == data


@pytest.mark.parametrize("key", ["Shop", " shop ", "café"])
def test_the_current_app_may_be_named_loosely(apps, folder, key):
    store(folder, json.dumps({"currentAppId": key, "apps": [SHOP]}).encode())
    assert apps.current().id == "shop"


def test_a_current_app_that_is_none_of_the_apps_is_named(apps, folder):
    store(folder, json.dumps({"currentAppId": "shop.", "apps": [SHOP]}).encode())
    with pytest.raises(UsageError, match=r"currentAppId in apps\.json is 'shop\.'"):
        apps.require_current()
    with pytest.raises(UsageError, match="Choose one with `apps use`: shop"):
        apps.current()
    assert "no app's id" in listing(apps.read())[-1]
    assert apps.use("shop") == apps.current()


def test_an_entry_needs_no_name_and_may_say_null(apps, folder):
    entry = {"id": "shop", "url": "localhost:8000", "description": None, "browser": None}
    store(folder, json.dumps({"apps": [entry]}).encode())
    app = apps.get("shop")
    assert (app.name, app.description, app.browser.viewport.width) == ("shop", "", 1280)


def test_an_app_cannot_be_renamed_to_the_name_of_another(apps):
    apps.create("localhost:8000", "Shop")
    apps.create("localhost:9000", "Wiki")
    with pytest.raises(UsageError, match="already an app named 'SHOP'"):
        apps.update("wiki", {"name": "SHOP"})
    assert apps.update("wiki", {"name": "WIKI"}).name == "WIKI"


def test_apps_that_got_one_name_from_their_addresses_can_be_updated(apps):
    plain, secure = apps.for_url("http://shop.test"), apps.for_url("https://shop.test")
    assert plain.name == secure.name
    assert apps.update(secure.id, {"username": "anna"}).username == "anna"


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"id": "other"}, "id cannot be set"),
        ({"browser": {"viewport": {"widht": 900}}}, "'widht' is not a setting of browser.viewport.*width, height"),
    ],
)
def test_a_setting_that_would_have_no_effect_is_refused(apps, settings, problem):
    shop = apps.create("localhost:8000", "Shop")
    with pytest.raises(UsageError, match=problem):
        apps.update("shop", settings)
    with pytest.raises(UsageError, match=problem):
        apps.create("localhost:9000", "Wiki", settings)
    assert apps.read().apps == [shop]


def test_a_stored_viewport_with_other_keys_still_opens_and_an_app_may_be_given_its_own_id(apps, folder):
    entry = SHOP | {"browser": {"viewport": {"widht": 900, "height": 500}}}
    store(folder, json.dumps({"apps": [entry]}).encode())
    viewport = apps.update("shop", {"id": "shop", "browser": {"viewport": {"width": 700}}}).browser.viewport
    assert (viewport.width, viewport.height) == (700, 500)
