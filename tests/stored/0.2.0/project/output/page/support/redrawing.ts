import type { Page } from '@playwright/test';
import { SCRIPT } from './in-page';

/** Does what changes a list, and waits for the requests and the short timers that it sets off, as a search's pause is. */
export async function redrawn(page: Page, action: () => Promise<void>): Promise<void> {
  await page.waitForLoadState('domcontentloaded');
  if (!(await page.evaluate('Symbol.for("brow-use.fields") in globalThis'))) await page.evaluate(SCRIPT);
  await page.evaluate('globalThis[Symbol.for("brow-use.fields")].watch()');
  await action();
  try {
    await page.evaluate('globalThis[Symbol.for("brow-use.fields")]?.watched()');
  } catch (error) {
    if (!/context was destroyed/.test(String(error))) throw error;
    await page.locator(':root').waitFor({ state: 'attached' }); // The results are on another page.
  }
  await page.waitForLoadState('domcontentloaded');
}
