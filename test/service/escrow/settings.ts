import { setTimeout as delay } from 'node:timers/promises';
import { parseEther } from 'viem';
import { generatePrivateKey } from 'viem/accounts';
import { describe, expect, it } from 'vitest';
import { serviceUrls } from '../../../src/protocol/messages.ts';
import { claimSeats, openEscrowed, playHand } from '../../support/escrow-player.ts';
import { casino, PATIENTLY } from './support/casino.ts';

describe('the dealer', () => {
  it('stops dealing when its day’s budget is spent, but still settles and pays', async () => {
    const players = await casino.deal();
    const newcomer = casino.visitor(await openEscrowed(casino.url));
    await casino.restart({ dealsPerDay: 0 });
    await playHand(players, 1);
    const { play } = await players[0].sees(({ problem }) => problem);
    expect(play.escrow).toMatchObject({ problem: { code: 'budget' }, hand: null, last: { outcome: 'settled' } });
    await expect(openEscrowed(casino.url)).rejects.toThrow('spent its budget for today');
    expect(await newcomer.invite()).toMatchObject({ code: 'budget' });
    expect(await players[0].changeRiemann(4)).toMatchObject({ code: 'budget' });
    await casino.alerts('budget');
    expect((await casino.close(players)).log.entries).toHaveLength(1);
    await casino.restart();
    await claimSeats([await newcomer.buy()]);
    await casino.close([newcomer]);
  });

  it('counts each deal against the budget, at all tables and through restarts', async () => {
    await casino.forgetSpending();
    // Another table spends the first of three deals.
    await casino.close(await casino.deal());
    await casino.restart({ dealsPerDay: 3 });
    const players = await casino.deal();
    for (const hand of [1, 2]) await playHand(players, hand);
    const { play } = await players[0].sees(({ problem }) => problem);
    expect(play.escrow).toMatchObject({ problem: { code: 'budget' }, nextHand: 3 });
    await casino.close(players);
  });

  it('says that it is out of gas, and carries on when it has some', async () => {
    const { client } = casino.devnet;
    const players = await casino.buySeats();
    await client.setBalance({ address: casino.deployment.dealer, value: 0n });
    await claimSeats(players);
    await players[0].sees(({ problem }) => problem?.code === 'gas');
    expect(await casino.alerts('gas')).toMatchObject({ status: 503, dealer: { gas: { balance: '0' } } });
    await client.setBalance({ address: casino.deployment.dealer, value: parseEther('100') });
    await playHand(players, 1);
    expect(players[0].escrow.problem).toBeNull();
    await casino.close(players);
  });

  it('settles a finished hand once its settings are mended, with nobody there to ask', async () => {
    const players = await casino.deal();
    casino.link.intercept = async () => undefined;
    await playHand(players, 1);
    await casino.forgetSpending({ key: generatePrivateKey() });
    await players[0].sees(({ status }) => status === 'lost');
    // The alarms from before the mistake must have rung, or one of those would wake the table.
    await delay(2 * casino.dealer.resend);
    casino.link.mend();
    await casino.restart();
    await expect.poll(() => casino.events(players[0], 'HandSettled'), PATIENTLY).toHaveLength(1);
    await Promise.all(players.map((player) => player.sees(({ status }) => status === 'open')));
    await casino.close(players);
  });

  it('names what is wrong with its settings, quotes no secret, and leaves play tables alone', async () => {
    const open = async (game = 'poker') => {
      const body = JSON.stringify({ game, escrowed: true });
      const response = await fetch(serviceUrls(casino.url).open, { method: 'POST', body });
      return [response.status, (await response.json()).message];
    };
    expect(await open('blackjack')).toEqual([400, 'Only a poker table can be escrowed.']);
    const key = generatePrivateKey();
    await casino.restart({ key });
    const [status, message] = await open();
    expect([status, message]).toEqual([
      501,
      expect.stringContaining(`the escrow's dealer is ${casino.deployment.dealer}`),
    ]);
    expect(message).not.toContain(key.slice(2));
    const problems = [{ code: 'settings', message }];
    expect(await casino.get('/')).toMatchObject({ status: 500, problems });
    expect(await casino.get('/health')).toMatchObject({ status: 503, problems });
    expect((await casino.service.deal()).players[0].view.round).toBe(1);
    casino.service.hangUp();
  });
});
