"""Recognises the pages on which a user signs in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.providers import hands_over_sign_in
from brow_use.policy.purpose import consent_rank, means_continue, means_search, means_sign_in, means_username
from brow_use.policy.sign_in_words import is_just_sign_in, says_sign_up

_MOST_CONTROLS = 40
_MOST_ON_A_BARE_PAGE = 12
_CODE_LENGTHS = range(6, 9)
_RECOVERY = Lexicon(en="forgot, forgotten, reset, recover, recovery, lost password, lostpassword")
_CODE_WORDS = Lexicon(en="otp, totp, 2fa, mfa, passcode, verification code, authentication code, one time")


@dataclass(frozen=True)
class LoginForm:
    """One step of a sign-in. It has only the fields that this step asks for."""

    username: Control | None
    password: Control | None
    submit: Control | None
    """The button that sends the form, or None where Enter has to."""
    code: tuple[Control, ...] = ()
    """The field for a one-time code, or the boxes for its digits."""
    spare: Control | None = None
    """The button to try if Enter does nothing."""


def login_form(page: PageState, *, expected: bool = False) -> LoginForm | None:
    """Returns the page's login form. One that signs up, or that sets or confirms a password, is none.

    Where a login is `expected`, as on the first page of a run, a name and a password are one in any wording.
    """
    controls = _login_controls(page.controls)
    form, texts = _parts(controls), _text_fields(controls)
    headings = (node.name for node in page.tree.walk() if node.role == "heading")
    about_signing_in = any(map(means_sign_in, [page.title, page.url, *headings]))
    is_named = form.submit is not None and means_sign_in(form.submit.name)
    is_small = len(page.controls) < _MOST_CONTROLS
    is_unopposed = expected and not _acts(form.submit) and not _is_for_other_work(page)
    if form.password:
        is_marked = form.password.autocomplete == "current-password"
        is_likely = is_unopposed and bool(texts) and (is_marked or (is_small and len(texts) == 1))
        return form if is_named or (about_signing_in and is_small) or is_likely else None
    if len(texts) != 1 or not (form.submit or form.spare):
        return None
    leads_on = is_named or (about_signing_in and form.submit is not None and means_continue(form.submit.name))
    is_likely = is_unopposed and is_small and (texts[0].autocomplete == "username" or means_sign_in(page.url))
    return form if (leads_on and means_username(_words(texts[0]))) or is_likely else None


def password_step(page: PageState) -> LoginForm | None:
    """Returns the form that asks for the password once the name has been sent, however it is worded."""
    form = parts_of(page.controls)
    return form if form.password else None


def code_step(page: PageState) -> LoginForm | None:
    """Returns the form that asks for a one-time code and nothing else, on a page that follows a name or a password."""
    for controls in _forms(page.controls):
        code, entries = _code_fields(controls), _entries(controls)
        is_alone = controls[0].region == "dialog" or is_bare(page)
        if not code and is_alone and len(entries) == 1 and entries[0].max_length in _CODE_LENGTHS:
            code = tuple(entries)
        if code and len(code) == len(entries):
            parts = _parts(controls)
            return LoginForm(None, None, parts.submit, code, parts.spare)
    return None


def provider_step(page: PageState) -> LoginForm | None:
    """Returns what a provider's page asks for, if it is no password: the name, or a yes to going on to the app."""
    controls = _login_controls(page.controls)
    if len(_entries(page.controls)) == len(_text_fields(controls)) == 1:
        return None if _acts((form := _parts(controls)).submit) else form
    buttons = [c for c in page.controls if c.role == "button" and c.submits and not _signs_up(c)]
    agreeing = [b for b in buttons if means_continue(b.name) or consent_rank(b.name or b.field_name) == 2]
    agreeing = agreeing or [b for b in buttons if b.field_name == "allow" or (len(buttons) == 1 and not _acts(b))]
    return LoginForm(None, None, agreeing[0]) if len(agreeing) == 1 and not _entries(page.controls) else None


