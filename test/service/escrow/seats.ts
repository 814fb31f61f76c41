import { signTypedData } from 'viem/actions';
import { describe, expect, it } from 'vitest';
import { buyIn } from '../../../src/chain/escrow/buy-in.ts';
import { playerCalls } from '../../../src/chain/escrow/calls.ts';
import { seatClaimMessage } from '../../../src/chain/escrow/messages.ts';
import { deployContractWallet } from '../../support/contract-wallet.ts';
import { claimSeats, playHand } from '../../support/escrow-player.ts';
import { casino } from './support/casino.ts';

describe('a seat at an escrowed table', () => {
  it('goes only to whoever paid for it, for a fresh challenge', async () => {
    const [ann] = await casino.buySeats(1);
    const watcher = casino.visitor(ann.table);
    expect(await watcher.claim(watcher.key, ann.seat)).toMatchObject({ code: 'bad-signature' });
    expect(await watcher.claim(watcher.wallet.account, ann.seat)).toMatchObject({ code: 'bad-signature' });
    expect(await watcher.claim(watcher.key, 3)).toMatchObject({ code: 'not-ready' });

    const { challenge } = await ann.client.ask({ type: 'challenge' }, 'challenge');
    const signature = await ann.key.signTypedData(seatClaimMessage(ann.at, { seat: ann.seat, challenge }));
    const claim = { type: 'claim', seat: ann.seat, name: 'Ann', signature };
    expect(await watcher.command({ ...claim, token: watcher.token })).toMatchObject({ code: 'bad-challenge' });
    await watcher.client.ask({ type: 'challenge' }, 'challenge');
    expect(await watcher.command({ ...claim, token: watcher.token })).toMatchObject({ code: 'bad-signature' });
    expect(await ann.command({ ...claim, token: ann.token, name: 'Riemann' })).toMatchObject({ code: 'bad-name' });
    expect(await ann.command({ ...claim, token: ann.token })).toMatchObject({ code: 'bad-challenge' });
    expect(watcher.view.you).toBeNull();

    expect(await ann.claim()).toMatchObject({ ok: true });
    expect(ann.view.you).toEqual({ seat: ann.seat, cashOut: 800 });
    expect(casino.service.storedText()).not.toContain(ann.token.slice(2));
    await casino.close([ann]);
  });

  it('is not to be had on a browser’s word, or with another wallet’s invitation', async () => {
    const [ann] = await casino.buySeats(1);
    const [bo, cy] = [casino.visitor(ann.table), casino.visitor(ann.table)];
    await cy.prepare();
    const invitation = await bo.invite();
    expect([ann.seat, cy.seat, invitation.seat]).toEqual([0, 1, 2]);
    await expect(buyIn(cy.wallet, cy.at, { invitation, key: cy.key.address, amount: 100 })).rejects.toThrow(
      'another wallet',
    );
    expect(await ann.invite()).toMatchObject({
      code: 'seat-taken',
      message: expect.stringContaining('already has a seat'),
    });
    expect(await bo.invite(ann.seat)).toMatchObject({ code: 'seat-taken' });
    const sit = { type: 'sit', id: 'a', token: bo.token, name: 'Bo', amount: 800 };
    expect(await bo.client.ask(sit, 'error')).toMatchObject({ code: 'malformed' });

    await ann.transact(playerCalls(ann.at).leave());
    await casino.audit([ann]);
    expect(await bo.invite()).toMatchObject({ code: 'table-closed' });
  });

  it('survives the loss of its signing key in the middle of a hand', async () => {
    const players = await casino.deal();
    const first = players.find(({ client }) => client.isOnTurn);
    const loser = players.find((player) => player !== first);
    // A new browser has neither the key nor the token, only the wallet.
    const fresh = Object.assign(casino.visitor(loser.table), { seat: loser.seat, wallet: loser.wallet });
    expect(await fresh.claim(loser.wallet.account)).toMatchObject({ ok: true });
    expect(await loser.client.first('error')).toMatchObject({ code: 'replaced' });
    expect(fresh.view.seats[fresh.seat]).toMatchObject({ sittingOut: true });
    const changeKey = playerCalls(fresh.at).changeKey(fresh.key.address);
    await expect(fresh.transact(changeKey)).rejects.toThrow('until hand 1 is over');

    // The next turn, which is the keyless seat's, runs out.
    await casino.restart({ timing: { turn: 0 } });
    await first.sees(() => first.client.isOnTurn);
    await first.command(await first.signMove('bet 2'));
    await first.sees(({ last }) => last);
    await casino.restart();
    await fresh.transact(changeKey);
    await fresh.sees(({ chain }) => chain.players[fresh.seat].key === fresh.key.address);
    expect(await fresh.signIn()).toMatchObject({ ok: true });
    await playHand([first, fresh], 2);
    const { log } = await casino.close([first, fresh]);
    expect(log.entries[0].result.stacks[fresh.seat]).toBe(700);
  });

  it('is claimed by a contract wallet for a signature that the wallet says is its own', async () => {
    const [owner] = await casino.buySeats(1);
    await claimSeats([owner]);
    await owner.command({ type: 'sit-out' });
    const { signer: wallet } = await deployContractWallet(owner.wallet);
    const ann = await Object.assign(casino.visitor(owner.table), { wallet }).buy();
    const byWallet = { signTypedData: (message) => signTypedData(wallet, message) };
    for (const wrong of [owner.key, { signTypedData: () => '0x1234' }]) {
      expect(await ann.claim(wrong)).toMatchObject({ code: 'bad-signature' });
    }
    expect(await ann.claim(byWallet)).toMatchObject({ ok: true });
    expect(ann.view.seats[ann.seat]).toMatchObject({ sittingOut: true });
    await casino.close([owner, ann]);
  });

  it('is paid out by the dealer when its player leaves or never comes', async () => {
    const [ann, bo] = await casino.buySeats(2);
    await claimSeats([ann]);
    await ann.command({ type: 'leave' });
    expect(await ann.cashOut()).toMatchObject({ amount: 800, reason: 'left' });
    await casino.restart({ timing: { absence: 0 } });
    const { named } = await casino.audit([bo, ann]);
    expect(named('HandDealt')).toEqual([]);
  });
});
