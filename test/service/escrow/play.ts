import { describe, expect, it } from 'vitest';
import { playHand } from '../../support/escrow-player.ts';
import { legalMoves } from '../../support/poker-moves.ts';
import { runCasino } from './casino.ts';

const casino = runCasino();

/** Bets, raises and draws, so that jbits move and the drawn cards are signed for. */
const boldMove = (hand) => {
  const moves = legalMoves(hand);
  return hand.phase === 'draw' ? moves[5] : (['bet 1', 'call', 'check'].find((move) => moves.includes(move)) as string);
};

describe('an escrowed table', () => {
  it('plays two wallets and Riemann from buy-in to cash-out', async () => {
    const players = await casino.deal();
    const [ann] = players;
    expect(await ann.changeRiemann(4)).toMatchObject({ ok: true });
    expect(ann.escrow.riemannRequest).toBe('add');
    for (const hand of [1, 2]) await playHand(players, hand, boldMove);
    const { log, named } = await casino.close(players);

    expect(log.entries.slice(0, 2).map(({ mode, riemann }) => [mode, riemann?.seat])).toEqual([
      ['escrowed', undefined],
      ['escrowed', 4],
    ]);
    expect(log.entries.map(({ deck }) => deck.word)).toEqual(named('WordReceived').map(({ args }) => args.word));
    expect(await ann.cashOut()).toMatchObject({
      amount: await ann.balance(),
      paidIn: 800,
      reason: 'closed',
      collected: true,
    });
    expect(await casino.held()).toBe(0);

    const escrows = ann.client.all('view').map(({ view }) => view.play.escrow);
    const stages = escrows.filter(({ hand }) => hand?.number === 1).map(({ hand }) => hand.stage);
    expect([...new Set(stages)].slice(-2)).toEqual(['playing', 'settling']);
    const { transactionHash: transaction } = named('HandSettled')[0];
    expect(escrows.find(({ last }) => last).last).toMatchObject({ number: 1, outcome: 'settled', transaction });
  });
});
