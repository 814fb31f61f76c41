import { deepStrictEqual } from 'node:assert';
import { loadFixture } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { encodeActions } from '../../../src/chain/escrow/actions.ts';
import { actionsOf } from '../../../src/chain/escrow/moves.ts';
import { keccak256, toBytes, toHex, toWord } from '../../../src/sdk/bytes.ts';
import { cardName } from '../../../src/sdk/cards/card.ts';
import { DECK_COUNT, rankDeck, unrankDeck } from '../../../src/sdk/cards/deck.ts';
import { BETTING_ACTIONS, DRAWS, parseAction } from '../../../src/sdk/poker/action.ts';
import { dealHand } from '../../../src/sdk/poker/deal.ts';
import { refusal } from '../../../src/sdk/poker/legal.ts';
import { playRecord, recordOf, replayHand } from '../../../src/sdk/poker/record.ts';
import { SEATS } from '../../../src/sdk/poker/seats.ts';
import { strengthOf } from '../../../src/sdk/poker/strength.ts';
import { cards, makeDice, playOut, randomDeck, randomHand } from '../../support/poker.ts';
import { readVectors } from '../../support/vectors.ts';
import { sweep } from '../support/sweep.ts';
import { deployHarness, EVERY_KIND, oneHandOfEachClass, playOnChain } from './support/harness.ts';

