import type { Check } from '../../verify/report.ts';
import { pathCount } from '../board.ts';
import { drawPath } from '../draw.ts';
import { walkPath } from '../path.ts';
import { listingOf, payoutOf, RETURN_PERCENT } from '../paytable.ts';
import { type Outcome, outcomeOf } from '../settle.ts';
import type { Receipt } from './receipt.ts';
import { compare, describeWindows, money, wordCheck } from './shared-checks.ts';

/** The steps of a round on a menu ticket: word, windows, rank, mask, ticket and payout. */
export function* menuChecks(receipt: Receipt): Generator<Check> {
  const { board, source, word } = receipt;
  yield wordCheck('Word', source, word);

  const paths = pathCount(board);
  const draw = drawPath(board, word);
  const { pathId, windows } = draw;
  yield { name: 'Windows', ok: true, detail: describeWindows(draw, paths) };
  yield compare('Rank', `${windows.at(-1)} mod ${paths} = ${pathId}, the PATH ID.`, pathId, receipt.pathId);

  const outcome = outcomeOf(receipt, pathId);
  const scores = walkPath(outcome.mask).map((soFar) => `${soFar.winnerPoints}-${soFar.loserPoints}`);
  yield compare('Mask', `Path ${pathId} has mask ${outcome.mask}: ${scores.join(' ')}.`, outcome.mask, receipt.mask);
  yield compare('Ticket', describeTicket(outcome), verdict(outcome), verdict(receipt));
  yield payoutCheck(receipt);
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
  const wager = BigInt(receipt.wager);
  const { count, paths } = listingOf(receipt);
  const payout = won ? payoutOf(receipt, wager) : 0n;
  const working = won
    ? `${money(token, wager)} × ${RETURN_PERCENT}% × ${paths} / ${count}, rounded down, is ${money(token, payout)}.`
    : `A lost stake of ${money(token, wager)} pays nothing.`;
  return compare('Payout', working, money(token, payout), money(token, receipt.payout));
}
