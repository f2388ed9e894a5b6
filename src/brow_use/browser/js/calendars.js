// Reads a calendar by its layout, which is the same in every language: a header with arrows over a run of days.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { ancestry, boxOf, descendants, isPainted } = bu.widgets;
  const LARGEST_ARROW = 60;

  const ownText = (element) =>
    bu.squeeze([...element.childNodes].map((child) => (child.nodeType === Node.TEXT_NODE ? child.data : "")).join(""));
  const numbersIn = (popups) =>
    popups.flatMap((popup) => descendants(popup)).filter((at) => /^\d\d?$/.test(ownText(at)));

  /** Whether the popups show a calendar or a clock: many small numbers, in more than one column. */
  function isCalendar(popups) {
    const numbers = numbersIn(popups);
    const columns = new Set(numbers.map((at) => Math.round(boxOf(at).left / 20)));
    return new Set(numbers.map(ownText)).size >= 24 && columns.size > 1;
  }

  /** The days of the first month that is shown, from its 1st on. */
  function daysIn(popups) {
    const numbers = numbersIn(popups).filter((at) => isPainted(at) && !at.closest("th, [role=rowheader]"));
    const runFrom = (start) => {
      const end = numbers.slice(start).findIndex((at, index) => Number(ownText(at)) !== index + 1);
      return numbers.slice(start, end < 0 ? undefined : start + end);
    };
    return numbers.map((_, start) => runFrom(start)).find((run) => run.length >= 28) ?? [];
  }

  function headerOf(popups) {
    const [first] = daysIn(popups);
    const isAbove = (at) => isPainted(at) && boxOf(at).bottom <= boxOf(first).top;
    return first ? popups.flatMap((popup) => descendants(popup)).filter(isAbove) : [];
  }

  const shownBy = (element) => (element.matches("select, input") ? bu.valueOf(element, "") : ownText(element));

  /** The small pressable things of the header that are neither the month nor the year, from left to right. */
  function arrowsIn(popups, month) {
    const points = (at) => getComputedStyle(at).cursor === "pointer";
    const isPressable = (at) =>
      at.matches("a, button, [role=button]") || bu.hasPressHandler(at) || (points(at) && !points(bu.parentOf(at)));
    const isArrow = (at) =>
      isPressable(at) &&
      !at.matches("select, input") &&
      boxOf(at).width < LARGEST_ARROW &&
      !/\d/.test(at.textContent) &&
      !(month && at.textContent.toLowerCase().includes(month));
    const arrows = headerOf(popups).filter(isArrow);
    return arrows
      .filter(
        (arrow) =>
          !ancestry(arrow)
            .slice(1)
            .some((outer) => arrows.includes(outer)),
      )
      .sort((one, other) => boxOf(one).left - boxOf(other).left);
  }

  const titleOf = (popups) => headerOf(popups).map(shownBy).filter(Boolean).join(" ");

  bu.calendars = { arrowsIn, daysIn, isCalendar, titleOf };
})();