def parts_of(controls: Sequence[Control]) -> LoginForm:
    """Picks the fields and the button of the login form, among the controls of a page that is known to have one."""
    return _parts(_login_controls(controls))


def offers_sign_in(controls: Sequence[Control]) -> bool:
    """Tells whether the controls make up a login form. It needs no page, so it works on a map or an action log."""
    return has_one_password(controls) and any(c.role == "button" and means_sign_in(c.name) for c in controls)


def has_one_password(controls: Sequence[Control]) -> bool:
    """Tells whether there is exactly one password field. A form with two sets a password."""
    return len({(control.id, *control.frame) for control in _passwords(controls)}) == 1


def is_bare(page: PageState) -> bool:
    """Tells whether the page offers as little as a step of a sign-in does."""
    return len(page.controls) <= _MOST_ON_A_BARE_PAGE


def sign_in_links(page: PageState) -> list[Control]:
    """Returns the links and buttons that lead from a public page to a sign-in, the plainest first."""
    offered = [c for c in page.controls if c.role in ("link", "button") and not c.row and not _signs_up(c)]
    found = [c for c in offered if len(c.name) < 30 and means_sign_in(c.name)] or [
        c for c in offered if c.url and not c.scripted and _leads_to_sign_in(c.url, page.url)
    ]
    return sorted({c.name: c for c in reversed(found)}.values(), key=lambda c: (not is_plain_sign_in(c), len(c.name)))


def is_plain_sign_in(control: Control) -> bool:
    """Tells whether the control says "Sign in" and names no way to do so, as "Sign in with Google" does."""
    return is_just_sign_in(words_of(control.name)) and "sso" not in words_of(control.name)


def asks_for_code(page: PageState) -> bool:
    """Tells whether the page's first field takes the one-time code of a second factor."""
    return any(map(_is_code, _entries(page.controls)[:1]))


def _leads_to_sign_in(url: str, page_url: str) -> bool:
    is_named = means_sign_in(url) and is_just_sign_in(words_of(url.partition("?")[0].rstrip("/").rpartition("/")[2]))
    return is_named or hands_over_sign_in(page_url, url, "", lambda _: True)


def _forms(controls: Sequence[Control]) -> list[list[Control]]:
    """Groups the controls by their form. Those outside any form are one group, and those of a dialog another."""
    forms = defaultdict(list)
    for control in controls:
        forms[control.form or control.region == "dialog", *control.frame].append(control)
    return list(forms.values())


def _login_controls(controls: Sequence[Control]) -> list[Control]:
    """Returns the controls of the form that is most like a login, or none if two forms are equally like one."""
    forms = [part for form in _forms(controls) for part in _sections(form)]
    if _passwords(controls):
        forms = [form for form in forms if has_one_password(form) and len(_text_fields(form)) <= 2]
    else:
        forms = [form for form in forms if _text_fields(form)]
    ranked = sorted((form for form in forms if not _is_sign_up(form)), key=_likeness, reverse=True)
    return ranked[0] if ranked and (len(ranked) == 1 or _likeness(ranked[0]) > _likeness(ranked[1])) else []


def _sections(form: list[Control]) -> list[list[Control]]:
    """Splits a form with several passwords by its headings, since one element may hold both a login and a sign-up."""
    if len(_passwords(form)) < 2:
        return [form]
    sections = [[c for c in form if c.section == name] for name in dict.fromkeys(c.section for c in form)]
    return [section for section in sections if _parts(section).submit and any(_likeness(section)[:2])]


def _likeness(form: list[Control]) -> tuple[bool, bool, bool, bool]:
    parts = _parts(form)
    field = parts.password or parts.username
    return (
        field is not None and field.autocomplete in ("current-password", "username"),
        parts.submit is not None and means_sign_in(parts.submit.name),
        field is not None and field.autocomplete != "new-password",
        len(_text_fields(form)) == 1,
    )


