import * as v from 'valibot';
import { encodeGameData } from '../sdk/replay/codec.ts';
import { makeReceiptLink } from '../sdk/replay/receipt/link.ts';
import { type ChainSource, makeReceipt } from '../sdk/replay/receipt/receipt.ts';
import type { Host, HostState, PastRound, Refusal } from './host.ts';
import { trackLimit } from './limits.ts';
import type { CasinoMethods } from './protocol.ts';
import { CONNECTING, explain, refusalOf, walletRefusal } from './refusal.ts';
import { Rounds } from './rounds.ts';
import type { Stake } from './row.ts';
import { DEFAULT_UI, parseSnapshot, type Snapshot } from './snapshot.ts';
import { createHostStore } from './store.ts';
import { readVerification } from './verification.ts';

const NO_DECIMALS: Refusal = { code: 'bad-snapshot', message: 'The casino has not said how its token is counted.' };

const EMPTY: HostState = {
  source: 'casino',
  token: { symbol: 'units', decimals: 0 },
  blocked: CONNECTING,
  balance: null,
  limit: { kind: 'asking' },
  round: null,
  history: [],
  ui: DEFAULT_UI,
  demo: null,
};

const openedSchema = v.object({ sessionKey: v.string() });

/** Play for tokens. Every result comes from the snapshots given to `receive`; none is decided here. */
export function createCasinoHost(connection: Promise<CasinoMethods>): Host & { receive(input: unknown): void } {
  const store = createHostStore(EMPTY);
  const verdicts = new Map<string, ChainSource['vrf']>();
  const limits = trackLimit(async (gameData) => (await connection).getMaxWager({ gameData }), update);
  let rounds = new Rounds(update);
  let player: string | null = null;
  /** The last snapshot that could be read, and what was wrong with any after it. */
  let snapshot: Snapshot | null = null;
  let fault: Refusal | null = CONNECTING;
  let unrevealed: string[] = [];

  function update() {
    if (!snapshot) return store.publish({ ...EMPTY, blocked: fault });
    rounds.sync(snapshot.rows);
    for (const sessionId of rounds.toReveal) release(sessionId);
    rounds.toReveal.clear();
    const round = rounds.queue.entries.at(0)?.round ?? null;
    store.publish({
      ...EMPTY,
      token: snapshot.token ?? EMPTY.token,
      blocked: fault ?? walletRefusal(snapshot.walletStatus) ?? (snapshot.token ? null : NO_DECIMALS),
      balance: snapshot.balance,
      limit: round ? store.getState().limit : limits.limit(snapshot),
      round,
      history: listHistory(snapshot, rounds.past, verdicts),
      ui: snapshot.ui,
    });
  }

  /** A reveal that fails is sent again with the next snapshot, because the casino hides a payout until it gets one. */
  function release(sessionId: string) {
    connection.then((casino) => casino.revealOutcome({ sessionId })).catch(() => unrevealed.push(sessionId));
  }

  async function open(stake: Stake) {
    const own = rounds;
    const attempt = own.place(stake);
    update();
    try {
      const input = { wager: String(stake.wager), gameData: encodeGameData(stake.bet) };
      const opened = await (await connection).openSession({ ...input, randomnessRequestData: '0x' });
      if (v.is(openedSchema, opened)) own.confirm(attempt, opened.sessionKey);
    } catch (error) {
      own.queue.fail(attempt.entry, explain(error));
    }
    update();
  }

  function accept(next: Snapshot) {
    // Another account's rounds would never finish here. They resume when that account is back.
    if (player && next.player && next.player !== player) rounds = new Rounds(update);
    player = next.player ?? player;
    // A host that was not ready may have had no limit to give.
    if (next.walletStatus !== snapshot?.walletStatus) void limits.ask();
    snapshot = next;
  }

  return {
    subscribe: store.subscribe,
    getState: store.getState,
    refill() {},
    newReel() {},
    receive(input) {
      try {
        fault = input ? null : CONNECTING;
        if (input) accept(parseSnapshot(input));
      } catch (error) {
        fault = { code: 'bad-snapshot', message: (error as Error).message };
      }
      unrevealed.forEach(release);
      unrevealed = [];
      update();
    },
    select(bet) {
      limits.select(bet);
      update();
    },
    bet({ board, ticket }, wager) {
      limits.select({ board, ticket });
      update();
      const refusal = refusalOf(store.getState(), wager);
      if (!refusal) void open({ bet: { board, ticket }, wager });
      return refusal;
    },
    reveal(key) {
      rounds.close(key);
      update();
    },
    cancel(key) {
      const [entry] = rounds.queue.entries;
      if (entry?.round.key !== key || !entry.row || !rounds.queue.startCancel(entry)) return;
      const sessionId = entry.row.id;
      update();
      connection
        .then((casino) => casino.cancelStuckRandomness({ sessionId }))
        .catch((error) => {
          rounds.queue.refuseCancel(entry, explain(error));
          update();
        });
    },
    async verify(key) {
      const past = store.getState().history.find((round) => round.key === key);
      if (past?.status !== 'settled') return { status: 'unsupported' };
      const sessionId = past.id;
      const verdict = await readVerification(async () => (await connection).getRandomnessVerification({ sessionId }));
      if ('checks' in verdict) verdicts.set(sessionId, { valid: verdict.status === 'valid', checks: verdict.checks });
      update();
      return verdict;
    },
  };
}

/** The snapshot's finished rows that are in `past`, each with a link to its receipt. */
function listHistory(
  { rows, chainId, game, token }: Snapshot,
  past: ReadonlyMap<string, string>,
  verdicts: ReadonlyMap<string, ChainSource['vrf']>,
): PastRound[] {
  return rows.flatMap((row) => {
    const key = past.get(row.id);
    if (row.kind !== 'finished' || !key || !token) return [];
    const { id, word, stake: result } = row;
    const source = { kind: 'chain', chainId, game, sessionId: id, vrf: verdicts.get(id) } as const;
    const receipt = result.status === 'settled' && word && makeReceipt({ ...result, token, source, word });
    return { ...result, key, id, receiptLink: receipt ? makeReceiptLink(receipt) : null };
  });
}
