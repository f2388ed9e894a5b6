import type { Page } from '@playwright/test';

/** The base of every page object, and a place for what they all need. */
export abstract class PageObject {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }
}
