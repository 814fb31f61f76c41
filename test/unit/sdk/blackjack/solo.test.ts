import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { makeLog } from '../../../../src/protocol/messages.ts';
import { post } from '../../../../src/sdk/bank/post.ts';
import { netOf } from '../../../../src/sdk/bank/receipt.ts';
import { roundOf } from '../../../../src/sdk/blackjack/dealer.ts';
import {
  actSolo,
  dealSolo,
  NEW_SOLO,
  positionOf,
  StalePlayError,
  soloSchema,
} from '../../../../src/sdk/blackjack/solo.ts';
import { verifyBlackjackLog } from '../../../../src/sdk/blackjack/verify.ts';
import { parseWith } from '../../../../src/sdk/schema.ts';
import { bankWith } from '../../../support/bank.ts';
import { riggedDeck, soloChanges } from './support/games.ts';

const dealt = (names, stakes = [100]) => dealSolo(NEW_SOLO, 'new', stakes, 0, () => riggedDeck(names));

describe('solo play', () => {
  it('keeps the bank, the tally and the log in step', () => {
    let books = bankWith(1_000_000);
    const entries = [];
    for (const { state, moves, log } of soloChanges(1, 120)) {
      entries.push(...log);
      for (const move of moves) books = post(books, move);
      if (roundOf(state.dealer).turn !== null) continue;
      const rounds = entries.filter((entry) => entry.type === 'round');
      const logged = rounds.flatMap((entry) => entry.net).reduce((sum, net) => sum + net);
      const won = rounds.flatMap((entry) => entry.spots.flat()).filter((hand) => hand.returned > hand.stake).length;
      expect([books.account.balance - 1_000_000, books.account.pockets]).toEqual([logged, []]);
      expect(state.tally).toEqual({ net: logged, won });
    }
    expect(verifyBlackjackLog(makeLog('blackjack', entries)).ok).toBe(true);
  });

  it('books play and information apart, each net', () => {
    const changes = [dealt('Ts 9d 2h 8d 3d 6s', [200])];
    for (const action of ['odds', 'call safe', 'peek', 'hit']) {
      const { state } = changes.at(-1);
      changes.push(actSolo(state, positionOf(state), action, 800));
    }
    const moves = changes.flatMap((change) => change.moves);
    const { receipts } = moves.reduce((books, move) => post(books, move), { ...bankWith(2000), receipts: [] });
    expect(receipts.map((receipt) => [receipt.source, receipt.note, receipt.amount, netOf(receipt)])).toEqual([
      ['blackjack', 'Round 1: stake', -200, 0],
      ['blackjack-information', 'Round 1: odds', -100, -100],
      ['blackjack-information', 'Round 1: call safe', -100, 0],
      ['blackjack-information', 'Round 1: call safe', 145, 45],
      ['blackjack-information', 'Round 1: peek', -600, -600],
      ['blackjack', 'Round 1: result', 400, 200],
    ]);
  });

  it('refuses a repeat, a deal in mid-round and what the bank cannot cover', () => {
    const { state } = dealt('2s 9d 2h 8d 3d');
    const at = positionOf(state);
    expect(() => actSolo(actSolo(state, at, 'hit', 0).state, at, 'hit', 0)).toThrow(StalePlayError);
    expect(() => dealSolo(state, 'new', [100], 0, null)).toThrow(StalePlayError);
    expect(() => dealSolo(state, at, [100], 0, null)).toThrow('The round is not over yet.');
    expect(() => actSolo(state, at, 'split', 99)).toThrow('That costs 1.00 jbits, and you have 0.99.');
  });

  it('resumes a game that version 1 stored in mid-round', () => {
    const stored = JSON.parse(readFileSync('test/fixtures/blackjack-solo-v1.json', 'utf8'));
    const solo = parseWith(soloSchema, stored.state, 'game');
    expect(solo).toEqual(stored.state);
    const { log } = actSolo(solo, positionOf(solo), 'stand', 0);
    expect(log).toMatchObject([{ type: 'round', round: solo.dealer.deal.round }]);
    expect(verifyBlackjackLog(makeLog('blackjack', [...stored.log, ...log])).ok).toBe(true);
  });
});
