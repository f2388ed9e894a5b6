import { expect, type Page } from '@playwright/test';

/** Returns what stands for each `{}` of the URL in the page's first such link, so that any data will do. */
export async function idsInLink(page: Page, url: string): Promise<string[]> {
  const parts = (text: string) => {
    const [path = '', query = ''] = text.split(/\?(.*)/);
    return { segments: path.replace(/\/$/, '').split('/'), query: new URLSearchParams(query) };
  };
  const idsIn = (link: string) => {
    const [wanted, given] = [parts(url), parts(link)];
    const pairs = wanted.segments.map((segment, index) => [segment, decodeURIComponent(given.segments[index] ?? '')]);
    wanted.query.forEach((value, key) => pairs.push([value, given.query.get(key) ?? '']));
    const fits = pairs.every(([one = '', other]) => (one === '{}' ? other : decodeURIComponent(one) === other));
    const ids = pairs.filter(([one]) => one === '{}').map(([, id = '']) => id);
    return fits && wanted.segments.length === given.segments.length ? [ids] : [];
  };
  let found: string[][] = [];
  await expect(async () => {
    const links = page.locator('a[href]').filter({ visible: true });
    const urls = await links.evaluateAll((all: HTMLAnchorElement[]) =>
      all
        .filter((link) => link.origin === location.origin)
        // A hash counts only as a route: the `#main` of a skip link is no id.
        .map((link) => link.pathname + link.search + (link.hash.includes('/') ? link.hash : '')),
    );
    found = urls.flatMap(idsIn);
    expect(found, `a link to ${url}`).not.toEqual([]);
  }).toPass({ timeout: 20_000 });
  return found[0] ?? [];
}
