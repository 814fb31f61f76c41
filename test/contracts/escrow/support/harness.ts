import hre from 'hardhat';
import { decodeAbiParameters, decodeErrorResult, getAbiItem } from 'viem';
import { toSeatMask } from '../../../../src/chain/escrow/seat-mask.ts';
import { cardName } from '../../../../src/sdk/cards/card.ts';
import { unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { SEATS } from '../../../../src/sdk/poker/seats.ts';
import { strengthOf } from '../../../../src/sdk/poker/strength.ts';
import { client } from '../../support/chain.ts';

const ZEROS = [0, 0, 0, 0, 0];
const CARDS = unrankDeck(0n);
/** The local EVM slows down as a call's memory grows. */
const BATCH = 10;

/** A hand for each way through the evaluator, which has no loop. The weakest comes first. */
export const EVERY_KIND = [
  '2d 4h 7s 9c Kd',
  '2d 2h 7s 9c Kd',
  '2d 2h 7s 7c Kd',
  '2d 2h 2s 9c Kd',
  'Ac 2d 3h 4s 5c',
  '2d 3h 4s 5c 6c',
  '3c 5c 7c 9c Jc',
  '3d 5d 7d 9d Qd',
  '3h 5h 7h 9h Kh',
  '3s 5s 7s 9s As',
  '3c 3d 3h Ks Kc',
  '3c 3d 3h 3s Kc',
  'As 2s 3s 4s 5s',
  'Ts Js Qs Ks As',
];

export const deployHarness = () => hre.ethers.deployContract('PokerHarness');

/** Goes through all 2,349,060 hands and keeps one of each strength, the weakest first. */
export function oneHandOfEachClass() {
  const classes = new Map();
  const hand = [];
  const extend = (from) => {
    if (hand.length === 5) {
      const strength = strengthOf(hand);
      if (!classes.has(strength)) classes.set(strength, [...hand]);
      return;
    }
    for (let card = from; card < 51; card++) {
      hand.push(card);
      extend(card + 1);
      hand.pop();
    }
  };
  extend(0);
  return [...classes].sort(([a], [b]) => a - b).map(([, cards]) => cards);
}

function argumentFor({ deckRank, button, stacks, actions, riemann = 5, held = ZEROS, abits = ZEROS }) {
  const dealtIn = toSeatMask(SEATS.filter((seat) => stacks[seat] !== null));
  const amounts = { stacks: stacks.map((stack) => stack ?? 0), held, abits };
  return { deckRank: BigInt(deckRank), button, dealtIn, riemann, actions, ...amounts };
}

function readOutput(abi, record, data) {
  // Results are whole words, and an error has four bytes more.
  if ((data.length - 2) % 64 !== 0) {
    const { errorName, args } = decodeErrorResult({ abi, data });
    return [errorName, ...args.map(Number)];
  }
  const [{ hands, put, flows, stacks, held, abits }] = decodeAbiParameters(
    getAbiItem({ abi, name: 'play' }).outputs,
    data,
  );
  const ifDealtIn = (value, seat) => (record.stacks[seat] === null ? null : value);
  const names = hands.map((set) => CARDS.filter((card) => (set >> BigInt(card + 1)) & 1n).map(cardName));
  const ledger = record.riemann === undefined ? {} : { held, abits };
  return { hands: names.map(ifDealtIn), put, flows, stacks: stacks.map(ifDealtIn), ...ledger };
}

/** Plays records whose actions are bytes. Each gives a result in the SDK's shape, or an error's name and arguments. */
export async function playOnChain(harness, records) {
  const { abi } = await hre.artifacts.readArtifact('PokerHarness');
  const outputs = [];
  for (let from = 0; from < records.length; from += BATCH) {
    const args = [records.slice(from, from + BATCH).map(argumentFor)];
    outputs.push(...(await client.readContract({ abi, address: harness.target, functionName: 'playAll', args })));
  }
  return outputs.map((data, index) => readOutput(abi, records[index], data));
}
