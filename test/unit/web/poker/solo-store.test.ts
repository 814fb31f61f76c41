import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { moveSolo } from '../../../../src/sdk/poker/solo.ts';
import { parseWith } from '../../../../src/sdk/schema.ts';
import { soloSlot, withReceipts } from '../../../../src/web/poker/solo-store.ts';

it('resumes a solo hand stored by version 1, and settles the pocket that it was staked from', () => {
  const { version, state } = JSON.parse(readFileSync('test/fixtures/poker-solo-slot-v1.json', 'utf8'));
  expect(version).toBe(soloSlot.version);
  const { moves, log } = withReceipts(moveSolo(parseWith(soloSlot.schema, state, 'solo table'), 'fold', 2000));
  expect(moves).toMatchObject([{ type: 'settle', pocket: 'solo-poker:1', amount: 700, wagered: 100 }]);
  expect(log).toHaveLength(1);
});
