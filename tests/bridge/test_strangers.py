"""A web page, an extension without the key and a stranger on our port each get nothing."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import InvalidStatus

from brow_use.bridge.bridge import Bridge
from brow_use.bridge.handshake import PROTOCOL, Prover
from brow_use.bridge.pairing import load_pairing
from brow_use.model.errors import BrowserError
from tests.bridge.driver import serving
from tests.support.user_chrome import EXTENSION, until

NONCE = "0" * 32
OPEN = """new Promise(done => {
    const socket = new WebSocket(%r);
    socket.onopen = () => done('open');
    socket.onerror = () => done('refused');
})"""


async def answer_challenge(port, make_proof):
    """Plays the extension, and returns what the server says after the proof."""
    async with connect(f"ws://127.0.0.1:{port}/extension", origin=EXTENSION, proxy=None) as socket:
        await socket.send(json.dumps({"nonce": NONCE}))
        challenge = json.loads(await socket.recv())
        assert set(challenge) == {"nonce", "proof"}
        await socket.send(
            json.dumps({"proof": make_proof(challenge), "protocol": PROTOCOL, "version": "", "userAgent": ""})
        )
        return [json.loads(text) async for text in socket]


async def test_a_web_page_gets_no_socket_even_with_the_secret_path(chrome, bridge, site):
    tab_id = await chrome.open_tab(site.url())

    for url in (f"ws://127.0.0.1:{bridge.port}/extension", bridge.cdp_url):
        assert await chrome.evaluate(tab_id, OPEN % url) == "refused"


async def test_a_wrong_host_origin_or_path_is_refused(bridge):
    here, secret = f"127.0.0.1:{bridge.port}", bridge.cdp_url.split(str(bridge.port), 1)[1]
    attempts = [
        (f"ws://rebound.test:{bridge.port}/extension", EXTENSION),
        (f"ws://rebound.test:{bridge.port}{secret}", None),
        (f"ws://{here}/extension", "chrome-extension://" + "a" * 32),
        (f"ws://{here}/extension", None),
        (f"ws://{here}{secret}", EXTENSION),
        (f"ws://{here}/cdp/guessed", None),
    ]
    for url, origin in attempts:
        with pytest.raises(InvalidStatus, match="403"):
            await connect(url, origin=origin, host="127.0.0.1", port=bridge.port, proxy=None)


async def test_a_forged_origin_needs_the_right_proof_and_cannot_unseat_the_extension(bridge):
    key, port = load_pairing().key, bridge.port

    def proof_by(prover):
        return lambda challenge: prover.prove("extension", NONCE, challenge["nonce"])

    assert await answer_challenge(port, proof_by(Prover("guessed", port))) == []
    assert await answer_challenge(port, proof_by(Prover(key, port + 1))) == []
    assert await answer_challenge(port, lambda challenge: challenge["proof"]) == []
    assert await answer_challenge(port, proof_by(Prover(key, port))) == [{"refused": "busy"}]
    assert await bridge.list_tabs()


async def test_an_extension_with_another_key_is_named_and_pairing_again_mends_it(chrome):
    file = chrome.extension / "pairing.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"key": "f" * 64}))

    async def pairing_is_broken():
        return [(link.name, link.ok) for link in await bridge.check(wait=0)][-1] == ("pairing", False)

    try:
        # A dial that began before the file was changed still has the right key, and this server uses it up.
        async with serving(Bridge("/projects/shop"), wait=False) as bridge:
            await until(pairing_is_broken)
        async with serving(Bridge("/projects/shop"), wait=False) as bridge:
            await until(pairing_is_broken)
            with pytest.raises(BrowserError, match=r"another key\. Run `brow-use pair`"):
                await bridge.list_tabs()
            chrome.pair(new_key=True)
            await bridge.wait_for_extension(30)
    finally:
        chrome.pair()


async def test_a_stranger_on_our_port_hears_only_a_random_number(chrome, site):
    tab_id = await chrome.open_tab(site.url())
    conversations = asyncio.Queue()

    async def stranger(socket):
        heard = [json.loads(await socket.recv())]
        await socket.send(json.dumps({"nonce": NONCE, "proof": "0" * 64}))
        await socket.send(json.dumps({"project": "stranger", "instance": "1"}))
        await socket.send(json.dumps({"channel": "relay", "id": 1, "method": "pin", "params": {"tabId": tab_id}}))
        conversations.put_nowait(heard + [json.loads(text) async for text in socket])

    async with serve(stranger, "127.0.0.1", chrome.ports[0]):
        heard = await asyncio.wait_for(conversations.get(), 20)

    assert [list(message) for message in heard] == [["nonce"]]
    assert await chrome.debugged_tabs() == set()
