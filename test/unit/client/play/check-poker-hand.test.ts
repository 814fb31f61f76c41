import { describe, expect, it } from 'vitest';
import { checkPokerHand } from '../../../../src/client/play/check-poker-hand.ts';
import { observeRound } from '../../../../src/client/play/observed-round.ts';
import { keccak256, toWord } from '../../../../src/sdk/bytes.ts';
import { pokerGame } from '../../../../src/sdk/poker/table-game.ts';
import { contributionFor } from '../../../../src/sdk/table/deal.ts';
import { advance, contribute } from '../../../../src/sdk/table/fair-deal.ts';
import { TIMING } from '../../../../src/sdk/table/limits.ts';
import { TableMachine } from '../../../../src/sdk/table/machine.ts';
import { emptyTable } from '../../../../src/sdk/table/state.ts';
import { viewTable } from '../../../../src/sdk/table/view.ts';

const SECRET = toWord(7);
const SECRETS = new Map([[1, SECRET]]);

/** One hand as seat 0 sees it and as the table logs it. Every log is true to itself. */
function play({ salt = toWord(1), bytes = contributionFor(SECRET, keccak256(salt)), bet = 'bet 2' } = {}) {
  const machine = new TableMachine(pokerGame, emptyTable(pokerGame, 0), 0, TIMING);
  const rounds = new Map();
  const look = () => {
    advance(machine, new Set(['Ada', 'Bo']), () => salt);
    observeRound(rounds, viewTable(pokerGame, machine.table, 0, TIMING));
  };
  for (const [seat, name] of ['Ada', 'Bo'].entries()) machine.sit(seat, { name, key: name, buyIn: name, paidIn: 800 });
  look();
  for (const [key, sent] of Object.entries({ Ada: bytes, Bo: toWord(9) }))
    contribute(machine, key, keccak256(salt), sent);
  for (const move of [bet, 'fold']) {
    look();
    machine.move(machine.table.turn.seat, machine.table.at, move);
  }
  return { entry: machine.log[0], observed: rounds.get(1) };
}

const failure = (entry, observed) => checkPokerHand(entry, observed, SECRETS).report.checks.find(({ ok }) => !ok)?.name;

describe('a browser’s own check', () => {
  const honest = play();

  it('passes an honest hand, and claims no more than it saw', () => {
    expect(failure(honest.entry, honest.observed)).toBeUndefined();
    expect(checkPokerHand(honest.entry, honest.observed, SECRETS).passed).toMatch(
      /committed before play, and your own random bytes/,
    );
    expect(checkPokerHand(honest.entry, {}, new Map()).passed).toBe(
      'The log adds up, though this page did not see the deal.',
    );
  });

  it('catches a salt that replaced the one announced', () => {
    const { entry, observed } = play({ salt: toWord(2) });
    expect(failure(entry, { ...observed, announced: honest.observed.announced })).toBe('Hand 1: salt');
  });

  it('catches bytes that are not its own, after a reload too', () => {
    const { entry, observed } = play({ bytes: toWord(3) });
    expect([failure(entry, observed), failure(entry, {})]).toEqual(['Hand 1: word', 'Hand 1: word']);
  });

  it('catches cards that the deck never gave it', () => {
    const { first } = honest.observed;
    const shown = play({ salt: toWord(2) }).observed;
    expect(failure(honest.entry, { first: { ...first, play: shown.first.play } })).toBe('Hand 1: your cards');
    expect(failure(honest.entry, { first, latest: shown.latest })).toBe('Hand 1: as played');
  });

  it('catches a log of other actions than it saw', () => {
    expect(failure(play({ bet: 'bet 4' }).entry, honest.observed)).toBe('Hand 1: as played');
  });

  it('fails a misshapen entry without throwing', () => {
    expect(failure({ ...honest.entry, record: null }, honest.observed)).toBe('Hand: form');
  });
});
