import type { Locator } from '@playwright/test';

const DATA_ROW =
  'xpath=self::*[.//td or .//*[@role="cell" or @role="gridcell"]][not(parent::thead or ' +
  'parent::tfoot)][not(.//*[@role="columnheader"])][count(*) > 1 or not(*/@colspan > 1)]';
const HEADER = 'self::th[not(../td) or ancestor::thead] or self::td[ancestor::thead] or @role="columnheader"';
const LABEL = 'normalize-space(translate(., "\u00a0▲▼△▽▴▾↑↓⇅↕⬍", " "))';
const CELL =
  'self::td or self::th or @role="cell" or @role="gridcell" or @role="rowheader" or ' +
  '@role="columnheader"';

/** The rows that hold records: not the header, the footer or "No results". */
export function rowsOf(table: Locator): Locator {
  return table.getByRole('row').locator(DATA_ROW);
}

/** The cell under this header, wherever the column is now, in the row that has this text or this index. */
export function cellOf(rows: Locator, key: string | number, column: string): Locator {
  const row = typeof key === 'number' ? rows.nth(key) : rows.filter({ has: rows.page().getByText(key, { exact: true }) });
  const text = `concat("", "${column.replaceAll('"', `", '"', "`)}")`;
  const says = `normalize-space()=${text} or ${LABEL}=${text}`;
  const named = `descendant::*[${HEADER}][descendant-or-self::*[${says} or text()[${says}]]]`;
  const header = `ancestor::*[${named}][1]/${named}[1]`;
  const width = (cells: string) => `count(${cells}[not(@colspan)]) + sum(${cells}/@colspan)`;
  const isBelow = `${width(`preceding-sibling::*[${CELL}]`)} = ${width(`${header}/preceding-sibling::*[${CELL}]`)}`;
  const isNumbered = `@aria-colindex and ${header}/@aria-colindex`;
  return row.locator(
    `xpath=descendant::*[${CELL}][${header}][@aria-colindex = ${header}/@aria-colindex or (not(${isNumbered}) and ${isBelow})]`,
  );
}
