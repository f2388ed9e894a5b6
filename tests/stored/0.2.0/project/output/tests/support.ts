import { expect, type Locator, type Page, type Request, test } from '@playwright/test';

type Order = 'ascending' | 'descending';
type List = { page: Page; rows: Locator; goto(): Promise<void>; cell(row: number, column: string): Locator };

/** For the accounts that tests make. Nobody knows it after the run. */
export const PASSWORD = `Pw-${Math.random().toString(36).slice(2)}-Z9`;

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAFUlEQVR42mM0TpvJgA0wMeAAg1MCAPNOAUKMKU0hAAAAAElFTkSuQmCC';
/** A request that stays open for longer is one by which the page listens for news. */
const LONGEST_REQUEST_MS = 10_000;
const underWay = new WeakMap<Page, Map<Request, number>>();

export function watchRequests(page: Page): void {
  const open = new Map<Request, number>();
  underWay.set(page, open);
  page.on('request', (request) => ['document', 'xhr', 'fetch'].includes(request.resourceType()) && open.set(request, Date.now()));
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => open.delete(request));
  // A script may not read the answer to its write, which then never finishes.
  page.on('response', (response) => response.request().method() !== 'GET' && open.delete(response.request()));
}

/** Waits until the page has the answers to its requests and has drawn them, so that what is missing is truly missing. */
export async function settled(page: Page): Promise<void> {
  const isBusy = () => [...(underWay.get(page)?.values() ?? [])].some((since) => Date.now() - since < LONGEST_REQUEST_MS);
  for (let calm = 0; calm < 2; calm = isBusy() ? 0 : calm + 1) {
    await page.waitForLoadState();
    await page.waitForFunction(() => new Promise((resolve) => requestAnimationFrame(() => resolve(true))));
  }
}

/** Turns a list's pages until it shows the row, or has no more. */
export async function turnTo(row: Locator, next: Locator): Promise<void> {
  const page = row.page();
  for (let shown = '', turns = 0; ; turns++) {
    await settled(page);
    const text = await page.locator('body').innerText();
    if (text === shown || (await row.count()) || !(await next.isVisible())) return;
    if (await next.locator(':scope:is(:disabled, [aria-disabled=true], .disabled, .disabled *)').count()) return;
    expect(turns, 'the number of pages turned').toBeLessThan(40);
    shown = text;
    await next.click();
  }
}

/** Does what makes the page's script send a write, and waits for the app's answer. */
export async function written(page: Page, action: () => Promise<unknown>): Promise<void> {
  await Promise.all([page.waitForResponse((response) => !['GET', 'OPTIONS'].includes(response.request().method())), action()]);
  await settled(page);
}

/** Does what makes the page's script send a write and then load a page, and waits for that page. */
export async function reloaded(page: Page, action: () => Promise<unknown>): Promise<void> {
  await Promise.all([page.waitForEvent('load'), action()]);
  await settled(page);
}

/** What a record's page shows after this label. */
export function fact(page: Page, label: string): Locator {
  return page.getByText(label, { exact: true }).filter({ visible: true }).locator('xpath=following::*[normalize-space()][1]');
}

/** Lets a form reach the server even though the browser would object to it. */
export async function skipBrowserChecks(button: Locator): Promise<void> {
  await button.evaluate((it: HTMLButtonElement) => it.form?.setAttribute('novalidate', ''));
}

/** Writes a small picture or text file with this name, and returns its path. */
export async function sampleFile(name: string): Promise<string> {
  const { writeFile } = await import('node:fs/promises' as string);
  const path = test.info().outputPath(name);
  await (name.endsWith('.png') ? writeFile(path, PNG, 'base64') : writeFile(path, `${name}\n`));
  return path;
}

/** Where each cell stands in its row. */
const places: (cells: Element[]) => number[] = (cells) =>
  cells.map((cell) => [...(cell.closest('tr, [role=row]')?.querySelectorAll('td, th, [role$=cell], [role=rowheader]') ?? [])].indexOf(cell));

