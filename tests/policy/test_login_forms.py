import pytest

from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.policy.login_forms import code_step, login_form, offers_sign_in


def controls(*entries):
    """Each entry is `name`, `*name` for a password or `[name]` for a button."""
    kinds = {"*": {"role": "textbox", "states": ("password",)}, "[": {"role": "button", "submits": "post"}}
    text = {"role": "textbox", "input_type": "text"}
    return [Control(id=entry, name=entry.strip("*[]"), **kinds.get(entry[0], text)) for entry in entries]


@pytest.mark.parametrize(
    ("title", "entries", "expected"),
    [
        ("Shop", ["Search", "Company", "Email", "*Password", "[Sign in]"], ["Email", "Password", "Sign in"]),
        ("Anmelden", ["Kennung", "*Kennwort", "[Los]"], ["Kennung", "Kennwort", "Los"]),
        ("Sign in", ["Email", "[Next]"], ["Email", None, "Next"]),
        ("Sign in", ["*Password", "[Continue]"], [None, "Password", "Continue"]),
        ("Newsletter", ["Email", "[Next]"], None),
        ("Sign in", ["Email", "[Subscribe]"], None),
        ("Sign in", ["Email", "*Password", "*Again", "[Sign in]"], None),
        ("Mail server", ["Host", "*Password", "[Save]"], None),
        ("Add user", ["Name", "Email", "Town", "*Password", "[Sign in]"], None),
    ],
)
def test_a_login_form_is_told_from_other_forms_with_a_name_or_a_password(title, entries, expected):
    page = PageState(url="http://app.test/", title=title, tree=Node(role="document"), controls=controls(*entries))
    form = login_form(page)
    assert (form and [part and part.name for part in (form.username, form.password, form.submit)]) == expected


def test_controls_alone_need_one_password_and_a_button_that_signs_in():
    assert offers_sign_in(controls("*Password", "[Log in]"))
    assert not offers_sign_in(controls("*Password", "[Save]"))
    assert not offers_sign_in(controls("*Password", "*Again", "[Log in]"))


def page_of(*forms, title=""):
    named = [c.model_copy(update={"form": f"form-{n}"}) for n, form in enumerate(forms) for c in controls(*form)]
    return PageState(url="http://app.test/", title=title, tree=Node(role="document"), controls=named)


@pytest.mark.parametrize(
    ("forms", "button"),
    [
        ([["Jina", "*Siri", "[Ingia]"]], "Ingia"),
        ([["Jina", "Barua", "*Mpya", "[Jiunge]"], ["Jina", "*Siri", "[Ingia]"]], "Ingia"),
        ([["Jina", "*Mpya", "*Tena", "[Jiunge]"], ["Jina", "*Siri", "[Ingia]"]], "Ingia"),
        ([["E-Mail", "*Neu", "[Registrieren]"], ["Jina", "*Siri", "[Los]"]], "Los"),
        ([["Email", "*Password", "[Sign up]", "[Sign in]"]], "Sign in"),
        ([["Email", "*Password", "[Create account]"]], None),
        ([["Host", "*Password", "[Save]"]], None),
        ([["Barua", "[Endelea]"]], None),
    ],
)
def test_where_a_login_is_expected_its_shape_is_enough(forms, button):
    form = login_form(page_of(*forms), expected=True)
    assert (form and form.submit.name) == button


def test_a_sign_up_form_is_no_login_even_under_a_title_that_speaks_of_one():
    assert login_form(page_of(["Email", "*Password", "[Sign up]"], title="Sign in or sign up")) is None


def test_a_code_beside_the_password_is_part_of_the_login_and_a_footprint_is_no_code():
    form = login_form(page_of(["User", "*Password", "OTP token", "[Log in]"]))
    assert [form.username.name, *(field.name for field in form.code)] == ["User", "OTP token"]
    assert code_step(page_of(["Footprint", "[Go]"])) is None


@pytest.mark.parametrize(("url", "is_login"), [("/login", True), ("/login?action=lostpassword", False)])
def test_a_lone_name_field_at_the_login_url_is_a_first_step_unless_it_recovers_a_password(url, is_login):
    page = page_of(["Jina", "[Endelea]"]).model_copy(update={"url": f"http://app.test{url}"})
    assert (login_form(page, expected=True) is not None) == is_login
