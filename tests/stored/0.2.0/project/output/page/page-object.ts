import type { Locator, Page } from '@playwright/test';
import { errorOf, errorOn, messageOn } from './support/outcomes';

/** The base of every page object, and a place for what they all need. */
export abstract class PageObject {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** The latest confirmation or notice, such as "Saved". */
  get message(): Locator {
    return messageOn(this.page);
  }

  /** The first error that shows. */
  get error(): Locator {
    return errorOn(this.page);
  }

  /** The error of one field, which is given by its key in `fill`, its label or its locator. */
  errorFor(field: Locator | string): Locator {
    return errorOf(this, field);
  }
}
