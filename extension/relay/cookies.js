// Only the cookies of the sites that a server's tabs show may leave the browser.

import { Failure } from "./failure.js";
import { describeTabs, hostOf } from "./targets.js";

/** @import { Tab } from "./tab.js" */
/** @import { Json } from "../types.js" */

/** @param {Tab[]} tabs */
export async function readCookies(tabs) {
  const { hosts, tab } = await sitesOf(tabs);
  if (!tab) return { cookies: [] };
  /** @type {Json[]} */
  const cookies = (await tab.send("Storage.getCookies")).cookies;
  return { cookies: cookies.filter((cookie) => belongs(cookie.domain, hosts)) };
}

/**
 * @param {Tab[]} tabs
 * @param {Json[]} cookies
 */
export async function writeCookies(tabs, cookies) {
  const { hosts, tab } = await sitesOf(tabs);
  const domains = cookies.flatMap(({ domain, url }) => [domain, url && hostOf(url)].filter(Boolean));
  if (!tab || !domains.every((domain) => belongs(domain, hosts))) {
    throw new Failure("refused", "Session mode sets cookies only for a site that is open in our tabs. Open it first.");
  }
  return tab.send("Network.setCookies", { cookies });
}

/**
 * A page sends requests to other sites too, and the events about those carry their cookies. Most such events do not
 * name the site, so all of them lose their cookies.
 * @param {Json} params of a Network or Fetch event; changed in place
 */
export function stripCookies(params) {
  for (const list of ["associatedCookies", "blockedCookies", "exemptedCookies"]) {
    if (list in params) params[list] = [];
  }
  for (const part of [params, params.request, params.response, params.redirectResponse].filter(Boolean)) {
    delete part.headersText;
    delete part.requestHeadersText;
    for (const headers of [part.headers, part.requestHeaders].filter(Boolean)) {
      for (const name of Object.keys(headers).filter(isCookieHeader)) delete headers[name];
    }
  }
  params.responseHeaders &&= params.responseHeaders.filter((/** @type {Json} */ { name }) => !isCookieHeader(name));
}

/** @param {string} name */
function isCookieHeader(name) {
  return /^(set-)?cookie$/i.test(name);
}

/** @param {Tab[]} tabs */
async function sitesOf(tabs) {
  const open = (await describeTabs()).filter(({ id, url }) => hostOf(url) && tabs.some((tab) => tab.id === id));
  return { hosts: open.map(({ url }) => hostOf(url)), tab: tabs.find((tab) => tab.id === open[0]?.id) };
}

/**
 * @param {string} domain of a cookie: a leading dot makes it hold for subdomains
 * @param {string[]} hosts
 */
function belongs(domain, hosts) {
  return hosts.some((host) => (domain.startsWith(".") ? `.${host}`.endsWith(domain) : host === domain));
}
