"""Types the one-time code of a second factor, which it computes from the secret TOTP."""

import asyncio
import time
from collections.abc import Sequence

import pyotp

from brow_use.browser import scripts
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.model.control import Control
from brow_use.model.errors import UsageError
from brow_use.model.step import Action
from brow_use.policy.masking import MASK, ONE_TIME_CODE
from brow_use.workspace import settings
from brow_use.workspace.secrets import reveal

_SECRET = "{secret:TOTP}"


def has_code_secret() -> bool:
    return "TOTP" in settings.secrets()


async def wait_for_next_code() -> None:
    interval = _generator(reveal(_SECRET)).interval
    await asyncio.sleep(interval - time.time() % interval)


async def type_code(actor: TabActor, boxes: Sequence[Control]) -> Outcome:
    """Types the current code into one field, or a digit into each of several. The page may then send it by itself."""
    elements = [await actor.find(box.ref) for box in boxes]
    generator = _generator(actor.with_secrets(_SECRET, elements[0].frame.url))
    code = generator.now()
    actor.masker.learn(generator.secret)
    actor.masker.learn(code, ONE_TIME_CODE)
    actor.before_secret()
    actor.rules.exemptions.expect_code(code)

    async def work() -> None:
        for element, text in zip(elements, list(code) if len(elements) > 1 else [code], strict=False):
            await element.handle.fill("")
            await actor.tab.page.keyboard.type(text[:-1])
            # The last key may take the field away, so it is concealed as it will be after that key.
            await scripts.call(element.frame, "conceal", element.handle, MASK, text)
            await actor.tab.page.keyboard.type(text[-1])

    return await actor.perform(Action(kind="sign_in"), scripts.untraced(elements[0].frame, work))


def _generator(secret: str) -> pyotp.TOTP:
    try:
        is_link = secret.startswith("otpauth:")
        generator = pyotp.parse_uri(secret.strip()) if is_link else pyotp.TOTP("".join(secret.split()))
        if isinstance(generator, pyotp.TOTP) and generator.interval > 0 and generator.byte_secret():
            return generator
    except ValueError:
        pass
    raise UsageError(
        "BROW_USE_SECRET_TOTP is no key for one-time codes. Set it to the base32 key or the otpauth://totp/ URL that "
        "the app showed when the authenticator was set up."
    )
