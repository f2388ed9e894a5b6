// Looks for servers on the paired ports, and connects to each.

import { Connection } from "./connection.js";
import { readPairing } from "./pairing.js";

/** @import { Pairing, Problem } from "./types.js" */

const PROBE_MS = 2000;

/** @type {Map<number, Connection>} by port */
export const connections = new Map();
/** @type {Map<number, Problem>} by port */
export const problems = new Map();

/** @type {Set<number>} */
const busy = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export async function sweep() {
  const pairing = await readPairing();
  clearTimeout(timer);
  timer = setTimeout(sweep, (pairing?.retrySeconds ?? 3) * 1000);
  if (!pairing) return;
  // Like any call of an extension API, this also keeps Chrome from suspending the worker for another 30 s.
  const { revision } = await chrome.storage.local.get("revision");
  if (revision !== pairing.revision) {
    await chrome.storage.local.set({ revision: pairing.revision });
    if (revision) return reload();
  }
  for (const port of pairing.ports.filter((each) => !busy.has(each))) {
    busy.add(port);
    serve(port, pairing).finally(() => busy.delete(port));
  }
}

/** The files have changed. A reload would leave our tabs as they are, so they are let go first. */
async function reload() {
  await Promise.all([...connections.values()].map(({ relay }) => relay.drop()));
  chrome.runtime.reload();
}

/**
 * @param {number} port
 * @param {Pairing} pairing
 */
async function serve(port, pairing) {
  if (!(await listens(port))) {
    problems.delete(port);
    return;
  }
  const connection = await Connection.open(port, pairing.key);
  if (typeof connection === "string") {
    problems.set(port, connection);
    return;
  }
  problems.delete(port);
  connections.set(port, connection);
  await connection.closed;
  connections.delete(port);
  await connection.relay.drop();
}

/**
 * Chrome delays new WebSockets by up to 5 s after a few have failed, and lists each failure as an error of the
 * extension. A failed fetch costs neither.
 * @param {number} port
 */
async function listens(port) {
  try {
    const signal = AbortSignal.timeout(PROBE_MS);
    await fetch(`http://127.0.0.1:${port}/brow-use`, {
      mode: "no-cors",
      credentials: "omit",
      cache: "no-store",
      signal,
    });
    return true;
  } catch {
    return false;
  }
}
