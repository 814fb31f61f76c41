import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { verifyTable } from '../../../src/chain/escrow/history/verify.ts';
import { refusalOf } from '../../../src/chain/escrow/refusal.ts';
import { SEATS, sum } from '../../../src/sdk/poker/seats.ts';
import { makeDice } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { sweep } from '../support/sweep.ts';
import { RandomTable } from './support/random-table.ts';
import { TestTable } from './support/table.ts';
import { balanceOf, deployFunded, FUNDS, HOUR } from './support/world.ts';

const SEED = Number(process.env.ESCROW_SEED ?? 51);
const STEPS = Number(process.env.ESCROW_STEPS ?? 400);
const TABLES = 6;
const WEIGHTS = {
  sit: 8,
  topUp: 3,
  leave: 3,
  unseat: 1,
  changeRiemann: 8,
  deal: 30,
  word: 30,
  settle: 30,
  voidHand: 1,
};

const owedTo = (player) => (player ? player.stack + player.held + player.topUp : 0);

/** Each is given the whole run, and the table that the last step changed with its state on chain. */
const INVARIANTS = {
  async 'solvency: the contract has exactly what it owes'({ world, states, wallets }) {
    const owed = sum([...states.values()].flatMap(({ players }) => players.map(owedTo)));
    expect(await balanceOf(world, world.escrow)).to.equal(owed);
    for (const [address, cents] of wallets) expect(await balanceOf(world, { address })).to.equal(cents);
  },

  'abits: stack + held is buy-ins plus net flows with humans'(_, { accounts }, { players, riemann }) {
    expect(players.map(owedTo)).to.deep.equal(accounts.map((account) => account?.worth ?? 0));
    if (!riemann) expect(sum(players.map((player) => (player ? player.held + player.abits : 0)))).to.equal(0);
  },

  async 'exit: a player gets out alone within the hour'({ world, dice }, { table, accounts }, { hand, handNumber }) {
    const seat = dice.shuffle(SEATS).find((one) => accounts[one]);
    if (seat === undefined) return;
    const [id, before] = [await client.snapshot(), await balanceOf(world, table.people[seat])];
    await table.leave(seat);
    if (hand && (await table.read()).hand) {
      await time.increase(HOUR);
      await table.bySeat(seat, table.player.voidHand(handNumber));
    }
    expect(await balanceOf(world, table.people[seat])).to.equal(before + accounts[seat].worth);
    await client.revert({ id });
  },

  'bounded loss: at most one ante beyond the chips that were signed for'(_, { accounts }, { players }) {
    for (const seat of SEATS) if (accounts[seat]) expect(owedTo(players[seat])).to.be.at.least(accounts[seat].floor);
  },

  async 'single use: no signed call goes through again'({ dice }, { spent }) {
    if (spent.length === 0) return;
    for (const call of [spent.at(-1), dice.pick(spent)]) {
      const refusal = await hre.network.provider.send('eth_call', [call]).then(() => null, refusalOf);
      expect(refusal?.name).to.equal('EscrowRefusedError');
    }
  },
};

describe('the invariants', () => {
  sweep(
    `hold after each of ${STEPS} random steps at ${TABLES} tables, whose histories then verify (seed ${SEED})`,
    async () => {
      const world = await loadFixture(deployFunded);
      const dice = makeDice(SEED);
      const run = {
        world,
        dice,
        wallets: new Map(world.people.map(({ address }) => [address, FUNDS])),
        states: new Map(),
      };
      for (let index = 0; index < TABLES; index++) {
        const table = await TestTable.open(world, [], `table ${index}`);
        run.states.set(new RandomTable(table, dice, run.wallets), await table.read());
      }
      const tables = [...run.states.keys()];
      const choices = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

      const taken = [];
      while (taken.length < STEPS) {
        const [random, step] = [dice.pick(tables), dice.pick(choices)];
        if ((await random[step](run.states.get(random))) === false) continue;
        taken.push(step);
        const state = await random.table.read();
        run.states.set(random, state);
        for (const [name, check] of Object.entries(INVARIANTS)) {
          try {
            await check(run, random, state);
          } catch (cause) {
            throw new Error(`After step ${taken.length}, ${step}: ${name}. ${cause.message}`, { cause });
          }
        }
      }
      expect([...new Set(taken)]).to.have.members(Object.keys(WEIGHTS));

      for (const [{ table }, state] of run.states) {
        expect(await table.read(), 'no step reached into another table').to.deep.equal(state);
        const report = await verifyTable(client, table.at, { fromBlock: 0n });
        expect(report.ok, JSON.stringify(report.checks.at(-1))).to.equal(true);
      }
    },
  ).timeout(STEPS * 1000);
});
