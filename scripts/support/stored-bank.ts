import type { Page } from '@playwright/test';
import type { Contents } from '../../src/web/ui/bank/database.ts';
import { DATABASE } from '../../src/web/ui/bank/indexed-db.ts';

/** Writes records into the site's stored bank, as if an earlier visit had left them, from a page that runs no code. */
export async function storeRecords(page: Page, site: string, contents: Contents): Promise<void> {
  await page.goto(new URL('/site.config.json', site).href);
  await page.evaluate(
    ([name, json]) =>
      new Promise<void>((resolve, reject) => {
        const stores = Object.entries(JSON.parse(json) as Contents);
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => stores.map(([store]) => opening.result.createObjectStore(store));
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const tx = opening.result.transaction(opening.result.objectStoreNames, 'readwrite');
          for (const [store, records] of stores) {
            for (const [key, value] of records) tx.objectStore(store).put(value, key as IDBValidKey);
          }
          tx.oncomplete = () => resolve();
          tx.onabort = () => reject(tx.error);
          opening.result.close();
        };
      }),
    [DATABASE, JSON.stringify(contents)],
  );
}
