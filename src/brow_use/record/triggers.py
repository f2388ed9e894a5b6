"""Notes what caused each request, which is the one input of its verdict that the trace's network log lacks."""

from collections.abc import Iterable

from brow_use.browser.logs import STATIC_TYPES, Exchange
from brow_use.model.step import RequestTrigger
from brow_use.policy.masking import Masker

_LONGEST_URL = 2000


def stored_triggers(exchanges: Iterable[Exchange], masker: Masker) -> list[RequestTrigger]:
    """Returns the masked causes of the requests, other than those for a page's scripts, styles and images."""
    return [
        RequestTrigger(
            method=exchange.method,
            url=masker.url(exchange.url)[:_LONGEST_URL],
            at=round(exchange.at, 3),
            cause=exchange.trigger.cause.name.lower(),
            page_url=masker.url(exchange.trigger.page_url)[:_LONGEST_URL],
            control_name=masker.text(exchange.trigger.control_name),
            at_login=exchange.trigger.at_login,
        )
        for exchange in exchanges
        if exchange.resource_type not in STATIC_TYPES and exchange.url.startswith("http")
    ]
