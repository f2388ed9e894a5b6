"""Django's admin: how it is installed, seeded, served and hashed."""

from pathlib import Path

from benchmarks.apps.catalog.app import RealApp, append, program, run


class Django(RealApp):
    """Django's admin over a small shop, behind a login."""

    pip, path, login = "django==5.2.20", "/admin/", True
    argv = "{bin}/python manage.py runserver --noreload {host}:{port}"
    db, tables = "db.sqlite3", "(shop|auth)_.*|django_admin_log"

    def command(self, data: Path) -> list[str]:
        append(data / "delay.py", program("django_delay.py"))
        append(data / "config/settings.py", "MIDDLEWARE += ['delay.middleware']\n")
        return super().command(data)

    def build(self, data: Path) -> None:
        run(self.bin / "django-admin", "startproject", "config", data)
        append(data / "config/settings.py", "INSTALLED_APPS += ['shop']\n")
        append(data / "shop/models.py", program("django_models.py"))
        for args in (["makemigrations", "shop"], ["migrate"], ["shell", "-c", program("django_seed.py")]):
            run(self.bin / "python", "manage.py", *args, "-v0", cwd=data)
