import { afterEach, describe, expect, it, vi } from 'vitest';
import { unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { dealHand } from '../../../../src/sdk/poker/deal.ts';
import { act } from '../../../../src/sdk/poker/hand.ts';
import { legalActions } from '../../../../src/sdk/poker/legal.ts';
import { TIMING } from '../../../../src/sdk/table/limits.ts';
import { DAY, MINUTE } from '../../../../src/service/allowance.ts';
import { escrowTiming } from '../../../../src/service/escrow/dealer/settings.ts';
import { askAboutWallet, maySync } from '../../../../src/service/escrow/strangers.ts';

/** The most turns that a hand can still take. A fold adds none, and one draw and one bet stand for all. */
function mostTurns(hand, known = new Map()) {
  if (hand.phase === 'over') return 0;
  const seats = hand.players.map(({ stack, bet, acted, folded }) => [stack, bet, acted, folded]);
  const key = String([hand.phase, hand.toAct, hand.raises, seats]);
  if (!known.has(key)) {
    const actions = legalActions(hand).filter(
      ({ kind, size = 1, mask = 0 }) => kind !== 'away' && kind !== 'fold' && size === 1 && mask === 0,
    );
    known.set(key, 1 + Math.max(...actions.map((action) => mostTurns(act(hand, action), known))));
  }
  return known.get(key);
}

describe('the longest escrowed hand', () => {
  it('leaves twenty minutes of its hour, whatever clocks the operator has set', () => {
    // Short stacks can raise by less than a full step, which makes the others act again.
    const lineUps = [Array(5).fill(10_000), [450, 10_000, 250, 350, 10_000]];
    const turns = lineUps.map((stacks) => mostTurns(dealHand({ button: 0, stacks, deck: unrankDeck(0n) })));
    expect(Math.max(...turns)).toBe(39);
    const { turn, autoplay } = escrowTiming({ ...TIMING, turn: DAY, autoplay: DAY });
    expect(39 * Math.max(turn, autoplay)).toBeLessThanOrEqual(40 * MINUTE);
  });
});

describe('someone with no seat', () => {
  afterEach(() => vi.useRealTimers());

  it('can make tables read the chain thirty times a minute', () => {
    vi.setSystemTime(0);
    const asked = Array.from({ length: 31 }, () => maySync('192.0.2.1'));
    expect([asked.indexOf(false), maySync('192.0.2.2')]).toEqual([30, true]);
    vi.setSystemTime(MINUTE);
    expect(maySync('192.0.2.1')).toBe(true);
  });

  it('can have three hundred wallets looked up in a day, however slowly they ask', async () => {
    const dealer = { object: () => ({ mayLookUp: () => true }) };
    const ask = (asker) => askAboutWallet(dealer, asker, async () => 'read');
    for (let minute = 0; minute < 300; minute++) {
      vi.setSystemTime(minute * MINUTE);
      await ask('192.0.2.1');
    }
    await expect(ask('192.0.2.1')).rejects.toThrow('too many seats today');
    expect(await ask('192.0.2.2')).toBe('read');
    vi.setSystemTime(DAY);
    expect(await ask('192.0.2.1')).toBe('read');
  });
});
