import { type Check, makeReport, type Report } from '../../verify/report.ts';
import { oddsOf } from '../paytable.ts';
import { basisOf } from './basis.ts';
import { chainChecks } from './chain-checks.ts';
import { liveChecks } from './live-checks.ts';
import { menuChecks } from './menu-checks.ts';
import type { OnChain } from './on-chain.ts';
import { betOf, parseReceipt } from './parse.ts';
import type { AnyReceipt } from './receipt.ts';
import { seedChecks, vrfChecks } from './shared-checks.ts';

/**
 * Re-derives a Replay round from its receipt: each word, the points that it draws, the ticket and the payout.
 * With `onChain` it also holds them against the casino's events.
 * @throws RuleError if the input is no receipt, or names a bet that is not sold.
 * @example verifyReceipt(JSON.parse(text)).ok // true
 */
export function verifyReceipt(input: unknown, onChain?: OnChain): Report {
  const receipt = parseReceipt(input);
  const bet = betOf(receipt);
  oddsOf(bet);
  const { source } = receipt;
  const round = source.kind === 'reel' ? `demo round ${source.round}` : `round ${source.sessionId}`;
  const ticket = receipt.version === 1 ? receipt.ticket : 'a custom ticket';
  const checks = onChain ? chainChecks(receipt, onChain, checksOf(receipt)) : checksOf(receipt);
  return makeReport(`Replay ${round}: ${ticket} on ${bet.board}`, checks, basisOf(receipt, onChain));
}

function* checksOf(receipt: AnyReceipt): Generator<Check> {
  yield* seedChecks(receipt.source);
  yield* receipt.version === 1 ? menuChecks(receipt) : liveChecks(receipt);
  yield* vrfChecks(receipt.source);
}
