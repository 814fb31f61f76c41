import { binomial } from '../rank/combination.ts';
import { loserPoints, POINTS } from './board.ts';
import type { CustomBet, PointsPlayed } from './custom-bet.ts';
import { cellsAlong } from './scores.ts';

/**
 * A ticket as a map of where a game can stand. A state is a cell together with the hits made so far, and is numbered
 * `cell * prizes.length + hits`. Hits are counted only as far as the prizes go on, so a ticket that is all or nothing
 * is a ladder with one or two of them.
 */
export class Lattice {
  readonly prizes: readonly number[];
  /** The cells from 0-0 to the final score, in the order of play. Those past the winner's total lead nowhere. */
  readonly cells: number[] = [];
  /** The hits that each cell adds. It has no entry for one that is avoided, or past the loser's total. */
  readonly #gains: (number | undefined)[] = [];
  readonly #loser: number;

  constructor({ board, touch, avoid, prizes = touch === 0n ? [1] : [0, 1] }: CustomBet) {
    this.prizes = prizes;
    this.#loser = loserPoints(board);
    // Four numbers of four columns each are much quicker to read than one bigint.
    const [hit, struck] = [touch, avoid].map((scores) =>
      [0n, 32n, 64n, 96n].map((shift) => Number(BigInt.asUintN(32, scores >> shift))),
    );
    for (let played = 0; played <= POINTS; played++) {
      for (let cell = 8 * played; cell <= 8 * played + Math.min(played, this.#loser); cell++) {
        this.cells.push(cell);
        this.#gains[cell] = (struck[cell >> 5] >> cell) & 1 ? undefined : (hit[cell >> 5] >> cell) & 1;
      }
    }
  }

  /** A number for each state, all 0. The last one belongs to `lost`. */
  table(): number[] {
    return new Array<number>(this.lost + 1).fill(0);
  }

  /** The state of a game that has passed through `avoid`. It follows those of the final score. */
  get lost(): number {
    return (8 * POINTS + this.#loser + 1) * this.prizes.length;
  }

  /** The state of a game that comes to a cell with these hits behind it. */
  enter(cell: number, hits: number): number {
    const gain = this.#gains[cell];
    const levels = this.prizes.length;
    return gain === undefined ? this.lost : cell * levels + Math.min(hits + gain, levels - 1);
  }

  /** The state before the first point, and after each point played. */
  statesAlong({ played, mask }: PointsPlayed): number[] {
    let state = 0;
    return cellsAlong(mask, played).map((cell) => {
      if (state !== this.lost) state = this.enter(cell, state % this.prizes.length);
      return state;
    });
  }

  /** How many paths go on from a cell to the final score. */
  remaining(cell: number): number {
    return binomial(POINTS - (cell >> 3), this.#loser - (cell & 7));
  }

  /** For each state, the sum and the largest of the prizes of the paths that go on from it: Pascal's rule, backward. */
  outlook(): { winning: number[]; top: number[] } {
    const { prizes, cells } = this;
    const winning = this.table();
    winning.splice(this.lost - prizes.length, prizes.length, ...prizes);
    const top = [...winning];
    for (let index = cells.length - 2; index >= 0; index--) {
      const cell = cells[index];
      // No game has more hits than points.
      for (let hits = Math.min(prizes.length - 1, cell >> 3); hits >= 0; hits--) {
        const won = this.enter(cell + 8, hits);
        const lost = this.enter(cell + 9, hits);
        winning[cell * prizes.length + hits] = winning[won] + winning[lost];
        top[cell * prizes.length + hits] = Math.max(top[won], top[lost]);
      }
    }
    return { winning, top };
  }

  /** For each state, the ways to reach it from the points played. */
  arrivals(soFar: PointsPlayed): number[] {
    const levels = this.prizes.length;
    const ways = this.table();
    ways[this.statesAlong(soFar)[soFar.played]] = 1;
    for (const cell of this.cells) {
      for (let hits = Math.min(levels - 1, cell >> 3); hits >= 0; hits--) {
        const here = ways[cell * levels + hits];
        if (here === 0) continue;
        ways[this.enter(cell + 8, hits)] += here;
        ways[this.enter(cell + 9, hits)] += here;
      }
    }
    return ways;
  }
}
