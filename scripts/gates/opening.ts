import assert from 'node:assert/strict';
import { appending, type Gate } from './gate.ts';
import { readControls, readLamps, rowIsPainted, spells } from './lamps.ts';
import { openCabinet, SCREENS, withPage } from './visit.ts';

export const opening: Gate = {
  title: 'The score and the whole menu are painted and usable with no input',
  async check(subject) {
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      await withPage(subject, { viewport }, async (page) => {
        await openCabinet(page);
        const lamps = await readLamps(page, await page.screenshot());
        const board = { x: 0, y: 0, w: lamps.cols, h: lamps.rows };
        for (const digit of '85') {
          const shown = [7, 6, 5, 4, 3].some((scale) => spells(lamps, { ...board, h: 90 }, digit, scale));
          assert.ok(shown, `the score's ${digit} is not on the ${screen} screen`);
        }
        // The comma hangs below the line, so the headline is read on either side of it.
        for (const part of ['13 OF 1', '287 · 96.03×']) assert.ok(spells(lamps, board, part), `"${part}" is missing`);
        const rows = await readControls(page, '[type=radio]');
        assert.equal(rows.length, 6, `the menu has ${rows.length} rows`);
        for (const row of rows) assert.ok(rowIsPainted(lamps, row), `"${row.name}" is not painted`);
        for (const { id, disabled, pixels } of [...rows, ...(await readControls(page, '#primary'))]) {
          const centre = [pixels.x + pixels.width / 2, pixels.y + pixels.height / 2];
          const onTop = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id, centre);
          assert.ok(onTop === id && !disabled, `${id} cannot be pressed`);
        }
      });
    }
    return `on ${Object.keys(SCREENS).length} screens`;
  },
  faults: [
    {
      name: 'a splash screen',
      file: 'page',
      plant: appending('<div style="position: fixed; inset: 0; background: #000"></div>'),
      caught: /score's 8 is not/,
    },
    { name: 'dead controls', file: 'style', plant: appending('.hotspot{pointer-events:none}'), caught: /be pressed/ },
  ],
};
