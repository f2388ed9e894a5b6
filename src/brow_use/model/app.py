"""An app and its settings, as apps.json holds them."""

from difflib import get_close_matches
from typing import Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from brow_use.model.address import origin_of, web_url
from brow_use.model.errors import UsageError
from brow_use.model.record import Record, now

APPS_VERSION = 1


class Edited(Record):
    """A record that people edit by hand. Unknown fields are kept, but are never taken for a setting."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    @model_validator(mode="after")
    def _refuse_misspellings(self) -> Self:
        known = {str(field.alias).lower(): field.alias for field in type(self).model_fields.values()}
        for name in self.model_extra or {}:
            if close := get_close_matches(name.lower().strip(), known, n=1, cutoff=0.8):
                raise ValueError(f'"{name}" is not a setting; did you mean "{known[close[0]]}"?')
        return self


class Viewport(Record):
    width: int = Field(default=1280, gt=0)
    height: int = Field(default=800, gt=0)


class Credentials(Record):
    username: str
    password: str = Field(pattern=r"^\{secret:\w+\}$")


class BrowserSettings(Edited):
    """An app's browser settings. Headers may hold `{secret:NAME}`, and like basic auth go to the app's origins only."""

    viewport: Viewport = Viewport()
    locale: str | None = None
    proxy: str | None = None
    headers: dict[str, str] = {}
    basic_auth: Credentials | None = None
    ignore_https_errors: bool = False


class App(Edited):
    id: str = Field(pattern=r"^\w[\w.-]*$")
    name: str
    url: str
    description: str = ""
    created_at: str = Field(default_factory=now)
    username: str | None = None
    origins: list[str] = []
    auth_origins: list[str] = []
    include: list[str] = []
    exclude: list[str] = []
    allow_requests: list[str] = []
    blur: list[str] = []
    browser: BrowserSettings = BrowserSettings()

    @model_validator(mode="before")
    @classmethod
    def _fill_gaps(cls, given: object) -> object:
        """Accepts an entry as people write it: with null for an unwanted setting, and with an id but no name."""
        if not isinstance(given, dict):
            return given
        settings = {field.alias for field in cls.model_fields.values()}
        kept = {key: value for key, value in given.items() if value is not None or key not in settings}
        return kept | {"name": kept.get("name") or kept.get("id", "")}

    @field_validator("origins", "auth_origins", "include", "exclude", "allow_requests", "blur", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value or []

    @model_validator(mode="after")
    def _check_addresses(self) -> Self:
        try:
            self.url = web_url(self.url)
            self.origins = [origin_of(web_url(origin)) for origin in self.origins]
            self.auth_origins = [origin_of(web_url(origin)) for origin in self.auth_origins]
        except UsageError as error:
            raise ValueError(str(error)) from None
        return self

    def owns(self, url: str) -> bool:
        """Tells whether the URL is on one of the app's own origins."""
        return origin_of(url) in (origin_of(self.url), *self.origins)

    def trusts(self, url: str) -> bool:
        """Tells whether the app's secrets may be typed at this URL."""
        return self.owns(url) or origin_of(url) in self.auth_origins


class AppsFile(Edited):
    version: int = APPS_VERSION
    current_app_id: str | None = None
    apps: list[App] = []

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        """Refuses duplicate ids, and resolves a current app that is given by its name, as `apps use` allows."""
        ids = [app.id for app in self.apps]
        if twice := next((name for name in ids if ids.count(name) > 1), None):
            raise ValueError(f'two apps have the id "{twice}"')
        if self.current_app_id and self.current_app_id not in ids:
            key = self.current_app_id.strip().casefold()
            named = (app.id for app in self.apps if key in (app.id.casefold(), app.name.casefold()))
            self.current_app_id = next(named, self.current_app_id)
        return self
