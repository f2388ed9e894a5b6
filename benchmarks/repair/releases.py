"""The two releases of each app, and the pages that are compared between them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.apps.catalog.app import HOME, RealApp
from benchmarks.apps.catalog.datasette import Datasette
from benchmarks.apps.catalog.django import Django
from benchmarks.apps.catalog.wagtail import Wagtail

PORT = 8390


@dataclass(frozen=True)
class Upgrade:
    """Both releases get the scoreboard's data. Where no packages are named, the release is the scoreboard's own."""

    kind: type[RealApp]
    pages: str
    """Paths. Where a page has moved, its old and its new path are joined by `>`."""
    old_packages: str = ""
    new_packages: str = ""
    moved: Callable[[str], str] = str
    """Corrects the answer key of an old control for the URLs that the new release has changed."""
    optional: str = ""
    """A part of a path that the new release has added to some links, and that makes no difference."""

    def app(self, *, old: bool, port: int = PORT) -> RealApp:
        app = self.kind(port)
        if packages := self.old_packages if old else self.new_packages:
            folder = HOME / f"{app.name}-{'old' if old else 'new'}"
            app.bin, app.template, app.live = folder / "env/bin", folder / "template", folder / app.live.name
            app.pip = packages
        return app

    def paths(self, *, old: bool) -> list[str]:
        return [page.split(">")[0 if old else -1] for page in self.pages.split()]


def _django_moved(effect: str) -> str:
    """Pages were counted from 0."""
    return re.sub(r"(?<=\?p=)\d+", lambda page: str(int(page[0]) + 1), effect)


def _wagtail_moved(effect: str) -> str:
    effect = re.sub(r"/(users|groups|sites)/(\d+)/", r"/\1/edit/\2/", effect)
    return effect.replace("/users/add/", "/users/new/").replace("=content_type", "=content_type__model")


UPGRADES = {
    "django": Upgrade(
        Django,
        """/admin/ /admin/shop/ /admin/shop/order/ /admin/shop/order/add/ /admin/shop/order/3/change/
        /admin/shop/order/3/history/ /admin/shop/supplier/ /admin/shop/customer/2/change/
        /admin/auth/user/ /admin/auth/user/add/ /admin/auth/user/1/change/ /admin/auth/group/1/change/
        /admin/password_change/""",
        old_packages="django==2.2.28",
        moved=_django_moved,
    ),
    "wagtail": Upgrade(
        Wagtail,
        """/admin/ /admin/pages/3/ /admin/pages/65/ /admin/pages/66/edit/ /admin/pages/66/copy/
        /admin/images/ /admin/images/1/ /admin/documents/ /admin/documents/edit/1/ /admin/redirects/
        /admin/redirects/add/ /admin/users/ /admin/users/add/>/admin/users/new/ /admin/groups/ /admin/sites/
        /admin/sites/new/ /admin/collections/add/ /admin/account/ /admin/workflows/list/""",
        old_packages="wagtail==4.1.9 django==4.1.13 setuptools==80.9.0",
        moved=_wagtail_moved,
    ),
    "datasette": Upgrade(
        Datasette,
        """/ /library /library/authors /library/authors/3 /library/books?genre=poetry&_size=10&_facet=genre
        /library/recent_books?_size=10 /library?sql=select+*+from+authors+limit+5""",
        new_packages="datasette==1.0a19 setuptools==80.9.0",
        optional="/-/query",
    ),
}
