import pytest

from brow_use.policy import purpose


@pytest.mark.parametrize(
    ("predicate", "yes", "no"),
    [
        (
            purpose.means_search,
            "Search…|q|Find a machine|Suchen|Поиск|搜索订单|検索|ค้นหา",
            "Save search|Research|Name|",
        ),
        (
            purpose.means_sign_in,
            "Log in|Sign In|Se connecter|登录|ログイン|/admin/login/?next=/|http://a.test/#/signin|/session/new",
            "Log out|Sign up|退出登录|Login history|/orders?next=/login|/blog|https://login.a.test/orders|/sso/logout",
        ),
        (purpose.means_continue, "Next|Continue →|Weiter|次へ|Devam et", "Continue with Google|Save and continue|Back"),
        (
            purpose.mentions_cookies,
            "We use cookies|本站使用Cookie|Käytämme evästeitä|Çerez ayarları",
            "Welcome|Cooking",
        ),
        (purpose.means_username, "Username|user_name|E-Mail|Benutzername|用户名|Логин", "User password|Search|Code"),
    ],
)
def test_a_purpose_is_recognised(predicate, yes, no):
    assert [text for text in yes.split("|") if not predicate(text)] == []
    assert [text for text in no.split("|") if predicate(text)] == []


@pytest.mark.parametrize(
    ("rank", "names"),
    [
        (0, "Reject all|Accept only necessary|Continue without accepting|Alle ablehnen|Tout refuser|不同意|同意しない"),
        (1, "Close|×|Schließen|閉じる"),
        (2, "Accept all|OK|Got it!|Accept and close|J'accepte|Принять|同意"),
        (None, "Settings|Manage preferences|Cookie policy|Reject and subscribe|Orders|"),
    ],
)
def test_the_ways_out_of_a_cookie_banner_are_ranked(rank, names):
    assert [name for name in names.split("|") if purpose.consent_rank(name) != rank] == []
