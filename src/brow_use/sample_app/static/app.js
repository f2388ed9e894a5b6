const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const controlled = (control) => document.getElementById(control.getAttribute("aria-controls"));

for (const button of all("[aria-haspopup=menu]")) {
  const show = (open) => {
    button.setAttribute("aria-expanded", open);
    controlled(button).hidden = !open;
  };
  document.addEventListener("click", (event) => show(button.contains(event.target) && controlled(button).hidden));
  document.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}

for (const list of all("[role=tablist]")) {
  const tabs = all("[role=tab]", list);
  const select = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      controlled(tab).hidden = tab !== chosen;
    }
    chosen.focus();
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) select(tabs.at((index + step) % tabs.length));
    });
  });
}

for (const button of all("[aria-haspopup=dialog]")) {
  button.addEventListener("click", () => controlled(button).showModal());
}
for (const button of all("dialog [data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
for (const form of all("form[data-confirm]")) {
  form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
}

// Sites: #/ is the list, #/3 is one site, and #/3/machines is what stands there.

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const link = (href, text, attributes = {}) => element("a", { href, ...attributes }, text);
const trail = (...links) => element("nav", { class: "trail", "aria-label": "Breadcrumb" }, ...links);
const badge = (text) => element("span", { class: `badge ${text.toLowerCase().replace(" ", "-")}` }, text);

function heading(title, subtitle, ...actions) {
  const words = element("div", {}, element("h1", {}, title), element("p", { class: "muted" }, subtitle));
  return element("div", { class: "heading" }, words, ...actions);
}

function table(label, columns, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const head = element("thead", {}, row("th", columns));
  const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return element("div", { class: "card" }, element("table", { "aria-label": label }, head, body));
}

async function api(path) {
  const response = await fetch(`/api/sites${path}`);
  if (response.status === 401) location.assign("/login?next=/sites");
  if (!response.ok) throw new Error(response.status === 404 ? "There is no such site." : "Try again in a moment.");
  return response.json();
}

async function siteList() {
  const rows = (await api("")).map((s) => [link(`#/${s.id}`, s.name), s.city, s.region, s.manager, s.machines]);
  return [
    heading("Sites", "Depots and building sites where machines are kept."),
    table("Sites", ["Site", "City", "Region", "Manager", "Machines"], rows),
  ];
}

async function siteDetail(id) {
  const site = await api(`/${id}`);
  const facts = { City: site.city, Region: site.region, Manager: site.manager, Machines: site.machines };
  const fact = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  return [
    trail(link("#/", "Sites")),
    heading(site.name, "Site", link(`#/${id}/machines`, "View machines", { class: "button primary" })),
    element("dl", { class: "card" }, ...Object.entries(facts).map(fact)),
  ];
}

async function siteMachines(id) {
  const [site, machines] = await Promise.all([api(`/${id}`), api(`/${id}/machines`)]);
  const rows = machines.map((m) => [m.tag, link(`/machines/${m.id}`, m.name), m.type, badge(m.status)]);
  return [
    trail(link("#/", "Sites"), link(`#/${id}`, site.name)),
    heading("Machines on site", `${machines.length} machines stand at ${site.name}.`),
    table("Machines on site", ["Tag", "Name", "Type", "Status"], rows),
  ];
}

async function showSites(outlet) {
  const { hash } = location;
  const [, id, machines] = hash.match(/^#\/(\d+)(\/machines)?$/) ?? [];
  const view = machines ? siteMachines : id ? siteDetail : siteList;
  outlet.setAttribute("aria-busy", true);
  const nodes = await view(id).catch((error) => [heading("Cannot show this page", error.message)]);
  if (hash !== location.hash) return; // A later route has overtaken this one.
  outlet.replaceChildren(...nodes);
  outlet.setAttribute("aria-busy", false);
  document.title = `${outlet.querySelector("h1").textContent} · Yardbook`;
}

for (const outlet of all("#sites")) {
  addEventListener("hashchange", () => showSites(outlet));
  showSites(outlet);
}
