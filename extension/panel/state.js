// What the panel knows. All of it but a new chat's settings is a copy of what the host has stored.

import { byId, fill, h, iconButton, withCode } from "./dom.js";
import { call, HostDown, on, PROTOCOL } from "./host.js";

/** @import { Agent, Brief, Chat, Entry, Recording, Settings } from "./types.js" */
/** @typedef {"chat" | "history" | "settings" | "defaults" | "schedules" | "skills" | "recording"} View */

const RETRY_MS = [200, 1000, 3000];

export const state = {
  /** @type {"connecting" | "up" | "down"} */
  link: "connecting",
  problem: "",
  workspace: "",
  /** @type {Agent[]} */
  agents: [],
  /** @type {Brief[]} */
  briefs: [],
  /** @type {Map<string, Chat>} */
  chats: new Map(),
  /** A new chat has its id before the host knows of it. */
  chatId: localStorage.getItem("chat") ?? crypto.randomUUID(),
  /** @type {Map<string, Entry>} of the open chat */
  entries: new Map(),
  /** @type {Settings} for a new chat. Full access is never carried over. */
  draft: { agent: "", model: "", effort: "", tier: "", ...JSON.parse(localStorage.settings ?? "{}"), scope: "browser" },
  /** @type {Recording} */
  recording: { status: "idle", title: "", steps: [], notes: [] },
  /** @type {View} */
  view: "chat",
};

/** @type {(() => void)[]} */
const watchers = [];
let failures = 0;

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

export function changed() {
  for (const watcher of watchers) watcher();
}

export const openChat = () => state.chats.get(state.chatId);
export const settings = () => openChat()?.settings ?? state.draft;
export const agentOf = (name = settings().agent) => state.agents.find((agent) => agent.name === name);
export const isBusy = () => (openChat()?.status ?? "idle") !== "idle";

/** @param {View} view */
export function show(view) {
  state.view = view;
  toast("");
  changed();
}

/** @param {string} id with none, a new chat */
export async function goToChat(id = crypto.randomUUID()) {
  switchTo(id);
  show("chat");
  await attempt(readHistory());
}

/** @param {string} id */
function switchTo(id) {
  state.chatId = id;
  state.entries = new Map();
  state.draft = { ...state.draft, scope: "browser" };
  localStorage.setItem("chat", id);
}

/**
 * A request about the open chat.
 * @param {string} method
 */
export function inChat(method, params = {}) {
  return attempt(call(method, { chat: state.chatId, ...params }));
}

/**
 * Shows a failure to the user.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function attempt(work) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof HostDown)) toast(error instanceof Error ? error.message : String(error));
    return undefined;
  }
}

/** @param {string} text empty to take it away */
export function toast(text, tone = "error") {
  const element = byId("toast");
  fill(
    element,
    h("p", {}, ...withCode(text)),
    iconButton("close", "Dismiss", () => toast("")),
  );
  element.className = tone;
  element.hidden = !text;
}

export async function readLibrary() {
  state.briefs = (await call("library")).briefs;
}

/** Only reads. Whatever was under way when the line dropped, the host knows its fate. */
export async function connect() {
  try {
    const hello = await call("hello");
    if (hello.protocol !== PROTOCOL) {
      throw new Error("The extension and brow-use differ in version. Run `brow-use panel install`.");
    }
    state.workspace = hello.workspace;
    state.agents = hello.agents;
    state.recording = hello.recording ?? state.recording;
    state.chats = new Map(hello.chats.map((/** @type {Chat} */ chat) => [chat.id, chat]));
    if (!agentOf(state.draft.agent) || agentOf(state.draft.agent)?.missing) {
      const agent = (state.agents.find(({ missing }) => !missing) ?? state.agents[0])?.name ?? "";
      state.draft = { agent, model: "", effort: "", tier: "", scope: "browser" };
    }
    await Promise.all([readHistory(), readLibrary()]);
    localStorage.setItem("chat", state.chatId);
    state.link = "up";
    failures = 0;
  } catch (error) {
    if (error instanceof HostDown) return;
    state.link = "down";
    state.problem = error instanceof Error ? error.message : String(error);
  }
  changed();
}

async function readHistory() {
  const chat = state.chatId;
  const { entries } = await call("history", { chat });
  if (chat !== state.chatId) return;
  state.entries = new Map(entries.map((/** @type {Entry} */ entry) => [entry.id, entry]));
  changed();
}

on("down", ({ message, lasting }) => {
  const pause = lasting ? undefined : RETRY_MS[failures++];
  state.link = pause ? "connecting" : "down";
  state.problem = message;
  if (pause) setTimeout(connect, pause);
  changed();
});
on("chat", ({ chat }) => {
  state.chats.set(chat.id, chat);
  changed();
});
on("recording", ({ recording }) => {
  state.recording = recording;
  changed();
});
on("entry", ({ chat, entry }) => {
  if (chat !== state.chatId) return;
  state.entries.set(entry.id, entry);
  changed();
});
on("deleted", ({ chat }) => {
  state.chats.delete(chat);
  if (chat === state.chatId) switchTo(crypto.randomUUID());
  changed();
});
