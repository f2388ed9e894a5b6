"""Django's admin over a small shop, in one file: `python admin_site.py FOLDER`.

Prints its port. While FOLDER holds a file `delay`, each response waits that many seconds.
"""

import datetime
import sys
import time
import types
from pathlib import Path

import django
from django.conf import settings

FOLDER = Path(sys.argv[1])
APPS = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
PROCESSORS = ["template.context_processors.request", "contrib.auth.context_processors.auth"]

shop = sys.modules["shop"] = types.ModuleType("shop")
shop.__path__ = [str(FOLDER)]
settings.configure(
    DEBUG=True,
    SECRET_KEY="for a benchmark",
    ROOT_URLCONF=__name__,
    STATIC_URL="static/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": FOLDER / "db.sqlite3"}},
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in APPS), "shop"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    f"django.{name}" for name in (*PROCESSORS, "contrib.messages.context_processors.messages")
                ]
            },
        }
    ],
)
django.setup()
urlpatterns: list[object] = []


def build() -> None:
    from django.contrib import admin
    from django.contrib.auth.models import Group, User
    from django.contrib.contenttypes.models import ContentType
    from django.core.management import call_command
    from django.db import connection, models
    from django.urls import path

    def model(name: str, filters: list[str], **fields: object) -> type:
        members = {"name": models.CharField(max_length=60), **fields}
        made = type(name, (models.Model,), {**members, "__module__": "shop", "__str__": lambda row: row.name})
        admin.site.register(
            made, list_display=[*members], list_filter=filters, search_fields=["name"], list_per_page=25
        )
        with connection.schema_editor() as editor:
            editor.create_model(made)
        ContentType.objects.get_for_model(made)  # As `migrate` would. Django otherwise adds it at the first look.
        return made

    def link(to: type) -> object:
        return models.ForeignKey(to, models.PROTECT)

    call_command("migrate", verbosity=0)
    states = ["open", "paid", "sent"]
    supplier = model("Supplier", ["town"], town=models.CharField(max_length=30))
    product = model("Product", ["supplier"], supplier=link(supplier), weight=models.FloatField())
    customer = model("Customer", ["regular"], mail=models.EmailField(), regular=models.BooleanField())
    state = models.CharField(max_length=4, choices=[(name, name) for name in states])
    order = model(
        "Order", ["state"], customer=link(customer), product=link(product), state=state, due=models.DateField()
    )
    for n in range(1, 251):
        if n <= 20:
            supplier(name=f"Works {n}", town=["Turku", "Porto"][n % 2]).save()
            product(name=f"Part {n}", supplier_id=n, weight=n / 4).save()
            customer(name=f"Firm {n}", mail=f"firm{n}@example.test", regular=n % 3 > 0).save()
        due, other = datetime.date(2026, 1, 1) + datetime.timedelta(n), (n - 1) % 20 + 1
        order(name=f"A-{n:04}", customer_id=other, product_id=other, state=states[n % 3], due=due).save()
    Group.objects.create(name="Buyers")
    User.objects.create_superuser("bench", password="bench-Pw-4711")
    urlpatterns.append(path("admin/", admin.site.urls))


def serve() -> None:
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application

    site, delay = StaticFilesHandler(get_wsgi_application()), FOLDER / "delay"

    def delayed(environ: dict[str, object], start_response: object) -> object:
        time.sleep(float(delay.read_text()) if delay.exists() else 0)
        return site(environ, start_response)

    WSGIRequestHandler.disable_nagle_algorithm = True
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(delayed)
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    build()
    serve()