/** The first text of each row's cell in that place, without the rows that other tests have made for the moment. */
const firstTexts: (rows: Element[], place: number) => string[] = (rows, place) =>
  rows
    .filter((row) => !/zq[a-z]{6}/.test(row.textContent ?? ''))
    .flatMap((row) => [...row.querySelectorAll('td, th, [role$=cell], [role=rowheader]')].slice(place, place + 1))
    .map((cell) => {
      const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        const text = texts.currentNode.textContent?.replace(/\s+/g, ' ').trim();
        if (text && texts.currentNode.parentElement?.checkVisibility()) return text;
      }
      return cell.querySelector('img')?.alt ?? '';
    });

function isSorted(texts: string[], order: Order): boolean {
  const isNumeric = texts.every((text) => /^-?\d+(\.\d+)?$/.test(text));
  const readings: (string | number)[][] = isNumeric ? [texts.map(Number)] : [texts, texts.map((it) => it.toLowerCase())];
  const rising = readings.map((values) => (order === 'ascending' ? values : [...values].reverse()));
  return texts.length > 0 && rising.some((values) => values.every((value, at) => !at || values[at - 1] <= value));
}

/** One column of a list. */
export class Column {
  readonly list: List;
  readonly header: string;
  /** It is looked up once, since that takes long in a large page. */
  private place?: number;

  constructor(list: List, header: string) {
    this.list = list;
    this.header = header;
    test.slow(); // A check loads the list several times, and may wait for each.
  }

  async texts(): Promise<string[]> {
    await settled(this.list.page);
    this.place ??= (await this.list.cell(0, this.header).evaluateAll(places))[0];
    return this.place === undefined ? [] : this.list.rows.evaluateAll(firstTexts, this.place);
  }

  async last(): Promise<string> {
    await expect(this.list.rows.first()).toBeVisible();
    return (await this.texts()).slice(-1)[0];
  }

  async expectToHave(text: string): Promise<void> {
    await this.poll((texts) => texts).toContain(text);
  }

  async expectOnly(text: string): Promise<void> {
    await this.poll((texts) => [...new Set(texts)]).toEqual([text]);
  }

  /** Without an order, either will do. */
  async expectSorted(order?: Order): Promise<void> {
    const orders: Order[] = order ? [order] : ['ascending', 'descending'];
    const wanted = orders.join(' or ');
    await this.poll((texts) => (orders.some((one) => isSorted(texts, one)) ? wanted : texts)).toEqual(wanted);
  }

  /** Opens the list and turns its page. It starts again if another test's record has shifted the rows meanwhile. */
  async expectOtherRowsAfter(turn: () => Promise<unknown>): Promise<void> {
    await expect(async () => {
      await this.list.goto();
      await expect(this.list.rows.first()).toBeVisible();
      const first = await this.texts();
      await turn();
      const second = await this.texts();
      expect(second).not.toEqual([]);
      expect(second.filter((text) => first.includes(text))).toEqual([]);
    }).toPass({ timeout: 25_000 });
  }

  /** Goes through the pages by their numbers. Their rows must add up to the number that `total` finds on the first. */
  async expectTotal(total: RegExp, role: 'link' | 'button'): Promise<void> {
    const { page, rows } = this.list;
    await expect(async () => {
      await this.list.goto();
      const said = Number(total.exec(await page.getByText(total).first().innerText())?.[1]);
      let count = 0;
      for (let next = 2; ; next++) {
        await settled(page);
        count += await rows.count();
        const turn = page.getByRole(role, { name: String(next), exact: true });
        if (!(await turn.count())) break;
        await turn.click();
      }
      expect(count, 'the rows of all pages').toBe(said);
    }).toPass({ timeout: 40_000 });
  }

  private poll<T>(reading: (texts: string[]) => T) {
    return expect.poll(async () => reading(await this.texts()), { message: `the column ${this.header}`, timeout: 15_000 });
  }
}
