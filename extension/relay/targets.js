import { held } from "./holdings.js";

/**
 * Titles and addresses come from the debugger, which spares us the `tabs` permission.
 * @returns {Promise<import("../types.js").TabInfo[]>} in the order of the tab strip
 */
export async function describeTabs() {
  const [tabs, targets] = await Promise.all([chrome.tabs.query({}), chrome.debugger.getTargets()]);
  const pages = new Map(targets.filter((target) => target.type === "page").map((target) => [target.tabId, target]));
  return tabs.flatMap(({ id, active }) => {
    const page = pages.get(id);
    if (id === undefined || !page) return [];
    const tab = held.get(id);
    const { title, url, id: targetId } = page;
    return [{ id, targetId, title, url, active, kind: tab?.kind ?? null, heldBy: tab?.relay.project ?? null }];
  });
}

/** @param {string} url */
export function isWebPage(url) {
  return /^(https?:\/\/|about:blank($|[?#]))/i.test(url);
}

/**
 * @param {string} url
 * @returns {string} empty for an address that is not http(s)
 */
export function hostOf(url) {
  try {
    const { origin } = new URL(url);
    return origin.startsWith("http") ? new URL(origin).hostname : "";
  } catch {
    return "";
  }
}
