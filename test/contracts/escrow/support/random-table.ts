import { time } from '@nomicfoundation/hardhat-network-helpers';
import { AWAY } from '../../../../src/sdk/poker/action.ts';
import { ANTE } from '../../../../src/sdk/poker/deal.ts';
import { riemannAction } from '../../../../src/sdk/poker/riemann/riemann.ts';
import { SEATS, sum } from '../../../../src/sdk/poker/seats.ts';
import { viewFor } from '../../../../src/sdk/poker/view.ts';
import { randomAction, randomStack } from '../../../support/poker.ts';
import { finish } from './table.ts';
import { HOUR } from './world.ts';

/**
 * Random steps at one table, and a model of it that knows nothing of stacks, held jbits or abits. Each step returns
 * false if it is not possible now.
 */
export class RandomTable {
  /** By seat: `worth` is buy-ins plus net flows with humans, and `floor` the least that a dealer can bring it to. */
  accounts = SEATS.map(() => null);
  /** Every call that used a signature, and its sender. */
  spent = [];

  /** `wallets` maps each address to the jbits that it should have outside the tables. */
  constructor(table, dice, wallets) {
    Object.assign(this, { table, dice, wallets });
  }

  #pick = (seats) => (seats.length > 0 ? this.dice.pick(seats) : null);
  #humans = () => SEATS.filter((seat) => this.accounts[seat]);
  #free = ({ riemann }) => SEATS.filter((seat) => !this.accounts[seat] && seat !== riemann?.seat);

  #credit(seat, cents) {
    const { address } = this.table.people[seat];
    this.wallets.set(address, this.wallets.get(address) + cents);
  }

  async #spend(sending) {
    const { from, to, data } = await sending;
    this.spent.push({ from, to, data });
  }

  #payOut(seat) {
    this.#credit(seat, this.accounts[seat].worth);
    this.accounts[seat] = null;
  }

  #endHand() {
    for (const seat of this.#humans()) if (this.accounts[seat].leaving) this.#payOut(seat);
  }

  async sit(state) {
    const seat = this.#pick(this.#free(state));
    if (seat === null) return false;
    const seated = this.#humans().map((other) => this.table.people[other]);
    const person = this.dice.pick(this.table.world.people.filter((one) => !seated.includes(one)));
    const amount = randomStack(this.dice);
    await this.#spend(this.table.sit(seat, amount, person));
    this.accounts[seat] = { worth: amount, floor: amount - ANTE, absent: this.dice.chance(15) };
    this.#credit(seat, -amount);
  }

  async topUp() {
    const seat = this.#pick(this.#humans().filter((one) => this.accounts[one].worth < 10_000));
    if (seat === null) return false;
    const account = this.accounts[seat];
    const amount = this.dice.int(1, Math.min(1500, 10_000 - account.worth));
    await this.table.topUp(seat, amount);
    account.worth += amount;
    account.floor += amount;
    this.#credit(seat, -amount);
  }

  async leave({ hand }) {
    const seat = this.#pick(this.#humans());
    if (seat === null) return false;
    await this.table.leave(seat);
    this.accounts[seat].leaving = true;
    if (!hand || (await time.latest()) >= hand.deadline) this.#endHand();
  }

  async unseat({ hand }) {
    const seat = this.#pick(this.#humans());
    if (hand || seat === null) return false;
    await this.table.byDealer(this.table.dealer.unseat(this.table.people[seat].address));
    this.#payOut(seat);
  }

  async changeRiemann(state) {
    const seat = this.#pick(this.#humans().filter((one) => state.players[one].stack >= ANTE));
    const free = this.#pick(this.#free(state));
    if (state.hand || seat === null || (!state.riemann && free === null)) return false;
    if (state.riemann && this.dice.chance(70)) return false;
    await this.#spend(state.riemann ? this.table.removeRiemann(seat) : this.table.addRiemann(seat, free));
  }

  /** The dealer first tries to deal in everyone with the ante, and only if refused asks for sign-ins. */
  async deal({ hand, handNumber, players, riemann }) {
    const able = SEATS.filter((seat) => seat === riemann?.seat || players[seat]?.stack >= ANTE);
    if (hand || able.length < 2) return false;
    const refusal = await this.table.deal({ seats: able }).then(
      () => null,
      (error) => error,
    );
    if (!refusal) return true;
    if (!refusal.message.includes('SeatAway')) throw refusal;

    const seats = able.filter((seat) => !players[seat]?.away || !this.accounts[seat].absent);
    if (seats.length < 2) return false;
    const signIns = [];
    for (const seat of seats.filter((one) => players[one]?.away)) {
      signIns[seat] = await this.table.signIn(seat, handNumber + 1);
      this.accounts[seat].floor = this.accounts[seat].worth - ANTE;
    }
    await this.#spend(this.table.deal({ seats, signIns }));
  }

  async word({ phase }) {
    if (phase !== 'awaiting-word') return false;
    // The coordinator can look up only the last 256 block hashes.
    if ((await time.latestBlock()) - Number((await this.table.request()).blockNumber) > 250) return false;
    await this.table.fulfil();
  }

  async settle({ phase, hand: dealt, riemann }) {
    if (phase !== 'playing' || (await time.latest()) >= dealt.deadline - HOUR / 2) return false;
    const hand = finish(await this.table.dealt(), (state) => {
      if (state.toAct === riemann?.seat) return riemannAction(viewFor(state, state.toAct));
      return this.accounts[state.toAct].absent ? AWAY : randomAction(this.dice, state);
    });
    await this.#spend(this.table.settle(await this.table.settlementOf(hand)));

    const { flows } = hand.outcome;
    for (const seat of this.#humans()) {
      const account = this.accounts[seat];
      const signed = hand.moves.some((move) => move.seat === seat && move.action.kind !== 'away');
      if (signed) account.floor = account.worth - hand.players[seat].put - ANTE;
      account.worth += sum(this.#humans().map((other) => flows[other][seat] - flows[seat][other]));
    }
    this.#endHand();
  }

  async voidHand({ hand, handNumber }) {
    if (!hand) return false;
    if ((await time.latest()) < hand.deadline) await time.increaseTo(hand.deadline);
    await this.table.world.stranger.sendTransaction(this.table.player.voidHand(handNumber));
    this.#endHand();
  }
}
