// Which DevTools commands stay within the tab that they are sent to. All others are refused.

import { Failure } from "./failure.js";
import { isWebPage } from "./targets.js";

/** @param {string} text */
const words = (text) => new Set(text.trim().split(/\s+/));

const DOMAINS = words("Accessibility CSS DOM DOMDebugger DOMSnapshot Emulation Input Inspector Log Overlay Runtime");
const METHODS = words(`
  Network.enable Network.getResponseBody Network.getRequestPostData Network.setCacheDisabled
  Network.setExtraHTTPHeaders Network.emulateNetworkConditions Network.emulateNetworkConditionsByRule
  Page.enable Page.getFrameTree Page.getLayoutMetrics Page.getNavigationHistory Page.navigate Page.reload
  Page.navigateToHistoryEntry Page.stopLoading Page.createIsolatedWorld Page.addScriptToEvaluateOnNewDocument
  Page.removeScriptToEvaluateOnNewDocument Page.setLifecycleEventsEnabled Page.setInterceptFileChooserDialog
  Page.handleJavaScriptDialog Page.captureScreenshot Page.startScreencast Page.stopScreencast Page.screencastFrameAck
  Page.bringToFront Target.setAutoAttach Target.detachFromTarget
`);
const LOCAL_FILES = words("DOM.setFileInputFiles DOM.getFileInfo");

/**
 * @param {string} method
 * @param {import("../types.js").Json} params
 */
export function checkCommand(method, params) {
  const [domain = ""] = method.split(".");
  if (LOCAL_FILES.has(method) || (method === "Input.dispatchDragEvent" && params.data?.files?.length)) {
    throw new Failure("refused", "Session mode does not let Chrome read local files. Upload their contents instead.");
  }
  if (method === "Page.navigate" && !isWebPage(params.url)) {
    throw new Failure("refused", `Session mode opens only http and https URLs, not ${params.url}.`);
  }
  if (domain === "Fetch") {
    throw new Failure("refused", "Session mode intercepts requests on a browser session only, not by routes.");
  }
  if (!DOMAINS.has(domain) && !METHODS.has(method)) {
    throw new Failure("refused", `${method} is refused in session mode: it may reach beyond our tabs.`);
  }
}
