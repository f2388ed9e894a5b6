import { type Browser, expect, type Page } from '@playwright/test';

declare const process: { env: Record<string, string | undefined> };

const CODE_FIELD =
  'input:is([autocomplete=one-time-code], [name*=otp i], [id*=otp i], [name*=mfa i], ' +
  '[name=passcode], [name*="2fa" i], [name=code], [maxlength="1"], ' +
  '[inputmode=numeric][maxlength="6"]):not([type=checkbox], [type=submit])';

export function secret(name: string): string {
  const value = process.env[`BROW_USE_SECRET_${name}`];
  if (!value) throw new Error(`Set BROW_USE_SECRET_${name}.`);
  return value;
}

/**
 * Adds the headers to each request for these origins, until the returned function is called. Playwright's own
 * `extraHTTPHeaders` and routes would also send them to other sites. It needs Chromium.
 */
export async function sendHeaders(browser: Browser, urls: string[], headers: Record<string, string>) {
  const session = await browser.newBrowserCDPSession();
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    const all = new Map([request.headers, headers].flatMap(Object.entries).map(([name, value]) => [name.toLowerCase(), value]));
    const sent = [...all].map(([name, value]) => ({ name, value }));
    session.send('Fetch.continueRequest', { requestId, headers: sent }).catch(() => {}); // Its page may be gone.
  });
  await session.send('Fetch.enable', { patterns: urls.map((url) => ({ urlPattern: `${new URL(url).origin}/*` })) });
  return () => session.detach();
}

/** Enters a one-time code, if the app asks for one after the password. */
export async function passSecondFactor(page: Page): Promise<void> {
  const field = page.locator(CODE_FIELD).filter({ visible: true }).first();
  const key = process.env.BROW_USE_SECRET_TOTP;
  const comes = (state: 'visible' | 'hidden') => field.waitFor({ state, timeout: 5_000 }).then(() => true, () => false);
  await page.waitForLoadState();
  if (!key) {
    const marked = field.and(page.locator('[autocomplete=one-time-code]'));
    return expect(marked, 'The app asks for a one-time code. Set BROW_USE_SECRET_TOTP or STORAGE_STATE.').toBeHidden();
  }
  if (!(await comes('visible'))) return;
  // An app takes a code only once, and another worker may have used this one.
  for (let attempt = 0; attempt < 3; attempt++) {
    const { code, lastsMs } = await oneTimeCode(key);
    const expiry = Date.now() + lastsMs;
    await field.fill('');
    await page.keyboard.type(code);
    await page.keyboard.press('Enter');
    if (await comes('hidden')) await page.waitForLoadState();
    if (!(await field.isVisible())) return;
    await page.waitForTimeout(Math.max(expiry - Date.now(), 0));
  }
  throw new Error('The app refused the one-time code. Check BROW_USE_SECRET_TOTP.');
}

/** The present code (RFC 6238) for a base32 key or an otpauth:// URL. */
async function oneTimeCode(key: string): Promise<{ code: string; lastsMs: number }> {
  const given = key.startsWith('otpauth:') ? new URL(key).searchParams : new URLSearchParams({ secret: key });
  const [periodMs, digits] = [Number(given.get('period') ?? 30) * 1000, Number(given.get('digits') ?? 6)];
  const letters = given.get('secret')?.toUpperCase().match(/[A-Z2-7]/g) ?? [];
  const bits = letters.map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'));
  const bytes = Uint8Array.from(bits.join('').match(/.{8}/g) ?? [], (byte) => Number.parseInt(byte, 2));
  const hash = (given.get('algorithm') ?? 'SHA1').toUpperCase().replace('SHA', 'SHA-');
  const signer = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash }, false, ['sign']);
  const [now, counter] = [Date.now(), new DataView(new ArrayBuffer(8))];
  counter.setUint32(4, Math.floor(now / periodMs));
  const mac = new DataView(await crypto.subtle.sign('HMAC', signer, counter));
  const number = mac.getUint32(mac.getUint8(mac.byteLength - 1) & 0xf) & 0x7fffffff;
  return { code: String(number % 10 ** digits).padStart(digits, '0'), lastsMs: periodMs - (now % periodMs) };
}
