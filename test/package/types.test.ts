import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, it } from 'vitest';
import { run, tool } from './support.ts';

// A library that returns these values must write their types into its own declarations, and can use only our exports.
const LIBRARY = `
import type { Host, Round } from 'replay-casino/host';
import { type EscrowedTable, joinTable, openTable } from 'replay-casino/table';

export const partsOf = (host: Host) => [host.getState().token, host.getState().limit, host.verify('key')] as const;
export const positionOf = (round: Round) => (round.status === 'break' ? round.position : null);
export const poker = async (service: string) => joinTable(await openTable({ service }));
export const blackjack = async (service: string) => joinTable(await openTable({ service, game: 'blackjack' }));
export const turnsOf = (table: EscrowedTable) => table.turns();
`;

it('a strict TypeScript library can name what the host and the tables return', () => {
  const { folder } = inject('packed');
  writeFileSync(join(folder, 'library.ts'), LIBRARY);
  const options = ['--strict', '--declaration', '--noEmit', '--skipLibCheck', '--module', 'nodenext'];
  expect(run(folder, tool('tsc'), [...options, 'library.ts'])).toBe('');
});
