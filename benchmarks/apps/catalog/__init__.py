"""The apps of the scoreboard. None refers to another."""

from benchmarks.apps.catalog.airflow import Airflow
from benchmarks.apps.catalog.app import RealApp
from benchmarks.apps.catalog.datasette import Datasette
from benchmarks.apps.catalog.django import Django
from benchmarks.apps.catalog.gitea import Gitea
from benchmarks.apps.catalog.mailpit import Mailpit
from benchmarks.apps.catalog.mlflow import MLflow
from benchmarks.apps.catalog.nicegui import NiceGUI
from benchmarks.apps.catalog.rabbitmq import RabbitMQ
from benchmarks.apps.catalog.roundup import Roundup
from benchmarks.apps.catalog.tryton import Tryton
from benchmarks.apps.catalog.wagtail import Wagtail
from benchmarks.apps.catalog.wordpress import WordPress

APPS: dict[str, type[RealApp]] = {
    app.__name__.lower(): app
    for app in (
        Django,
        Datasette,
        MLflow,
        Gitea,
        Wagtail,
        Mailpit,
        WordPress,
        Airflow,
        NiceGUI,
        Tryton,
        Roundup,
        RabbitMQ,
    )
}
