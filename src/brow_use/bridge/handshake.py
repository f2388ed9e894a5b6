"""The handshake in which the server and the extension each prove that they hold the pairing key, without sending it."""

import asyncio
import hmac
import secrets
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, ValidationError
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from brow_use.model.record import Record

# Goes up, here and in connection.js, with each change that an older peer would misread.
PROTOCOL = 2
_SECONDS = 10


class Versions(Record):
    protocol: int
    version: str
    user_agent: str


class _Hello(Record):
    nonce: str = Field(pattern=r"^[0-9a-f]{32}$")


class _Challenge(Record):
    nonce: str
    proof: str


class _Answer(Versions):
    proof: str


@dataclass(frozen=True)
class Prover:
    """Makes and checks proofs of the key. Each names a role and the port, so it cannot be reflected or relayed."""

    key: str
    port: int

    def prove(self, role: Literal["server", "extension"], *nonces: str) -> str:
        return hmac.new(self.key.encode(), "|".join((role, str(self.port), *nonces)).encode(), "sha256").hexdigest()

    def accepts(self, proof: str, *nonces: str) -> bool:
        return proof.isascii() and hmac.compare_digest(proof, self.prove("extension", *nonces))


def make_nonce() -> str:
    return secrets.token_hex(16)


async def authenticate(socket: ServerConnection, prover: Prover) -> Versions | None:
    """Runs the handshake and returns the peer's versions. A peer without the key gets None, and learns nothing."""
    try:
        async with asyncio.timeout(_SECONDS):
            theirs, ours = _Hello.model_validate_json(await socket.recv()).nonce, make_nonce()
            await socket.send(_Challenge(nonce=ours, proof=prover.prove("server", theirs, ours)).model_dump_json())
            answer = _Answer.model_validate_json(await socket.recv())
    except (TimeoutError, ConnectionClosed, ValidationError):
        return None
    return answer if prover.accepts(answer.proof, theirs, ours) else None
