// Shows what the worker holds. Titles come from pages, so everything is set as text.

/** @import { Status, TabInfo } from "../types.js" */

const REFRESH_MS = 500;
const KINDS = { pinned: "Pinned", opened: "Popup", own: "Temporary" };
const PROBLEMS = {
  stranger: "is used by a program that does not hold our key. If that is brow-use, run brow-use pair again.",
  version: "has another version of brow-use. Run brow-use pair from the one that you use.",
  busy: "has a brow-use that is connected to another Chrome profile.",
};

let shown = "";

/** @param {{letGo?: number}} request */
async function refresh(request = {}) {
  /** @type {Status} */
  const status = await chrome.runtime.sendMessage({ channel: "popup", ...request });
  // Drawing the same again would take the keyboard's focus from a button.
  if (JSON.stringify(status) === shown) return;
  shown = JSON.stringify(status);
  draw(status);
}

/** @param {Status} status */
function draw({ paired, servers, problems }) {
  const connected = servers.length > 0;
  const state = find("#state");
  state.textContent = connected ? "Connected" : paired ? "Not connected" : "Not paired";
  state.dataset.tone = connected ? "good" : paired ? "" : "warn";
  find("#unpaired").hidden = paired || connected;
  find("#waiting").hidden = !paired || connected;
  find("#pairing").textContent = paired ? "Paired with brow-use on this computer" : "";
  find("#servers").replaceChildren(...servers.map(drawServer));
  find("#problems").replaceChildren(
    ...problems.map(({ port, problem }) =>
      Object.assign(document.createElement("li"), { textContent: `Port ${port} ${PROBLEMS[problem]}` }),
    ),
  );
}

/** @param {Status["servers"][number]} server */
function drawServer({ port, project, guarding, tabs }) {
  const card = copyOf("#server");
  const name = project.split(/[\\/]/).findLast(Boolean) ?? project;
  Object.assign(find("h2", card), { textContent: name, title: project });
  const count = tabs.length === 1 ? "1 tab" : `${tabs.length || "No"} tabs`;
  find(".detail", card).textContent = guarding ? `${count} · write guard on` : count;
  const button = find("button", card);
  button.hidden = tabs.length === 0;
  button.ariaLabel = `Let go of the tabs of ${name}`;
  button.addEventListener("click", () => refresh({ letGo: port }));
  find("ul", card).append(...tabs.map(drawTab));
  return card;
}

/** @param {TabInfo} tab */
function drawTab({ title, url, kind }) {
  const row = copyOf("#tab");
  find(".title", row).textContent = title || "Untitled";
  find(".detail", row).textContent = url.replace(/^https?:\/\//, "");
  const label = find(".kind", row);
  label.textContent = KINDS[kind ?? "own"];
  label.dataset.kind = kind ?? "";
  return row;
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function find(selector, root = document) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @param {string} selector */
function copyOf(selector) {
  return document.importNode(/** @type {HTMLTemplateElement} */ (find(selector)).content, true);
}

find("#version").textContent = chrome.runtime.getManifest().version;
const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
find("#open-panel").addEventListener("click", () => chrome.sidePanel.open({ windowId }).then(() => window.close()));
setInterval(refresh, REFRESH_MS);
refresh();