describe('the Solidity rules', () => {
  let harness;
  before(async () => {
    harness = await loadFixture(deployHarness);
  });

  describe('deck', () => {
    const unrank = async (rank) => [...toBytes((await harness.unrank(rank)).deck)];

    it('gives every deck of the vectors', async () => {
      for (const { record, result } of readVectors('deck')) {
        const rank = await harness.rankFrom(record.salt, record.word);
        expect(rank).to.equal(BigInt(result.deckRank));
        expect((await unrank(rank)).map(cardName)).to.deep.equal(result.deck);
      }
    });

    sweep('unranks the first, the last and 200 seeded decks as the SDK does', async () => {
      const dice = makeDice(51);
      const seeded = Array.from({ length: 200 }, () => rankDeck(randomDeck(dice)));
      for (const rank of [0n, 1n, DECK_COUNT - 1n, ...seeded])
        expect(await unrank(rank)).to.deep.equal(unrankDeck(rank));
    });

    it('draws again from the fair limit up, and not below it', async () => {
      const limit = (2n ** 256n / DECK_COUNT) * DECK_COUNT;
      expect(await harness.fairRank(toWord(limit - 1n))).to.equal(DECK_COUNT - 1n);
      for (const hash of [toWord(limit), hre.ethers.toBeHex(hre.ethers.MaxUint256)]) {
        expect(await harness.fairRank(hash)).to.equal(BigInt(keccak256(hash)) % DECK_COUNT);
      }
    });
  });

  describe('strength', () => {
    const strengths = async (hands) => {
      const values = [];
      for (let from = 0; from < hands.length; from += 100) {
        const batch = hands.slice(from, from + 100).map((hand) => toHex(Uint8Array.from(hand)));
        values.push(...(await harness.strengths(batch))[0]);
      }
      return values;
    };

    it('orders the categories, with ace to five as the lowest straight', async () => {
      const values = await strengths(EVERY_KIND.map(cards));
      expect(values.findIndex((value, index) => index > 0 && value <= values[index - 1])).to.equal(-1);
    });

    it('puts the best pair below the worst two pair', async () => {
      const [pair, twoPair] = await strengths(['Ad Ah Ks Qc Jd', '2d 2h 3s 3c 4d'].map(cards));
      expect(pair).to.be.below(twoPair);
    });

    sweep('puts one hand from each of the 7,450 classes in the order of the SDK', async () => {
      const hands = oneHandOfEachClass();
      expect(hands).to.have.length(7450);
      const values = await strengths(hands);
      expect(values.findIndex((value, index) => index > 0 && value <= values[index - 1])).to.equal(-1);

      const byClass = new Map(hands.map((hand, index) => [strengthOf(hand), values[index]]));
      const dice = makeDice(7450);
      const others = Array.from({ length: 2000 }, () => randomDeck(dice).slice(0, 5));
      expect(await strengths(others), 'suits break no tie').to.deep.equal(
        others.map((hand) => byClass.get(strengthOf(hand))),
      );
    });
  });

  describe('hands', () => {
    const asPlayed = (record, hand = replayHand(record)) => ({ ...record, actions: encodeActions(actionsOf(hand)) });

    /** A record whose last action is refused, and the error that must come of it. */
    const refusalCase = (record, state, action) => ({
      record: { ...record, actions: encodeActions([...actionsOf(state), action]) },
      error: ['IllegalAction', state.moves.length, Number(encodeActions([action]))],
    });

    async function expectErrors(cases) {
      const outputs = await playOnChain(
        harness,
        cases.map(({ record }) => record),
      );
      expect(outputs).to.deep.equal(cases.map(({ error }) => error));
    }

    async function expectResults(lines) {
      const outputs = await playOnChain(
        harness,
        lines.map(({ record }) => asPlayed(record)),
      );
      for (const [index, { result }] of lines.entries()) expect(outputs[index]).to.deep.include(result);
    }

    it('gives the result of one hand for each feature that the vectors cover', async () => {
      const lines = readVectors('poker').filter(({ result }) => result);
      const features = [...new Set(lines.flatMap(({ covers }) => covers))];
      expect(features).to.include.members(['raise-cap', 'side-pot']);
      await expectResults(features.map((feature) => lines.find(({ covers }) => covers.includes(feature))));
    });

    for (const name of ['poker', 'poker-pokerkit']) {
      sweep(`gives every result of ${name}.jsonl`, async () => {
        const lines = readVectors(name).filter(({ result }) => result);
        expect(lines.length).to.be.at.least(200);
        await expectResults(lines);
      });
    }

    sweep('refuses every refusal of the vectors that a byte can say, at the same index', async () => {
      const cases = [];
      for (const { record, refusedAt } of readVectors('poker').filter((line) => 'refusedAt' in line)) {
        const deal = dealHand({ ...record, deck: unrankDeck(BigInt(record.deckRank)) });
        const state = playOut(deal, ...record.actions.slice(0, refusedAt));
        const text = record.actions[refusedAt];
        // No byte means "bet 3", and a mask cannot throw a card twice or one that is not held.
        if (!/^(bet 3|draw .)/.test(text)) cases.push(refusalCase(record, state, parseAction(text, [])));
        else expect(() => parseAction(text, state.players[state.toAct].cards)).to.throw();
      }
      expect(cases).to.have.length(38);
      await expectErrors(cases);
    });

    sweep('agrees with the SDK on 2,000 seeded hands', async () => {
      const dice = makeDice(2000);
      const hands = Array.from({ length: 2000 }, () => randomHand(dice).hand);
      expect(
        hands.filter(({ outcome }) => outcome.pots.some(({ winners }) => winners.length > 1)),
      ).to.have.length.above(100);
      const records = hands.map((hand) => {
        const riemann = dice.pick(SEATS.filter((seat) => hand.players[seat]));
        const scores = () => SEATS.map((seat) => (seat !== riemann && dice.chance(50) ? dice.int(0, 900) : 0));
        return { ...recordOf(hand), ...(dice.chance(50) ? { riemann, held: scores(), abits: scores() } : {}) };
      });
      const outputs = await playOnChain(
        harness,
        records.map((record, index) => asPlayed(record, hands[index])),
      );
      for (const [index, record] of records.entries()) deepStrictEqual(outputs[index], playRecord(record));
    });

    sweep('refuses each action that the SDK refuses, at 120 seeded turns', async () => {
      const dice = makeDice(120);
      const cases = Array.from({ length: 120 }, () => randomHand(dice)).flatMap(({ hand, states }) => {
        const [record, state] = [recordOf(hand), dice.pick(states.slice(0, -1))];
        const refused = [...BETTING_ACTIONS, DRAWS[31]].filter((action) => refusal(state, action) !== null);
        return refused.map((action) => refusalCase(record, state, action));
      });
      expect(cases).to.have.length.above(500);
      await expectErrors(cases);
    });

    for (const [what, stacks, ...actions] of [
      ['a bet that is larger than it need be to go all in', [900, 500], 'bet 8'],
      ['a raise by a seat that can at most call', [200, 900], 'bet 1', 'raise'],
      ['a third raise', [900, 900], 'bet 1', 'raise', 'raise', 'raise'],
      ['a raise that nobody could answer', [900, 200], 'bet 1', 'raise'],
      ['a raise after a short raise by a seat that has acted', [250, 900, 900], 'bet 1', 'call', 'raise', 'raise'],
    ]) {
      it(`refuses ${what}`, () => {
        const record = { deckRank: '0', button: 0, stacks: SEATS.map((seat) => stacks[seat] ?? null) };
        const state = playOut(dealHand({ ...record, deck: unrankDeck(0n) }), ...actions.slice(0, -1));
        return expectErrors([refusalCase(record, state, parseAction(actions.at(-1), []))]);
      });
    }

    it('counts an all-in of exactly a full raise as one, so the bettor may raise again', async () => {
      const actions = ['bet 1', 'raise', 'call', 'raise', 'fold', 'draw', 'draw'];
      const record = { deckRank: '0', button: 0, stacks: [900, 900, 300, null, null], actions };
      await expectResults([{ record, result: { put: [300, 400, 300, 0, 0] } }]);
    });

    it('takes away for a check, for keeping all five cards, and for a fold when something is owed', async () => {
      const actions = ['away', 'check', 'away', 'draw', 'away', 'bet 1', 'away'];
      const record = { deckRank: '0', button: 0, stacks: [900, 900, null, null, null], actions };
      await expectResults([{ record, result: { put: [200, 100, 0, 0, 0], stacks: [1000, 800, null, null, null] } }]);
    });

    const headsUp = (actions, ...error) => ({
      record: { deckRank: '0', button: 0, stacks: [900, 900, null, null, null], actions },
      error,
    });

    it('refuses bytes that are no action, with nothing owed, with a bet to answer and at the draw', () =>
      expectErrors(
        ['', '30', '2020'].flatMap((before) =>
          [0x25, 0x2f, 0x34, 0xff].map((code) =>
            headsUp(`0x${before}${code.toString(16)}`, 'IllegalAction', before.length / 2, code),
          ),
        ),
      ));

    it('refuses a list that is too short or too long', () =>
      expectErrors([
        headsUp('0x', 'ActionsEndEarly', 0, 1),
        headsUp('0x202000', 'ActionsEndEarly', 3, 0),
        headsUp('0x2320', 'ActionsAfterEnd', 1, 2),
      ]));
  });
});
