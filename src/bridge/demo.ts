import { type Hex, toHex } from '../sdk/bytes.ts';
import { makeReceiptLink } from '../sdk/replay/receipt/link.ts';
import { makeReceipt } from '../sdk/replay/receipt/receipt.ts';
import { reelHash, reelWord } from '../sdk/replay/receipt/reel.ts';
import { settle } from '../sdk/replay/settle.ts';
import type { Host, HostState, PastRound, SettledRound, Token } from './host.ts';
import { refusalOf } from './refusal.ts';
import { DEFAULT_UI } from './snapshot.ts';
import { createHostStore } from './store.ts';

const OPENING_PURSE = 2000n;
/** As many rounds as a casino lists. */
const HISTORY_LENGTH = 50;
const CHIPS: Token = { symbol: 'chips', decimals: 0 };

interface Reel {
  readonly seed: Hex;
  readonly hash: Hex;
  rounds: number;
}

interface Play {
  readonly round: SettledRound;
  readonly reel: Reel;
  readonly number: number;
}

/** Free play. The purse lives only as long as the page, and the words come from reels of `randomSeed`. */
export function createDemoHost(randomSeed: () => Uint8Array): Host {
  let purse = OPENING_PURSE;
  let reel = loadReel();
  let lastReel: Reel | null = null;
  let running: Play | null = null;
  let past: (Play & { entry: PastRound })[] = [];
  const store = createHostStore(view());
  const publish = () => store.publish(view());

  function loadReel(): Reel {
    const seed = toHex(randomSeed());
    return { seed, hash: reelHash(seed), rounds: 0 };
  }

  function withReceipt(play: Play) {
    const { seed, hash } = play.reel;
    const source = { kind: 'reel', hash, round: play.number, seed: play.reel === reel ? undefined : seed } as const;
    const receipt = makeReceipt({ ...play.round, token: CHIPS, source, word: reelWord(seed, play.number) });
    return { ...play, entry: { ...play.round, id: String(play.number), receiptLink: makeReceiptLink(receipt) } };
  }

  function canRefill(): boolean {
    return !running && purse < OPENING_PURSE;
  }

  function view(): HostState {
    const last = past.at(0)?.round;
    return {
      source: 'demo',
      token: CHIPS,
      blocked: null,
      balance: purse,
      limit: { kind: 'none' },
      round: running?.round ?? null,
      history: past.map(({ entry }) => entry),
      ui: DEFAULT_UI,
      demo: {
        lastNet: last ? last.payout - last.wager : null,
        canRefill: canRefill(),
        reel: { hash: reel.hash, rounds: reel.rounds },
        lastReel,
      },
    };
  }

  return {
    subscribe: store.subscribe,
    getState: store.getState,
    select() {},
    cancel() {},
    verify: async () => ({ status: 'unsupported' }),
    bet(bet, wager) {
      const refusal = refusalOf(store.getState(), wager);
      if (refusal) return refusal;
      const number = reel.rounds + 1;
      const { board, ticket, pathId, mask, won, payout } = settle(bet, wager, reelWord(reel.seed, number));
      const key = `${reel.hash}:${number}`;
      const round = { status: 'settled', key, bet: { board, ticket }, wager, pathId, mask, won, payout } as const;
      running = { round: { ...round, reelHash: reel.hash }, reel, number };
      reel.rounds = number;
      purse -= wager;
      publish();
      return null;
    },
    reveal(key) {
      if (running?.round.key !== key) return;
      purse += running.round.payout;
      past = [withReceipt(running), ...past].slice(0, HISTORY_LENGTH);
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
      past = past.map(withReceipt);
      publish();
    },
  };
}
