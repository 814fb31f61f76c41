import { expect, test } from '@playwright/test';
import { createServer } from 'vite';

test('npm run dev runs the cabinet on Preact, as the build does, and the other pages on React', async ({ page }) => {
  const server = await (await createServer({ logLevel: 'error', server: { port: 0 } })).listen();
  try {
    for (const [path, library] of [
      ['', 'preact'],
      ['?ref=test', 'preact'],
      ['verify/', 'react'],
    ]) {
      await page.goto(server.resolvedUrls.local[0] + path);
      // Only React leaves its fibers on the elements that it makes.
      const libraryOf = (element) =>
        Object.keys(element).some((key) => key.startsWith('__reactFiber')) ? 'react' : 'preact';
      await expect.poll(() => page.getByRole('button').first().evaluate(libraryOf)).toBe(library);
    }
  } finally {
    await server.close();
  }
});
