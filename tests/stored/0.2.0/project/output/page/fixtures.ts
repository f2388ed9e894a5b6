import { test as base } from '@playwright/test';

declare const process: { env: Record<string, string | undefined> };

/** A storage state has no sessionStorage, so a login that is kept there travels in localStorage, under this key. */
const SESSION_STORAGE = 'brow-use.sessionStorage';

function restoreSessionStorage(key: string): void {
  const saved = window.origin === 'null' ? null : localStorage.getItem(key);
  if (!saved) return;
  for (const [name, value] of Object.entries<string>(JSON.parse(saved))) sessionStorage.setItem(name, value);
  localStorage.removeItem(key);
}

/** Playwright's `test`, for this app. What the config sets comes first. */
export const test = base.extend({
  baseURL: async ({ baseURL }, use) => {
    await use(baseURL ?? process.env.BASE_URL ?? 'http://127.0.0.1:38443');
  },
  // The size at which the app was explored: a narrower page may fold its menus away.
  viewport: async ({ viewport }, use, { project }) => {
    await use('viewport' in project.use ? viewport : { width: 480, height: 240 });
  },
  storageState: async ({ storageState }, use) => {
    await use(storageState ?? process.env.STORAGE_STATE);
  },
  context: async ({ context }, use) => {
    await context.addInitScript(restoreSessionStorage, SESSION_STORAGE);
    await use(context);
  },
  launchOptions: [
    async ({ launchOptions }, use) => {
      await use({ executablePath: process.env.BROW_USE_BROWSER, ...launchOptions });
    },
    { scope: 'worker' },
  ],
});
