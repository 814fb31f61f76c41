import { afterEach, expect, test, vi } from 'vitest';
import { Store } from '../../../../src/client/deps.ts';
import { Player } from '../../../../src/client/escrow/seat-actions.ts';
import { toWord } from '../../../../src/sdk/bytes.ts';

/** A player in seat 0 whose page has read hand 1 on chain, with the two feeds in the test's hands. */
function seatPlayer() {
  vi.stubGlobal('localStorage', { getItem: () => null, setItem() {} });
  const asked = [];
  const line = Object.assign(new Store({ link: 'live', skew: 0 }), { ask: async (message) => asked.push(message) });
  const watch = Object.assign(new Store({ hands: new Map() }), { refresh: async () => {} });
  const seatKey = { seatAt: () => 0, sign: vi.fn(async () => '0x') };
  const network = { at: { chainId: 1, escrow: '0x', table: toWord(1) } };
  const player = new Player({ table: 'a', network, watch, seatKey, line });

  async function deal(number, dealtIn, needsSignIn = []) {
    const hands = new Map(watch.snapshot().hands).set(number, { dealt: { args: { dealtIn } } });
    watch.publish({ hands, table: { handNumber: number, hand: { word: toWord(2) } } });
    line.publish({ view: { you: {}, play: { escrow: { status: 'open', nextHand: number + 1, needsSignIn } } } });
    await new Promise(setImmediate);
  }
  return { player, line, seatKey, deal, signIns: () => asked.map(({ hand }) => hand) };
}

async function pressSitIn() {
  const seat = seatPlayer();
  await seat.deal(1, 0b110);
  seat.player.command('sit-in');
  await vi.waitFor(() => expect(seat.signIns()).toEqual([2]));
  return seat;
}

afterEach(() => vi.unstubAllGlobals());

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

test('no move is signed as the clock runs out', async () => {
  const { player, line, seatKey, deal } = seatPlayer();
  await deal(1, 0b11);
  const hand = { seat: 0, moves: [], players: [] };
  line.publish({ view: { round: 1, turn: { endsAt: Date.now() + 100 }, play: { hand } } });
  player.move('check');
  await vi.waitFor(() => expect(player.snapshot().refusal).toMatch(/^Too late/));
  expect(seatKey.sign).not.toHaveBeenCalled();
});
