"""Expected failures. Each message names the thing, the cause and the next step, and is shown as it is."""


class BrowUseError(Exception):
    """A failure that a user or a model can act on."""


class UsageError(BrowUseError):
    """An argument or a setting is wrong."""


class NotFoundError(BrowUseError):
    """A run, an app, an element or a file does not exist."""


class DamagedFileError(BrowUseError):
    """A stored file cannot be read. It is left as it is."""


class RefusedError(BrowUseError):
    """A rule forbids the action. Nothing was done."""


class BrowserError(BrowUseError):
    """The browser cannot be started or reached."""


class ActionError(BrowUseError):
    """An action on a page did not have its effect."""


class CoveredError(ActionError):
    """Something lies over the element."""


class StuckError(ActionError):
    """A page no longer answers."""


class UnreachableError(ActionError):
    """A URL does not answer."""


class SignInError(BrowUseError):
    """Signing in to the app failed."""
