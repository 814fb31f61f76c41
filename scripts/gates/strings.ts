import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import { type Gate, replacing } from './gate.ts';
import { tourScreens } from './screens.ts';
import { openCabinet, press, SCREENS, TIGHT_SCREENS, withPage } from './visit.ts';

/** Every sheet and message of free play. What only a casino can cause is set in test/unit/web/cabinet. */
const TOUR = [
  ...['h', 'ArrowRight', 'ArrowRight', 'Escape', 'l', 'Escape', 't', 'm', 'n'],
  // The editor: blank, each menu ticket, a ticket too rare to sell, and its mend.
  ...['d', 'r', 'p', 'p', 'p', 'p', 'p', 'p', ' ', '-', 'Enter', 'Escape'],
  ...['a', '1', '3', '4', 'Escape'],
  ...['e', '1', ',', '5', 'y', 'ArrowUp', 'ArrowUp', 'Enter'],
  ...['Enter', 's', 'c', 'c', 'Escape', 'r', 'Escape', 'l', '1', 's', 'Enter', 'f', 'p', 'Escape'],
];

/** Chooses every ticket of every board, and plays a line and a menu ticket on each board. */
async function walkTheMenus(page: Page) {
  for (let board = 0; board < 5; board++) {
    const rows = await page.getByRole('radio').count();
    await press(page, ...Array.from({ length: rows }, () => 'ArrowDown'));
    await press(page, '7', '1', '2', 'Enter', 's', 'Escape', 'Enter', 's', 'b');
  }
}

export const strings: Gate = {
  title: 'Every string has its glyphs and fits its slot',
  async check(subject) {
    let frames = 0;
    for (const viewport of [...TIGHT_SCREENS, SCREENS.gallery, SCREENS.turned]) {
      await withPage(subject, { viewport, hasTouch: viewport === SCREENS.turned }, async (page) => {
        await openCabinet(page);
        // The painter lists each frame's misprints on the canvas.
        const seen = await page.locator('#lamps').evaluateHandle((canvas: HTMLElement) => {
          const lists = [canvas.dataset.misprints];
          new MutationObserver(() => lists.push(canvas.dataset.misprints)).observe(canvas, { attributes: true });
          return lists;
        });
        const walks = [() => tourScreens(page, async () => {}), () => press(page, ...TOUR), () => walkTheMenus(page)];
        for (const walk of walks) {
          await walk();
          const misprints = new Set((await seen.jsonValue()).filter(Boolean));
          assert.equal(misprints.size, 0, `misprinted at ${viewport.width} px: ${[...misprints].join(', ')}`);
        }
        frames += (await seen.jsonValue()).length;
      });
    }
    return `${frames} frames`;
  },
  faults: [
    { name: 'a missing glyph', file: 'script', plant: replacing('OLDER', 'ÆLDER'), caught: /misprinted.*ÆLDER/ },
    {
      name: 'a label too long',
      file: 'script',
      plant: replacing('SKIP AHEAD', 'SKIP AHEAD TO THE VERY END OF THE GAME'),
      caught: /misprinted.*VERY END/,
    },
  ],
};
