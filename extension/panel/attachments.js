// What goes with the next message: the page in front, a picked element, and images.

import { button, byId, fill, h, icon, iconButton } from "./dom.js";
import { call, on } from "./host.js";
import { attempt, changed, show, toast } from "./state.js";

/** @import { Pick } from "../types.js" */
/** @import { Page } from "./types.js" */

const MOST_IMAGES = 5;
const MOST_BYTES = 3_750_000;
const LONGEST_SIDE = 2000;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const { id: windowId } = await chrome.windows.getCurrent();
/** @type {Page | null} */
let page = null;
/** The tab whose tag was removed. Another tab, or a new chat, brings the tag back. */
let declined = -1;
/** @type {{pick: Pick, page: Page | null} | null} */
let picked = null;
/** @type {string[]} as data URLs */
let images = [];
let picking = false;

export function attachments() {
  return {
    page: picked ? picked.page : page?.tabId === declined ? null : page,
    pick: picked?.pick ?? null,
    images: images.map((url) => url.slice(url.indexOf(",") + 1)),
  };
}

export function clearAttachments() {
  images = [];
  picked = null;
  draw();
}

export function offerPageAgain() {
  declined = -1;
  draw();
}

/** @param {Iterable<File>} files */
export async function addImages(files) {
  for (const file of [...files]) {
    const url = IMAGE_TYPES.includes(file.type) && (await encode(file).catch(() => ""));
    if (!url) toast(`${file.name} is not a PNG, JPEG, GIF or WebP image.`);
    else if (images.length >= MOST_IMAGES) toast(`A message takes up to ${MOST_IMAGES} images. Remove one first.`);
    else images.push(url);
  }
  draw();
}

/**
 * One that is too large for a model service is scaled down.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
async function encode(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  let fitting = file;
  if (scale < 1 || file.size > MOST_BYTES) {
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    fitting = await canvas.convertToBlob({ type: "image/webp", quality: 0.9 });
  }
  const reader = new FileReader();
  reader.readAsDataURL(fitting);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result);
}

function draw() {
  const attached = attachments().page;
  fill(
    byId("tags"),
    picking && h("span", { className: "tag active" }, icon("pick"), h("span", {}, "Click an element on the page")),
    picked
      ? drawPick(picked.pick)
      : attached &&
          h(
            "span",
            { className: "tag", id: "page-tag", title: attached.url },
            icon("page"),
            h("span", {}, attached.title || attached.url),
            iconButton("close", "Do not attach this page", () => {
              declined = attached.tabId;
              draw();
            }),
          ),
    page && !attached && !picking && button("+ This page", offerPageAgain, "link"),
  );
  fill(byId("images"), ...images.map(drawImage));
  byId("inspect").ariaPressed = String(picking);
  changed();
}

/** @param {Pick} pick */
function drawPick(pick) {
  const drop = () => {
    picked = null;
    draw();
  };
  const toTerminal = async () => {
    if (!(await attempt(call("sendPickToTerminal", { pick })))) return;
    drop();
    toast("In Claude Code, run `/bu:use-session` if you have not, and ask about “the element I picked”.", "info");
  };
  return h(
    "span",
    { className: "row" },
    h(
      "span",
      { className: "tag active", id: "pick-tag" },
      icon("pick"),
      h("span", {}, pick.label),
      iconButton("close", "Do not attach this element", drop),
    ),
    button("To terminal", toTerminal, "link"),
  );
}

/**
 * @param {string} src
 * @param {number} index
 */
function drawImage(src, index) {
  const remove = iconButton("close", `Remove image ${index + 1}`, () => {
    images.splice(index, 1);
    draw();
  });
  return h("span", { className: "thumb" }, h("img", { src, alt: `Image ${index + 1}` }), remove);
}

async function lookAtPage() {
  const found = (await attempt(call("currentPage", { windowId })))?.page;
  if (found === undefined || JSON.stringify(found) === JSON.stringify(page)) return;
  if (found?.tabId !== declined) declined = -1;
  page = found;
  draw();
}

async function lookAtPicker() {
  const news = await attempt(call("pickerState", { windowId }));
  if (!news) return;
  picking = news.picking;
  if (news.picked) {
    await lookAtPage();
    picked = { pick: news.picked, page: page?.tabId === news.picked.tabId ? page : null };
    show("chat");
    byId("text").focus();
  }
  if (news.problem) toast(news.problem);
  draw();
}

async function togglePicking() {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  await attempt(call("togglePicking", { tabId: tab?.id, windowId }));
}

const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
chooser.onchange = async () => {
  await addImages(chooser.files ?? []);
  chooser.value = "";
};
byId("tools").prepend(
  iconButton("image", "Attach images", () => chooser.click()),
  Object.assign(iconButton("pick", "Pick an element (Alt+Shift+C)", togglePicking), { id: "inspect" }),
);
document.addEventListener("paste", (event) => {
  if (!event.clipboardData?.files.length) return;
  event.preventDefault();
  addImages(event.clipboardData.files);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  addImages(event.dataTransfer.files);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && picking && togglePicking());
chrome.tabs.onActivated.addListener(lookAtPage);
chrome.tabs.onUpdated.addListener((_id, _change, tab) => tab.active && lookAtPage());
// Without the `tabs` permission Chrome does not report a change of title.
window.addEventListener("focus", lookAtPage);
on("picker", lookAtPicker);
lookAtPage();
lookAtPicker();
