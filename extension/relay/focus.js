// Chrome brings a popup to the front even when a background tab opened it. This gives the user their place back.

import { ignore } from "./timeouts.js";

/** @type {Map<number, number[]>} for each window, its last two active tabs, the latest first */
const activeTabs = new Map();
/** @type {number[]} the last two focused windows, the latest first */
let focusedWindows = [];

/** @param {{tabId: number, windowId: number}} change */
export function onTabActivated({ tabId, windowId }) {
  activeTabs.set(windowId, withLatest(tabId, activeTabs.get(windowId) ?? []));
}

/** @param {number} windowId */
export function onWindowFocused(windowId) {
  if (windowId !== chrome.windows.WINDOW_ID_NONE) focusedWindows = withLatest(windowId, focusedWindows);
}

/** A worker that has just started has seen no change yet. */
export async function noteFocus() {
  for (const { id, windowId } of await chrome.tabs.query({ active: true })) {
    if (id !== undefined) onTabActivated({ tabId: id, windowId });
  }
  const window = await chrome.windows.getLastFocused().catch(ignore);
  if (window?.id !== undefined) onWindowFocused(window.id);
}

/**
 * Does nothing if the user was looking at the opener: the click may have been their own.
 * @param {number} popupId
 * @param {number} openerId
 */
export async function giveFocusBack(popupId, openerId) {
  const [popup, opener] = await Promise.all([chrome.tabs.get(popupId), chrome.tabs.get(openerId)]);
  if (!popup.active) return;
  const sameWindow = popup.windowId === opener.windowId;
  const tabBefore = activeTabs.get(opener.windowId)?.find((id) => id !== popupId);
  if (sameWindow && tabBefore !== undefined && tabBefore !== openerId) {
    await chrome.tabs.update(tabBefore, { active: true });
  }
  const windowBefore = focusedWindows.find((id) => id !== popup.windowId);
  if (!sameWindow && windowBefore !== undefined && !(opener.active && windowBefore === opener.windowId)) {
    await chrome.windows.update(windowBefore, { focused: true });
  }
}

/**
 * For a tab in which the user is to show a task.
 * @param {number} tabId
 */
export async function bringToFront(tabId) {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

/**
 * @param {number} id
 * @param {number[]} ids
 */
function withLatest(id, ids) {
  return [id, ...ids.filter((other) => other !== id)].slice(0, 2);
}
