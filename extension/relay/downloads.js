// Chrome does not say which tab began a download. So a tab claims the address, and the download is matched to it.

/** @import { Tab } from "./tab.js" */

/** How far apart the claim and the start of its download may lie. */
const SLACK_MS = 5000;
const KEPT_CLAIMS = 200;

/** @type {{tab: Tab, url: string, at: number, open: boolean}[]} */
let claims = [];

/**
 * @param {Tab} tab
 * @param {string} url
 * @param {boolean} open whether the download, if it is one, is yet to begin
 */
export function claimDownload(tab, url, open = false) {
  withdrawOpenClaim(tab);
  claims = [...claims.slice(-KEPT_CLAIMS), { tab, url, at: Date.now(), open }];
}

/**
 * A popup's first address may turn out to be a download before we are attached. This ends that claim.
 * @param {Tab} tab
 */
export function withdrawOpenClaim(tab) {
  claims = claims.filter((claim) => claim.tab !== tab || !claim.open);
}

/** @param {chrome.downloads.DownloadDelta} change */
export async function onDownloadChanged({ id, state }) {
  if (!claims.length || !state || state.current === "in_progress") return;
  const [item] = await chrome.downloads.search({ id });
  if (!item) return;
  const started = Date.parse(item.startTime);
  const claim = claims.find(
    ({ url, at, open }) =>
      [item.url, item.finalUrl].includes(url) && started > at - SLACK_MS && (open || started < at + SLACK_MS),
  );
  if (!claim) return;
  claims = claims.filter((other) => other !== claim);
  if (state.current === "complete") {
    claim.tab.relay.emit("download", { tabId: claim.tab.id, path: item.filename, url: item.finalUrl });
  }
}
