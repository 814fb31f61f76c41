import { type Check, makeReport, type Report } from '../../verify/report.ts';
import { pathCount } from '../board.ts';
import { drawPath } from '../draw.ts';
import { walkPath } from '../path.ts';
import { listingOf, payoutOf, RETURN_PERCENT } from '../paytable.ts';
import { type Outcome, outcomeOf } from '../settle.ts';
import { formatAmount } from './amount.ts';
import { parseReceipt } from './parse.ts';
import type { ChainSource, Receipt, ReelSource } from './receipt.ts';
import { reelHash, reelWord } from './reel.ts';

/** A receipt cannot prove its own word, and the report must not seem to. */
const UNCHECKED_WORD = 'Word (taken as given)';

/**
 * Re-derives a Replay round from its receipt: word, windows, rank, mask, ticket and payout.
 * @throws RuleError if the input is no receipt, or names a bet that is not sold.
 * @example verifyReceipt(JSON.parse(text)).ok // true
 */
export function verifyReceipt(input: unknown): Report {
  const receipt = parseReceipt(input);
  const { board, ticket } = listingOf(receipt);
  const { source } = receipt;
  const round = source.kind === 'reel' ? `demo round ${source.round}` : `round ${source.sessionId}`;
  return makeReport(`Replay ${round}: ${ticket} on ${board}`, checksOf(receipt));
}

/** A step that works a value out and holds it against the receipt's. */
function compare(name: string, working: string, derived: unknown, claimed: unknown): Check {
  const ok = derived === claimed;
  return { name, ok, detail: ok ? working : `${working} The receipt says ${claimed}.` };
}

function* checksOf(receipt: Receipt): Generator<Check> {
  const { board, source, word } = receipt;
  yield* source.kind === 'reel' ? reelChecks(source, receipt) : [chainWord(source, receipt)];

  const paths = pathCount(board);
  const { pathId, limit, windows } = drawPath(board, word);
  const taken = windows[windows.length - 1];
  const passed = windows.length > 1 ? `Too high, so passed over: ${windows.slice(0, -1).join(', ')}. ` : '';
  yield {
    name: 'Windows',
    ok: true,
    detail: `${passed}16-bit window ${windows.length} is ${taken}, below the limit of ${limit} = ${limit / paths} × ${paths}.`,
  };
  yield compare('Rank', `${taken} mod ${paths} = ${pathId}, the PATH ID.`, pathId, receipt.pathId);

  const outcome = outcomeOf(receipt, pathId);
  const scores = walkPath(outcome.mask).map((soFar) => `${soFar.winnerPoints}-${soFar.loserPoints}`);
  yield compare('Mask', `Path ${pathId} has mask ${outcome.mask}: ${scores.join(' ')}.`, outcome.mask, receipt.mask);
  yield compare('Ticket', describeTicket(outcome), verdict(outcome), verdict(receipt));
  yield payoutCheck(receipt);
  if (source.kind === 'chain' && source.vrf) yield vrfCheck(source.vrf);
}

function* reelChecks({ hash, round, seed }: ReelSource, { word }: Receipt): Generator<Check> {
  if (!seed) {
    const advice = 'Start a new reel and open the receipt again to check it too.';
    yield {
      name: UNCHECKED_WORD,
      ok: true,
      detail: `${word}. The seed of reel ${hash} is still secret. ${advice}`,
    };
    return;
  }
  yield compare('Reel seed', `Seed ${seed} hashes to ${reelHash(seed)}.`, reelHash(seed), hash);
  const derived = reelWord(seed, round);
  yield compare('Word', `keccak256 of the seed and ${round} is ${derived}.`, derived, word);
}

function chainWord({ chainId, game, sessionId }: ChainSource, { word }: Receipt): Check {
  const where = `session ${sessionId} of game ${game} on chain ${chainId}`;
  return { name: UNCHECKED_WORD, ok: true, detail: `${word}. Compare it with ${where}.` };
}

function verdict({ won }: { won: boolean }): string {
  return won ? 'it wins' : 'it loses';
}

function describeTicket({ ticket, struckFirst, maxDeficit, won }: Outcome): string {
  const behind = maxDeficit > 0 ? `was at most ${maxDeficit} behind` : 'was never behind';
  const fact = ticket === 'struck-first' ? `${struckFirst ? 'loser' : 'winner'} scored first` : `winner ${behind}`;
  return `The ${fact}, so ${ticket} ${won ? 'wins' : 'loses'}.`;
}

function payoutCheck(receipt: Receipt): Check {
  const { token, won } = receipt;
  const money = (units: bigint) => `${formatAmount(units, token.decimals)} ${token.symbol}`;
  const wager = BigInt(receipt.wager);
  const { count, paths } = listingOf(receipt);
  const payout = won ? payoutOf(receipt, wager) : 0n;
  const working = won
    ? `${money(wager)} × ${RETURN_PERCENT}% × ${paths} / ${count}, rounded down, is ${money(payout)}.`
    : `A lost stake of ${money(wager)} pays nothing.`;
  return compare('Payout', working, money(payout), money(BigInt(receipt.payout)));
}

function vrfCheck({ valid, checks }: NonNullable<ChainSource['vrf']>): Check {
  const list = Object.entries(checks).map(([name, passed]) => ` ${name}: ${passed}.`);
  const detail = `The casino reported its VRF proof as ${valid ? 'valid' : 'invalid'}.${list.join('')}`;
  return { name: "Host's VRF verdict", ok: valid && Object.values(checks).every(Boolean), detail };
}
