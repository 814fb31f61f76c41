import type { Hex } from '../../bytes.ts';
import type { Check } from '../../verify/report.ts';
import type { Draw } from '../draw.ts';
import { formatAmount } from './amount.ts';
import type { Receipt } from './receipt.ts';
import { reelHash, reelWord } from './reel.ts';

type Source = Receipt['source'];

/** A step that works a value out and holds it against the receipt's. */
export function compare(name: string, working: string, derived: unknown, claimed: unknown): Check {
  const ok = derived === claimed;
  return { name, ok, detail: ok ? working : `${working} The receipt says ${claimed}.` };
}

export function money({ decimals, symbol }: Receipt['token'], units: bigint | string): string {
  return `${formatAmount(BigInt(units), decimals)} ${symbol}`;
}

export function* seedChecks(source: Source): Generator<Check> {
  if (source.kind !== 'reel' || !source.seed) return;
  const { seed, hash } = source;
  yield compare('Reel seed', `Seed ${seed} hashes to ${reelHash(seed)}.`, reelHash(seed), hash);
}

/**
 * Checks the word that was drawn after this many breaks. Only a revealed seed can prove a word, and without one the
 * step's name says that the word is taken as given.
 */
export function wordCheck(name: string, source: Source, word: Hex, breaks = 0): Check {
  const asGiven = (advice: string): Check => ({
    name: `${name} (taken as given)`,
    ok: true,
    detail: `${word}. ${advice}`,
    assumed: true,
  });
  if (source.kind === 'chain') {
    return asGiven(`Compare it with session ${source.sessionId} of game ${source.game} on chain ${source.chainId}.`);
  }
  const { hash, round, seed } = source;
  if (!seed) {
    return asGiven(
      `The seed of reel ${hash} is still secret. Start a new reel and open the receipt again to check it too.`,
    );
  }
  const derived = reelWord(seed, round, breaks);
  const hashed = breaks === 0 ? `the seed and ${round}` : `the seed, ${round} and ${breaks}`;
  return compare(name, `keccak256 of ${hashed} is ${derived}.`, derived, word);
}

/** Which of a word's windows counted in a draw among this many paths, and why. */
export function describeWindows({ limit, windows }: Omit<Draw, 'pathId'>, paths: number): string {
  const passed = windows.length > 1 ? `Too high, so passed over: ${windows.slice(0, -1).join(', ')}. ` : '';
  return `${passed}16-bit window ${windows.length} is ${windows.at(-1)}, below the limit of ${limit} = ${limit / paths} × ${paths}.`;
}

export function* vrfChecks(source: Source): Generator<Check> {
  if (source.kind !== 'chain' || !source.vrf) return;
  const { valid, checks } = source.vrf;
  const list = Object.entries(checks).map(([name, passed]) => ` ${name}: ${passed}.`);
  const detail = `By the receipt, the casino reported its VRF proof as ${valid ? 'valid' : 'invalid'}.${list.join('')}`;
  const name = "Host's VRF verdict";
  // Anyone can write a good verdict into a receipt, so only a bad one counts.
  yield valid && Object.values(checks).every(Boolean)
    ? { name, ok: true, detail, assumed: true }
    : { name, ok: false, detail };
}
