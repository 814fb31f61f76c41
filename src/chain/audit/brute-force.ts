// Custom tickets by brute force: every path is listed and walked. The facet and the SDK both count column by column,
// so this file uses neither, and a mistake that they share cannot pass an audit.
import { type Board, loserPoints, POINTS } from '../../sdk/replay/board.ts';
import { pick, type Random } from './probe.ts';
import { upTo } from './words.ts';

interface Path {
  /** Bit i is set when the loser scores point i + 1. */
  readonly mask: number;
  /** The scores that the path passes through after points 1 to 12, as a ticket's bits. */
  readonly scores: readonly bigint[];
}

export interface ListedTicket {
  readonly board: Board;
  readonly touch: bigint;
  readonly avoid: bigint;
  /** All of the board's paths, in rank order. */
  readonly paths: readonly Path[];
  readonly winners: ReadonlySet<Path>;
}

/** A game after some of its points. */
export interface Moment {
  readonly played: number;
  readonly mask: number;
  /** The paths that agree with the points played, in rank order, and how many of them win. */
  readonly paths: readonly Path[];
  readonly winning: number;
}

/** A board's paths in rank order, in which a point for the loser comes before a point for the winner. */
export function listPaths(board: Board, soFar: Path = { mask: 0, scores: [] }, loser = 0): Path[] {
  const played = soFar.scores.length;
  if (loser > loserPoints(board) || played - loser > POINTS - loserPoints(board)) return [];
  if (played === POINTS) return [{ mask: soFar.mask, scores: soFar.scores.slice(0, -1) }];
  return [1, 0].flatMap((point) => {
    const score = 1n << BigInt(8 * (played + 1) + loser + point);
    return listPaths(board, { mask: soFar.mask | (point << played), scores: [...soFar.scores, score] }, loser + point);
  });
}

function listTicket(board: Board, paths: readonly Path[], touch: bigint, avoid: bigint): ListedTicket {
  const meets = ({ scores }: Path, set: bigint) => scores.some((score) => (score & set) !== 0n);
  const winners = new Set(paths.filter((path) => !meets(path, avoid) && (touch === 0n || meets(path, touch))));
  return { board, touch, avoid, paths, winners };
}

export function isSold({ paths, winners }: ListedTicket): boolean {
  return paths.length <= 100 * winners.size && 100 * winners.size <= 95 * paths.length;
}

/** A ticket with up to four scores to touch and up to six to avoid. It may be one that is not sold. */
export function randomTicket(random: Random, board: Board, paths: readonly Path[]): ListedTicket {
  const scores = [...new Set(paths.flatMap((path) => path.scores))];
  const someScores = (most: number) => upTo(random.below(most + 1)).reduce((set) => set | pick(random, scores), 0n);
  return listTicket(board, paths, someScores(4), someScores(6));
}

export function kickoff({ paths, winners }: ListedTicket): Moment {
  return { played: 0, mask: 0, paths, winning: winners.size };
}

/** The game after the first `played` points of `path`, which is one of the paths of the moment `from`. */
export function advance(ticket: ListedTicket, from: Moment, path: Path, played: number): Moment {
  const cut = (1 << played) - 1;
  const paths = from.paths.filter(({ mask }) => (mask & cut) === (path.mask & cut));
  return { played, mask: path.mask & cut, paths, winning: paths.filter((other) => ticket.winners.has(other)).length };
}

/** The ticket can still win and can still lose, so a round that stops here waits for its player. */
export function isUndecided({ paths, winning }: Moment): boolean {
  return winning > 0 && winning < paths.length;
}

/** Every break that a round can reach. Each comes as the moments that lead to it, from the kickoff to itself. */
export function listBreaks(ticket: ListedTicket, trail: Moment[] = [kickoff(ticket)]): Moment[][] {
  const now = trail[trail.length - 1];
  // Rank order puts the paths with a point for the loser first, so the first and last paths show each next point.
  const [first, last] = [now.paths[0], now.paths[now.paths.length - 1]].map((path) =>
    advance(ticket, now, path, now.played + 1),
  );
  return (first.mask === last.mask ? [first] : [first, last])
    .filter(isUndecided)
    .flatMap((next) => [[...trail, next], ...listBreaks(ticket, [...trail, next])]);
}
