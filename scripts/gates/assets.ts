import type { Subject } from './gate.ts';
import { tourScreens } from './screens.ts';
import { openCabinet, press, SCREENS, withPage } from './visit.ts';

export interface Asset {
  readonly path: string;
  /** The browser's name for what it is: script, image, font and so on. */
  readonly kind: string;
  readonly body: Buffer;
}

/** Every file that `/` loads with sound on, through every screen and sheet. */
export function loadedAssets(subject: Subject): Promise<Asset[]> {
  return withPage(subject, { viewport: SCREENS.phone }, async (page) => {
    const kinds = new Map<string, string>();
    page.on('request', (request) => kinds.set(request.url(), request.resourceType()));
    await openCabinet(page);
    await press(page, 'm');
    await tourScreens(page, async () => {});
    await press(page, 'r', 'Escape', 'h', 'Escape', 'e', 'Escape');
    // A headless browser asks for no icon.
    kinds.set(await page.locator('link[rel=icon]').evaluate((link: HTMLLinkElement) => link.href), 'icon');
    const download = async ([url, kind]: [string, string]) => {
      const body = await (await page.request.get(url)).body();
      return { path: new URL(url).pathname, kind, body };
    };
    return Promise.all([...kinds].filter(([url]) => url.startsWith(subject.url)).map(download));
  });
}
