// What one server may ask for. Every call that names a tab is checked against the tabs that this server holds.

import { stopPicking, takePick } from "../chats/picker.js";
import { letThrough } from "./barrier.js";
import { readCookies, writeCookies } from "./cookies.js";
import { discardDownload } from "./downloads.js";
import { Failure } from "./failure.js";
import { bringToFront } from "./focus.js";
import { Guard } from "./guard.js";
import { held, remember, remembered } from "./holdings.js";
import { Tab } from "./tab.js";
import { describeTabs, isWebPage } from "./targets.js";

/** @import { Json, Reason } from "../types.js" */

export class Relay {
  guard = new Guard(this);
  gone = false;

  /** @type {Record<string, (params: any) => unknown>} */
  calls = {
    listTabs: async () => ({ tabs: (await describeTabs()).filter(({ url, kind }) => kind || isWebPage(url)) }),
    pin: ({ tabId, resuming }) => this.#pin(tabId, resuming),
    takePick: () => takePick(),
    openTab: () => this.#openTab(),
    show: ({ tabId }) => bringToFront(this.#tab(tabId).id),
    closeTab: ({ tabId }) => this.#closeTab(this.#tab(tabId)),
    release: ({ tabId }) => this.#release(this.#tab(tabId)),
    releaseAll: () => this.#releaseAll("released").then(() => this.guard.disable()),
    command: (command) => this.#command(command),
    guard: (scope) => this.guard.enable(scope),
    unguard: () => this.guard.disable(),
    decide: (verdict) => this.guard.decide(verdict),
    discardDownload: ({ id }) => discardDownload(this, id),
    readCookies: () => readCookies(this.#usableTabs),
    writeCookies: ({ cookies }) => writeCookies(this.#usableTabs, cookies),
  };

  /**
   * @param {string} project
   * @param {string} instance
   * @param {(event: string, params: Json) => void} emit
   */
  constructor(project, instance, emit) {
    this.project = project;
    this.instance = instance;
    this.emit = emit;
  }

  get tabs() {
    return [...held.values()].filter((tab) => tab.relay === this);
  }

  get #usableTabs() {
    return this.tabs.filter((tab) => tab.announced && !tab.leaving);
  }

  /**
   * The user wants this server out of their tabs.
   * @param {"cancelled" | "let_go"} reason
   */
  async stop(reason) {
    this.emit("stopped", { reason });
    await this.#releaseAll(reason);
  }

  /** The socket has closed. The guard goes last, so that no tab of ours runs without it. */
  async drop() {
    this.gone = true;
    await this.#releaseAll("connection_lost");
    await this.guard.disable();
  }

  /** @param {{tabId: number, session: string, method: string, params: Json}} command */
  async #command({ tabId, session, method, params }) {
    // The refusal must not overtake the news of why the tab is gone.
    const leaving = held.get(tabId)?.leaving;
    if (leaving) await leaving;
    return this.#tab(tabId).command(session, method, params);
  }

  /** @param {number} id */
  #tab(id) {
    const tab = held.get(id);
    if (tab?.relay === this && !tab.leaving) return tab;
    throw new Failure("refused", `Tab ${id} is not one of this project's tabs. Pin it first.`);
  }

  /**
   * @param {number} id
   * @param {boolean} resuming after a drop. A restarted Chrome may have given the id to another tab.
   */
  async #pin(id, resuming) {
    await stopPicking(id);
    await held.get(id)?.leaving;
    const info = (await describeTabs()).find((tab) => tab.id === id);
    const ours = !resuming || (await remembered()).some((was) => was.id === id && was.instance === this.instance);
    if (!info || !ours) throw new Failure("not_found", `Chrome has no tab ${id}. List the tabs, and pin another.`);
    const tab = held.get(id);
    if (tab && tab.relay !== this) {
      const holder = tab.relay.project;
      throw new Failure(
        "refused",
        `Tab ${id} is held by ${holder}. Pin another, or let it go in the extension's popup.`,
      );
    }
    if (tab) {
      tab.kind = "pinned";
      await Promise.all([remember(tab, true), this.guard.apply(tab)]);
    } else if (isWebPage(info.url)) {
      await this.#takeOver(new Tab(id, this, "pinned"));
    } else {
      throw new Failure("refused", `Tab ${id} does not show a web page. Open the app in it, or pin another.`);
    }
    return { ...info, kind: "pinned", heldBy: this.project };
  }

  async #openTab() {
    const url = "about:blank";
    const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
    // Beside the pinned tab, whose window has the user's sign-in even if it is a private one.
    const pinned = this.#usableTabs.find(({ kind }) => kind === "pinned");
    const beside = pinned && (await chrome.tabs.get(pinned.id)).windowId;
    const windowId = windows.find(({ id }) => id === beside)?.id;
    const made = windows.length
      ? await chrome.tabs.create({ url, active: false, windowId })
      : (await chrome.windows.create({ url, focused: false }))?.tabs?.[0];
    if (made?.id === undefined) throw new Failure("browser", "Chrome did not open a tab. Open a window and try again.");
    await this.#takeOver(new Tab(made.id, this, "own"));
    return { tabId: made.id };
  }

  /** @param {Tab} tab */
  async #takeOver(tab) {
    try {
      await tab.prepare();
      await Promise.all([tab.checkAnswers(), letThrough(tab.id)]);
      await tab.announce();
    } catch (error) {
      await tab.letGo("released");
      if (error instanceof Failure) throw error;
      throw new Failure(
        "browser",
        `Chrome does not let the extension into tab ${tab.id} (${Failure.describe(error).message}). ` +
          "Another extension may have a frame in the page: reload it, or pin another tab.",
      );
    }
  }

  /**
   * A pinned tab may hold unsaved work, so it is only let go.
   * @param {Tab} tab
   */
  #closeTab(tab) {
    return tab.kind === "pinned" ? tab.letGo("released") : tab.letGo("closed", true);
  }

  /** @param {Tab} tab */
  async #release(tab) {
    /** @type {(other: Tab | null) => boolean} */
    const goesWithIt = (other) =>
      other === tab || (other !== null && other.kind !== "pinned" && goesWithIt(other.opener));
    await Promise.all(this.tabs.filter(goesWithIt).map((each) => each.letGo("released")));
  }

  /** @param {Reason} reason */
  async #releaseAll(reason) {
    await Promise.all(this.tabs.map((tab) => tab.letGo(reason)));
    // One of them may have opened another meanwhile.
    if (this.tabs.length) await this.#releaseAll(reason);
  }
}