def _is_sign_up(form: list[Control]) -> bool:
    """Some login forms ask for a "new-password" to keep the browser from filling it in, so their button decides."""
    buttons = [control for control in form if control.role == "button"]
    senders = [button for button in buttons if button.submits] or buttons
    is_named = any(means_sign_in(button.name) and not _signs_up(button) for button in buttons)
    if any(control.role == "checkbox" and control.required for control in form) and not is_named:
        return True
    is_new = any(control.autocomplete == "new-password" for control in form)
    is_titled = any(says_sign_up(words_of(text)) for field in _entries(form) for text in (field.form, field.section))
    return (is_new and is_titled) or (not is_named and (is_new or is_titled or any(map(_signs_up, senders[:1]))))


def _is_for_other_work(page: PageState) -> bool:
    """Tells whether the page's title or URL speaks of making an account or of recovering one."""
    url = urlsplit(page.url)
    is_recovery = any(_RECOVERY.occurs_in(words_of(text)) for text in (page.title, url.path, url.query))
    return is_recovery or any(says_sign_up(words_of(text)) for text in (page.title, url.path))


def _signs_up(control: Control) -> bool:
    return says_sign_up(words_of(control.name))


def _acts(button: Control | None) -> bool:
    """Tells whether the button's name says that it does something else than sign in, such as Save or Subscribe."""
    name = button.name if button else ""
    is_neutral = means_sign_in(name) or means_continue(name) or consent_rank(name) == 2 or name.lower() == "submit"
    return not is_neutral and bool(judge_control(Control(id="", role="button", name=name)).effect)


def _parts(form: Sequence[Control]) -> LoginForm:
    buttons = [c for c in form if (c.role in ("button", "generic") or c.scripted) and not _signs_up(c)]
    named = [b for b in buttons if means_sign_in(b.name)] or [b for b in buttons if means_continue(b.name)]
    submit = min(named, key=lambda b: (not b.submits, len(b.name)), default=None)
    submit = submit or next((b for b in buttons if b.submits), None)
    others = [b for b in buttons if b.role == "button" and b.name and not _acts(b)]
    others = [b for b in others if consent_rank(b.name) == 2] or others
    username = min(
        _text_fields(form), key=lambda f: (f.autocomplete != "username", not means_username(_words(f))), default=None
    )
    spare = others[0] if len(others) == 1 and not submit else None
    return LoginForm(username, next(iter(_passwords(form)), None), submit, _code_fields(form), spare)


def _passwords(controls: Sequence[Control]) -> list[Control]:
    return [c for c in controls if "password" in c.states and c.autocomplete != "one-time-code"]


def _entries(controls: Sequence[Control]) -> list[Control]:
    """Returns the fields that can be typed in, apart from searches."""
    return [
        control
        for control in controls
        if control.role in ("textbox", "combobox", "spinbutton") and control.input_type != "select"
        if not {"readonly", "disabled"} & set(control.states) and not means_search(_words(control))
    ]


def _text_fields(controls: Sequence[Control]) -> list[Control]:
    code = _code_fields(controls)
    texts = (field for field in _entries(controls) if field.input_type in ("text", "email", "tel"))
    return [field for field in texts if "password" not in field.states and field not in code]


def _code_fields(controls: Sequence[Control]) -> tuple[Control, ...]:
    entries = _entries(controls)
    boxes = [field for field in entries if field.max_length == 1 or _is_code(field)]
    if len(boxes) in _CODE_LENGTHS:
        return tuple(boxes)
    return tuple(field for field in entries if _is_code(field))[:1]


def _is_code(field: Control) -> bool:
    if field.autocomplete or "password" in field.states:
        return field.autocomplete == "one-time-code"
    return _CODE_WORDS.occurs_in(words_of(_words(field)))


def _words(control: Control) -> str:
    return " ".join([control.name, control.label, control.placeholder, control.field_name, control.input_type])
