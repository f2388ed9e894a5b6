import pytest

from brow_use.extract.navigation import is_shared, mark_shared
from brow_use.model.appmap import Screen
from brow_use.model.control import Control


def screen(number, *controls):
    texts = dict.fromkeys(("id", "name", "url", "url_pattern", "entry_url", "title", "summary"), str(number))
    return Screen(**texts, step_id=number, controls=list(controls))


@pytest.mark.parametrize(
    ("place", "total", "fewest"),
    [
        ({"region": "banner"}, 10, 6),
        ({"region": "banner"}, 4, 3),
        ({"region": "banner"}, 2, 2),
        ({"region": "banner"}, 1, None),
        ({"region": "main", "in_menu": True}, 10, 6),
        ({"region": "navigation", "region_name": "Breadcrumbs"}, 10, 7),
        ({"region": ""}, 10, 7),
        ({"region": "main"}, 10, None),
    ],
)
def test_how_many_screens_make_a_control_shared(place, total, fewest):
    control = Control(id="help", role="link", **place)
    assert next((count for count in range(1, total + 1) if is_shared(control, count, total)), None) == fewest


def test_a_breadcrumb_that_repeats_the_menu_is_shared_and_a_link_in_the_content_is_not():
    def orders(key, **place):
        return Control(id=key, role="link", name="Orders", url="/orders", **place)

    screens = [screen(number, orders("menu", region="navigation")) for number in range(3)]
    screens[0].controls += [orders("trail", region="navigation", region_name="Breadcrumb"), orders("text")]
    mark_shared(screens)
    assert [control.id for control in screens[0].controls if control.shared] == ["menu", "trail"]


def test_a_menu_that_was_opened_once_has_its_entries_on_every_screen():
    screens = [screen(number, Control(id="me", role="button", name="Me", region="banner")) for number in range(3)]
    screens[0].controls.append(Control(id="profile", role="menuitem", name="Profile", via=["me"]))
    mark_shared(screens)
    assert [[c.id for c in each.controls if c.shared] for each in screens] == [["me", "profile"]] * 3


def test_a_button_that_every_list_has_keeps_the_entries_of_each_list_apart():
    screens = [screen(number, Control(id="filter", role="button", name="Filter")) for number in range(3)]
    for each, name in zip(screens, ("State", "Owner"), strict=False):
        each.controls.append(Control(id=name, role="menuitem", name=name, via=["filter"]))
    mark_shared(screens)
    assert [[c.id for c in each.controls] for each in screens] == [["filter", "State"], ["filter", "Owner"], ["filter"]]
    assert not any(control.shared for each in screens for control in each.controls)
