import pytest

from brow_use.model.errors import UsageError
from brow_use.policy.patterns import check_pattern, matches


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("/admin", "/admin /admin/ /admin/users /admin?x=1 /#/admin/users /#!/admin", "/administrator /x/admin"),
        ("/admin/", "/admin /admin/users", "/administrator"),
        ("/", "/ /orders", ""),
        ("report", "/reports/7 /x?view=report", "/orders"),
        ("/orders/*/edit", "/orders/7/edit /orders/7/edit/ /orders/7/edit?x=1", "/orders/7 /old/orders/7/edit"),
        ("*.pdf", "/a/b.pdf /b.pdf?x=1", "/pdf"),
        ("*?sort=*", "/orders?sort=name", "/orders/sort=name"),
        ("/orders?page=2", "/orders?page=2 /orders?page=2&x=1", "/orders?page=20"),
        ("/größe", "/gr%C3%B6%C3%9Fe", "/gross"),
        ("http://app.test/api", "/api/x", "/apix /x"),
        ("HTTP://APP.test:80", "/ /x", ""),
        ("http://*.test/api/*", "/api/x", "/x"),
        ("http://app.te", "", "/"),
        (r"re:^/orders/\d+$", "/orders/7 /#/orders/7", "/orders/new"),
    ],
)
def test_a_pattern_picks_addresses(pattern, yes, no):
    check_pattern(pattern)
    assert [path for path in f"{yes} {no}".split() if matches(pattern, f"http://app.test{path}")] == yes.split()


def test_a_method_narrows_a_pattern():
    url = "http://app.test/api/reports"
    assert [matches("post /api/report*", url, method) for method in ("POST", "DELETE", None)] == [True, False, False]
    assert matches("/api", url, "DELETE")


def test_a_wildcard_host_does_not_reach_into_the_path():
    assert not matches("http://*.app.test/api", "http://other.test/x.app.test/api")


@pytest.mark.parametrize("pattern", ["", "  ", "re:", "re:(", "PSOT /api", "^/admin", "POST re:["])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(UsageError, match="The pattern"):
        check_pattern(pattern)
