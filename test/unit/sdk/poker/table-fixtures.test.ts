import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseSolo, soloView } from '../../../../src/sdk/poker/solo.ts';
import { parsePokerLog, verifyPokerLog } from '../../../../src/sdk/poker/verify.ts';

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../../fixtures/${name}`, import.meta.url), 'utf8'));

it('verifies a log exported by version 1', () => {
  const log = fixture('poker-log-v1.json');
  expect(verifyPokerLog(log)).toMatchObject({ ok: true, subject: 'Poker log, hands 1 to 2' });
  expect(parsePokerLog(log)).toEqual(log.entries);
});

it('resumes a solo hand stored by version 1', () => {
  const { round, play } = soloView(parseSolo(fixture('solo-table-v1.json')));
  expect([round, play.last.round, play.seats[0].net]).toEqual([2, 1, -100]);
  expect(play.hand.players[0].cards).toEqual([29, 10, 17, 21, 25]);
});
