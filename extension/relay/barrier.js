// Network rules for the moments when the debugger cannot guard a tab.
//
// A popup sends its first request before anything can attach to it. So while a guard is on, a tab that we have not
// yet let through can send nothing from or to the guarded sites. popups.js lets it through and repeats the request.
// A tab that is being closed is sealed: it can send nothing at all.

import { hostOf } from "./targets.js";

const RULE_IDS = [1, 2, 3];

/** @type {Map<object, Set<string>>} the hosts that the tabs of each guard have loaded */
const sites = new Map();
/** @type {Set<number>} */
let passed = new Set();
/** @type {Set<number>} */
const sealed = new Set();
/** @type {Promise<unknown>} */
let written = Promise.resolve();

/** @param {object} guard */
export async function raise(guard) {
  if (sites.has(guard)) return;
  const open = await chrome.tabs.query({});
  if (!sites.size) passed = new Set(open.map(({ id }) => id ?? chrome.tabs.TAB_ID_NONE));
  sites.set(guard, new Set());
}

/** @param {object} guard */
export async function lower(guard) {
  if (sites.delete(guard)) await writeRules();
}

/**
 * Resolves once a page at any of these addresses can no longer open a tab past the barrier.
 * @param {object} guard
 * @param {string[]} urls
 */
export function coverSites(guard, urls) {
  const hosts = sites.get(guard);
  const fresh = urls.map(hostOf).filter((host) => host && hosts && !hosts.has(host));
  for (const host of fresh) hosts?.add(host);
  return fresh.length ? writeRules() : written;
}

/** @param {number} tabId */
export function holdsBack(tabId) {
  return sites.size > 0 && !passed.has(tabId);
}

/** @param {number} tabId */
export async function letThrough(tabId) {
  if (!holdsBack(tabId)) return;
  passed.add(tabId);
  await writeRules();
}

/** @param {number} tabId */
export function seal(tabId) {
  sealed.add(tabId);
  return writeRules();
}

/** @param {number} tabId */
export function unseal(tabId) {
  sealed.delete(tabId);
  return writeRules();
}

/** Replaces all rules, those of an earlier worker too. */
export function writeRules() {
  const write = () => chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: RULE_IDS, addRules: rules() });
  written = written.then(write, write);
  return written;
}

/** @returns {chrome.declarativeNetRequest.Rule[]} */
function rules() {
  const hosts = [...new Set([...sites.values()].flatMap((each) => [...each]))];
  const excludedTabIds = [...new Set([chrome.tabs.TAB_ID_NONE, ...passed])];
  /** @type {chrome.declarativeNetRequest.RuleCondition[]} */
  const conditions = [];
  // A sandboxed frame has no domain to be known by, so the second rule goes by where the request leads.
  if (hosts.length)
    conditions.push({ excludedTabIds, initiatorDomains: hosts }, { excludedTabIds, requestDomains: hosts });
  if (sealed.size) conditions.push({ tabIds: [...sealed] });
  const resourceTypes = Object.values(chrome.declarativeNetRequest.ResourceType);
  return conditions.map((condition, index) => ({
    id: index + 1,
    action: { type: "block" },
    condition: { ...condition, resourceTypes },
  }));
}
