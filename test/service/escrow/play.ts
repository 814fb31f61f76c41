import { describe, expect, it } from 'vitest';
import { topUp } from '../../../src/chain/escrow/buy-in.ts';
import { claimSeats, playHand } from '../../support/escrow-player.ts';
import { legalMoves } from '../../support/poker-moves.ts';
import { casino } from './support/casino.ts';

/** Bets and draws, so that jbits move and drawn cards are signed for. */
function boldMove(hand) {
  const moves = legalMoves(hand);
  return hand.phase === 'draw' ? moves[5] : ['bet 1', 'call', 'check'].find((move) => moves.includes(move));
}

describe('an escrowed table', () => {
  it('plays two wallets and Riemann from buy-in to cash-out', async () => {
    const players = await casino.deal();
    const [ann] = players;
    expect(await ann.changeRiemann(4)).toMatchObject({ ok: true });
    expect(ann.escrow.riemannRequest).toBe('add');
    for (const hand of [1, 2]) await playHand(players, hand, boldMove);
    const { log, named } = await casino.close(players);

    expect(log.entries[0]).toMatchObject({ mode: 'escrowed', riemann: null });
    expect(log.entries[1]).toMatchObject({ mode: 'escrowed', riemann: { seat: 4 } });
    expect(log.entries.map(({ deck }) => deck.word)).toEqual(named('WordReceived').map(({ args }) => args.word));
    const amount = await ann.balance();
    expect(await ann.cashOut()).toMatchObject({ amount, paidIn: 800, reason: 'closed', collected: true });
    expect(await casino.held()).toBe(0);
  });

  it('says where each hand stands, and settles and deals in one transaction', async () => {
    casino.devnet.oracle.paused = true;
    const players = await casino.buySeats();
    await claimSeats(players);
    const [ann] = players;
    const waiting = await ann.sees(({ hand }) => hand);
    expect(waiting).toMatchObject({ turn: null, play: { hand: null, escrow: { hand: { stage: 'waiting' } } } });
    casino.devnet.oracle.paused = false;
    await playHand(players, 1);
    const { last, hand } = (await ann.sees((escrow) => escrow.last)).play.escrow;

    const stages = ann.client.all('view').flatMap(({ view }) => view.play.escrow.hand ?? []);
    const first = stages.filter(({ number }) => number === 1).map(({ stage }) => stage);
    expect([...new Set(first)]).toEqual(['waiting', 'playing', 'settling']);
    const [{ transactionHash: transaction }] = await casino.events(ann, 'HandSettled');
    expect(last).toMatchObject({ number: 1, outcome: 'settled', transaction });
    expect(hand).toMatchObject({ number: 2, transaction });
    await casino.close(players);
  });

  it('takes a move only with its seat’s signature, and shows that to nobody', async () => {
    const players = await casino.deal();
    const watcher = casino.visitor(players[0].table);
    await watcher.sees(({ hand }) => hand);
    const mover = players.find(({ client }) => client.isOnTurn);
    const other = players.find((player) => player !== mover);
    const honest = await mover.signMove('check');
    const wrong = [
      { ...honest, move: 'bet 1' },
      await mover.signMove('check', { cards: [0, 1, 2, 3, 4] }),
      await mover.signMove('check', { hand: 2 }),
      { ...honest, signature: `0x${'00'.repeat(65)}` },
      { ...honest, move: 'away' },
      { ...honest, move: 'add-riemann' },
      { ...honest, at: honest.at - 1 },
    ];
    const codes = [];
    for (const command of wrong) codes.push((await mover.command(command)).code);
    expect(codes).toEqual([...Array(4).fill('bad-signature'), 'illegal', 'illegal', 'stale']);
    expect(await other.command(honest)).toMatchObject({ code: 'out-of-turn' });
    expect(await watcher.client.ask({ ...honest, id: 'a' }, 'error')).toMatchObject({ code: 'not-seated' });
    const unsigned = await mover.client.ask({ ...honest, id: 'a', signature: undefined }, 'error');
    expect(unsigned.message).toContain('"signature" is missing');

    for (const _ of ['once', 'again']) expect(await mover.command({ ...honest, id: 'b' })).toMatchObject({ ok: true });
    expect(mover.view.at).toBe(honest.at + 1);
    await Promise.all([other, watcher].map((one) => one.sees((_, view) => view.at > honest.at)));
    const traffic = [...players, watcher].flatMap(({ client }) => client.frames).join();
    const { log } = await casino.close(players);
    for (const secret of [honest.signature.slice(2, 66), log.entries[0].deck.salt.slice(2)]) {
      expect(casino.service.storedText()).toContain(secret);
      expect(traffic).not.toContain(secret);
    }
    expect(casino.service.storedText()).not.toContain(casino.dealer.key.slice(2));
  });

  it('deals a seat that was away back in only on its signature', async () => {
    const players = await casino.deal();
    const late = players.find(({ client }) => client.isOnTurn);
    // Every turn after the present one runs out.
    await casino.restart({ timing: { turn: 0 } });
    await late.sees(() => late.client.isOnTurn);
    await late.command(await late.signMove('check'));
    await Promise.all(players.map((player) => player.sees(({ last }) => last)));
    await casino.restart();

    await Promise.all(players.map((player) => player.sees(({ last }) => last)));
    expect(late.escrow).toMatchObject({ needsSignIn: [0, 1], nextHand: 2, hand: null });
    const stale = { type: 'sit-in', hand: 1, signature: `0x${'11'.repeat(65)}` };
    expect(await late.command(stale)).toMatchObject({ code: 'stale' });
    expect(await late.command({ ...stale, hand: 2 })).toMatchObject({ code: 'bad-signature' });
    for (const player of players) expect(await player.signIn()).toMatchObject({ ok: true });
    await playHand(players, 2);
    const { named } = await casino.close(players);
    expect(named('SignedIn').map(({ args }) => [args.hand, args.seat])).toEqual([
      [2, 0],
      [2, 1],
    ]);
  });

  it('counts a top-up from the hand after the one that it fell in', async () => {
    casino.devnet.oracle.paused = true;
    const [ann] = await casino.buySeats(1);
    const bo = await casino.visitor(ann.table).buy(300);
    await claimSeats([ann, bo]);
    await bo.sees(({ hand }) => hand);
    await topUp(bo.wallet, bo.at, 200);
    await bo.sees(({ chain }) => chain.players[bo.seat].topUp === 200);
    expect(bo.view.you.cashOut).toBe(300 + 200 - 100);
    casino.devnet.oracle.paused = false;
    for (const hand of [1, 2]) await playHand([ann, bo], hand);
    const { log } = await casino.close([ann, bo]);
    expect(log.entries.slice(0, 2).map(({ players }) => players[bo.seat].paidIn)).toEqual([300, 500]);
  });

  it('is one of twenty that play at once, on one account’s nonces', async () => {
    await casino.restart({ idlePoll: 10_000 });
    const held = await casino.held();
    const tables = await Promise.all(Array.from({ length: 20 }, () => casino.deal()));
    const played = await Promise.all(
      tables.map(async (players) => {
        await playHand(players, 1);
        await players[0].sees(({ hand }) => hand?.number === 2);
        return (await casino.close(players)).log.entries.length;
      }),
    );
    expect(played).toEqual(Array(20).fill(2));
    expect(await casino.held()).toBe(held);
    // Each table opened, dealt, settled twice and closed, and no nonce was spent on anything else.
    const nonces = [...new Set(casino.link.seen.map(({ nonce }) => nonce))];
    expect(nonces).toEqual(Array.from({ length: 100 }, (_, index) => nonces[0] + index));
  });
});
