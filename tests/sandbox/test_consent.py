import pytest

from brow_use.model.errors import RefusedError
from brow_use.sandbox.run import require_consent
from brow_use.server.registry import all_tools


@pytest.mark.parametrize(
    ("url", "named", "host"),
    [
        ("http://localhost:8000/", None, "localhost"),
        ("https://staging.shop.example/", "staging.shop.example", "staging.shop.example"),
        ("https://staging.shop.example:8443/", "Staging.Shop.example:8443", "staging.shop.example"),
    ],
)
def test_this_machine_and_a_named_host_may_be_changed(url, named, host):
    assert require_consent(url, named, "--sandbox-host {}") == host


@pytest.mark.parametrize(
    ("url", "named", "message"),
    [
        ("https://shop.example/", None, "say so with --sandbox-host shop.example"),
        ("http://10.0.0.5/", None, "10.0.0.5 is not this machine"),
        ("https://shop.example/", "staging.shop.example", "is on shop.example, and not on staging"),
    ],
)
def test_any_other_host_is_refused(url, named, message):
    with pytest.raises(RefusedError, match=message):
        require_consent(url, named, "--sandbox-host {}")


def test_the_shell_refuses_before_it_opens_the_app(cli, site):
    assert "and not on copy" in cli("explore", site.url, "--sandbox", "--sandbox-host", "copy", status=1).stderr
    assert "Give both" in cli("explore", site.url, "--sandbox-host", "127.0.0.1", status=2).stderr
    assert site.received == []


@pytest.mark.anyio
async def test_the_tool_is_put_to_the_user_and_needs_an_exploration(bu):
    assert all_tools()["sandbox"].needs_user
    assert "No exploration is open" in await bu.fails("sandbox")
