import { binomial } from '../rank/combination.ts';
import { type Board, loserPoints, POINTS } from './board.ts';
import { deficitNeeded, type Ticket } from './ticket.ts';

/** What a ticket needs to know about the points played so far. */
export interface Progress {
  readonly winnerPoints: number;
  readonly loserPoints: number;
  /** The furthest that the winner has been behind. */
  readonly maxDeficit: number;
  /** The loser scored the first point. */
  readonly struckFirst: boolean;
}

export const KICKOFF: Progress = { winnerPoints: 0, loserPoints: 0, maxDeficit: 0, struckFirst: false };

/** How many paths can still follow, and on how many of them the ticket wins, in closed form. */
export function countPaths(board: Board, ticket: Ticket, soFar = KICKOFF): { winning: number; remaining: number } {
  const pointsLeft = POINTS - soFar.winnerPoints - soFar.loserPoints;
  const loserLeft = loserPoints(board) - soFar.loserPoints;
  const remaining = binomial(pointsLeft, loserLeft);
  // Reflection: paths that fall a further d below the present lead pair off with paths that have d fewer loser's points.
  const reaching = (deficit: number) =>
    soFar.maxDeficit >= deficit
      ? remaining
      : binomial(pointsLeft, loserLeft - (soFar.winnerPoints - soFar.loserPoints + deficit));

  if (ticket === 'never-behind') return { winning: remaining - reaching(1), remaining };
  if (ticket !== 'struck-first') return { winning: reaching(deficitNeeded(ticket)), remaining };
  if (pointsLeft === POINTS) return { winning: binomial(POINTS - 1, loserLeft - 1), remaining };
  return { winning: soFar.struckFirst ? remaining : 0, remaining };
}
