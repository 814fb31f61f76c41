import type { Check } from '../../verify/report.ts';
import { POINTS, pathCount } from '../board.ts';
import { drawRank } from '../draw.ts';
import { act, drawStretch, FORFEIT_PERCENT, forfeitPayout, type LiveRound, startRound } from '../live.ts';
import { formatPrice, priceOf, RETURN_PERCENT } from '../paytable.ts';
import { cellsAlong, scoreAt } from '../scores.ts';
import { describeBet } from '../sentence.ts';
import { betOf } from './parse.ts';
import type { LiveReceipt } from './receipt.ts';
import { compare, describeWindows, money, wordCheck } from './shared-checks.ts';

/** The steps of a round on a custom ticket: its count, each word and its stretch, how it ended, and the payout. */
export function* liveChecks(receipt: LiveReceipt): Generator<Check> {
  const { board, source, draws, token } = receipt;
  let round = startRound(betOf(receipt), BigInt(receipt.wager), draws[0].until);
  const odds = `That is so on ${round.count} of ${pathCount(board)} paths, for a price of ${formatPrice(priceOf(round.bet))}×.`;
  yield compare('Ticket', `${describeBet(round.bet)} ${odds}`, round.count, receipt.count);

  for (const [breaks, { until, word }] of draws.entries()) {
    const name = `Stretch ${breaks + 1}`;
    if (until <= round.played) {
      const fact = round.phase === 'break' ? `The game stood at point ${round.played}.` : 'The game had ended.';
      // A report ends at its first failure, so nothing below runs on this draw.
      yield { name, ok: false, detail: `${fact} The receipt says that it was played on to point ${until}.` };
    }
    yield wordCheck(`Word ${breaks + 1}`, source, word, breaks);
    const before = breaks === 0 ? round : act(round, { kind: 'play', until });
    round = drawStretch(before, word);
    const draw = drawRank(word, before.remaining);
    const rank = `${draw.windows.at(-1)} mod ${before.remaining} = ${draw.rank}, the rank among the paths left.`;
    const detail = [describeWindows(draw, before.remaining), rank, describeStretch(before, round, token)].join(' ');
    yield { name, ok: true, detail };
  }

  const points = ({ played, mask }: LiveRound | LiveReceipt) => `${played} of ${POINTS} points, with mask ${mask}`;
  const counts = ({ winning, remaining }: LiveRound | LiveReceipt) => `${winning} of ${remaining}`;
  yield compare('Points', `The words give ${points(round)}.`, points(round), points(receipt));
  const left = round.phase === 'break' ? 'paths that are left' : 'path, the one that was played';
  yield compare('Count', `The ticket wins on ${counts(round)} ${left}.`, counts(round), counts(receipt));
  yield endingCheck(round, receipt);
  yield payoutCheck(round, receipt);
}

function describeStretch(before: LiveRound, after: LiveRound, token: LiveReceipt['token']): string {
  const { played, mask, winning, remaining, value } = after;
  const scores = cellsAlong(mask, played)
    .slice(before.played + 1)
    .map(scoreAt)
    .join(' ');
  if (after.phase === 'break') {
    const worth = `At this break the ticket wins on ${winning} of ${remaining} paths, and is worth ${money(token, value)}.`;
    return `That path is kept as far as point ${played}: ${scores}. ${worth}`;
  }
  if (before.until === POINTS) return `That path is played to its end: ${scores}.`;
  return `That path decides the ticket by point ${before.until}, so it is played to its end: ${scores}.`;
}

function endingCheck({ phase, played, winning }: LiveRound, { ending }: LiveReceipt): Check {
  if (phase === 'played-out') {
    return compare('Ending', `The game was played out, and the ticket ${winning ? 'wins' : 'loses'}.`, phase, ending);
  }
  const stop = `The words stop at the break after point ${played}, so the game has no ending.`;
  if (ending === 'played-out') return compare('Ending', stop, phase, ending);
  const how = ending === 'cashed-out' ? 'the player cashed out there' : 'the round was forfeited there';
  return { name: 'Ending', ok: true, detail: `${stop} By the receipt, ${how}.` };
}

function payoutCheck(round: LiveRound, { board, token, ending, payout: claimed }: LiveReceipt): Check {
  const { wager, count, winning, remaining, value } = round;
  const payout = ending === 'forfeited' ? forfeitPayout(value) : value;
  const share = ending === 'played-out' ? '' : ` × ${winning} / ${remaining}`;
  const worth = `${money(token, wager)} × ${RETURN_PERCENT}% × ${pathCount(board)} / ${count}${share}, rounded down, is ${money(token, value)}.`;
  const cut =
    ending === 'forfeited' ? ` A forfeit pays ${FORFEIT_PERCENT}% of that, rounded down: ${money(token, payout)}.` : '';
  const working = winning > 0 ? worth + cut : `A lost stake of ${money(token, wager)} pays nothing.`;
  return compare('Payout', working, money(token, payout), money(token, claimed));
}
