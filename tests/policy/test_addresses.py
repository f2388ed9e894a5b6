import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.policy.addresses import judge_address
from brow_use.policy.verdict import Effect

CASES = {
    Effect.DESTROY: """
        /orders/7/delete/ /repo/_delete/main/logo.png /deleteUser?id=3 /user_delete.php?id=3 /deleteuser.aspx
        /index.php?action=delete&id=3 /wp/post.php?post=3&action=trash /orders/7?_method=DELETE /#/orders/7/delete
        /list?delete=7 /list?del=7 /index.php?r=post/delete&id=1 /orders/7/cancel /subscription/cancel
        /invoices/7/pay /tokens/3/revoke /users/3/%64elete /kunden/3/l%C3%B6schen /clients/3/supprimer
        /v1/jobs/7:delete /blog/delete-post/3 /orders/7/refund /items/del/3 javascript:deleteItem(3)
        /orders/7/delete;jsessionid=1
    """,
    Effect.WRITE: """
        /logout /logout.php /users/sign_out /Account/LogOff /?logout /wp-login.php?action=logout /#/logout /#logout
        /?lang=de /home?locale=pt-BR /set-language/fr /i18n/setlang/ /lang/ja /posts/3/publish /mail/3/send
        /requests/3/approve /posts/3/like /todos/3/toggle /notifications/mark-all-read /orders/7?_method=PUT
        /admin.php?id=3&_wpnonce=ab12cd34 /x?csrf_token=abc /x?sesskey=abc /abmelden /cart/checkout
        /index.php?option=a&0123456789abcdef0123456789abcdef=1
    """,
    Effect.READ: """
        / /payments /deleted-items /orders?status=deleted /orders?can_delete=1 /orders?deleted=1 /mail/sent /trash
        /repo/stars /repo/fork /archive /purchase-orders/7 /orders/7/edit /orders/7/update /orders/add
        /password_change/ /password_reset/ /wiki/Home?action=_edit /wiki?action=_new /search?q=delete
        /docs/remove-a-user /help/how-to-delete /static/delete-icon.svg /explore?language=Python /explore?language=go
        /js/tmpl/publish.ejs?0.51
        /en/orders /settings#delete /login?next=/logout /authorize?client_id=a&nonce=b /orders?page_token=abc
        /orders?sort=published /experiments/1/run /settings/blocked_users /removed /removers /products/stain-remover
        /orders?mode=archive /logged-out /settings/language mailto:delete@app.test javascript:void(0)
        /payments?method=cash /audit?event=delete /checkout/settings /vendors/best-buy /checkout/sessions
        /reports/pay-gap
    """,
}


@pytest.mark.parametrize("effect", CASES)
def test_an_address_is_judged_by_its_words(effect):
    assert [url for url in CASES[effect].split() if judge_address(url).effect is not effect] == []


def test_beside_an_action_even_a_short_token_is_a_nonce():
    page = "http://app.test/help"
    assert judge_address("/api.php?action=edit&title=Test&token=123ABC", page).effect is Effect.WRITE
    assert judge_address("/prices?chain=main&token=ETH", page).effect is Effect.READ


def test_a_token_is_a_nonce_unless_the_page_came_with_it():
    link = "/orders.php?id=7&token=a81bc92f"
    assert judge_address(link, "http://app.test/orders.php").effect is Effect.WRITE
    assert judge_address(link, "http://app.test/orders.php?token=77ab01cd").effect is Effect.READ


def test_the_host_says_nothing():
    assert judge_address("https://pay.delete.test/orders").effect is Effect.READ


def test_carrying_on_the_pages_own_language_switches_nothing():
    assert judge_address("/orders?lang=en", "http://app.test/?lang=en").effect is Effect.READ
    assert judge_address("/orders?lang=de", "http://app.test/?lang=en").effect is Effect.WRITE


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text() | st.text("htp:/[]?#%=&;.a1"))
def test_any_text_gets_a_verdict_with_a_reason_unless_harmless(url):
    verdict = judge_address(url)
    assert bool(verdict.reason) == (verdict.effect is not Effect.READ)
