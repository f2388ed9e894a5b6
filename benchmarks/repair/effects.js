// Says what each element asks of the server, which is the benchmark's answer key: a URL, or a form field and its value.
(targets) =>
  targets.map((target) => {
    const element = globalThis[Symbol.for("brow-use")].resolve(target);
    if (typeof element === "string") return "";
    const own = (name) => element.getAttribute(name) ?? "";
    const place = (url) => {
      const { host, pathname, searchParams, hash } = new URL(url, location.href);
      searchParams.delete("next");
      searchParams.sort();
      return `${host === location.host ? "" : host}${pathname}?${searchParams}${hash}`;
    };
    // A column's header sorts by that column in either direction. One that only resets the order names no column.
    if (element.matches("thead a[href]")) return element.search ? place(own("href")).replace("=-", "=") : "";
    if (element.matches("a[href]")) return /^(#?|javascript:.*)$/.test(own("href")) ? "" : place(own("href"));
    const isChoice = element.matches("[type=checkbox], [type=radio], [type=submit], button");
    if (own("name")) return isChoice ? `${own("name")}=${own("value")}` : own("name");
    if (element.type !== "submit" || !element.form) return "";
    const action = place(element.form.getAttribute("action") ?? "");
    // A form with nothing to fill in does what a link to its action would.
    return element.form.querySelector("input:not([type=hidden], [type=submit]), select, textarea")
      ? `submit ${action}`
      : action;
  });
