import { test as base } from '../page/fixtures';
import { watchRequests } from './support';

declare const process: { env: Record<string, string | undefined> };

/** The host on which these tests were recorded. Those that write run there only. */
const SANDBOX_HOST = process.env.SANDBOX_HOST ?? '127.0.0.1';

const isThisMachine = (host: string) => /^(localhost|.+\.localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host);

/** Gives out names that no record has, and remembers them for the clean-up. */
export class Names {
  readonly given: string[] = [];

  next(stem: string): string {
    const letters = Array.from({ length: 6 }, () => String.fromCharCode(97 + Math.floor(Math.random() * 26)));
    const name = `${stem}zq${letters.join('')}`;
    this.given.push(name);
    return name;
  }
}

export const test = base.extend<{ mayWrite: void; names: Names }>({
  page: async ({ page }, use) => {
    watchRequests(page);
    await use(page);
  },
  mayWrite: async ({ baseURL }, use, testInfo) => {
    const host = new URL(baseURL ?? '').hostname;
    if (host !== SANDBOX_HOST && !(isThisMachine(host) && isThisMachine(SANDBOX_HOST))) {
      throw new Error(`This test writes, and ${host} is not ${SANDBOX_HOST}. If it may be changed, set SANDBOX_HOST=${host}.`);
    }
    testInfo.slow();
    await use();
  },
  names: async ({ mayWrite: _ }, use) => {
    await use(new Names());
  },
});
