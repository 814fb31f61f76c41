import { type Board, loserPoints, POINTS, pathCount } from './board.ts';
import { type CustomBet, countWins } from './counting.ts';
import { besides, marksOf, toCustomBet } from './marks.ts';
import { type AnyBet, menuOf } from './paytable.ts';
import { cellsOf, leadScores, leadsOf, parseScore, scoreAt, setOf } from './scores.ts';
import { deficitNeeded } from './ticket.ts';

/** One thing that a winning path must do. A path that passes `through` takes at least one of the cells. */
type Condition = { readonly touch: bigint; readonly avoid: bigint } & (
  | { readonly kind: 'reach' | 'never-lead'; readonly lead: number }
  | { readonly kind: 'any-of' | 'through' | 'never'; readonly cells: readonly number[] }
);

/**
 * A plain sentence that is true of exactly the paths on which a ticket wins. It names leads and menu tickets where it
 * can, and leaves out marks that make no difference.
 * @example describeBet(customBet({ board: '8-5', reach: -2, through: ['5-5'] }))
 * // 'The winner falls 2 behind (two-down), and the score passes through 5-5.'
 */
export function describeBet(bet: AnyBet): string {
  const custom = toCustomBet(bet);
  const count = countWins(custom).winning;
  if (count === pathCount(custom.board)) return 'The points fall in any order.';
  // Nothing makes a difference to a ticket that cannot win, so its marks are told as they stand.
  const conditions = count === 0 ? conditionsOf(custom) : simplify(custom, count);
  const clauses = clausesOf(custom.board, conditions);
  const comma = clauses.length > 2 ? ';' : ',';
  const text = joinLast(clauses, `${comma} `, `${comma} and `);
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** The ticket's marks, with the `through` marks of one column as one condition. */
function conditionsOf(bet: CustomBet): Condition[] {
  const { board, touch } = bet;
  const { reach, anyOf, ...marks } = marksOf(bet);
  const [through, never] = [marks.through, marks.never].map((list) => list.map((score) => parseScore(board, score)));
  const conditions: Condition[] = never.map((cell) => ({
    kind: 'never',
    cells: [cell],
    touch: 0n,
    avoid: setOf([cell]),
  }));
  for (const played of new Set(through.map((cell) => cell >> 3))) {
    const cells = through.filter((cell) => cell >> 3 === played);
    conditions.push({ kind: 'through', cells, touch: 0n, avoid: besides(board, setOf(cells)) });
  }
  if (reach !== undefined) conditions.push({ kind: 'reach', lead: reach, touch, avoid: 0n });
  if (anyOf) conditions.push({ kind: 'any-of', cells: cellsOf(touch), touch, avoid: 0n });
  return conditions;
}

/**
 * Fewer and plainer conditions that win on the same paths. Each change here can only add winning paths or only remove
 * them, so a change that keeps the count keeps the paths.
 */
function simplify(bet: CustomBet, count: number): Condition[] {
  const { board, avoid } = bet;
  const wins = (touch: bigint, avoid: bigint) => countWins({ board, touch, avoid }).winning;
  // The leads nearest to a tie come last, so they are the last to be dropped.
  const rows = leadsOf(board)
    .sort((one, other) => Math.abs(other) - Math.abs(one))
    .map((lead) => ({ lead, scores: leadScores(board, lead) }));
  const isAlwaysReached = (scores: bigint) => wins(bet.touch, avoid | scores) === 0;

  for (const { ticket, count: menuCount } of menuOf(board)) {
    const menu = toCustomBet({ board, ticket });
    if (count === menuCount && menu.touch !== 0n && isAlwaysReached(menu.touch)) return conditionsOf(menu);
  }

  const row = rows.find(({ scores }) => wins(scores, avoid) === count && isAlwaysReached(scores));
  let touch = row && bet.touch !== 0n ? row.scores : bet.touch;
  for (const cell of row ? [] : cellsOf(touch).reverse()) {
    const fewer = touch & ~setOf([cell]);
    if (fewer !== 0n && wins(fewer, avoid) === count) touch = fewer;
  }

  let conditions = conditionsOf({ board, touch, avoid });
  for (const { lead, scores } of rows) {
    if (wins(touch, avoid | scores) === count) conditions.push({ kind: 'never-lead', lead, touch: 0n, avoid: scores });
  }
  for (const condition of conditions) {
    const others = conditions.filter((other) => other !== condition);
    const union = (field: 'touch' | 'avoid') => others.reduce((scores, other) => scores | other[field], 0n);
    if (wins(union('touch'), union('avoid')) === count) conditions = others;
  }
  return conditions;
}

function joinLast(parts: readonly string[], between: string, beforeLast: string): string {
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(between)}${beforeLast}${parts.at(-1)}`;
}

function oneOf(cells: readonly number[]): string {
  return joinLast(cells.map(scoreAt), ', ', ' or ');
}

function clausesOf(board: Board, conditions: readonly Condition[]): string[] {
  const clauses: string[] = [];
  const stops: (readonly number[])[] = [];
  const never: number[] = [];
  for (const condition of conditions) {
    if ('lead' in condition) clauses.push(leadClause(board, condition.lead, condition.kind === 'reach'));
    else if (condition.kind === 'never') never.push(...condition.cells);
    else if (condition.cells.some((cell) => cell >> 3 !== condition.cells[0] >> 3)) {
      clauses.push(`the score passes through at least one of ${joinLast(condition.cells.map(scoreAt), ', ', ' and ')}`);
    } else stops.push(condition.cells);
  }
  stops.sort(([one], [other]) => one - other);
  const opening = FIRST_POINT[oneOf(stops[0] ?? [])];
  if (opening) clauses.unshift(opening);
  const route = stops.slice(opening ? 1 : 0).map(oneOf);
  if (route.length > 0) clauses.push(`the score passes through ${route.join(', then ')}`);
  if (never.length > 0) clauses.push(`the score is never ${oneOf(never)}`);
  return clauses;
}

const FIRST_POINT: Partial<Record<string, string>> = {
  '0-1': 'the loser scores first (struck-first)',
  '1-0': 'the winner scores first',
};

function leadClause(board: Board, lead: number, isReached: boolean): string {
  if (lead === 0) return `the score is ${isReached ? 'tied at some point' : 'never tied'} after 0-0`;
  if (lead > 0) {
    // The final score has this lead, and a ticket cannot name the final score.
    const early = lead === POINTS - 2 * loserPoints(board) ? ' before the last point' : '';
    return `the winner ${isReached ? 'leads' : 'never leads'} by ${lead}${early}`;
  }
  if (!isReached)
    return lead === -1 ? 'the winner is never behind (never-behind)' : `the winner never falls ${-lead} behind`;
  const listing = menuOf(board).find(({ ticket }) => deficitNeeded(ticket) === -lead);
  return `the winner falls ${-lead} behind${listing ? ` (${listing.ticket})` : ''}`;
}
