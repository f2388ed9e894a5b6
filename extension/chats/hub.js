// The one line to the native host, shared by the panels of all windows. It outlives them, so a turn goes on unwatched.

import { sweep } from "../dialer.js";
import { Failure } from "../relay/failure.js";
import { flagBadge } from "../relay/holdings.js";
import { describeTabs, isWebPage } from "../relay/targets.js";
import { onPickerNews, pickerState, sendPickToTerminal, takePanelPick, togglePicking } from "./picker.js";

/** @import { Json } from "../types.js" */

const HOST = "dev.brow_use.panel";
const NOT_INSTALLED =
  "The side panel is not set up. In a terminal, go to your project's folder and run `brow-use panel install`.";
const ENDED = "brow-use's host has ended. Your chats are saved. If this goes on, run `brow-use panel install` again.";

/** @type {Set<chrome.runtime.Port>} */
const panels = new Set();
/** @type {Map<number, {panel: chrome.runtime.Port, id: number}>} by the id that the host was given */
const asked = new Map();
/** @type {Set<string>} the chats that wait for the user */
const asking = new Set();
/** @type {chrome.runtime.Port | null} */
let host = null;
let lastId = 0;

/** @type {Record<string, (params: any) => unknown>} what the worker answers itself */
const calls = {
  currentPage: async ({ windowId }) => {
    const [[front], tabs] = await Promise.all([chrome.tabs.query({ active: true, windowId }), describeTabs()]);
    const tab = tabs.find(({ id, url }) => id === front?.id && isWebPage(url) && !url.startsWith("about:"));
    return { page: tab ? { tabId: tab.id, title: tab.title, url: tab.url } : null };
  },
  togglePicking: ({ tabId, windowId }) => togglePicking(tabId, windowId),
  pickerState: ({ windowId }) => ({ ...pickerState(windowId), picked: takePanelPick(windowId) }),
  sendPickToTerminal: ({ pick }) => sendPickToTerminal(pick),
};

onPickerNews(() => tellPanels({ event: "picker" }));

/** @param {chrome.runtime.Port} panel */
export function onPanelConnected(panel) {
  if (panel.name !== "panel") return;
  panels.add(panel);
  panel.onDisconnect.addListener(() => panels.delete(panel));
  panel.onMessage.addListener(async ({ id, method, params }) => {
    if (Object.hasOwn(calls, method)) {
      try {
        tell(panel, { id, result: (await calls[method]?.(params)) ?? {} });
      } catch (error) {
        tell(panel, { id, error: `Chrome refused that (${Failure.describe(error).message}). Try again.` });
      }
      return;
    }
    asked.set(++lastId, { panel, id });
    connect().postMessage({ id: lastId, method, params });
  });
}

/** Schedules run with no panel open, so a host that has some is kept running. */
export async function wakeForSchedules() {
  if ((await chrome.storage.local.get("hasSchedules")).hasSchedules) connect();
}

function connect() {
  if (host) return host;
  const port = chrome.runtime.connectNative(HOST);
  let parts = "";
  let refusal = "";
  port.onMessage.addListener((message) => {
    if (message.event === "refused") refusal = message.message;
    else if (message.part === undefined) onHostMessage(message);
    else {
      parts += message.part;
      if (!message.last) return;
      const whole = JSON.parse(parts);
      parts = "";
      onHostMessage(whole);
    }
  });
  port.onDisconnect.addListener(() => {
    const unknown = /not found|forbidden/i.test(chrome.runtime.lastError?.message ?? "");
    host = null;
    asked.clear();
    asking.clear();
    showAsking();
    tellPanels({ event: "down", message: refusal || (unknown ? NOT_INSTALLED : ENDED), lasting: !!refusal || unknown });
  });
  host = port;
  return port;
}

/** @param {Json} message */
function onHostMessage(message) {
  const asker = asked.get(message.id);
  if (asker) {
    asked.delete(message.id);
    tell(asker.panel, { ...message, id: asker.id });
    return;
  }
  if (message.event === "dial") sweep();
  if (message.event === "schedules") {
    chrome.storage.local.set({ hasSchedules: message.schedules.some((/** @type {Json} */ each) => each.enabled) });
  }
  if (message.event === "chat" && asking.has(message.chat.id) !== (message.chat.status === "asking")) {
    if (!asking.delete(message.chat.id)) asking.add(message.chat.id);
    showAsking();
  }
  if (message.event) tellPanels(message);
}

/** With the panel closed, the toolbar is the only place where a question can be seen to wait. */
function showAsking() {
  chrome.action.setTitle({ title: asking.size ? "brow-use is waiting for your answer in the side panel" : "" });
  flagBadge(asking.size > 0);
}

/** @param {Json} message */
function tellPanels(message) {
  for (const panel of panels) tell(panel, message);
}

/**
 * @param {chrome.runtime.Port} panel
 * @param {Json} message
 */
function tell(panel, message) {
  if (panels.has(panel)) panel.postMessage(message);
}
