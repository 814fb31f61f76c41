import { atom } from 'nanostores';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DisconnectedError } from '../../../../src/client/connection.ts';
import { OwnRecords } from '../../../../src/client/escrow/own-record.ts';
import { SeatActions } from '../../../../src/client/escrow/seat-actions.ts';
import { update } from '../../../../src/client/state.ts';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { dealHand } from '../../../../src/sdk/poker/deal.ts';
import { viewFor } from '../../../../src/sdk/poker/view.ts';
import { nodeDeps, stateWhen } from '../../../support/client-deps.ts';

/** A player in seat 0, with what the chain and the dealer say in the test's hands. */
function seatPlayer() {
  const asked = [];
  const ask = vi.fn(async (message) => asked.push(message));
  const connection = { state: atom({ connection: 'live', skew: 0 }), ask, open: vi.fn() };
  const chain = { state: atom({ hands: new Map(), block: 5 }), refresh: async () => {} };
  const seatKey = { seatAt: () => 0, sign: vi.fn(async () => '0x'), update() {} };
  const network = { at: { chainId: 1, escrow: '0x', table: toWord(1) } };
  const deps = { ...nodeDeps(), now: () => Date.now() };
  const records = new OwnRecords(deps.storage, 'a');
  const player = new SeatActions({
    ...deps,
    records,
    network,
    chain,
    seatKey,
    connection,
    acknowledgements: { expect() {} },
  });

  async function deal(number, dealtIn, needsSignIn = []) {
    const hands = new Map(chain.state.get().hands).set(number, { dealt: { args: { dealtIn } } });
    const hand = { saltHash: toWord(3), word: toWord(2), button: 1, dealtIn: [0, 1] };
    update(chain.state, { hands, table: { handNumber: number, hand, players: [{ stack: 800 }, { stack: 800 }] } });
    show({ you: {} }, { nextHand: number + 1, needsSignIn });
    await new Promise(setImmediate);
  }
  function show({ hand, ...view }, escrow = {}) {
    update(connection.state, {
      view: { ...view, play: { hand, escrow: { status: 'open', needsSignIn: [], ...escrow } } },
    });
  }
  const refusal = async () => (await stateWhen(player, (state) => state.refusal)).refusal;
  return { player, connection, seatKey, records, deal, show, refusal, signIns: () => asked.map(({ hand }) => hand) };
}

const handWith = (stack) =>
  viewFor(dealHand({ button: 1, stacks: [800, stack, null, null, null], deck: unrankDeck(1n) }), 0);

async function pressSitIn() {
  const seat = seatPlayer();
  await seat.deal(1, 0b110);
  seat.player.command('sit-in');
  await vi.waitFor(() => expect(seat.signIns()).toEqual([2]));
  return seat;
}

test('a sign-in that came too late for its hand is signed again for the next', async () => {
  const { deal, signIns } = await pressSitIn();
  await deal(2, 0b110, [0]);
  expect(signIns()).toEqual([2, 3]);
});

test.each([
  ['its own hand', [0b111]],
  ['a later hand', [0b110, 0b111]],
])('a sign-in is not signed again after a time-out in %s', async (_, lineUps) => {
  const { deal, signIns } = await pressSitIn();
  for (const [index, dealtIn] of lineUps.entries()) await deal(2 + index, dealtIn);
  await deal(1 + lineUps.length, 0b111, [0]);
  expect(signIns()).toEqual([2]);
});

test.each([
  ['as the clock runs out', () => ({ turn: { endsAt: Date.now() + 100 } }), /^Too late/],
  ['for a hand that the chain has not dealt', () => ({ round: 2 }), /does not see hand 2 on chain/],
  ['for a seat that the key is not for', () => ({ hand: { ...handWith(800), seat: 1 } }), /does not have the seat/],
  ['on other stacks than the chain has', () => ({ hand: handWith(700) }), /^Your move was not signed/],
])('no move is signed %s', async (_, change, reason) => {
  const { player, seatKey, deal, show, refusal } = seatPlayer();
  await deal(1, 0b11);
  show({ you: {}, round: 1, hand: handWith(800), ...change() });
  player.move('check');
  expect(await refusal()).toMatch(reason);
  expect(seatKey.sign).not.toHaveBeenCalled();
});

