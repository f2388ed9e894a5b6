"""Plans the test that a user may, or may not, open a page."""

from brow_use.generate.code.chain import Chain
from brow_use.generate.tests.dialects import TestCase
from brow_use.generate.tests.roles import Right
from brow_use.generate.tests.script import Script
from brow_use.model.address import local_part

_NOT_TRIED = (
    "The run as {0} met no link to it, and did not try its URL. Explore as {0} with --sandbox to have it tried."
)


def role_test(script: Script, right: Right) -> TestCase:
    entrance, code = right.entrance, script.code
    planned = script.objects.class_of(entrance.screen.id)
    script.add(code.call("signInAs", script.page, script.text(right.user)))
    if planned:
        script.goto(planned)
    else:  # The page objects are those of one user's app.
        script.add(f"{script.page}.goto({script.text(local_part(entrance.screen.entry_url))})")
    if not right.may_open:
        script.add(code.call("tryToOpen", script.page, code.later(script.lines.pop().code)))
    sign = script.on_page(Chain().then("getByRole", entrance.role, name=entrance.name, exact=True).then("first"))
    script.expect(sign, "toBeVisible" if right.may_open else "toBeHidden")
    title = f"{right.user} {'may' if right.may_open else 'may not'} open {entrance.screen.name}"
    return TestCase(title, script.lines, unproven="" if right.is_proven else _NOT_TRIED.format(right.user))
