// The key that this copy of the extension shares with brow-use, and the proofs made from it.

/** @import { Pairing } from "./types.js" */

/**
 * Read anew each time, so that `brow-use pair` takes effect without a reload.
 * @returns {Promise<Pairing | null>}
 */
export async function readPairing() {
  try {
    return await (await fetch(chrome.runtime.getURL("pairing.json"), { cache: "no-store" })).json();
  } catch {
    return null;
  }
}

export function makeNonce() {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

/**
 * The role keeps a proof from being sent back to its maker. The port keeps a stranger on one port from passing our
 * proof on to a real server on another.
 * @param {string} key
 * @param {"server" | "extension"} role
 * @param {number} port
 * @param {string[]} nonces
 */
export async function prove(key, role, port, ...nonces) {
  const text = new TextEncoder();
  const secret = await crypto.subtle.importKey("raw", text.encode(key), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return hex(new Uint8Array(await crypto.subtle.sign("HMAC", secret, text.encode([role, port, ...nonces].join("|")))));
}

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
