import { Table } from 'poker-ts';
import { DECK_COUNT, unrankDeck } from '../../src/sdk/cards/deck.ts';
import { act, dealHand, legalActions } from '../../src/sdk/poker/index.ts';
import { SEATS } from '../../src/sdk/poker/seats.ts';
import { seededRandom } from '../../src/studies/random.ts';
import { report } from '../support/bench.ts';
import { race } from './poker/race.ts';

// Each engine shuffles, deals five seats, lists the legal actions on every turn and pays a five-way showdown.
// poker-ts plays only hold'em, which has four rounds to this game's three, so the rate per action is given too.
const HANDS = 2000;
const STACK = 10_000;
const random = seededRandom(1);
const stacks = SEATS.map(() => STACK);
let ourActions = 0;
let theirActions = 0;

function playOurs(): void {
  ourActions = 0;
  for (let count = 0; count < HANDS; count++) {
    let hand = dealHand({ button: count % 5, stacks, deck: unrankDeck(random.bigBelow(DECK_COUNT)) });
    for (; hand.outcome === null; ourActions++) {
      const legal = legalActions(hand);
      const wager = legal.find(({ kind }) => kind === 'bet' || kind === 'call');
      hand = act(hand, wager ?? legal[random.below(32)]);
    }
  }
}

const table = new Table({ smallBlind: 50, bigBlind: 100 }, 5);

function playTheirs(): void {
  theirActions = 0;
  for (let count = 0; count < HANDS; count++) {
    for (const seat of SEATS) table.sitDown(seat, STACK);
    table.startHand();
    while (!table.areBettingRoundsCompleted()) {
      for (; table.isBettingRoundInProgress(); theirActions++) {
        const wager = table.legalActions().actions.find((action) => action === 'bet' || action === 'call');
        table.actionTaken(wager ?? 'check', 100);
      }
      table.endBettingRound();
    }
    table.showdown();
    for (const seat of SEATS) table.standUp(seat);
  }
}

const { ours, theirs, ratio } = race(HANDS, playOurs, playTheirs);

report('Poker: whole five-seat hands', [
  { name: `this SDK, ${ourActions / HANDS} actions a hand`, value: ours, unit: 'hands/s' },
  { name: `poker-ts, ${theirActions / HANDS} actions a hand`, value: theirs, unit: 'hands/s' },
  { name: 'ratio', value: ratio, unit: 'x', atLeast: 1.5 },
  { name: 'ratio per action', value: (ratio * ourActions) / theirActions, unit: 'x' },
]);
