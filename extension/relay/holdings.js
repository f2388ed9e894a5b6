// Which server holds which tab. Session storage has a copy, which outlives the worker but not the browser.

/** @import { Tab } from "./tab.js" */
/** @import { Kind } from "../types.js" */
/** @typedef {{id: number, kind: Kind, instance: string, attached: boolean}} Holding */

const PREFIX = "tab:";

/** @type {Map<number, Tab>} */
export const held = new Map();
let flagged = false;

/**
 * @param {Tab} tab
 * @param {boolean} attached false for a pinned tab that waits for its server to come back
 */
export function remember({ id, kind, relay }, attached) {
  showCount();
  return chrome.storage.session.set({ [PREFIX + id]: { id, kind, instance: relay.instance, attached } });
}

/** @param {number} id */
export function forget(id) {
  showCount();
  return chrome.storage.session.remove(PREFIX + id);
}

/** @returns {Promise<Holding[]>} */
export function remembered() {
  return recall(PREFIX);
}

/**
 * @param {string} prefix
 * @returns {Promise<any[]>} what session storage holds under the keys that start so
 */
export async function recall(prefix) {
  const stored = Object.entries(await chrome.storage.session.get(null));
  return stored.filter(([key]) => key.startsWith(prefix)).map(([, value]) => value);
}

/** @param {boolean} on while a chat waits for the user, the badge says that in the place of the count */
export function flagBadge(on) {
  flagged = on;
  showCount();
}

function showCount() {
  chrome.action.setBadgeText({ text: flagged ? "?" : held.size ? String(held.size) : "" });
}
