// Tells whether a field's text means what was typed into it, and how else a number or a date may be spelled.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d?:\d\d))?/;
  const NUMBER = /^-?\d+(\.\d+)?$/;

  const essence = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const numbersIn = (text) => (text.match(/\d+/g) ?? []).map(Number);

  /** The month, from 1 to 12, that the text names in the page's language, the browser's or English. */
  function monthIn(text) {
    const words = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
    const languages = [/^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0], navigator.language, "en"];
    for (const language of languages.filter(Boolean))
      for (const month of ["long", "short"])
        for (let index = 0; index < 12; index++) {
          const word = new Date(2001, index).toLocaleString(language, { month }).toLowerCase().replace(".", "");
          if (words.includes(word)) return { month: index + 1, word };
        }
    return null;
  }

  function isSameDate(held, [, year, month, day]) {
    const found = numbersIn(held);
    const named = monthIn(held);
    if (named) return named.month === +month && found.includes(+day) && found.includes(+year);
    const orders = [[year, month, day], [day, month, year], ...(held.includes(".") ? [] : [[month, day, year]])];
    return orders.some((order) => order.every((part, at) => [+part, part % 100].includes(found[at])));
  }

  /** A field may reformat a value, but not change it. */
  function means(held, asked) {
    if (bu.squeeze(held) === bu.squeeze(asked)) return true;
    if (!asked) return !/[1-9]/.test(held) && (held.includes("_") || !/\p{L}/u.test(held));
    if (ISO_DATE.test(asked)) return isSameDate(held, ISO_DATE.exec(asked));
    if (!NUMBER.test(asked)) return !!essence(asked) && essence(held).endsWith(essence(asked));
    const readings = [held.replace(/[^\d.-]/g, ""), held.replace(/[^\d,-]/g, "").replace(",", ".")];
    const isPhoneNumber = /^\d{6,}$/.test(asked) && /[(+]|\d-/.test(held) && essence(held).endsWith(asked);
    return isPhoneNumber || readings.some((reading) => reading && Number(reading) === Number(asked));
  }

  /** Spells the date as a pattern such as TT.MM.JJJJ, or another date, shows it. */
  function spelledLike(hint, [, year, month, day, time]) {
    const [, first, mark, second, third] = /(\p{L}{1,4}|\d{1,4})([./-])(\p{L}{1,2}|\d\d?)\2(\p{L}{1,4}|\d{1,4})/u.exec(hint) ?? [];
    if (!first) return [];
    const isDayFirst = mark === "." || /^[mм]/i.test(second) || first > 12;
    const isMonthFirst = /^[mм]/i.test(first) || second > 12;
    const order = first.length === 4 ? [year, month, day] : isMonthFirst ? [month, day, year] : [day, month, year];
    const isClear = first.length === 4 || (third.length === 4 && (isDayFirst || isMonthFirst));
    return isClear ? [order.join(mark) + (time ? ` ${time}` : "")] : [];
  }

  /** The texts to try in turn. `hints` are the field's earlier value, its placeholder and its label. */
  function spellings(asked, hints) {
    const date = ISO_DATE.exec(asked);
    if (date) return [...new Set([...hints.flatMap((hint) => spelledLike(hint, date)).slice(0, 1), asked])];
    const [whole, fraction] = NUMBER.test(asked) ? asked.split(".") : [];
    // The field may want the other decimal mark, or fill its cents from the right.
    const others = fraction ? [`${whole},${fraction}`, ...[".", ","].map((mark) => whole + mark + fraction.padEnd(2, "0"))] : [];
    return [...new Set([asked, ...others])];
  }

  /** The month that a calendar's title shows, counted from the year 0. */
  function monthOfTitle(title) {
    const year = /\d{4}/.exec(title)?.[0];
    const number = numbersIn(title).find((found) => found >= 1 && found <= 12);
    const named = number ? { month: number, word: "" } : monthIn(title);
    return year && named ? { count: year * 12 + named.month, word: named.word } : null;
  }

  bu.values = { dateOf: (text) => ISO_DATE.exec(text)?.slice(1, 4), means, monthOfTitle, spellings };
})();
