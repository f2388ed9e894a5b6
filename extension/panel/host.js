// Calls to the host and events from it, by way of the worker. A call is never repeated.

/** @import { Json } from "../types.js" */

/** Goes up, here and in requests.py, with each change that an older peer would misread. */
export const PROTOCOL = 1;

/** The host may or may not have carried the call out. */
export class HostDown extends Error {}

/** @type {Map<number, PromiseWithResolvers<any>>} */
const waiting = new Map();
/** @type {Map<string, ((message: any) => void)[]>} */
const listeners = new Map();
/** @type {chrome.runtime.Port | null} */
let port = null;
let lastId = 0;

/**
 * @param {string} method
 * @param {Json} params
 * @returns {Promise<any>}
 */
export function call(method, params = {}) {
  const answer = Promise.withResolvers();
  waiting.set(++lastId, answer);
  connect().postMessage({ id: lastId, method, params });
  return answer.promise;
}

/**
 * @param {string} event
 * @param {(message: any) => void} listener
 */
export function on(event, listener) {
  listeners.set(event, [...(listeners.get(event) ?? []), listener]);
}

function connect() {
  if (port) return port;
  port = chrome.runtime.connect({ name: "panel" });
  port.onMessage.addListener(onMessage);
  port.onDisconnect.addListener(() => {
    port = null;
    onMessage({ event: "down", message: "The extension was restarted. Your chats are saved.", lasting: false });
  });
  return port;
}

/** @param {Json} message */
function onMessage(message) {
  if (message.event === "down") {
    for (const answer of waiting.values()) answer.reject(new HostDown(message.message));
    waiting.clear();
  }
  const answer = waiting.get(message.id);
  waiting.delete(message.id);
  if (message.error === undefined) answer?.resolve(message.result);
  else answer?.reject(new Error(message.error));
  for (const listener of listeners.get(message.event) ?? []) listener(message);
}
