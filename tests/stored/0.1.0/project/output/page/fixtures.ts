import { type BrowserContext, expect, type Page, test as base } from '@playwright/test';
import { LoginPage } from './login-page';

declare const process: { env: Record<string, string | undefined> };

export async function signIn(page: Page): Promise<void> {
  const password = process.env.BROW_USE_SECRET_PASSWORD;
  if (!password) throw new Error('Set BROW_USE_SECRET_PASSWORD to sign in.');
  const username = process.env.APP_USERNAME ?? 'anna';
  const login = new LoginPage(page);
  await login.goto();
  await login.userNameInput.fill(username);
  await login.passwordInput.fill(password);
  await login.signInButton.click();
  await expect(login.passwordInput).toBeHidden({ timeout: 30_000 });
  await page.waitForLoadState();
}

let signedIn: Awaited<ReturnType<BrowserContext['storageState']>> | undefined;

/** Playwright's `test`, signed in once for each worker. A base URL or a storage state in the config comes first. */
export const test = base.extend({
  baseURL: async ({ baseURL }, use) => {
    await use(baseURL ?? process.env.BASE_URL ?? 'http://127.0.0.1:45033');
  },
  storageState: async ({ storageState, baseURL, browser }, use) => {
    const given = storageState ?? process.env.STORAGE_STATE;
    if (!given && !signedIn) {
      const page = await browser.newPage({ baseURL, storageState: undefined });
      await signIn(page);
      signedIn = await page.context().storageState({ indexedDB: true });
      await page.close();
    }
    await use(given ?? signedIn);
  },
  launchOptions: [
    async ({ launchOptions }, use) => {
      await use({ executablePath: process.env.BROW_USE_BROWSER, ...launchOptions });
    },
    { scope: 'worker' },
  ],
});
