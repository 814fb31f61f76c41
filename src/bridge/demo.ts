import { type Hex, toHex } from '../sdk/bytes.ts';
import { POINTS } from '../sdk/replay/board.ts';
import { act, drawStretch, type LiveRound, type Stretch, startRound } from '../sdk/replay/live.ts';
import type { AnyBet } from '../sdk/replay/paytable.ts';
import { reelHash, reelWord } from '../sdk/replay/receipt/reel.ts';
import { settle } from '../sdk/replay/settle.ts';
import type { Host, HostState, Refusal, Token } from './host.ts';
import { actionRefusal, refusalOf, ticketRefusal } from './refusal.ts';
import { type DrawnResult, finishedRound, liveResult, receiptLinkOf } from './result.ts';
import { type PastRound, positionOf, type Round, type RoundBase } from './round.ts';
import { DEFAULT_UI } from './snapshot.ts';
import { baseOf, isMenuRound, makeStake } from './stake.ts';
import { createHostStore } from './store.ts';

const OPENING_PURSE = 2000n;
/** As many rounds as a casino lists. */
const HISTORY_LENGTH = 50;
const CHIPS: Token = { symbol: 'chips', decimals: 0 };

/** A secret seed from which the words of free play are derived. Its hash is on show from the start. */
interface Reel {
  readonly seed: Hex;
  readonly hash: Hex;
  rounds: number;
}

interface Play {
  readonly base: RoundBase;
  readonly reel: Reel;
  readonly number: number;
  readonly draws: Stretch[];
}

type FinishedPlay = Play & { readonly result: DrawnResult };
type RunningPlay = FinishedPlay | (Play & { readonly atBreak: LiveRound });

/** Free play. The purse lives only as long as the page, and the words come from reels of `randomSeed`. */
export function createDemoHost(randomSeed: () => Uint8Array): Host {
  let purse = OPENING_PURSE;
  let reel = loadReel();
  let lastReel: Reel | null = null;
  let running: RunningPlay | null = null;
  let past: FinishedPlay[] = [];
  let history: readonly PastRound[] = [];
  let unavailable: Refusal | null = null;
  const store = createHostStore(view());
  const publish = () => store.publish(view());

  function loadReel(): Reel {
    const seed = toHex(randomSeed());
    return { seed, hash: reelHash(seed), rounds: 0 };
  }

  function pastRound(play: FinishedPlay): PastRound {
    const { base, result, draws, number } = play;
    const seed = play.reel === reel ? undefined : play.reel.seed;
    const source = { kind: 'reel', hash: play.reel.hash, round: number, seed } as const;
    const receiptLink = receiptLinkOf(result, { wager: base.wager, token: CHIPS, source, draws });
    return { ...finishedRound(base, result), id: String(number), receiptLink, noReceipt: null, reelSeed: seed };
  }

  function canRefill(): boolean {
    return !running && purse < OPENING_PURSE;
  }

  function view(): HostState {
    const last = history.at(0);
    return {
      source: 'demo',
      token: CHIPS,
      blocked: null,
      unavailable,
      menuOnly: false,
      balance: purse,
      limit: { kind: 'none' },
      round: running && roundOf(running),
      history,
      ui: DEFAULT_UI,
      demo: {
        lastNet: last ? last.payout - last.wager : null,
        canRefill: canRefill(),
        reel: { hash: reel.hash, rounds: reel.rounds },
        lastReel,
      },
    };
  }

  function select(bet: AnyBet, firstBreak: number = POINTS) {
    unavailable = ticketRefusal(bet, firstBreak);
    publish();
  }

  return {
    subscribe: store.subscribe,
    getState: store.getState,
    select,
    cancel() {},
    verify: async () => ({ status: 'unsupported' }),
    bet(bet, wager, firstBreak = POINTS) {
      select(bet, firstBreak);
      const refusal = refusalOf(store.getState(), wager);
      if (refusal) return refusal;
      const number = ++reel.rounds;
      const base = { ...baseOf(`${reel.hash}:${number}`, makeStake(bet, wager, firstBreak)), reelHash: reel.hash };
      const play = { base, reel, number, draws: [] };
      if (isMenuRound(bet, firstBreak)) {
        const outcome = settle(bet, wager, nextWord(play, POINTS));
        running = { ...play, result: { ending: 'menu', outcome, payout: outcome.payout } };
      } else running = advance(play, startRound(bet, wager, firstBreak));
      purse -= wager;
      publish();
      return null;
    },
    act(at, action) {
      const refusal = actionRefusal(store.getState(), at, action);
      if (refusal || !running || !('atBreak' in running)) return refusal;
      const { atBreak, ...play } = running;
      running = advance(play, act(atBreak, action));
      publish();
      return null;
    },
    reveal(key) {
      if (running?.base.key !== key || !('result' in running)) return;
      purse += running.result.payout;
      past = [running, ...past].slice(0, HISTORY_LENGTH);
      history = [pastRound(running), ...history].slice(0, HISTORY_LENGTH);
      running = null;
      publish();
    },
    refill() {
      if (!canRefill()) return;
      purse = OPENING_PURSE;
      publish();
    },
    newReel() {
      if (running) return;
      lastReel = reel;
      reel = loadReel();
      history = past.map(pastRound);
      publish();
    },
  };
}

/** Takes the round's next word from its reel, and notes it for the receipt. */
function nextWord({ reel, number, draws }: Play, until: number): Hex {
  const word = reelWord(reel.seed, number, draws.length);
  draws.push({ until, word });
  return word;
}

/** Draws the stretch that a live round is waiting for, if it is waiting for one. */
function advance(play: Play, before: LiveRound): RunningPlay {
  const state = before.phase === 'drawing' ? drawStretch(before, nextWord(play, before.until)) : before;
  return state.phase === 'break' ? { ...play, atBreak: state } : { ...play, result: liveResult(state) };
}

function roundOf(play: RunningPlay): Round {
  if ('result' in play) return finishedRound(play.base, play.result);
  return { ...play.base, status: 'break', position: positionOf(play.atBreak), message: null };
}
