import * as v from 'valibot';
import type { Hex } from '../sdk/bytes.ts';
import { type AnyBet, priceOf } from '../sdk/replay/paytable.ts';
import { bigintSchema } from '../sdk/schema.ts';
import type { Limit } from './host.ts';
import { attempt } from './protocol.ts';
import type { Snapshot } from './snapshot.ts';

/** The game's own cap in whole tokens, for a host that names no limit. Unknown never means unlimited. */
const OWN_CAP = 100n;
export const LIMIT_PATIENCE_MS = 3_000;
export const LIMIT_REFRESH_MS = 30_000;

const answerSchema = v.fallback(
  v.variant('kind', [
    v.object({ kind: v.literal('limit'), maxWager: bigintSchema }),
    v.object({ kind: v.picklist(['no-limit', 'unknown']) }),
  ]),
  { kind: 'unknown' },
);

/** The largest wager whose profit the vault may reserve, with the price rounded up to a basis point. */
export function wagerWithin(maxReservedProfit: bigint, bet: AnyBet): bigint {
  const { numerator, denominator } = priceOf(bet);
  const priceBps = (numerator * 10_000n + denominator - 1n) / denominator;
  return (maxReservedProfit * 10_000n) / (priceBps - 10_000n);
}

function limitInSnapshot({ maxReservedProfit, maxBetAmount, token }: Snapshot, bet: AnyBet): bigint {
  if (maxReservedProfit === null) return maxBetAmount ?? OWN_CAP * 10n ** BigInt(token?.decimals ?? 0);
  const max = wagerWithin(maxReservedProfit, bet);
  return maxBetAmount !== null && maxBetAmount < max ? maxBetAmount : max;
}

interface Selected {
  readonly bet: AnyBet;
  readonly gameData: Hex;
}

/** Keeps the limit of the selected bet: the host's answer, else the snapshot's figures, else the game's own cap. */
export function trackLimit(getMaxWager: (gameData: Hex) => Promise<unknown>, onChange: () => void) {
  const answers = new Map<Hex, v.InferOutput<typeof answerSchema>>();
  /** Undefined until a ticket is selected, and null for one that is not sold. */
  let selected: Selected | null | undefined;
  let questions = 0;
  let refresh: ReturnType<typeof setTimeout> | undefined;

  async function ask() {
    if (!selected) return;
    const { gameData } = selected;
    const question = ++questions;
    const accept = (answer: unknown) => {
      if (question !== questions) return;
      answers.set(gameData, v.parse(answerSchema, answer));
      onChange();
    };
    clearTimeout(refresh);
    refresh = setTimeout(ask, LIMIT_REFRESH_MS);
    const silence = setTimeout(accept, LIMIT_PATIENCE_MS);
    accept(await attempt(() => getMaxWager(gameData)));
    clearTimeout(silence);
  }

  return {
    ask,
    select(next: Selected | null) {
      const isNew = next?.gameData !== selected?.gameData;
      selected = next;
      if (isNew) void ask();
    },
    limit(snapshot: Snapshot): Limit {
      if (selected === null) return { kind: 'max', max: 0n };
      const answer = selected && answers.get(selected.gameData);
      if (!selected || !answer) return { kind: 'asking' };
      if (answer.kind === 'no-limit') return { kind: 'none' };
      return { kind: 'max', max: answer.kind === 'limit' ? answer.maxWager : limitInSnapshot(snapshot, selected.bet) };
    },
  };
}
