import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import { moveMessage, signInMessage } from '../../../src/chain/escrow/messages.ts';
import { actionsOf } from '../../../src/chain/escrow/moves.ts';
import { keccak256, toWord } from '../../../src/sdk/bytes.ts';
import { AWAY, BETS, CALL, CHECK, DRAWS, FOLD } from '../../../src/sdk/poker/action.ts';
import { playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { finish, TestTable } from './support/table.ts';
import { asCoordinator, balanceOf, deployFunded, expectRefusal, HOUR, oracleOf } from './support/world.ts';

/** Seat 0 has the button, so the turn goes 1, 2, 0. Everyone draws, and signs last after the draw. */
const ROUND_ONE = ['check', 'bet 2', 'call', 'call'];
const ROUND_TWO = ['bet 1', 'call', 'call'];

async function threeAtTable() {
  const world = await deployFunded();
  return { world, table: await TestTable.open(world, [2000, 2000, 2000]) };
}

async function handPlayed() {
  const { world, table } = await threeAtTable();
  const dealt = await table.start();
  const drawn = finish(playOut(dealt, ...ROUND_ONE), () => DRAWS[0b00011], 'bet2');
  const hand = playOut(drawn, ...ROUND_TWO);
  return { world, table, dealt, hand, honest: await table.settlementOf(hand) };
}

/** The call is refused by name, and the table and the contract's jbits are as they were. */
async function expectNothingLost(table, call, error, ...args) {
  const state = async () => [await table.read(), await balanceOf(table.world, table.world.escrow)];
  const before = await state();
  await expectRefusal(table.world, table.byDealer(call), error, ...args);
  expect(await state()).to.deep.equal(before);
}

describe('a cheating dealer', () => {
  describe('at the settlement', () => {
    let world;
    let table;
    let dealt;
    let hand;
    let honest;
    beforeEach(async () => {
      ({ world, table, dealt, hand, honest } = await loadFixture(handPlayed));
    });

    const refused = (changes, ...error) =>
      expectNothingLost(table, table.dealer.settle({ ...honest, ...changes }), ...error);

    /** Seat 1's signature, made on a message that differs from the true one. */
    async function signedOn(change, at = table.at) {
      const { signatures } = await table.settlementOf(hand, (move) => moveMessage(at, { ...move, ...change(move) }));
      return { signatures: honest.signatures.with(1, signatures[1]) };
    }

    it('is left, after a refusal, with the honest settlement', async () => {
      await refused({ signatures: [] }, 'MissingSignature', 0);
      await table.settle(honest);
      expect(await table.stacks()).to.deep.equal(hand.outcome.stacks);
    });

    it('cannot use another salt', () => refused({ salt: toWord(7) }, 'WrongSalt', toWord(7), keccak256(honest.salt)));

    // Each of these lists is legal poker, so only the signatures stand in the way.
    it('cannot change a bet', () => refused({ actions: honest.actions.with(1, BETS[3]) }, 'BadSignature', 0));
    it('cannot change a draw', () => refused({ actions: honest.actions.with(4, DRAWS[31]) }, 'BadSignature', 0));
    it('cannot put away in place of a check that later signatures cover', () =>
      refused({ actions: honest.actions.with(0, AWAY) }, 'BadSignature', 0));
    it('cannot leave a gap', () => refused({ actions: honest.actions.toSpliced(0, 1) }, 'BadSignature', 0));
    it('cannot swap two actions', async () => {
      const [check, bet, ...rest] = honest.actions;
      await expectNothingLost(
        table,
        table.dealer.settle({ ...honest, actions: [bet, check, ...rest] }),
        'IllegalAction',
      );
      hand = playOut(dealt, 'bet 1', 'fold', 'call', 'draw', 'draw', 'check', 'check');
      honest = await table.settlementOf(hand);
      await refused({ actions: honest.actions.toSpliced(1, 2, CALL, FOLD) }, 'BadSignature', 0);
    });
    it('cannot insert an action', () => refused({ actions: [CHECK, ...honest.actions] }, 'BadSignature', 0));

    it('cannot end the list before the hand ends', () =>
      refused({ actions: honest.actions.slice(0, -1) }, 'ActionsEndEarly', 9, 0));
    it('cannot go on after it', () => refused({ actions: [...honest.actions, FOLD] }, 'ActionsAfterEnd', 10, 11));

    it('cannot use a signature from an earlier position', async () =>
      refused(await signedOn(({ cards }) => ({ actions: [CHECK], cards: cards.slice(0, 5) })), 'BadSignature', 1));
    it('cannot use a signature from another hand', async () =>
      refused(await signedOn(() => ({ hand: 2 })), 'BadSignature', 1));
    it("cannot use another seat's signature", () =>
      refused({ signatures: honest.signatures.with(1, honest.signatures[2]) }, 'BadSignature', 1));

    for (const [what, change] of [
      ['table', { table: toWord(2) }],
      ['deployment', { escrow: `0x${'11'.repeat(20)}` }],
      ['chain', { chainId: 1 }],
    ]) {
      it(`cannot use a signature from another ${what}`, async () =>
        refused(await signedOn(() => ({}), { ...table.at, ...change }), 'BadSignature', 1));
    }

    it('cannot use an unsigned bet', () =>
      refused({ signatures: honest.signatures.with(1, null) }, 'MissingSignature', 1));
    it('cannot use bytes that are no signature', () =>
      refused({ signatures: honest.signatures.with(1, `${toWord(5)}${toWord(1).slice(2)}1b`) }, 'BadSignature', 1));

    it('cannot add a bet after the last that a seat signed', async () => {
      const sofar = playOut(dealt, 'bet 8');
      const { signatures } = await table.settlementOf(sofar);
      await refused(
        { actions: [...actionsOf(sofar), CALL, AWAY, ...Array(4).fill(AWAY)], signatures },
        'MissingSignature',
        2,
      );
    });

    for (const [what, index] of [
      ['a card that it kept', 4],
      ['a card that it threw', 0],
      ['a card that it drew', 6],
    ]) {
      it(`cannot use a signature won by lying about ${what}`, async () =>
        refused(await signedOn(({ cards }) => ({ cards: cards.with(index, hand.deck[50]) })), 'BadSignature', 1));
    }

    it('cannot use a signature won by showing the right cards in another order', async () =>
      refused(await signedOn(({ cards: [a, b, ...rest] }) => ({ cards: [b, a, ...rest] })), 'BadSignature', 1));

    it('cannot settle twice, not even while the next hand runs', async () => {
      await table.settle(honest);
      await expectNothingLost(table, table.dealer.settle(honest), 'HandNotInProgress', 1);
      await table.start();
      await expectNothingLost(table, table.dealer.settle(honest), 'HandNotInProgress', 1);
    });

    it('cannot settle the next hand with the old signatures, even on the same deck', async () => {
      const { word } = (await table.read()).hand;
      await time.increase(HOUR);
      await table.byDealer(table.player.voidHand(1));
      // Two more void hands bring the button round, so that only the hand's number differs.
      for (const number of [2, 3]) {
        await table.deal();
        await time.increase(HOUR);
        await table.byDealer(table.player.voidHand(number));
      }
      await table.deal({ salt: honest.salt });
      await table.fulfilWith(word);
      await expectNothingLost(table, table.dealer.settle({ ...honest, hand: 4 }), 'BadSignature', 0);
      await table.settle({ ...(await table.settlementOf(hand)), salt: honest.salt });
    });

    it('cannot settle after a void', async () => {
      await time.increase(HOUR);
      await world.stranger.sendTransaction(table.player.voidHand(1));
      await expectNothingLost(table, table.dealer.settle(honest), 'HandNotInProgress', 1);
      expect(await table.stacks()).to.deep.equal([2000, 2000, 2000, null, null]);
    });

    it('cannot get out of a hand by unseating, closing, or changing Riemann', async () => {
      const { dealer } = table;
      const riemann = [
        dealer.addRiemann(await table.riemannChange(0, 4)),
        dealer.removeRiemann(await table.riemannChange(0)),
      ];
      for (const call of [dealer.unseat(world.people[1].address), dealer.close(), ...riemann]) {
        await expectNothingLost(table, call, 'HandInProgress', 1);
      }
    });

    it("can still put away in place of a seat's last actions, which costs that seat no more than it had signed for", async () => {
      const sofar = playOut(dealt, ...ROUND_ONE, 'draw', 'draw', 'draw', 'bet 8', 'call');
      // Seat 0 called too, but the dealer drops that and falls back on the signature for its draw.
      const folded = playOut(sofar, 'away');
      await table.settle(await table.settlementOf(folded));

      expect(sofar.players[0].put).to.equal(300);
      expect((await table.read()).players[0]).to.include({ stack: 2000 - 300, away: true });
      await expectNothingLost(table, table.dealer.deal(await table.nextDeal()), 'SeatAway', 0);
    });
  });

  describe('with the word', () => {
    it('cannot settle before it comes', async () => {
      const { table } = await loadFixture(threeAtTable);
      await table.deal();
      const call = table.dealer.settle({ hand: 1, salt: table.saltFor(1), actions: [AWAY], signatures: [] });
      await expectNothingLost(table, call, 'WordNotReceived', 1);
    });

    it('cannot ask for a second one, before or after the first comes', async () => {
      const { table } = await loadFixture(threeAtTable);
      await table.deal();
      for (const next of [() => table.fulfil(), () => {}]) {
        for (const hand of [1, 2]) {
          await expectNothingLost(table, table.dealer.deal(await table.nextDeal({ hand })), 'HandInProgress', 1);
        }
        await next();
      }
    });

    it('cannot supply one, replay the proof, or have the coordinator replace it', async () => {
      const { world, table } = await loadFixture(threeAtTable);
      await table.deal();
      const request = await table.request();
      const { requestId } = request.args;
      const supplied = world.escrow.connect(world.dealer).rawFulfillRandomWords(requestId, [1]);
      await expectRefusal(world, supplied, 'OnlyCoordinator', world.dealer.address);

      await table.fulfil();
      const before = await table.read();
      await expect(
        world.coordinator.fulfillRandomWords(...oracleOf(world).answerFor(request)),
      ).to.be.revertedWithCustomError(world.coordinator, 'NoCorrespondingRequest');
      await expect(table.fulfilWith(1)).to.emit(world.escrow, 'WordIgnored').withArgs(requestId);
      expect(await table.read()).to.deep.equal(before);
    });

    it('finds that the callback never reverts, whatever the coordinator sends', async () => {
      const { world, table } = await loadFixture(threeAtTable);
      await table.deal();
      const { requestId } = (await table.request()).args;
      const callback = (await asCoordinator(world)).rawFulfillRandomWords;
      await expect(callback(requestId, [])).to.emit(world.escrow, 'WordIgnored');
      await expect(callback(requestId + 1n, [1])).to.emit(world.escrow, 'WordIgnored');
      await expect(callback(requestId, [0]))
        .to.emit(world.escrow, 'WordReceived')
        .withArgs(table.id, 1, toWord(0));
    });
  });

  describe('at the deal', () => {
    const awayAllHand = async (table, changes) =>
      table.settle(
        await table.settlementOf(finish(await table.start(changes), ({ toAct }) => (toAct === 2 ? AWAY : FOLD))),
      );

    async function seatTwoAway() {
      const { world, table } = await threeAtTable();
      await awayAllHand(table);
      expect((await table.read()).players.map((player) => player?.away)).to.deep.equal([
        false,
        false,
        true,
        undefined,
        undefined,
      ]);
      return { world, table };
    }

    const dealWith = async (table, signIn) =>
      table.dealer.deal(await table.nextDeal({ signIns: [null, null, signIn] }));

    it('cannot deal in a seat that is away, however many hands later, and a top-up is no sign-in', async () => {
      const { table } = await loadFixture(seatTwoAway);
      await expectNothingLost(table, await dealWith(table, null), 'SeatAway', 2);
      await table.play(['fold'], { seats: [0, 1] });
      await table.topUp(2, 100);
      await expectNothingLost(table, await dealWith(table, null), 'SeatAway', 2);
    });

    it('cannot use a sign-in twice', async () => {
      const { table } = await loadFixture(seatTwoAway);
      const signIn = await table.signIn(2, 2);
      await awayAllHand(table, { signIns: [null, null, signIn] });
      await expectNothingLost(table, await dealWith(table, signIn), 'BadSignature', 2);
      await table.byDealer(await dealWith(table, await table.signIn(2, 3)));
      expect((await table.read()).players[2].away).to.equal(false);
    });

    it('cannot use a sign-in for a later hand, from another table, or by another key', async () => {
      const { world, table } = await loadFixture(seatTwoAway);
      const message = signInMessage(table.at, { hand: 2, seat: 2 });
      for (const signIn of [
        await table.signIn(2, 3),
        await table.sign(2, signInMessage({ ...table.at, table: toWord(2) }, { hand: 2, seat: 2 })),
        await client.signTypedData({ ...message, account: world.dealer.address }),
      ]) {
        await expectNothingLost(table, await dealWith(table, signIn), 'BadSignature', 2);
      }
    });

    it('cannot deal in a seat that is leaving, even in the transaction that settles', async () => {
      const { world, table, honest, hand } = await loadFixture(handPlayed);
      const next = await table.nextDeal();
      await table.leave(2);
      await expectNothingLost(table, table.dealer.deal(next), 'HandInProgress', 1);

      const sending = table.byDealer(table.dealer.settleAndDeal(honest, next));
      await expect(sending).to.changeTokenBalance(world.token, world.people[2].wallet, hand.outcome.stacks[2]);
      await expect(sending)
        .to.emit(world.escrow, 'DealFailed')
        .withArgs(table.id, 2, world.escrow.interface.encodeErrorResult('SeatEmpty', [2]));
      await expectNothingLost(table, table.dealer.deal(next), 'SeatEmpty', 2);
    });

    it('cannot deal in a seat that is short of the ante', async () => {
      const { table } = await loadFixture(threeAtTable);
      await table.sit(3, 199);
      await table.play(['fold'], { seats: [0, 3] });
      await expectNothingLost(table, table.dealer.deal(await table.nextDeal()), 'StackBelowAnte', 3, 99);
    });

    it('cannot repeat or skip a hand number, or deal to fewer than two seats or a sixth', async () => {
      const { world, table } = await loadFixture(seatTwoAway);
      for (const hand of [1, 3]) {
        await expectNothingLost(table, table.dealer.deal(await table.nextDeal({ hand })), 'WrongHandNumber', hand, 2);
      }
      const signIns = Array(5).fill({ r: toWord(0), vs: toWord(0) });
      for (const seats of [0, 0b00010, 0b100011]) {
        const dealing = world.escrow
          .connect(world.dealer)
          .deal(table.id, { hand: 2, saltHash: toWord(1), seats, signIns });
        await expectRefusal(world, dealing, 'BadLineUp', seats);
      }
    });
  });

  describe('with Riemann', () => {
    it('cannot add it without a signature for this seat, this hand and a seated human', async () => {
      const { table } = await loadFixture(threeAtTable);
      const signed = await table.riemannChange(0, 3);
      const refused = (change, ...error) => expectNothingLost(table, table.dealer.addRiemann(change), ...error);
      await refused({ ...signed, signature: null }, 'MissingSignature', 0);
      await refused({ ...signed, riemann: 4 }, 'BadSignature', 0);
      await refused({ ...signed, seat: 1 }, 'BadSignature', 1);
      await refused({ ...signed, seat: 4 }, 'SeatEmpty', 4);
      await table.play(['fold', 'fold']);
      await refused(signed, 'BadSignature', 0);
    });

    it('cannot use a signature to add or remove it twice, even before the same hand', async () => {
      const { table } = await loadFixture(threeAtTable);
      const add = table.dealer.addRiemann(await table.riemannChange(0, 3));
      await table.byDealer(add);
      const remove = table.dealer.removeRiemann(await table.riemannChange(1));
      await table.byDealer(remove);
      await expectNothingLost(table, add, 'BadSignature', 0);
      await table.addRiemann(0, 3);
      await expectNothingLost(table, remove, 'BadSignature', 1);
      await expectNothingLost(table, table.dealer.removeRiemann({ seat: 3, signature: null }), 'SeatEmpty', 3);
    });
  });
});
