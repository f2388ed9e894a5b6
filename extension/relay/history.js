// A browser that Playwright launches has no back/forward cache, and Playwright cannot follow a page that comes out of
// it: nothing loads, and its frames and contexts are not announced again. A reload would lose what the user has typed,
// so we announce them ourselves.

/** @import { Tab } from "./tab.js" */
/** @import { Json } from "../types.js" */

/**
 * @param {Tab} tab
 * @param {string} worldName of Playwright's isolated world, which a page from before the pin lacks
 */
export async function announceRestoredPage(tab, worldName) {
  const { frameTree } = await tab.send("Page.getFrameTree");
  const frames = flatten(frameTree);
  for (const frame of frames.slice(1)) {
    tab.tell("", "Page.frameAttached", { frameId: frame.id, parentFrameId: frame.parentId });
    tab.tell("", "Page.frameNavigated", { frame, type: "Navigation" });
  }
  tab.showChildren("");
  tab.tell("", "Runtime.executionContextsCleared", {});
  // Turning these on again makes Chrome repeat the contexts and the load events.
  await Promise.all([
    tab.send("Runtime.disable"),
    ...frames.map(({ id }) => tab.send("Page.createIsolatedWorld", { frameId: id, worldName })),
    tab.send("Runtime.enable"),
    tab.send("Page.setLifecycleEventsEnabled", { enabled: true }),
  ]);
}

/**
 * @param {Json} tree
 * @returns {Json[]} its frames, each before its children
 */
function flatten({ frame, childFrames = [] }) {
  return [frame, ...childFrames.flatMap(flatten)];
}
