"""Wagtail: how it is installed, seeded, served and hashed."""

from pathlib import Path

from benchmarks.apps.catalog.app import HOST, RealApp, append, program, run


class Wagtail(RealApp):
    """A CMS whose public site shares the origin of its admin."""

    pip, path, login = "wagtail==8.0.1 django==5.2.20", "/admin/", True
    argv = "{bin}/python manage.py runserver --noreload {host}:{port}"
    db, tables = "db.sqlite3", "(?!wagtailsearch|django_session|sqlite_).*"
    soft = ".*_(editingsession|formstate|userprofile|rendition|pagesubscription)"
    SETTINGS = (
        "WAGTAIL_ENABLE_UPDATE_CHECK = WAGTAIL_ENABLE_WHATS_NEW_BANNER = False\nWAGTAILEMBEDS_FINDERS = []\n"
        "from .base import MIDDLEWARE\nMIDDLEWARE.insert(0, 'django.middleware.locale.LocaleMiddleware')\n"
        f"WAGTAIL_GRAVATAR_PROVIDER_URL = None\nWAGTAILADMIN_BASE_URL = 'http://{HOST}'\n"
    )

    def build(self, data: Path) -> None:
        run(self.bin / "wagtail", "start", "cms", data)
        append(data / "cms/settings/local.py", self.SETTINGS)
        (data / "home/templates/home/welcome_page.html").write_text("<h1>{{ page.title }}</h1>\n")
        for args in (["migrate"], ["shell", "-c", program("wagtail_seed.py")]):
            run(self.bin / "python", "manage.py", *args, "-v0", cwd=data)