test('a move is recorded before it is signed, and a second press signs nothing', async () => {
  const { player, seatKey, records, deal, show } = seatPlayer();
  await deal(1, 0b11);
  show({ you: {}, round: 1, hand: handWith(800) });
  seatKey.sign.mockImplementation(async () => records.get(1).signed);
  player.move('check');
  player.move('fold');
  await stateWhen(player, ({ busy }) => !busy);
  expect(seatKey.sign.mock.settledResults.map(({ value }) => value.length)).toEqual([1]);
});

test.each([
  ['is late if it was refused as the clock ran out', 2000, new Error('Too late.'), true],
  ['is not late on the word of a dealer whose clock had long to run', 20_000, new Error('Too late.'), false],
  ['is not known to be late if no answer came', 2000, new DisconnectedError(), false],
])('a move %s', async (_, timeLeft, error, late) => {
  const { player, connection, records, deal, show, refusal } = seatPlayer();
  await deal(1, 0b11);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  show({ you: {}, round: 1, hand: handWith(800), turn: { endsAt: Date.now() + timeLeft } });
  connection.ask.mockRejectedValueOnce(error);
  player.move('check');
  await refusal();
  expect(records.get(1)).toMatchObject({ sent: { late }, deal: { word: toWord(2), block: 5 } });
});

test('a move that was refused in good time does not become late by being sent again', async () => {
  const { player, connection, records, deal, show, refusal } = seatPlayer();
  await deal(1, 0b11);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const at = Date.now();
  show({ you: {}, round: 1, hand: handWith(800), turn: { endsAt: at + 20_000 } });
  for (const elapsed of [0, 18_000]) {
    vi.setSystemTime(at + elapsed);
    connection.ask.mockRejectedValueOnce(new Error(`Refused at ${elapsed}.`));
    player.move('check');
    expect(await refusal()).toBe(`Refused at ${elapsed}.`);
  }
  expect(records.get(1).sent).toEqual({ at, late: false });
});

test('no move is signed while it cannot be sent', async () => {
  const { player, connection, records, deal, show, refusal } = seatPlayer();
  await deal(1, 0b11);
  show({ you: {}, round: 1, hand: handWith(800) });
  update(connection.state, { connection: 'lost' });
  player.move('check');
  expect(await refusal()).toContain('cannot be reached');
  expect(records.get(1).signed).toEqual([]);
});

test('no sign-in is signed for a hand far ahead of the chain', async () => {
  const { player, seatKey, deal, show, refusal } = seatPlayer();
  await deal(1, 0b110);
  show({ you: {} }, { nextHand: 4 });
  player.command('sit-in');
  expect(await refusal()).toBe('Not signed: the dealer names hand 4, but the chain is at hand 1.');
  expect(seatKey.sign).not.toHaveBeenCalled();
});

test('a refused claim of the seat is made again after a pause', async () => {
  const { player, connection, deal, show, refusal } = seatPlayer();
  await deal(1, 0b11);
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  connection.ask.mockRejectedValueOnce(new Error('Not yet.'));
  show({ you: null });
  expect(await refusal()).toBe('Not yet.');
  await vi.advanceTimersByTimeAsync(3000);
  expect(connection.ask.mock.calls.map(([{ type }]) => type)).toEqual(['challenge', 'challenge', 'claim']);
  expect(player.state.get().refusal).toBeUndefined();
});

test('a seat that another tab has claimed is joined with its token, not claimed again', async () => {
  const { connection, seatKey, deal, show } = seatPlayer();
  await deal(1, 0b11);
  seatKey.saved = { token: toWord(5) };
  show({ you: null });
  expect([connection.open.mock.calls.length, connection.ask.mock.calls.length]).toEqual([1, 0]);
});
